#include "hbx-field-advice.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-completion.h"
#include "hbx-rows.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxFieldAdvice {
  GtkBox parent_instance;

  const HbxField *field;
  HbxValueEntry *entry;
  HbxCompletion *completion;
  HbxLoadOrder *masters; /* for a form ID */
  HbxSkeleton *skeleton; /* for a bone */
  const char *nearest;

  GtkWidget *warning;
  GtkLabel *note;
  GtkWidget *take;
  GtkLabel *take_label;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxFieldAdvice, hbx_field_advice, GTK_TYPE_BOX)

/* A NULL @text hides the line. */
static void
say (HbxFieldAdvice *self, const char *text, gboolean is_fault)
{
  hbx_label_set_line (self->note, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->note), text);
  gtk_widget_set_visible (self->warning, is_fault);
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
  hbx_widget_set_style (self->entry, "doubtful", is_fault);
}

/* Bones */

static GPtrArray *
list_bones (gpointer data)
{
  const HbxSkeleton *skeleton = HBX_FIELD_ADVICE (data)->skeleton;
  GPtrArray *choices = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < skeleton->bones->len; i++)
    g_ptr_array_add (choices, hbx_choice_new (g_array_index (skeleton->blocks, guint32, i),
                                              skeleton->bones->pdata[i], NULL, NULL));
  return choices;
}

static char *
spell_bone (HbxChoice *choice)
{
  return g_strdup (choice->label);
}

static const HbxCompleter bones = { list_bones, spell_bone, NULL };

static void
show_bone (HbxFieldAdvice *self, HbxPluginItem *item, gboolean editable)
{
  g_autofree char *name = hbx_plugin_item_format (item, self->field);
  gboolean none = hbx_bone_name_is_none (name);
  guint32 block = none ? HBX_NO_BLOCK : hbx_skeleton_find_bone (self->skeleton, name);
  gboolean unknown = !none && block == HBX_NO_BLOCK;

  hbx_completion_reset (self->completion, editable, block);
  say (self, unknown ? _ ("No such bone") : NULL, unknown);
  if (unknown && editable)
    self->nearest = hbx_skeleton_get_nearest (self->skeleton, name);
  if (self->nearest != NULL) {
    g_autofree char *offer = g_strdup_printf (_ ("Use “%s”"), self->nearest);

    hbx_label_set_line (self->take_label, offer);
    gtk_widget_set_tooltip_text (self->take, offer);
    hbx_widget_set_accessible_name (self->take, offer);
  }
}

static void
take_cb (HbxFieldAdvice *self)
{
  g_autofree char *nearest = g_strdup (self->nearest);

  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  hbx_value_entry_enter (self->entry, nearest);
  gtk_popover_popdown (GTK_POPOVER (self->completion));
}

/* Form IDs */

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (HBX_CHOICE (*(HbxChoice **) a)->label,
                             HBX_CHOICE (*(HbxChoice **) b)->label);
}

static GPtrArray *
list_forms (gpointer data)
{
  HbxFieldAdvice *self = data;
  g_autoptr (GArray) forms = hbx_load_order_list_forms (self->masters, self->field->target);
  GPtrArray *choices = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < forms->len; i++) {
    const HbxForm *form = &g_array_index (forms, HbxForm, i);
    g_autofree char *detail = g_strdup_printf (
        "%08X · %s", form->form_id,
        hbx_plugin_file_describe (hbx_load_order_get_owner (self->masters, form->form_id)));

    g_ptr_array_add (
        choices, hbx_choice_new (form->form_id,
                                 *form->editor_id != '\0' ? form->editor_id : _ ("(no editor ID)"),
                                 detail, NULL));
  }
  g_ptr_array_sort (choices, compare_labels);
  g_ptr_array_insert (choices, 0, hbx_choice_new (0, C_ ("form ID", "None"), NULL, NULL));
  return choices;
}

static char *
spell_form (HbxChoice *choice)
{
  return g_strdup_printf ("%08X", (guint32) choice->value);
}

static gboolean
is_form_id (const char *text)
{
  guint32 form_id;

  return hbx_parse_form_id (text, &form_id, NULL);
}

static const HbxCompleter forms = { list_forms, spell_form, is_form_id };

static void
show_form (HbxFieldAdvice *self, HbxPluginItem *item, gboolean editable)
{
  guint32 form_id = (guint32) hbx_field_get_number (self->field, hbx_plugin_item_get_bptd (item),
                                                    hbx_plugin_item_get_part (item));
  const HbxForm *found = hbx_load_order_find_form (self->masters, form_id);
  const HbxPluginFile *owner = hbx_load_order_get_owner (self->masters, form_id);
  const char *file = hbx_plugin_file_describe (owner);
  gboolean fits = found != NULL && g_str_equal (found->type, self->field->target);
  /* The engine's own objects may have no record in any file. */
  gboolean unchecked = found == NULL && (owner->error != NULL || form_id < HBX_FIRST_OBJECT_ID);
  g_autofree char *text = NULL;

  hbx_completion_reset (self->completion, editable, form_id);
  if (form_id == 0)
    text = NULL;
  else if (fits && *found->editor_id != '\0')
    text = g_strdup_printf ("%s · %s", found->editor_id, file);
  else if (fits || unchecked)
    text = g_strdup_printf (_ ("In %s"), file);
  else if (found != NULL)
    text = g_strdup_printf (_ ("%s is %s, not %s"), found->editor_id, found->type,
                            self->field->target);
  else
    text = g_strdup_printf (_ ("No such %s in %s"), self->field->target, file);
  say (self, text, form_id != 0 && !fits && !unchecked);
}

void
hbx_field_advice_show (HbxFieldAdvice *self, HbxPluginItem *item)
{
  gboolean editable = gtk_editable_get_editable (hbx_value_entry_get_editable (self->entry));

  self->nearest = NULL;
  if (item != NULL && self->skeleton != NULL) {
    show_bone (self, item, editable);
  } else if (item != NULL && self->masters != NULL) {
    show_form (self, item, editable);
  } else {
    hbx_completion_reset (self->completion, FALSE, 0);
    say (self, NULL, FALSE);
  }
  gtk_widget_set_visible (self->take, self->nearest != NULL);
}

static void
forget (HbxFieldAdvice *self)
{
  g_clear_pointer (&self->masters, hbx_load_order_unref);
  g_clear_pointer (&self->skeleton, hbx_skeleton_unref);
}

gboolean
hbx_field_advice_know (HbxFieldAdvice *self, HbxLoadOrder *masters, HbxSkeleton *skeleton)
{
  if (self->field->target == NULL)
    masters = NULL;
  if (self->field->target != NULL || (skeleton != NULL && skeleton->mesh == NULL))
    skeleton = NULL;
  if (masters == self->masters && skeleton == self->skeleton)
    return FALSE;
  forget (self);
  self->masters = masters != NULL ? hbx_load_order_ref (masters) : NULL;
  self->skeleton = skeleton != NULL ? hbx_skeleton_ref (skeleton) : NULL;
  hbx_completion_invalidate (self->completion);
  return TRUE;
}

HbxFieldAdvice *
hbx_field_advice_attach (GtkWidget *row, HbxValueEntry *entry, const HbxField *field)
{
  HbxFieldAdvice *self;

  if (field->target == NULL && field->bone == HBX_BONE_NONE)
    return NULL;
  self = g_object_new (HBX_TYPE_FIELD_ADVICE, NULL);
  self->field = field;
  self->entry = entry;
  self->completion = hbx_completion_new (entry, field->target != NULL ? &forms : &bones, self);
  gtk_widget_set_parent (GTK_WIDGET (self), row);
  gtk_widget_set_parent (GTK_WIDGET (self->completion), row);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (hbx_value_entry_get_editable (entry)),
                                  GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, self->note, NULL, -1);
  return self;
}

static void
hbx_field_advice_finalize (GObject *object)
{
  forget (HBX_FIELD_ADVICE (object));
  G_OBJECT_CLASS (hbx_field_advice_parent_class)->finalize (object);
}

static void
hbx_field_advice_class_init (HbxFieldAdviceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_field_advice_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "advice");
  HBX_TEMPLATE (klass, "hbx-field-advice.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxFieldAdvice, warning, note, take, take_label);
  HBX_TEMPLATE_CALLBACKS (klass, take_cb);
}
