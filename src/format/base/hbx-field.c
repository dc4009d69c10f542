#include "hbx-field.h"

#include <math.h>

#include "hbx-error.h"

gboolean
hbx_field_is_quantity (const HbxField *self)
{
  return self->kind == HBX_FIELD_FLOAT ||
         (self->kind == HBX_FIELD_INTEGER && self->get_name == NULL && self->unit < HBX_UNIT_BITS);
}

static gboolean
check_sign (const HbxField *self, double *value, GError **error)
{
  if (!self->never_negative)
    return TRUE;
  *value += 0.0; /* This turns -0 into 0. */
  return *value >= 0 ||
         hbx_fail (error, HBX_ERROR_VALUE, _ ("%s must be a number, 0 or above"), self->key);
}

static gboolean
parse_listed (const HbxField *self, const char *text, HbxGame game, gint64 *value, GError **error)
{
  return (self->get_alias != NULL &&
          hbx_parse_named (text, self->get_alias, game, self->min, self->max, value, NULL)) ||
         hbx_parse_named (text, self->get_name, game, self->min, self->max, value, error);
}

gboolean
hbx_field_parse_number (const HbxField *self, const char *text, HbxGame game, double *value,
                        GError **error)
{
  gboolean parsed, flag = FALSE;
  guint32 form_id = 0;
  gint64 integer = 0;

  if (self->kind == HBX_FIELD_FLOAT)
    return hbx_parse_real (text, value, error) && check_sign (self, value, error);
  if (self->kind == HBX_FIELD_FLAG)
    parsed = hbx_parse_boolean (text, &flag, error);
  else if (self->kind == HBX_FIELD_FORM_ID)
    parsed = (self->parse != NULL && self->parse (text, game, &integer, NULL)) ||
             hbx_parse_form_id (text, &form_id, error);
  else if (self->parse != NULL)
    parsed = self->parse (text, game, &integer, error);
  else if (self->get_name != NULL)
    parsed = parse_listed (self, text, game, &integer, error);
  else
    parsed = hbx_parse_integer (text, self->min, self->max, &integer, error);
  *value = (double) (integer + form_id + flag);
  return parsed;
}

const char *
hbx_field_format_float (const HbxField *self, double value, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  if (isnan (value))
    g_strlcpy (buffer, "nan", G_ASCII_DTOSTR_BUF_SIZE);
  else if (self->unit == HBX_UNIT_RADIANS)
    g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.8g", value);
  else
    hbx_format_float (buffer, (float) value);
  return buffer;
}

char *
hbx_field_format_number (const HbxField *self, double value, HbxGame game)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (self->kind == HBX_FIELD_FLAG)
    return g_strdup (value != 0 ? "true" : "false");
  if (self->kind == HBX_FIELD_FLOAT)
    return g_strdup (hbx_field_format_float (self, value, buffer));
  if (self->kind == HBX_FIELD_FORM_ID)
    return g_strdup_printf ("%08X", (guint32) value);
  if (self->unit == HBX_UNIT_BITS)
    return g_strdup_printf ("0x%0*X", value > G_MAXUINT16 ? 8 : 4, (guint32) value);
  if (self->unit == HBX_UNIT_NAME && game != HBX_GAME_DETECT &&
      hbx_field_get_name (self, value, game) != NULL)
    return g_strdup (hbx_field_get_name (self, value, game));
  if (self->unit != HBX_UNIT_NAME && self->get_name != NULL && game != HBX_GAME_DETECT)
    return hbx_format_named (self->get_name, game, (int) value);
  return g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) value);
}

gboolean
hbx_field_compute (const HbxField *self, double *value, double factor, double addend,
                   GError **error)
{
  g_autofree char *shown = hbx_field_format_number (self, *value, HBX_GAME_DETECT);
  /* A body's numbers come from exporters, so their shortest decimals are no truer than they are. */
  gboolean as_stored = hbx_field_is_of_mesh (self) && addend == 0;
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (*value))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("its value, %s, cannot be multiplied or added to"),
                     shown);
  if (addend == 0 && (*value == 0 || factor == 1))
    return TRUE;
  /* In binary, 45 times 0.7 falls just short of 31.5. Adding 0 turns -0 into 0. */
  g_ascii_formatd (text, sizeof text, "%.15g", g_ascii_strtod (shown, NULL) * factor + addend);
  *value = (as_stored ? *value * factor : g_ascii_strtod (text, NULL)) + 0.0;
  if (self->kind == HBX_FIELD_FLOAT)
    return isfinite ((float) *value) && ((float) *value != 0 || *value == 0)
               ? check_sign (self, value, error)
               : hbx_fail (error, HBX_ERROR_VALUE,
                           _ ("%s would become %s, which the field cannot hold"), shown, text);
  *value = round (*value) + 0.0;
  return (*value >= (double) self->min && *value <= (double) self->max) ||
         hbx_fail (error, HBX_ERROR_VALUE, _ ("%s would become %s, which is outside %d to %d"),
                   shown, text, (int) self->min, (int) self->max);
}

const HbxField *
hbx_fields_find (const HbxField *const *fields, const char *key)
{
  g_autofree char *wanted = g_strdelimit (g_strdup (key), "-", '_');

  while (*fields != NULL && strcmp ((*fields)->key, wanted) != 0)
    fields++;
  return *fields;
}

const HbxField *const *
hbx_fields_list_once (const HbxField *const **cache, const void *rows, gsize row_size, gsize count)
{
  if (g_once_init_enter (cache)) {
    const HbxField **list = g_new0 (const HbxField *, count + 1);

    for (gsize i = 0; i < count; i++)
      list[i] = (const HbxField *) ((const char *) rows + i * row_size);
    g_once_init_leave (cache, list);
  }
  return *cache;
}
