#include "hbx-csv.h"

#include <csv.h>
#include <string.h>

#include "hbx-error.h"
#include "hbx-text-file.h"

#define SEPARATORS ",;\t|"
#define MAX_TITLE_ROWS 1000
#define CHUNK_SIZE 65536

/* Writing */

GString *
hbx_csv_new (void)
{
  return g_string_new (HBX_BYTE_ORDER_MARK);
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

gboolean
hbx_csv_parse_boolean (const char *field, gboolean *value)
{
  static const char *const words[] = {
    "false",    "true",      "falsch", "wahr",       "faux",   "vrai",   "falso",  "vero",
    "falso",    "verdadero", "falso",  "verdadeiro", "onwaar", "waar",   "fałsz",  "prawda",
    "nepravda", "pravda",    "hamis",  "igaz",       "ложь",   "истина", "falskt", "sant",
  };
  g_autofree char *word = g_strstrip (g_utf8_strdown (field, -1));

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_str_equal (word, words[i])) {
      *value = i % 2 == 1;
      return TRUE;
    }
  return FALSE;
}

/* Where the list separator is a semicolon, Excel splits a line there even within quotation marks,
 * so what follows one, or a tab or a line break, is guarded as the start of a field is. */
static gboolean
starts_formula (const char *at, char previous)
{
  return (previous == '\0' || (strchr (";\t\r\n", previous) != NULL && *at != '\n')) &&
         could_be_formula (at + strspn (at, "\""));
}

/* As a number, an amount, a date or a truth value. */
static gboolean
could_be_converted (const char *text)
{
  return g_ascii_isdigit (text[strspn (text, " .,($")]) ||
         hbx_csv_parse_boolean (text, &(gboolean){ FALSE });
}

static void
add_field (GString *out, const char *field, gboolean keeps_text)
{
  g_autofree char *text = g_utf8_make_valid (field, -1);
  gboolean quoted = strpbrk (text, "\"\r\n" SEPARATORS) != NULL;

  if (quoted)
    g_string_append_c (out, '"');
  for (const char *c = text; *c != '\0'; c++) {
    if (starts_formula (c, c > text ? c[-1] : '\0') ||
        (c == text && keeps_text && could_be_converted (text)))
      g_string_append_c (out, '\'');
    if (*c == '"')
      g_string_append_c (out, '"');
    g_string_append_c (out, *c);
  }
  g_string_append (out, quoted ? "\"," : ",");
}

void
hbx_csv_add_field (GString *out, const char *field, gboolean is_text)
{
  if (is_text)
    add_field (out, field, TRUE);
  else
    g_string_append_c (g_string_append (out, field), ',');
}

/* Each field has left a comma behind it. */
void
hbx_csv_end_record (GString *out)
{
  g_string_append (g_string_truncate (out, out->len - 1), "\r\n");
}

void
hbx_csv_add_record (GString *out, const char *const *fields)
{
  for (gsize i = 0; fields[i] != NULL; i++)
    add_field (out, fields[i], FALSE);
  hbx_csv_end_record (out);
}

/* Reading */

char *
hbx_csv_unguard (const char *field)
{
  GString *text = g_string_new (NULL);

  for (const char *c = field; *c != '\0'; c++)
    if (*c != '\'' || !(starts_formula (c + 1, c > field ? c[-1] : '\0') ||
                        (c == field && could_be_converted (c + 1))))
      g_string_append_c (text, *c);
  return g_string_free (text, FALSE);
}

typedef struct {
  HbxCsv *table;
  HbxCsvHeadingsFunc is_headings;
  HbxCsvRow row; /* the one in hand */
  guint column;
  gsize end; /* of its last cell that is not empty */
  int last_end;
  gboolean has_headings, stopped;
} Reading;

static void
cell_cb (void *data, size_t size, void *user_data)
{
  Reading *self = user_data;

  self->stopped |= ++self->column > HBX_CSV_MAX_COLUMNS;
  if (self->stopped)
    return;
  g_string_append_c (g_string_append_len (self->table->cells, data, (gssize) size), '\0');
  if (size > 0) {
    self->row.n_cells = self->column;
    self->end = self->table->cells->len;
  }
}

static void
row_cb (int end, void *user_data)
{
  Reading *self = user_data;
  HbxCsv *table = self->table;
  gboolean is_second_half = end == '\n' && self->last_end == '\r' && self->column == 0;

  self->last_end = end;
  if (is_second_half || self->stopped)
    return;
  self->row.width = self->column;
  g_array_append_vals (table->rows, &self->row, self->row.n_cells > 0);
  if (!self->has_headings && self->row.n_cells > 0) {
    g_autoptr (GPtrArray) cells = g_ptr_array_new ();

    hbx_csv_get_row (table, table->rows->len - 1, cells);
    self->has_headings = self->is_headings (cells);
    if (self->has_headings)
      g_array_prepend_val (g_array_set_size (table->rows, table->rows->len - 1), self->row);
  }
  self->stopped =
      self->has_headings ? table->rows->len > HBX_CSV_MAX_ROWS : self->row.number > MAX_TITLE_ROWS;
  g_string_truncate (table->cells, self->end);
  self->row = (HbxCsvRow){ self->row.number + 1, self->end };
  self->column = 0;
}

/* Without strictness, one stray quotation mark would swallow the rows that follow it. */
static gboolean
parse (Reading *self, const char *text, GError **error)
{
  gsize size = strlen (text);
  struct csv_parser parser;
  gboolean sound = TRUE;

  csv_init (&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim (&parser, self->table->separator);
  csv_set_blk_size (&parser, size + 1);
  for (gsize at = 0; sound && at < size && !self->stopped; at += CHUNK_SIZE) {
    gsize length = MIN (CHUNK_SIZE, size - at);

    sound = csv_parse (&parser, text + at, length, cell_cb, row_cb, self) == length;
  }
  sound = sound && csv_fini (&parser, cell_cb, row_cb, self) == 0;
  csv_free (&parser);
  if (!self->has_headings)
    g_array_set_size (self->table->rows, 0);
  if (self->stopped)
    return hbx_fail (error, HBX_ERROR_LIMIT, _ ("the sheet has more than %u rows or %u columns"),
                     HBX_CSV_MAX_ROWS, HBX_CSV_MAX_COLUMNS);
  if (!sound) {
    g_autofree char *cell = hbx_csv_name_cell (self->row.number, self->column);

    hbx_fail (error, HBX_ERROR_VALUE, _ ("cell %s: a quotation mark is not closed, or not doubled"),
              cell);
  }
  return sound;
}

HbxCsv *
hbx_csv_read (const char *text, HbxCsvHeadingsFunc is_headings, GError **error)
{
  g_autoptr (HbxCsv) self = g_new (HbxCsv, 1);

  *self = (HbxCsv){ 0, g_array_new (FALSE, FALSE, sizeof (HbxCsvRow)), g_string_new (NULL) };
  while (g_str_has_prefix (text, HBX_BYTE_ORDER_MARK))
    text += strlen (HBX_BYTE_ORDER_MARK);
  for (const char *each = SEPARATORS; *each != '\0' && self->rows->len == 0; each++) {
    g_autoptr (GError) cause = NULL;

    self->separator = *each;
    g_string_truncate (self->cells, 0);
    if (!parse (&(Reading){ self, is_headings, { 1 } }, text, &cause) && self->rows->len > 0) {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
  }
  return g_steal_pointer (&self);
}

void
hbx_csv_free (HbxCsv *self)
{
  g_array_unref (self->rows);
  g_string_free (self->cells, TRUE);
  g_free (self);
}

guint
hbx_csv_get_row (const HbxCsv *self, guint index, GPtrArray *cells)
{
  const HbxCsvRow *row = &g_array_index (self->rows, HbxCsvRow, index);
  char *cell = self->cells->str + row->start;

  g_ptr_array_set_size (cells, 0);
  for (; cells->len < row->n_cells; cell += strlen (cell) + 1)
    g_ptr_array_add (cells, cell);
  return row->number;
}

char *
hbx_csv_name_cell (guint row, guint column)
{
  const guint letters = 'Z' - 'A' + 1;
  GString *name = g_string_new (NULL);

  for (column++; column > 0; column = (column - 1) / letters)
    g_string_prepend_c (name, (char) ('A' + (column - 1) % letters));
  g_string_append_printf (name, "%u", row);
  return g_string_free (name, FALSE);
}
