#include "hbx-samples.h"

#include <glib/gi18n.h>

#include "hbx-mesh-samples.h"
#include "hbx-open.h"
#include "hbx-plugin-sample.h"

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
