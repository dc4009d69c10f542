#include "hbx-cell-editor.h"

#include "hbx-chooser.h"
#include "hbx-field-advice.h"
#include "hbx-field-row.h"
#include "hbx-object.h"
#include "hbx-plugin-document.h"
#include "hbx-shown-skeleton.h"
#include "hbx-value-entry.h"

#define NUMBER_WIDTH 120
#define TEXT_WIDTH 260

struct _HbxCellEditor {
  GtkBox parent_instance;

  GtkColumnView *view;
  const HbxField *field;
  HbxFieldRow *row;     /* NULL unless a cell is being edited */
  GtkWidget *slot;      /* the table's widget for that cell */
  graphene_rect_t area; /* and its place in the overlay */
  gboolean is_ticking;
  guint close_source, tick_source;
};

G_DEFINE_FINAL_TYPE (HbxCellEditor, hbx_cell_editor, GTK_TYPE_BOX)

static gboolean
is_refused (HbxCellEditor *self)
{
  GtkWidget *control = hbx_field_row_get_control (self->row);

  return HBX_IS_VALUE_ENTRY (control) &&
         hbx_value_entry_get_refusal (HBX_VALUE_ENTRY (control)) != NULL;
}

static gboolean
has_focus (HbxCellEditor *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;

  return focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self));
}

/* The row may still be handling the event that ends it. */
static void
close_row (HbxCellEditor *self)
{
  GtkWidget *row = GTK_WIDGET (g_steal_pointer (&self->row));

  g_clear_handle_id (&self->close_source, g_source_remove);
  g_clear_object (&self->slot);
  if (row == NULL)
    return;
  if (has_focus (self))
    gtk_widget_grab_focus (GTK_WIDGET (self->view));
  g_idle_add_once (g_object_unref, g_object_ref (row));
  gtk_box_remove (GTK_BOX (self), row);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

/* Typing that is refused stays, with its reason, until it is mended or dropped. */
static gboolean
finish (HbxCellEditor *self)
{
  hbx_field_row_commit_all (GTK_WIDGET (self));
  if (self->row != NULL && !is_refused (self))
    close_row (self);
  return self->row == NULL;
}

static void
close_cb (gpointer user_data)
{
  HBX_CELL_EDITOR (user_data)->close_source = 0;
  finish (user_data);
}

static void
queue_close (HbxCellEditor *self)
{
  if (self->row != NULL && self->close_source == 0)
    self->close_source = g_idle_add_once (close_cb, self);
}

/* Once the table has moved, even refused typing must go, or it would lie over another cell. */
static void
moved_cb (HbxCellEditor *self)
{
  if (self->row != NULL && is_refused (self))
    hbx_value_entry_revert (HBX_VALUE_ENTRY (hbx_field_row_get_control (self->row)));
  queue_close (self);
}

/* The focus also leaves when another window gets it, as the chooser for Browse does. */
static void
left_cb (HbxCellEditor *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));

  if (root != NULL && (gtk_window_is_active (GTK_WINDOW (root)) || !has_focus (self)))
    queue_close (self);
}

/* The row completes bones and references as the form's does. */
static void
inform (HbxCellEditor *self)
{
  HbxPluginItem *part = HBX_PLUGIN_ITEM (hbx_field_view_get_model (HBX_FIELD_VIEW (self->row)));
  HbxDocument *document = part != NULL ? hbx_plugin_item_get_document (part) : NULL;
  g_auto (HbxShownSkeleton) shown = { NULL };
  g_autoptr (HbxPluginFile) file = NULL;
  HbxPluginContext *context;

  if (document == NULL)
    return;
  context = hbx_plugin_document_get_context (HBX_PLUGIN_DOCUMENT (document));
  file = hbx_plugin_document_dup_file (HBX_PLUGIN_DOCUMENT (document));
  shown = hbx_shown_skeleton_find (context, (HbxVersion){ file, hbx_plugin_item_get_bptd (part) },
                                   NULL, FALSE);
  hbx_field_row_inform_all (
      GTK_WIDGET (self),
      &(HbxFieldFacts){ hbx_plugin_context_get_masters (context), shown.skeleton });
}

static gboolean
open_row (HbxCellEditor *self, HbxFieldView *cell)
{
  const HbxField *field = cell != NULL ? hbx_field_view_get_field (cell) : NULL;
  GtkWidget *control;

  if (!finish (self) || field == NULL || field->owner != HBX_OWNER_PART ||
      !gtk_widget_get_mapped (GTK_WIDGET (cell)) ||
      !gtk_widget_compute_bounds (gtk_widget_get_parent (GTK_WIDGET (cell)),
                                  gtk_widget_get_parent (GTK_WIDGET (self)), &self->area))
    return FALSE;
  self->field = field;
  self->slot = g_object_ref (gtk_widget_get_parent (GTK_WIDGET (cell)));
  self->row =
      g_object_new (HBX_TYPE_FIELD_ROW, "key", field->key, "label", "", "hexpand", TRUE, NULL);
  g_object_set (self->row, "model", hbx_field_view_get_model (cell), NULL);
  control = hbx_field_row_get_control (self->row);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->row));
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  inform (self);
  if (!HBX_IS_VALUE_ENTRY (control))
    g_signal_connect_object (control, GTK_IS_CHECK_BUTTON (control) ? "toggled" : "picked",
                             G_CALLBACK (queue_close), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  if (!gtk_widget_grab_focus (GTK_WIDGET (self->row)))
    close_row (self);
  return TRUE;
}

static GtkWidget *
get_neighbour (GtkWidget *widget, gboolean after)
{
  do
    widget = after ? gtk_widget_get_next_sibling (widget) : gtk_widget_get_prev_sibling (widget);
  while (widget != NULL && !gtk_widget_get_visible (widget));
  return widget;
}

/* Goes on to the next column that is in sight, or selects the next row. */
static void
move_on (HbxCellEditor *self, gboolean across, gboolean forward)
{
  g_autoptr (GtkWidget) slot = g_object_ref (self->slot);
  GtkWidget *next;
  graphene_rect_t area;

  if (!finish (self) || gtk_widget_get_root (slot) == NULL)
    return;
  next = get_neighbour (across ? slot : gtk_widget_get_parent (slot), forward);
  if (next != NULL && !across && gtk_widget_grab_focus (next))
    gtk_widget_activate_action (next, "listitem.select", "(bb)", FALSE, FALSE);
  if (next != NULL && across && gtk_widget_compute_bounds (next, GTK_WIDGET (self->view), &area) &&
      area.origin.x < (float) gtk_widget_get_width (GTK_WIDGET (self->view)))
    open_row (self, HBX_FIELD_VIEW (gtk_widget_get_first_child (next)));
}

/* A field that has a list keeps the arrow keys for that, and takes its choice on Enter or Tab. */
static gboolean
key_pressed_cb (HbxCellEditor *self, guint key)
{
  const HbxField *field = hbx_field_view_get_field (HBX_FIELD_VIEW (self->row));
  GtkWidget *control = hbx_field_row_get_control (self->row);
  gboolean is_entry = HBX_IS_VALUE_ENTRY (control);
  gboolean has_list = HBX_IS_CHOOSER (control) || hbx_field_has_advice (field);
  gboolean across = key == GDK_KEY_Tab || key == GDK_KEY_ISO_Left_Tab;
  gboolean enters = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;

  if (key == GDK_KEY_Escape && is_entry)
    hbx_value_entry_revert (HBX_VALUE_ENTRY (control));
  if (key == GDK_KEY_Escape || (is_entry && has_list && (enters || across))) {
    queue_close (self);
    return GDK_EVENT_PROPAGATE;
  }
  if (enters && is_entry)
    finish (self);
  else if (across || (!has_list && (key == GDK_KEY_Up || key == GDK_KEY_Down)))
    move_on (self, across, key == GDK_KEY_Tab || key == GDK_KEY_Down);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

/* It covers its cell, and grows downwards and then upwards for a refusal. */
static gboolean
place_cb (HbxCellEditor *self, GtkWidget *child, GdkRectangle *place, GtkWidget *overlay)
{
  int least = hbx_field_is_quantity (self->field) || self->field->kind == HBX_FIELD_FLAG
                  ? NUMBER_WIDTH
                  : TEXT_WIDTH;
  int width, height;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL, NULL);
  width = MAX (width, MAX ((int) self->area.size.width, least));
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, width, NULL, &height, NULL, NULL);
  *place = (GdkRectangle){
    MAX (MIN ((int) self->area.origin.x, gtk_widget_get_width (overlay) - width), 0),
    MAX (MIN ((int) self->area.origin.y, gtk_widget_get_height (overlay) - height), 0), width,
    height
  };
  return TRUE;
}

/* The widget that a row of the table has at or above @widget. That may be NULL. */
static GtkWidget *
find_slot (GtkWidget *widget)
{
  for (; widget != NULL && !GTK_IS_COLUMN_VIEW (widget); widget = gtk_widget_get_parent (widget))
    if (g_str_equal (gtk_widget_get_css_name (widget), "cell"))
      return widget;
  return NULL;
}

/* A tick is edited by each click, and a double click on a record opens it in the form. */
static void
pressed_cb (HbxCellEditor *self, int n_press, double x, double y, GtkGesture *gesture)
{
  GtkWidget *slot = find_slot (gtk_widget_pick (GTK_WIDGET (self->view), x, y, GTK_PICK_DEFAULT));
  HbxFieldView *cell = slot != NULL ? HBX_FIELD_VIEW (gtk_widget_get_first_child (slot)) : NULL;

  if (cell == NULL || hbx_field_view_get_field (cell)->owner != HBX_OWNER_PART)
    return;
  if (!finish (self))
    return;
  self->field = hbx_field_view_get_field (cell);
  self->is_ticking = self->field->kind == HBX_FIELD_FLAG;
  g_clear_handle_id (&self->tick_source, g_source_remove);
  if (n_press < 2)
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (self->field->kind != HBX_FIELD_FLAG)
    open_row (self, cell);
}

static void
ticked_cb (gpointer user_data)
{
  HBX_CELL_EDITOR (user_data)->tick_source = 0;
  HBX_CELL_EDITOR (user_data)->is_ticking = FALSE;
}

/* The tick takes the release after this. */
static gboolean
event_cb (HbxCellEditor *self, GdkEvent *event)
{
  if (gdk_event_get_event_type (event) == GDK_BUTTON_RELEASE && self->tick_source == 0)
    self->tick_source = g_idle_add_once (ticked_cb, self);
  return GDK_EVENT_PROPAGATE;
}

/* As in a spreadsheet, a letter or a digit replaces what the cell holds. */
static gboolean
table_key_cb (HbxCellEditor *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *row = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self->view))), *control;
  gunichar letter = gdk_keyval_to_unicode (key);
  char text[sizeof (gunichar) + 1] = "";

  if ((state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0 || row == GTK_WIDGET (self->view) ||
      (key != GDK_KEY_F2 && !g_unichar_isgraph (letter)) ||
      !open_row (self, hbx_field_view_find (row, self->field)))
    return GDK_EVENT_PROPAGATE;
  control = self->row != NULL ? hbx_field_row_get_control (self->row) : NULL;
  if (key != GDK_KEY_F2 && HBX_IS_VALUE_ENTRY (control)) {
    GtkEditable *entry = hbx_value_entry_get_editable (HBX_VALUE_ENTRY (control));

    g_unichar_to_utf8 (letter, text);
    if (gtk_editable_get_editable (entry))
      gtk_editable_set_text (entry, text);
    gtk_editable_set_position (entry, -1);
  }
  return GDK_EVENT_STOP;
}

gboolean
hbx_cell_editor_is_editing (HbxCellEditor *self)
{
  return self->row != NULL || self->is_ticking;
}

void
hbx_cell_editor_set_field (HbxCellEditor *self, const HbxField *field)
{
  self->field = field;
}

void
hbx_cell_editor_attach (HbxCellEditor *self, GtkColumnView *view)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *events = gtk_event_controller_legacy_new ();

  self->view = view;
  HBX_CONNECT (gtk_widget_get_parent (GTK_WIDGET (self)), "get-child-position", place_cb, self);
  HBX_CONNECT (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view)), "value-changed", moved_cb,
               self);
  HBX_CONNECT (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (view)), "changed", moved_cb, self);
  HBX_CONNECT (click, "pressed", pressed_cb, self);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  HBX_CONNECT (keys, "key-pressed", table_key_cb, self);
  HBX_CONNECT (events, "event", event_cb, self);
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (view), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (view), keys);
  gtk_widget_add_controller (GTK_WIDGET (view), events);
}

static void
hbx_cell_editor_dispose (GObject *object)
{
  HBX_CELL_EDITOR (object)->row = NULL;
  g_clear_handle_id (&HBX_CELL_EDITOR (object)->close_source, g_source_remove);
  g_clear_handle_id (&HBX_CELL_EDITOR (object)->tick_source, g_source_remove);
  g_clear_object (&HBX_CELL_EDITOR (object)->slot);
  G_OBJECT_CLASS (hbx_cell_editor_parent_class)->dispose (object);
}

static void
hbx_cell_editor_class_init (HbxCellEditorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_cell_editor_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "celleditor");
}

static void
hbx_cell_editor_init (HbxCellEditor *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (left_cb), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
