#include "hbx-list-file.h"

#include "hbx-error.h"
#include "hbx-source.h"
#include "hbx-text-file.h"

#define BYTE_ARRAY "@ByteArray("

static GStrv
read_lines (const char *path, HbxEncoding encoding, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_path (path, error);
  gsize size = source != NULL ? MIN (hbx_source_get_size (source), HBX_LIST_FILE_MAX_SIZE + 1) : 0;
  g_autofree char *data = g_malloc0 (size + 1);
  g_autofree char *text = NULL;
  gsize start;

  if (size > HBX_LIST_FILE_MAX_SIZE)
    hbx_fail (error, HBX_ERROR_LIMIT, _ ("the file is larger than the limit of %u MiB"),
              HBX_LIST_FILE_MAX_SIZE >> 20);
  else if (source != NULL && hbx_source_read (source, 0, data, size, error) &&
           (strlen (data) == size ||
            hbx_fail (error, HBX_ERROR_DAMAGED,
                      _ ("the file holds zero bytes, so it is damaged or was saved as UTF-16")))) {
    start = g_str_has_prefix (data, HBX_BYTE_ORDER_MARK) ? strlen (HBX_BYTE_ORDER_MARK) : 0;
    text = hbx_text_decode (data + start, size - start, encoding);
    return g_strsplit_set (text, "\r\n", -1);
  }
  hbx_fail_in_file (error, path);
  return NULL;
}

GStrv
hbx_list_file_read (const char *path, HbxEncoding encoding, GError **error)
{
  g_auto (GStrv) lines = read_lines (path, encoding, error);
  g_autoptr (GStrvBuilder) kept = g_strv_builder_new ();

  for (GStrv line = lines; line != NULL && *line != NULL; line++)
    if (**line != '#' && *g_strstrip (*line) != '\0')
      g_strv_builder_add (kept, *line);
  return lines != NULL ? g_strv_builder_end (kept) : NULL;
}

/* The games' files. GKeyFile cannot read them: it minds letter case, and takes a key's last value.
 */

GHashTable *
hbx_game_ini_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static char *
join_key (const char *section, const char *key)
{
  g_autofree char *joined = g_strconcat (section, "]", key, NULL);

  return g_ascii_strdown (joined, -1);
}

gboolean
hbx_game_ini_read (GHashTable *ini, const char *path, HbxEncoding encoding, GError **error)
{
  g_auto (GStrv) lines = hbx_list_file_read (path, encoding, error);
  const char *section = "";

  for (GStrv line = lines; line != NULL && *line != NULL; line++) {
    char *end = strchr (*line, **line == '[' ? ']' : '=');
    g_autofree char *key = NULL;

    if (end == NULL)
      continue;
    *end = '\0';
    if (**line == '[') {
      section = g_strstrip (*line + 1);
      continue;
    }
    key = join_key (section, g_strchomp (*line));
    if (!g_hash_table_contains (ini, key))
      g_hash_table_insert (ini, g_steal_pointer (&key), g_strdup (g_strchug (end + 1)));
  }
  return lines != NULL;
}

const char *
hbx_game_ini_get (GHashTable *ini, const char *section, const char *key)
{
  g_autofree char *joined = join_key (section, key);

  return g_hash_table_lookup (ini, joined);
}

/* Qt's files */

/* GKeyFile refuses a whole file over one line that is not a group or a plain key, such as a comment
 * after a semicolon, so it is given only those. They are put in lower case, since Qt ignores case
 * on Windows. Qt's first group is General, named or not. */
GKeyFile *
hbx_qt_ini_read (const char *path, GError **error)
{
  g_auto (GStrv) lines = hbx_list_file_read (path, HBX_ENCODING_UTF8, error);
  g_autoptr (GRegex) plain = g_regex_new ("^(\\[[ -Z^-~]+\\]$|[a-z_]+ *=)", 0, 0, NULL);
  g_autoptr (GString) text = g_string_new ("[general]\n");
  g_autoptr (GKeyFile) ini = g_key_file_new ();

  for (GStrv line = lines; line != NULL && *line != NULL; line++) {
    for (char *at = *line; *at != '\0' && *at != '='; at++)
      *at = g_ascii_tolower (*at);
    if (g_regex_match (plain, *line, 0, NULL))
      g_string_append_printf (text, "%s\n", *line);
    else if (**line == '[')
      g_string_append (text, "[other]\n");
  }
  if (lines == NULL || !(g_key_file_load_from_data (ini, text->str, text->len, 0, error) ||
                         hbx_fail_in_file (error, path)))
    return NULL;
  return g_steal_pointer (&ini);
}

/* @cursor is at the first digit. Qt takes every one that follows. */
static gunichar
read_number (const char **cursor, guint base)
{
  gunichar2 number = 0;

  for (; (guint) g_ascii_xdigit_value (**cursor) < base; ++*cursor)
    number = number * base + g_ascii_xdigit_value (**cursor);
  return number;
}

/* @cursor is after the backslash. A number is a byte in a byte array, and else a unit of UTF-16. */
static void
read_escape (const char **cursor, GString *item)
{
  static const char letters[] = "abfnrtv", controls[] = "\a\b\f\n\r\t\v";
  gunichar number;

  if (**cursor != 'x' && (**cursor < '0' || **cursor > '7')) {
    const char *letter = strchr (letters, **cursor);

    g_string_append_c (item, letter != NULL ? controls[letter - letters] : **cursor);
    ++*cursor;
    return;
  }
  number = **cursor == 'x' ? (++*cursor, read_number (cursor, 16)) : read_number (cursor, 8);
  if (g_str_has_prefix (item->str, BYTE_ARRAY)) {
    g_string_append_c (item, (char) number);
    return;
  }
  if (g_unichar_type (number) == G_UNICODE_SURROGATE && g_str_has_prefix (*cursor, "\\x")) {
    *cursor += 2;
    number = 0x10000 + ((number & 0x3FF) << 10) + (read_number (cursor, 16) & 0x3FF);
  }
  g_string_append_unichar (item, number);
}

/* Leaves @cursor on the comma, the comment or the end that follows. */
static char *
read_item (const char **cursor)
{
  g_autoptr (GString) item = g_string_new (NULL);
  gboolean quoted = FALSE;
  gsize kept = 0; /* Spaces at the end are dropped, unless they are quoted. */

  for (*cursor += strspn (*cursor, " \t");
       **cursor != '\0' && (quoted || strchr (",;", **cursor) == NULL);) {
    char next = *(*cursor)++;

    if (next == '"')
      quoted = !quoted;
    else if (next != '\\')
      g_string_append_c (item, next);
    else if (**cursor != '\0')
      read_escape (cursor, item);
    if (quoted || !g_ascii_isspace (next))
      kept = item->len;
  }
  g_string_truncate (item, kept);
  if (g_str_has_prefix (item->str, BYTE_ARRAY) && g_str_has_suffix (item->str, ")"))
    g_string_erase (g_string_truncate (item, item->len - 1), 0, strlen (BYTE_ARRAY));
  else if (g_str_has_prefix (item->str, "@@"))
    g_string_erase (item, 0, 1);
  return g_utf8_make_valid (item->str, -1);
}

GStrv
hbx_qt_ini_dup_list (GKeyFile *ini, const char *group, const char *key)
{
  g_autofree char *lower_group = g_ascii_strdown (group, -1);
  g_autofree char *lower_key = g_ascii_strdown (key, -1);
  g_autofree char *value = g_key_file_get_value (ini, lower_group, lower_key, NULL);
  g_autoptr (GStrvBuilder) items = g_strv_builder_new ();
  const char *cursor = value;

  if (value == NULL)
    return NULL;
  for (gboolean more = !g_str_equal (value, "@Invalid()"); more; more = *cursor++ == ',') {
    g_autofree char *item = read_item (&cursor);

    g_strv_builder_add (items, item);
  }
  return g_strv_builder_end (items);
}

char *
hbx_qt_ini_dup_text (GKeyFile *ini, const char *group, const char *key)
{
  g_auto (GStrv) items = hbx_qt_ini_dup_list (ini, group, key);
  g_autofree char *text = items != NULL ? g_strjoinv (", ", items) : NULL;

  return text != NULL && *text != '\0' ? g_steal_pointer (&text) : NULL;
}
