/* A batch's first stage: every file is edited in memory, described and dropped. */
#include "hbx-batch-private.h"

#include <glib/gi18n.h>

#include "hbx-data-path.h"
#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-platform.h"
#include "hbx-scan.h"

typedef struct {
  HbxBatch *batch;
  GHashTable *sources; /* the inputs' resolved paths */
  GHashTable *taken;   /* relative outputs, in one letter case */
} Planning;

typedef struct {
  GArray *alterations; /* NULL when there is nothing to write */
  GPtrArray *skipped;
  char *replaced;
  GError *error;
} Outcome;

static guint
get_index (Planning *planning, const HbxInput *input)
{
  return (guint) (input - &g_array_index (planning->batch->inputs, HbxInput, 0));
}

static gboolean
note_replaced (Planning *planning, const HbxInput *input, const char *path, GError **error)
{
  HbxBatchFile *file =
      &g_array_index (planning->batch->files, HbxBatchFile, get_index (planning, input));
  g_autofree char *output = hbx_platform_resolve (path);
  g_autofree char *own = hbx_platform_resolve (input->path);
  g_autoptr (HbxSource) source = NULL;

  if (output != NULL && g_strcmp0 (output, own) != 0 &&
      g_hash_table_contains (planning->sources, output))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("it would replace another file of the batch"));
  file->replaces = TRUE;
  source = hbx_source_new_for_path (path, error);
  return source != NULL && hbx_fingerprint_take (&file->replaced, source, NULL, error) &&
         hbx_batch_check_saved (planning->batch, path, error);
}

static gboolean
check_output (Planning *planning, const HbxInput *input, Outcome *outcome)
{
  HbxBatch *self = planning->batch;
  const char *relative;

  if (self->folder == NULL)
    return input->archive == NULL ||
           hbx_fail (&outcome->error, HBX_ERROR_VALUE,
                     _ ("archives are never written; choose a folder for loose files"));
  relative = hbx_batch_get_relative (self, get_index (planning, input));
  if (!hbx_data_path_is_safe (relative))
    return hbx_fail (&outcome->error, HBX_ERROR_VALUE, _ ("its name could lead out of the folder"));
  outcome->replaced = hbx_data_path_find (self->folder, relative);
  return outcome->replaced == NULL ||
         note_replaced (planning, input, outcome->replaced, &outcome->error);
}

static gpointer
work_cb (const HbxInput *input, gpointer user_data)
{
  Planning *planning = user_data;
  guint index = get_index (planning, input);
  Outcome *outcome = g_new0 (Outcome, 1);
  g_autoptr (HbxDocument) document = NULL;

  outcome->skipped = g_ptr_array_new_with_free_func (g_free);
  document = hbx_batch_edit_file (planning->batch, index, outcome->skipped, &outcome->error);
  if (document == NULL || !hbx_document_get_modified (document))
    return outcome;
  g_array_index (planning->batch->files, HbxBatchFile, index).read =
      hbx_document_get_origin (document)->fingerprint;
  if (check_output (planning, input, outcome))
    outcome->alterations = hbx_alterations_list (document, &outcome->error);
  hbx_fail_in_file (&outcome->error, input->path);
  return outcome;
}

static gboolean
take_output (Planning *planning, guint index)
{
  g_autofree char *relative = NULL;
  g_autofree char *name = NULL;

  if (planning->batch->folder == NULL)
    return TRUE;
  relative = hbx_data_path_normalize (hbx_batch_get_relative (planning->batch, index));
  name = g_filename_display_name (relative);
  return g_hash_table_add (planning->taken, g_utf8_casefold (name, -1));
}

static void
add_changes (Planning *planning, const HbxInput *input, Outcome *outcome)
{
  HbxBatch *self = planning->batch;
  g_autofree char *name = g_filename_display_name (input->relative);
  const char *kept = g_string_chunk_insert (self->names, name);
  gsize count;
  g_autofree HbxAlteration *alterations = NULL;

  if (!take_output (planning, get_index (planning, input))) {
    hbx_fail (&outcome->error, HBX_ERROR_VALUE,
              _ ("%s: another file of the batch goes to the same name"), name);
    return;
  }
  alterations = g_array_steal (outcome->alterations, &count);
  for (gsize i = 0; i < count; i++)
    g_array_append_vals (self->report.changes, &(HbxBatchChange){ kept, alterations[i] }, 1);
  g_array_index (self->files, HbxBatchFile, get_index (planning, input)).changes = TRUE;
  self->report.n_files++;
  if (outcome->replaced != NULL)
    g_ptr_array_add (self->report.replaced, g_filename_display_name (outcome->replaced));
}

static void
deliver_cb (const HbxInput *input, gpointer result, gpointer user_data)
{
  Planning *planning = user_data;
  HbxBatch *self = planning->batch;
  g_autofree Outcome *outcome = result;

  if (outcome->alterations != NULL && outcome->alterations->len > 0)
    add_changes (planning, input, outcome);
  for (guint i = 0; i < outcome->skipped->len; i++)
    g_ptr_array_add (self->report.skipped, g_strdup (outcome->skipped->pdata[i]));
  if (outcome->error != NULL)
    g_ptr_array_add (self->report.skipped, g_strdup (outcome->error->message));
  hbx_batch_set_progress (self, get_index (planning, input) + 1, self->inputs->len);

  g_clear_pointer (&outcome->alterations, g_array_unref);
  g_ptr_array_unref (outcome->skipped);
  g_free (outcome->replaced);
  g_clear_error (&outcome->error);
}

void
hbx_batch_plan (HbxBatch *self, GCancellable *cancellable)
{
  g_autoptr (GHashTable) sources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  hbx_batch_begin_stage (self);
  for (guint i = 0; self->folder != NULL && i < self->inputs->len; i++) {
    char *source = hbx_platform_resolve (g_array_index (self->inputs, HbxInput, i).path);

    if (source != NULL)
      g_hash_table_add (sources, source);
  }
  hbx_scan (self->inputs, work_cb, deliver_cb, cancellable, &(Planning){ self, sources, taken });
}
