/* Opening a heavy mesh must hold up the window no longer than drawing it does, and an edit must
 * upload nothing. A software renderer draws on the main thread, so a frame is the yardstick. */
#include <stdio.h>

#include "hbx-canvas.h"
#include "hbx-mesh-document.h"
#include "hbx-mesh-page.h"
#include "hbx-open.h"
#include "hbx-test-meshes.h"
#include "hbx-view-test.h"

#define TARGET 3.0
#define ROUNDS 5

/* Runs the main loop until the scene has been drawn, and returns its longest turn in ms. */
static double
wait_until_drawn (HbxCanvas *canvas)
{
  gsize before = hbx_canvas_get_uploaded (canvas);
  gint64 longest = 0;

  while (hbx_canvas_get_uploaded (canvas) == before) {
    gint64 start = g_get_monotonic_time ();

    if (g_main_context_iteration (NULL, FALSE))
      longest = MAX (longest, g_get_monotonic_time () - start);
    else
      g_usleep (200);
  }
  return (double) longest / 1000;
}

static double
time_frame (HbxCanvas *canvas)
{
  gint64 start = g_get_monotonic_time ();
  g_autoptr (GdkTexture) picture = hbx_canvas_capture (canvas);

  g_assert_nonnull (picture);
  return (double) (g_get_monotonic_time () - start) / 1000;
}

static gboolean
measure (const char *what, GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;
  g_autoptr (HbxDocument) document = hbx_document_open_bytes (bytes, what, HBX_GAME_DETECT, NULL);
  HbxMesh *mesh = hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document));
  GtkWindow *window =
      hbx_view_test_show (g_object_new (HBX_TYPE_MESH_PAGE, "document", document, NULL));
  HbxCanvas *canvas = hbx_view_test_find (window, "canvas");
  double stall = INFINITY, frame = INFINITY;
  gsize uploaded;

  for (int i = 0; i < ROUNDS; i++) {
    hbx_stage_load (hbx_canvas_get_stage (canvas), NULL, HBX_GAME_OBLIVION);
    hbx_stage_load (hbx_canvas_get_stage (canvas), mesh, HBX_GAME_OBLIVION);
    stall = fmin (stall, wait_until_drawn (canvas));
    frame = fmin (frame, time_frame (canvas));
  }
  uploaded = hbx_canvas_get_uploaded (canvas);
  hbx_mesh_document_set_filter_field (HBX_MESH_DOCUMENT (document), mesh->bodies[0].filter,
                                      HBX_FILTER_LAYER, HBX_LAYER_TREES);

  time_frame (canvas);
  uploaded = hbx_canvas_get_uploaded (canvas) - uploaded;
  printf ("%s: longest stall while opening %.1f times one frame (%.0f ms, %.0f ms), target %.0f; "
          "an edit uploads %zu bytes, target 0\n",
          what, stall / frame, stall, frame, TARGET, uploaded);
  gtk_window_destroy (window);
  return stall / frame <= TARGET && uploaded == 0;
}

int
main (void)
{
  gboolean held;

  gtk_init ();
  held = measure ("a hull of 10,000 vertices", hbx_test_build_round_hull (10000));
  held &= measure ("a mesh of 200,000 triangles", hbx_test_build_triangles (200000));
  return !held;
}
