#pragma once

#include "hbx-scene.h"

/* The collision as Wavefront OBJ, in game units with Z up: an object "body_<block>" for each body,
 * with a comment for its node and for each shape that is left out. */
GString *hbx_scene_to_obj (const HbxScene *scene);
