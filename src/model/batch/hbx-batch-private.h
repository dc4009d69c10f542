/* What a batch's stages share. */
#pragma once

#include "hbx-batch.h"
#include "hbx-fingerprint.h"
#include "hbx-journal.h"

typedef struct {
  HbxGame game;
  GArray *bodies; /* HbxBatchBody, without their input */

  /* From the plan. */
  gboolean changes;
  HbxFingerprint read;
  gboolean replaces;
  HbxFingerprint replaced;
} HbxBatchFile;

struct _HbxBatch {
  GObject parent_instance;

  HbxBatchOperation operation;
  char *folder;
  GArray *inputs;      /* HbxInput */
  GArray *files;       /* HbxBatchFile, one for each of those */
  GHashTable *unsaved; /* resolved paths */
  GHashTable *written; /* the report's, resolved */
  HbxBatchReport report;
  GStringChunk *names; /* of the report's files */
  HbxJournal *journal;
  int permille; /* atomic */
};

/* Errors name the file. */

/* Opens file @index and applies the operation. A sentence for each refused body is added to
 * @refusals, which may be NULL. */
HbxDocument *hbx_batch_edit_file (HbxBatch *self, guint index, GPtrArray *refusals,
                                  GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_batch_check_saved (HbxBatch *self, const char *path,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Where file @index belongs below the batch's folder. */
const char *hbx_batch_get_relative (HbxBatch *self, guint index);

void hbx_batch_begin_stage (HbxBatch *self);
void hbx_batch_add_written (HbxBatch *self, const char *path);
void hbx_batch_set_progress (HbxBatch *self, guint done, guint total);
