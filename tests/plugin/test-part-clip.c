#include "hbx-odd-plugin.h"
#include "hbx-open.h"
#include "hbx-part-clip.h"
#include "hbx-part-fields.h"
#include "hbx-plugin-sample.h"
#include "hbx-record-copy.h"
#include "hbx-test.h"

/* Takes @bytes. */
static HbxPluginDocument *
open_as (const char *name, GBytes *bytes)
{
  g_autofree char *path = hbx_test_write (name, bytes);

  g_bytes_unref (bytes);
  return HBX_PLUGIN_DOCUMENT (hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL));
}

static HbxPartClip *
copy_parts (HbxPluginDocument *document, guint count)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    g_ptr_array_add (parts, hbx_test_get_part (hbx_test_get_record (document, 0), i));
  return hbx_part_clip_new (document, parts);
}

static GPtrArray *
list_record (HbxPluginDocument *document, guint index)
{
  GPtrArray *records = g_ptr_array_new ();

  g_ptr_array_add (records, hbx_test_get_record (document, index));
  return records;
}

/* The second part of a sample plugin that has since been closed refers to its own debris. */
static HbxPartClip *
copy_with_reference (void)
{
  g_autoptr (HbxPluginDocument) source = open_as ("Source.esp", hbx_sample_build_plugin ());

  g_assert_true (hbx_field_model_set_text (
      HBX_FIELD_MODEL (hbx_test_get_part (hbx_test_get_record (source, 0), 1)),
      hbx_bptd_find_field ("sever_debris"), "01000ABC", NULL));
  return copy_parts (source, 2);
}

static void
test_keeps_subrecords (void)
{
  static const char *const signatures[] = { "BPTN", "BPNN", "BPNT", "BPNI", "BPND", "NAM5" };
  static const int places[] = { 0, 2, 1 }; /* the unnamed part goes last */
  g_autoptr (GBytes) bytes = hbx_odd_plugin_build (FALSE, 0);
  g_autoptr (HbxPluginDocument) document = hbx_test_open_plugin (bytes);
  g_autoptr (HbxPartClip) clip = copy_parts (document, 3);
  g_autoptr (GPtrArray) records = list_record (document, 1);
  const HbxBptd *from, *to;

  g_assert_true (hbx_part_clip_paste (clip, document, records, NULL));
  from = hbx_plugin_item_get_bptd (hbx_test_get_record (document, 0));
  to = hbx_plugin_item_get_bptd (records->pdata[0]);
  g_assert_cmpint (to->n_parts, ==, 3);
  for (int i = 0; i < 3; i++) {
    for (gsize j = 0; j < G_N_ELEMENTS (signatures); j++) {
      GBytes *old = hbx_bptd_get_subrecord (from, i, signatures[j]);
      GBytes *pasted = hbx_bptd_get_subrecord (to, places[i], signatures[j]);

      if (old == NULL)
        g_assert_null (pasted);
      else
        hbx_test_assert_same_bytes (pasted, old);
    }
  }
  hbx_document_undo (HBX_DOCUMENT (document));
  hbx_test_assert_plugin_holds (document, bytes);
}

static void
assert_refers_to_source (HbxPluginDocument *document, guint record, guint part)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (document);
  HbxFormKey key;
  guint form_id;

  g_object_get (hbx_test_get_part (hbx_test_get_record (document, record), part), "sever-debris",
                &form_id, NULL);
  key = hbx_plugin_file_resolve (file, form_id);
  g_assert_cmpstr (key.file, ==, "Source.esp");
  g_assert_cmphex (key.object, ==, 0xABC);
}

static void
test_between_files (void)
{
  g_autoptr (GBytes) bytes = hbx_sample_build_plugin ();
  g_autoptr (HbxPluginDocument) target = open_as ("Target.esp", g_bytes_ref (bytes));
  g_autoptr (HbxPartClip) clip = copy_with_reference ();
  g_autoptr (GPtrArray) records = list_record (target, 1);

  g_assert_true (hbx_part_clip_paste (clip, target, records, NULL));
  assert_refers_to_source (target, 1, 3);
  hbx_test_assert_field (records->pdata[0], "form_id", "02000801");
  hbx_document_undo (HBX_DOCUMENT (target));
  hbx_test_assert_plugin_holds (target, bytes);
}

static void
test_needs_patch (void)
{
  g_autoptr (GBytes) bytes = hbx_odd_plugin_build (FALSE, 0);
  g_autoptr (HbxPluginDocument) target = open_as ("Target.esp", g_bytes_ref (bytes));
  g_autoptr (HbxPluginDocument) patch =
      hbx_copy_new_patch (hbx_plugin_document_get_text_context (target));
  g_autoptr (HbxPartClip) clip = copy_with_reference ();
  g_autoptr (GPtrArray) records = list_record (target, 1);
  g_autoptr (GError) error = NULL;

  g_assert_false (hbx_part_clip_paste (clip, target, records, &error));
  g_assert_error (error, HBX_COPY_ERROR, HBX_COPY_ERROR_NEEDS_PATCH);
  g_assert_true (hbx_part_clip_paste_in_patch (clip, target, records, patch, NULL));
  hbx_test_assert_plugin_holds (target, bytes);
  hbx_test_assert_field (hbx_test_get_record (patch, 0), "editor_id", "Bare");
  hbx_test_assert_field (hbx_test_get_part (hbx_test_get_record (patch, 0), 1), "sever_debris",
                         "02000ABC");
  assert_refers_to_source (patch, 0, 1);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/part-clip/keeps-subrecords", test_keeps_subrecords);
  g_test_add_func ("/part-clip/between-files", test_between_files);
  g_test_add_func ("/part-clip/needs-patch", test_needs_patch);
  return g_test_run ();
}
