#include "hbx-window-state.h"

#include "hbx-settings.h"

#define SCREEN_MARGIN 40
/* The positions in the templates are for a window of up to this size. */
#define DESIGN_WIDTH 1280
#define DESIGN_HEIGHT 800
/* A pane's data under this key is its position when it came into sight. */
#define START_KEY "hbx-layout-start"

/* NULL unless the widget is a pane to remember. */
static const char *
get_pane_id (GtkWidget *widget)
{
  const char *id;

  if (!GTK_IS_PANED (widget) || !GTK_IS_APPLICATION_WINDOW (gtk_widget_get_root (widget)))
    return NULL;
  id = gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget));
  /* GtkBuilder makes these up for objects that have none. */
  return id != NULL && !g_str_has_prefix (id, "___") ? id : NULL;
}

/* The window's size in the direction that the pane divides. */
static int
get_room (GtkPaned *pane)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (pane)));
  GtkOrientation direction = gtk_orientable_get_orientation (GTK_ORIENTABLE (pane));
  int width, height;

  if (gtk_widget_get_size (window, direction) > 0)
    return gtk_widget_get_size (window, direction);
  gtk_window_get_default_size (GTK_WINDOW (window), &width, &height);
  return direction == GTK_ORIENTATION_HORIZONTAL ? width : height;
}

static void
restore_pane (GtkPaned *pane, const char *id)
{
  g_autoptr (GVariant) panes = g_settings_get_value (hbx_settings_get (), "panes");
  int room = get_room (pane);
  int design = gtk_orientable_get_orientation (GTK_ORIENTABLE (pane)) == GTK_ORIENTATION_HORIZONTAL
                   ? DESIGN_WIDTH
                   : DESIGN_HEIGHT;
  int position, old_room;
  gboolean set;

  g_object_get (pane, "position-set", &set, NULL);
  if (g_variant_lookup (panes, id, "(ii)", &position, &old_room) && position >= 0 &&
      position < old_room && room > 0)
    gtk_paned_set_position (pane, (int) ((gint64) position * MIN (room, old_room) / old_room));
  else if (set && room > design && g_object_get_data (G_OBJECT (pane), START_KEY) == NULL)
    gtk_paned_set_position (pane, gtk_paned_get_position (pane) * room / design);
  g_object_set_data (G_OBJECT (pane), START_KEY, GINT_TO_POINTER (gtk_paned_get_position (pane)));
}

static void
store_pane (GtkPaned *pane, const char *id)
{
  GSettings *settings = hbx_settings_get ();
  int start = GPOINTER_TO_INT (g_object_get_data (G_OBJECT (pane), START_KEY));
  g_autoptr (GVariant) panes = g_settings_get_value (settings, "panes");
  int position, limit, other_position, other_room;
  gboolean set, squeezed;
  GVariantBuilder builder;
  GVariantIter iter;
  const char *other;

  g_object_get (pane, "position", &position, "position-set", &set, "max-position", &limit, NULL);
  squeezed = position < start && position >= limit;
  if (!set || position == start || squeezed)
    return;
  g_variant_builder_init (&builder, g_variant_get_type (panes));
  g_variant_iter_init (&iter, panes);
  while (g_variant_iter_next (&iter, "{&s(ii)}", &other, &other_position, &other_room))
    if (!g_str_equal (other, id))
      g_variant_builder_add (&builder, "{s(ii)}", other, other_position, other_room);
  g_variant_builder_add (&builder, "{s(ii)}", id, position, get_room (pane));
  g_settings_set_value (settings, "panes", g_variant_builder_end (&builder));
}

static gboolean
sight_cb (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer appears)
{
  GtkWidget *widget = g_value_get_object (values);
  const char *id = get_pane_id (widget);

  if (id != NULL)
    (appears != NULL ? restore_pane : store_pane) (GTK_PANED (widget), id);
  return TRUE;
}

/* Hooks also find the panes that a page builds late. */
static void
watch_panes (void)
{
  static gboolean watching;

  if (watching)
    return;
  watching = TRUE;
  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, sight_cb,
                              GINT_TO_POINTER (TRUE), NULL);
  g_signal_add_emission_hook (g_signal_lookup ("unmap", GTK_TYPE_WIDGET), 0, sight_cb, NULL, NULL);
}

void
hbx_window_state_restore (GtkWindow *window)
{
  GSettings *settings = hbx_settings_get ();
  GListModel *monitors = gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (window)));
  int width, height;

  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  if (width <= 0 || height <= 0)
    gtk_window_get_default_size (window, &width, &height);
  /* Which of them gets the window is not known yet. */
  for (guint i = 0; i < g_list_model_get_n_items (monitors); i++) {
    g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, i);
    GdkRectangle screen;

    gdk_monitor_get_geometry (monitor, &screen);
    if (screen.width > SCREEN_MARGIN && screen.height > SCREEN_MARGIN) {
      width = MIN (width, screen.width - SCREEN_MARGIN);
      height = MIN (height, screen.height - SCREEN_MARGIN);
    }
  }
  gtk_window_set_default_size (window, width, height);
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (window);
  watch_panes ();
}

void
hbx_window_state_store (GtkWindow *window)
{
  GSettings *settings = hbx_settings_get ();
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (settings, "window-maximized", gtk_window_is_maximized (window));
}
