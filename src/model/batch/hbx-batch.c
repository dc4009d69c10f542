#include "hbx-batch.h"

#include <errno.h>

#include "hbx-data-path.h"
#include "hbx-destinations.h"
#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"
#include "hbx-scan.h"
#include "hbx-task.h"
#include "hbx-temporary.h"
#include "hbx-undo.h"

/* Files are written beside their targets ahead of their turn, so that the cores share the work and
 * the disk flushes several at once. These bound the descriptors, the memory and the room that this
 * takes. */
#define ROUND 64
#define MAX_QUEUED 16
#define MAX_SIZE_AHEAD ((guint64) 1024 * 1024)
#define ROOM_TO_WORK_AHEAD (MAX_SIZE_AHEAD * ROUND * 4)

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
  GStringChunk *names;   /* of the report's files */
  HbxJournal *undone;    /* what an undo takes back */
  int permille, waiting; /* atomic */

  /* These last for one stage. */
  HbxSafetyNet net;
  HbxFolderIndex *folders;
  GCancellable *cancellable;
  gboolean works_ahead; /* in this round of files */
  GQueue queue;         /* Staged, in the files' order */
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

HbxBatch *
hbx_batch_new_undo (HbxJournal *journal, const HbxBatchJob *job)
{
  g_autoptr (GArray) inputs = hbx_array_new (sizeof (HbxInput), (GDestroyNotify) hbx_input_clear);
  HbxBatch *self;

  for (guint i = 0; i < journal->entries->len; i++)
    g_array_append_vals (
        inputs, &(HbxInput){ g_strdup (g_array_index (journal->entries, HbxJournalEntry, i).path) },
        1);
  self = hbx_batch_new (inputs, job != NULL ? job : &(HbxBatchJob){ 0 });
  self->undone = journal;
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

static void
waiting_cb (const char *message, gpointer user_data)
{
  HbxBatch *self = user_data;

  g_atomic_int_set (&self->waiting, message != NULL);
  if (message != NULL && is_unattended (self))
    self->job.warn (message, self->job.data);
}

/* An unattended batch gives its warnings at once, and another sums them up at its end. */
static void
pass_on_warnings (HbxBatch *self)
{
  GPtrArray *warnings = self->report.warnings;

  if (self->net.store != NULL)
    hbx_backup_store_take_warnings (self->net.store, warnings);
  for (guint i = 0; is_unattended (self) && i < warnings->len; i++)
    self->job.warn (warnings->pdata[i], self->job.data);
  if (is_unattended (self))
    g_ptr_array_set_size (warnings, 0);
}

/* What the stages do alike */

static HbxBatchOutcome *
outcome_new (HbxBatch *self, const HbxInput *input)
{
  HbxBatchOutcome outcome = { input, input - &g_array_index (self->inputs, HbxInput, 0),
                              g_ptr_array_new_with_free_func (g_free), g_string_new (NULL) };

  return g_memdup2 (&outcome, sizeof outcome);
}

static void
outcome_free (HbxBatchOutcome *outcome)
{
  g_ptr_array_unref (outcome->skipped);
  g_string_free (outcome->text, TRUE);
  if (outcome->text_if_failed != NULL)
    g_string_free (outcome->text_if_failed, TRUE);
  g_free (outcome->output);
  g_clear_pointer (&outcome->lines, g_array_unref);
  g_clear_error (&outcome->error);
  g_free (outcome);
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
  outcome_free (outcome);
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
    outcome->output =
        hbx_folder_index_find (self->folders, self->output, get_relative (self, outcome->input));
  if (!check_output (self, outcome->input, outcome->output, error))
    return FALSE;
  if (outcome->output == NULL)
    return TRUE;
  planned->replaces = TRUE;
  replaced = hbx_source_new_for_path (outcome->output, error);
  return replaced != NULL && hbx_fingerprint_take (&planned->replaced, replaced, NULL, error) &&
         check_saved (self, outcome->output, error);
}

/* Whether many such files can be in memory at once. A plugin takes many times its size. */
static gboolean
is_small_mesh (const HbxInput *input)
{
  return input->archive == NULL && hbx_file_kind_from_name (input->path) == HBX_FILE_MESH &&
         hbx_platform_stamp (input->path).size <= MAX_SIZE_AHEAD;
}

static gpointer
plan_cb (const HbxInput *input, gpointer user_data)
{
  static GMutex one_at_a_time;
  HbxBatch *self = user_data;
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED =
      is_small_mesh (input) ? NULL : g_mutex_locker_new (&one_at_a_time);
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
  const Planned *planned = &self->plan[outcome->index];

  if (!is_unattended (self) && outcome->lines != NULL && outcome->lines->len > 0) {
    if (self->output == NULL || claim (self, input, outcome->output, &outcome->error))
      add_changes (self, outcome);
    hbx_fail_in_file (&outcome->error, input->path);
  }
  if (outcome->modified && outcome->error == NULL && (self->output == NULL || planned->replaces) &&
      input->archive == NULL)
    hbx_backup_store_plan (self->net.store,
                           planned->replaces ? planned->replaced.size : planned->read.size);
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

/* Sets the outcome's output. */
static gboolean
choose_output (HbxBatch *self, HbxBatchOutcome *outcome, GError **error)
{
  const HbxInput *input = outcome->input;
  const char *relative = hbx_batch_get_folder (self) != NULL ? get_relative (self, input) : NULL;

  if (relative == NULL) {
    outcome->output = g_strdup (self->output);
    return check_output (self, input, NULL, error) || hbx_fail_in_file (error, input->path);
  }
  outcome->output = hbx_folder_index_place (self->folders, self->output, relative, error);
  if (outcome->output != NULL && self->plan != NULL)
    return is_as_planned (&self->plan[outcome->index], outcome->output)
               ? check_saved (self, outcome->output, error)
               : fail_changed (outcome->output, error);
  return (outcome->output != NULL && check_output (self, input, outcome->output, error) &&
          claim (self, input, outcome->output, error)) ||
         hbx_fail_in_file (error, input->path);
}

/* A file on its way. */
typedef struct {
  HbxBatchOutcome *outcome;
  HbxSave *save; /* or NULL */
} Staged;

static const char *
get_target (const HbxBatchOutcome *outcome)
{
  return outcome->output != NULL ? outcome->output : outcome->input->path;
}

static gboolean
make_way (HbxBatch *self, HbxBatchOutcome *outcome)
{
  g_autofree char *folder = g_path_get_dirname (outcome->output);

  hbx_journal_enter (self->net.journal, folder);
  return self->job.to_file || g_mkdir_with_parents (folder, 0777) == 0 ||
         hbx_fail_errno (&outcome->error, errno, _ ("cannot make the folder")) ||
         hbx_fail_in_file (&outcome->error, outcome->input->path);
}

/* In place, this may run in several threads at once. */
static HbxSave *
stage_file (HbxBatch *self, HbxBatchOutcome *outcome)
{
  gboolean was_absent = self->job.to_file && !g_file_test (self->output, G_FILE_TEST_EXISTS);
  g_autoptr (HbxDocument) document = edit_file (self, outcome);
  g_autoptr (HbxSave) save = NULL;

  if (self->plan != NULL && outcome->error == NULL &&
      (document == NULL || !hbx_fingerprint_equal (hbx_document_get_origin (document)->fingerprint,
                                                   self->plan[outcome->index].read)))
    fail_changed (outcome->input->path, &outcome->error);
  if (document == NULL || outcome->error != NULL ||
      !choose_output (self, outcome, &outcome->error) ||
      !(outcome->output != NULL ? make_way (self, outcome) : outcome->modified))
    return NULL;
  save = hbx_save_stage (document, get_target (outcome), &self->net, &outcome->error);
  if (save == NULL || !was_absent || !g_file_test (self->output, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&save);
  hbx_fingerprint_fail_changed (&outcome->error);
  hbx_fail_in_file (&outcome->error, self->output);
  return NULL;
}

static Staged *
stage (HbxBatch *self, const HbxInput *input)
{
  Staged staged = { outcome_new (self, input) };

  if ((self->plan == NULL || self->plan[staged.outcome->index].changes) &&
      !g_cancellable_is_cancelled (self->cancellable))
    staged.save = stage_file (self, staged.outcome);
  if (staged.save != NULL && self->inputs->len > 1)
    hbx_save_start_flush (staged.save);
  return g_memdup2 (&staged, sizeof staged);
}

/* After a cancel, what has not yet replaced its file is dropped without a word. */
static void
commit_queue (HbxBatch *self)
{
  while (self->queue.length > 0) {
    g_autofree Staged *staged = g_queue_pop_head (&self->queue);
    HbxBatchOutcome *outcome = staged->outcome;
    gboolean cancelled = g_cancellable_is_cancelled (self->cancellable);

    if (!cancelled && staged->save != NULL && hbx_save_commit (staged->save, &outcome->error))
      add_written (self, get_target (outcome));
    g_clear_pointer (&staged->save, hbx_save_free);
    if (cancelled)
      outcome_free (outcome);
    else
      deliver (self, outcome);
    if (is_unattended (self))
      pass_on_warnings (self);
  }
}

/* NULL for a file that must wait for its turn. */
static gpointer
stage_ahead_cb (const HbxInput *input, gpointer user_data)
{
  HbxBatch *self = user_data;

  return self->works_ahead && self->output == NULL && is_small_mesh (input) ? stage (self, input)
                                                                            : NULL;
}

static void
enqueue_cb (const HbxInput *input, gpointer result, gpointer user_data)
{
  HbxBatch *self = user_data;
  Staged *staged = result != NULL ? result : stage (self, input);

  if (staged->save != NULL && !hbx_save_announce (staged->save, &staged->outcome->error))
    g_clear_pointer (&staged->save, hbx_save_free);
  g_queue_push_tail (&self->queue, staged);
  if (!self->works_ahead || self->queue.length == MAX_QUEUED ||
      hbx_file_kind_from_name (input->path) != HBX_FILE_MESH ||
      (staged->save != NULL && hbx_save_get_size (staged->save) > MAX_SIZE_AHEAD))
    commit_queue (self);
}

static void
write_round (HbxBatch *self, const HbxInput *inputs, guint count)
{
  self->works_ahead = hbx_temporary_get_room (self->output != NULL ? self->output : inputs->path) >
                      ROOM_TO_WORK_AHEAD;
  for (guint i = 0; self->output == NULL && i < count; i++) {
    g_autofree char *folder = g_path_get_dirname (inputs[i].path);

    if (inputs[i].archive == NULL && g_file_test (folder, G_FILE_TEST_IS_DIR))
      hbx_journal_enter (self->net.journal, folder);
  }
  hbx_scan_some (inputs, count, stage_ahead_cb, enqueue_cb, self->cancellable, self);
  commit_queue (self);
  hbx_safety_net_sync (&self->net);
}

/* Stop in the window is the user's choice, and is seen there. An unattended batch that is cancelled
 * counts as interrupted. */
static void
write_files (HbxBatch *self)
{
  guint total = self->inputs->len;
  g_autoptr (HbxJournal) journal =
      hbx_journal_new (self->plan != NULL ? self->report.n_files : total);

  self->net.journal = journal;
  for (guint i = 0; i < total && !g_cancellable_is_cancelled (self->cancellable); i += ROUND)
    write_round (self, &g_array_index (self->inputs, HbxInput, i), MIN (total - i, ROUND));
  hbx_journal_close (journal, is_unattended (self) && hbx_batch_get_progress (self) < 1
                                  ? HBX_JOURNAL_UNCHANGED
                                  : HBX_JOURNAL_SETTLED);
  self->net.journal = NULL;
}

/* Undoing */

static void
undo (HbxBatch *self, gboolean writes)
{
  g_autoptr (HbxJournal) journal = g_steal_pointer (&self->undone);

  for (guint i = 0; i < self->inputs->len && !g_cancellable_is_cancelled (self->cancellable); i++) {
    const HbxJournalEntry *entry = &g_array_index (journal->entries, HbxJournalEntry, i);
    HbxBatchOutcome *outcome = outcome_new (self, &g_array_index (self->inputs, HbxInput, i));

    outcome->removes = entry->created;
    outcome->taken = check_saved (self, entry->path, &outcome->error) &&
                     hbx_undo_file (journal, entry, writes ? &self->net : NULL, &outcome->modified,
                                    &outcome->error);
    if (writes && outcome->modified)
      add_written (self, entry->path);
    deliver (self, outcome);
  }
  hbx_safety_net_sync (&self->net);
  if (writes)
    hbx_journal_close (journal, HBX_JOURNAL_SETTLED);
}

void
hbx_batch_run (HbxBatch *self, HbxBatchStage stage, GCancellable *cancellable)
{
  g_autoptr (HbxBackupStore) store = self->undone == NULL ? hbx_backup_store_new () : NULL;
  g_autoptr (GHashTable) unsynced = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (HbxFolderIndex) folders = hbx_folder_index_new ();

  g_return_if_fail (stage != HBX_BATCH_PLAN || self->plan == NULL);

  g_hash_table_remove_all (self->written);
  g_ptr_array_set_size (self->report.written, 0);
  g_ptr_array_set_size (self->report.skipped, 0);
  g_ptr_array_set_size (self->report.warnings, 0);
  set_progress (self, 0, 1);
  self->folders = folders;
  self->cancellable = cancellable;
  self->net = (HbxSafetyNet){
    store, NULL, waiting_cb, self, is_unattended (self) ? self->report.warnings : NULL, unsynced
  };
  if (self->destinations == NULL && self->undone == NULL)
    self->destinations = hbx_destinations_new (self->inputs, hbx_batch_get_folder (self));
  if (self->undone != NULL) {
    undo (self, stage == HBX_BATCH_WRITE);
  } else if (stage == HBX_BATCH_PLAN) {
    self->plan = g_new0 (Planned, self->inputs->len + 1);
    hbx_scan (self->inputs, plan_cb, planned_cb, cancellable, self);
  } else {
    write_files (self);
  }
  pass_on_warnings (self);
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
hbx_batch_get_waiting (HbxBatch *self)
{
  return g_atomic_int_get (&self->waiting);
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
  g_ptr_array_unref (self->report.warnings);
  g_clear_pointer (&self->undone, hbx_journal_free);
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
  self->report.warnings = g_ptr_array_new_null_terminated (1, g_free, TRUE);
}
