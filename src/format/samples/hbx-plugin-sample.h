/* The sample plugin. */
#pragma once

#include <glib.h>

/* What the sample plugin calls the sample skeleton. */
#define HBX_SAMPLE_SKELETON_MODEL "Hitbox\\sample-skeleton.nif"

/* A New Vegas plugin with two records, whose parts name the bones of the sample skeleton. */
GBytes *hbx_sample_build_plugin (void);
