#include "hbx-monkey.h"

#include <gdk/x11/gdkx.h>

#include "hbx-object.h"

#define PAUSE (20 * G_TIME_SPAN_MILLISECOND)
#define ATTEMPTS 50

/* By their CSS names. A kind is drawn first, so that a table's cells do not crowd out the rest. */
#define CONTROLS                                                                                   \
  "button|button|button|button|check|check|radio|text|text|row|row|row|tab|title|modelbutton|"     \
  "modelbutton|expander|canvas"
#define TEXTS                                                                                      \
  "0|1|2|3|7|12|30|100|0.5|2,5|*2|+=1|-1|256|1e40|nan|0x1008|head|clutter|wood|-a|Bip01 Head|"     \
  "01000800|..\\x|<b>&%s|Zoë"
#define KEYS                                                                                       \
  "Return|Return|Escape|Tab|shift+Tab|Up|Down|Down|Left|Right|space|Delete|Insert|F2|F5|F8|Menu|"  \
  "ctrl+a|ctrl+c|ctrl+c|ctrl+v|ctrl+v|ctrl+d|ctrl+f|ctrl+z|ctrl+z|ctrl+y|ctrl+s|ctrl+s|ctrl+s|"    \
  "ctrl+w|ctrl+Tab|alt+1|alt+2|alt+3|alt+4|alt+5|alt+Up|alt+Down|h|m|p"

/* These stand in for the system. The monkey must start no program and write nowhere else, and
 * GTK 4.8's file chooser now and then warns by itself. */

static char *chosen; /* the last answer of a chooser that writes */

gboolean
g_app_info_launch_default_for_uri (const char *uri, GAppLaunchContext *context, GError **error)
{
  g_test_message ("would show %s", uri);
  return TRUE;
}

/* A file is saved under a new name, and that is then what any chooser opens. */
GListModel *
gtk_file_chooser_get_files (GtkFileChooser *chooser)
{
  static guint count;
  GtkFileChooserAction action = gtk_file_chooser_get_action (chooser);
  GListStore *files = g_list_store_new (G_TYPE_FILE);
  g_autofree char *folder = hbx_test_scratch_path ("");

  if (action == GTK_FILE_CHOOSER_ACTION_SAVE) {
    g_autofree char *name = gtk_file_chooser_get_current_name (chooser);

    g_free (chosen);
    chosen = g_strdup_printf ("%s/%u-%s", folder, ++count, name);
  }
  if (action == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER || chosen != NULL)
    hbx_list_take (files, g_file_new_for_path (
                              action == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER ? folder : chosen));
  return G_LIST_MODEL (files);
}

/* Newer GTK would still be reading the folder when the chooser goes, and crash. */
gboolean
gtk_file_chooser_set_current_folder (GtkFileChooser *chooser, GFile *file, GError **error)
{
  return TRUE;
}

static void
accept_cb (gpointer chooser)
{
  g_signal_emit_by_name (chooser, "response", GTK_RESPONSE_ACCEPT);
}

void
gtk_native_dialog_show (GtkNativeDialog *self)
{
  g_idle_add_once (accept_cb, self);
}

/* Choosing */

static guint
pick (HbxMonkey *self, guint count)
{
  return g_rand_int (self->random) % count;
}

static const char *
pick_text (HbxMonkey *self, const char *options)
{
  g_auto (GStrv) texts = g_strsplit (options, "|", -1);

  return g_intern_string (texts[pick (self, g_strv_length (texts))]);
}

/* Long enough for a frame, and for a thread to read a small file. */
static void
pause_briefly (void)
{
  gdk_display_sync (gdk_display_get_default ());
  for (int i = 0; i < 2; i++) {
    hbx_view_test_settle ();
    g_usleep (PAUSE / 2);
  }
  hbx_view_test_settle ();
}

static gulong
get_x_window (GtkWidget *widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

/* No window manager runs, so this also gives the focus to the window of @widget. */
static void
send (GtkWidget *widget, const char *command)
{
  g_autofree char *line =
      g_strdup_printf ("xdotool windowfocus %lu %s",
                       get_x_window (GTK_WIDGET (gtk_widget_get_root (widget))), command);
  g_autoptr (GError) error = NULL;
  int status;

  g_test_message ("%s %s: %s", G_OBJECT_TYPE_NAME (widget),
                  gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)) ?: "", command);
  g_spawn_command_line_sync (line, NULL, NULL, &status, &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);
  pause_briefly ();
}

/* Finding something to click */

static void
collect (GtkWidget *widget, const char *kind, GPtrArray *found)
{
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget) ||
      GTK_IS_WINDOW_CONTROLS (widget))
    return;
  if (g_str_equal (gtk_widget_get_css_name (widget), kind))
    g_ptr_array_add (found, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect (child, kind, found);
}

/* One of those at or below @root that have this CSS name, or NULL. */
static GtkWidget *
pick_widget (HbxMonkey *self, GtkWidget *root, const char *kind)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new ();

  collect (root, kind, found);
  return found->len > 0 ? found->pdata[pick (self, found->len)] : NULL;
}

/* The newest dialog, or the open menu, or else the window. */
static GtkWidget *
find_front (HbxMonkey *self)
{
  GListModel *windows = gtk_window_get_toplevels ();
  GtkWidget *front = GTK_WIDGET (self->window);
  g_autoptr (GPtrArray) menus = g_ptr_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++) {
    g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

    if (gtk_widget_get_visible (window) && !HBX_IS_WINDOW (window))
      front = window;
  }
  collect (front, "popover", menus);
  for (guint i = 0; i < menus->len; i++)
    if (gtk_popover_get_autohide (menus->pdata[i]))
      front = menus->pdata[i];
  return front;
}

/* Where xdotool is to point, or NULL if @widget is covered there or scrolled away. */
static char *
aim (HbxMonkey *self, GtkWidget *widget)
{
  GtkNative *native = gtk_widget_get_native (widget);
  GtkWidget *hit;
  double x, y, left, top;

  gtk_widget_translate_coordinates (
      widget, GTK_WIDGET (native),
      gtk_widget_get_width (widget) * g_rand_double_range (self->random, 0.1, 0.9),
      gtk_widget_get_height (widget) * g_rand_double_range (self->random, 0.3, 0.7), &x, &y);
  hit = gtk_widget_pick (GTK_WIDGET (native), x, y, GTK_PICK_DEFAULT);
  if (hit == NULL || (hit != widget && !gtk_widget_is_ancestor (hit, widget)))
    return NULL;
  gtk_native_get_surface_transform (native, &left, &top);
  return g_strdup_printf ("mousemove --window %lu %d %d", get_x_window (widget), (int) (x + left),
                          (int) (y + top));
}

/* Moves */

static char *
choose_gesture (HbxMonkey *self, const char *kind)
{
  if (g_str_equal (kind, "text"))
    return g_strdup_printf (
        "click --delay 0 1 key --delay 0 ctrl+a type --delay 0 --args 1 -- '%s' key %s",
        pick_text (self, TEXTS), pick (self, 4) > 0 ? "Return" : "Shift_L");
  if (!g_str_equal (kind, "row") && !g_str_equal (kind, "canvas"))
    return g_strdup ("click --delay 0 1");
  return g_strdup (pick_text (
      self,
      "click --delay 0 1|click --delay 0 1|click --delay 0 1|click --delay 0 3|"
      "click --delay 0 5|click --delay 0 --repeat 2 1|keydown ctrl click --delay 0 1 keyup ctrl|"
      "keydown shift click --delay 0 1 keyup shift|"
      "mousedown 1 mousemove_relative 30 20 mouseup 1"));
}

static void
click (HbxMonkey *self, GtkWidget *root)
{
  for (int i = 0; i < ATTEMPTS; i++) {
    const char *kind = pick_text (self, CONTROLS);
    GtkWidget *widget = pick_widget (self, root, kind);
    g_autofree char *place = widget != NULL ? aim (self, widget) : NULL;

    if (place != NULL) {
      g_autofree char *gesture = choose_gesture (self, kind);
      g_autofree char *command = g_strjoin (" ", place, gesture, NULL);

      send (widget, command);
      return;
    }
  }
}

static void
press (GtkWidget *front, const char *key)
{
  g_autofree char *command = g_strconcat ("key --delay 0 ", key, NULL);

  send (front, command);
}

void
hbx_monkey_move (HbxMonkey *self)
{
  GtkWidget *front, *tab;
  guint move = pick (self, 20);

  pause_briefly ();
  front = find_front (self);
  tab = GTK_WIDGET (hbx_window_get_current_tab (self->window));
  if (GTK_IS_APP_CHOOSER (front))
    gtk_window_close (GTK_WINDOW (front));
  else if (!gtk_widget_get_mapped (front))
    return;
  else if (move < 5)
    press (front, HBX_IS_WINDOW (front) || move < 2 ? pick_text (self, KEYS) : "Return");
  else
    click (self, HBX_IS_WINDOW (front) && tab != NULL && move > 6 ? tab : front);
}

void
hbx_monkey_clear (HbxMonkey *self)
{
  GtkWidget *front;

  pause_briefly ();
  while ((front = find_front (self)) != GTK_WIDGET (self->window)) {
    if (GTK_IS_POPOVER (front))
      gtk_popover_popdown (GTK_POPOVER (front));
    else
      gtk_window_close (GTK_WINDOW (front));
    pause_briefly ();
  }
}
