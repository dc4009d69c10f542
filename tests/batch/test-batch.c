/* Planning, writing and undoing a batch. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "hbx-batch.h"
#include "hbx-contents.h"
#include "hbx-drifted-sample.h"
#include "hbx-mesh-rules.h"
#include "hbx-test.h"

static const HbxBatchOperation set_group = { HBX_BATCH_FIELDS, { 0xFFFF0000, 0x00070000 } };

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

  g_assert_true (hbx_contents_read (&contents, input, HBX_GAME_DETECT, NULL));
  findings = hbx_mesh_check (contents.mesh, contents.game);
  for (guint i = 0; i < contents.mesh->n_bodies; i++) {
    const HbxBody *found = &contents.mesh->bodies[i];
    HbxBatchBody body = { input, found->block, hbx_mesh_get_filter (contents.mesh, found->filter),
                          contents.game };

    for (guint j = 0; j < findings->len; j++)
      if (g_array_index (findings, HbxFinding, j).body == body.block)
        body.rules |= (guint64) 1 << g_array_index (findings, HbxFinding, j).rule;
    g_array_append_val (bodies, body);
  }
}

/* For every body below "mod", in place or to the scratch folder @output. */
static HbxBatch *
new_batch (const HbxBatchOperation *operation, const char *output)
{
  g_autofree char *mod = hbx_test_scratch_path ("mod");
  g_autofree char *folder = output != NULL ? hbx_test_scratch_path (output) : NULL;
  g_autoptr (GArray) inputs = hbx_inputs_collect ((const char *[]){ mod, NULL }, NULL);
  g_autoptr (GArray) bodies = g_array_new (FALSE, FALSE, sizeof (HbxBatchBody));

  for (guint i = 0; i < inputs->len; i++)
    add_bodies (bodies, &g_array_index (inputs, HbxInput, i));
  return hbx_batch_new (bodies, operation, folder);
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

static void
test_fix_and_undo (void)
{
  g_autoptr (HbxDocument) document = hbx_test_open_drifted ();
  g_autoptr (GBytes) drifted = hbx_document_dup_bytes (document, NULL);
  g_autoptr (GBytes) sound = hbx_sample_build (HBX_SAMPLE_SKELETON);
  g_autofree char *a = put ("mod/a.nif", drifted);
  g_autofree char *b = put ("mod/b.nif", sound);
  g_autoptr (HbxBatch) batch =
      new_batch (&(HbxBatchOperation){ HBX_BATCH_FIX, .rule = HBX_RULE_COPIES_DIFFER }, NULL);
  const GArray *changes = hbx_batch_get_report (batch)->changes;
  const HbxBatchChange *change;

  hbx_batch_plan (batch, NULL);
  g_assert_cmpuint (changes->len, ==, 1);
  change = &g_array_index (changes, HbxBatchChange, 0);
  g_assert_cmpstr (change->file, ==, "a.nif");
  g_assert_true (g_str_has_suffix (change->alteration.subject, "second copy"));
  g_assert_cmpstr (change->alteration.before, ==, "4 Clutter");
  g_assert_cmpstr (change->alteration.after, ==, "8 Biped");
  hbx_test_assert_file_holds (a, drifted);

  hbx_batch_write (batch, NULL);
  assert_outcome (batch, 1, 0, NULL);
  g_assert_cmpuint (hbx_batch_count_written (batch, (const char *[]){ a, b, NULL }), ==, 1);
  hbx_test_assert_file_holds (a, sound);
  hbx_batch_undo (batch, NULL);
  hbx_test_assert_file_holds (a, drifted);
  g_assert_false (hbx_batch_can_undo (batch));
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
  g_autoptr (HbxBatch) batch = new_batch (&set_group, NULL);

  g_free (put ("mod/a.nif", cut));
  hbx_batch_plan (batch, NULL);
  assert_outcome (batch, 0, 1, "a.nif");
  g_free (put ("mod/b.nif", other));
  hbx_batch_write (batch, NULL);
  assert_outcome (batch, 2, 1, "b.nif: the file has changed since the preview");
  hbx_test_assert_file_holds (a, cut);
  hbx_test_assert_file_holds (b, other);

  g_free (put ("mod/c.nif", other));
  hbx_batch_set_unsaved (batch, (const char *[]){ d, NULL });
  hbx_batch_undo (batch, NULL);
  assert_outcome (batch, 0, 2, "unsaved edits");
  hbx_batch_set_unsaved (batch, (const char *[]){ NULL });
  hbx_batch_undo (batch, NULL);
  assert_outcome (batch, 1, 1, "changed since the batch wrote it");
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
  g_autoptr (HbxBatch) batch = new_batch (&set_group, NULL);

  hbx_batch_plan (batch, NULL);
  hbx_batch_write (batch, NULL);
  written_meanwhile = other;
  hbx_batch_undo (batch, NULL);
  g_assert_null (written_meanwhile);
  hbx_test_assert_file_holds (a, other);
  assert_outcome (batch, 0, 1, "has changed");
}
#endif

static void
test_unsaved_and_cancel (void)
{
  g_autoptr (GBytes) scene = hbx_sample_build (HBX_SAMPLE_SCENE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *a = put ("mod/a.nif", scene);
  g_autoptr (HbxBatch) batch = new_batch (&set_group, NULL);
  g_autoptr (HbxBatch) stopped = new_batch (&set_group, NULL);

  hbx_batch_plan (batch, NULL);
  hbx_batch_set_unsaved (batch, (const char *[]){ a, NULL });
  hbx_batch_write (batch, NULL);
  assert_outcome (batch, 0, 1, "unsaved edits");

  hbx_batch_plan (stopped, NULL);
  g_cancellable_cancel (cancellable);
  hbx_batch_write (stopped, cancellable);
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
    g_autoptr (HbxBatch) batch = new_batch (&set_group, i == 0 ? "out" : "out/Meshes");

    hbx_batch_plan (batch, NULL);
    g_assert_cmpstrv (hbx_batch_get_report (batch)->replaced->pdata,
                      ((const char *[]){ replaced, NULL }));
    g_assert_false (exists ("out/Meshes/new"));
    hbx_batch_write (batch, NULL);
    assert_outcome (batch, 3, 0, NULL);
    g_assert_true (exists ("out/Meshes/new/deep/b.nif"));
    hbx_test_assert_file_holds (a, scene);

    hbx_batch_undo (batch, NULL);
    assert_outcome (batch, 3, 0, NULL);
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
  batch = new_batch (&set_group, "out");
  hbx_batch_plan (batch, NULL);
  assert_outcome (batch, 0, 1, "could lead out of the folder");
  late = put ("out/a.nif", scene);
  hbx_batch_write (batch, NULL);
  assert_outcome (batch, 0, 1, "changed since the preview");
  hbx_test_assert_file_holds (late, scene);
}

static void
test_layer_by_name (void)
{
  guint fallout, oblivion;
  HbxFilterEdit edit = { 0 };
  g_autoptr (GError) error = NULL;

  g_assert_true (
      hbx_filter_parse_field (HBX_FILTER_LAYER, HBX_GAME_OBLIVION, "ItemPick", &oblivion, NULL));
  g_assert_true (
      hbx_filter_parse_field (HBX_FILTER_LAYER, HBX_GAME_FALLOUT3, "ItemPick", &fallout, NULL));
  g_assert_cmpuint (oblivion, !=, fallout);
  hbx_filter_edit_set (&edit, HBX_FILTER_LAYER, oblivion);
  g_assert_true (hbx_batch_translate_field (&edit, HBX_FILTER_LAYER, FALSE, HBX_GAME_OBLIVION,
                                            HBX_GAME_FALLOUT3, NULL));
  g_assert_cmpuint (edit.bits, ==, fallout);

  hbx_filter_edit_set (&edit, HBX_FILTER_LAYER, 19);
  g_assert_false (hbx_batch_translate_field (&edit, HBX_FILTER_LAYER, FALSE, HBX_GAME_OBLIVION,
                                             HBX_GAME_FALLOUT3, &error));
  hbx_test_assert_message (error, "no layer called “Stairs”");
}

static void
test_preset_refuses_some (void)
{
  g_autoptr (GBytes) scene = hbx_sample_build (HBX_SAMPLE_SCENE);
  g_autofree char *a = put ("mod/a.nif", scene);
  g_autoptr (HbxBatch) batch = new_batch (
      &(HbxBatchOperation){ HBX_BATCH_PRESET, .preset = HBX_PRESET_CLUTTER, .mass = 2.5 }, NULL);
  const HbxBatchReport *report = hbx_batch_get_report (batch);
  guint masses = 0;

  hbx_batch_plan (batch, NULL);
  g_assert_cmpuint (report->skipped->len, >, 0);
  for (guint i = 0; i < report->changes->len; i++) {
    const HbxPreviewLine *change = &g_array_index (report->changes, HbxBatchChange, i).alteration;

    masses += g_str_equal (change->field, "mass") && g_str_equal (change->after, "2.5");
  }
  g_assert_cmpuint (masses, >, 0);
  hbx_batch_write (batch, NULL);
  assert_outcome (batch, 1, 0, NULL);
  hbx_batch_undo (batch, NULL);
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
