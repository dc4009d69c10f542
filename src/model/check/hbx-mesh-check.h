/* What the files of the mesh rules share. Others use hbx-mesh-rules.h. */
#pragma once

#include "hbx-mesh-rules.h"

typedef struct {
  const HbxMesh *mesh;
  HbxGame game;
  GArray *findings;
  const HbxBody *body; /* the one being checked */
} HbxMeshCheck;

/* Adds a finding on the body, fixable if the rule has a fix. */
HbxFinding *hbx_mesh_check_add (const HbxMeshCheck *self, HbxRule rule, HbxSeverity severity,
                                const char *format, ...) G_GNUC_PRINTF (4, 5);
