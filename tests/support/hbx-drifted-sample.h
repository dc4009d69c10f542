/* A mesh with the fault that public mods ship: a body whose two filters differ. */
#pragma once

#include "hbx-layers.h"
#include "hbx-mesh-document.h"
#include "hbx-open.h"
#include "hbx-samples.h"

/* The sample skeleton, with the second copy of its first body's filter moved to Clutter. */
static inline HbxDocument *
hbx_test_open_drifted (void)
{
  g_autoptr (HbxDocument) sample = hbx_sample_open (HBX_SAMPLE_SKELETON);
  g_autoptr (GBytes) original = hbx_sample_build (HBX_SAMPLE_SKELETON);

  g_autoptr (GBytes) drifted = NULL;
  const guint8 *before = g_bytes_get_data (original, NULL);
  HbxMeshDocument *mesh = HBX_MESH_DOCUMENT (sample);

  gsize size, offset = 0;
  guint8 *after;

  hbx_mesh_document_set_filter_field (mesh, hbx_mesh_document_get_mesh (mesh)->bodies[0].filter,
                                      HBX_FILTER_LAYER, HBX_LAYER_CLUTTER);

  after = g_bytes_unref_to_data (hbx_document_dup_bytes (sample, NULL), &size);
  while (after[offset] == before[offset])
    offset++;
  after[offset] = before[offset];
  drifted = g_bytes_new_take (after, size);
  return hbx_document_open_bytes (drifted, "drifted.nif", HBX_GAME_DETECT, NULL);
}
