/* Generated meshes, for tests and benchmarks. */
#pragma once

#include "hbx-mesh.h"
#include "hbx-nif-builder.h"

/* A node called "Body" with a static body. */
guint32 hbx_test_add_body (HbxNifBuilder *builder, guint32 shape);
/* Reads what @builder holds, which must be sound. */
HbxMesh *hbx_test_finish_mesh (HbxNifBuilder *builder);

/* One hull of seeded points on a sphere of radius 100. */
GBytes *hbx_test_build_round_hull (guint n_points);
/* Packed strips with at least that many triangles. */
GBytes *hbx_test_build_triangles (guint n_triangles);

/* Six bodies: a loose box whose copies differ, a list whose pieces inherit and whose speed limit is
 * junk, triangles on two layers, triangles with a scale of 0, and two limbs, the second on the
 * wrong part. */
GBytes *hbx_test_build_faults (HbxGame game);
