#include "hbx-field-row.h"
#include "hbx-odd-plugin.h"
#include "hbx-open.h"
#include "hbx-part-fields.h"
#include "hbx-plugin-context.h"
#include "hbx-plugin-sample.h"
#include "hbx-record-editor.h"
#include "hbx-samples.h"
#include "hbx-value-entry.h"
#include "hbx-view-test.h"
#include "hbx-viewport.h"

#define N_DEBRIS 5000
#define FIRST_DEBRIS 0x1000
#define EXPLOSION 0x9000

typedef struct {
  HbxDocument *document;
  GtkWindow *window;
  GtkWidget *editor;
  HbxStage *stage;
  gpointer record, head;
} Fixture;

/* Records called @stem0, @stem1 and so on. */
static void
add_forms (GByteArray *out, const char *type, const char *stem, guint32 first, guint count)
{
  guint8 header[HBX_HEADER_SIZE] = "GRUP";
  guint start = out->len;
  guint32 size;

  memcpy (header + 8, type, HBX_SIGNATURE_SIZE);
  g_byte_array_append (out, header, sizeof header);
  for (guint i = 0; i < count; i++) {
    HbxRecordHeader record = hbx_record_header_new (type, HBX_GAME_FALLOUTNV, first + i);
    g_autoptr (GArray) subrecords = hbx_subrecords_new ();
    g_autofree char *name = g_strdup_printf ("%s%u", stem, i);
    g_autoptr (GBytes) data = NULL;

    hbx_subrecords_add (subrecords, "EDID", name, strlen (name) + 1);
    data = hbx_subrecords_encode (subrecords);
    hbx_record_append (out, &record, data);
  }
  size = GUINT32_TO_LE (out->len - start);
  memcpy (out->data + start + 4, &size, sizeof size);
}

static void
write_master (void)
{
  static const guint8 hedr[12] = { 0x1F, 0x85, 0xAB, 0x3F };
  HbxRecordHeader header = hbx_record_header_new ("TES4", HBX_GAME_FALLOUTNV, 0);
  g_autoptr (GArray) subrecords = hbx_subrecords_new ();
  GByteArray *out = g_byte_array_new ();
  g_autoptr (GBytes) data = NULL, file = NULL;

  hbx_subrecords_add (subrecords, "HEDR", hedr, sizeof hedr);
  data = hbx_subrecords_encode (subrecords);
  hbx_record_append (out, &header, data);
  add_forms (out, "DEBR", "Gibs", FIRST_DEBRIS, N_DEBRIS);
  add_forms (out, "EXPL", "Burst", EXPLOSION, 1);
  file = g_byte_array_free_to_bytes (out);
  g_free (hbx_test_write ("FalloutNV.esm", file));
}

static void
wait_for_context (Fixture *f, const char *model)
{
  HbxPluginContext *knowledge = hbx_plugin_document_get_context (HBX_PLUGIN_DOCUMENT (f->document));

  while (hbx_plugin_context_get_masters (knowledge) == NULL ||
         hbx_plugin_context_get_skeleton (knowledge, model) == NULL ||
         hbx_stage_is_loading (f->stage))
    g_main_context_iteration (NULL, TRUE);
  hbx_view_test_settle ();
}

static void
set_up (Fixture *f, gconstpointer with_master)
{
  g_autoptr (GBytes) bytes = hbx_sample_build (HBX_SAMPLE_PLUGIN);
  g_autofree char *path = hbx_test_write ("Parts.esp", bytes);

  if (with_master != NULL)
    write_master ();
  f->document = hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL);
  f->record = hbx_test_get_record (HBX_PLUGIN_DOCUMENT (f->document), 0);
  f->head = hbx_test_get_part (f->record, 0);
  f->editor = g_object_new (HBX_TYPE_RECORD_EDITOR, "model", f->document, NULL);
  f->stage = hbx_viewport_get_stage (hbx_view_test_find (f->editor, "viewport"));
  f->window = hbx_view_test_show (f->editor);
  wait_for_context (f, HBX_SAMPLE_SKELETON_MODEL);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  hbx_view_test_close (f->window, f->document);
}

static GtkWidget *
find_row (Fixture *f, const char *key)
{
  const HbxField *field = hbx_bptd_find_field (key);

  return GTK_WIDGET (hbx_field_view_find (
      hbx_view_test_find (f->editor, field->owner == HBX_OWNER_RECORD ? "record_fields" : "form"),
      field));
}

static HbxValueEntry *
type (Fixture *f, const char *key, const char *text)
{
  HbxValueEntry *entry =
      HBX_VALUE_ENTRY (hbx_field_row_get_control (HBX_FIELD_ROW (find_row (f, key))));

  gtk_widget_grab_focus (GTK_WIDGET (entry));
  gtk_editable_set_text (hbx_value_entry_get_editable (entry), text);
  return entry;
}

static void
enter (Fixture *f, const char *key, const char *text)
{
  g_assert_true (hbx_value_entry_commit (type (f, key, text)));
}

static void
assert_entry (Fixture *f, const char *key, const char *text)
{
  GtkWidget *entry = hbx_field_row_get_control (HBX_FIELD_ROW (find_row (f, key)));

  g_assert_cmpstr (gtk_editable_get_text (hbx_value_entry_get_editable (HBX_VALUE_ENTRY (entry))),
                   ==, text);
}

/* Returns whether the list took the key. */
static gboolean
press (HbxValueEntry *entry, guint key)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (entry));
  gboolean handled = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_EVENT_CONTROLLER_KEY (controller))
      g_signal_emit_by_name (controller, "key-pressed", key, 0, 0, &handled);
  }
  return handled;
}

static guint
count_listed (Fixture *f, const char *key)
{
  GtkListView *list = hbx_view_test_find (find_row (f, key), "list");

  return gtk_widget_is_visible (GTK_WIDGET (list))
             ? g_list_model_get_n_items (G_LIST_MODEL (gtk_list_view_get_model (list)))
             : 0;
}

static void
test_completing_bones (Fixture *f, gconstpointer data)
{
  HbxValueEntry *entry = type (f, "node", "tHIG");

  g_assert_cmpuint (count_listed (f, "node"), ==, 2);
  g_assert_false (press (entry, GDK_KEY_Return));
  g_assert_true (press (entry, GDK_KEY_Down));
  g_assert_true (press (entry, GDK_KEY_Return));
  hbx_test_assert_field (f->head, "node", "Bip01 L Thigh");
  g_assert_cmpuint (count_listed (f, "node"), ==, 0);

  press (entry, GDK_KEY_Down);
  g_assert_cmpuint (count_listed (f, "node"), >, 10);
  press (entry, GDK_KEY_Escape);
  g_assert_cmpuint (count_listed (f, "node"), ==, 0);
  hbx_document_undo (f->document);
  g_assert_false (hbx_document_get_can_undo (f->document));
}

static void
test_unknown_bone (Fixture *f, gconstpointer data)
{
  static const char *const keys[] = { "node", "vats_target", "ik_start_node", "gore_bone" };
  static const char *const sound[] = { "", "_", "BASE Meshes\\a.nif", "BIP01 head" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++) {
    GtkWidget *row = find_row (f, keys[i]);

    enter (f, keys[i], "Bip01 Pelvs");
    hbx_test_assert_field (f->head, keys[i], "Bip01 Pelvs");
    g_assert_true (hbx_view_test_shows (row, "No such bone|Use “Bip01 Pelvis”"));
    g_signal_emit_by_name (hbx_view_test_find (row, "take"), "clicked");
    hbx_test_assert_field (f->head, keys[i], "Bip01 Pelvis");
    enter (f, keys[i], sound[i]);
    g_assert_false (hbx_view_test_shows (row, "No such bone"));
  }
}

static void
test_picking (Fixture *f, gconstpointer data)
{
  GtkToggleButton *node = hbx_view_test_find (f->editor, "pick_node");
  GtkToggleButton *target = hbx_view_test_find (f->editor, "pick_vats_target");

  g_assert_cmpstr (hbx_stage_get_bone_label (f->stage, "Bip01 Head"), ==, "VATS target");
  g_signal_emit_by_name (f->stage, "bone-picked", "Bip01 Pelvis");
  g_assert_false (hbx_document_get_can_undo (f->document));
  assert_entry (f, "name", "Torso");
  g_signal_emit_by_name (f->stage, "bone-picked", "Bip01 Neck");
  assert_entry (f, "name", "Head");

  gtk_toggle_button_set_active (node, TRUE);
  gtk_toggle_button_set_active (target, TRUE);
  g_assert_true (hbx_view_test_shows (f->editor, "Click a bone to set “VATS target”"));
  g_signal_emit_by_name (f->stage, "bone-picked", "Bip01 Pelvis");
  g_signal_emit_by_name (f->stage, "bone-picked", "Bip01 L Thigh");
  hbx_test_assert_field (f->head, "vats_target", "Bip01 Pelvis");
  hbx_test_assert_field (f->head, "node", "Bip01 Neck");
  g_assert_null (hbx_stage_get_bone_label (f->stage, "Bip01 Head"));

  gtk_toggle_button_set_active (node, TRUE);
  hbx_record_editor_reveal (HBX_RECORD_EDITOR (f->editor), hbx_test_get_part (f->record, 1), NULL);
  g_assert_false (gtk_toggle_button_get_active (node));
}

static const HbxPiece *
find_piece (Fixture *f, const char *node)
{
  const GArray *pieces = hbx_stage_get_scene (f->stage)->pieces;

  for (guint i = 0; i < pieces->len; i++)
    if (g_strcmp0 (g_array_index (pieces, HbxPiece, i).body->node, node) == 0)
      return &g_array_index (pieces, HbxPiece, i);
  g_assert_not_reached ();
}

/* Returns its colour, or NULL if it is hatched. */
static const HbxColour *
assert_zone (Fixture *f, const char *node, const char *expected)
{
  int key = hbx_stage_get_key (f->stage, find_piece (f, node));
  g_autofree char *name = hbx_stage_describe_key (f->stage, key);

  g_assert_cmpstr (name, ==, expected);
  return hbx_stage_get_colour (f->stage, key);
}

static void
test_zones (Fixture *f, gconstpointer data)
{
  g_assert_cmphex (assert_zone (f, "Bip01 L Calf", "Left Leg")->rgb, !=,
                   assert_zone (f, "Bip01 R Calf", "Right Leg")->rgb);
  g_signal_emit_by_name (f->stage, "piece-picked", find_piece (f, "Bip01 L Calf"), FALSE);
  assert_entry (f, "name", "Left Leg");
  g_assert_true (hbx_stage_piece_is_lit (f->stage, find_piece (f, "Bip01 L Thigh")));
  g_assert_false (hbx_stage_piece_is_lit (f->stage, find_piece (f, "Bip01 R Thigh")));
  enter (f, "node", "Bip01 L Calf");
  assert_zone (f, "Bip01 L Thigh", "Torso");

  g_object_set (f->stage, "colouring", "damage", NULL);
  assert_zone (f, "Bip01 L Calf", "Damage ×0.75");
  g_assert_true (hbx_view_test_shows (hbx_view_test_find (f->editor, "legend"),
                                      "Damage ×3|Damage ×2|Damage ×1|Damage ×0.8|Damage ×0.75|"));
  enter (f, "damage_multiplier", "3");
  g_assert_true (assert_zone (f, "Bip01 L Calf", "Damage ×3") ==
                 assert_zone (f, "Bip01 Spine2", "Damage ×3"));
  hbx_plugin_record_delete_part (f->record, hbx_test_get_part (f->record, 1));
  g_assert_null (assert_zone (f, "Bip01 L Thigh", "No part"));
}

static void
test_form_ids (Fixture *f, gconstpointer data)
{
  static const char *const cases[][3] = {
    { "1002", "Gibs2 [00001002]", "" },
    { "Name [DEBR:00001003]", "Gibs3 [00001003]", "" },
    { "Gibs3 [00001004]", "Gibs4 [00001004]", "" },
    { "Gibs5 [00001004]", "Gibs5 [00001005]", "" },
    { "9000", "Burst0 [00009000]", "Burst0 is EXPL, not DEBR|" },
    { "877", "00000877", "Not in FalloutNV.esm|" },
  };
  HbxValueEntry *entry = type (f, "sever_debris", "gibs4999");

  g_assert_false (hbx_view_test_shows (f->editor, "Data Folders"));
  g_assert_true (press (entry, GDK_KEY_Return));
  hbx_test_assert_field (f->head, "sever_debris", "00002387");
  press (entry, GDK_KEY_Down);
  g_assert_cmpuint (count_listed (f, "sever_debris"), ==, N_DEBRIS + 1);
  type (f, "sever_debris", "burst");
  g_assert_cmpuint (count_listed (f, "sever_debris"), ==, 0);
  press (type (f, "sever_debris", "non"), GDK_KEY_Tab);
  hbx_test_assert_field (f->head, "sever_debris", "00000000");
  assert_entry (f, "sever_debris", "None");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *said = NULL;

    g_assert_false (press (type (f, "sever_debris", cases[i][0]), GDK_KEY_Return));
    g_assert_true (hbx_value_entry_commit (entry));
    assert_entry (f, "sever_debris", cases[i][1]);
    said = hbx_view_test_read (find_row (f, "sever_debris"));
    g_assert_cmpstr (said, ==, cases[i][2]);
  }
  /* The engine's own objects need no record. */
  hbx_value_entry_enter (entry, "77");
  g_assert_false (hbx_view_test_shows (find_row (f, "sever_debris"), "Not in"));
}

static void
test_missing (Fixture *f, gconstpointer data)
{
  HbxValueEntry *entry;

  g_assert_true (hbx_view_test_shows (f->editor, "1 master was not found: FalloutNV.esm"));
  enter (f, "sever_debris", "1002");
  assert_entry (f, "sever_debris", "00001002");
  enter (f, "model", "nowhere.nif");
  wait_for_context (f, "nowhere.nif");
  g_assert_true (hbx_view_test_shows (f->editor, "none of the data folders"));
  g_assert_false (gtk_widget_get_mapped (hbx_view_test_find (f->editor, "canvas")));
  enter (f, "node", "Anything");
  g_assert_false (hbx_view_test_shows (f->editor, "No such bone"));

  /* The master's arrival leaves typing alone. */
  entry = type (f, "sever_explosion", "9000");
  write_master ();
  hbx_plugin_context_reload (hbx_plugin_document_get_context (HBX_PLUGIN_DOCUMENT (f->document)));
  wait_for_context (f, "nowhere.nif");
  g_assert_true (hbx_value_entry_revert (entry));
  assert_entry (f, "sever_debris", "Gibs2 [00001002]");
  g_assert_false (hbx_view_test_shows (f->editor, "was not found"));
}

static void
test_short_of_room (Fixture *f, gconstpointer data)
{
  GtkWidget *skeleton = hbx_view_test_find (f->editor, "skeleton");
  GtkWidget *paned = hbx_view_test_find (f->editor, "zones_pane");
  graphene_rect_t area;
  int width, height;

  gtk_widget_measure (paned, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (paned, GTK_ORIENTATION_VERTICAL, width, &height, NULL, NULL, NULL);
  gtk_widget_allocate (paned, width, height, -1, NULL);
  g_assert_true (gtk_widget_compute_bounds (skeleton, paned, &area));
  g_assert_cmpfloat (area.origin.y, >=, 0);
  g_assert_cmpfloat (area.origin.y + area.size.height, <, height);
}

/* The window is destroyed with the list of bones open. */
static void
test_typing_at_the_end (Fixture *f, gconstpointer data)
{
  type (f, "node", "Bip");
  gtk_window_destroy (f->window);
  hbx_view_test_settle ();
  g_assert_false (hbx_document_get_modified (f->document));
  f->window = GTK_WINDOW (gtk_window_new ());
}

#define ADD(name, data, test)                                                                      \
  g_test_add ("/plugin-advice/" name, Fixture, data, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  hbx_view_test_init (&argc, &argv);
  ADD ("completing-bones", NULL, test_completing_bones);
  ADD ("unknown-bone", NULL, test_unknown_bone);
  ADD ("picking", NULL, test_picking);
  ADD ("zones", NULL, test_zones);
  ADD ("form-ids", "master", test_form_ids);
  ADD ("missing-files", NULL, test_missing);
  ADD ("short-of-room", NULL, test_short_of_room);
  ADD ("typing-at-the-end", NULL, test_typing_at_the_end);
  return g_test_run ();
}
