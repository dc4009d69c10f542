#pragma once

#include <glib.h>

/* An Oblivion courtyard with bodies on several layers. */
GBytes *hbx_sample_build_scene (void);
/* A Fallout ragdoll. */
GBytes *hbx_sample_build_skeleton (void);
/* A Skyrim box on @layer. */
GBytes *hbx_sample_build_box (int layer);
