#include "hbx-parse.h"

#include <math.h>
#include <string.h>

#include "hbx-error.h"
#include "hbx-text.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

static char *
trim (const char *text)
{
  return g_strstrip (g_strdup (text));
}

static gboolean
consists_of (const char *text, const char *allowed)
{
  return *text != '\0' && text[strspn (text, allowed)] == '\0';
}

static const char *
skip_hex_prefix (const char *text)
{
  return g_ascii_strncasecmp (text, "0x", 2) == 0 ? text + 2 : text;
}

static gboolean
is_integer (const char *text)
{
  const char *number = text + (*text == '-' || *text == '+');
  const char *digits = skip_hex_prefix (number);

  return consists_of (digits, digits != number ? HEX_DIGITS : DIGITS);
}

gboolean
hbx_parse_integer (const char *text, gint64 min, gint64 max, gint64 *value, GError **error)
{
  g_autofree char *word = trim (text);

  if (!is_integer (word))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not a whole number"), word);
  if (!g_ascii_string_to_signed (word, 10, min, max, value, NULL)) {
    gint64 number = g_ascii_strtoll (word, NULL, 16);

    if (strpbrk (word, "xX") == NULL || number < min || number > max)
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s is out of range (%lld to %lld)"), word,
                       (long long) min, (long long) max);
    *value = number;
  }
  return TRUE;
}

gboolean
hbx_parse_real (const char *text, double *value, GError **error)
{
  g_autofree char *typed = trim (text);
  g_autofree char *word = g_strdelimit (g_strdup (typed), ",", '.');
  char *end = NULL;
  double number = g_ascii_strtod (word, &end);

  if (!(consists_of (word, DIGITS ".eE+-") || is_integer (word)) || *end != '\0')
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not a number"), typed);
  if (!isfinite ((float) number) || (number != 0 && (float) number == 0))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s is out of range for a 32-bit float"), typed);
  *value = number;
  return TRUE;
}

gboolean
hbx_parse_boolean (const char *text, gboolean *value, GError **error)
{
  static const char *const words[] = { "false", "true", "no", "yes", "off", "on", "0", "1" };
  g_autofree char *word = trim (text);

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++) {
    if (g_ascii_strcasecmp (word, words[i]) == 0) {
      *value = i % 2 == 1;
      return TRUE;
    }
  }
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is neither true nor false"), word);
}

gboolean
hbx_parse_form_id (const char *text, guint32 *value, GError **error)
{
  g_autofree char *typed = trim (text);
  g_autofree char *word = g_strdup (typed);
  char *bracket = strrchr (word, '[');
  const char *digits = skip_hex_prefix (word);

  if (*word == '\0' || g_ascii_strcasecmp (word, "none") == 0 ||
      g_ascii_strcasecmp (word, "null") == 0) {
    *value = 0;
    return TRUE;
  }
  if (bracket != NULL && g_str_has_suffix (word, "]")) {
    const char *colon = strchr (bracket, ':');

    word[strlen (word) - 1] = '\0';
    digits = (colon != NULL ? colon : bracket) + 1;
  }
  if (!consists_of (digits, HEX_DIGITS) || strlen (digits) > 8)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("“%s” is not a form ID (up to eight hexadecimal digits)"), typed);
  *value = (guint32) g_ascii_strtoull (digits, NULL, 16);
  return TRUE;
}

char *
hbx_parse_model (const char *text, GError **error)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "\"", ' ');
  g_autofree char *path = g_strdelimit (trim (quoted), "/", '\\');
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const char *data = g_strrstr (lower, "\\data\\meshes\\");
  const char *folder = data != NULL ? data + strlen ("\\data") : g_strrstr (lower, "\\meshes\\");
  gboolean has_drive = g_ascii_isalpha (*path) && g_str_has_prefix (path + 1, ":\\");

  if (g_str_has_prefix (lower, "meshes\\") || g_str_has_prefix (lower, "data\\meshes\\"))
    return g_strdup (path + (strstr (lower, "meshes\\") - lower) + strlen ("meshes\\"));
  if (folder != NULL && (has_drive || strchr ("\\~.", *path) != NULL))
    return g_strdup (path + (folder - lower) + strlen ("\\meshes\\"));
  if (!has_drive && quoted[strspn (quoted, " ")] != '/')
    return g_strdup (text);
  hbx_fail (error, HBX_ERROR_VALUE,
            _ ("“%s” is not in a Meshes folder, and the game looks nowhere else"), text);
  return NULL;
}

static const char *
skip_enum_prefix (const char *text)
{
  static const char *const prefixes[] = { "OL_", "FOL_", "SKYL_", "P_" };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_ascii_strncasecmp (text, prefixes[i], strlen (prefixes[i])) == 0)
      return text + strlen (prefixes[i]);
  return text;
}

gboolean
hbx_parse_means (const char *text, gint64 value, const char *name)
{
  g_autofree char *word = trim (text);
  char *after_number = NULL;
  gint64 number = g_ascii_strtoll (word, &after_number, 10);

  if (is_integer (word))
    return hbx_parse_integer (word, value, value, &number, NULL);
  return name != NULL &&
         (hbx_text_same_name (skip_enum_prefix (word), name) ||
          (after_number != word && number == value && hbx_text_same_name (after_number, name)));
}

gboolean
hbx_parse_named (const char *text, HbxNameFunc get_name, HbxGame game, int min, int max,
                 gint64 *value, GError **error)
{
  g_autofree char *word = trim (text);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  const char *bare = skip_enum_prefix (word);

  if (is_integer (word))
    return hbx_parse_integer (word, min, max, value, error);

  for (int i = min; i <= max; i++) {
    const char *name = get_name (game, i);

    if (name == NULL)
      continue;
    if (hbx_parse_means (word, i, name)) {
      *value = i;
      return TRUE;
    }
    g_ptr_array_add (names, (gpointer) name);
  }
  return hbx_parse_fail_unknown (error, bare, (const char *const *) names->pdata, names->len);
}

gboolean
hbx_parse_fail_unknown (GError **error, const char *text, const char *const *names, gsize count)
{
  const char *nearest = *text != '\0' ? hbx_text_nearest (text, names, count, TRUE) : NULL;

  if (nearest != NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not a known name; did you mean “%s”?"),
                     text, nearest);
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not a known name"), text);
}

/* Nearly every float is of a size that printf would write without an exponent, and is found sooner
 * by trying one more decimal at a time. */
static gboolean
format_plain (char *buffer, float value)
{
  double size = fabsf (value), power = 1;
  char digits[24], *at = digits + sizeof digits;
  int decimals = 0;
  guint64 number;

  if (size != 0 && !(size >= 1e-4 && size < 1e6))
    return FALSE;
  for (; (float) ((double) (number = llrint (size * power)) / power) != (float) size; decimals++)
    power *= 10;
  *--at = '\0';
  for (int place = 0; number > 0 || place <= decimals; place++, number /= 10) {
    if (place == decimals && place > 0)
      *--at = '.';
    *--at = (char) ('0' + number % 10);
  }
  if (signbit (value))
    *--at = '-';
  memcpy (buffer, at, digits + sizeof digits - at);
  return TRUE;
}

const char *
hbx_format_float (char buffer[G_ASCII_DTOSTR_BUF_SIZE], float value)
{
  /* %g drops trailing zeros, so six digits also cover the shorter forms. */
  static const char *const formats[] = { "%.6g", "%.7g", "%.8g", "%.9g" };

  if (format_plain (buffer, value))
    return buffer;
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, formats[i], value);
    if ((float) g_ascii_strtod (buffer, NULL) == value)
      break;
  }
  return buffer;
}

char *
hbx_format_named (HbxNameFunc get_name, HbxGame game, int value)
{
  const char *name = get_name (game, value);

  return name != NULL ? g_strdup_printf ("%d %s", value, name) : g_strdup_printf ("%d", value);
}
