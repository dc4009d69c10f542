/* The simple shapes, each added to a surface with its triangles facing out, and its edges. */
#pragma once

#include "hbx-scene.h"

void hbx_surface_add_box (HbxSurface *self, HbxBounds box);
/* A sphere when @a is @b. */
void hbx_surface_add_capsule (HbxSurface *self, HbxVector a, HbxVector b, float radius);
void hbx_surface_add_cylinder (HbxSurface *self, HbxVector a, HbxVector b, float radius);
