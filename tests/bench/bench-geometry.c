/* Ten times the triangles must take at most twelve times as long to prepare. */
#include <stdio.h>

#include "hbx-scene.h"
#include "hbx-test-meshes.h"

#define ROUNDS 25
#define TARGET 12.0

static double
time_preparing (GBytes *bytes)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (HbxMesh) mesh = hbx_mesh_new (bytes, NULL);
  g_autoptr (HbxScene) scene = hbx_scene_new (mesh, HBX_SCENE_ALL);

  g_assert_cmpuint (scene->omissions->len, ==, 0);
  return (double) (g_get_monotonic_time () - start) / 1000;
}

int
main (void)
{
  g_autoptr (GBytes) small = hbx_test_build_triangles (20000);
  g_autoptr (GBytes) large = hbx_test_build_triangles (200000);
  double small_ms = INFINITY, large_ms = INFINITY;

  for (int i = 0; i < ROUNDS; i++) {
    small_ms = fmin (small_ms, time_preparing (small));
    large_ms = fmin (large_ms, time_preparing (large));
  }
  printf ("preparing 200,000 triangles: %.1f times 20,000 (%.2f ms, %.2f ms); target %.0f\n",
          large_ms / small_ms, large_ms, small_ms, TARGET);
  return large_ms / small_ms > TARGET;
}
