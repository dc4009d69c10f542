#include "hbx-twins.h"

#include "hbx-application.h"
#include "hbx-open.h"
#include "hbx-reload-flow.h"
#include "hbx-viewport.h"

#define SLOW_FACTOR 10
#define STEPS 20
#define MAX_MOVES_IN_STEP 4
#define PATIENCE (20 * G_TIME_SPAN_SECOND)

/* Choosing */

guint
hbx_twins_pick (HbxTwins *self, guint count)
{
  guint picked = g_rand_int (self->random) % MAX (count, 1);

  g_string_append_printf (self->log, " %u", picked);
  return picked;
}

const char *
hbx_twins_pick_text (HbxTwins *self, const char *options)
{
  g_auto (GStrv) texts = g_strsplit (options, "|", -1);

  return g_intern_string (texts[hbx_twins_pick (self, g_strv_length (texts))]);
}

static GtkSelectionModel *
get_rows (GtkWidget *view)
{
  return GTK_IS_COLUMN_VIEW (view) ? gtk_column_view_get_model (GTK_COLUMN_VIEW (view))
                                   : gtk_list_view_get_model (GTK_LIST_VIEW (view));
}

void
hbx_twins_select (HbxTwins *self, GtkWidget *view)
{
  GtkSelectionModel *rows = get_rows (view);
  guint count = g_list_model_get_n_items (G_LIST_MODEL (rows));
  guint wanted = GTK_IS_MULTI_SELECTION (rows) ? 1 + hbx_twins_pick (self, 3) : 1;

  for (guint i = 0; i < wanted; i++) {
    guint position = hbx_twins_pick (self, count);

    if (position < count)
      gtk_selection_model_select_item (rows, position, i == 0);
  }
}

static void
apply_order (HbxTwins *self, GtkColumnView *view)
{
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (view), self->column);

  /* Without this, the columns that were sorted by before would break ties. */
  gtk_column_view_sort_by_column (view, NULL, self->order);
  gtk_column_view_sort_by_column (view, column, self->order);
}

void
hbx_twins_sort (HbxTwins *self, GtkColumnView *view)
{
  self->column = hbx_twins_pick (self, 6);
  self->order = hbx_twins_pick (self, 2);
  apply_order (self, view);
}

/* Copying */

gpointer
hbx_twins_find (gpointer root, const char *path)
{
  g_auto (GStrv) ids = g_strsplit (path, "/", -1);

  for (GStrv id = ids; *id != NULL; id++)
    root = hbx_view_test_find (root, *id);
  return root;
}

void
hbx_twins_copy_text (GtkWidget *page, GtkWidget *twin, const char *path)
{
  gtk_editable_set_text (hbx_twins_find (twin, path),
                         gtk_editable_get_text (hbx_twins_find (page, path)));
}

void
hbx_twins_copy_selection (GtkWidget *page, GtkWidget *twin, const char *path)
{
  GtkSelectionModel *from = get_rows (hbx_twins_find (page, path));
  GtkSelectionModel *to = get_rows (hbx_twins_find (twin, path));
  gboolean first = TRUE;

  gtk_selection_model_unselect_all (to);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (to)); i++) {
    if (gtk_selection_model_is_selected (from, i)) {
      gtk_selection_model_select_item (to, i, first);
      first = FALSE;
    }
  }
}

void
hbx_twins_copy_order (HbxTwins *self, GtkWidget *twin, const char *path)
{
  apply_order (self, hbx_twins_find (twin, path));
}

/* Comparing */

static void
describe_scene (HbxStage *stage, GString *text)
{
  HbxScene *scene = hbx_stage_get_scene (stage);

  for (guint i = 0; scene != NULL && i < scene->pieces->len; i++) {
    const HbxPiece *piece = &g_array_index (scene->pieces, HbxPiece, i);
    HbxBounds bounds = piece->bounds;

    g_string_append_printf (
        text, "piece of %u triangles, %g %g %g to %g %g %g, key %d, lit %d\n", piece->n_triangles,
        bounds.low.x, bounds.low.y, bounds.low.z, bounds.high.x, bounds.high.y, bounds.high.z,
        hbx_stage_get_key (stage, piece), hbx_stage_piece_is_lit (stage, piece));
  }
}

/* These report on the last move, which the twin did not see. */
static gboolean
is_report (GtkWidget *widget)
{
  static const char *const reports[] = { "HbxBatchBar/status", "HbxToolsNotice/outcome",
                                         "HbxPhysicsPanel/note", NULL };
  const char *id = gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget));

  for (GtkWidget *owner = widget; id != NULL && owner != NULL;
       owner = gtk_widget_get_parent (owner)) {
    g_autofree char *name = g_strconcat (G_OBJECT_TYPE_NAME (owner), "/", id, NULL);

    if (g_strv_contains (reports, name))
      return TRUE;
  }
  return FALSE;
}

/* Returns FALSE while something is being loaded. */
static gboolean
describe (GtkWidget *widget, GString *text)
{
  const char *off = gtk_widget_is_sensitive (widget) ? "" : " (off)";
  gboolean ready = TRUE;

  /* A list hides the rows that are scrolled out of sight. */
  if (!gtk_widget_get_visible (widget) || GTK_IS_POPOVER (widget) || is_report (widget) ||
      !(gtk_widget_get_child_visible (widget) || GTK_IS_LIST_VIEW (gtk_widget_get_parent (widget))))
    return TRUE;

  if (GTK_IS_LABEL (widget)) {
    g_string_append_printf (text, "%s%s\n", gtk_label_get_text (GTK_LABEL (widget)), off);
    ready = !g_str_equal (gtk_label_get_text (GTK_LABEL (widget)), "checking…");
  } else if (GTK_IS_TEXT (widget)) {
    g_string_append_printf (text, "[%s]%s\n", gtk_editable_get_text (GTK_EDITABLE (widget)), off);
  } else if (GTK_IS_CHECK_BUTTON (widget)) {
    GtkCheckButton *tick = GTK_CHECK_BUTTON (widget);

    g_string_append_printf (
        text, "tick %d\n",
        gtk_check_button_get_inconsistent (tick) ? -1 : gtk_check_button_get_active (tick));
  } else if (HBX_IS_VIEWPORT (widget)) {
    describe_scene (hbx_viewport_get_stage (HBX_VIEWPORT (widget)), text);
    ready = !hbx_stage_is_loading (hbx_viewport_get_stage (HBX_VIEWPORT (widget)));
  }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    ready &= describe (child, text);
  return ready;
}

G_NORETURN static void
fail (HbxTwins *self, const char *shown, const char *fresh)
{
  gsize same = 0;

  while (shown[same] != '\0' && shown[same] == fresh[same])
    same++;
  same -= MIN (same, 200);
  g_printerr ("%s\n\nThe tab shows:\n%.600s\n\nA new tab shows:\n%.600s\n", self->log->str,
              shown + same, fresh + same);
  g_assert_not_reached ();
}

/* Masters, skeletons and scenes arrive in the background, so a difference must last. */
void
hbx_twins_assert_same (HbxTwins *self, GtkWidget *page, GtkWidget *twin)
{
  gint64 deadline = g_get_monotonic_time () + PATIENCE;

  for (;;) {
    g_autoptr (GString) shown = g_string_new (NULL);
    g_autoptr (GString) fresh = g_string_new (NULL);
    gboolean ready;

    hbx_view_test_settle ();
    ready = describe (page, shown);
    ready &= describe (twin, fresh);
    g_assert_cmpuint (fresh->len, >, 0);
    if (ready && g_string_equal (shown, fresh))
      return;
    if (g_get_monotonic_time () > deadline)
      fail (self, shown->str, fresh->str);
    g_usleep (G_TIME_SPAN_MILLISECOND);
  }
}

/* Playing */

static void
run_window_action (HbxTwins *self, GtkWidget *page, const char *name)
{
  g_assert_true (gtk_widget_activate_action (page, name, NULL));
  while (hbx_tab_get_saving (self->tab))
    g_main_context_iteration (NULL, TRUE);
}

/* There is seldom anything to redo by chance. */
static void
redo (HbxTwins *self, GtkWidget *page, const char *name)
{
  if (!hbx_document_get_can_redo (hbx_tab_get_document (self->tab))) {
    run_window_action (self, page, "win.undo");
    run_window_action (self, page, "win.undo");
  }
  run_window_action (self, page, name);
}

static void
reload (HbxTwins *self, GtkWidget *page, const char *name)
{
  g_autoptr (HbxDocument) old = g_object_ref (hbx_tab_get_document (self->tab));

  hbx_reload_flow_reload (self->tab);
  while (hbx_tab_get_document (self->tab) == old)
    g_main_context_iteration (NULL, TRUE);
  self->column = GTK_INVALID_LIST_POSITION;
}

static const HbxMove common_moves[] = {
  { "win.undo", run_window_action, 6, TRUE },
  { "win.redo", redo, 4, TRUE },
  { "win.save", run_window_action, 1 },
  { "reload", reload, 1, TRUE },
  { NULL },
};

static GBytes *
dup_bytes (HbxTwins *self)
{
  return hbx_document_dup_bytes (hbx_tab_get_document (self->tab), NULL);
}

static GtkWidget *
get_page (HbxTab *tab)
{
  return GTK_WIDGET (hbx_tab_get_page (tab));
}

static HbxTab *
open_tab (HbxWindow *window, const char *folder, const char *file)
{
  g_autofree char *name = g_build_filename (folder, file, NULL);
  g_autofree char *path = hbx_test_scratch_path (name);
  g_autoptr (HbxDocument) document = hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL);

  g_assert_nonnull (document);
  hbx_window_show_document (window, document);
  hbx_view_test_settle ();
  return hbx_window_get_current_tab (window);
}

static void
check (HbxTwins *self, const HbxTwinsPlan *plan, HbxWindow *other)
{
  g_autoptr (GBytes) bytes = dup_bytes (self);
  g_autofree char *name = g_build_filename ("twin", plan->file, NULL);
  HbxTab *twin;

  g_free (hbx_test_write (name, bytes));
  twin = open_tab (other, "twin", plan->file);
  plan->compare (self, get_page (self->tab), get_page (twin));
  hbx_window_remove_tab (other, twin);
}

typedef struct {
  GPtrArray *moves; /* each as often as its weight says */
  GPtrArray *left;  /* those not drawn since it was last full */
  GHashTable *idle; /* the names of the edits that have not changed a byte yet */
} Deck;

static const HbxMove *
draw (Deck *deck, GRand *random)
{
  if (deck->left->len == 0)
    g_ptr_array_extend (deck->left, deck->moves, NULL, NULL);
  return g_ptr_array_steal_index (deck->left, g_rand_int (random) % deck->left->len);
}

static void
make_move (HbxTwins *self, Deck *deck)
{
  const HbxMove *move = draw (deck, self->random);
  g_autoptr (GBytes) before = dup_bytes (self);
  g_autoptr (GBytes) after = NULL;

  g_string_append_printf (self->log, "; %s", move->name);
  move->make (self, get_page (self->tab), move->name);
  hbx_view_test_settle ();
  after = dup_bytes (self);
  if (!g_bytes_equal (before, after))
    g_hash_table_remove (deck->idle, move->name);
}

static void
add_moves (Deck *deck, const HbxMove *moves)
{
  for (const HbxMove *move = moves; move->name != NULL; move++) {
    for (guint i = 0; i < move->weight; i++)
      g_ptr_array_add (deck->moves, (gpointer) move);
    if (move->edits)
      g_hash_table_add (deck->idle, (gpointer) move->name);
  }
}

static void
write_folder (const HbxTwinsPlan *plan, const char *folder)
{
  g_autofree char *path = hbx_test_scratch_path (folder);

  g_assert_cmpint (g_mkdir_with_parents (path, 0777), ==, 0);
  plan->write (folder);
}

void
hbx_twins_play (gconstpointer data)
{
  const HbxTwinsPlan *plan = data;
  g_autoptr (HbxApplication) application = hbx_application_new (NULL);
  g_autoptr (GPtrArray) moves = g_ptr_array_new ();
  g_autoptr (GPtrArray) left = g_ptr_array_new ();
  g_autoptr (GHashTable) idle = g_hash_table_new (g_str_hash, g_str_equal);
  HbxWindow *window = hbx_view_test_new_window (application);
  HbxWindow *other = hbx_view_test_new_window (application);
  Deck deck = { moves, left, idle };
  g_autofree const char **names = NULL;

  add_moves (&deck, plan->moves);
  add_moves (&deck, common_moves);
  write_folder (plan, "twin");
  gtk_window_present (GTK_WINDOW (other));
  gtk_window_present (GTK_WINDOW (window));

  for (guint32 seed = 1; seed <= plan->seeds * (g_test_slow () ? SLOW_FACTOR : 1); seed++) {
    g_autoptr (GRand) random = g_rand_new_with_seed (seed);
    g_autoptr (GString) log = g_string_new (NULL);
    HbxTwins self = { random, NULL, log, GTK_INVALID_LIST_POSITION };

    g_string_printf (log, "Seed %u", seed);
    write_folder (plan, "live");
    self.tab = open_tab (window, "live", plan->file);
    for (guint step = 0; step < STEPS; step++) {
      g_string_append (log, "\nStep");
      for (guint count = hbx_twins_pick (&self, MAX_MOVES_IN_STEP) + 1; count > 0; count--)
        make_move (&self, &deck);
      check (&self, plan, other);
    }
    hbx_window_remove_tab (window, self.tab);
  }

  /* A move that never changes anything tests nothing. */
  names = (const char **) g_hash_table_get_keys_as_array (idle, NULL);
  g_assert_cmpstr (names[0], ==, NULL);
  gtk_window_destroy (GTK_WINDOW (other));
  gtk_window_destroy (GTK_WINDOW (window));
  hbx_view_test_settle ();
}
