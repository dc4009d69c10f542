/* Generated meshes as open documents. */
#pragma once

#include "hbx-mesh-document.h"
#include "hbx-nif-builder.h"

static inline HbxMeshDocument *
hbx_test_finish_document (HbxNifBuilder *builder)
{
  g_autoptr (GBytes) bytes = hbx_nif_builder_finish (builder);
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (bytes);
  g_autoptr (GError) error = NULL;
  HbxMeshDocument *document = hbx_mesh_document_new (source, HBX_GAME_DETECT, &error);

  g_assert_no_error (error);
  return document;
}

static inline GPtrArray *
hbx_test_list_bodies (HbxMeshDocument *document)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (document);
  GPtrArray *bodies = g_ptr_array_new ();

  for (guint i = 0; i < mesh->n_bodies; i++)
    g_ptr_array_add (bodies, &mesh->bodies[i]);
  return bodies;
}
