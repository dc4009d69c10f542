#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "hbx-cli.h"
#include "hbx-data-path.h"
#include "hbx-open.h"
#include "hbx-override.h"
#include "hbx-ownership.h"
#include "hbx-record-copy.h"
#include "hbx-setup-terms.h"
#include "hbx-winners.h"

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

  /* These are for a setup, --merge and --conflicts. */
  GPtrArray *records;        /* HbxListedRecord, of the plugins as they are */
  GHashTable *by_key;        /* the same */
  HbxPluginDocument *merged; /* the last source, or a patch under the winners of a setup */
  HbxWinners *winners;
  HbxEdit *renumbered; /* @edit, for those */
  gboolean extends;    /* The patch's own records count among the winners. */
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

/* Takes @source. A @place of -1 is the end. */
static void
insert_source (Override *override, Source *source, int place)
{
  g_hash_table_insert (override->sources, source->contents.plugin, source);
  g_ptr_array_insert (override->files, place, source->contents.plugin);
}

static void
add_document (Override *override, HbxPluginDocument *document)
{
  Source *source = g_new0 (Source, 1);

  hbx_plugin_document_set_game_data (document, override->arguments->read.data);
  hbx_document_get_contents (HBX_DOCUMENT (document), &source->contents);
  insert_source (override, source, -1);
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
  insert_source (override, g_steal_pointer (&source),
                 !input->named && file->master ? (int) override->n_masters++ : -1);
  return HBX_EXIT_DONE;
}

/* NULL if the records are not listed. */
static HbxListedRecord *
find_listed (const Override *override, HbxVersion version)
{
  HbxFormKey key = hbx_version_get_key (version);

  return g_hash_table_lookup (override->by_key, &key);
}

/* A deleted record is never selected, but a deletion that the merge brings back is a change. */
static void
gather_deletions (Override *override, const HbxLoadOrder *order, HbxPluginFile *file)
{
  for (guint i = 0; i < file->records->len; i++) {
    HbxVersion version = hbx_plugin_file_get_version (file, i);

    if (hbx_bptd_is_deleted (version.bptd) && hbx_load_order_wins (order, version) &&
        !hbx_bptd_is_deleted (hbx_listed_record_get_winner (find_listed (override, version)).bptd))
      g_array_append_val (override->versions, version);
  }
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

    if (!hbx_load_order_wins (order, version) ||
        (override->arguments->conflicts &&
         !hbx_listed_record_has_conflict (find_listed (override, version))))
      continue;
    if (i == 0 || item[-1].record != item->record)
      g_array_append_val (override->versions, version);
    g_array_append_vals (source->items, item, 1);
  }
  if (override->arguments->merge && override->arguments->where == NULL)
    gather_deletions (override, order, file);
  return HBX_EXIT_DONE;
}

static HbxPluginDocument *
open_patch (const Override *override, const HbxInput *input)
{
  g_autoptr (HbxDocument) document = NULL;
  g_autoptr (GError) error = NULL;
  HbxPluginDocument *patch;

  if (input != NULL && g_file_test (input->path, G_FILE_TEST_EXISTS)) {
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

/* A record that comes by way of a document does not tell which plugins the patch must follow. */
static gboolean
add_masters (const Override *override, HbxPluginDocument *patch, GError **error)
{
  g_autoptr (HbxPluginFile) before = hbx_plugin_document_dup_file (patch);

  for (guint i = 0; override->records != NULL && i < override->versions->len; i++) {
    HbxVersion version = g_array_index (override->versions, HbxVersion, i);
    HbxListedRecord *record = find_listed (override, version);
    gboolean is_own = override->extends &&
                      hbx_plugin_file_find_record (before, hbx_version_get_key (version)) >= 0;
    const GArray *versions = is_own ? NULL : hbx_listed_record_get_versions (record);
    gboolean merged = override->arguments->merge && hbx_listed_record_needs_merge (record);

    for (guint j = 0; !is_own && j < versions->len; j++)
      if ((j + 1 == versions->len || (merged && !hbx_listed_record_is_identical (record, j))) &&
          !hbx_copy_add_master (patch, g_array_index (versions, HbxVersion, j).file, error))
        return FALSE;
  }
  return TRUE;
}

static gboolean
fill_patch (const Override *override, HbxPluginDocument *patch, GError **error)
{
  gboolean done = add_masters (override, patch, error) &&
                  hbx_copy_override (patch, (HbxVersion *) override->versions->data,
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

/* The values in @before that differ in the patch's copies, a line each. */
static GPtrArray *
list_changes (const Override *override, HbxPluginFile *before, HbxPluginFile *patch)
{
  guint count = override->versions->len;
  g_autofree HbxVersion *copies = g_new (HbxVersion, count);

  for (guint i = 0; i < count; i++)
    copies[i] = hbx_plugin_file_get_version (
        patch, hbx_plugin_file_find_record (
                   patch, hbx_version_get_key (g_array_index (override->versions, HbxVersion, i))));
  return hbx_override_list_losses (before, copies, count);
}

/* An earlier merge may have left records in @patch that the mods have since outgrown. */
static void
name_stale_records (const Override *override, HbxPluginFile *patch)
{
  g_autoptr (GPtrArray) listed = hbx_listed_records_dup_with (override->records, patch, FALSE);

  for (guint i = 0; i < override->records->len; i++) {
    g_autofree char *name = hbx_listed_record_dup_text (listed->pdata[i], HBX_LISTED_EDITOR_ID);
    g_autofree char *dropped =
        hbx_listed_record_name_plugins (listed->pdata[i], hbx_listed_record_drops);

    if (dropped != NULL && !hbx_listed_record_has_conflict (override->records->pdata[i]))
      hbx_cli_fail (_ ("%s: its %s is kept, and drops changes of %s"), override->arguments->output,
                    name, dropped);
  }
}

static HbxDocument *
patch_cb (const HbxArguments *arguments, HbxBatchOutcome *outcome, gconstpointer data,
          GError **error)
{
  const Override *override = data;
  g_autoptr (HbxPluginDocument) patch = open_patch (override, outcome->input);
  g_autoptr (HbxPluginFile) before = patch != NULL ? hbx_plugin_document_dup_file (patch) : NULL;
  g_autoptr (HbxPluginFile) after = NULL;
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
  if (arguments->merge && arguments->conflicts)
    name_stale_records (override, after);
  if (is_unchanged (before, after)) {
    hbx_cli_say (_ ("%s: nothing to change"), arguments->output);
    return NULL;
  }
  if (!override->extends)
    g_ptr_array_extend_and_steal (override->losses, list_changes (override, before, after));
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

/* It is a batch of one file, so that it can be undone. In a setup, its folder may be a new mod. */
static HbxExit
write_patch (const Override *override)
{
  g_autoptr (GArray) inputs = hbx_array_new (sizeof (HbxInput), (GDestroyNotify) hbx_input_clear);
  g_autofree char *folder = g_path_get_dirname (override->arguments->output);
  HbxInput patch;

  if (override->arguments->setup != NULL)
    g_mkdir (folder, 0777);
  hbx_input_init (&patch, override->arguments->output);
  g_array_append_val (inputs, patch);
  return hbx_cli_batch_run (&(HbxCliBatch){ override->arguments, patch_cb, say_cb, override },
                            inputs, NULL);
}

/* Only `edit` has a dry run, and then the setup's winners are the one source. */
static HbxExit
preview_patch (const Override *override)
{
  g_autoptr (HbxPluginDocument) patch = open_patch (override, NULL);
  g_autoptr (HbxPluginFile) after = NULL;
  g_autoptr (GPtrArray) lines = NULL;
  g_autoptr (GError) error = NULL;

  hbx_document_begin_step (HBX_DOCUMENT (patch));
  if (!hbx_document_finish_step (HBX_DOCUMENT (patch), fill_patch (override, patch, &error)))
    return hbx_cli_report (NULL, error);
  after = hbx_plugin_document_dup_file (patch);
  lines = list_changes (override, override->files->pdata[0], after);
  hbx_cli_say (lines->len > 0 ? _ ("%s: would change") : _ ("%s: nothing to change"),
               override->arguments->setup->title);
  for (guint i = 0; i < lines->len; i++)
    hbx_cli_say ("  %s", (const char *) lines->pdata[i]);
  return HBX_EXIT_DONE;
}

/* Merging */

/* Takes @records. */
static void
set_records (Override *override, GPtrArray *records)
{
  override->records = records;
  for (guint i = 0; i < records->len; i++) {
    HbxFormKey key = hbx_listed_record_get_key (records->pdata[i]);

    g_hash_table_insert (override->by_key, g_memdup2 (&key, sizeof key), records->pdata[i]);
  }
}

static void
say_clash (const HbxClash *clash)
{
  const HbxAlternative *winner = hbx_clash_get_option (clash, clash->choice);
  g_autofree char *kept = hbx_text_flatten (winner->value);

  for (int i = 0; i < clash->choice; i++) {
    g_autofree char *lost = hbx_text_flatten (hbx_clash_get_option (clash, i)->value);

    hbx_cli_fail (_ ("%s: %s of %s wins over %s of %s"), clash->subject, kept, winner->plugins,
                  lost, hbx_clash_get_option (clash, i)->plugins);
  }
}

static HbxExit
merge_conflicts (Override *override, HbxLoadOrder *order, HbxTextContext context)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxMerge) merge = hbx_listed_records_merge (override->records, order, context, &error);

  if (merge != NULL)
    hbx_merge_prefer_later (merge);
  if (merge == NULL || (override->merged = hbx_merge_finish (merge, &error)) == NULL)
    return hbx_cli_report (NULL, error);
  for (guint i = 0; i < merge->baseless->len; i++)
    hbx_cli_fail (
        _ ("%s: its original or that one’s string table was not found, so the last plugin wins "
           "wherever they differ"),
        (const char *) merge->baseless->pdata[i]);
  for (guint i = 0; i < merge->clashes->len; i++)
    say_clash (merge->clashes->pdata[i]);
  return HBX_EXIT_DONE;
}

/* The plugins that were given, after those of their masters that were not but can be found. */
static HbxLoadOrder *
add_originals (const Override *override)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (guint i = 0; i < override->files->len; i++)
    g_hash_table_add (names,
                      hbx_data_name_fold (((HbxPluginFile *) override->files->pdata[i])->name));
  for (guint i = 0; i < override->files->len; i++) {
    Source *source = g_hash_table_lookup (override->sources, override->files->pdata[i]);
    const HbxLoadOrder *masters = hbx_contents_get_masters (&source->contents);

    for (guint j = 0; j < hbx_load_order_count_masters (masters); j++)
      if (g_hash_table_add (
              names, hbx_data_name_fold (((HbxPluginFile *) masters->files->pdata[j])->name)))
        g_ptr_array_add (files, masters->files->pdata[j]);
  }
  g_ptr_array_extend (files, override->files, NULL, NULL);
  hbx_plugin_files_sort (files);
  return hbx_load_order_new (files);
}

static HbxExit
merge_plugins (Override *override)
{
  g_autoptr (HbxLoadOrder) order = add_originals (override);
  g_autoptr (GArray) versions = hbx_versions_new (NULL, 0);

  set_records (override, hbx_listed_records_new ((HbxPluginFile *const *) order->files->pdata,
                                                 order->files->len));
  for (guint i = 0; i < override->records->len; i++)
    hbx_versions_add (versions, hbx_listed_record_get_winner (override->records->pdata[i]));
  if (!override->arguments->merge || versions->len == 0)
    return HBX_EXIT_DONE;
  if (merge_conflicts (override, order,
                       hbx_override_choose_context ((HbxVersion *) versions->data,
                                                    versions->len)) != HBX_EXIT_DONE)
    return HBX_EXIT_FAILED;
  add_document (override, override->merged);
  return HBX_EXIT_DONE;
}

/* The sources */

/* A folder's meshes are passed over, and so is the patch that an earlier run left there. */
static gboolean
is_wanted (const HbxInput *input, const char *output)
{
  return input->named || (hbx_file_kind_from_name (input->path) == HBX_FILE_PLUGIN &&
                          !hbx_paths_are_same (input->path, output));
}

static int
compare_places (gconstpointer a, gconstpointer b, gpointer tree)
{
  return hbx_data_tree_get_place (tree, (*(HbxPluginFile *const *) a)->name) -
         hbx_data_tree_get_place (tree, (*(HbxPluginFile *const *) b)->name);
}

/* Without one of the plugins, the wrong versions might win. */
static HbxExit
add_plugins (Override *override)
{
  const HbxArguments *arguments = override->arguments;
  g_autoptr (GArray) inputs = hbx_cli_collect (arguments);
  gboolean failed = FALSE;

  for (guint i = 0; i < inputs->len && !override->too_large; i++) {
    const HbxInput *input = &g_array_index (inputs, HbxInput, i);

    if (input->error != NULL)
      failed |= hbx_cli_report (input->path, input->error) != HBX_EXIT_DONE;
    else if (is_wanted (input, arguments->output))
      failed |= add_source (override, input) != HBX_EXIT_DONE;
  }
  if (arguments->setup != NULL)
    g_ptr_array_sort_with_data (override->files, compare_places,
                                hbx_setup_get_tree (arguments->setup));
  hbx_plugin_files_sort (override->files);
  if (failed)
    return HBX_EXIT_FAILED;
  return arguments->merge || arguments->conflicts ? merge_plugins (override) : HBX_EXIT_DONE;
}

/* Without one of its plugins or lists, the wrong versions might win. */
static HbxExit
check_setup (const HbxArguments *arguments)
{
  const HbxSetup *setup = arguments->setup;
  g_autofree char *name =
      setup->patch_active ? hbx_plugin_name_from_path (arguments->output) : NULL;
  const HbxTopFile *active =
      name != NULL ? hbx_data_tree_find_top (hbx_setup_get_tree (setup), name) : NULL;

  for (guint i = 0; i < setup->findings->len; i++) {
    const HbxFinding *finding = &g_array_index (setup->findings, HbxFinding, i);

    if (finding->severity == HBX_SEVERITY_ERROR &&
        (finding->rule == HBX_RULE_UNREADABLE_PLUGIN || finding->rule == HBX_RULE_UNREADABLE_LIST))
      return hbx_cli_fail ("%s", _ ("nothing was written, since the wrong versions might win"));
  }
  if (active != NULL && !hbx_paths_are_same (active->path, arguments->output))
    hbx_cli_fail (_ ("%s has the patch’s name, so its records are left out"), active->path);
  return HBX_EXIT_DONE;
}

/* What lies over the setup's plugins: the merged records, the patch so far, or nothing. */
static HbxExit
make_top (Override *override)
{
  const HbxArguments *arguments = override->arguments;
  g_auto (HbxInput) input = { 0 };

  if (arguments->merge)
    return merge_conflicts (override, arguments->setup->order, arguments->setup->context);
  if (override->extends)
    hbx_input_init (&input, arguments->output);
  override->merged =
      override->extends ? open_patch (override, &input) : hbx_setup_new_patch (arguments->setup);
  return override->merged != NULL ? HBX_EXIT_DONE : HBX_EXIT_FAILED;
}

static HbxExit
add_winners (Override *override)
{
  const HbxSetup *setup = override->arguments->setup;
  g_autoptr (GError) error = NULL;

  if (!hbx_setup_has_records (setup, &error) || !hbx_cli_check_record_keys (override->edit, &error))
    return hbx_cli_report (NULL, error);
  set_records (override, g_ptr_array_ref (setup->records));
  if (check_setup (override->arguments) != HBX_EXIT_DONE || make_top (override) != HBX_EXIT_DONE)
    return HBX_EXIT_FAILED;
  hbx_plugin_document_set_game_data (override->merged, override->arguments->read.data);
  override->winners = hbx_winners_new (setup->order, setup->records, override->merged);
  override->edit = override->renumbered = hbx_setup_terms_renumber (
      override->edit,
      override->extends ? hbx_winners_get_records (override->winners) : setup->records,
      hbx_winners_get_view (override->winners), &error);
  if (override->edit == NULL || !hbx_winners_check_complete (override->winners, &error))
    return hbx_cli_report (NULL, error);
  add_document (override, hbx_winners_get_view (override->winners));
  return HBX_EXIT_DONE;
}

static void
override_clear (Override *override)
{
  g_ptr_array_unref (override->files);
  g_hash_table_unref (override->sources);
  g_array_unref (override->versions);
  g_ptr_array_unref (override->losses);
  g_hash_table_unref (override->by_key);
  g_clear_pointer (&override->records, g_ptr_array_unref);
  g_clear_pointer (&override->renumbered, hbx_edit_unref);
  g_clear_object (&override->winners);
  g_clear_object (&override->merged);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Override, override_clear)

HbxExit
hbx_cli_override (const HbxArguments *arguments, const HbxEdit *edit, gboolean extends)
{
  g_auto (Override) override = {
    arguments,
    edit,
    g_ptr_array_new (),
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) source_free),
    .versions = g_array_new (FALSE, FALSE, sizeof (HbxVersion)),
    g_ptr_array_new_with_free_func (g_free),
    .by_key = hbx_form_key_table_new (NULL),
    .extends =
        extends && arguments->output != NULL && g_file_test (arguments->output, G_FILE_TEST_EXISTS),
  };
  g_autoptr (HbxLoadOrder) order = NULL;
  gboolean failed = FALSE;

  if (arguments->dry_run && arguments->output != NULL)
    return hbx_cli_fail ("%s", _ ("give either -o PATCH.esp or --dry-run"));
  if (!arguments->dry_run && !hbx_cli_output_is_file (arguments))
    return hbx_cli_fail ("%s", _ ("name the patch’s file, with -o PATCH.esp"));
  if ((hbx_cli_wants_winners (arguments) ? add_winners : add_plugins) (&override) != HBX_EXIT_DONE)
    return HBX_EXIT_FAILED;
  order = hbx_load_order_new (override.files);
  for (guint i = 0; i < override.files->len; i++)
    failed |= gather (&override, order, override.files->pdata[i]) != HBX_EXIT_DONE;
  if (failed)
    return HBX_EXIT_FAILED;
  if (override.versions->len > 0)
    return arguments->dry_run ? preview_patch (&override) : write_patch (&override);
  hbx_cli_fail ("%s", _ ("nothing matched, and nothing was written"));
  return HBX_EXIT_FINDINGS;
}

static HbxExit
run (const HbxArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxEdit) edit = hbx_edit_parse ((const char *const *) arguments->where,
                                             (const char *const *) arguments->set, &error);

  if (edit == NULL || !hbx_edit_check_keys (edit, &error) ||
      !hbx_edit_check_kind (edit, HBX_FILE_PLUGIN, &error))
    return hbx_cli_report (NULL, error);
  return hbx_cli_override (arguments, edit, FALSE);
}

const HbxCommand hbx_command_override = {
  .name = "override",
  .usage = "PLUGIN… -o PATCH.esp",
  .summary = N_ ("Copy Body Part Data into a patch plugin"),
  .examples =
      "override sample-parts.esp --where name=Head -o patch.esp\n"
      "override sample-parts.esp --where name=Head --set damage_multiplier+=1 -o heads.esp\n"
      "override --setup sample-setup --merge --conflicts -o merged.esp",
  .options = HBX_OPTION_GAME | HBX_OPTION_WHERE | HBX_OPTION_SET | HBX_OPTION_OUTPUT |
             HBX_OPTION_DATA | HBX_OPTION_SETUP | HBX_OPTION_MERGE | HBX_OPTION_CONFLICTS,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
