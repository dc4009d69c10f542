/* Assigning a record, copying one as new, and the values that are suggested. */
#include "hbx-assign.h"
#include "hbx-generate.h"
#include "hbx-odd-plugin.h"
#include "hbx-part-fields.h"
#include "hbx-record-copy.h"
#include "hbx-test.h"
#include "plugin-bytes.h"

#define COMPRESSED 0x40000
#define OURS "PNAM#00080001"
#define NO_TEMPLATE "ACBS#000000000000000000000000000000000000000000000000"
#define TEMPLATE "ACBS#000000000000000000000000000000000000000000004000|TPLT#01090000"

static GBytes *
build (guint32 flags, const char *creature)
{
  return FILE_OF (
      make_vegas_header (6, 0x900),
      make_group ("CREA",
                  JOIN (make_record ("CREA", 0x01000801, flags, creature),
                        make_record ("CREA", 0x01000802, COMPRESSED, "EDID=Other|PNAM#1D000000"))),
      make_group ("RACE", make_record ("RACE", 0x01000803, 0, "EDID=People")),
      make_group ("BPTD", make_record ("BPTD", 0x01000800, 0, "EDID=A|" NAMED ("Head"))));
}

static HbxUsers *
dup_users (HbxPluginDocument *document)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (document);
  g_autoptr (HbxPluginContext) context =
      hbx_plugin_context_new_waiting (file, (const char *[]){ NULL }, NULL, NULL);

  return hbx_users_ref (hbx_plugin_context_get_users (context));
}

static gboolean
assign (HbxPluginDocument *from, const char *editor_id, HbxPluginDocument *document, GError **error)
{
  g_autoptr (HbxUsers) users = dup_users (from);

  for (guint i = 0; i < users->all->len; i++)
    if (g_str_equal (g_array_index (users->all, HbxUser, i).actor->form.editor_id, editor_id))
      return hbx_assign (hbx_test_get_record (document, 0), &g_array_index (users->all, HbxUser, i),
                         error);
  g_assert_not_reached ();
}

static guint
count_users (HbxPluginDocument *document)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (document);
  g_autoptr (HbxUsers) users = dup_users (document);
  guint count;

  hbx_users_find (users, hbx_plugin_file_resolve (file, 0x01000800), &count);
  return count;
}

static void
test_only_the_reference_changes (void)
{
  static const char *const cases[][2] = {
    { "EDID=Rat|PNAM#1D000000|TNAM#00", "EDID=Rat|" OURS "|TNAM#00" },
    { "EDID=Rat|" NO_TEMPLATE "|DATA#00|TNAM#00",
      "EDID=Rat|" NO_TEMPLATE "|DATA#00|" OURS "|TNAM#00" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GBytes) before = build (0, cases[i][0]), after = build (0, cases[i][1]);
    g_autoptr (HbxPluginDocument) document = hbx_test_open_plugin (before);

    g_assert_true (assign (document, "Rat", document, NULL));
    g_assert_true (assign (document, "Rat", document, NULL));
    hbx_test_assert_plugin_holds (document, after);
    g_assert_cmpuint (count_users (document), ==, 1);
    hbx_document_undo (HBX_DOCUMENT (document));
    g_assert_false (hbx_document_get_modified (HBX_DOCUMENT (document)));
    hbx_test_assert_plugin_holds (document, before);
    g_assert_cmpuint (count_users (document), ==, 0);
    hbx_document_redo (HBX_DOCUMENT (document));
    hbx_test_assert_plugin_holds (document, after);
  }
}

static void
test_compressed (void)
{
  g_autoptr (GBytes) before = build (COMPRESSED, "EDID=Rat|PNAM#1D000000");
  g_autoptr (HbxPluginDocument) document = hbx_test_open_plugin (before), saved = NULL;
  g_autoptr (GBytes) after = NULL;

  g_assert_true (assign (document, "Rat", document, NULL));
  after = hbx_document_dup_bytes (HBX_DOCUMENT (document), NULL);
  saved = hbx_test_open_plugin (after);
  g_assert_cmpuint (count_users (saved), ==, 1);
}

static void
test_refusals_say_what_to_do (void)
{
  g_autoptr (GBytes) bytes = build (0, "EDID=Rat|" TEMPLATE);
  g_autoptr (HbxPluginDocument) document = hbx_test_open_plugin (bytes);
  g_autoptr (HbxPluginDocument) other = hbx_test_open_plugin (bytes);
  g_autoptr (GError) templated = NULL, race = NULL, foreign = NULL;

  g_assert_false (assign (document, "Rat", document, &templated));
  hbx_test_assert_message (templated, "Assign the record to that template");
  g_assert_false (assign (document, "People", document, &race));
  hbx_test_assert_message (race, "override that record");
  g_assert_false (assign (other, "Other", document, &foreign));
  hbx_test_assert_message (foreign, "Copy as override");
  g_assert_false (hbx_document_get_can_undo (HBX_DOCUMENT (document)));
}

static void
test_copy_as_new (void)
{
  g_autoptr (GBytes) bytes =
      FILE_OF (make_vegas_header (2, 0x900),
               make_group ("BPTD", make_record ("BPTD", 0x1D, 0,
                                                "EDID=A|BPTN=Head|BPNN=Bip01|RAGA#34120000")));
  g_autoptr (HbxPluginDocument) source = hbx_test_open_plugin (bytes);
  g_autoptr (HbxPluginDocument) target = hbx_plugin_document_new_empty (HBX_GAME_FALLOUTNV);
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (source);
  HbxPluginRecord *copy = hbx_copy_as_new (target, hbx_plugin_file_get_version (file, 0), NULL);

  hbx_test_assert_field (copy, "form_id", "01000800");
  hbx_test_assert_field (copy, "editor_id", "ACopy");
  hbx_test_assert_field (copy, "ragdoll", "00001234");
  hbx_test_assert_field (hbx_test_get_part (copy, 0), "node", "Bip01");
  hbx_document_undo (HBX_DOCUMENT (target));
  g_assert_false (hbx_document_get_can_undo (HBX_DOCUMENT (target)));
}

static void
choose (HbxPart *part, const char *key, const char *text)
{
  g_assert_true (hbx_part_set_with_suggestions (part, hbx_bptd_find_field (key), text, NULL));
}

static void
test_suggestions_keep_the_users_values (void)
{
  g_autoptr (HbxPluginDocument) document = hbx_plugin_document_new_empty (HBX_GAME_FALLOUTNV);
  HbxPart *part = hbx_plugin_record_add_part (hbx_plugin_document_add_record (document, NULL));

  choose (part, "part_type", "Left Leg 1");
  hbx_test_assert_field (part, "name", "Left Leg");
  hbx_test_assert_field (part, "actor_value", "29 Left Mobility Condition");
  hbx_document_undo (HBX_DOCUMENT (document));
  hbx_test_assert_field (part, "name", "Torso");
  choose (part, "name", "Shell");
  choose (part, "actor_value", "31");
  choose (part, "part_type", "Head 1");
  hbx_test_assert_field (part, "name", "Shell");
  hbx_test_assert_field (part, "actor_value", "31 Brain Condition");
  choose (part, "node", "First");
  choose (part, "node", "Second");
  hbx_test_assert_field (part, "vats_target", "First");
}

/* The header's next ID is wrong here, as it is in some real files. */
static void
test_new_record_avoids_the_creatures_ids (void)
{
  g_autoptr (GBytes) bytes =
      FILE_OF (make_vegas_header (4, 0x800),
               make_group ("CREA", make_record ("CREA", 0x01000801, 0, "EDID=Rat|PNAM#1D000000")),
               make_group ("BPTD", make_record ("BPTD", 0x01000800, 0, "EDID=A|" NAMED ("Head"))));
  g_autoptr (HbxPluginDocument) document = hbx_test_open_plugin (bytes);
  HbxPluginRecord *added;

  g_assert_true (assign (document, "Rat", document, NULL));
  added = hbx_plugin_document_add_record (document, NULL);
  g_assert_cmphex (hbx_plugin_item_get_bptd (HBX_PLUGIN_ITEM (added))->header.form_id, ==,
                   0x01000802);
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/assign/only-the-reference-changes", test_only_the_reference_changes);
  g_test_add_func ("/assign/compressed", test_compressed);
  g_test_add_func ("/assign/refusals-say-what-to-do", test_refusals_say_what_to_do);
  g_test_add_func ("/assign/new-record-avoids-the-creatures-ids",
                   test_new_record_avoids_the_creatures_ids);
  g_test_add_func ("/assign/copy-as-new", test_copy_as_new);
  g_test_add_func ("/assign/suggestions", test_suggestions_keep_the_users_values);
  return g_test_run ();
}
