#include "hbx-json-reader.h"

#include "hbx-error.h"

static char *
decode (GBytes *bytes, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autofree char *converted = NULL;

  if (size >= 2 && (memcmp (data, "\xFF\xFE", 2) == 0 || memcmp (data, "\xFE\xFF", 2) == 0)) {
    converted = g_convert (data, (gssize) size, "UTF-8", "UTF-16", NULL, &size, NULL);
    data = converted;
  } else if (size == 0) {
    data = "";
  }
  if (data != NULL && g_utf8_validate_len (data, size, NULL))
    return g_strndup (data, size);
  hbx_fail (error, HBX_ERROR_VALUE, _ ("this is not text in UTF-8; save it in that encoding"));
  return NULL;
}

/* json-glib recurses without limit, aborts on half a surrogate pair, reads 010 as 8, wraps long
 * integers round, and drops the backslash in "meshes\clutter". So it sees only checked tokens. */
typedef struct {
  const char *at;
  GString *out;
  guint line, depth, values;
} Screen;

/* The code unit that "\uXXXX" at @text spells, or 0. */
static guint
get_unit (const char *text)
{
  guint unit = 0;

  if (strncmp (text, "\\u", 2) != 0)
    return 0;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit (text[i]))
      return 0;
    unit = unit * 16 + g_ascii_xdigit_value (text[i]);
  }
  return unit;
}

/* 0 for a bad one. */
static gsize
measure_escape (const char *text)
{
  guint unit;

  if (text[1] != 'u')
    return text[1] != '\0' && strchr ("\"\\/bfnrt", text[1]) != NULL ? 2 : 0;
  unit = get_unit (text);
  if ((unit & 0xFC00) == 0xD800)
    return (get_unit (text + 6) & 0xFC00) == 0xDC00 ? 12 : 0;
  return unit != 0 && (unit & 0xFC00) != 0xDC00 ? 6 : 0;
}

static gboolean
pass_string (Screen *self, GError **error)
{
  const char *end = self->at + 1;

  while (*end != '"') {
    gsize length = *end == '\\' ? measure_escape (end) : 1;

    if (length == 0 && g_str_has_prefix (end, "\\u0000"))
      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("\\u0000 would end the text, so a plugin cannot hold it"));
    if (length == 0 && get_unit (end) != 0)
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("%.6s is only half of a character"), end);
    if (length == 0)
      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("a backslash starts no character; in a path, write it twice"));
    if ((guchar) *end < ' ')
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("a text lacks its closing quotation mark"));
    end += length;
  }
  g_string_append_len (self->out, self->at, end + 1 - self->at);
  self->at = end + 1;
  return TRUE;
}

static gboolean
skip_digits (const char **text)
{
  gsize count = strspn (*text, "0123456789");

  *text += count;
  return count > 0;
}

static gboolean
is_number (const char *text)
{
  text += *text == '-';
  if ((*text == '0' && g_ascii_isdigit (text[1])) || !skip_digits (&text))
    return FALSE;
  if (*text == '.') {
    text++;
    if (!skip_digits (&text))
      return FALSE;
  }
  if (*text != 'e' && *text != 'E')
    return *text == '\0';
  text += text[1] == '+' || text[1] == '-' ? 2 : 1;
  return skip_digits (&text) && *text == '\0';
}

static gboolean
pass_word (Screen *self, GError **error)
{
  static const char *const words[] = { "true", "false", "null", NULL };
  gsize length = strcspn (self->at, " \t\r\n,:[]{}\"");
  g_autofree char *word = g_strndup (self->at, length);
  gboolean number = is_number (word);

  if (!number && !g_strv_contains (words, word)) {
    g_autofree char *start = g_utf8_substring (word, 0, MIN (g_utf8_strlen (word, -1), 30));

    return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not valid JSON"), start);
  }
  g_string_append (self->out, word);
  if (number && strpbrk (word, ".eE") == NULL)
    g_string_append (self->out, ".0");
  self->at += length;
  return TRUE;
}

static gboolean
pass_token (Screen *self, GError **error)
{
  char next = *self->at;
  gboolean opens = next == '{' || next == '[';

  if (strncmp (self->at, "\xEF\xBB\xBF", 3) == 0) {
    self->at += 3;
    return TRUE;
  }
  if (strchr (" \t\r\n", next) != NULL) {
    self->line += next == '\n';
    g_string_append_c (self->out, *self->at++);
    return TRUE;
  }
  if (self->depth == 0 && !opens)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("this is not what “list --json” prints"));
  if (strchr ("{}[],:", next) == NULL)
    return next == '"' ? pass_string (self, error) : pass_word (self, error);

  if (self->depth == 0 && self->values > 0)
    g_string_append_c (self->out, ',');
  self->depth += opens - (next == '}' || next == ']');
  self->values += opens || next == ',';
  if (self->depth > HBX_JSON_MAX_DEPTH)
    return hbx_fail (error, HBX_ERROR_LIMIT, _ ("values are nested more than %d deep"),
                     HBX_JSON_MAX_DEPTH);
  if (self->values > HBX_JSON_MAX_VALUES)
    return hbx_fail (error, HBX_ERROR_LIMIT, _ ("there are more than %d values"),
                     HBX_JSON_MAX_VALUES);
  g_string_append_c (self->out, *self->at++);
  return TRUE;
}

/* @text as one array, with its lines where they were. */
static char *
screen (const char *text, GError **error)
{
  g_autoptr (GString) out = g_string_new ("[");
  Screen self = { .at = text, .out = out, .line = 1 };

  while (*self.at != '\0') {
    if (!pass_token (&self, error)) {
      g_prefix_error (error, _ ("line %u: "), self.line);
      return NULL;
    }
  }
  if (self.depth > 0) {
    hbx_fail (error, HBX_ERROR_VALUE, _ ("the text ends before its last bracket is closed"));
    return NULL;
  }
  g_string_append_c (out, ']');
  return g_string_free (g_steal_pointer (&out), FALSE);
}

typedef struct {
  guint members[HBX_JSON_MAX_DEPTH + 1]; /* seen so far in each open object */
  guint depth;
  GError *error;
} Watch;

static void
object_start_cb (JsonParser *parser, Watch *watch)
{
  watch->members[++watch->depth] = 0;
}

static void
object_end_cb (JsonParser *parser, JsonObject *object, Watch *watch)
{
  watch->depth--;
}

static void
object_member_cb (JsonParser *parser, JsonObject *object, const char *key, Watch *watch)
{
  if (++watch->members[watch->depth] != json_object_get_size (object) && watch->error == NULL)
    hbx_fail (&watch->error, HBX_ERROR_VALUE, _ ("line %u: “%s” is given twice"),
              json_parser_get_current_line (parser), key);
}

static void
error_cb (JsonParser *parser, gpointer cause, Watch *watch)
{
  if (watch->error == NULL)
    hbx_fail (&watch->error, HBX_ERROR_VALUE,
              _ ("line %u: a comma, colon, bracket or value is missing or out of place"),
              json_parser_get_current_line (parser));
}

JsonNode *
hbx_json_parse (GBytes *bytes, GError **error)
{
  g_autofree char *text = decode (bytes, error);
  g_autofree char *screened = text != NULL ? screen (text, error) : NULL;
  g_autoptr (JsonParser) parser = json_parser_new ();
  Watch watch = { 0 };

  if (screened == NULL)
    return NULL;
  g_signal_connect (parser, "object-start", G_CALLBACK (object_start_cb), &watch);
  g_signal_connect (parser, "object-end", G_CALLBACK (object_end_cb), &watch);
  g_signal_connect (parser, "object-member", G_CALLBACK (object_member_cb), &watch);
  g_signal_connect (parser, "error", G_CALLBACK (error_cb), &watch);
  if (!json_parser_load_from_data (parser, screened, -1, NULL))
    error_cb (parser, NULL, &watch);
  if (watch.error == NULL)
    return json_node_copy (json_parser_get_root (parser));
  g_propagate_error (error, watch.error);
  return NULL;
}
