
#include <glib/gi18n.h>

#include "hbx-cli.h"
#include "hbx-open.h"
#include "hbx-override.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"
#include "hbx-record-copy.h"

typedef struct {
  HbxContents contents;
  GArray *items; /* HbxItem: what is selected in the records that win */
} Source;

typedef struct {
  const HbxArguments *arguments;
  const HbxEdit *edit;
  GPtrArray *files;    /* HbxPluginFile, in load order */
  GHashTable *sources; /* by file; they own what the rest borrows */
  guint n_masters;     /* how many files were put first */
  GArray *versions;    /* HbxVersion: the winning one of each record that is selected */
  GPtrArray *losses;   /* char *: the values in the patch that are replaced */
  HbxPluginLoad load;  /* of all the files, which are held together */
  gboolean too_large;
} Override;

static void
source_free (Source *source)
{
  hbx_contents_clear (&source->contents);
  g_clear_pointer (&source->items, g_array_unref);
  g_free (source);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Source, source_free)

static HbxExit
check_plugin (const char *path, HbxFileKind kind, HbxGame game)
{
  if (kind != HBX_FILE_PLUGIN)
    return hbx_cli_fail (_ ("%s: this is a mesh, and only plugins have records"), path);
  if (hbx_games[game].main_master == NULL)
    return hbx_cli_fail (_ ("%s: %s has no Body Part Data"), path, hbx_game_get_title (game));
  return HBX_EXIT_DONE;
}

/* Among a folder's plugins, those flagged as masters load first. */
static HbxExit
add_source (Override *override, const HbxInput *input)
{
  g_autoptr (Source) source = g_new0 (Source, 1);
  g_autoptr (GError) error = NULL;
  HbxPluginFile *file;

  if (!hbx_contents_read (&source->contents, input, &override->arguments->read, &error))
    return hbx_input_is_passed_over (input, error) ? HBX_EXIT_DONE
                                                   : hbx_cli_report (input->path, error);
  if (check_plugin (input->path, hbx_contents_get_kind (&source->contents),
                    source->contents.context.game) != HBX_EXIT_DONE)
    return HBX_EXIT_FAILED;
  file = source->contents.plugin;
  for (guint i = 0; i < file->records->len; i++) {
    override->too_large = !hbx_plugin_load_add (&override->load, file->records->pdata[i], &error);
    if (override->too_large)
      return hbx_cli_fail (_ ("%s: together with the plugins before it, %s"), input->path,
                           error->message);
  }
  g_hash_table_insert (override->sources, file, g_steal_pointer (&source));
  g_ptr_array_insert (override->files,
                      !input->named && file->master ? (int) override->n_masters++ : -1, file);
  return HBX_EXIT_DONE;
}

/* A later version displaces an earlier one even if it is deleted or is not selected. */
static HbxExit
gather (Override *override, const HbxLoadOrder *order, HbxPluginFile *file)
{
  Source *source = g_hash_table_lookup (override->sources, file);
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) selected = hbx_edit_select (override->edit, &source->contents, &error);

  if (selected == NULL)
    return hbx_cli_report (file->title, error);
  source->items = hbx_items_new ();
  for (guint i = 0; i < selected->len; i++) {
    const HbxItem *item = &g_array_index (selected, HbxItem, i);
    HbxVersion version = { file, item->record };

    if (!hbx_load_order_wins (order, version))
      continue;
    if (i == 0 || item[-1].record != item->record)
      g_array_append_val (override->versions, version);
    g_array_append_vals (source->items, item, 1);
  }
  return HBX_EXIT_DONE;
}

static HbxPluginDocument *
open_patch (const Override *override, const HbxInput *input)
{
  g_autoptr (HbxDocument) document = NULL;
  g_autoptr (GError) error = NULL;
  HbxPluginDocument *patch;

  if (g_file_test (input->path, G_FILE_TEST_EXISTS)) {
    document = hbx_document_open_with (input, &override->arguments->read, &error);
    if ((document != NULL ? check_plugin (input->path, hbx_document_get_kind (document),
                                          hbx_document_get_game (document))
                          : hbx_cli_report (NULL, error)) != HBX_EXIT_DONE)
      return NULL;
    return HBX_PLUGIN_DOCUMENT (g_steal_pointer (&document));
  }
  /* A new patch is for whichever games the plugins that were given are for. */
  patch = hbx_copy_new_patch (hbx_override_choose_context ((HbxVersion *) override->versions->data,
                                                           override->versions->len));
  hbx_plugin_document_set_game_data (patch, override->arguments->read.data);
  hbx_plugin_document_set_mixes_games (patch, TRUE);
  return patch;
}

static gboolean
fill_patch (const Override *override, HbxPluginDocument *patch, GError **error)
{
  gboolean done = hbx_copy_override (patch, (HbxVersion *) override->versions->data,
                                     override->versions->len, error);
  g_autoptr (HbxPluginFile) copied = hbx_plugin_document_dup_file (patch);

  for (guint i = 0; done && override->edit->operations->len > 0 && i < override->files->len; i++) {
    Source *source = g_hash_table_lookup (override->sources, override->files->pdata[i]);

    done = source->items->len == 0 || hbx_override_edit (patch, copied, override->edit,
                                                         &source->contents, source->items, error);
  }
  return done;
}

/* Copying a record and then editing the copy may bring it back to what the patch had. */
static gboolean
is_unchanged (const HbxPluginFile *before, const HbxPluginFile *after)
{
  gboolean same = before->records->len == after->records->len &&
                  before->masters->len == after->masters->len && before->version == after->version;

  for (guint i = 0; same && i < before->records->len; i++)
    same = hbx_bptd_equal (before->records->pdata[i], after->records->pdata[i]);
  return same;
}

static HbxDocument *
patch_cb (const HbxArguments *arguments, HbxBatchOutcome *outcome, gconstpointer data,
          GError **error)
{
  const Override *override = data;
  guint count = override->versions->len;
  g_autoptr (HbxPluginDocument) patch = open_patch (override, outcome->input);
  g_autoptr (HbxPluginFile) before = patch != NULL ? hbx_plugin_document_dup_file (patch) : NULL;
  g_autoptr (HbxPluginFile) after = NULL;
  g_autofree HbxVersion *copies = g_new (HbxVersion, count);
  g_autoptr (GError) cause = NULL;

  outcome->status = HBX_EXIT_FAILED;
  if (patch == NULL)
    return NULL;
  hbx_document_begin_step (HBX_DOCUMENT (patch));
  if (!hbx_document_finish_step (HBX_DOCUMENT (patch), fill_patch (override, patch, &cause))) {
    if (cause->domain != HBX_COPY_ERROR)
      hbx_cli_report (arguments->output, cause);
    else
      hbx_cli_fail (_ ("%s Give -o the name of a new patch."), cause->message);
    return NULL;
  }
  outcome->status = HBX_EXIT_DONE;
  after = hbx_plugin_document_dup_file (patch);
  if (is_unchanged (before, after)) {
    hbx_cli_say (_ ("%s: nothing to change"), arguments->output);
    return NULL;
  }
  for (guint i = 0; i < count; i++)
    copies[i] = hbx_plugin_file_get_version (
        after, hbx_plugin_file_find_record (
                   after, hbx_version_get_key (g_array_index (override->versions, HbxVersion, i))));
  g_ptr_array_extend_and_steal (override->losses, hbx_override_list_losses (before, copies, count));
  return HBX_DOCUMENT (g_steal_pointer (&patch));
}

static void
say_cb (const HbxArguments *arguments, const HbxBatchOutcome *outcome, gconstpointer data)
{
  const Override *override = data;
  guint count = override->versions->len;

  for (guint i = 0; i < override->losses->len; i++)
    hbx_cli_fail (_ ("%s: replaced: %s"), arguments->output,
                  (const char *) override->losses->pdata[i]);
  hbx_cli_say (ngettext ("%s: %u record overridden", "%s: %u records overridden", count),
               arguments->output, count);
}

/* It is a batch of one file, so that it can be undone. */
static HbxExit
write_patch (const Override *override)
{
  g_autoptr (GArray) inputs = hbx_array_new (sizeof (HbxInput), (GDestroyNotify) hbx_input_clear);
  HbxInput patch;

  hbx_input_init (&patch, override->arguments->output);
  g_array_append_val (inputs, patch);
  return hbx_cli_batch_run (&(HbxCliBatch){ override->arguments, patch_cb, say_cb, override },
                            inputs, NULL);
}

/* A folder's meshes are passed over, and so is the patch that an earlier run left there. */
static gboolean
is_wanted (const HbxInput *input, const char *output)
{
  g_autofree char *from = hbx_platform_resolve (input->path);
  g_autofree char *to = hbx_platform_resolve (output);

  return input->named ||
         (hbx_file_kind_from_name (input->path) == HBX_FILE_PLUGIN && g_strcmp0 (from, to) != 0);
}

static HbxExit
run (const HbxArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxEdit) edit = hbx_edit_parse ((const char *const *) arguments->where,
                                             (const char *const *) arguments->set, &error);
  g_autoptr (GHashTable) sources =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) source_free);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autoptr (HbxLoadOrder) order = NULL;
  g_autoptr (GArray) versions = g_array_new (FALSE, FALSE, sizeof (HbxVersion));
  g_autoptr (GArray) inputs = NULL;
  g_autoptr (GPtrArray) losses = g_ptr_array_new_with_free_func (g_free);
  Override override = { arguments, edit, files, sources, 0, versions, losses };
  gboolean failed = FALSE;

  if (edit == NULL)
    return hbx_cli_report (NULL, error);
  if (arguments->output == NULL || *arguments->output == '\0' ||
      G_IS_DIR_SEPARATOR (arguments->output[strlen (arguments->output) - 1]) ||
      g_file_test (arguments->output, G_FILE_TEST_IS_DIR))
    return hbx_cli_fail ("%s", _ ("name the patch’s file, with -o PATCH.esp"));
  inputs = hbx_inputs_collect ((const char *const *) arguments->operands, NULL);
  for (guint i = 0; i < inputs->len && !override.too_large; i++) {
    const HbxInput *input = &g_array_index (inputs, HbxInput, i);

    if (input->error != NULL)
      failed |= hbx_cli_report (input->path, input->error) != HBX_EXIT_DONE;
    else if (is_wanted (input, arguments->output))
      failed |= add_source (&override, input) != HBX_EXIT_DONE;
  }
  hbx_plugin_files_sort (files);
  order = hbx_load_order_new (files);
  for (guint i = 0; i < files->len; i++)
    failed |= gather (&override, order, files->pdata[i]) != HBX_EXIT_DONE;
  /* Without one of the plugins, the wrong versions might win. */
  if (failed)
    return HBX_EXIT_FAILED;
  if (versions->len > 0)
    return write_patch (&override);
  hbx_cli_fail ("%s", _ ("nothing matched, and nothing was written"));
  return HBX_EXIT_FINDINGS;
}

const HbxCommand hbx_command_override = {
  .name = "override",
  .usage = "PLUGIN… -o PATCH.esp",
  .summary = N_ ("Copy Body Part Data into a patch plugin"),
  .examples = "override sample-parts.esp --where name=Head -o patch.esp\n"
              "override sample-parts.esp --where name=Head --set damage_multiplier+=1 -o heads.esp",
  .options =
      HBX_OPTION_GAME | HBX_OPTION_WHERE | HBX_OPTION_SET | HBX_OPTION_OUTPUT | HBX_OPTION_DATA,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
