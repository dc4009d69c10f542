#include "hbx-bptd-field.h"

#include <float.h>
#include <math.h>

#include "hbx-bytes.h"
#include "hbx-error.h"

#define RADIANS_PER_DEGREE (G_PI / 180)

static int
get_owner (const HbxField *self, int part)
{
  return self->owner == HBX_OWNER_RECORD ? HBX_NO_PART : part;
}

/* NULL for the form ID in the record's header, and for a field that the schema does not know. */
static const HbxPlace *
get_place (const HbxField *self, const HbxBptd *record)
{
  return hbx_schema_find_place (record->schema, self);
}

static gboolean
is_in_header (const HbxField *self)
{
  return self->kind == HBX_FIELD_FORM_ID && self->target == NULL;
}

static GBytes *
get_data (const HbxField *self, const HbxBptd *record, int part)
{
  const HbxPlace *place = get_place (self, record);

  return place != NULL
             ? hbx_bptd_get_subrecord (record, get_owner (self, part), place->subrecord->signature)
             : NULL;
}

static gboolean
is_name (const HbxField *self, const HbxBptd *record)
{
  const HbxPlace *place = get_place (self, record);

  return place != NULL && (place->subrecord->flags & HBX_SUBRECORD_NAME);
}

static gboolean
is_localized (const HbxField *self, const HbxBptd *record)
{
  return record->localized && is_name (self, record);
}

/* Numbers pass through here as their bits, so that not even a NaN's payload changes. */
static guint32
get_bits (const HbxField *self, const HbxBptd *record, int part)
{
  const HbxPlace *place = get_place (self, record);
  guint8 bytes[sizeof (guint32)] = { 0 };
  const guint8 *data;

  if (is_in_header (self))
    return record->header.form_id;
  if (!hbx_field_is_present (self, record, part))
    return 0;
  data = g_bytes_get_data (get_data (self, record, part), NULL);
  memcpy (bytes, data + place->offset, place->size);
  return self->kind == HBX_FIELD_FLAG ? (bytes[0] & place->bit) != 0 : hbx_load_u32 (bytes);
}

static void
set_bits (const HbxField *self, HbxBptd *record, int part, guint32 bits)
{
  const HbxPlace *place = get_place (self, record);
  g_autoptr (GBytes) changed = NULL;

  if (bits != 0 || !self->optional) {
    GBytes *old = get_data (self, record, part);
    gsize size = place->subrecord->size;
    guint8 *data = old != NULL ? g_memdup2 (g_bytes_get_data (old, NULL), size) : g_malloc0 (size);
    guint8 bytes[sizeof bits];

    if (self->kind == HBX_FIELD_FLAG)
      bits = (data[place->offset] & ~place->bit) | (bits != 0 ? place->bit : 0);
    hbx_store_u32 (bytes, bits);
    memcpy (data + place->offset, bytes, place->size);
    changed = g_bytes_new_take (data, size);
  }
  hbx_bptd_set_subrecord (record, get_owner (self, part), place->subrecord->signature, changed);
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

/* How many values the bytes of a whole number can tell apart. */
static double
count_values (const HbxField *self, const HbxBptd *record)
{
  return (double) ((guint64) 1 << 8 * get_place (self, record)->size);
}

static double
bits_to_number (const HbxField *self, const HbxBptd *record, guint32 bits)
{
  float real;

  if (self->kind != HBX_FIELD_FLOAT)
    return self->min < 0 && bits != 0 && bits >= count_values (self, record) / 2
               ? bits - count_values (self, record)
               : bits;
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

void
hbx_bptd_add_part (HbxBptd *record, int index)
{
  hbx_bptd_insert_part (record, index);
  for (const HbxField *const *field = hbx_bptd_get_fields (record, index); *field != NULL; field++)
    if ((*field)->initial != 0)
      set_bits (*field, record, index, number_to_bits (*field, (*field)->initial));
}

gboolean
hbx_field_exists_in (const HbxField *self, HbxGame game)
{
  const HbxPlace *place = hbx_schema_find_place (hbx_schema_get (game), self);

  return place != NULL ? !(place->subrecord->flags & HBX_SUBRECORD_FOREIGN) : is_in_header (self);
}

/* FALSE with the reason if @game lacks the field. */
static gboolean
hbx_field_check_exists (const HbxField *self, HbxGame game, GError **error)
{
  const HbxPlace *place = hbx_schema_find_place (hbx_schema_get (game), self);
  const char *other = hbx_schema_get (game)->actor_value->key;

  if (hbx_field_exists_in (self, game))
    return TRUE;
  if (place != NULL)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("Body Part Data in %s has no %s (%s), and other tools may refuse a plugin "
                        "that has one"),
                     hbx_game_get_title (game), self->key, place->subrecord->signature);
  if (g_str_has_prefix (self->key, "actor_value"))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("Body Part Data in %s has no %s; use %s"),
                     hbx_game_get_title (game), self->key, other);
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("Body Part Data in %s has no %s"),
                   hbx_game_get_title (game), self->key);
}

gboolean
hbx_field_is_present (const HbxField *self, const HbxBptd *record, int part)
{
  GBytes *data = get_data (self, record, part);

  if (data == NULL)
    return is_in_header (self);
  return self->kind == HBX_FIELD_TEXT ||
         g_bytes_get_size (data) == get_place (self, record)->subrecord->size;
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
  return bits_to_number (self, record, get_bits (self, record, part));
}

char *
hbx_field_format (const HbxField *self, const HbxBptd *record, int part, HbxTextContext context)
{
  char *text;
  guint32 id;

  if (!hbx_field_is_present (self, record, part))
    return g_strdup ("");
  if (self->kind != HBX_FIELD_TEXT)
    return hbx_field_format_number (self, hbx_field_get_number (self, record, part), context.game);
  text = hbx_field_dup_text (self, record, part, context);
  if (text == NULL && hbx_field_get_string_id (self, record, part, &id))
    return g_strdup_printf (_ ("[string %08X]"), id);
  return text;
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
  const HbxPlace *place = get_place (self, record);
  GBytes *data = get_data (self, record, part);

  if (self->read_only != NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, "%s", _ (self->read_only));
  if (place == NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("this game’s Body Part Data has no %s"), self->key);
  if (hbx_bptd_is_deleted (record))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("the record is marked as deleted"));
  if (is_localized (self, record))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("the plugin is localized: its names are kept in string tables"));

  if (self->kind == HBX_FIELD_TEXT || (data == NULL && self->optional))
    return TRUE;
  if (data == NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("the part has no %s subrecord"),
                     place->subrecord->signature);
  if (g_bytes_get_size (data) != place->subrecord->size)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("%s has a size of %llu instead of %llu, and is kept as it is"),
                     place->subrecord->signature, (unsigned long long) g_bytes_get_size (data),
                     (unsigned long long) place->subrecord->size);
  return TRUE;
}

static gboolean
set_data (const HbxField *self, HbxBptd *record, int part, GBytes *data, GError **error)
{
  const HbxSubrecordRow *row = get_place (self, record)->subrecord;

  if (data == NULL && !self->optional)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s cannot be removed"), row->signature);
  hbx_bptd_set_subrecord (record, get_owner (self, part), row->signature, data);
  if (row->empties != NULL && hbx_bptd_get_subrecord (record, part, row->empties) != NULL) {
    gsize size =
        hbx_schema_find_row (record->schema->rows[HBX_OWNER_PART], row->empties)->empty_size;
    g_autoptr (GBytes) empty = g_bytes_new_take (g_malloc0 (size), size);

    hbx_bptd_set_subrecord (record, part, row->empties, empty);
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

gboolean
hbx_field_set_text (const HbxField *self, HbxBptd *record, int part, const char *text,
                    HbxTextContext context, GError **error)
{
  char *raw = hbx_field_check_exists (self, context.format, error)
                  ? hbx_text_encode (text, context.encoding, error)
                  : NULL;
  g_autoptr (GBytes) data = raw != NULL ? g_bytes_new_take (raw, strlen (raw) + 1) : NULL;

  return data != NULL && (is_name (self, record) || check_plain (text, error)) &&
         set_data (self, record, part, data, error);
}

gboolean
hbx_field_parse (const HbxField *self, HbxBptd *record, int part, const char *text,
                 HbxTextContext context, GError **error)
{
  g_autofree char *shown = hbx_field_format (self, record, part, context);
  g_autofree char *stored = NULL;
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
  stored = self->is_model ? hbx_parse_model (text, error) : g_strdup (text);
  return stored != NULL && (g_str_equal (stored, shown) ||
                            hbx_field_set_text (self, record, part, stored, context, error));
}

/* A game may store a number in fewer bytes than the field's range needs. */
static gboolean
check_range (const HbxField *self, const HbxBptd *record, double value, GError **error)
{
  double limit = count_values (self, record) / (self->min < 0 ? 2 : 1);

  if (self->kind == HBX_FIELD_FLOAT
          ? isfinite ((float) value)
          : value >= MAX (self->min, -limit) && value <= MIN (self->max, limit - 1) &&
                value == floor (value))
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
  if (!hbx_field_check_editable (self, record, part, error) ||
      !check_range (self, record, value, error))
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
  if (self->kind == HBX_FIELD_TEXT || self->optional)
    return set_data (self, record, part, get_data (self, from, from_part), error);
  set_bits (self, record, part, get_bits (self, from, from_part));
  return TRUE;
}
