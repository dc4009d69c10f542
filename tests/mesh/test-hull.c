#include "hbx-hull.h"
#include "hbx-surface.h"
#include "hbx-test.h"

static gboolean
wrap (HbxSurface *surface, const HbxVector *points, guint count)
{
  guint64 work = 0;

  hbx_surface_init (surface);
  g_array_append_vals (surface->vertices, points, count);
  return hbx_surface_wrap_hull (surface, &work);
}

static HbxVector
get_normal (const HbxSurface *surface, guint triangle, HbxVector *corner)
{
  const guint32 *corners = g_array_index (surface->triangles, HbxTriangle, triangle).corners;

  *corner = hbx_surface_get_vertex (surface, corners[0]);
  return hbx_vector_cross (
      hbx_vector_subtract (hbx_surface_get_vertex (surface, corners[1]), *corner),
      hbx_vector_subtract (hbx_surface_get_vertex (surface, corners[2]), *corner));
}

/* Small whole numbers keep these sums exact, and make coplanar and repeated points the rule. */
static void
test_random_lattices (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);

  for (int round = 0; round < 300; round++) {
    HbxVector points[64] = { { 0, 0, 0 }, { 8, 1, 2 }, { 1, 8, 3 }, { 2, 3, 8 } }, total = { 0 },
              corner;
    guint count = g_rand_int_range (rand, 4, G_N_ELEMENTS (points));
    g_auto (HbxSurface) surface = { 0 };

    for (guint i = 4; i < count; i++)
      points[i] = (HbxVector){ g_rand_int_range (rand, 0, 5) * 2, g_rand_int_range (rand, 0, 5) * 2,
                               g_rand_int_range (rand, 0, 5) * 2 };
    g_assert_true (wrap (&surface, points, count));
    for (guint i = 0; i < surface.triangles->len; i++) {
      HbxVector normal = get_normal (&surface, i, &corner);

      g_assert_cmpfloat (hbx_vector_length (normal), >, 0);
      total = hbx_vector_add (total, normal);
      for (guint j = 0; j < count; j++)
        g_assert_cmpfloat (hbx_vector_dot (normal, hbx_vector_subtract (points[j], corner)), <=, 0);
    }
    /* Closed, with no holes. */
    g_assert_cmpuint (surface.triangles->len, >=, 4);
    g_assert_cmpfloat (hbx_vector_length (total), ==, 0);
  }
}

static void
test_cube_has_twelve_edges (void)
{
  g_auto (HbxSurface) surface = { 0 };
  HbxVector points[9] = { [8] = { 0.5F, 0.5F, 0.5F } };

  for (int i = 0; i < 8; i++)
    points[i] = (HbxVector){ i & 1, i >> 1 & 1, i >> 2 };
  g_assert_true (wrap (&surface, points, G_N_ELEMENTS (points)));
  g_assert_cmpuint (surface.triangles->len, ==, 12);
  g_assert_cmpuint (surface.edges->len, ==, 12);
}

static void
test_flat (void)
{
  static const HbxVector square[] = {
    { 0, 0, 1 }, { 1, 1, 1 }, { 2, 0, 1 }, { 2, 2, 1 }, { 0, 2, 1 }
  };
  g_auto (HbxSurface) surface = { 0 };
  HbxVector corner;
  float area = 0;

  g_assert_true (wrap (&surface, square, G_N_ELEMENTS (square)));
  for (guint i = 0; i < surface.triangles->len; i++)
    area += hbx_vector_length (get_normal (&surface, i, &corner)) / 2;
  g_assert_cmpfloat (area, ==, 4);
  g_assert_cmpuint (surface.edges->len, ==, 4);
}

static void
test_no_area (void)
{
  static const HbxVector line[] = { { 0, 0, 0 }, { 1, 1, 1 }, { 2, 2, 2 }, { 1, 1, 1 } };

  for (guint count = 0; count <= G_N_ELEMENTS (line); count++) {
    g_auto (HbxSurface) surface = { 0 };

    g_assert_false (wrap (&surface, line, count));
  }
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/hull/random-lattices", test_random_lattices);
  g_test_add_func ("/hull/cube-has-twelve-edges", test_cube_has_twelve_edges);
  g_test_add_func ("/hull/flat", test_flat);
  g_test_add_func ("/hull/no-area", test_no_area);
  return g_test_run ();
}
