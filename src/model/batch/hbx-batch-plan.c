/* A batch's first stage: every file is edited in memory, described and dropped. */
#include "hbx-batch-private.h"

#include <glib/gi18n.h>

#include "hbx-data-path.h"
#include "hbx-destinations.h"
#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-scan.h"

typedef struct {
  HbxBatch *batch;
  HbxDestinations *destinations;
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

  g_autoptr (HbxSource) source = NULL;

  if (hbx_destinations_is_another_input (planning->destinations, input, path))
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
  HbxInputRole role = hbx_destinations_get_role (planning->destinations, input);
  Outcome *outcome = g_new0 (Outcome, 1);
  g_autoptr (HbxDocument) document = NULL;

  outcome->skipped = g_ptr_array_new_with_free_func (g_free);
  if (role != HBX_INPUT_WANTED) {
    hbx_fail (&outcome->error, HBX_ERROR_VALUE, "%s",
              role == HBX_INPUT_REPEATED
                  ? _ ("it is the same file as another of the batch, and is edited once")
                  : _ ("it is in the folder that the batch writes to"));
    hbx_fail_in_file (&outcome->error, input->path);
    return outcome;
  }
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

static void
add_changes (Planning *planning, const HbxInput *input, Outcome *outcome)
{
  HbxBatch *self = planning->batch;
  g_autofree char *name = g_filename_display_name (input->relative);
  const char *kept = g_string_chunk_insert (self->names, name);
  gsize count;
  g_autofree HbxPreviewLine *alterations = NULL;

  if (self->folder != NULL &&
      !hbx_destinations_claim (planning->destinations,
                               hbx_batch_get_relative (self, get_index (planning, input)),
                               outcome->replaced)) {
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
  g_autoptr (HbxDestinations) destinations = hbx_destinations_new (self->inputs, self->folder);

  hbx_batch_begin_stage (self);
  hbx_scan (self->inputs, work_cb, deliver_cb, cancellable, &(Planning){ self, destinations });
}
