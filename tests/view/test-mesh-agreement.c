/* A mesh's table, inspector, problems and scene agree with its bytes: see hbx-twins.h. */
#include "hbx-finding.h"
#include "hbx-test-meshes.h"
#include "hbx-twins.h"
#include "hbx-value-entry.h"

#define FILE_NAME "faults.nif"
#define TABLE "table/view"

static void
write_mesh (const char *folder)
{
  g_autofree char *name = g_build_filename (folder, FILE_NAME, NULL);
  g_autoptr (GBytes) bytes = hbx_test_build_faults (HBX_GAME_OBLIVION);

  g_free (hbx_test_write (name, bytes));
}

static void
select_rows (HbxTwins *self, GtkWidget *page, const char *name)
{
  hbx_twins_select (self, hbx_twins_find (page, TABLE));
}

static void
sort (HbxTwins *self, GtkWidget *page, const char *name)
{
  hbx_twins_sort (self, hbx_twins_find (page, TABLE));
}

static void
search (HbxTwins *self, GtkWidget *page, const char *name)
{
  gtk_editable_set_text (hbx_twins_find (page, "table/search"),
                         hbx_twins_pick_text (self, "|||static|clutter|bip|link|stairs"));
}

/* Returns the control, or NULL if a user could not reach it. */
static gpointer
reach (HbxTwins *self, GtkWidget *page, const char *path)
{
  GtkWidget *control = hbx_twins_find (hbx_twins_find (page, "inspector"), path);

  select_rows (self, page, NULL);
  return gtk_widget_is_visible (control) && gtk_widget_is_sensitive (control) ? control : NULL;
}

static void
choose (HbxTwins *self, GtkWidget *page, const char *name)
{
  GtkWidget *chooser = reach (self, page, name);

  if (chooser != NULL)
    hbx_view_test_pick (chooser, hbx_twins_pick_text (self, "1|4|8|19"));
}

static void
apply_preset (HbxTwins *self, GtkWidget *page, const char *name)
{
  GtkWidget *chooser = reach (self, page, name);
  HbxValueEntry *mass = hbx_twins_find (page, "physics/mass");

  if (chooser == NULL)
    return;
  g_signal_emit_by_name (chooser, "picked", (gint64) hbx_twins_pick (self, 7));
  if (gtk_widget_is_visible (hbx_twins_find (page, "physics/cancel"))) {
    hbx_value_entry_enter (mass, "6");
    hbx_value_entry_revert (mass);
  }
}

static void
tick (HbxTwins *self, GtkWidget *page, const char *name)
{
  GtkWidget *button = reach (self, page, name);

  if (button != NULL)
    gtk_widget_activate (button);
}

static void
type (HbxTwins *self, GtkWidget *page, const char *name)
{
  HbxValueEntry *entry = reach (self, page, name);

  if (entry == NULL)
    return;
  hbx_value_entry_enter (entry, hbx_twins_pick_text (self, "1|4|264|32778"));
  hbx_value_entry_revert (entry);
}

static void
resize (HbxTwins *self, GtkWidget *page, const char *name)
{
  HbxValueEntry *entry = reach (self, page, name);

  if (entry == NULL)
    return;
  hbx_value_entry_enter (entry, hbx_twins_pick_text (self, "2|0.5|*1.5"));
  hbx_value_entry_revert (entry);
}

static void
fix_one (HbxTwins *self, GtkWidget *page, const char *name)
{
  gtk_widget_activate_action (hbx_twins_find (page, "problems"), "problems.fix", "(uu)",
                              hbx_twins_pick (self, 4), HBX_FIX_FIRST);
}

static void
fix_all (HbxTwins *self, GtkWidget *page, const char *name)
{
  HbxRule rule;

  g_assert_true (hbx_rule_parse (name, &rule, NULL));
  gtk_widget_activate_action (hbx_twins_find (page, "problems"), "problems.fix-all", "(uu)", rule,
                              HBX_FIX_FIRST);
}

static const HbxMove moves[] = {
  { "select", select_rows, 2 },
  { "sort", sort, 4 },
  { "search", search, 4 },
  { "layer", choose, 5, TRUE },
  { "part", choose, 2, TRUE },
  { "physics/preset", apply_preset, 3, TRUE },
  { "link", tick, 2, TRUE },
  { "no_collision", tick, 2, TRUE },
  { "scaled", tick, 2, TRUE },
  { "group", type, 2, TRUE },
  { "value", type, 2, TRUE },
  { "physics/mass", type, 2, TRUE },
  { "physics/friction", type, 1, TRUE },
  { "shapes/material", choose, 3, TRUE },
  { "shapes/stairs", tick, 2, TRUE },
  { "shapes/radius", resize, 2, TRUE },
  { "shapes/size", resize, 2, TRUE },
  { "fix one", fix_one, 2, TRUE },
  { "copies-differ", fix_all, 2, TRUE },
  { "zero-shape-scale", fix_all, 2, TRUE },
  { NULL },
};

/* Which bodies are open is the user's choice, so all are. */
static void
open_everything (GtkWidget *page)
{
  GListModel *rows = G_LIST_MODEL (gtk_column_view_get_model (hbx_twins_find (page, TABLE)));

  for (guint i = 0; i < g_list_model_get_n_items (rows); i++) {
    g_autoptr (GtkTreeListRow) row = g_list_model_get_item (rows, i);

    gtk_tree_list_row_set_expanded (row, TRUE);
  }
  gtk_toggle_button_set_active (hbx_twins_find (page, "problems/toggle"), TRUE);
}

static void
compare (HbxTwins *self, GtkWidget *page, GtkWidget *twin)
{
  hbx_twins_copy_text (page, twin, "table/search");
  hbx_twins_copy_order (self, twin, TABLE);
  open_everything (page);
  open_everything (twin);
  hbx_twins_copy_selection (page, twin, TABLE);
  hbx_twins_copy_selection (page, twin, "problems/findings");
  hbx_twins_assert_same (self, page, twin);
}

int
main (int argc, char **argv)
{
  static const HbxTwinsPlan plan = { FILE_NAME, write_mesh, moves, compare, 4 };

  hbx_view_test_init (&argc, &argv);
  g_test_add_data_func ("/agreement/mesh", &plan, hbx_twins_play);
  return g_test_run ();
}
