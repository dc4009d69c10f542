#include "plugin-bytes.h"

#include <zlib.h>

#include "hbx-bptd-field.h"
#include "hbx-bytes.h"
#include "hbx-part-fields.h"
#include "hbx-test.h"

#define FORM_ID 0x01000ABC

static GByteArray *
start (const char *signature, guint32 size)
{
  GByteArray *out = g_byte_array_append (g_byte_array_new (), (const guint8 *) signature, 4);

  hbx_append_u32 (out, size);
  return out;
}

static void
append_hex (GByteArray *out, const char *hex)
{
  for (; *hex != '\0'; hex += 2)
    hbx_append_u8 (out, g_ascii_xdigit_value (hex[0]) << 4 | g_ascii_xdigit_value (hex[1]));
}

static void
append_subrecord (GByteArray *out, const char *item)
{
  g_byte_array_append (out, (const guint8 *) item, 4);
  if (item[4] == '=') {
    hbx_append_u16 (out, strlen (item + 5) + 1);
    g_byte_array_append (out, (const guint8 *) item + 5, strlen (item + 5) + 1);
  } else if (item[4] == '#') {
    hbx_append_u16 (out, strlen (item + 5) / 2);
    append_hex (out, item + 5);
  } else {
    hbx_append_u16 (out, hbx_test_get_bpnd_size ());
    for (guint i = 1; i <= hbx_test_get_bpnd_size (); i++)
      hbx_append_u8 (out, i);
  }
}

GByteArray *
make_subrecords (const char *description)
{
  g_auto (GStrv) items = g_strsplit (description, "|", -1);
  GByteArray *out = g_byte_array_new ();

  for (gsize i = 0; items[i] != NULL; i++) {
    if (items[i][0] == '!')
      append_hex (out, items[i] + 1);
    else if (items[i][0] != '\0')
      append_subrecord (out, items[i]);
  }
  return out;
}

static GByteArray *
frame (const char *signature, guint32 form_id, guint32 flags, guint16 form_version,
       GByteArray *data)
{
  GByteArray *out = start (signature, data->len);

  hbx_append_u32 (out, flags);
  hbx_append_u32 (out, form_id);
  hbx_append_u32 (out, 0x11223344);
  hbx_append_u16 (out, form_version);
  hbx_append_u16 (out, 0x5566);
  return JOIN (out, data);
}

GByteArray *
make_record (const char *signature, guint32 form_id, guint32 flags, const char *description)
{
  GByteArray *data = make_subrecords (description);

  if ((flags & HBX_RECORD_COMPRESSED) != 0) {
    g_autoptr (GByteArray) plain = data;
    uLongf size = compressBound (plain->len);

    data = g_byte_array_set_size (g_byte_array_new (), 4 + size);
    hbx_store_u32 (data->data, plain->len);
    g_assert_cmpint (compress2 (data->data + 4, &size, plain->data, plain->len, 0), ==, Z_OK);
    g_byte_array_set_size (data, 4 + size);
  }
  return frame (signature, form_id, flags, 15, data);
}

GByteArray *
make_group (const char *label, GByteArray *contents)
{
  GByteArray *out = start ("GRUP", 24 + (contents != NULL ? contents->len : 0));

  g_byte_array_append (out, (const guint8 *) label, 4);
  append_hex (out, "000000000102030405060708");
  return JOIN (out, contents);
}

GByteArray *
make_header (float version, guint16 form_version, guint32 flags, guint32 count, guint32 next_id,
             const char *masters)
{
  GByteArray *hedr = make_subrecords ("HEDR#000000000000000000000000");

  hbx_store_f32 (hedr->data + 6, version);
  hbx_store_u32 (hedr->data + 10, count);
  hbx_store_u32 (hedr->data + 14, next_id);
  return frame ("TES4", 0, flags, form_version, JOIN (hedr, make_subrecords (masters)));
}

GByteArray *
make_vegas_header (guint32 count, guint32 next_id)
{
  return make_header (1.34F, 15, 0, count, next_id, "MAST=FalloutNV.esm|DATA#0000000000000000");
}

GByteArray *
join_all (GByteArray *first, ...)
{
  va_list args;

  va_start (args, first);
  for (GByteArray *next; (next = va_arg (args, GByteArray *)) != NULL; g_byte_array_unref (next))
    g_byte_array_append (first, next->data, next->len);
  va_end (args);
  return first;
}

HbxBptd *
decode_record (guint32 flags, const char *description)
{
  g_autoptr (GByteArray) bytes = make_record ("BPTD", FORM_ID, flags, description);
  g_autoptr (GBytes) stored = g_bytes_new (bytes->data + 24, bytes->len - 24);
  g_autoptr (GError) error = NULL;
  HbxRecordHeader header = hbx_record_header_load (bytes->data);
  HbxBptd *record = hbx_bptd_decode (&header, stored, 0, HBX_GAME_FALLOUTNV, FALSE, &error);

  g_assert_no_error (error);
  return record;
}

void
set_field (HbxBptd *record, int part, const char *key, const char *text)
{
  g_autoptr (GError) error = NULL;
  HbxGame game = g_str_equal (key, "pose_matching") ? HBX_GAME_SKYRIM : HBX_GAME_FALLOUTNV;
  gboolean done = hbx_field_parse (hbx_bptd_find_field (key), record, part, text,
                                   hbx_text_context_for_game (game), &error);

  g_assert_no_error (error);
  g_assert_true (done);
}

void
assert_field (const HbxBptd *record, int part, const char *key, const char *expected)
{
  const HbxField *field = hbx_bptd_find_field (key);
  g_autofree char *text =
      hbx_field_format (field, record, part, hbx_text_context_for_game (HBX_GAME_FALLOUTNV));

  g_assert_cmpstr (hbx_field_is_present (field, record, part) ? text : NULL, ==, expected);
}

void
assert_record (const HbxBptd *record, guint32 flags, const char *description)
{
  g_autoptr (GBytes) expected = FILE_OF (make_record ("BPTD", FORM_ID, flags, description));
  GByteArray *out = g_byte_array_new ();
  g_autoptr (GBytes) actual = NULL;

  hbx_bptd_encode (record, out);
  actual = g_byte_array_free_to_bytes (out);
  hbx_test_assert_same_bytes (actual, expected);
}
