/* --where and --set on an open plugin. */
#include "hbx-error.h"
#include "hbx-plugin-document.h"
#include "hbx-plugin-sample.h"
#include "hbx-test.h"
#include "plugin-bytes.h"

/* Takes @bytes. */
static HbxPluginDocument *
open_bytes (GBytes *bytes)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (bytes);

  g_bytes_unref (bytes);
  return hbx_plugin_document_new (source, "Test.esp", HBX_GAME_DETECT, NULL);
}

static void
assert_refused (HbxPluginDocument *document, const char *where, const char *set, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (hbx_test_edit (document, where, set, &error), ==, -1);
  g_assert_error (error, HBX_ERROR, HBX_ERROR_VALUE);
  hbx_test_assert_message (error, reason);
  g_assert_false (hbx_document_get_can_undo (HBX_DOCUMENT (document)));
}

/* Takes @expected. */
static void
assert_holds (HbxPluginDocument *document, GBytes *expected)
{
  g_autoptr (GBytes) bytes = hbx_document_dup_bytes (HBX_DOCUMENT (document), NULL);

  hbx_test_assert_same_bytes (bytes, expected);
  g_bytes_unref (expected);
}

static void
test_conditions (void)
{
  static const struct {
    const char *where;
    int matched;
  } cases[] = {
    { "", 9 },
    { "name=head", 2 },
    { "name=*Arm", 2 },
    { "name=Head;editor_id=*dummy", 1 },
    { "form_id=1000800", 7 },
    { "part=6", 1 },
    { "part_type=13", 1 },
    { "part_type=head 1", 2 },
    { "part_type=Left*", 2 },
    { "part_type_name=Torso", 2 },
    { "actor_value_name=*Mobility*", 2 },
    { "damage_multiplier=0,8", 2 },
    { "gore_rotate_y=90", 1 },
    { "severable=no", 4 },
    { "ragdoll=none", 9 },
    { "pose_matching=", 9 },
    { "pose_matching=*", 0 },
    { "name_id=0", 0 },
  };
  g_autoptr (HbxPluginDocument) document = open_bytes (hbx_sample_build_plugin ());

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_test_message ("%s", cases[i].where);
    g_assert_cmpint (hbx_test_edit (document, cases[i].where, "", NULL), ==, cases[i].matched);
  }
  g_assert_false (hbx_document_get_can_undo (HBX_DOCUMENT (document)));
}

static void
test_one_step (void)
{
  g_autoptr (HbxPluginDocument) document = open_bytes (hbx_sample_build_plugin ());

  /* The first part's edit must not unselect the second. */
  g_assert_cmpint (hbx_test_edit (document, "editor_id=*Dummy", "editor_id=A;limb_scale=3", NULL),
                   ==, 2);
  g_assert_cmpint (hbx_test_edit (document, "editor_id=A;limb_scale=3", "", NULL), ==, 2);
  hbx_document_undo (HBX_DOCUMENT (document));
  assert_holds (document, hbx_sample_build_plugin ());
}

static void
test_flag_on_many_records (void)
{
  g_autoptr (HbxPluginDocument) document = open_bytes (hbx_sample_build_plugin ());

  g_assert_cmpint (hbx_test_edit (document, "", "absolute_chance=true", NULL), ==, 9);
  g_assert_cmpint (hbx_test_edit (document, "absolute_chance=true", "absolute_chance=false", NULL),
                   ==, 9);
  assert_holds (document, hbx_sample_build_plugin ());
}

static void
test_refusals (void)
{
  g_autoptr (HbxPluginDocument) document = open_bytes (hbx_sample_build_plugin ());

  assert_refused (document, "nmae=Head", "", "“name”");
  assert_refused (document, "severable=maybe", "", "severable: ");
  assert_refused (document, "name=Nothing", "health_percent=300", "health_percent: 300");
  assert_refused (document, "", "part=1", "cannot be set");
  assert_refused (document, "", "form_id=0", "cannot be changed");
  /* The fields are those of the file's own game, whichever is chosen for its names. */
  hbx_document_set_game (HBX_DOCUMENT (document), HBX_GAME_SKYRIM);
  assert_refused (document, "", "pose_matching=a.psa", "no pose_matching");
}

static GBytes *
make_odd_file (const char *partless)
{
  return FILE_OF (
      make_vegas_header (4, 0x800),
      make_group ("BPTD", JOIN (make_record ("BPTD", 1, 0, NAMED ("Head") "|BPTN=Odd|BPND#00"),
                                make_record ("BPTD", 2, 0, partless),
                                make_record ("BPTD", 3, HBX_RECORD_DELETED, "EDID=Bare"))));
}

static void
test_all_or_nothing (void)
{
  g_autoptr (HbxPluginDocument) document = open_bytes (make_odd_file ("EDID=Bare"));

  assert_refused (document, "", "name=A;limb_scale=2", "record 00000001, part 1, limb_scale: BPND");
  assert_holds (document, make_odd_file ("EDID=Bare"));
}

static void
test_record_without_parts (void)
{
  g_autoptr (HbxPluginDocument) document = open_bytes (make_odd_file ("EDID=Bare"));

  g_assert_cmpint (hbx_test_edit (document, "editor_id=Bare", "model=m;name=A", NULL), ==, 0);
  g_assert_cmpint (hbx_test_edit (document, "editor_id=Bare", "model=m", NULL), ==, 1);
  assert_holds (document, make_odd_file ("EDID=Bare|MODL=m"));
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/plugin-edit/conditions", test_conditions);
  g_test_add_func ("/plugin-edit/one-step", test_one_step);
  g_test_add_func ("/plugin-edit/flag-on-many-records", test_flag_on_many_records);
  g_test_add_func ("/plugin-edit/refusals", test_refusals);
  g_test_add_func ("/plugin-edit/all-or-nothing", test_all_or_nothing);
  g_test_add_func ("/plugin-edit/record-without-parts", test_record_without_parts);
  return g_test_run ();
}
