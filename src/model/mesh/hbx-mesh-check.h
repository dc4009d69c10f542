/* What the files of the mesh rules share while one mesh is checked. */
#pragma once

#include "hbx-finding.h"
#include "hbx-layer-table.h"
#include "hbx-mesh.h"

typedef struct {
  const HbxMesh *mesh;
  HbxGame game; /* for the names of layers and parts */
  GArray *findings;
  const HbxLayerTable *layers; /* or NULL */
  const HbxBody *body;         /* the one being checked, or NULL if there is none */
  const HbxBody *first_moving; /* or NULL */
  gboolean is_ragdoll;
} HbxMeshCheck;

/* Adds a finding on the body, fixable if the rule has a fix. */
HbxFinding *hbx_mesh_check_add (const HbxMeshCheck *self, HbxRule rule, HbxSeverity severity,
                                const char *format, ...) G_GNUC_PRINTF (4, 5);
/* "4 Clutter". */
char *hbx_mesh_check_name_layer (const HbxMeshCheck *self, guint layer);

/* The rules of hbx-physics-rules.c: for the body in hand, and for a ragdoll as a whole. */
void hbx_mesh_check_physics (const HbxMeshCheck *self);
void hbx_mesh_check_ragdoll (HbxMeshCheck *self);
/* The rules of hbx-shape-rules.c, for every body. */
void hbx_mesh_check_shapes (HbxMeshCheck *self);
