/* Carrying unsaved edits into a patch, or into the file after another program has changed it. */
#include "hbx-carry.h"
#include "hbx-contents.h"
#include "hbx-edit.h"
#include "hbx-odd-plugin.h"
#include "hbx-test.h"

typedef struct {
  char *path;
  HbxPluginDocument *mine, *theirs; /* two readings of one file with records A, B and C */
  GPtrArray *notes;
} Fixture;

static HbxPluginDocument *
open_plugin (const char *path)
{
  return HBX_PLUGIN_DOCUMENT (hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL));
}

static void
edit (HbxPluginDocument *document, const char *where, const char *set)
{
  g_assert_cmpint (hbx_test_edit (document, where, set, NULL), ==, 1);
}

static void
add_record (HbxPluginDocument *document, const char *set)
{
  hbx_plugin_record_add_part (hbx_plugin_document_add_record (document, NULL));
  edit (document, "editor_id=NewBodyPartData", set);
}

static void
save (HbxPluginDocument *document, const char *path)
{
  g_assert_true (hbx_document_save (HBX_DOCUMENT (document), path, HBX_SAVE_NONE, NULL));
}

static guint
count (HbxPluginDocument *document, const char *where)
{
  g_auto (GStrv) terms = g_strsplit (where, ";", -1);
  g_autoptr (HbxEdit) selection = hbx_edit_parse ((const char *const *) terms, NULL, NULL);
  g_auto (HbxContents) contents = { 0 };
  g_autoptr (GArray) items = NULL;

  hbx_document_get_contents (HBX_DOCUMENT (document), &contents);
  items = hbx_edit_select (selection, &contents, NULL);
  return items->len;
}

/* Mine has been saved once since it was opened, so that its edits count from there. */
static void
set_up (Fixture *self, gconstpointer data)
{
  self->path = hbx_test_scratch_path ("Large.esp");
  self->mine = hbx_plugin_document_new_empty (HBX_GAME_FALLOUTNV);
  add_record (self->mine, "editor_id=A");
  add_record (self->mine, "editor_id=B");
  add_record (self->mine, "editor_id=C");
  save (self->mine, self->path);
  g_object_unref (self->mine);
  self->mine = open_plugin (self->path);
  edit (self->mine, "editor_id=B", "health_percent=10");
  save (self->mine, NULL);
  self->theirs = open_plugin (self->path);
  self->notes = g_ptr_array_new_with_free_func (g_free);

  edit (self->mine, "editor_id=A", "health_percent=11;node=Mine;sever_debris=01000900");
  hbx_plugin_document_delete_record (self->mine, hbx_test_get_record (self->mine, 2));
  add_record (self->mine, "editor_id=Added;health_percent=12");
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  g_free (self->path);
  g_object_unref (self->mine);
  g_object_unref (self->theirs);
  g_ptr_array_unref (self->notes);
}

static void
test_to_patch (Fixture *self, gconstpointer data)
{
  g_autoptr (HbxPluginDocument) patch = hbx_carry_to_patch (self->mine, self->notes, NULL);

  g_assert_cmpuint (count (patch, "editor_id=*"), ==, 2);
  g_assert_cmpuint (count (patch, "form_id=01000800;health_percent=11;sever_debris=01000900"), ==,
                    1);
  g_assert_cmpuint (count (patch, "editor_id=Added;form_id>=02000800;health_percent=12"), ==, 1);
  g_assert_cmpuint (self->notes->len, ==, 1);
  g_assert_true (g_str_has_prefix (self->notes->pdata[0], "C: you deleted it"));
}

static HbxPluginDocument *
carry_to_theirs (Fixture *self)
{
  HbxPluginDocument *target;

  save (self->theirs, NULL);
  target = open_plugin (self->path);
  g_assert_true (hbx_carry_to_file (self->mine, target, self->notes, NULL));
  return target;
}

static void
test_to_file (Fixture *self, gconstpointer data)
{
  g_autoptr (HbxPluginDocument) target = NULL;
  g_autoptr (GBytes) undone = NULL;

  edit (self->theirs, "editor_id=A", "to_hit_chance=21;node=Theirs");
  edit (self->theirs, "editor_id=B", "to_hit_chance=22");
  add_record (self->theirs, "editor_id=Other;health_percent=23");
  target = carry_to_theirs (self);
  g_assert_cmpuint (count (target, "editor_id=*"), ==, 4);
  g_assert_cmpuint (count (target, "editor_id=A;health_percent=11;node=Mine;to_hit_chance=21"), ==,
                    1);
  g_assert_cmpuint (count (target, "editor_id=B;to_hit_chance=22"), ==, 1);
  g_assert_cmpuint (count (target, "editor_id=Other;form_id=01000803;health_percent=23"), ==, 1);
  g_assert_cmpuint (count (target, "editor_id=Added;form_id=01000804;health_percent=12"), ==, 1);
  g_assert_cmpuint (self->notes->len, ==, 1);
  g_assert_nonnull (strstr (self->notes->pdata[0], "replaces the other program’s"));

  hbx_document_undo (HBX_DOCUMENT (target));
  undone = hbx_document_dup_bytes (HBX_DOCUMENT (target), NULL);
  hbx_test_assert_file_holds (self->path, undone);
}

static void
test_to_file_without_the_record (Fixture *self, gconstpointer data)
{
  g_autoptr (HbxPluginDocument) target = NULL;

  edit (self->theirs, "editor_id=C", "to_hit_chance=22");
  hbx_plugin_document_delete_record (self->theirs, hbx_test_get_record (self->theirs, 0));
  target = carry_to_theirs (self);
  g_assert_cmpuint (count (target, "editor_id=A;health_percent=11"), ==, 1);
  g_assert_cmpuint (count (target, "editor_id=C"), ==, 0);
  g_assert_cmpuint (self->notes->len, ==, 2);
  g_assert_true (g_str_has_prefix (self->notes->pdata[0], "A: the other program removed it"));
  g_assert_true (g_str_has_prefix (self->notes->pdata[1], "C: you deleted it, although"));
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add ("/carry/to-patch", Fixture, NULL, set_up, test_to_patch, tear_down);
  g_test_add ("/carry/to-file", Fixture, NULL, set_up, test_to_file, tear_down);
  g_test_add ("/carry/to-file-without-the-record", Fixture, NULL, set_up,
              test_to_file_without_the_record, tear_down);
  return g_test_run ();
}
