/* This is not json-glib, which recurses without limit, aborts on half a surrogate pair, reads 010
 * as 8, and drops the backslash in "meshes\clutter". It also takes several times as long over a
 * listing as all the rest of an import. */
#include "hbx-json-reader.h"

#include "hbx-error.h"
#include "hbx-text-file.h"

#define MAX_EXACT_DIGITS 15

typedef struct {
  char *at; /* Strings are unescaped where they stand. */
  guint line;
  HbxJsonValue *values;
  guint count, room;
  gboolean cut_short;
} Parser;

/* Returns the next character, which is 0 at the end. */
static char
skip_space (Parser *self)
{
  for (;; self->at++) {
    if (*self->at == '\n')
      self->line++;
    else if (*self->at == *HBX_BYTE_ORDER_MARK && g_str_has_prefix (self->at, HBX_BYTE_ORDER_MARK))
      self->at += strlen (HBX_BYTE_ORDER_MARK) - 1;
    else if (*self->at != ' ' && *self->at != '\t' && *self->at != '\r')
      return *self->at;
  }
}

static gboolean
fail_misplaced (Parser *self, GError **error)
{
  self->cut_short = *self->at == '\0';
  return hbx_fail (error, HBX_ERROR_VALUE, "%s",
                   self->cut_short
                       ? _ ("the text ends before its last bracket is closed")
                       : _ ("a comma, colon, bracket or value is missing or out of place"));
}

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
fail_escape (const char *text, GError **error)
{
  if (g_str_has_prefix (text, "\\u0000"))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("\\u0000 would end the text, so a plugin cannot hold it"));
  if (get_unit (text) != 0)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("%.6s is only half of a character"), text);
  return hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("a backslash starts no character; in a path, write it twice"));
}

static gunichar
unescape (const char *text, gsize length)
{
  static const char letters[] = "\"\\/bfnrt";

  if (length == 2)
    return "\"\\/\b\f\n\r\t"[strchr (letters, text[1]) - letters];
  if (length == 6)
    return get_unit (text);
  return 0x10000 + ((get_unit (text) & 0x3FF) << 10 | (get_unit (text + 6) & 0x3FF));
}

static gboolean
read_string (Parser *self, const char **text, GError **error)
{
  char *from = self->at + 1, *to;

  *text = from;
  while (*from != '"' && *from != '\\' && (guchar) *from >= ' ')
    from++;
  for (to = from; *from != '"';) {
    gsize length = *from == '\\' ? measure_escape (from) : 1;

    if (length == 0)
      return fail_escape (from, error);
    if ((guchar) *from < ' ')
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("a text lacks its closing quotation mark"));
    if (length == 1)
      *to++ = *from;
    else
      to += g_unichar_to_utf8 (unescape (from, length), to);
    from += length;
  }
  *to = '\0';
  self->at = from + 1;
  return TRUE;
}

/* Appends the digits at *@text to @whole, and returns how many they are. */
static guint
take_digits (const char **text, guint64 *whole)
{
  guint count = 0;

  for (; **text >= '0' && **text <= '9'; ++*text, count++)
    *whole = *whole * 10 + (**text - '0');
  return count;
}

/* The length of the number at @start, or 0. A few digits need no strtod() to be rounded rightly. */
static gsize
read_number (const char *start, double *number)
{
  const char *at = start + (*start == '-');
  guint64 whole = 0;
  guint before, after = 0;
  double divisor = *start == '-' ? -1 : 1;

  if ((*at == '0' && g_ascii_isdigit (at[1])) || (before = take_digits (&at, &whole)) == 0)
    return 0;
  if (*at == '.' && (at++, after = take_digits (&at, &whole)) == 0)
    return 0;
  if (*at == 'e' || *at == 'E') {
    at += at[1] == '+' || at[1] == '-' ? 2 : 1;
    if (take_digits (&at, &whole) == 0)
      return 0;
    before = MAX_EXACT_DIGITS + 1;
  }
  for (guint i = 0; i < MIN (after, MAX_EXACT_DIGITS); i++)
    divisor *= 10;
  *number =
      before + after <= MAX_EXACT_DIGITS ? (double) whole / divisor : g_ascii_strtod (start, NULL);
  return at - start;
}

static gboolean
read_word (Parser *self, HbxJsonValue *value, GError **error)
{
  static const char ends[] = " \t\r\n,:[]{}\"";
  const char *word = *self->at == 't' ? "true" : *self->at == 'f' ? "false" : "null";
  gsize length = read_number (self->at, &value->number);
  g_autofree char *shown = NULL;

  value->type = length > 0 ? HBX_JSON_NUMBER : *word == 'n' ? HBX_JSON_NULL : HBX_JSON_BOOLEAN;
  if (length == 0 && strncmp (self->at, word, strlen (word)) == 0) {
    length = strlen (word);
    value->number = *word == 't';
  }
  if (length > 0 && (self->at[length] == ',' || strchr (ends, self->at[length]) != NULL)) {
    self->at += length;
    return TRUE;
  }
  length = strcspn (self->at, ends);
  if (length == 0)
    return fail_misplaced (self, error);
  shown = g_utf8_substring (self->at, 0, MIN (g_utf8_strlen (self->at, (gssize) length), 30));
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not valid JSON"), shown);
}

static HbxJsonValue *
add_value (Parser *self, const char *key)
{
  if (self->count == self->room) {
    self->room = MAX (self->room * 2, 256);
    self->values = g_renew (HbxJsonValue, self->values, self->room);
  }
  self->values[self->count] = (HbxJsonValue){ .size = 1, .line = self->line, .key = key };
  return &self->values[self->count++];
}

/* A bare word in a key's place is named as such. */
static gboolean
read_key (Parser *self, const char **key, GError **error)
{
  if (skip_space (self) != '"')
    return read_word (self, &(HbxJsonValue){ 0 }, error) && fail_misplaced (self, error);
  if (!read_string (self, key, error))
    return FALSE;
  if (skip_space (self) != ':')
    return fail_misplaced (self, error);
  self->at++;
  return TRUE;
}

static gboolean
read_value (Parser *self, const char *key, guint depth, GError **error)
{
  char first = skip_space (self), last = first == '{' ? '}' : ']';
  guint index = self->count;
  HbxJsonValue *value = add_value (self, key);

  if (index > HBX_JSON_MAX_VALUES)
    return hbx_fail (error, HBX_ERROR_LIMIT, _ ("there are more than %d values"),
                     HBX_JSON_MAX_VALUES);
  value->type = first == '{' ? HBX_JSON_OBJECT : first == '[' ? HBX_JSON_ARRAY : HBX_JSON_TEXT;
  if (value->type == HBX_JSON_TEXT)
    return first == '"' ? read_string (self, &value->text, error) : read_word (self, value, error);
  if (depth == HBX_JSON_MAX_DEPTH)
    return hbx_fail (error, HBX_ERROR_LIMIT, _ ("values are nested more than %d deep"),
                     HBX_JSON_MAX_DEPTH);
  self->at++;
  while (skip_space (self) != last) {
    const char *inner = NULL;

    if (self->count > index + 1 && *self->at != ',')
      return fail_misplaced (self, error);
    self->at += self->count > index + 1;
    if ((first == '{' && !read_key (self, &inner, error)) ||
        !read_value (self, inner, depth + 1, error))
      return FALSE;
  }
  self->at++;
  self->values[index].size = self->count - index;
  return TRUE;
}

gboolean
hbx_json_parse (HbxJson *self, GBytes *bytes, GError **error)
{
  Parser parser = { hbx_text_file_decode (bytes, error), 1 };
  gboolean read = parser.at != NULL;
  char next;

  self->text = parser.at;
  add_value (&parser, NULL)->type = HBX_JSON_ARRAY;
  while (read && (next = skip_space (&parser)) != '\0')
    read = next == '{' || next == '['
               ? read_value (&parser, NULL, 0, error)
               : hbx_fail (error, HBX_ERROR_VALUE, _ ("this is not what “list --json” prints"));
  self->root = parser.values;
  self->root->size = parser.count;
  if (!read && self->text != NULL && !parser.cut_short)
    g_prefix_error (error, _ ("line %u: "), parser.line);
  return read;
}

void
hbx_json_clear (HbxJson *self)
{
  g_clear_pointer (&self->root, g_free);
  g_clear_pointer (&self->text, g_free);
}

guint
hbx_json_count (const HbxJsonValue *holder)
{
  guint count = 0;

  HBX_JSON_FOREACH (each, holder)
    count++;
  return count;
}

const HbxJsonValue *
hbx_json_find_member (const HbxJsonValue *object, const char *key)
{
  HBX_JSON_FOREACH (member, object)
    if (g_str_equal (member->key, key))
      return member;
  return NULL;
}

/* Members usually come in the order of the keys, so each search goes on from the last. */
gboolean
hbx_json_sort_members (const HbxJsonValue *object, const char *const *keys, guint count,
                       const HbxJsonValue **members, const HbxJsonValue **stranger, GError **error)
{
  guint at = 0;

  *stranger = NULL;
  HBX_JSON_FOREACH (member, object) {
    guint tried = 0;

    for (; tried < count && strcmp (keys[at], member->key) != 0; tried++)
      at = at + 1 < count ? at + 1 : 0;
    if (tried < count ? members[at] != NULL
                      : *stranger != NULL && g_str_equal ((*stranger)->key, member->key))
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("line %u: “%s” is given twice"), member->line,
                       member->key);
    if (tried == count) {
      *stranger = *stranger != NULL ? *stranger : member;
      continue;
    }
    members[at] = member;
    at = at + 1 < count ? at + 1 : 0;
  }
  return TRUE;
}
