#include "hbx-value-entry.h"

#include <glib/gi18n.h>

#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxValueEntry {
  GtkWidget parent_instance;

  GtkEntry *entry;
  GtkLabel *refusal;
  GMenuModel *optional_menu;

  char *value; /* NULL when absent or mixed */

  gboolean optional;
  gboolean typed;
  gboolean arrow;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxValueEntry, hbx_value_entry, GTK_TYPE_WIDGET)

enum {
  PROP_WIDTH_CHARS = 1,
  PROP_LABEL,
  PROP_OPTIONAL,
  PROP_VALUE,
  N_PROPS,
};

static guint commit_signal;

static const char *
get_stored_text (HbxValueEntry *self)
{
  return self->value != NULL ? self->value : "";
}

void
hbx_value_entry_set_arrow (HbxValueEntry *self, gboolean arrow)
{
  if (self->arrow == arrow)
    return;
  self->arrow = arrow;
  gtk_entry_set_icon_from_icon_name (self->entry, GTK_ENTRY_ICON_SECONDARY,
                                     arrow ? "pan-down-symbolic" : NULL);
}

static void
set_refusal (HbxValueEntry *self, const char *reason)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (self->entry);

  if (g_strcmp0 (hbx_value_entry_get_refusal (self), reason) == 0)
    return;
  hbx_label_set_or_hide (self->refusal, reason);
  if (reason != NULL) {
    gtk_widget_add_css_class (GTK_WIDGET (self->entry), "error");
    gtk_accessible_update_state (accessible, GTK_ACCESSIBLE_STATE_INVALID,
                                 GTK_ACCESSIBLE_INVALID_TRUE, -1);
    gtk_accessible_update_property (accessible, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, reason, -1);
  } else {
    gtk_widget_remove_css_class (GTK_WIDGET (self->entry), "error");
    gtk_accessible_reset_state (accessible, GTK_ACCESSIBLE_STATE_INVALID);
    gtk_accessible_reset_property (accessible, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
  }
}

static void
changed_cb (HbxValueEntry *self, GtkEditable *editable)
{
  self->typed = !g_str_equal (gtk_editable_get_text (editable), get_stored_text (self));
  set_refusal (self, NULL);
}

/* The entry is briefly empty while its text is replaced, which must not count as typing. */
static void
show_stored (HbxValueEntry *self)
{
  GtkEditable *editable = GTK_EDITABLE (self->entry);

  self->typed = FALSE;
  if (!g_str_equal (gtk_editable_get_text (editable), get_stored_text (self))) {
    g_signal_handlers_block_by_func (editable, changed_cb, self);
    gtk_editable_set_text (editable, get_stored_text (self));
    g_signal_handlers_unblock_by_func (editable, changed_cb, self);
    if (gtk_widget_get_focus_child (GTK_WIDGET (self)) != NULL)
      gtk_editable_set_position (editable, -1);
  }
  set_refusal (self, NULL);
}

static void
store (HbxValueEntry *self, const char *text, const char *placeholder)
{
  g_autofree char *old = self->value;

  self->value = g_strdup (text);
  show_stored (self);
  gtk_entry_set_placeholder_text (self->entry, placeholder);
}

static void
set_value (HbxValueEntry *self, const char *text)
{
  const char *if_empty = self->optional ? _ ("(empty)") : "";

  store (self, text, text == NULL ? _ ("(absent)") : if_empty);
}

void
hbx_value_entry_set_mixed (HbxValueEntry *self)
{
  store (self, NULL, _ ("(mixed)"));
}

GtkEditable *
hbx_value_entry_get_editable (HbxValueEntry *self)
{
  return GTK_EDITABLE (self->entry);
}

const char *
hbx_value_entry_get_refusal (HbxValueEntry *self)
{
  return gtk_widget_get_visible (GTK_WIDGET (self->refusal)) ? gtk_label_get_text (self->refusal)
                                                             : NULL;
}

static gboolean
offer (HbxValueEntry *self, const char *text)
{
  g_autofree char *reason = NULL;
  gboolean typed = self->typed;

  /* A handler may move the focus, which must not offer the same text again. */
  self->typed = FALSE;
  g_signal_emit (self, commit_signal, 0, text, &reason);
  if (reason == NULL) {
    show_stored (self);
    return TRUE;
  }
  self->typed = typed;
  set_refusal (self, reason);
  return FALSE;
}

gboolean
hbx_value_entry_commit (HbxValueEntry *self)
{
  return !self->typed || offer (self, gtk_editable_get_text (GTK_EDITABLE (self->entry)));
}

gboolean
hbx_value_entry_has_typing (HbxValueEntry *self)
{
  return self->typed;
}

void
hbx_value_entry_enter (HbxValueEntry *self, const char *text)
{
  gtk_editable_set_text (GTK_EDITABLE (self->entry), text);
  gtk_editable_set_position (GTK_EDITABLE (self->entry), -1);
  hbx_value_entry_commit (self);
}

gboolean
hbx_value_entry_revert (HbxValueEntry *self)
{
  gboolean typed = self->typed;

  show_stored (self);
  return typed;
}

static HbxValueEntry *
find_focused (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);

  return focus != NULL ? HBX_VALUE_ENTRY (gtk_widget_get_ancestor (focus, HBX_TYPE_VALUE_ENTRY))
                       : NULL;
}

static GtkWidget *
find_refused (GtkWidget *widget)
{
  GtkWidget *found = NULL;

  if (HBX_IS_VALUE_ENTRY (widget))
    return hbx_value_entry_get_refusal (HBX_VALUE_ENTRY (widget)) != NULL ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = gtk_widget_get_mapped (child) ? find_refused (child) : NULL;
  return found;
}

gboolean
hbx_value_entry_commit_focused (GtkWindow *window)
{
  HbxValueEntry *self = find_focused (window);
  GtkWidget *refused;

  if (self != NULL && !hbx_value_entry_commit (self))
    return FALSE;
  refused = find_refused (GTK_WIDGET (window));
  if (refused != NULL)
    gtk_widget_grab_focus (refused);
  return refused == NULL;
}

gboolean
hbx_value_entry_revert_focused (GtkWindow *window)
{
  HbxValueEntry *self = find_focused (window);

  return self != NULL && hbx_value_entry_revert (self);
}

/* A window that is being destroyed drops its focus too, which must not edit anything. */
static void
finished_cb (HbxValueEntry *self)
{
  if (gtk_widget_get_realized (GTK_WIDGET (self)) &&
      gtk_widget_get_visible (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self)))))
    hbx_value_entry_commit (self);
}

static gboolean
revert_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  return hbx_value_entry_revert (HBX_VALUE_ENTRY (widget));
}

static void
make_empty_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  offer (HBX_VALUE_ENTRY (widget), "");
}

static void
make_absent_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  offer (HBX_VALUE_ENTRY (widget), NULL);
}

static gboolean
hbx_value_entry_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (HBX_VALUE_ENTRY (widget)->entry));
}

static gboolean
hbx_value_entry_mnemonic_activate (GtkWidget *widget, gboolean cycling)
{
  return gtk_widget_grab_focus (widget);
}

/* Labels are handed on to the inner entry, which is what a screen reader announces. */
static void
hbx_value_entry_map (GtkWidget *widget)
{
  g_autoptr (GList) labels = gtk_widget_list_mnemonic_labels (widget);

  for (GList *link = labels; link != NULL; link = link->next)
    gtk_label_set_mnemonic_widget (link->data, GTK_WIDGET (HBX_VALUE_ENTRY (widget)->entry));
  GTK_WIDGET_CLASS (hbx_value_entry_parent_class)->map (widget);
}

static void
hbx_value_entry_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HbxValueEntry *self = HBX_VALUE_ENTRY (object);

  if (id == PROP_WIDTH_CHARS) {
    gtk_editable_set_width_chars (GTK_EDITABLE (self->entry), g_value_get_int (value));
    gtk_editable_set_max_width_chars (GTK_EDITABLE (self->entry), g_value_get_int (value));
  } else if (id == PROP_VALUE) {
    set_value (self, g_value_get_string (value));
  } else if (id == PROP_LABEL) {
    hbx_widget_set_accessible_name (self->entry, g_value_get_string (value));
  } else {
    g_autoptr (GMenu) empty = g_menu_new (); /* GTK 4.22 complains of NULL. */

    self->optional = g_value_get_boolean (value);
    gtk_entry_set_extra_menu (self->entry,
                              self->optional ? self->optional_menu : G_MENU_MODEL (empty));
  }
}

static void
hbx_value_entry_dispose (GObject *object)
{
  HBX_VALUE_ENTRY (object)->typed = FALSE;
  gtk_widget_dispose_template (GTK_WIDGET (object), HBX_TYPE_VALUE_ENTRY);
  G_OBJECT_CLASS (hbx_value_entry_parent_class)->dispose (object);
}

static void
hbx_value_entry_finalize (GObject *object)
{
  g_free (HBX_VALUE_ENTRY (object)->value);

  G_OBJECT_CLASS (hbx_value_entry_parent_class)->finalize (object);
}

static void
hbx_value_entry_class_init (HbxValueEntryClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *props[N_PROPS] = {
    [PROP_WIDTH_CHARS] = g_param_spec_int ("width-chars", NULL, NULL, -1, G_MAXINT, -1, flags),
    [PROP_LABEL] = g_param_spec_string ("label", NULL, NULL, NULL, flags),
    [PROP_VALUE] = g_param_spec_string ("value", NULL, NULL, NULL, flags),
    [PROP_OPTIONAL] = g_param_spec_boolean ("optional", NULL, NULL, FALSE, flags),
  };

  object_class->set_property = hbx_value_entry_set_property;
  object_class->dispose = hbx_value_entry_dispose;
  object_class->finalize = hbx_value_entry_finalize;
  widget_class->grab_focus = hbx_value_entry_grab_focus;
  widget_class->mnemonic_activate = hbx_value_entry_mnemonic_activate;
  widget_class->map = hbx_value_entry_map;

  for (guint id = 1; id < N_PROPS; id++)
    g_object_class_install_property (object_class, id, props[id]);
  commit_signal =
      g_signal_new ("commit", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0,
                    g_signal_accumulator_first_wins, NULL, NULL, G_TYPE_STRING, 1, G_TYPE_STRING);

  gtk_widget_class_install_action (widget_class, "value.make-empty", NULL, make_empty_cb);
  gtk_widget_class_install_action (widget_class, "value.make-absent", NULL, make_absent_cb);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, revert_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, revert_cb, NULL);

  gtk_widget_class_set_css_name (widget_class, "valueentry");
  HBX_TEMPLATE (klass, "hbx-value-entry.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxValueEntry, entry, refusal, optional_menu);
  HBX_TEMPLATE_CALLBACKS (klass, changed_cb, finished_cb);
}
