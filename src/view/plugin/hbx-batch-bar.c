#include "hbx-batch-bar.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-choice.h"
#include "hbx-field-choices.h"
#include "hbx-object.h"
#include "hbx-part-columns.h"
#include "hbx-part-fields.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxBatchBar {
  GtkBox parent_instance;

  GtkToggleButton *set, *multiply;
  HbxChooser *fields;
  GtkLabel *joint;
  GtkEditable *entry;
  HbxChooser *values; /* stands in for the entry */
  GtkLabel *status;

  const HbxField *field;
  HbxGame listed_game;
  HbxPluginDocument *document;
  GPtrArray *parts;
};

G_DEFINE_FINAL_TYPE (HbxBatchBar, hbx_batch_bar, GTK_TYPE_BOX)

static guint field_picked_signal;

const HbxField *
hbx_batch_bar_get_field (HbxBatchBar *self)
{
  return self->field;
}

static char *
dup_text (HbxBatchBar *self)
{
  if (hbx_field_is_choice (self->field))
    return g_strdup_printf ("%d", (int) hbx_chooser_get_value (self->values));
  return g_strdup (gtk_editable_get_text (self->entry));
}

/* Takes @text. */
static void
say (HbxBatchBar *self, char *text, gboolean refused)
{
  hbx_label_set_line (self->status, text);
  hbx_widget_set_style (self->status, "notice", refused);
  g_free (text);
}

static void
say_refusal (HbxBatchBar *self, const GError *error)
{
  say (self, g_strdup_printf (_ ("Nothing will change: %s"), error->message), TRUE);
}

static gboolean
run (HbxBatchBar *self, gboolean trial, guint *n_changed, GError **error)
{
  g_autofree char *text = dup_text (self);
  g_autoptr (HbxEdit) edit = hbx_edit_new ();

  hbx_edit_add (edit, self->field->key,
                gtk_toggle_button_get_active (self->multiply) ? HBX_OP_MULTIPLY : HBX_OP_SET, text);
  return hbx_plugin_document_edit_parts (self->document, edit, self->parts, trial, n_changed,
                                         error);
}

static void
preview (HbxBatchBar *self)
{
  g_autofree char *text = dup_text (self);
  gboolean multiply = gtk_toggle_button_get_active (self->multiply);
  g_autoptr (GError) error = NULL;
  guint count = 0;

  gtk_label_set_text (self->joint, multiply ? _ ("by") : _ ("to"));
  if (self->parts == NULL || self->parts->len == 0)
    say (self, g_strdup (_ ("Select the parts to change.")), FALSE);
  else if (*text == '\0' && self->field->kind != HBX_FIELD_TEXT)
    say (self, g_strdup (multiply ? _ ("Type a factor.") : _ ("Type a value.")), FALSE);
  else if (!run (self, TRUE, &count, &error))
    say_refusal (self, error);
  else
    say (self,
         g_strdup_printf (ngettext ("Will change %u of %u selected part.",
                                    "Will change %u of %u selected parts.", self->parts->len),
                          count, self->parts->len),
         FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "batch.apply", count > 0);
}

static void
apply_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxBatchBar *self = HBX_BATCH_BAR (widget);
  g_autoptr (GError) error = NULL;
  guint count;

  /* In a setup, a step that the patch refuses has been undone by now, and is explained. */
  if (!run (self, FALSE, &count, &error))
    say_refusal (self, error);
  else if (!hbx_document_get_can_redo (HBX_DOCUMENT (self->document)))
    say (self, g_strdup_printf (ngettext ("Changed %u part.", "Changed %u parts.", count), count),
         FALSE);
}

static void
entry_activated_cb (HbxBatchBar *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "batch.apply", NULL);
}

static void
focus_value_cb (HbxBatchBar *self)
{
  gtk_widget_grab_focus (hbx_field_is_choice (self->field) ? GTK_WIDGET (self->values)
                                                           : GTK_WIDGET (self->entry));
}

static void
value_picked_cb (HbxBatchBar *self, gint64 value)
{
  hbx_chooser_set_value (self->values, value);
  preview (self);
}

static void
list_values (HbxBatchBar *self)
{
  if (hbx_field_is_choice (self->field))
    hbx_field_choices_fill (self->values, self->field, self->listed_game, NULL, NULL);
}

static void
field_picked_cb (HbxBatchBar *self, gint64 index)
{
  const HbxField *field = hbx_part_columns_get_field ((guint) index);

  self->field = field;
  hbx_chooser_set_value (self->fields, index);
  list_values (self);
  hbx_chooser_set_value (self->values, field->kind == HBX_FIELD_FLAG ? TRUE : (int) field->initial);
  gtk_widget_set_visible (GTK_WIDGET (self->values), hbx_field_is_choice (field));
  gtk_widget_set_visible (GTK_WIDGET (self->entry), !hbx_field_is_choice (field));
  gtk_widget_set_sensitive (GTK_WIDGET (self->multiply), hbx_field_is_quantity (field));
  if (!hbx_field_is_quantity (field))
    gtk_toggle_button_set_active (self->set, TRUE);
  preview (self);
  g_signal_emit (self, field_picked_signal, 0);
}

static void
list_fields (HbxBatchBar *self)
{
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);
  const HbxField *field;
  guint first = 0;

  for (guint i = 0; (field = hbx_part_columns_get_field (i)) != NULL; i++) {
    g_autoptr (HbxChoice) choice = hbx_choice_new (i, _ (field->label), NULL, NULL);

    if (field == self->field ||
        hbx_field_exists_in (field, hbx_plugin_document_get_text_context (self->document).format))
      g_list_store_append (choices, choice);
    if (field == self->field)
      first = i;
  }
  hbx_chooser_set_choices (self->fields, G_LIST_MODEL (choices));
  hbx_chooser_set_value (self->fields, first);
}

void
hbx_batch_bar_set_parts (HbxBatchBar *self, HbxPluginDocument *document, GPtrArray *parts)
{
  HbxGame game = hbx_plugin_document_get_text_context (document).game;

  g_set_object (&self->document, document);
  g_clear_pointer (&self->parts, g_ptr_array_unref);
  self->parts = g_ptr_array_ref (parts);
  if (self->listed_game != game) {
    self->listed_game = game;
    list_fields (self);
    list_values (self);
  }
  preview (self);
}

static void
hbx_batch_bar_dispose (GObject *object)
{
  HbxBatchBar *self = HBX_BATCH_BAR (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_BATCH_BAR);
  g_clear_pointer (&self->parts, g_ptr_array_unref);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (hbx_batch_bar_parent_class)->dispose (object);
}

static void
hbx_batch_bar_class_init (HbxBatchBarClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_batch_bar_dispose;
  field_picked_signal = HBX_SIGNAL (klass, "field-picked");
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "batch.apply", NULL, apply_cb);

  HBX_TEMPLATE (klass, "hbx-batch-bar.ui", HBX_TYPE_CHOOSER);
  HBX_TEMPLATE_CHILDREN (klass, HbxBatchBar, set, multiply, fields, joint, entry, values, status);
  HBX_TEMPLATE_CALLBACKS (klass, preview, focus_value_cb, entry_activated_cb, field_picked_cb,
                          value_picked_cb);
}

static void
hbx_batch_bar_init (HbxBatchBar *self)
{
  self->field = hbx_bptd_find_field ("damage_multiplier");
  self->listed_game = HBX_GAME_DETECT;
  gtk_widget_init_template (GTK_WIDGET (self));
}
