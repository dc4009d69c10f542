#include "hbx-field.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#include "hbx-error.h"

#define RADIANS_PER_DEGREE (G_PI / 180)

static int
get_owner (const HbxField *self, int part)
{
  return self->of_record ? HBX_NO_PART : part;
}

static GBytes *
get_data (const HbxField *self, const HbxBptd *record, int part)
{
  return hbx_bptd_get_subrecord (record, get_owner (self, part), self->subrecord);
}

/* The size of a number's whole subrecord. */
static gsize
get_data_size (const HbxField *self)
{
  return self->of_record ? self->size : HBX_BPND_SIZE;
}

static gboolean
is_localized (const HbxField *self, const HbxBptd *record)
{
  return record->localized && g_strcmp0 (self->subrecord, "BPTN") == 0;
}

/* Numbers pass through here as their bits, so that not even a NaN's payload changes. */

static guint32
get_bits (const HbxField *self, const HbxBptd *record, int part)
{
  guint8 bytes[sizeof (guint32)] = { 0 };
  const guint8 *data;

  if (self->subrecord == NULL)
    return record->header.form_id;
  if (!hbx_field_is_present (self, record, part))
    return 0;
  data = g_bytes_get_data (get_data (self, record, part), NULL);
  memcpy (bytes, data + self->offset, self->size);
  return self->kind == HBX_FIELD_FLAG ? (bytes[0] & self->bit) != 0 : hbx_load_u32 (bytes);
}

static void
store_bits (const HbxField *self, guint8 *data, guint32 bits)
{
  guint8 bytes[sizeof bits];

  if (self->kind == HBX_FIELD_FLAG)
    bits = (data[self->offset] & ~self->bit) | (bits != 0 ? self->bit : 0);
  hbx_store_u32 (bytes, bits);
  memcpy (data + self->offset, bytes, self->size);
}

static void
set_bits (const HbxField *self, HbxBptd *record, int part, guint32 bits)
{
  g_autoptr (GBytes) changed = NULL;

  if (bits != 0 || !self->optional) {
    GBytes *old = get_data (self, record, part);
    gsize size = get_data_size (self);
    guint8 *data = old != NULL ? g_memdup2 (g_bytes_get_data (old, NULL), size) : g_malloc0 (size);

    store_bits (self, data, bits);
    changed = g_bytes_new_take (data, size);
  }
  hbx_bptd_set_subrecord (record, get_owner (self, part), self->subrecord, changed);
}

/* A tool that converts in single precision can store a round angle a bit or two away from the
 * nearest float. This is the shortest decimal within that margin. */
static double
to_degrees (float radians)
{
  static const char *const formats[] = { "%.6g", "%.7g", "%.8g" };
  double exact = radians / RADIANS_PER_DEGREE;

  for (gsize i = 0; i < G_N_ELEMENTS (formats) && isfinite (exact); i++) {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double rounded = g_ascii_strtod (g_ascii_formatd (text, sizeof text, formats[i], exact), NULL);

    if (fabs (rounded - exact) <= fabs (exact) * 2 * FLT_EPSILON)
      return rounded;
  }
  return exact;
}

static double
bits_to_number (const HbxField *self, guint32 bits)
{
  float real;

  if (self->kind != HBX_FIELD_FLOAT)
    return self->min < 0 && bits > (guint32) self->max ? bits + 2.0 * self->min : bits;
  memcpy (&real, &bits, sizeof real);
  return self->unit == HBX_UNIT_RADIANS ? to_degrees (real) : real;
}

static guint32
number_to_bits (const HbxField *self, double value)
{
  guint32 bits;
  float real;

  if (self->kind != HBX_FIELD_FLOAT)
    return (guint32) (gint64) value;
  real = (float) (self->unit == HBX_UNIT_RADIANS ? value * RADIANS_PER_DEGREE : value);
  memcpy (&bits, &real, sizeof bits);
  return bits;
}

GBytes *
hbx_part_fields_new_data (void)
{
  guint8 data[HBX_BPND_SIZE] = { 0 };
  gsize count;
  const HbxField *fields = hbx_part_fields (&count);

  for (gsize i = 0; i < count; i++)
    if (fields[i].kind != HBX_FIELD_TEXT)
      store_bits (&fields[i], data, number_to_bits (&fields[i], fields[i].initial));
  return g_bytes_new (data, sizeof data);
}

gboolean
hbx_field_exists_in (const HbxField *self, HbxGame game)
{
  return game == HBX_GAME_OBLIVION || self->absent_from != hbx_game_get_family (game);
}

gboolean
hbx_field_check_exists (const HbxField *self, HbxGame game, GError **error)
{
  return hbx_field_exists_in (self, game) ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("Body Part Data in %s has no %s (%s), and other tools may refuse a plugin "
                      "that has one"),
                   hbx_game_get_title (game), self->key, self->subrecord);
}

gboolean
hbx_field_is_present (const HbxField *self, const HbxBptd *record, int part)
{
  GBytes *data;

  if (self->subrecord == NULL)
    return TRUE;
  data = get_data (self, record, part);
  return data != NULL &&
         (self->kind == HBX_FIELD_TEXT || g_bytes_get_size (data) == get_data_size (self));
}

gboolean
hbx_field_get_string_id (const HbxField *self, const HbxBptd *record, int part, guint32 *id)
{
  GBytes *data = is_localized (self, record) ? get_data (self, record, part) : NULL;

  if (data != NULL && id != NULL)
    *id = g_bytes_get_size (data) >= sizeof *id ? hbx_load_u32 (g_bytes_get_data (data, NULL)) : 0;
  return data != NULL;
}

/* A text field's bytes up to the terminator, which they may lack. NULL when absent. */
static char *
dup_raw_text (const HbxField *self, const HbxBptd *record, int part)
{
  GBytes *data = get_data (self, record, part);

  if (data == NULL || is_localized (self, record))
    return NULL;
  if (g_bytes_get_size (data) == 0)
    return g_strdup ("");
  return g_strndup (g_bytes_get_data (data, NULL), g_bytes_get_size (data));
}

char *
hbx_field_dup_text (const HbxField *self, const HbxBptd *record, int part, HbxTextContext context)
{
  g_autofree char *raw = dup_raw_text (self, record, part);
  guint32 id;

  if (context.strings != NULL && hbx_field_get_string_id (self, record, part, &id))
    return hbx_strings_dup_text (context.strings, id, context.encoding);
  return raw != NULL ? hbx_text_decode (raw, strlen (raw), context.encoding) : NULL;
}

double
hbx_field_get_number (const HbxField *self, const HbxBptd *record, int part)
{
  return bits_to_number (self, get_bits (self, record, part));
}

const char *
hbx_field_format_float (const HbxField *self, const HbxBptd *record, int part,
                        char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  double value = hbx_field_get_number (self, record, part);

  if (isnan (value))
    g_strlcpy (buffer, "nan", G_ASCII_DTOSTR_BUF_SIZE);
  else if (self->unit == HBX_UNIT_RADIANS)
    g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.8g", value);
  else
    hbx_format_float (buffer, (float) value);
  return buffer;
}

char *
hbx_field_format (const HbxField *self, const HbxBptd *record, int part, HbxTextContext context)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  guint32 id;
  int integer;

  if (!hbx_field_is_present (self, record, part))
    return g_strdup ("");
  if (hbx_field_get_string_id (self, record, part, &id)) {
    char *name = hbx_field_dup_text (self, record, part, context);

    return name != NULL ? name : g_strdup_printf (_ ("[string %08X]"), id);
  }

  switch (self->kind) {
  case HBX_FIELD_TEXT:
    return hbx_field_dup_text (self, record, part, context);
  case HBX_FIELD_FLAG:
    return g_strdup (get_bits (self, record, part) != 0 ? "true" : "false");
  case HBX_FIELD_FLOAT:
    return g_strdup (hbx_field_format_float (self, record, part, buffer));
  case HBX_FIELD_FORM_ID:
    return g_strdup_printf ("%08X", get_bits (self, record, part));
  case HBX_FIELD_INTEGER:
  default:
    integer = (int) hbx_field_get_number (self, record, part);
    return self->get_name != NULL ? hbx_format_named (self->get_name, context.game, integer)
                                  : g_strdup_printf ("%d", integer);
  }
}

gboolean
hbx_field_equal (const HbxField *self, const HbxBptd *a, int a_part, const HbxBptd *b, int b_part)
{
  g_autofree char *a_text = NULL;
  g_autofree char *b_text = NULL;

  if (!hbx_field_is_present (self, a, a_part) || !hbx_field_is_present (self, b, b_part))
    return hbx_field_is_present (self, a, a_part) == hbx_field_is_present (self, b, b_part);
  if (self->kind != HBX_FIELD_TEXT)
    return get_bits (self, a, a_part) == get_bits (self, b, b_part);
  if (is_localized (self, a) && is_localized (self, b))
    return g_bytes_equal (get_data (self, a, a_part), get_data (self, b, b_part));
  a_text = dup_raw_text (self, a, a_part);
  b_text = dup_raw_text (self, b, b_part);
  return g_strcmp0 (a_text, b_text) == 0;
}

gboolean
hbx_field_check_editable (const HbxField *self, const HbxBptd *record, int part, GError **error)
{
  GBytes *data;

  if (self->subrecord == NULL)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("a record’s form ID cannot be changed, since other records refer to it"));
  if (hbx_bptd_is_deleted (record))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("the record is marked as deleted"));
  if (is_localized (self, record))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("the plugin is localized: its names are kept in string tables"));

  data = get_data (self, record, part);
  if (self->kind == HBX_FIELD_TEXT || (data == NULL && self->optional))
    return TRUE;
  if (data == NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("the part has no %s subrecord"), self->subrecord);
  if (g_bytes_get_size (data) != get_data_size (self))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("%s has a size of %llu instead of %llu, and is kept as it is"),
                     self->subrecord, (unsigned long long) g_bytes_get_size (data),
                     (unsigned long long) get_data_size (self));
  return TRUE;
}

static gboolean
set_data (const HbxField *self, HbxBptd *record, int part, GBytes *data, GError **error)
{
  if (data == NULL && !self->optional)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s cannot be removed"), self->subrecord);
  hbx_bptd_set_subrecord (record, get_owner (self, part), self->subrecord, data);

  if (hbx_signature_is (self->subrecord, "NAM1") &&
      hbx_bptd_get_subrecord (record, part, "NAM5") != NULL) {
    g_autoptr (GBytes) no_hashes = g_bytes_new (NULL, 0);

    hbx_bptd_set_subrecord (record, part, "NAM5", no_hashes);
  }
  return TRUE;
}

/* "creatures\radroach" in JSON holds a carriage return, which no path or bone has. */
static gboolean
check_plain (const char *text, GError **error)
{
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    if (hbx_text_is_control (g_utf8_get_char (at)))
      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("the text holds the control character U+%04X; in JSON, write each "
                          "backslash of a path twice"),
                       g_utf8_get_char (at));
  return TRUE;
}

static gboolean
set_text (const HbxField *self, HbxBptd *record, int part, const char *text, HbxEncoding encoding,
          GError **error)
{
  char *raw = hbx_text_encode (text, encoding, error);
  g_autoptr (GBytes) data = raw != NULL ? g_bytes_new_take (raw, strlen (raw) + 1) : NULL;

  return data != NULL &&
         (hbx_signature_is (self->subrecord, "BPTN") || check_plain (text, error)) &&
         set_data (self, record, part, data, error);
}

gboolean
hbx_field_parse_number (const HbxField *self, const char *text, HbxGame game, double *value,
                        GError **error)
{
  gboolean parsed, flag = FALSE;
  guint32 form_id = 0;
  gint64 integer = 0;

  switch (self->kind) {
  case HBX_FIELD_FLAG:
    parsed = hbx_parse_boolean (text, &flag, error);
    *value = flag;
    return parsed;
  case HBX_FIELD_FORM_ID:
    parsed = hbx_parse_form_id (text, &form_id, error);
    *value = form_id;
    return parsed;
  case HBX_FIELD_INTEGER:
    parsed =
        self->get_name != NULL
            ? hbx_parse_named (text, self->get_name, game, self->min, self->max, &integer, error)
            : hbx_parse_integer (text, self->min, self->max, &integer, error);
    *value = (double) integer;
    return parsed;
  case HBX_FIELD_FLOAT:
  case HBX_FIELD_TEXT:
  default:
    return hbx_parse_real (text, value, error);
  }
}

gboolean
hbx_field_parse (const HbxField *self, HbxBptd *record, int part, const char *text,
                 HbxTextContext context, GError **error)
{
  g_autofree char *shown = hbx_field_format (self, record, part, context);
  double value;

  if (text != NULL ? g_str_equal (text, shown) : !hbx_field_is_present (self, record, part))
    return TRUE;
  if (text != NULL && self->kind != HBX_FIELD_TEXT)
    return hbx_field_parse_number (self, text, context.game, &value, error) &&
           (value == 0 || hbx_field_check_exists (self, context.format, error)) &&
           hbx_field_set_number (self, record, part, value, error);
  if (!hbx_field_check_editable (self, record, part, error))
    return FALSE;
  if (text == NULL || (*text == '\0' && !hbx_field_exists_in (self, context.format)))
    return set_data (self, record, part, NULL, error);
  return hbx_field_check_exists (self, context.format, error) &&
         set_text (self, record, part, text, context.encoding, error);
}

static gboolean
check_range (const HbxField *self, double value, GError **error)
{
  double max = self->kind == HBX_FIELD_FORM_ID ? (double) G_MAXUINT32 : self->max;

  if (self->kind == HBX_FIELD_FLOAT ? isfinite ((float) value)
                                    : value >= self->min && value <= max && value == floor (value))
    return TRUE;
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("%g is not a value that this field can hold"), value);
}

gboolean
hbx_field_set_number (const HbxField *self, HbxBptd *record, int part, double value, GError **error)
{
  double old = hbx_field_get_number (self, record, part);
  gboolean same = isnan (old) ? isnan (value) : old == value && !signbit (old) == !signbit (value);

  if (same && hbx_field_is_present (self, record, part))
    return TRUE;
  if (!hbx_field_check_editable (self, record, part, error) || !check_range (self, value, error))
    return FALSE;
  set_bits (self, record, part, number_to_bits (self, value));
  return TRUE;
}

gboolean
hbx_field_copy (const HbxField *self, HbxBptd *record, int part, const HbxBptd *from, int from_part,
                GError **error)
{
  if (hbx_field_equal (self, record, part, from, from_part))
    return TRUE;
  if (!hbx_field_check_editable (self, record, part, error) ||
      !hbx_field_check_editable (self, from, from_part, error))
    return FALSE;
  if (self->kind == HBX_FIELD_TEXT || self->of_record)
    return set_data (self, record, part, get_data (self, from, from_part), error);
  set_bits (self, record, part, get_bits (self, from, from_part));
  return TRUE;
}
