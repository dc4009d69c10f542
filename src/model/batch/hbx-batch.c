

#include "hbx-batch.h"
#include "hbx-data-path.h"
#include "hbx-destinations.h"
#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-journal.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"
#include "hbx-scan.h"
#include "hbx-task.h"

/* What the plan found of one file. */
typedef struct {
  gboolean changes, replaces;
  HbxFingerprint read, replaced;
} Planned;

struct _HbxBatch {
  GObject parent_instance;

  GArray *inputs;
  HbxBatchJob job;
  char *output;
  HbxDestinations *destinations;
  Planned *plan; /* by input; NULL until there is one */

  GHashTable *unsaved; /* resolved paths */
  GHashTable *written; /* the report's, resolved */
  HbxBatchReport report;
  GStringChunk *names; /* of the report's files */
  HbxJournal *journal;
  int permille; /* atomic */
};

G_DEFINE_FINAL_TYPE (HbxBatch, hbx_batch, G_TYPE_OBJECT)

HbxBatch *
hbx_batch_new (GArray *inputs, const HbxBatchJob *job)
{
  HbxBatch *self = g_object_new (HBX_TYPE_BATCH, NULL);

  self->inputs = g_array_ref (inputs);
  self->job = *job;
  self->output = g_strdup (job->output);
  return self;
}

static gboolean
is_unattended (HbxBatch *self)
{
  return self->job.report != NULL;
}

const char *
hbx_batch_get_folder (HbxBatch *self)
{
  return self->job.to_file ? NULL : self->output;
}

void
hbx_batch_set_unsaved (HbxBatch *self, const char *const *paths)
{
  g_hash_table_remove_all (self->unsaved);
  for (; *paths != NULL; paths++) {
    char *resolved = hbx_platform_resolve (*paths);

    if (resolved != NULL)
      g_hash_table_add (self->unsaved, resolved);
  }
}

static gboolean
check_saved (HbxBatch *self, const char *path, GError **error)
{
  g_autofree char *resolved =
      g_hash_table_size (self->unsaved) > 0 ? hbx_platform_resolve (path) : NULL;

  return resolved == NULL || !g_hash_table_contains (self->unsaved, resolved) ||
         hbx_fail (error, HBX_ERROR_CHANGED, _ ("the file is open with unsaved edits")) ||
         hbx_fail_in_file (error, path);
}

static void
set_progress (HbxBatch *self, guint done, guint total)
{
  g_atomic_int_set (&self->permille, (int) ((guint64) done * 1000 / total));
}

static void
add_written (HbxBatch *self, const char *path)
{
  char *resolved = hbx_platform_resolve (path);

  g_ptr_array_add (self->report.written, g_strdup (path));
  if (resolved != NULL)
    g_hash_table_add (self->written, resolved);
}

/* What planning and writing do alike */

static HbxBatchOutcome *
outcome_new (HbxBatch *self, const HbxInput *input)
{
  HbxBatchOutcome outcome = { input, input - &g_array_index (self->inputs, HbxInput, 0),
                              g_ptr_array_new_with_free_func (g_free), g_string_new (NULL) };

  return g_memdup2 (&outcome, sizeof outcome);
}

/* Takes @outcome. */
static void
deliver (HbxBatch *self, HbxBatchOutcome *outcome)
{
  if (is_unattended (self))
    self->job.report (outcome, self->job.data);
  else if (outcome->error != NULL)
    g_ptr_array_add (self->report.skipped, g_strdup (outcome->error->message));
  set_progress (self, outcome->index + 1, self->inputs->len);
  g_ptr_array_unref (outcome->skipped);
  g_string_free (outcome->text, TRUE);
  if (outcome->text_if_failed != NULL)
    g_string_free (outcome->text_if_failed, TRUE);
  g_free (outcome->output);
  g_clear_pointer (&outcome->lines, g_array_unref);
  g_clear_error (&outcome->warning);
  g_clear_error (&outcome->error);
  g_free (outcome);
}

/* The edited document, or NULL if there is nothing to write. */
static HbxDocument *
edit_file (HbxBatch *self, HbxBatchOutcome *outcome)
{
  HbxInputRole role = hbx_destinations_get_role (self->destinations, outcome->input);
  g_autoptr (HbxDocument) document = NULL;

  if (role == HBX_INPUT_WANTED && check_saved (self, outcome->input->path, &outcome->error)) {
    document = self->job.edit (outcome, self->job.data, &outcome->error);
  } else if (role != HBX_INPUT_WANTED && !is_unattended (self)) {
    hbx_fail (&outcome->error, HBX_ERROR_VALUE, "%s",
              role == HBX_INPUT_REPEATED
                  ? _ ("it is the same file as another of the batch, and is edited once")
                  : _ ("it is in the folder that the batch writes to"));
    hbx_fail_in_file (&outcome->error, outcome->input->path);
  }
  outcome->taken = document != NULL;
  outcome->modified = document != NULL && hbx_document_get_modified (document);
  return outcome->modified || is_unattended (self) ? g_steal_pointer (&document) : NULL;
}

/* Where @input belongs below the folder. Whoever chooses Data/Meshes in the window for meshes/a.nif
 * does not mean Data/Meshes/meshes. */
static const char *
get_relative (HbxBatch *self, const HbxInput *input)
{
  g_autofree char *last = g_path_get_basename (self->output);
  gsize length = strcspn (input->relative, "/\\");

  if (!is_unattended (self) && hbx_data_name_equal (last, "meshes") && length == strlen (last) &&
      input->relative[length] != '\0' && g_ascii_strncasecmp (input->relative, last, length) == 0)
    return input->relative + length + 1;
  return input->relative;
}

/* @path is where @input goes below the folder, or NULL if that is not there yet or there is no
 * folder. */
static gboolean
check_output (HbxBatch *self, const HbxInput *input, const char *path, GError **error)
{
  if (self->output == NULL && input->archive != NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, "%s",
                     is_unattended (self)
                         ? _ ("archives are never written; give a folder for loose files with -o")
                         : _ ("archives are never written; choose a folder for loose files"));
  return path == NULL || !hbx_destinations_is_another_input (self->destinations, input, path) ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("not written, since %s is itself an input; choose another folder"), path);
}

static gboolean
claim (HbxBatch *self, const HbxInput *input, const char *path, GError **error)
{
  return hbx_destinations_claim (self->destinations, get_relative (self, input), path) ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("not written, since another file has already gone to %s"), input->relative);
}

/* Planning: every file is edited in memory, described and dropped. */

static gboolean
plan_output (HbxBatch *self, HbxBatchOutcome *outcome, GError **error)
{
  Planned *planned = &self->plan[outcome->index];
  g_autoptr (HbxSource) replaced = NULL;

  if (self->output != NULL && !hbx_data_path_is_safe (get_relative (self, outcome->input)))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("its name could lead out of the folder"));
  if (self->output != NULL)
    outcome->output = hbx_data_path_find (self->output, get_relative (self, outcome->input));
  if (!check_output (self, outcome->input, outcome->output, error))
    return FALSE;
  if (outcome->output == NULL)
    return TRUE;
  planned->replaces = TRUE;
  replaced = hbx_source_new_for_path (outcome->output, error);
  return replaced != NULL && hbx_fingerprint_take (&planned->replaced, replaced, NULL, error) &&
         check_saved (self, outcome->output, error);
}

static gpointer
plan_cb (const HbxInput *input, gpointer user_data)
{
  HbxBatch *self = user_data;
  HbxBatchOutcome *outcome = outcome_new (self, input);
  g_autoptr (HbxDocument) document = edit_file (self, outcome);

  if (!outcome->modified)
    return outcome;
  self->plan[outcome->index].read = hbx_document_get_origin (document)->fingerprint;
  /* A dry run has no destination to check. */
  if (is_unattended (self) || plan_output (self, outcome, &outcome->error))
    outcome->lines = hbx_document_list_changes (document);
  hbx_fail_in_file (&outcome->error, input->path);
  return outcome;
}

static void
add_changes (HbxBatch *self, HbxBatchOutcome *outcome)
{
  g_autofree char *name = g_filename_display_name (outcome->input->relative);
  const char *kept = g_string_chunk_insert (self->names, name);
  gsize count;
  g_autofree HbxPreviewLine *lines = g_array_steal (outcome->lines, &count);

  for (gsize i = 0; i < count; i++)
    g_array_append_vals (self->report.changes, &(HbxBatchChange){ kept, lines[i] }, 1);
  self->plan[outcome->index].changes = TRUE;
  self->report.n_files++;
  if (outcome->output != NULL)
    g_ptr_array_add (self->report.replaced, g_filename_display_name (outcome->output));
}

static void
planned_cb (const HbxInput *input, gpointer result, gpointer user_data)
{
  HbxBatch *self = user_data;
  HbxBatchOutcome *outcome = result;

  if (!is_unattended (self) && outcome->lines != NULL && outcome->lines->len > 0) {
    if (self->output == NULL || claim (self, input, outcome->output, &outcome->error))
      add_changes (self, outcome);
    hbx_fail_in_file (&outcome->error, input->path);
  }
  for (guint i = 0; i < outcome->skipped->len; i++)
    g_ptr_array_add (self->report.skipped, g_strdup (outcome->skipped->pdata[i]));
  deliver (self, outcome);
}

/* Writing: each file is edited, again if there was a plan, and saved. */

static gboolean
fail_changed (const char *path, GError **error)
{
  return hbx_fail (error, HBX_ERROR_CHANGED, _ ("the file has changed since the preview")) ||
         hbx_fail_in_file (error, path);
}

/* How many of the folders that lead to the file at @parts are not there, in any letter case. */
static guint
count_missing_folders (const char *folder, GStrv parts)
{
  guint missing = g_strv_length (parts) - 1;
  g_autoptr (GArray) entries = missing > 0 ? hbx_platform_list_folder (folder) : NULL;

  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);

    if (entry->is_folder && hbx_data_name_equal (entry->name, parts[0])) {
      g_autofree char *path = g_build_filename (folder, entry->name, NULL);
      guint below = count_missing_folders (path, parts + 1);

      missing = MIN (missing, below);
    }
  }
  return missing;
}

/* Whether what is at @path is what the preview said would be replaced, or nothing. */
static gboolean
is_as_planned (const Planned *file, const char *path)
{
  g_autoptr (HbxSource) source = NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return !g_file_test (path, G_FILE_TEST_IS_SYMLINK);
  source = hbx_source_new_for_path (path, NULL);
  return file->replaces && source != NULL &&
         hbx_fingerprint_check (&file->replaced, source, NULL, NULL);
}

/* Sets the outcome's output, and makes the folders that lead to it. */
static gboolean
prepare_output (HbxBatch *self, HbxBatchOutcome *outcome, guint *new_folders, GError **error)
{
  const HbxInput *input = outcome->input;
  const char *relative = hbx_batch_get_folder (self) != NULL ? get_relative (self, input) : NULL;

  if (relative == NULL) {
    outcome->output = g_strdup (self->output);
    return check_output (self, input, NULL, error) || hbx_fail_in_file (error, input->path);
  }
  if (!is_unattended (self)) {
    g_autofree char *normal = hbx_data_path_normalize (relative);
    g_auto (GStrv) parts = g_strsplit (normal, "/", -1);

    *new_folders = count_missing_folders (self->output, parts);
  }
  outcome->output = hbx_data_path_prepare (self->output, relative, error);
  if (outcome->output != NULL && self->plan != NULL)
    return is_as_planned (&self->plan[outcome->index], outcome->output)
               ? check_saved (self, outcome->output, error)
               : fail_changed (outcome->output, error);
  return (outcome->output != NULL && check_output (self, input, outcome->output, error) &&
          claim (self, input, outcome->output, error)) ||
         hbx_fail_in_file (error, input->path);
}

static void
write_file (HbxBatch *self, HbxBatchOutcome *outcome)
{
  g_autoptr (HbxDocument) document = edit_file (self, outcome);
  const char *path = outcome->input->path;
  guint new_folders = 0;

  if (self->plan != NULL && outcome->error == NULL &&
      (document == NULL || !hbx_fingerprint_equal (hbx_document_get_origin (document)->fingerprint,
                                                   self->plan[outcome->index].read)))
    fail_changed (path, &outcome->error);
  if (document == NULL || outcome->error != NULL ||
      !prepare_output (self, outcome, &new_folders, &outcome->error) ||
      (outcome->output == NULL && !outcome->modified))
    return;
  if (outcome->output != NULL)
    path = outcome->output;
  if (is_unattended (self)
          ? hbx_document_save_unattended (document, outcome->output, &outcome->warning,
                                          &outcome->error)
          : hbx_journal_save (self->journal, document, path, new_folders, &outcome->error))
    add_written (self, path);
}

static void
write_files (HbxBatch *self, GCancellable *cancellable)
{
  for (guint i = 0; i < self->inputs->len && !g_cancellable_is_cancelled (cancellable); i++) {
    HbxBatchOutcome *outcome = outcome_new (self, &g_array_index (self->inputs, HbxInput, i));

    if (self->plan == NULL || self->plan[i].changes)
      write_file (self, outcome);
    deliver (self, outcome);
  }
}

static void
undo (HbxBatch *self, GCancellable *cancellable)
{
  guint total = hbx_journal_get_length (self->journal);

  /* Latest first, so that a new folder is empty when the file that it was made for goes. */
  for (guint i = total; i > 0 && !g_cancellable_is_cancelled (cancellable); i--) {
    g_autofree char *path = g_strdup (hbx_journal_get_path (self->journal, i - 1));
    g_autoptr (GError) error = NULL;

    if (check_saved (self, path, &error) && hbx_journal_restore (self->journal, i - 1, &error))
      add_written (self, path);
    else
      g_ptr_array_add (self->report.skipped, g_strdup (error->message));
    set_progress (self, total - i + 1, total);
  }
}

void
hbx_batch_run (HbxBatch *self, HbxBatchStage stage, GCancellable *cancellable)
{
  g_hash_table_remove_all (self->written);
  g_ptr_array_set_size (self->report.written, 0);
  g_ptr_array_set_size (self->report.skipped, 0);
  set_progress (self, 0, 1);
  if (self->destinations == NULL)
    self->destinations = hbx_destinations_new (self->inputs, hbx_batch_get_folder (self));
  if (stage == HBX_BATCH_PLAN) {
    g_return_if_fail (self->plan == NULL);
    self->plan = g_new0 (Planned, self->inputs->len + 1);
    hbx_scan (self->inputs, plan_cb, planned_cb, cancellable, self);
  } else {
    (stage == HBX_BATCH_WRITE ? write_files : undo) (self, cancellable);
  }
}

static void
run_in_thread (GTask *task, gpointer self, gpointer stage, GCancellable *cancellable)
{
  hbx_batch_run (self, GPOINTER_TO_INT (stage), cancellable);
  g_task_return_boolean (task, TRUE);
}

void
hbx_batch_run_async (HbxBatch *self, HbxBatchStage stage, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer user_data)
{
  hbx_task_run (self, cancellable, run_in_thread, GINT_TO_POINTER (stage), NULL, callback,
                user_data);
}

guint
hbx_batch_count_written (HbxBatch *self, const char *const *paths)
{
  guint count = 0;

  for (; *paths != NULL; paths++) {
    g_autofree char *resolved = hbx_platform_resolve (*paths);

    count += resolved != NULL && g_hash_table_contains (self->written, resolved);
  }
  return count;
}

double
hbx_batch_get_progress (HbxBatch *self)
{
  return g_atomic_int_get (&self->permille) / 1000.0;
}

gboolean
hbx_batch_can_undo (HbxBatch *self)
{
  return hbx_journal_get_length (self->journal) > 0;
}

const HbxBatchReport *
hbx_batch_get_report (HbxBatch *self)
{
  return &self->report;
}

static void
clear_change (gpointer change)
{
  hbx_preview_line_clear (&((HbxBatchChange *) change)->line);
}

static void
hbx_batch_finalize (GObject *object)
{
  HbxBatch *self = HBX_BATCH (object);

  if (self->job.destroy != NULL)
    self->job.destroy (self->job.data);
  g_free (self->output);
  g_clear_pointer (&self->destinations, hbx_destinations_free);
  g_array_unref (self->inputs);
  g_free (self->plan);
  g_hash_table_unref (self->unsaved);
  g_hash_table_unref (self->written);
  g_array_unref (self->report.changes);
  g_ptr_array_unref (self->report.replaced);
  g_ptr_array_unref (self->report.written);
  g_ptr_array_unref (self->report.skipped);
  g_string_chunk_free (self->names);
  hbx_journal_free (self->journal);
  G_OBJECT_CLASS (hbx_batch_parent_class)->finalize (object);
}

static void
hbx_batch_class_init (HbxBatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_batch_finalize;
}

static void
hbx_batch_init (HbxBatch *self)
{
  self->unsaved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->report.changes = hbx_array_new (sizeof (HbxBatchChange), clear_change);
  self->report.replaced = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->report.written = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->report.skipped = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->names = g_string_chunk_new (4096);
  self->journal = hbx_journal_new ();
}
