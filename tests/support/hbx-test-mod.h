/* A small mod's folder, for the tests of scanning one. */
#pragma once

#include "hbx-drifted-sample.h"
#include "hbx-folder.h"
#include "hbx-test.h"

static inline void
hbx_test_put (const char *name, GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;

  g_free (hbx_test_write (name, bytes));
}

static inline GBytes *
hbx_test_build_drifted (void)
{
  g_autoptr (HbxDocument) drifted = hbx_test_open_drifted ();

  return hbx_document_dup_bytes (drifted, NULL);
}

/* Writes cut.nif, which is unreadable, Drifted.NIF, scene.nif and a plugin. Returns the folder. */
static inline char *
hbx_test_write_mod (void)
{
  char *path = hbx_test_scratch_path ("mod");

  g_assert_cmpint (g_mkdir_with_parents (path, 0755), ==, 0);
  hbx_test_put ("mod/cut.nif", g_bytes_new_static ("Gamebryo", 8));
  hbx_test_put ("mod/Drifted.NIF", hbx_test_build_drifted ());
  hbx_test_put ("mod/scene.nif", hbx_sample_build (HBX_SAMPLE_SCENE));
  hbx_test_put ("mod/Mod.esp", hbx_sample_build (HBX_SAMPLE_PLUGIN));
  return path;
}

static inline guint
hbx_test_count_bodies (HbxSample sample)
{
  g_autoptr (HbxDocument) document = hbx_sample_open (sample);

  return hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document))->n_bodies;
}

static inline HbxFolderListing *
hbx_test_wait_for_folder (HbxFolder *folder)
{
  while (hbx_folder_is_busy (folder))
    g_main_context_iteration (NULL, TRUE);
  return hbx_folder_get_listing (folder);
}
