/* The collision layers that a load order's COLL records define. That a record's index is the
 * filter's layer is inferred. It never changes, and threads may share it. */
#pragma once

#include "hbx-layers.h"
#include "hbx-mesh.h"
#include "hbx-plugin-file.h"

typedef struct {
  int index;
  char *name;       /* its editor ID */
  char *origin;     /* the plugin that adds it */
  char *source;     /* the one whose version wins */
  HbxColour colour; /* its debug colour, named as "#RRGGBB"; the name is NULL if it has none */
  HbxCollFlags flags;
  guint8 lists[HBX_N_LAYERS]; /* TRUE for each layer that its record says it collides with */
} HbxLayer;

typedef struct {
  GArray *layers;   /* HbxLayer, by index. Two records may have the same. */
  GPtrArray *names; /* the name at each index, or NULL there */
} HbxLayerTable;

/* @files (HbxPluginFile) are in load order. */
HbxLayerTable *hbx_layer_table_new (const GPtrArray *files);
HbxLayerTable *hbx_layer_table_ref (HbxLayerTable *self);
void hbx_layer_table_unref (HbxLayerTable *self);

/* The last with @index, or NULL. @self may be NULL. */
const HbxLayer *hbx_layer_table_find (const HbxLayerTable *self, int index);

/* Gives @mesh the names of its layers. @self may be NULL, which takes them away. */
void hbx_layer_table_name_mesh (const HbxLayerTable *self, HbxMesh *mesh);

/* "Skyrim.esm", or "Skyrim.esm, changed by Mod.esp". */
char *hbx_layer_describe_source (const HbxLayer *layer);
/* A paragraph each on what @layer collides with, and on where the records disagree about that. */
char *hbx_layer_table_describe_partners (const HbxLayerTable *self, const HbxLayer *layer);
