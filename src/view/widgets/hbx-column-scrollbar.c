#include "hbx-column-scrollbar.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-object.h"
#include "hbx-widget.h"

/* How far a touchpad moves for one column. */
#define PIXELS_PER_COLUMN 40

struct _HbxColumnScrollbar {
  GtkBox parent_instance;

  GtkAdjustment *place; /* in columns */
  GtkColumnView *view;
  guint n_frozen;
  GPtrArray *passed; /* the columns that it has hidden, from the left */
  guint measure_source;
};

G_DEFINE_FINAL_TYPE (HbxColumnScrollbar, hbx_column_scrollbar, GTK_TYPE_BOX)

/* Those that are shown and not frozen. Borrowed. */
static GPtrArray *
list_moving (HbxColumnScrollbar *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);
  GPtrArray *moving = g_ptr_array_new ();

  for (guint i = self->n_frozen; i < g_list_model_get_n_items (columns); i++)
    if (gtk_column_view_column_get_visible (hbx_list_peek (columns, i)))
      g_ptr_array_add (moving, hbx_list_peek (columns, i));
  return moving;
}

static void
moved_cb (HbxColumnScrollbar *self)
{
  guint wanted = (guint) lround (gtk_adjustment_get_value (self->place));
  g_autoptr (GPtrArray) moving = list_moving (self);

  while (self->passed->len > wanted)
    gtk_column_view_column_set_visible (
        g_ptr_array_remove_index (self->passed, self->passed->len - 1), TRUE);
  for (guint i = 0; self->passed->len < wanted && i + 1 < moving->len; i++) {
    g_ptr_array_add (self->passed, moving->pdata[i]);
    gtk_column_view_column_set_visible (moving->pdata[i], FALSE);
  }
}

/* The end is reached when the remaining columns fit. Until then, how many do is an estimate. */
static void
measure_cb (gpointer user_data)
{
  HbxColumnScrollbar *self = user_data;
  GtkAdjustment *pixels = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view));
  g_autoptr (GPtrArray) moving = list_moving (self);
  double room = gtk_adjustment_get_page_size (pixels), width = gtk_adjustment_get_upper (pixels);
  gboolean fits = width <= room || moving->len < 2;
  double page = fits ? moving->len : CLAMP (floor (moving->len * room / width), 1, moving->len - 1);

  self->measure_source = 0;
  gtk_adjustment_configure (self->place, gtk_adjustment_get_value (self->place), 0,
                            self->passed->len + moving->len, 1, page, page);
  gtk_widget_set_visible (GTK_WIDGET (self), !fits || self->passed->len > 0);
}

/* This comes during the layout, which must not be disturbed. */
static void
queue_measure (HbxColumnScrollbar *self)
{
  if (self->measure_source == 0 && self->view != NULL)
    self->measure_source = g_idle_add_once (measure_cb, self);
}

static void
pin_cb (GtkAdjustment *pixels)
{
  gtk_adjustment_set_value (pixels, 0);
}

static gboolean
step (HbxColumnScrollbar *self, double columns)
{
  gtk_adjustment_set_value (self->place, gtk_adjustment_get_value (self->place) + columns);
  queue_measure (self);
  return GDK_EVENT_STOP;
}

static gboolean
scroll_cb (HbxColumnScrollbar *self, double across, double down, GtkEventControllerScroll *wheel)
{
  gboolean shifted = (gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (wheel)) &
                      GDK_SHIFT_MASK) != 0;
  double unit =
      gtk_event_controller_scroll_get_unit (wheel) == GDK_SCROLL_UNIT_WHEEL ? 1 : PIXELS_PER_COLUMN;

  return (shifted || fabs (across) > fabs (down)) && step (self, (shifted ? down : across) / unit);
}

static gboolean
key_pressed_cb (HbxColumnScrollbar *self, guint key)
{
  return (key == GDK_KEY_Left || key == GDK_KEY_Right) && step (self, key == GDK_KEY_Left ? -1 : 1);
}

void
hbx_column_scrollbar_attach (HbxColumnScrollbar *self, GtkColumnView *view, guint n_frozen)
{
  GtkAdjustment *pixels = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (view));
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->view = g_object_ref (view);
  self->n_frozen = n_frozen;
  g_signal_connect (pixels, "value-changed", G_CALLBACK (pin_cb), NULL);
  HBX_CONNECT (pixels, "changed", queue_measure, self);
  HBX_CONNECT (self->place, "value-changed", moved_cb, self);
  HBX_CONNECT (wheel, "scroll", scroll_cb, self);
  HBX_CONNECT (keys, "key-pressed", key_pressed_cb, self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (view), wheel);
  gtk_widget_add_controller (GTK_WIDGET (view), keys);
}

void
hbx_column_scrollbar_rewind (HbxColumnScrollbar *self)
{
  gtk_adjustment_set_value (self->place, 0);
  queue_measure (self);
}

static void
hbx_column_scrollbar_dispose (GObject *object)
{
  HbxColumnScrollbar *self = HBX_COLUMN_SCROLLBAR (object);

  g_clear_handle_id (&self->measure_source, g_source_remove);
  g_clear_pointer (&self->passed, g_ptr_array_unref);
  g_clear_object (&self->view);
  G_OBJECT_CLASS (hbx_column_scrollbar_parent_class)->dispose (object);
}

static void
hbx_column_scrollbar_class_init (HbxColumnScrollbarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_column_scrollbar_dispose;
}

static void
hbx_column_scrollbar_init (HbxColumnScrollbar *self)
{
  GtkWidget *bar = g_object_new (GTK_TYPE_SCROLLBAR, "hexpand", TRUE, NULL);

  self->passed = g_ptr_array_new ();
  self->place = gtk_scrollbar_get_adjustment (GTK_SCROLLBAR (bar));
  hbx_widget_set_accessible_name (bar, _ ("Columns"));
  gtk_box_append (GTK_BOX (self), bar);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
