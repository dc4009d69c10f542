#include "hbx-odd-plugin.h"

#include "hbx-open.h"
#include "hbx-part-fields.h"
#include "hbx-test.h"

#define LOCALIZED 0x80

static void
add_text (GArray *subrecords, const char *signature, const char *text)
{
  hbx_subrecords_add (subrecords, signature, text, strlen (text) + 1);
}

/* Empties @subrecords into a record. */
static void
add_record (GByteArray *out, const char *signature, guint32 form_id, guint32 flags,
            GArray *subrecords)
{
  HbxRecordHeader header = hbx_record_header_new (signature, HBX_GAME_FALLOUTNV, form_id);
  g_autoptr (GBytes) data = hbx_subrecords_encode (subrecords);

  header.flags = flags;
  hbx_record_append (out, &header, data);
  g_array_set_size (subrecords, 0);
}

/* Empties @records into a group. */
static void
add_group (GByteArray *out, const char *label, GByteArray *records)
{
  guint8 header[HBX_HEADER_SIZE] = "GRUP";
  guint32 size = GUINT32_TO_LE (HBX_HEADER_SIZE + records->len);

  memcpy (header + 4, &size, sizeof size);
  memcpy (header + 8, label, HBX_SIGNATURE_SIZE);
  g_byte_array_append (out, header, sizeof header);
  g_byte_array_append (out, records->data, records->len);
  g_byte_array_set_size (records, 0);
}

static guint8 *
find_place (guint8 *bpnd, const char *key)
{
  return bpnd +
         hbx_schema_find_place (hbx_schema_get (HBX_GAME_FALLOUTNV), hbx_bptd_find_field (key))
             ->offset;
}

static void
add_odd_parts (GArray *subrecords)
{
  static const guint8 zeros[G_MAXUINT8];
  guint8 odd[G_MAXUINT8] = { 0 };
  guint size = hbx_test_get_bpnd_size ();

  /* A damage multiplier that is not a number, the unnamed flag, type 200, health 255, actor value
   * -100, and a tiny gore rotation. */
  hbx_store_u32 (find_place (odd, "damage_multiplier"), 0x7FA00001);
  *find_place (odd, "severable") = 0x81;
  *find_place (odd, "part_type") = 200;
  *find_place (odd, "health_percent") = 255;
  *find_place (odd, "actor_value") = 0x9C;
  *find_place (odd, "gore_rotate_x") = 1;

  add_text (subrecords, "BPTN", "Arm");
  hbx_subrecords_add (subrecords, "BPNN", "Caf\xC3\xA9\0junk", 10);
  hbx_subrecords_add (subrecords, "BPND", odd, size);
  add_text (subrecords, "BPNN", "<b>Tail</b>");
  add_text (subrecords, "BPNT", "");
  hbx_subrecords_add (subrecords, "BPND", zeros, size);
  add_text (subrecords, "BPTN", "Leg");
  add_text (subrecords, "BPNN", "Thigh");
  hbx_subrecords_add (subrecords, "BPND", zeros, size - 4);
}

GBytes *
hbx_odd_plugin_build (gboolean localized, gsize padding)
{
  /* Version 1.34, six records and groups, and the next object ID. */
  static const guint8 hedr[] = { 0x1F, 0x85, 0xAB, 0x3F, 6, 0, 0, 0, 0x03, 0x08, 0, 0 };
  g_autoptr (GArray) subrecords = hbx_subrecords_new ();
  g_autoptr (GByteArray) records = g_byte_array_new ();
  g_autofree guint8 *filler = g_malloc (padding + 1);
  GByteArray *out = g_byte_array_new ();

  hbx_subrecords_add (subrecords, "HEDR", hedr, sizeof hedr);
  add_text (subrecords, "MAST", localized ? "Skyrim.esm" : "FalloutNV.esm");
  add_record (out, "TES4", 0, localized ? LOCALIZED : 0, subrecords);

  add_text (subrecords, "EDID", "Odd");
  add_odd_parts (subrecords);
  add_record (records, "BPTD", 0x01000800, 0, subrecords);
  add_text (subrecords, "EDID", "Bare");
  add_record (records, "BPTD", 0x01000801, 0, subrecords);
  add_record (records, "BPTD", 0x01000802, HBX_RECORD_DELETED, subrecords);
  add_group (out, "BPTD", records);

  for (gsize i = 0; i < padding; i++)
    filler[i] = i % 251;
  hbx_subrecords_add (subrecords, "DATA", filler, padding);
  add_record (records, "MISC", 0x01000803, 0, subrecords);
  add_group (out, "MISC", records);
  return g_byte_array_free_to_bytes (out);
}

HbxPluginDocument *
hbx_test_open_plugin (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  HbxDocument *document = hbx_document_open_bytes (bytes, "Test.esp", HBX_GAME_DETECT, &error);

  g_assert_no_error (error);
  return HBX_PLUGIN_DOCUMENT (document);
}

void
hbx_test_assert_plugin_holds (HbxPluginDocument *document, GBytes *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = hbx_document_dup_bytes (HBX_DOCUMENT (document), &error);

  g_assert_no_error (error);
  hbx_test_assert_same_bytes (bytes, expected);
}

static gpointer
borrow (GListModel *list, guint index)
{
  g_autoptr (GObject) item = g_list_model_get_item (list, index);

  return item;
}

gpointer
hbx_test_get_record (HbxPluginDocument *document, guint index)
{
  return borrow (hbx_plugin_document_get_records (document), index);
}

gpointer
hbx_test_get_part (HbxPluginRecord *record, guint index)
{
  return borrow (hbx_plugin_record_get_parts (record), index);
}

void
hbx_test_assert_field (gpointer item, const char *key, const char *expected)
{
  g_autofree char *text = hbx_plugin_item_format (item, hbx_bptd_find_field (key));

  g_assert_cmpstr (text, ==, expected);
}
