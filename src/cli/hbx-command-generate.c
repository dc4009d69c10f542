#include <glib/gi18n.h>

#include "hbx-cli.h"
#include "hbx-error.h"
#include "hbx-generate.h"
#include "hbx-object.h"
#include "hbx-open.h"
#include "hbx-ownership.h"
#include "hbx-part-fields.h"
#include "hbx-platform.h"
#include "hbx-plugin-document.h"

typedef struct {
  const HbxSkeleton *skeleton;
  const HbxEdit *edit;
  char *model;
  GPtrArray *notes;
  GString *made; /* a line for each part */
} Generation;

static gboolean
sets_model (const HbxEdit *edit)
{
  for (guint i = 0; i < edit->operations->len; i++)
    if (g_str_equal (g_array_index (edit->operations, HbxTerm, i).key, "model"))
      return TRUE;
  return FALSE;
}

/* A skeleton outside a Meshes folder is taken to be going to the top of one. */
static char *
choose_model (const char *path, const HbxEdit *edit, GPtrArray *notes)
{
  g_autofree char *absolute = hbx_platform_make_absolute (path);
  g_autofree char *shown = g_filename_display_name (absolute);
  char *model = hbx_parse_model (shown, NULL);

  if (model != NULL && !g_str_equal (model, shown))
    return model;
  g_free (model);
  model = g_filename_display_basename (path);
  if (!sets_model (edit))
    g_ptr_array_add (notes,
                     g_strdup_printf (_ ("The skeleton is in no Meshes folder, so the record "
                                         "names it as %s; --set model=PATH gives another."),
                                      model));
  return model;
}

/* As with override, a plugin that exists keeps all that it has. */
static HbxDocument *
open_target (const HbxArguments *arguments, const HbxInput *input, GError **error)
{
  HbxReadOptions options = arguments->read;
  g_autoptr (HbxDocument) document = NULL;

  if (!g_file_test (input->path, G_FILE_TEST_EXISTS)) {
    document = HBX_DOCUMENT (hbx_plugin_document_new_empty (options.game));
    hbx_document_set_text_choice (document, options.text);
    hbx_plugin_document_set_game_data (HBX_PLUGIN_DOCUMENT (document), options.data);
    return g_steal_pointer (&document);
  }
  document = hbx_document_open_with (input, &options, error);
  if (document == NULL ||
      (HBX_IS_PLUGIN_DOCUMENT (document) &&
       hbx_game_get_family (
           hbx_plugin_document_get_text_context (HBX_PLUGIN_DOCUMENT (document)).format) ==
           hbx_game_get_family (options.game)))
    return g_steal_pointer (&document);
  hbx_fail (error, HBX_ERROR_VALUE, _ ("%s: this is not a plugin for %s"), input->path,
            hbx_game_get_title (options.game));
  return NULL;
}

/* --set is for the record and all of its parts. */
static gboolean
fill_record (const Generation *self, HbxPluginRecord *record, GError **error)
{
  GListModel *parts = hbx_plugin_record_get_parts (record);
  g_autoptr (GArray) items = hbx_items_new ();

  if ((!sets_model (self->edit) &&
       !hbx_field_model_set_text (HBX_FIELD_MODEL (record), hbx_bptd_find_field ("model"),
                                  self->model, error)) ||
      !hbx_generate_parts (record, self->skeleton, self->notes, error))
    return FALSE;
  for (guint i = 0; i < g_list_model_get_n_items (parts); i++) {
    HbxItem item = hbx_plugin_item_get_item (hbx_list_peek (parts, i));

    g_array_append_val (items, item);
  }
  if (!hbx_edit_apply (self->edit, hbx_plugin_record_get_document (record), &(HbxEditRun){ items },
                       error))
    return FALSE;
  g_array_set_size (items, 0);
  for (int i = HBX_NO_PART; i < (int) g_list_model_get_n_items (parts); i++) {
    HbxItem item = hbx_plugin_item_get_item (i >= 0 ? hbx_list_peek (parts, i) : record);

    g_array_append_val (items, item);
  }
  hbx_cli_append_record (self->made, items, &(guint){ 0 });
  return TRUE;
}

static HbxDocument *
generate_cb (const HbxArguments *arguments, HbxBatchOutcome *outcome, gconstpointer data,
             GError **error)
{
  g_autoptr (HbxDocument) document = open_target (arguments, outcome->input, error);
  HbxPluginRecord *record;

  if (document == NULL)
    return NULL;
  record = hbx_plugin_document_add_record (HBX_PLUGIN_DOCUMENT (document), error);
  if (record != NULL && fill_record (data, record, error))
    return g_steal_pointer (&document);
  g_prefix_error (error, "%s: ", arguments->operands[0]);
  return NULL;
}

static void
say_cb (const HbxArguments *arguments, const HbxBatchOutcome *outcome, gconstpointer data)
{
  const Generation *self = data;

  hbx_cli_say (_ ("%s: record added"), arguments->output);
  hbx_cli_write (self->made->str);
  for (guint i = 0; i < self->notes->len; i++)
    hbx_cli_say ("  %s", (const char *) self->notes->pdata[i]);
}

static HbxSkeleton *
read_skeleton (const char *path, GError **error)
{
  g_auto (HbxInput) input = { 0 };
  g_auto (HbxContents) contents = { 0 };

  hbx_input_init (&input, path);
  if (!hbx_contents_read (&contents, &input, HBX_READ_AS (HBX_GAME_DETECT), error))
    return NULL;
  if (contents.mesh == NULL)
    hbx_fail (error, HBX_ERROR_VALUE, _ ("this is a plugin, and a skeleton is needed"));
  return contents.mesh != NULL ? hbx_skeleton_new (contents.mesh) : NULL;
}

/* It is a batch of one file, so that it can be undone. */
static HbxExit
run (const HbxArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxEdit) edit = hbx_edit_parse (NULL, (const char *const *) arguments->set, &error);
  g_autoptr (GArray) inputs = hbx_array_new (sizeof (HbxInput), (GDestroyNotify) hbx_input_clear);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) made = g_string_new (NULL);
  g_autoptr (HbxSkeleton) skeleton = NULL;
  g_autofree char *model = NULL;
  HbxInput target;

  if (arguments->read.game == HBX_GAME_DETECT)
    return hbx_cli_fail ("%s", _ ("a skeleton does not tell its game; give --game GAME"));
  if (hbx_games[arguments->read.game].main_master == NULL)
    return hbx_cli_fail (_ ("%s has no Body Part Data"), hbx_game_get_title (arguments->read.game));
  if (arguments->output == NULL || hbx_file_kind_from_name (arguments->output) != HBX_FILE_PLUGIN)
    return hbx_cli_fail ("%s", _ ("say where to write, with -o PLUGIN.esp"));
  if (edit == NULL || !hbx_edit_check_keys (edit, &error) ||
      !hbx_edit_check_kind (edit, HBX_FILE_PLUGIN, &error))
    return hbx_cli_report (NULL, error);
  skeleton = read_skeleton (arguments->operands[0], &error);
  if (skeleton == NULL)
    return hbx_cli_report (arguments->operands[0], error);
  model = choose_model (arguments->operands[0], edit, notes);
  hbx_input_init (&target, arguments->output);
  g_array_append_val (inputs, target);
  return hbx_cli_batch_run (&(HbxCliBatch){ arguments, generate_cb, say_cb,
                                            &(Generation){ skeleton, edit, model, notes, made } },
                            inputs, NULL);
}

const HbxCommand hbx_command_generate = {
  .name = "generate",
  .usage = "SKELETON --game GAME [--set FIELD=VALUE]… -o PLUGIN.esp",
  .summary = N_ ("Make a record with a part for the head, torso and limbs of a skeleton"),
  .examples = "generate sample-skeleton.nif --game falloutnv --set editor_id=MyParts -o Mine.esp",
  .options = HBX_OPTION_GAME | HBX_OPTION_SET | HBX_OPTION_OUTPUT | HBX_OPTION_DATA,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
