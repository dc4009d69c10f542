/* Each edit of each body and piece gives the same bytes by --set, apply, the inspector and a batch.
 * The dry run's lines, written into the old bytes here, give those bytes too. */
#include <glib/gstdio.h>

#include "hbx-batch-form.h"
#include "hbx-batch.h"
#include "hbx-body-batch.h"
#include "hbx-body-fields.h"
#include "hbx-body-table.h"
#include "hbx-chooser.h"
#include "hbx-filter-row.h"
#include "hbx-mesh-document.h"
#include "hbx-mesh-page.h"
#include "hbx-open.h"
#include "hbx-physics.h"
#include "hbx-routes.h"
#include "hbx-test-meshes.h"
#include "hbx-value-entry.h"
#include "hbx-view-test.h"

#define MASS "5"

typedef struct {
  const char *key;
  const char *text;
  gboolean of_body, in_listing, in_batch;
  int choice; /* in a dropdown */
} Edit;

static const Edit edits[] = {
  { "layer", "14", FALSE, TRUE, TRUE, 14 },
  { "part", "5", FALSE, TRUE, TRUE, 5 },
  { "link", "true", FALSE, TRUE, TRUE, TRUE },
  { "no_collision", "true", FALSE, TRUE, TRUE, TRUE },
  { "scaled", "true", FALSE, TRUE, TRUE, TRUE },
  { "group", "9", FALSE, TRUE, TRUE },
  { "value", "0x00032304" },
  { "mass", "2.5", TRUE, TRUE },
  { "friction", "0.75", TRUE, TRUE, TRUE },
  { "restitution", "0.9", TRUE, TRUE, TRUE },
  { "max_linear_velocity", "9", TRUE, TRUE, TRUE },
  { "motion", "2", TRUE, TRUE, TRUE, 2 },
  { "quality", "6", TRUE, TRUE, TRUE, 6 },
  { "response", "2", TRUE, TRUE, TRUE, 2 },
  { "object_flags", "5", TRUE, TRUE, TRUE },
  { "object_notify", "true", TRUE, FALSE, TRUE, TRUE },
  { "bsx_ragdoll", "true", TRUE, FALSE, TRUE, TRUE },
  { "material", "12", FALSE, FALSE, TRUE, 12 },
  { "preset", "static", TRUE, FALSE, TRUE, HBX_PRESET_STATIC },
  { "preset", "animated", TRUE, FALSE, TRUE, HBX_PRESET_ANIMATED },
  { "preset", "clutter", TRUE, FALSE, TRUE, HBX_PRESET_CLUTTER },
  { "preset", "weapon", TRUE, FALSE, TRUE, HBX_PRESET_WEAPON },
  { "preset", "noncollidable", TRUE, FALSE, TRUE, HBX_PRESET_NONCOLLIDABLE },
  { "preset", "props", TRUE, FALSE, TRUE, HBX_PRESET_PROPS },
  { "preset", "limb", TRUE, FALSE, TRUE, HBX_PRESET_LIMB },
};

typedef struct {
  char *path;
  GBytes *original;
  HbxMesh *mesh; /* never edited */
  HbxDocument *document;
  GtkWindow *window;
  guint n_written, n_refused;
} Fixture;

static void
set_up (Fixture *f, gconstpointer game)
{
  f->original = hbx_test_build_faults (GPOINTER_TO_INT (game));
  f->path = hbx_test_write ("faults.nif", f->original);
  f->mesh = hbx_mesh_new (f->original, NULL);
  f->document = hbx_test_open (f->path, HBX_GAME_DETECT, NULL, NULL);
  f->window = hbx_view_test_show (g_object_new (HBX_TYPE_MESH_PAGE, "document", f->document, NULL));
}

static void
tear_down (Fixture *f, gconstpointer game)
{
  gtk_window_destroy (f->window);
  hbx_view_test_settle ();
  g_object_unref (f->document);
  hbx_mesh_unref (f->mesh);
  g_bytes_unref (f->original);
  g_free (f->path);
}

/* Replaying the dry run */

static guint32
read_integer (const char *text)
{
  return g_str_equal (text, "true") + (guint32) g_ascii_strtoull (text, NULL, 0);
}

static void
replay_filter (guint8 *data, const HbxFilterSite *site, HbxFilterField field,
               const HbxPreviewLine *line)
{

  hbx_store_u32 (data + site->offset, hbx_filter_set (hbx_load_u32 (data + site->offset), field,
                                                      read_integer (line->after)));
}

/* Rows of floats are 16 bytes apart. */
static void
store_floats (guint8 *at, const char *text)
{
  g_auto (GStrv) numbers = g_regex_split_simple (";? ", text, 0, 0);

  for (gsize i = 0; numbers[i] != NULL; i++)
    hbx_store_f32 (at + i / 3 * 16 + i % 3 * 4, (float) g_ascii_strtod (numbers[i], NULL));
}

static void
replay_physics (const HbxMesh *mesh, guint8 *data, const HbxBody *body, const HbxPreviewLine *line)
{
  static const struct {
    const char *key;
    int offsets[2]; /* from the second filter: before Skyrim, and in it */
    gboolean is_byte;
  } places[] = {
    { "inertia", { 80, 80 } },
    { "centre", { 128, 128 } },
    { "mass", { 144, 144 } },
    { "friction", { 156, 164 } },
    { "restitution", { 160, 172 } },
    { "response", { -8, -8 }, TRUE },
    { "response_copy", { 8, 12 }, TRUE },
    { "max_linear_velocity", { 164, 176 } },
    { "motion", { 176, 188 }, TRUE },
    { "deactivator", { 177, 189 }, TRUE },
    { "solver", { 178, 190 }, TRUE },
    { "quality", { 179, 191 }, TRUE },
  };
  gsize i = 0;
  guint8 *at;

  if (g_str_equal (line->field, "object_flags")) {
    data[mesh->nif->blocks[body->block + 1].offset + 4] = read_integer (line->after);
    return;
  }
  while (i < G_N_ELEMENTS (places) && !g_str_equal (places[i].key, line->field))
    i++;
  g_assert_cmpuint (i, <, G_N_ELEMENTS (places));
  at = data + body->copy->offset + places[i].offsets[mesh->nif->game >= HBX_GAME_SKYRIM];
  if (places[i].is_byte)
    *at = read_integer (line->after);
  else
    store_floats (at, line->after);
}

static void
replay (const HbxMesh *mesh, guint8 *data, const HbxPreviewLine *line)
{
  guint32 block = hbx_route_find_number (line->subject, "block ");
  const HbxFilterSite *site =
      hbx_mesh_find_site (mesh, block, MAX (hbx_route_find_number (line->subject, "piece "), 0));
  HbxFilterField field = 0;
  guint before = read_integer (line->before);

  g_assert_cmpstr (line->before, !=, line->after);
  while (field < HBX_N_FILTER_FIELDS &&
         !g_str_equal (hbx_filter_get_field (field)->key, line->field))
    field++;
  if (g_str_equal (line->field, "material")) {
    double material;

    g_assert_true (hbx_field_parse_number (hbx_body_find_field ("material"), line->after,
                                           mesh->nif->game, &material, NULL));
    hbx_store_u32 (
        data + hbx_mesh_find_shape (mesh, block, hbx_route_find_number (line->subject, "shape "))
                   ->material,
        (guint32) material);
  } else if (g_str_equal (line->field, "bsx")) {
    HbxNifBlock flags = mesh->nif->blocks[block];

    hbx_store_u32 (data + flags.offset + flags.size - 4, read_integer (line->after));
  } else if (field == HBX_N_FILTER_FIELDS) {
    replay_physics (mesh, data, site->body, line);
  } else {
    if (g_str_has_suffix (line->subject, "second copy"))
      site = site->body->copy;
    g_assert_cmpuint (hbx_filter_get (hbx_mesh_get_filter (mesh, site), field), ==, before);
    replay_filter (data, site, field, line);
    /* A body's line stands for both its copies where they agreed. */
    if (site->slot == HBX_SLOT_BODY &&
        hbx_filter_get (hbx_mesh_get_filter (mesh, site->body->copy), field) == before)
      replay_filter (data, site->body->copy, field, line);
  }
}

static void
assert_lines_give (Fixture *f, const GArray *lines, GBytes *expected)
{
  gsize size = f->mesh->nif->size;
  guint8 *data = g_memdup2 (f->mesh->nif->data, size);
  g_autoptr (GBytes) replayed = g_bytes_new_take (data, size);

  for (guint i = 0; i < lines->len; i++)
    replay (f->mesh, data, &g_array_index (lines, HbxPreviewLine, i));
  hbx_test_assert_same_bytes (replayed, expected);
}

/* The routes */

static gboolean
needs_mass (Fixture *f, const HbxFilterSite *site, const Edit *edit)
{
  HbxPhysics physics;

  return g_str_equal (edit->key, "preset") && hbx_preset_falls (edit->choice) &&
         hbx_mesh_get_physics (f->mesh, site->body, &physics) && physics.mass == 0;
}

static GPtrArray *
list_arguments (Fixture *f, const HbxFilterSite *site, const Edit *edit)
{
  GPtrArray *arguments = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (arguments, g_strdup_printf ("--where=block=%u", site->block));
  if (site->slot == HBX_SLOT_SHAPE) {
    g_ptr_array_add (arguments, g_strdup ("--where=slot=shape"));
    g_ptr_array_add (arguments, g_strdup_printf ("--where=index=%u", site->index));
  }
  g_ptr_array_add (arguments, g_strdup_printf ("--set=%s=%s", edit->key, edit->text));
  if (needs_mass (f, site, edit))
    g_ptr_array_add (arguments, g_strdup ("--set=mass=" MASS));
  return arguments;
}

static void
check_apply (Fixture *f, const HbxFilterSite *site, const Edit *edit, GBytes *expected)
{
  g_autofree char *item = g_strdup_printf ("{\"%s\":%s}", edit->key, edit->text);
  g_autofree char *filters = hbx_route_build_array (f->mesh->n_sites, site - f->mesh->sites, item);
  g_autofree char *json = g_strdup_printf ("{\"filters\":%s}", filters);

  hbx_route_assert_apply (f->path, json, expected);
}

static void
use_control (GtkWidget *form, const Edit *edit)
{
  GtkWidget *control = hbx_view_test_find_field (form, edit->key);

  if (HBX_IS_CHOOSER (control))
    g_signal_emit_by_name (control, "picked", (gint64) edit->choice);
  else if (HBX_IS_VALUE_ENTRY (control))
    hbx_value_entry_enter (HBX_VALUE_ENTRY (control), edit->text);
  else
    gtk_widget_activate (control);
}

static void
check_inspector (Fixture *f, HbxFilterRow *row, const Edit *edit, GBytes *expected)
{
  GtkWidget *inspector = hbx_view_test_find (f->window, "inspector");
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();

  g_ptr_array_add (rows, row);
  hbx_body_table_select (hbx_view_test_find (f->window, "table"), rows);
  use_control (inspector, edit);
  if (gtk_widget_is_visible (hbx_view_test_find (inspector, "cancel")))
    hbx_value_entry_enter (hbx_view_test_find (inspector, "mass"), MASS);
  hbx_value_entry_revert (hbx_view_test_find (inspector, "mass"));
  hbx_route_assert_edited (f->document, expected);
}

static HbxBatch *
plan_batch (Fixture *f, const HbxFilterSite *site, const Edit *edit, const HbxInput *input)
{
  g_autofree char *folder = hbx_test_scratch_path ("batch");
  g_autoptr (GArray) bodies = g_array_new (FALSE, FALSE, sizeof (HbxBatchBody));
  GtkWidget *form = g_object_new (HBX_TYPE_BATCH_FORM, NULL);
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "child", form, NULL);
  HbxBatchBody body = { input, site->block, hbx_mesh_get_filter (f->mesh, site),
                        f->mesh->nif->game };
  g_autoptr (HbxEdit) chosen = NULL;
  HbxBatch *batch;

  g_array_append_val (bodies, body);
  hbx_batch_form_set_bodies (HBX_BATCH_FORM (form), bodies);
  if (g_str_equal (edit->key, "preset"))
    gtk_stack_set_visible_child_name (hbx_view_test_find (form, "stack"), "preset");
  use_control (form, edit);
  if (needs_mass (f, site, edit))
    hbx_value_entry_enter (hbx_view_test_find (form, "mass"), MASS);
  chosen = hbx_batch_form_dup_edit (HBX_BATCH_FORM (form));
  batch = hbx_batch_new_for_bodies (bodies, chosen, folder);
  gtk_window_destroy (window);
  hbx_batch_run (batch, HBX_BATCH_PLAN, NULL);
  return batch;
}

static void
check_batch (Fixture *f, const HbxFilterSite *site, const Edit *edit, GBytes *expected)
{
  g_autoptr (GArray) inputs = hbx_inputs_collect ((const char *[]){ f->path, NULL }, NULL);
  g_autoptr (HbxBatch) batch = plan_batch (f, site, edit, &g_array_index (inputs, HbxInput, 0));
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (HbxPreviewLine));
  const HbxBatchReport *report = hbx_batch_get_report (batch);

  g_assert_cmpuint (report->skipped->len, ==, expected == NULL);
  for (guint i = 0; i < report->changes->len; i++)
    g_array_append_val (lines, g_array_index (report->changes, HbxBatchChange, i).line);
  assert_lines_give (f, lines, expected != NULL ? expected : f->original);

  hbx_batch_run (batch, HBX_BATCH_WRITE, NULL);
  report = hbx_batch_get_report (batch);
  g_assert_cmpuint (report->written->len, ==, lines->len > 0);
  if (lines->len > 0) {
    hbx_test_assert_file_holds (report->written->pdata[0], expected);
    g_assert_cmpint (g_remove (report->written->pdata[0]), ==, 0);
  }
}

static void
check_row (Fixture *f, HbxFilterRow *row)
{
  const HbxFilterSite *shown = hbx_filter_row_get_site (row);
  const HbxFilterSite *site = hbx_mesh_find_site (f->mesh, shown->block, shown->index);

  for (const Edit *edit = edits; edit < edits + G_N_ELEMENTS (edits); edit++) {
    g_autoptr (GPtrArray) arguments = list_arguments (f, site, edit);
    g_autoptr (GBytes) expected = NULL;
    g_autoptr (GArray) lines = NULL;

    if (edit->of_body && site->slot == HBX_SLOT_SHAPE)
      continue;
    g_test_message ("block %u, filter %u: %s=%s", site->block, site->index, edit->key, edit->text);
    expected = hbx_route_set (f->path, arguments);
    f->n_refused += expected == NULL;
    f->n_written += expected != NULL && !g_bytes_equal (expected, f->original);

    lines = hbx_route_dry_run (f->path, arguments);
    assert_lines_give (f, lines, expected != NULL ? expected : f->original);
    check_inspector (f, row, edit, expected);
    if (edit->in_listing)
      check_apply (f, site, edit, expected);
    if (edit->in_batch && site->slot != HBX_SLOT_SHAPE)
      check_batch (f, site, edit, expected);
  }
}

static void
test_routes (Fixture *f, gconstpointer game)
{
  GListModel *bodies = hbx_mesh_document_get_rows (HBX_MESH_DOCUMENT (f->document));

  for (guint i = 0; i < g_list_model_get_n_items (bodies); i++) {
    g_autoptr (HbxFilterRow) body = g_list_model_get_item (bodies, i);
    GListModel *pieces = hbx_filter_row_get_children (body);

    check_row (f, body);
    for (guint j = 0; pieces != NULL && j < g_list_model_get_n_items (pieces); j++) {
      g_autoptr (HbxFilterRow) piece = g_list_model_get_item (pieces, j);

      check_row (f, piece);
    }
  }
  /* Of six bodies and five pieces, only the two triangle meshes refuse: the four presets that fall.
   */
  g_assert_cmpuint (f->n_refused, ==, 8);
  g_assert_cmpuint (f->n_written, ==, 6 * G_N_ELEMENTS (edits) + 5 * 8 - 8);
}

int
main (int argc, char **argv)
{
  static const HbxGame games[] = { HBX_GAME_OBLIVION, HBX_GAME_FALLOUT3, HBX_GAME_SKYRIMSE };
  gsize first = 0;

  hbx_view_test_init (&argc, &argv);
#ifdef __SANITIZE_ADDRESS__
  /* Each game takes over a minute there, and the last has the most fields. */
  first = g_test_slow () ? 0 : G_N_ELEMENTS (games) - 1;
#endif
  for (gsize i = first; i < G_N_ELEMENTS (games); i++) {
    g_autofree char *name = g_strconcat ("/routes/mesh/", hbx_game_get_id (games[i]), NULL);

    g_test_add (name, Fixture, GINT_TO_POINTER (games[i]), set_up, test_routes, tear_down);
  }
  return g_test_run ();
}
