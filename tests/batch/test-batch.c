/* Planning, writing and undoing a batch. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "hbx-batch.h"
#include "hbx-body-batch.h"
#include "hbx-body-fields.h"
#include "hbx-contents.h"
#include "hbx-drifted-sample.h"
#include "hbx-mesh-rules.h"
#include "hbx-pending-edit.h"
#include "hbx-test.h"

static HbxEdit *
parse (const char *first, const char *second)
{
  return hbx_edit_parse (NULL, (const char *[]){ first, second, NULL }, NULL);
}
static char *
put (const char *name, GBytes *bytes)
{
  g_autofree char *path = hbx_test_scratch_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0777), ==, 0);
  return hbx_test_write (name, bytes);
}

static void
add_bodies (GArray *bodies, const HbxInput *input)
{
  g_auto (HbxContents) contents = { 0 };
  g_autoptr (GArray) findings = NULL;

  g_assert_true (hbx_contents_read (&contents, input, HBX_READ_AS (HBX_GAME_DETECT), NULL));
  findings = hbx_mesh_check (contents.mesh, contents.context.game, NULL);
  for (guint i = 0; i < contents.mesh->n_bodies; i++) {
    const HbxBody *found = &contents.mesh->bodies[i];
    HbxBatchBody body = { input, found->block, hbx_mesh_get_filter (contents.mesh, found->filter),
                          contents.context.game };

    for (guint j = 0; j < findings->len; j++)
      if (g_array_index (findings, HbxFinding, j).body == body.block)
        body.rules |= hbx_mark_get_bit (g_array_index (findings, HbxFinding, j).rule);
    g_array_append_val (bodies, body);
  }
}

/* For every body below "mod", in place or to the scratch folder @output. Takes @edit. */
static HbxBatch *
new_batch (HbxEdit *edit, const char *output)
{
  g_autoptr (HbxEdit) taken = edit;
  g_autofree char *mod = hbx_test_scratch_path ("mod");
  g_autofree char *folder = output != NULL ? hbx_test_scratch_path (output) : NULL;
  g_autoptr (GArray) inputs = hbx_inputs_collect ((const char *[]){ mod, NULL }, NULL);
  g_autoptr (GArray) bodies = g_array_new (FALSE, FALSE, sizeof (HbxBatchBody));

  for (guint i = 0; i < inputs->len; i++)
    add_bodies (bodies, &g_array_index (inputs, HbxInput, i));
  return hbx_batch_new_for_bodies (bodies, taken, folder);
}

static void
assert_outcome (HbxBatch *batch, guint written, guint skipped, const char *reason)
{
  const HbxBatchReport *report = hbx_batch_get_report (batch);

  g_assert_cmpuint (report->written->len, ==, written);
  g_assert_cmpuint (report->skipped->len, ==, skipped);
  if (reason != NULL && strstr (report->skipped->pdata[0], reason) == NULL)
    g_assert_cmpstr (report->skipped->pdata[0], ==, reason);
}

static gboolean
exists (const char *name)
{
  g_autofree char *path = hbx_test_scratch_path (name);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static HbxEdit *
new_fix (HbxRule rule)
{
  HbxEdit *edit = hbx_edit_new ();

  hbx_edit_add_fix (edit, rule, HBX_FIX_FIRST);
  return edit;
}

/* Undoes the last batch, while the file at @unsaved, if any, is open with edits. */
static void
assert_undo (const char *unsaved, guint restored, guint skipped, const char *reason)
{
  g_autoptr (HbxBatch) batch = hbx_batch_new_undo (hbx_journal_open_last (NULL), NULL);

  hbx_batch_set_unsaved (batch, (const char *[]){ unsaved, NULL });
  hbx_batch_run (batch, HBX_BATCH_WRITE, NULL);
  assert_outcome (batch, restored, skipped, reason);
}

static void
test_fix_and_undo (void)
{
  g_autoptr (HbxDocument) document = hbx_test_open_drifted ();
  g_autoptr (GBytes) drifted = hbx_document_dup_bytes (document, NULL);
  g_autoptr (GBytes) sound = hbx_sample_build (HBX_SAMPLE_SKELETON);
  g_autofree char *a = put ("mod/a.nif", drifted);
  g_autofree char *b = put ("mod/b.nif", sound);
  g_autoptr (HbxBatch) batch = new_batch (new_fix (HBX_RULE_COPIES_DIFFER), NULL);
  const GArray *changes = hbx_batch_get_report (batch)->changes;
  const HbxBatchChange *change;

  hbx_batch_run (batch, HBX_BATCH_PLAN, NULL);
  g_assert_cmpuint (changes->len, ==, 1);
  change = &g_array_index (changes, HbxBatchChange, 0);
  g_assert_cmpstr (change->file, ==, "a.nif");
  g_assert_true (g_str_has_suffix (change->line.subject, "second copy"));
  g_assert_cmpstr (change->line.before, ==, "4 Clutter");
  g_assert_cmpstr (change->line.after, ==, "8 Biped");
  hbx_test_assert_file_holds (a, drifted);

  hbx_batch_run (batch, HBX_BATCH_WRITE, NULL);
  assert_outcome (batch, 1, 0, NULL);
  g_assert_cmpuint (hbx_batch_count_written (batch, (const char *[]){ a, b, NULL }), ==, 1);
  hbx_test_assert_file_holds (a, sound);
  assert_undo (NULL, 1, 0, NULL);
  hbx_test_assert_file_holds (a, drifted);
  g_assert_false (hbx_journal_exists ());
}

static void
test_skipping (void)
{
  g_autoptr (GBytes) scene = hbx_sample_build (HBX_SAMPLE_SCENE);
  g_autoptr (GBytes) other = hbx_sample_build (HBX_SAMPLE_SKELETON);
  g_autoptr (GBytes) cut = g_bytes_new_from_bytes (scene, 0, 200);
  g_autofree char *a = put ("mod/a.nif", scene);
  g_autofree char *b = put ("mod/b.nif", scene);
  g_autofree char *c = put ("mod/c.nif", scene);
  g_autofree char *d = put ("mod/d.nif", scene);
  g_autoptr (HbxBatch) batch = new_batch (parse ("group=7", NULL), NULL);

  g_free (put ("mod/a.nif", cut));
  hbx_batch_run (batch, HBX_BATCH_PLAN, NULL);
  assert_outcome (batch, 0, 1, "a.nif");
  g_free (put ("mod/b.nif", other));
  hbx_batch_run (batch, HBX_BATCH_WRITE, NULL);
  assert_outcome (batch, 2, 1, "b.nif: the file has changed since the preview");
  hbx_test_assert_file_holds (a, cut);
  hbx_test_assert_file_holds (b, other);

  g_free (put ("mod/c.nif", other));
  assert_undo (d, 0, 2, "changed since the batch wrote it");
  assert_undo (NULL, 1, 1, "changed since the batch wrote it");
  hbx_test_assert_file_holds (c, other);
  hbx_test_assert_file_holds (d, scene);
}

/* A DLL's call cannot be taken over as a shared library's can. */
#ifndef G_OS_WIN32
/* What another program writes to mod/a.nif during the next flush, which is a write's slow part. */
static GBytes *written_meanwhile;

int
fsync (int fd)
{
  GBytes *bytes = g_steal_pointer (&written_meanwhile);

  if (bytes != NULL)
    g_free (put ("mod/a.nif", bytes));
  return fdatasync (fd);
}

static void
test_change_during_undo (void)
{
  g_autoptr (GBytes) scene = hbx_sample_build (HBX_SAMPLE_SCENE);
  g_autoptr (GBytes) other = hbx_sample_build (HBX_SAMPLE_SKELETON);
  g_autofree char *a = put ("mod/a.nif", scene);
  g_autoptr (HbxBatch) batch = new_batch (parse ("group=7", NULL), NULL);

  hbx_batch_run (batch, HBX_BATCH_PLAN, NULL);
  hbx_batch_run (batch, HBX_BATCH_WRITE, NULL);
  written_meanwhile = other;
  assert_undo (NULL, 0, 1, "has changed");
  g_assert_null (written_meanwhile);
  hbx_test_assert_file_holds (a, other);
}
#endif

static void
test_unsaved_and_cancel (void)
{
  g_autoptr (GBytes) scene = hbx_sample_build (HBX_SAMPLE_SCENE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *a = put ("mod/a.nif", scene);
  g_autoptr (HbxBatch) batch = new_batch (parse ("group=7", NULL), NULL);
  g_autoptr (HbxBatch) stopped = new_batch (parse ("group=7", NULL), NULL);

  hbx_batch_run (batch, HBX_BATCH_PLAN, NULL);
  hbx_batch_set_unsaved (batch, (const char *[]){ a, NULL });
  hbx_batch_run (batch, HBX_BATCH_WRITE, NULL);
  assert_outcome (batch, 0, 1, "unsaved edits");

  hbx_batch_run (stopped, HBX_BATCH_PLAN, NULL);
  g_cancellable_cancel (cancellable);
  hbx_batch_run (stopped, HBX_BATCH_WRITE, cancellable);
  assert_outcome (stopped, 0, 0, NULL);
  hbx_test_assert_file_holds (a, scene);
}

static void
test_another_folder (void)
{
  g_autoptr (GBytes) scene = hbx_sample_build (HBX_SAMPLE_SCENE);
  g_autoptr (GBytes) old = g_bytes_new_static ("old", 3);
  g_autofree char *a = put ("mod/meshes/a.nif", scene);
  g_autofree char *replaced = put ("out/Meshes/A.NIF", old);

  g_free (put ("mod/meshes/new/deep/b.nif", scene));
  g_free (put ("mod/meshes/new/deep/c.nif", scene));
  for (int i = 0; i < 2; i++) {
    g_autoptr (HbxBatch) batch = new_batch (parse ("group=7", NULL), i == 0 ? "out" : "out/Meshes");

    hbx_batch_run (batch, HBX_BATCH_PLAN, NULL);
    g_assert_cmpstrv (hbx_batch_get_report (batch)->replaced->pdata,
                      ((const char *[]){ replaced, NULL }));
    g_assert_false (exists ("out/Meshes/new"));
    hbx_batch_run (batch, HBX_BATCH_WRITE, NULL);
    assert_outcome (batch, 3, 0, NULL);
    g_assert_true (exists ("out/Meshes/new/deep/b.nif"));
    hbx_test_assert_file_holds (a, scene);

    assert_undo (NULL, 3, 0, NULL);
    hbx_test_assert_file_holds (replaced, old);
    g_assert_false (exists ("out/Meshes/new"));
  }
}

static void
test_unannounced_file_stays (void)
{
  g_autoptr (GBytes) scene = hbx_sample_build (HBX_SAMPLE_SCENE);
  g_autoptr (HbxBatch) batch = NULL;
  g_autofree char *late = NULL;

  g_free (put ("mod/a.nif", scene));
  g_free (put ("mod/b:stream.nif", scene));
  batch = new_batch (parse ("group=7", NULL), "out");
  hbx_batch_run (batch, HBX_BATCH_PLAN, NULL);
  assert_outcome (batch, 0, 1, "could lead out of the folder");
  late = put ("out/a.nif", scene);
  hbx_batch_run (batch, HBX_BATCH_WRITE, NULL);
  assert_outcome (batch, 0, 1, "changed since the preview");
  hbx_test_assert_file_holds (late, scene);
}

/* The form shows the numbers of one game, and a body of another goes by the name. */
static gboolean
set_oblivion_layer (int layer, HbxFilter *filter, GError **error)
{
  g_autoptr (HbxPendingEdit) pending = g_object_new (HBX_TYPE_PENDING_EDIT, NULL);
  g_autoptr (GArray) bodies = g_array_new (FALSE, FALSE, sizeof (HbxBatchBody));
  g_autoptr (HbxEdit) edit = hbx_edit_new ();
  guint n_others;

  g_array_append_vals (bodies, &(HbxBatchBody){ .game = HBX_GAME_OBLIVION }, 1);
  hbx_pending_edit_set_bodies (pending, bodies, &n_others);
  g_object_set (pending, "layer", layer, NULL);
  hbx_pending_edit_add_to (pending, edit, FALSE);
  return hbx_edit_apply_to_filter (edit, filter, HBX_GAME_FALLOUT3, HBX_BLAME_NOTHING, error);
}

static void
test_layer_by_name (void)
{
  const HbxField *layer = hbx_filter_get_field (HBX_FILTER_LAYER);
  double fallout, oblivion;
  HbxFilter filter = 0;
  g_autoptr (GError) error = NULL;

  g_assert_true (hbx_field_parse_number (layer, "ItemPick", HBX_GAME_OBLIVION, &oblivion, NULL));
  g_assert_true (hbx_field_parse_number (layer, "ItemPick", HBX_GAME_FALLOUT3, &fallout, NULL));
  g_assert_cmpfloat (oblivion, !=, fallout);
  g_assert_true (set_oblivion_layer ((int) oblivion, &filter, NULL));
  g_assert_cmpfloat (filter, ==, fallout);
  g_assert_false (set_oblivion_layer (19, &filter, &error));
  hbx_test_assert_message (error, "no layer called “Stairs”");
}

static void
test_preset_refuses_some (void)
{
  g_autoptr (GBytes) scene = hbx_sample_build (HBX_SAMPLE_SCENE);
  g_autofree char *a = put ("mod/a.nif", scene);
  g_autoptr (HbxBatch) batch = new_batch (parse ("preset=clutter", "mass=2.5"), NULL);
  const HbxBatchReport *report = hbx_batch_get_report (batch);
  guint masses = 0;

  hbx_batch_run (batch, HBX_BATCH_PLAN, NULL);
  g_assert_cmpuint (report->skipped->len, >, 0);
  for (guint i = 0; i < report->changes->len; i++) {
    const HbxPreviewLine *change = &g_array_index (report->changes, HbxBatchChange, i).line;

    masses += g_str_equal (change->field, "mass") && g_str_equal (change->after, "2.5");
  }
  g_assert_cmpuint (masses, >, 0);
  hbx_batch_run (batch, HBX_BATCH_WRITE, NULL);
  assert_outcome (batch, 1, 0, NULL);
  assert_undo (NULL, 1, 0, NULL);
  hbx_test_assert_file_holds (a, scene);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/batch/fix-and-undo", test_fix_and_undo);
  g_test_add_func ("/batch/skipping", test_skipping);
#ifndef G_OS_WIN32
  g_test_add_func ("/batch/change-during-undo", test_change_during_undo);
#endif
  g_test_add_func ("/batch/unsaved-and-cancel", test_unsaved_and_cancel);
  g_test_add_func ("/batch/another-folder", test_another_folder);
  g_test_add_func ("/batch/unannounced-file-stays", test_unannounced_file_stays);
  g_test_add_func ("/batch/layer-by-name", test_layer_by_name);
  g_test_add_func ("/batch/preset-refuses-some", test_preset_refuses_some);
  return g_test_run ();
}
