#include "hbx-csv.h"

#include <string.h>

GString *
hbx_csv_new (void)
{
  return g_string_new ("\xEF\xBB\xBF");
}

static gboolean
could_be_formula (const char *text)
{
  for (; *text != '\0'; text = g_utf8_next_char (text)) {
    gunichar c = g_utf8_get_char (text);

    /* East Asian versions of Excel take the full-width signs too. */
    if (g_utf8_strchr ("=+-@\t\r\n＝＋－＠", -1, c) != NULL)
      return TRUE;
    if (g_unichar_isgraph (c) && !g_unichar_isspace (c))
      break;
  }
  return FALSE;
}

/* Where the list separator is a semicolon, Excel splits a line there even within these quotes,
 * so what follows one, or a tab or a line break, is guarded as the start of a field is. */
static void
add_field (GString *out, const char *field)
{
  g_autofree char *text = g_utf8_make_valid (field, -1);
  gboolean quoted = strpbrk (text, "\",;\t\r\n") != NULL;

  if (quoted)
    g_string_append_c (out, '"');
  for (const char *c = text; *c != '\0'; c++) {
    gboolean starts = c == text || (strchr (";\t\r\n", c[-1]) != NULL && *c != '\n');

    if (starts && could_be_formula (c + strspn (c, "\"")))
      g_string_append_c (out, '\'');
    if (*c == '"')
      g_string_append_c (out, '"');
    g_string_append_c (out, *c);
  }
  if (quoted)
    g_string_append_c (out, '"');
}

void
hbx_csv_add_record (GString *out, const char *const *fields)
{
  for (gsize i = 0; fields[i] != NULL; i++) {
    if (i > 0)
      g_string_append_c (out, ',');
    add_field (out, fields[i]);
  }
  g_string_append (out, "\r\n");
}
