/* A mesh's scene graph: where each node and each piece of visible geometry stands in the world. */
#pragma once

#include "hbx-nif.h"
#include "hbx-vector.h"

typedef struct {
  guint32 block;
  int parent;      /* an index into the same array, and lower than its own; or -1 */
  gboolean hidden; /* by its own flag or an ancestor's */
  HbxNifSpan name;
  HbxNifSpan children;
  HbxTransform world;
} HbxNode;

typedef struct {
  GArray *nodes; /* HbxNode, parents first */
  int *by_block; /* an index into them, or -1 */
} HbxNodes;

/* Each object appears once, under the first parent that reaches it, however the file shares and
 * loops its children. One that no root reaches is a root. */
void hbx_nodes_init (HbxNodes *self, const HbxNif *nif);
/* Only the roots, and the objects nearest to them until there are @limit in all. */
void hbx_nodes_init_top (HbxNodes *self, const HbxNif *nif, guint limit);
void hbx_nodes_clear (HbxNodes *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxNodes, hbx_nodes_clear)

/* The identity for a block that is no object. */
HbxTransform hbx_nodes_get_world (const HbxNodes *self, guint32 block);
/* From a block's rotation, translation and scale. */
HbxTransform hbx_transform_read (const HbxNifFields *fields);
