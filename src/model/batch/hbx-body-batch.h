/* The folder tab's batch: one edit of bodies that a scan found. */
#pragma once

#include "hbx-batch.h"
#include "hbx-edit.h"
#include "hbx-folder-file.h"

typedef struct {
  const HbxInput *input; /* the same pointer for every body of one file */
  guint32 block;         /* HBX_NO_BLOCK for a mesh without bodies, which only a fix concerns */
  HbxFilter filter;
  HbxGame game;
  guint64 rules;         /* hbx_mark_get_bit() of each rule whose fix would mend the body */
  HbxLayerTable *layers; /* by which those were checked: the same for every body, or NULL */
} HbxBatchBody;

/* Copies what it needs of @bodies (HbxBatchBody). A body that refuses, or has changed since the
 * scan, is skipped. A @folder of NULL means in place. */
HbxBatch *hbx_batch_new_for_bodies (const GArray *bodies, HbxEdit *edit, const char *folder);
