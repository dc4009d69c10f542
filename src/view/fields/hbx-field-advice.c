#include "hbx-field-advice.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-completion.h"
#include "hbx-plugin-document.h"
#include "hbx-search.h"
#include "hbx-template.h"
#include "hbx-widget.h"

#define MAX_LISTED_MODELS 200

struct _HbxFieldAdvice {
  GtkBox parent_instance;

  const HbxField *field;
  HbxValueEntry *entry;
  HbxCompletion *completion;
  HbxLoadOrder *masters; /* for a form ID */
  HbxSkeleton *skeleton; /* for a bone */
  const char *nearest;
  HbxPluginItem *item;    /* or NULL */
  gboolean awaits_models; /* They were asked for, and are loading. */

  GtkLabel *note;
  GtkWidget *take;
  GtkLabel *take_label;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxFieldAdvice, hbx_field_advice, GTK_TYPE_BOX)

/* A NULL @text hides the line. */
static void
say (HbxFieldAdvice *self, const char *text)
{
  hbx_label_set_line (self->note, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->note), text);
  gtk_widget_set_visible (GTK_WIDGET (self), text != NULL);
  hbx_widget_set_style (self->entry, "doubtful", text != NULL);
}

/* Bones */

static GPtrArray *
list_bones (gpointer data, const char *query)
{
  const HbxSkeleton *skeleton = HBX_FIELD_ADVICE (data)->skeleton;
  GPtrArray *choices = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < skeleton->bones->len; i++)
    g_ptr_array_add (choices, hbx_choice_new (hbx_skeleton_get_link (skeleton, (int) i)->block,
                                              skeleton->bones->pdata[i], NULL, NULL));
  return choices;
}

static char *
spell_label (HbxChoice *choice)
{
  return g_strdup (choice->label);
}

static const HbxCompleter bones = { list_bones, spell_label };

static void
show_bone (HbxFieldAdvice *self, HbxPluginItem *item, gboolean editable)
{
  g_autofree char *name = hbx_plugin_item_format (item, self->field);
  gboolean none = hbx_bone_name_is_none (name);
  int bone = none ? HBX_NO_BONE : hbx_skeleton_find_bone (self->skeleton, name);
  gboolean unknown = !none && bone == HBX_NO_BONE && !hbx_bone_name_is_attached (name);

  hbx_completion_reset (self->completion, editable,
                        bone != HBX_NO_BONE ? hbx_skeleton_get_link (self->skeleton, bone)->block
                                            : HBX_NO_BLOCK);
  say (self, unknown ? _ ("No such bone") : NULL);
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

/* Models */

static HbxPluginDocument *
get_document (HbxFieldAdvice *self)
{
  return self->item != NULL ? HBX_PLUGIN_DOCUMENT (hbx_plugin_item_get_document (self->item))
                            : NULL;
}

/* NULL while they load. */
static const GPtrArray *
get_models (HbxFieldAdvice *self)
{
  HbxPluginDocument *document = get_document (self);

  return document != NULL
             ? hbx_plugin_context_get_models (hbx_plugin_document_get_context (document))
             : NULL;
}

/* Until something is typed, a record is offered the meshes that are called skeletons. */
static GPtrArray *
list_models (gpointer data, const char *query)
{
  HbxFieldAdvice *self = data;
  const GPtrArray *models = get_models (self);
  g_autoptr (HbxSearch) search = hbx_search_new (
      *query == '\0' && self->field->owner == HBX_OWNER_RECORD ? "skeleton" : query);
  GPtrArray *choices = g_ptr_array_new_with_free_func (g_object_unref);

  self->awaits_models = models == NULL;
  for (guint i = 0; models != NULL && i < models->len && choices->len < MAX_LISTED_MODELS; i++) {
    g_autofree char *folded = hbx_search_fold (models->pdata[i]);

    if (hbx_search_matches (search, folded, NULL))
      g_ptr_array_add (choices, hbx_choice_new (-2 - (gint64) i, models->pdata[i], NULL, NULL));
  }
  return choices;
}

static const HbxCompleter models = { list_models, spell_label, .searches = TRUE };

/* A file that is given by its full path is then found there, even outside the data folders. */
static void
add_model_folder (HbxFieldAdvice *self, const char *typed)
{
  g_autofree char *path = g_strstrip (g_strdelimit (g_strdup (typed), "\"", ' '));
  g_autofree char *model = hbx_parse_model (path, NULL);
  HbxPluginDocument *document = get_document (self);

  if (document == NULL || hbx_plugin_document_get_tree (document) != NULL || model == NULL ||
      !g_path_is_absolute (path) || strlen (path) <= strlen (model) + strlen ("/meshes/"))
    return;
  path[strlen (path) - strlen (model) - strlen ("/meshes/")] = '\0';
  hbx_plugin_document_look_in (document, path);
}

/* Form IDs */

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (HBX_CHOICE (*(HbxChoice **) a)->label,
                             HBX_CHOICE (*(HbxChoice **) b)->label);
}

static GPtrArray *
list_forms (gpointer data, const char *query)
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
  for (guint32 form_id = 1; self->field->get_name != NULL && form_id < HBX_FIRST_OBJECT_ID;
       form_id++) {
    const char *name = hbx_field_get_built_in_name (self->field, form_id);
    g_autofree char *detail = name != NULL ? g_strdup_printf ("%08X", form_id) : NULL;

    if (name != NULL && hbx_load_order_find_form (self->masters, form_id) == NULL)
      g_ptr_array_add (choices, hbx_choice_new (form_id, name, detail, NULL));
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
  if (form_id == 0 || fits || unchecked)
    text = NULL;
  else if (found != NULL)
    text = g_strdup_printf (_ ("%s is %s, not %s"), found->editor_id, found->type,
                            self->field->target);
  else
    text = g_strdup_printf (_ ("Not in %s"), file);
  say (self, text);
  if (form_id != 0 && text == NULL) {
    g_autofree char *place = g_strdup_printf ("%s%s%08X · %s", fits ? found->editor_id : "",
                                              fits ? "\n" : "", form_id, file);

    gtk_widget_set_tooltip_text (GTK_WIDGET (self->entry), place);
  }
}

char *
hbx_field_advice_spell (HbxFieldAdvice *self, const HbxFieldState *state)
{
  const HbxForm *found = self->masters != NULL && state->text != NULL
                             ? hbx_load_order_find_form (self->masters, (guint32) state->number)
                             : NULL;
  const char *name = found != NULL && *found->editor_id != '\0'
                         ? found->editor_id
                         : hbx_field_get_built_in_name (self->field, (guint32) state->number);

  if (self->field->target != NULL && state->text != NULL && state->number == 0)
    return g_strdup (C_ ("form ID", "None"));
  return name != NULL ? g_strdup_printf ("%s [%s]", name, state->text) : g_strdup (state->text);
}

/* Of an editor ID and a form ID, the one that was edited counts. */
char *
hbx_field_advice_read (HbxFieldAdvice *self, const char *typed)
{
  g_autofree char *text = g_strdup (typed), *present = NULL, *bracket = NULL;

  if (typed != NULL && self->field->is_model)
    add_model_folder (self, typed);
  if (typed == NULL || self->field->target == NULL || self->item == NULL)
    return g_steal_pointer (&text);
  present = hbx_plugin_item_format (self->item, self->field);
  bracket = g_strdup_printf (" [%s]", present != NULL ? present : "");
  if (g_str_has_suffix (g_strstrip (text), bracket))
    text[strlen (text) - strlen (bracket)] = '\0';
  return g_strdup (hbx_text_same_name (text, C_ ("form ID", "None")) ? "0" : text);
}

void
hbx_field_advice_show (HbxFieldAdvice *self, HbxPluginItem *item)
{
  gboolean editable = gtk_editable_get_editable (hbx_value_entry_get_editable (self->entry));

  self->nearest = NULL;
  g_set_object (&self->item, item);
  if (gtk_widget_get_has_tooltip (GTK_WIDGET (self->entry)))
    gtk_widget_set_tooltip_text (GTK_WIDGET (self->entry), NULL);
  if (self->field->is_model) {
    hbx_completion_reset (self->completion, item != NULL && editable, 0);
  } else if (item != NULL && self->skeleton != NULL) {
    show_bone (self, item, editable);
  } else if (item != NULL && self->masters != NULL) {
    show_form (self, item, editable);
  } else {
    hbx_completion_reset (self->completion, FALSE, 0);
    say (self, NULL);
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
  if (self->awaits_models && get_models (self) != NULL) {
    self->awaits_models = FALSE;
    hbx_completion_update (self->completion);
  }
  if (self->field->target == NULL)
    masters = NULL;
  if (self->field->bone == HBX_BONE_NONE || (skeleton != NULL && skeleton->mesh == NULL))
    skeleton = NULL;
  if (masters == self->masters && skeleton == self->skeleton)
    return FALSE;
  forget (self);
  self->masters = masters != NULL ? hbx_load_order_ref (masters) : NULL;
  self->skeleton = skeleton != NULL ? hbx_skeleton_ref (skeleton) : NULL;
  hbx_completion_invalidate (self->completion);
  return TRUE;
}

gboolean
hbx_field_has_advice (const HbxField *field)
{
  return field->target != NULL || field->bone != HBX_BONE_NONE || field->is_model;
}

HbxFieldAdvice *
hbx_field_advice_attach (GtkWidget *row, HbxValueEntry *entry, const HbxField *field)
{
  const HbxCompleter *otherwise = field->is_model ? &models : &bones;
  HbxFieldAdvice *self;

  if (!hbx_field_has_advice (field))
    return NULL;
  self = g_object_new (HBX_TYPE_FIELD_ADVICE, NULL);
  self->field = field;
  self->entry = entry;
  self->completion = hbx_completion_new (entry, field->target != NULL ? &forms : otherwise, self);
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
  g_clear_object (&HBX_FIELD_ADVICE (object)->item);
  G_OBJECT_CLASS (hbx_field_advice_parent_class)->finalize (object);
}

static void
hbx_field_advice_class_init (HbxFieldAdviceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_field_advice_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "advice");
  HBX_TEMPLATE (klass, "hbx-field-advice.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxFieldAdvice, note, take, take_label);
  HBX_TEMPLATE_CALLBACKS (klass, take_cb);
}
