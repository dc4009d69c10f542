#include "hbx-calculator-page.h"
#include "hbx-chooser.h"
#include "hbx-swatch.h"
#include "hbx-value-entry.h"
#include "hbx-view-test.h"

typedef struct {
  GtkWindow *window;
} Fixture;

static void
set_up (Fixture *f, gconstpointer data)
{
  f->window = hbx_view_test_show (g_object_new (HBX_TYPE_CALCULATOR_PAGE, NULL));
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (f->window);
}

static gpointer
find (Fixture *f, const char *id)
{
  return hbx_view_test_find (f->window, id);
}

static gboolean
type (Fixture *f, const char *id, const char *text)
{
  gtk_editable_set_text (hbx_value_entry_get_editable (find (f, id)), text);
  return hbx_value_entry_commit (find (f, id));
}

static const char *
get_value (Fixture *f)
{
  return gtk_editable_get_text (hbx_value_entry_get_editable (find (f, "value")));
}

static guint32
get_button_rgb (Fixture *f)
{
  return hbx_swatch_get_colour (hbx_view_test_find (find (f, "layer"), "swatch"))->rgb;
}

static gboolean
is_ticked (Fixture *f, int layer)
{
  GtkFlowBoxChild *child = gtk_flow_box_get_child_at_index (find (f, "palette"), layer);

  return gtk_widget_get_visible (hbx_view_test_find (child, "tick"));
}

static void
test_encode (Fixture *f, gconstpointer data)
{
  hbx_view_test_pick (find (f, "layer"), "biped");
  hbx_view_test_pick (find (f, "part"), "head");
  g_assert_cmpstr (get_value (f), ==, "0x0108");
  g_assert_true (hbx_view_test_shows (f->window, "green in the CS"));

  /* Link has no say over the part. */
  gtk_check_button_set_active (find (f, "link"), TRUE);
  g_assert_cmpstr (get_value (f), ==, "0x8108");
  gtk_check_button_set_active (find (f, "link"), FALSE);
  gtk_check_button_set_active (find (f, "no_collision"), TRUE);
  g_assert_cmpstr (get_value (f), ==, "0x4108");
  gtk_check_button_set_active (find (f, "scaled"), TRUE);
  g_assert_true (type (f, "group", "2"));
  g_assert_cmpstr (get_value (f), ==, "0x00026108");
}

static void
test_decode (Fixture *f, gconstpointer data)
{
  g_assert_true (type (f, "value", "33546"));
  g_assert_cmpstr (get_value (f), ==, "0x830A");
  g_assert_cmpstr (hbx_view_test_get_choice (find (f, "layer")), ==, "10 Props");
  g_assert_cmpstr (hbx_view_test_get_choice (find (f, "part")), ==, "3");
  g_assert_true (hbx_view_test_shows (f->window, "its position in a chain"));
  g_assert_true (gtk_check_button_get_active (find (f, "link")));
  g_assert_true (hbx_view_test_shows (find (f, "diagram"), "1|0|0|0|0|0|1|1|0|0|0|0|1|0|1|0|"));

  g_assert_true (type (f, "value", "0x1308"));
  g_assert_true (hbx_view_test_shows (find (f, "part"), "19 Shield|inferred|"));
}

static void
test_refusal (Fixture *f, gconstpointer data)
{
  g_assert_false (type (f, "group", "65536"));
  g_assert_false (type (f, "value", "0x100000000"));
  g_assert_false (type (f, "value", "-1"));
  g_assert_true (hbx_view_test_shows (f->window, "|1 in decimal|"));
}

static void
test_unnamed_layer (Fixture *f, gconstpointer data)
{
  hbx_view_test_pick (find (f, "layer"), "200");
  g_assert_true (hbx_view_test_shows (find (f, "layer"), "200|unnamed|"));
  g_assert_false (is_ticked (f, HBX_LAYER_STATIC));
  gtk_widget_child_focus (find (f, "palette"), GTK_DIR_TAB_FORWARD);
  gtk_check_button_set_active (find (f, "scaled"), TRUE);
  hbx_view_test_pick (find (f, "game"), "skyrim");
  g_assert_cmpstr (get_value (f), ==, "0x20C8");
}

static void
test_colours (Fixture *f, gconstpointer data)
{
  for (HbxGame game = 0; game < HBX_N_GAMES; game++) {
    hbx_view_test_pick (find (f, "game"), hbx_game_get_title (game));
    hbx_view_test_pick (find (f, "layer"), "9");
    g_assert_cmphex (get_button_rgb (f), ==, 0xC49A6C);
    hbx_view_test_pick (find (f, "layer"), "1");
    g_assert_cmphex (get_button_rgb (f), ==, 0xFF0000);
  }
}

static void
test_palette (Fixture *f, gconstpointer data)
{
  GtkFlowBox *palette = find (f, "palette");

  g_assert_true (hbx_view_test_shows (palette, "33 Head|"));
  g_assert_true (type (f, "value", "0x4001"));
  gtk_widget_activate (GTK_WIDGET (gtk_flow_box_get_child_at_index (palette, 19)));
  g_assert_cmpstr (get_value (f), ==, "0x4013");

  hbx_view_test_pick (find (f, "game"), "vegas");
  g_assert_cmpstr (hbx_view_test_get_choice (find (f, "layer")), ==, "19 DebrisSmall");
  g_assert_true (is_ticked (f, 19));
  g_assert_false (hbx_view_test_shows (palette, "Head"));
}

int
main (int argc, char **argv)
{
  hbx_view_test_init (&argc, &argv);
  g_test_add ("/calculator/encode", Fixture, NULL, set_up, test_encode, tear_down);
  g_test_add ("/calculator/decode", Fixture, NULL, set_up, test_decode, tear_down);
  g_test_add ("/calculator/refusal", Fixture, NULL, set_up, test_refusal, tear_down);
  g_test_add ("/calculator/unnamed-layer", Fixture, NULL, set_up, test_unnamed_layer, tear_down);
  g_test_add ("/calculator/colours", Fixture, NULL, set_up, test_colours, tear_down);
  g_test_add ("/calculator/palette", Fixture, NULL, set_up, test_palette, tear_down);
  return g_test_run ();
}
