#include "hbx-json-writer.h"

#include <math.h>
#include <string.h>

#include "hbx-parse.h"
#include "hbx-text.h"

static void
add (GString *out, const char *key, const char *text, gsize length)
{
  char last = out->len > 0 ? out->str[out->len - 1] : '\n';
  gsize key_length = key != NULL ? strlen (key) : 0;
  gsize start = out->len;
  char *at;

  if (out->allocated_len <= start + key_length + length + sizeof ",\"\":")
    g_string_set_size (out, start + key_length + length + sizeof ",\"\":");
  at = out->str + start;
  if (last != '{' && last != '[' && last != '\n')
    *at++ = ',';
  if (key != NULL) {
    *at++ = '"';
    at = (char *) memcpy (at, key, key_length) + key_length;
    *at++ = '"';
    *at++ = ':';
  }
  at = (char *) memcpy (at, text, length) + length;
  *at = '\0';
  out->len = at - out->str;
}

static void
add_word (GString *out, const char *key, const char *word)
{
  add (out, key, word, strlen (word));
}

void
hbx_json_begin_object (GString *out, const char *key)
{
  add_word (out, key, "{");
}

void
hbx_json_end_object (GString *out)
{
  g_string_append_c (out, '}');
}

void
hbx_json_begin_array (GString *out, const char *key)
{
  add_word (out, key, "[");
}

void
hbx_json_end_array (GString *out)
{
  g_string_append_c (out, ']');
}

static void
append_escaped (GString *out, const char *text)
{
  for (const char *at = text; *at != '\0'; at++) {
    /* 0xC2 and above start a character of several bytes. */
    if (g_ascii_iscntrl (*at) ||
        ((guchar) *at >= 0xC2 && hbx_text_is_control (g_utf8_get_char (at)))) {
      g_string_append_printf (out, "\\u%04x", g_utf8_get_char (at));
      at = g_utf8_next_char (at) - 1;
      continue;
    }
    if (*at == '"' || *at == '\\')
      g_string_append_c (out, '\\');
    g_string_append_c (out, *at);
  }
}

void
hbx_json_add_string (GString *out, const char *key, const char *value)
{
  g_autofree char *valid = NULL;
  const char *rest = value;

  if (value == NULL) {
    add_word (out, key, "null");
    return;
  }
  /* Nearly every text is plain ASCII throughout, and is copied at once. */
  while (*rest >= ' ' && *rest <= '~' && *rest != '"' && *rest != '\\')
    rest++;
  if (*rest != '\0' && !g_utf8_validate (rest, -1, NULL))
    valid = g_utf8_make_valid (rest, -1);
  add_word (out, key, "\"");
  g_string_append_len (out, value, rest - value);
  append_escaped (out, valid != NULL ? valid : rest);
  g_string_append_c (out, '"');
}

void
hbx_json_add_integer (GString *out, const char *key, gint64 value)
{
  char digits[24];
  char *end = digits + sizeof digits, *at = end;
  guint64 rest = value < 0 ? -(guint64) value : (guint64) value;

  do
    *--at = (char) ('0' + rest % 10);
  while ((rest /= 10) != 0);
  if (value < 0)
    *--at = '-';
  add (out, key, at, end - at);
}

void
hbx_json_add_boolean (GString *out, const char *key, gboolean value)
{
  add_word (out, key, value ? "true" : "false");
}

void
hbx_json_add_real (GString *out, const char *key, const char *text)
{
  add_word (out, key, text);
  if (strpbrk (text, ".e") == NULL)
    g_string_append (out, ".0");
}

void
hbx_json_add_float (GString *out, const char *key, float value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (isfinite (value))
    hbx_json_add_real (out, key, hbx_format_float (text, value));
  else
    add_word (out, key, "null");
}
