#include "hbx-completion.h"

#include "hbx-choice-list.h"

struct _HbxCompletion {
  GtkPopover parent_instance;

  HbxValueEntry *entry;
  const HbxCompleter *completer;
  gpointer data;
  GPtrArray *choices;
  gint64 current;
  gboolean enabled;

  HbxChoiceList *list;
  GtkEventController *outside; /* on the window, once the list has been opened */
};

G_DEFINE_FINAL_TYPE (HbxCompletion, hbx_completion, GTK_TYPE_POPOVER)

static void
close_list (HbxCompletion *self)
{
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
open_list (HbxCompletion *self, const char *text)
{
  GtkWidget *entry = GTK_WIDGET (hbx_value_entry_get_editable (self->entry));
  g_autofree char *query = g_strstrip (g_strdup (text));
  graphene_rect_t area;

  if (self->completer->searches)
    hbx_completion_invalidate (self);
  if (self->choices == NULL)
    self->choices = self->completer->list (self->data, query);
  if (hbx_choice_list_fill (self->list, self->choices, query, &self->current, FALSE) == 0 ||
      !gtk_widget_compute_bounds (entry, gtk_widget_get_parent (GTK_WIDGET (self)), &area)) {
    close_list (self);
    return;
  }
  gtk_popover_set_pointing_to (GTK_POPOVER (self),
                               &(GdkRectangle){ (int) area.origin.x, (int) area.origin.y,
                                                (int) area.size.width, (int) area.size.height });
  gtk_widget_set_size_request (GTK_WIDGET (self), (int) area.size.width, -1);
  gtk_popover_popup (GTK_POPOVER (self));
}

static void
toggle_list (HbxCompletion *self)
{
  if (!self->enabled || gtk_widget_get_visible (GTK_WIDGET (self))) {
    close_list (self);
    return;
  }
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  open_list (self, "");
  hbx_choice_list_highlight_best (self->list);
}

static void
changed_cb (HbxCompletion *self, GtkEditable *editable)
{
  const char *text = gtk_editable_get_text (editable);

  if (!self->enabled || !hbx_value_entry_has_typing (self->entry)) {
    close_list (self);
    return;
  }
  open_list (self, text);
  if (self->completer->is_complete != NULL && !self->completer->is_complete (text))
    hbx_choice_list_highlight_best (self->list);
}

static void
picked_cb (HbxCompletion *self, HbxChoice *choice)
{
  GtkEditable *editable = hbx_value_entry_get_editable (self->entry);
  g_autofree char *text = self->completer->spell (choice);

  close_list (self);
  g_signal_handlers_block_by_func (editable, changed_cb, self);
  hbx_value_entry_enter (self->entry, text);
  g_signal_handlers_unblock_by_func (editable, changed_cb, self);
}

static gboolean
key_pressed_cb (HbxCompletion *self, guint key)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self))) {
    if (!self->enabled || (key != GDK_KEY_Down && key != GDK_KEY_KP_Down))
      return GDK_EVENT_PROPAGATE;
    toggle_list (self);
    return GDK_EVENT_STOP;
  }
  if (key == GDK_KEY_Escape) {
    close_list (self);
    return GDK_EVENT_STOP;
  }
  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
    return hbx_choice_list_pick (self->list);
  if (key == GDK_KEY_Tab && hbx_value_entry_has_typing (self->entry))
    hbx_choice_list_pick (self->list);
  return hbx_choice_list_move (self->list, key);
}

void
hbx_completion_invalidate (HbxCompletion *self)
{
  g_clear_pointer (&self->choices, g_ptr_array_unref);
}

void
hbx_completion_update (HbxCompletion *self)
{
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->entry)) == NULL)
    return;
  if (hbx_value_entry_has_typing (self->entry))
    changed_cb (self, hbx_value_entry_get_editable (self->entry));
  else
    toggle_list (self);
}

void
hbx_completion_reset (HbxCompletion *self, gboolean enabled, gint64 current)
{
  self->enabled = enabled;
  self->current = current;
  hbx_value_entry_set_arrow (self->entry, enabled);
  close_list (self);
}

HbxCompletion *
hbx_completion_new (HbxValueEntry *entry, const HbxCompleter *completer, gpointer data)
{
  HbxCompletion *self = g_object_new (HBX_TYPE_COMPLETION, "autohide", FALSE, "has-arrow", FALSE,
                                      "can-focus", FALSE, "halign", GTK_ALIGN_START, NULL);
  GtkEditable *editable = hbx_value_entry_get_editable (entry);
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();
  const GConnectFlags flags = G_CONNECT_SWAPPED;

  self->entry = entry;
  self->completer = completer;
  self->data = data;
  g_signal_connect_object (editable, "changed", G_CALLBACK (changed_cb), self, flags);
  g_signal_connect_object (editable, "activate", G_CALLBACK (close_list), self, flags);
  g_signal_connect_object (editable, "icon-release", G_CALLBACK (toggle_list), self, flags);
  g_signal_connect_object (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self, flags);
  g_signal_connect_object (focus, "leave", G_CALLBACK (close_list), self, flags);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (entry), keys);
  gtk_widget_add_controller (GTK_WIDGET (entry), focus);
  return self;
}

/* A popover that hides by itself would take the keyboard from the entry. */
static gboolean
window_event_cb (HbxCompletion *self, GdkEvent *event, GtkEventController *controller)
{
  GtkWidget *window = gtk_event_controller_get_widget (controller);
  GdkEventType type = gdk_event_get_event_type (event);
  double x, y, left, top;
  GtkWidget *target;

  if ((type != GDK_BUTTON_PRESS && type != GDK_SCROLL && type != GDK_TOUCH_BEGIN) ||
      gdk_event_get_surface (event) != gtk_native_get_surface (GTK_NATIVE (window)))
    return GDK_EVENT_PROPAGATE;
  gtk_native_get_surface_transform (GTK_NATIVE (window), &left, &top);
  target = gdk_event_get_position (event, &x, &y)
               ? gtk_widget_pick (window, x - left, y - top, GTK_PICK_DEFAULT)
               : NULL;
  if (target == NULL || !gtk_widget_is_ancestor (target, GTK_WIDGET (self->entry)))
    close_list (self);
  return GDK_EVENT_PROPAGATE;
}

static void
hbx_completion_realize (GtkWidget *widget)
{
  HbxCompletion *self = HBX_COMPLETION (widget);

  GTK_WIDGET_CLASS (hbx_completion_parent_class)->realize (widget);
  self->outside = gtk_event_controller_legacy_new ();
  gtk_event_controller_set_propagation_phase (self->outside, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (self->outside, "event", G_CALLBACK (window_event_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (widget)), self->outside);
}

static void
hbx_completion_unrealize (GtkWidget *widget)
{
  GtkEventController *outside = g_steal_pointer (&HBX_COMPLETION (widget)->outside);

  gtk_widget_remove_controller (gtk_event_controller_get_widget (outside), outside);
  GTK_WIDGET_CLASS (hbx_completion_parent_class)->unrealize (widget);
}

static void
hbx_completion_finalize (GObject *object)
{
  hbx_completion_invalidate (HBX_COMPLETION (object));
  G_OBJECT_CLASS (hbx_completion_parent_class)->finalize (object);
}

static void
hbx_completion_class_init (HbxCompletionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_completion_finalize;
  GTK_WIDGET_CLASS (klass)->realize = hbx_completion_realize;
  GTK_WIDGET_CLASS (klass)->unrealize = hbx_completion_unrealize;
}

static void
hbx_completion_init (HbxCompletion *self)
{
  self->list = g_object_new (HBX_TYPE_CHOICE_LIST, NULL);
  g_signal_connect_swapped (self->list, "picked", G_CALLBACK (picked_cb), self);
  gtk_popover_set_child (GTK_POPOVER (self), GTK_WIDGET (self->list));
  gtk_widget_add_css_class (GTK_WIDGET (self), "choices");
}
