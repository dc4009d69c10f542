#include "hbx-samples.h"

#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-mesh-samples.h"
#include "hbx-open.h"
#include "hbx-plugin-sample.h"
#include "hbx-safe-write.h"
#include "hbx-setup-samples.h"

static const struct {
  const char *file_name;
  const char *description;
  GBytes *(*build) (void);
} samples[HBX_N_SAMPLES] = {
  [HBX_SAMPLE_SCENE] = { "sample-scene.nif", N_ ("An Oblivion courtyard on several layers"),
                         hbx_sample_build_scene },
  [HBX_SAMPLE_SKELETON] = { "sample-skeleton.nif", N_ ("A Fallout ragdoll with its biped parts"),
                            hbx_sample_build_skeleton },
  [HBX_SAMPLE_PLUGIN] = { "sample-parts.esp", N_ ("New Vegas body part data for that ragdoll"),
                          hbx_sample_build_plugin },
};

const char *
hbx_sample_get_file_name (HbxSample sample)
{
  return samples[sample].file_name;
}

const char *
hbx_sample_get_description (HbxSample sample)
{
  return _ (samples[sample].description);
}

GBytes *
hbx_sample_build (HbxSample sample)
{
  return samples[sample].build ();
}

HbxDocument *
hbx_sample_open (HbxSample sample)
{
  g_autoptr (GBytes) bytes = hbx_sample_build (sample);
  g_autoptr (GError) error = NULL;
  HbxDocument *document =
      hbx_document_open_bytes (bytes, samples[sample].file_name, HBX_GAME_DETECT, &error);

  g_assert_no_error (error);
  return document;
}

static const struct {
  const char *name;
  const char *description;
  GHashTable *(*build) (void);
} setups[HBX_N_SAMPLE_SETUPS] = {
  [HBX_SAMPLE_SETUP_FALLOUT] = { "sample-setup", N_ ("A New Vegas profile whose mods conflict"),
                                 hbx_sample_build_fallout_setup },
  [HBX_SAMPLE_SETUP_SKYRIM] = { "sample-layers",
                                N_ ("A Skyrim profile with made-up collision layers"),
                                hbx_sample_build_skyrim_setup },
};

const char *
hbx_sample_setup_get_name (HbxSampleSetup sample)
{
  return setups[sample].name;
}

const char *
hbx_sample_setup_get_description (HbxSampleSetup sample)
{
  return _ (setups[sample].description);
}

char *
hbx_sample_setup_write (HbxSampleSetup sample, const char *folder, GError **error)
{
  g_autoptr (GHashTable) files = setups[sample].build ();
  g_autofree char *root = folder != NULL ? g_build_filename (folder, setups[sample].name, NULL)
                                         : g_build_filename (g_get_user_data_dir (), "hitbox",
                                                             setups[sample].name, NULL);
  gpointer relative, bytes;
  GHashTableIter iter;

  g_hash_table_iter_init (&iter, files);
  while (g_hash_table_iter_next (&iter, &relative, &bytes)) {
    g_autofree char *path = hbx_data_path_prepare (root, relative, error);

    if (path == NULL || (!g_file_test (path, G_FILE_TEST_EXISTS) &&
                         !hbx_safe_write_contents (path, g_bytes_get_data (bytes, NULL),
                                                   g_bytes_get_size (bytes), error))) {
      hbx_fail_in_file (error, path != NULL ? path : root);
      return NULL;
    }
  }
  return g_steal_pointer (&root);
}
