/* What a batch does to each of its bodies. A plain value. */
#pragma once

#include "hbx-batch-body.h"
#include "hbx-finding.h"
#include "hbx-mesh-physics.h"

typedef enum {
  HBX_BATCH_FIELDS,
  HBX_BATCH_PRESET,
  HBX_BATCH_FIX,
} HbxBatchKind;

/* Only the members of its kind count. */
typedef struct {
  HbxBatchKind kind;

  /* A layer, and a part if it is a @limb, mean what @game calls them. A body of another game takes
   * its own number for that name, and is refused if it has none. */
  HbxFilterEdit edit;
  HbxGame game;
  gboolean limb;

  HbxPreset preset;
  double mass; /* or HBX_NO_MASS */

  HbxRule rule;
  HbxFix fix;
} HbxBatchOperation;

/* FALSE if @body's file need not be read for its sake. */
gboolean hbx_batch_operation_concerns (const HbxBatchOperation *self, const HbxBatchBody *body);

/* Edits @bodies (HbxBody pointers), and adds a sentence to @refusals for each that it cannot. */
void hbx_batch_operation_apply (const HbxBatchOperation *self, HbxMeshDocument *document,
                                GPtrArray *bodies, GPtrArray *refusals);

/* Renumbers the layer or the part in @edit from one game to another, as described above. */
gboolean hbx_batch_translate_field (HbxFilterEdit *edit, HbxFilterField field, gboolean limb,
                                    HbxGame from, HbxGame to,
                                    GError **error) G_GNUC_WARN_UNUSED_RESULT;
