#include "hbx-text.h"

#include <string.h>

#include "hbx-error.h"

#define HIGH_HALF 128
#define MAX_COMPARED 255
#define MAX_REPEATED 200

static const char *const encoding_names[HBX_N_ENCODINGS] = {
  "Windows-1252",
  "Windows-1250",
  "Windows-1251",
  "UTF-8",
};

/* The characters of bytes 128 to 255. As on Windows, and unlike in iconv, an unassigned byte stands
 * for the control character of its number, so that every string can be read and written back. */
static const gunichar *
get_code_page (HbxEncoding encoding)
{
  static gunichar pages[HBX_N_ENCODINGS][HIGH_HALF];
  static gsize filled[HBX_N_ENCODINGS];

  if (g_once_init_enter (&filled[encoding])) {
    for (int i = 0; i < HIGH_HALF; i++) {
      char byte = (char) (HIGH_HALF + i);
      g_autofree char *text =
          g_convert (&byte, 1, "UTF-8", encoding_names[encoding], NULL, NULL, NULL);

      pages[encoding][i] = text != NULL ? g_utf8_get_char (text) : (gunichar) (HIGH_HALF + i);
    }
    g_once_init_leave (&filled[encoding], 1);
  }
  return pages[encoding];
}

char *
hbx_text_decode (const void *data, gsize size, HbxEncoding encoding)
{
  g_autofree char *raw = g_strndup (size > 0 ? data : "", size);
  const gunichar *page;
  GString *text;

  if (encoding == HBX_ENCODING_UTF8 ? g_utf8_validate (raw, -1, NULL) : g_str_is_ascii (raw))
    return g_steal_pointer (&raw);

  page = get_code_page (encoding == HBX_ENCODING_UTF8 ? HBX_ENCODING_1252 : encoding);
  text = g_string_new (NULL);
  for (const guint8 *at = (const guint8 *) raw; *at != 0; at++)
    g_string_append_unichar (text, *at < HIGH_HALF ? *at : page[*at - HIGH_HALF]);
  return g_string_free (text, FALSE);
}

static int
find_byte (gunichar character, HbxEncoding encoding)
{
  if (character < HIGH_HALF)
    return (int) character;
  for (int i = 0; i < HIGH_HALF; i++)
    if (get_code_page (encoding)[i] == character)
      return HIGH_HALF + i;
  return -1;
}

char *
hbx_text_encode (const char *text, HbxEncoding encoding, GError **error)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autofree char *composed =
      g_utf8_validate (text, -1, NULL) ? g_utf8_normalize (text, -1, G_NORMALIZE_NFC) : NULL;

  if (composed == NULL) {
    hbx_fail (error, HBX_ERROR_VALUE, _ ("the text is not valid UTF-8"));
    return NULL;
  }
  if (encoding == HBX_ENCODING_UTF8)
    return g_strdup (text);

  for (const char *at = composed; *at != '\0'; at = g_utf8_next_char (at)) {
    int byte = find_byte (g_utf8_get_char (at), encoding);

    if (byte < 0) {
      g_autofree char *character = g_utf8_substring (at, 0, 1);

      hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” cannot be written in %s"), character,
                encoding_names[encoding]);
      return NULL;
    }
    g_string_append_c (bytes, (char) byte);
  }
  return g_string_free (g_steal_pointer (&bytes), FALSE);
}

gboolean
hbx_text_is_control (gunichar character)
{
  return g_unichar_iscntrl (character) || character == 0x061C || character == 0x200E ||
         character == 0x200F || (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069);
}

char *
hbx_text_flatten (const char *text)
{
  GString *flat = g_string_new (NULL);

  for (; *text != '\0'; text = g_utf8_next_char (text)) {
    gunichar character = g_utf8_get_char (text);

    g_string_append_unichar (flat, hbx_text_is_control (character) ? ' ' : character);
  }
  return g_string_free (flat, FALSE);
}

static const char *
skip_separators (const char *at)
{
  while (g_ascii_isspace (*at) || g_ascii_ispunct (*at))
    at++;
  return at;
}

gboolean
hbx_text_same_name (const char *a, const char *b)
{
  for (;; a++, b++) {
    a = skip_separators (a);
    b = skip_separators (b);
    if (g_ascii_tolower (*a) != g_ascii_tolower (*b))
      return FALSE;
    if (*a == '\0')
      return TRUE;
  }
}

static char *
fold_case (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return g_utf8_casefold (valid, -1);
}

/* Not GPatternSpec, whose '?' cannot be escaped. */
gboolean
hbx_text_matches (const char *pattern, const char *text)
{
  g_autofree char *folded_pattern = fold_case (pattern);
  g_autofree char *folded_text = fold_case (text);
  const char *want = folded_pattern, *have = folded_text;
  const char *after_star = NULL, *star_end = NULL;

  while (*have != '\0') {
    if (*want == '*') {
      after_star = ++want;
      star_end = have;
    } else if (*want == *have) {
      want++;
      have++;
    } else if (after_star != NULL) {
      want = after_star;
      have = ++star_end;
    } else {
      return FALSE;
    }
  }
  return want[strspn (want, "*")] == '\0';
}

static guint
edit_distance (const char *a, const char *b)
{
  guint row[MAX_COMPARED + 1];
  gsize length_a = MIN (strlen (a), MAX_COMPARED), length_b = MIN (strlen (b), MAX_COMPARED);

  for (gsize j = 0; j <= length_b; j++)
    row[j] = j;
  for (gsize i = 0; i < length_a; i++) {
    guint diagonal = row[0]++;

    for (gsize j = 1; j <= length_b; j++) {
      guint replace = diagonal + (g_ascii_tolower (a[i]) != g_ascii_tolower (b[j - 1]));

      diagonal = row[j];
      row[j] = MIN (replace, MIN (row[j], row[j - 1]) + 1);
    }
  }
  return row[length_b];
}

const char *
hbx_text_nearest (const char *text, const char *const *candidates, gsize count, gboolean only_close)
{
  guint best_distance = only_close ? strlen (text) / 3 + 2 : G_MAXUINT;
  const char *best = NULL;

  for (gsize i = 0; i < count; i++) {
    guint distance = candidates[i] != NULL ? edit_distance (text, candidates[i]) : G_MAXUINT;

    if (distance < best_distance) {
      best_distance = distance;
      best = candidates[i];
    }
  }
  return best;
}

const char *
hbx_encoding_get_name (HbxEncoding encoding)
{
  return encoding_names[encoding];
}

gboolean
hbx_encoding_parse (const char *text, HbxEncoding *encoding, GError **error)
{
  g_autofree char *windows =
      g_strconcat ("windows", text + (g_ascii_strncasecmp (text, "cp", 2) == 0 ? 2 : 0), NULL);

  for (HbxEncoding known = 0; known < HBX_N_ENCODINGS; known++) {
    if (hbx_text_same_name (text, encoding_names[known]) ||
        hbx_text_same_name (windows, encoding_names[known])) {
      *encoding = known;
      return TRUE;
    }
  }
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is none of 1252, 1250, 1251 and UTF-8"), text);
}

char *
hbx_text_format_time (gint64 time)
{
  g_autoptr (GDateTime) local = g_date_time_new_from_unix_local (time / G_USEC_PER_SEC);
  /* Translators: a date and a time, as for strftime. */
  char *text = local != NULL ? g_date_time_format (local, _ ("%-d %b %Y, %X")) : NULL;

  return text != NULL ? text : g_strdup ("?");
}

char *
hbx_text_shorten (char *name)
{
  if (strnlen (name, MAX_REPEATED + 1) > MAX_REPEATED)
    *g_utf8_find_prev_char (name, name + MAX_REPEATED + 1) = '\0';
  return name;
}
