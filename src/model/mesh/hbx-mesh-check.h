/* What the files of the mesh rules share. Others use hbx-mesh-rules.h. */
#pragma once

#include "hbx-mesh-rules.h"

typedef struct {
  const HbxMesh *mesh;
  HbxGame game;
  GArray *findings;
  const HbxBody *body; /* the one being checked */
  gboolean anything_moves;
} HbxMeshCheck;

/* Adds a finding on the body, fixable if the rule has a fix. */
HbxFinding *hbx_mesh_check_add (const HbxMeshCheck *self, HbxRule rule, HbxSeverity severity,
                                const char *format, ...) G_GNUC_PRINTF (4, 5);

gboolean hbx_mesh_check_anything_moves (const HbxMeshCheck *self);
void hbx_mesh_check_motion (const HbxMeshCheck *self);
/* These two take the whole mesh, which must have a body. */
void hbx_mesh_check_bsx (HbxMeshCheck *self);
void hbx_mesh_check_scales (HbxMeshCheck *self);
