#include "hbx-choice.h"
#include "hbx-chooser.h"
#include "hbx-layers.h"
#include "hbx-view-test.h"

typedef struct {
  GtkWindow *window;
  HbxChooser *chooser;
  guint picks;
  gint64 picked;
} Fixture;

static void
picked_cb (Fixture *f, gint64 value)
{
  f->picks++;
  f->picked = value;
}

static void
offer_named (HbxChooser *chooser, HbxNameFunc get_name, HbxGame game, int min, int max)
{
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);

  for (int value = min; value <= max; value++) {
    g_autoptr (HbxChoice) choice = hbx_choice_new_named (get_name, game, value, NULL);

    if (get_name (game, value) != NULL)
      g_list_store_append (choices, choice);
  }
  hbx_chooser_set_choices (chooser, G_LIST_MODEL (choices));
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->chooser = g_object_new (HBX_TYPE_CHOOSER, "searchable", TRUE, "swatches", TRUE, "valign",
                             GTK_ALIGN_START, NULL);
  offer_named (f->chooser, hbx_layer_get_name, HBX_GAME_OBLIVION, 0,
               hbx_layer_get_count (HBX_GAME_OBLIVION) - 1);
  hbx_chooser_set_value (f->chooser, HBX_LAYER_BIPED);
  g_signal_connect_swapped (f->chooser, "picked", G_CALLBACK (picked_cb), f);
  f->window = hbx_view_test_show (f->chooser);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_object_add_weak_pointer (G_OBJECT (f->chooser), (gpointer *) &f->chooser);
  gtk_window_destroy (f->window);
  while (f->chooser != NULL)
    g_main_context_iteration (NULL, TRUE);
}

static void
press (Fixture *f, guint key)
{
  g_autoptr (GListModel) controllers =
      gtk_widget_observe_controllers (hbx_view_test_find (f->chooser, "popover"));
  gboolean handled = FALSE;

  for (guint i = 0; !handled && i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_EVENT_CONTROLLER_KEY (controller) &&
        gtk_event_controller_get_propagation_phase (controller) == GTK_PHASE_CAPTURE)
      g_signal_emit_by_name (controller, "key-pressed", key, 0, 0, &handled);
  }
  g_assert_true (handled);
}

static void
test_best_match (Fixture *f, gconstpointer data)
{
  static const struct {
    const char *search;
    int value;
  } cases[] = {
    { "clut", 4 },        { "STATIC", 1 },    { "anim static", 2 }, { "18", 18 },
    { "trap", 14 },       { "sight", 26 },    { "sp", 7 },          { "9 Trees", 9 },
    { "tail", 49 },       { "ra", 3 },        { "li", 26 },         { "2", 2 },
    { "0x02", 2 },        { " 0X12 ", 18 },   { "AnimStatic", 2 },  { "OL_ANIM_STATIC", 2 },
    { "anim-static", 2 }, { "OL_STATIC", 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    hbx_view_test_pick (f->chooser, cases[i].search);
    g_assert_cmpuint (f->picks, ==, i + 1);
    g_assert_cmpint (f->picked, ==, cases[i].value);
  }
}

static void
test_no_match (Fixture *f, gconstpointer data)
{
  hbx_view_test_pick (f->chooser, "200");
  press (f, GDK_KEY_Down);
  g_assert_cmpuint (f->picks, ==, 0);
  g_assert_true (hbx_view_test_shows (f->chooser, "Nothing matches"));

  hbx_chooser_set_range (f->chooser, 0, 255);
  hbx_view_test_pick (f->chooser, "256");
  g_assert_cmpuint (f->picks, ==, 0);
  hbx_view_test_pick (f->chooser, "200");
  g_assert_cmpint (f->picked, ==, 200);
  hbx_view_test_pick (f->chooser, "0xC9");
  g_assert_cmpint (f->picked, ==, 201);
}

static void
test_arrows (Fixture *f, gconstpointer data)
{
  gtk_widget_mnemonic_activate (GTK_WIDGET (f->chooser), FALSE);
  press (f, GDK_KEY_Page_Up);
  press (f, GDK_KEY_Down);
  press (f, GDK_KEY_Down);
  press (f, GDK_KEY_Up);
  g_assert_cmpuint (f->picks, ==, 0);
  press (f, GDK_KEY_Return);
  g_assert_cmpint (f->picked, ==, HBX_LAYER_STATIC);
}

static void
test_only_the_user_picks (Fixture *f, gconstpointer data)
{
  hbx_chooser_set_mixed (f->chooser);
  g_assert_cmpstr (hbx_view_test_get_choice (f->chooser), ==, "Mixed");
  hbx_chooser_set_value (f->chooser, 19);
  g_assert_false (hbx_view_test_is_mixed (f->chooser));
  offer_named (f->chooser, hbx_layer_get_name, HBX_GAME_FALLOUT3, 0, 255);
  g_assert_cmpstr (hbx_view_test_get_choice (f->chooser), ==, "19 DebrisSmall");
  g_assert_cmpuint (f->picks, ==, 0);

  hbx_view_test_pick (f->chooser, "");
  g_assert_cmpuint (f->picks, ==, 1);
  g_assert_cmpint (f->picked, ==, 19);
}

static void
test_unnamed (Fixture *f, gconstpointer data)
{
  hbx_chooser_set_value (f->chooser, 200);
  g_assert_true (hbx_view_test_shows (f->chooser, "200|unnamed|"));
  hbx_view_test_pick (f->chooser, "");
  g_assert_cmpint (f->picked, ==, 200);
}

static void
test_tick (Fixture *f, gconstpointer data)
{
  GtkWidget *list = hbx_view_test_find (f->chooser, "list");
  g_autoptr (GString) ticked = g_string_new (NULL);

  hbx_view_test_pick (f->chooser, "");
  hbx_chooser_set_value (f->chooser, HBX_LAYER_TREES);
  gtk_widget_mnemonic_activate (GTK_WIDGET (f->chooser), FALSE);
  for (GtkWidget *row = gtk_widget_get_first_child (list); row != NULL;
       row = gtk_widget_get_next_sibling (row)) {
    if (gtk_widget_get_visible (hbx_view_test_find (row, "tick")))
      g_string_append (ticked, gtk_label_get_text (hbx_view_test_find (row, "label")));
  }
  g_assert_cmpstr (ticked->str, ==, "9 Trees");
}

int
main (int argc, char **argv)
{
  hbx_view_test_init (&argc, &argv);
  g_test_add ("/chooser/best-match", Fixture, NULL, set_up, test_best_match, tear_down);
  g_test_add ("/chooser/no-match", Fixture, NULL, set_up, test_no_match, tear_down);
  g_test_add ("/chooser/arrows", Fixture, NULL, set_up, test_arrows, tear_down);
  g_test_add ("/chooser/only-the-user", Fixture, NULL, set_up, test_only_the_user_picks, tear_down);
  g_test_add ("/chooser/unnamed", Fixture, NULL, set_up, test_unnamed, tear_down);
  g_test_add ("/chooser/tick", Fixture, NULL, set_up, test_tick, tear_down);
  return g_test_run ();
}
