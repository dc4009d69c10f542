/* The 3D view with OpenGL, judged by its pixels. */
#include "hbx-body-table.h"
#include "hbx-canvas.h"
#include "hbx-filter-row.h"
#include "hbx-mesh-page.h"
#include "hbx-nif-blocks.h"
#include "hbx-open.h"
#include "hbx-palette.h"
#include "hbx-samples.h"
#include "hbx-test-meshes.h"
#include "hbx-view-test.h"

#define STAIRS 19
#define MANY 200

/* Places in the sample scene, each on the side that is seen at first. */
static const HbxVector terrace = { -30, 126, 115 }, crown = { 128, 75, 156 },
                       dummy = { 78, -78, 42 }, pool = { -50, -95, 6 }, step = { -30, -36, 8 };

typedef struct {
  HbxDocument *document;
  GtkWindow *window;
  HbxCanvas *canvas;
  HbxStage *stage;
  guint32 *pixels;
  int width, height;
} Fixture;

static void
show (Fixture *f, HbxDocument *document)
{
  f->document = document;
  f->window = hbx_view_test_show (g_object_new (HBX_TYPE_MESH_PAGE, "document", document, NULL));
  f->canvas = hbx_view_test_find (f->window, "canvas");
  f->stage = hbx_canvas_get_stage (f->canvas);
  g_assert_no_error (gtk_gl_area_get_error (GTK_GL_AREA (f->canvas)));
  while (hbx_canvas_get_uploaded (f->canvas) == 0)
    g_main_context_iteration (NULL, TRUE);
}

static void
set_up (Fixture *f, gconstpointer sample)
{
  g_object_set (gtk_settings_get_default (), "gtk-application-prefer-dark-theme", FALSE, NULL);
  if (GPOINTER_TO_INT (sample) < HBX_N_SAMPLES)
    show (f, hbx_sample_open (GPOINTER_TO_INT (sample)));
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
  g_object_unref (f->document);
  g_free (f->pixels);
}

static void
look (Fixture *f)
{
  g_autoptr (GdkTexture) picture = NULL;

  hbx_view_test_settle ();
  picture = hbx_canvas_capture (f->canvas);
  f->width = gdk_texture_get_width (picture);
  f->height = gdk_texture_get_height (picture);
  f->pixels = g_renew (guint32, f->pixels, (gsize) f->width * f->height);
  gdk_texture_download (picture, (guchar *) f->pixels, f->width * sizeof (guint32));
}

/* Whether @pixel is @rgb, in full light or in shade. */
static gboolean
is_shade_of (guint32 pixel, guint32 rgb)
{
  GdkRGBA seen = hbx_palette_to_rgba (pixel, 1), full = hbx_palette_to_rgba (rgb, 1);
  float light = (seen.red + seen.green + seen.blue) / (full.red + full.green + full.blue);

  return light > 0.5F && light < 1.01F &&
         fabsf (seen.red - light * full.red) + fabsf (seen.green - light * full.green) +
                 fabsf (seen.blue - light * full.blue) <
             0.012F;
}

static guint32
get_rgb (int layer)
{
  return hbx_layer_get_colour (HBX_GAME_OBLIVION, layer)->rgb;
}

static int
count (Fixture *f, guint32 rgb)
{
  int found = 0;

  for (int i = 0; i < f->width * f->height; i++)
    found += is_shade_of (f->pixels[i], rgb);
  return found;
}

/* The percentage of the 8 x 8 pixels around a place of the scene. */
static int
share_at (Fixture *f, HbxVector place, guint32 rgb)
{
  graphene_point_t at;
  int found = 0;

  g_assert_true (hbx_camera_project (hbx_canvas_get_camera (f->canvas), place, &at));
  for (int i = 0; i < 64; i++)
    found +=
        is_shade_of (f->pixels[((int) at.y - 4 + i / 8) * f->width + (int) at.x - 4 + i % 8], rgb);
  return found * 100 / 64;
}

static void
put_steps_on_their_own_layer (Fixture *f)
{
  g_assert_cmpint (hbx_test_edit (f->document, "slot=shape;stairs=true", "layer=Stairs", NULL), >,
                   0);
}

static void
test_colours (Fixture *f, gconstpointer data)
{
  gsize uploaded = hbx_canvas_get_uploaded (f->canvas);

  put_steps_on_their_own_layer (f);
  look (f);
  g_assert_cmpint (share_at (f, terrace, 0xFF0000), >, 60);
  g_assert_cmpint (share_at (f, dummy, 0x00FF00), >, 40);
  g_assert_cmpstr (hbx_layer_get_colour (HBX_GAME_OBLIVION, 9)->name, ==, "light brown");
  g_assert_cmpint (share_at (f, crown, get_rgb (HBX_LAYER_TREES)), >, 40);
  g_assert_cmpint (share_at (f, step, get_rgb (STAIRS)), >, 30);

  /* The terrace is selected. Its stairs are on a layer of their own, and stay there. */
  hbx_view_test_pick (hbx_view_test_find (f->window, "layer"), "Clutter");
  look (f);
  g_assert_cmpint (share_at (f, terrace, 0xFF0000), ==, 0);
  g_assert_cmpint (share_at (f, terrace, get_rgb (HBX_LAYER_CLUTTER)), >, 60);
  g_assert_cmpint (share_at (f, step, get_rgb (STAIRS)), >, 30);
  hbx_document_undo (f->document);
  look (f);
  g_assert_cmpint (share_at (f, terrace, 0xFF0000), >, 60);
  g_assert_cmpuint (hbx_canvas_get_uploaded (f->canvas), ==, uploaded);
}

static void
test_no_collision_has_holes (Fixture *f, gconstpointer data)
{
  look (f);
  g_assert_cmpint (share_at (f, pool, get_rgb (HBX_LAYER_WATER)), >, 30);
  g_assert_cmpint (share_at (f, pool, get_rgb (HBX_LAYER_WATER)), <=, 50);
}

static void
test_white_in_both_themes (Fixture *f, gconstpointer data)
{
  put_steps_on_their_own_layer (f);
  g_object_set (f->stage, "ghost", FALSE, "wireframe", TRUE, NULL);
  hbx_stage_isolate (f->stage, STAIRS);
  for (gboolean dark = FALSE; dark <= TRUE; dark++) {
    float backdrop =
        hbx_palette_get_lightness (hbx_palette_to_rgba (hbx_palette_get (dark).backdrop, 1));
    int standing_out = 0;

    g_object_set (gtk_settings_get_default (), "gtk-application-prefer-dark-theme", dark, NULL);
    look (f);
    g_assert_cmphex (f->pixels[0] & 0xFFFFFF, ==, hbx_palette_get (dark).backdrop);
    /* Above the axes. */
    for (int i = 0; i < f->width * (f->height - 80); i++)
      standing_out += fabsf (hbx_palette_get_lightness (hbx_palette_to_rgba (f->pixels[i], 1)) -
                             backdrop) > 0.25F;
    g_assert_cmpint (standing_out, >, MANY);
  }
}

static void
test_legend (Fixture *f, gconstpointer data)
{
  GtkWidget *legend = hbx_view_test_find (f->window, "legend");

  g_assert_true (hbx_view_test_shows (legend, "1 Static|×2|4 Clutter|×1|5 Weapon|×1|8 Biped|×2|"));
  gtk_check_button_set_active (hbx_view_test_find (legend, "shown"), FALSE);
  look (f);
  g_assert_cmpint (count (f, 0xFF0000), ==, 0);
  g_assert_cmpint (count (f, 0x00FF00), >, MANY);

  g_signal_emit_by_name (hbx_view_test_find (legend, "isolate"), "clicked");
  look (f);
  g_assert_cmpint (count (f, 0xFF0000), >, MANY);
  g_assert_cmpint (count (f, 0x00FF00), ==, 0);
  g_signal_emit_by_name (hbx_view_test_find (legend, "isolate"), "clicked");
  look (f);
  g_assert_cmpint (count (f, 0x00FF00), >, MANY);

  gtk_widget_activate_action (legend, "stage.colouring", "s", "part");
  g_assert_true (hbx_view_test_shows (legend, "1 Head|×1|2 Body|×1|Not a biped|×6|"));
  look (f);
  g_assert_cmpint (share_at (f, dummy, hbx_stage_get_colour (f->stage, 2)->rgb), >, 40);
}

static void
test_materials (Fixture *f, gconstpointer data)
{
  GtkWidget *legend = hbx_view_test_find (f->window, "legend");

  g_object_set (f->stage, "colouring", "material", "ghost", FALSE, NULL);
  g_assert_true (
      hbx_view_test_shows (legend, "Stone|×2|Stone Stairs|×1|Wood|×3|Cloth|×2|Water|×1|"));
  look (f);
  g_assert_cmpint (share_at (f, step, hbx_stage_get_colour (f->stage, 1)->rgb), >, 20);
  hbx_test_edit (f->document, "material=Stone Stairs", "material=Wood", NULL);
  look (f);
  g_assert_cmpint (share_at (f, step, hbx_stage_get_colour (f->stage, 2)->rgb), >, 20);
  g_assert_false (hbx_view_test_shows (legend, "Stone Stairs"));
}

static void
test_hiding_a_body (Fixture *f, gconstpointer data)
{
  g_object_set (f->stage, "ghost", FALSE, NULL);
  gtk_widget_activate_action (hbx_view_test_find (f->window, "table"), "mesh.hide", NULL);
  look (f);
  g_assert_cmpint (share_at (f, terrace, 0xFF0000), ==, 0);
  g_assert_cmpint (count (f, 0xFF0000), >, 50); /* The rock is on the same layer. */
  g_assert_true (hbx_view_test_shows (f->window, "Show 1 Hidden Body"));
  g_signal_emit_by_name (hbx_view_test_find (f->window, "unhide"), "clicked");
  look (f);
  g_assert_cmpint (share_at (f, terrace, 0xFF0000), >, 60);
}

static void
wait_for_scene (Fixture *f)
{
  g_assert_true (hbx_stage_is_loading (f->stage));
  while (hbx_stage_is_loading (f->stage))
    g_main_context_iteration (NULL, TRUE);
  look (f);
}

/* The tree, grown until it holds the terrace, hides that unless it is a trigger. */
static void
test_resized_trigger (Fixture *f, gconstpointer data)
{
  HbxCamera camera;

  g_object_set (f->stage, "ghost", FALSE, NULL);
  hbx_canvas_look (f->canvas, 10, 30);
  look (f);
  camera = *hbx_canvas_get_camera (f->canvas);
  hbx_test_edit (f->document, "node=Tree;type=bhkSphereShape", "radius*=6", NULL);
  wait_for_scene (f);
  g_assert_cmpfloat (hbx_canvas_get_camera (f->canvas)->yaw, ==, camera.yaw);
  g_assert_cmpfloat (hbx_canvas_get_camera (f->canvas)->extent, ==, camera.extent);
  g_assert_cmpint (share_at (f, terrace, get_rgb (HBX_LAYER_TREES)), >, 60);
  hbx_test_edit (f->document, "node=Tree", "layer=Trigger", NULL);
  look (f);
  g_assert_cmpint (share_at (f, terrace, get_rgb (HBX_LAYER_TRIGGER)), ==, 0);
  g_assert_cmpint (share_at (f, terrace, get_rgb (HBX_LAYER_TREES)), ==, 0);
}

static void
test_margins (Fixture *f, gconstpointer data)
{
  g_autofree guint32 *before = NULL;
  int changed = 0;

  look (f);
  before = g_memdup2 (f->pixels, (gsize) f->width * f->height * sizeof *before);
  g_object_set (f->stage, "margins", TRUE, NULL);
  wait_for_scene (f);
  for (int i = 0; i < f->width * f->height; i++)
    changed += f->pixels[i] != before[i];
  g_assert_cmpint (changed, >, 30);
}

static void
test_ghost (Fixture *f, gconstpointer data)
{
  guint32 backdrop = hbx_palette_get (FALSE).backdrop;

  hbx_stage_isolate (f->stage, HBX_LAYER_TREES);
  look (f);
  g_assert_cmpint (share_at (f, terrace, backdrop), <, 10);
  g_assert_cmpfloat_with_epsilon (hbx_stage_get_bounds (f->stage, FALSE).low.x, -130, 0.01);
  g_object_set (f->stage, "ghost", FALSE, NULL);
  look (f);
  g_assert_cmpint (share_at (f, terrace, backdrop), ==, 100);
  g_assert_cmpfloat (hbx_stage_get_bounds (f->stage, FALSE).low.x, >, 0);
}

static void
test_bones (Fixture *f, gconstpointer data)
{
  guint32 ink = hbx_palette_get (FALSE).ink;
  int with_bones;

  look (f);
  with_bones = count (f, ink);
  g_object_set (f->stage, "bones", FALSE, NULL);
  look (f);
  g_assert_cmpint (with_bones, >, count (f, ink) + 50);
}

static const HbxPiece *
aim (Fixture *f, HbxVector place)
{
  const HbxCamera *camera = hbx_canvas_get_camera (f->canvas);
  HbxVector origin, direction;
  graphene_point_t at;

  g_assert_true (hbx_camera_project (camera, place, &at));
  hbx_camera_get_ray (camera, at.x, at.y, &origin, &direction);
  return hbx_stage_cast_ray (f->stage, origin, direction);
}

static void
assert_click_selects (Fixture *f, HbxVector place, gboolean extend, const char *expected)
{
  g_autoptr (GPtrArray) rows = NULL;
  g_autoptr (GString) names = g_string_new (NULL);

  g_signal_emit_by_name (f->stage, "piece-picked", aim (f, place), extend);
  rows = hbx_body_table_dup_selected (hbx_view_test_find (f->window, "table"));
  for (guint i = 0; i < rows->len; i++) {
    g_string_append (names, hbx_filter_row_get_body (rows->pdata[i])->node);
    if (!hbx_filter_row_is_body (rows->pdata[i]))
      g_string_append_printf (names, "/%u", hbx_filter_row_get_site (rows->pdata[i])->index);
    g_string_append_c (names, ';');
  }
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_picking (Fixture *f, gconstpointer data)
{
  assert_click_selects (f, crown, FALSE, "Tree;");
  g_assert_true (hbx_stage_piece_is_lit (f->stage, aim (f, crown)));
  g_assert_false (hbx_stage_piece_is_lit (f->stage, aim (f, terrace)));
  look (f);
  g_assert_cmpint (count (f, hbx_palette_get (FALSE).lit), >, MANY);

  assert_click_selects (f, crown, FALSE, "Tree/1;");
  assert_click_selects (f, crown, FALSE, "Tree;");
  assert_click_selects (f, dummy, TRUE, "Tree;Dummy Body;");
  assert_click_selects (f, crown, TRUE, "Dummy Body;");
  assert_click_selects (f, step, FALSE, "Terrace;");
  assert_click_selects (f, step, FALSE, "Terrace/1;");
  hbx_stage_set_hidden (f->stage, HBX_LAYER_TREES, TRUE);
  g_assert_null (aim (f, crown));
}

static void
assert_axes (Fixture *f, int yaw, int pitch, HbxVector right, HbxVector up)
{
  const HbxCamera *camera = hbx_canvas_get_camera (f->canvas);
  graphene_point_t origin, at;

  gtk_widget_activate_action (GTK_WIDGET (f->canvas), "view.look", "(ii)", yaw, pitch);
  g_assert_true (hbx_camera_project (camera, (HbxVector){ 0 }, &origin));
  g_assert_true (hbx_camera_project (camera, right, &at));
  g_assert_cmpfloat (at.x, >, origin.x);
  g_assert_cmpfloat_with_epsilon (at.y, origin.y, 0.01);
  g_assert_true (hbx_camera_project (camera, up, &at));
  g_assert_cmpfloat (at.y, <, origin.y);
  look (f);
  g_assert_cmpint (share_at (f, crown, get_rgb (HBX_LAYER_TREES)), >, 30);
  g_assert_cmpstr (aim (f, crown)->body->node, ==, "Tree");
}

static void
test_views (Fixture *f, gconstpointer data)
{
  int before;

  assert_axes (f, 0, 0, (HbxVector){ 1, 0, 0 }, (HbxVector){ 0, 0, 1 });
  assert_axes (f, 90, 0, (HbxVector){ 0, 1, 0 }, (HbxVector){ 0, 0, 1 });
  assert_axes (f, 0, 90, (HbxVector){ 1, 0, 0 }, (HbxVector){ 0, 1, 0 });
  before = count (f, get_rgb (HBX_LAYER_TREES));
  assert_click_selects (f, crown, FALSE, "Tree;");
  gtk_widget_activate_action (GTK_WIDGET (f->canvas), "view.frame", "b", TRUE);
  look (f);
  g_assert_cmpint (count (f, get_rgb (HBX_LAYER_TREES)), >, before * 5);
}

static void
test_omission (Fixture *f, gconstpointer data)
{
  g_autoptr (HbxNifBuilder) builder = hbx_nif_builder_new (HBX_GAME_OBLIVION);
  guint32 shapes[] = { hbx_nif_add_sphere (builder, 5), hbx_nif_add_sphere (builder, NAN) };
  g_autoptr (GBytes) bytes = NULL;

  hbx_test_add_body (builder, hbx_nif_add_list (builder, shapes, NULL, 2));
  bytes = hbx_nif_builder_finish (builder);
  show (f, hbx_document_open_bytes (bytes, "nan.nif", HBX_GAME_DETECT, NULL));
  gtk_expander_set_expanded (hbx_view_test_find (f->window, "omissions"), TRUE);
  g_assert_true (hbx_view_test_shows (f->window, "1 shape cannot be drawn"));
  g_assert_true (hbx_view_test_shows (f->window, "Body: block 1 (bhkSphereShape): its coord"));
}

static void
add (const char *path, int sample, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, GINT_TO_POINTER (sample), set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  hbx_view_test_init (&argc, &argv);
  add ("/viewport/colours", HBX_SAMPLE_SCENE, test_colours);
  add ("/viewport/no-collision-has-holes", HBX_SAMPLE_SCENE, test_no_collision_has_holes);
  add ("/viewport/white-in-both-themes", HBX_SAMPLE_SCENE, test_white_in_both_themes);
  add ("/viewport/legend", HBX_SAMPLE_SCENE, test_legend);
  add ("/viewport/materials", HBX_SAMPLE_SCENE, test_materials);
  add ("/viewport/hiding-a-body", HBX_SAMPLE_SCENE, test_hiding_a_body);
  add ("/viewport/resized-trigger", HBX_SAMPLE_SCENE, test_resized_trigger);
  add ("/viewport/margins", HBX_SAMPLE_SCENE, test_margins);
  add ("/viewport/ghost", HBX_SAMPLE_SCENE, test_ghost);
  add ("/viewport/bones", HBX_SAMPLE_SKELETON, test_bones);
  add ("/viewport/picking", HBX_SAMPLE_SCENE, test_picking);
  add ("/viewport/views", HBX_SAMPLE_SCENE, test_views);
  add ("/viewport/omission", HBX_N_SAMPLES, test_omission);
  return g_test_run ();
}
