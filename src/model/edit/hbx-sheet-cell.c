#include "hbx-sheet-cell.h"

#include <float.h>

#include "hbx-csv.h"
#include "hbx-error.h"

#define DIGITS "0123456789"
#define GROUP_SIZE 3

/* A number with this many digits, or an exponent, may be the present one as a column shows it. */
#define MIN_SHOWN_DIGITS 6

/* Whether a mark is followed by just three digits, as in 1,125 or 1.125. */
static gboolean
has_one_group (const char *number)
{
  const char *digits = number + (*number == '-');
  gsize before = strspn (digits, DIGITS);

  return before >= 1 && before <= GROUP_SIZE && digits[before] != '\0' &&
         strchr (".,", digits[before]) != NULL &&
         strspn (digits + before + 1, DIGITS) == GROUP_SIZE &&
         digits[before + 1 + GROUP_SIZE] == '\0';
}

static gboolean
is_ambiguous (const char *number)
{
  return has_one_group (number) && number[*number == '-'] != '0';
}

char *
hbx_sheet_cell_format (const HbxItem *item, const HbxField *field)
{
  g_autofree char *text = NULL;
  double number;

  if (field->kind == HBX_FIELD_TEXT) {
    text = hbx_item_format (item, field);
    return text != NULL ? g_steal_pointer (&text) : g_strdup ("");
  }
  if (!hbx_item_get_number (item, field, &number))
    return g_strdup ("");
  text = hbx_field_format_number (field, number, HBX_GAME_DETECT);

  /* The prefix keeps a form ID from being a number, and a fourth decimal keeps a German spreadsheet
   * from reading 1.125 as 1125. */
  return g_strconcat (field->kind == HBX_FIELD_FORM_ID ? "0x" : "", text,
                      has_one_group (text) ? "0" : "", NULL);
}

HbxDecimalMarks
hbx_sheet_cell_get_mark (const char *cell)
{
  const char *mark = strpbrk (cell, ".,");

  if (mark == NULL || is_ambiguous (cell) || !hbx_parse_real (cell, &(double){ 0 }, NULL))
    return 0;
  return *mark == '.' ? HBX_DECIMAL_POINT : HBX_DECIMAL_COMMA;
}

/* Form IDs */

gboolean
hbx_sheet_cell_get_id_number (const char *cell, double *number, gboolean *rounded)
{
  g_autoptr (GString) plain = g_string_new (cell);
  char *end;

  *rounded = strchr (cell, '+') != NULL;
  if (!g_ascii_isdigit (*cell) ||
      cell[strspn (cell, *rounded ? DIGITS ".,eE+" : DIGITS ".,")] != '\0')
    return FALSE;
  g_strdelimit (plain->str, ",", '.');
  if (!*rounded && strchr (plain->str, '.') != NULL &&
      strlen (strrchr (plain->str, '.') + 1) == GROUP_SIZE)
    g_string_replace (plain, ".", "", 0);
  *number = g_ascii_strtod (plain->str, &end);
  return *end == '\0';
}

guint
hbx_sheet_list_id_numbers (guint32 form_id, double numbers[2])
{
  char digits[2 * sizeof form_id + 1];
  char *end;

  g_snprintf (digits, sizeof digits, "%08X", form_id);
  numbers[0] = form_id;
  numbers[1] = g_ascii_strtod (digits, &end);
  return *end == '\0' ? 2 : 1;
}

/* Digits alone are a new form ID only with their leading zero, which shows that they stayed text.
 */
static gboolean
read_form_id (const char *cell, guint32 present, char **text, GError **error)
{
  double number, numbers[2];
  gboolean rounded;
  guint32 form_id;

  if (hbx_sheet_cell_get_id_number (cell, &number, &rounded) && *cell != '0') {
    for (guint i = hbx_sheet_list_id_numbers (present, numbers); i-- > 0;)
      if (numbers[i] == number)
        return TRUE;
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("%s may be a form ID that the spreadsheet made into a number; write it "
                        "with 0x before it"),
                     cell);
  }
  if (!hbx_parse_form_id (cell, &form_id, NULL) || form_id != present)
    *text = g_strdup (cell);
  return TRUE;
}

/* Numbers */

static gboolean
is_shown_rounding (const char *cell, double number, double present)
{
  const char *exponent = strpbrk (cell, "eE");
  char format[sizeof "%.00e"], rounded[G_ASCII_DTOSTR_BUF_SIZE];
  int digits = 0;

  for (const char *at = cell + strspn (cell, "-+0.,"); *at != '\0' && at != exponent; at++)
    digits += g_ascii_isdigit (*at);
  if (digits < (exponent != NULL ? GROUP_SIZE : MIN_SHOWN_DIGITS) || digits > DBL_DIG)
    return FALSE;
  g_snprintf (format, sizeof format, "%%.%de", digits - 1);
  return g_ascii_strtod (g_ascii_formatd (rounded, sizeof rounded, format, present), NULL) ==
         number;
}

/* Whether @cell is @shown without its point, as where that is read as a separator of thousands. */
static gboolean
has_lost_point (const char *cell, const char *shown)
{
  const char *point = strchr (shown, '.');
  g_autoptr (GString) digits = NULL;
  g_autoptr (GString) joined = g_string_new (cell);
  double number, whole;

  if (is_ambiguous (cell)) /* It may have gained a separator, as in 11.250. */
    g_string_erase (joined, (gssize) strcspn (cell, ".,"), 1);
  if (point == NULL || strlen (point + 1) < GROUP_SIZE ||
      !hbx_parse_real (joined->str, &number, NULL))
    return FALSE;
  digits = g_string_erase (g_string_new (shown), point - shown, 1);
  whole = g_ascii_strtod (digits->str, NULL);
  return number == whole || (g_str_has_suffix (shown, "0") && number * 10 == whole);
}

static gboolean
check_mark (const char *cell, HbxDecimalMarks marks, GError **error)
{
  if (!is_ambiguous (cell) ||
      (strchr (cell, ',') != NULL ? (marks & HBX_DECIMAL_COMMA) != 0 : marks == HBX_DECIMAL_POINT))
    return TRUE;
  return hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("%s could have decimals or a separator of thousands; show the cell with four "
                      "decimals, or with none"),
                   cell);
}

static gboolean
read_number (const char *cell, const HbxField *field, const char *shown, HbxDecimalMarks marks,
             char **text, GError **error)
{
  g_autofree char *plain = g_strdup (cell);
  double number, present = g_ascii_strtod (shown, NULL);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (field->unit == HBX_UNIT_PERCENT && g_str_has_suffix (plain, "%"))
    plain[strcspn (plain, " \xC2\xE2%")] = '\0'; /* The others start spaces that do not break. */
  if (!hbx_parse_real (plain, &number, NULL)) {
    *text = g_strdup (cell);
    if (field->get_name == NULL && (!g_ascii_isdigit (*cell) || strpbrk (cell, ".,/-: ") == NULL))
      return hbx_parse_real (plain, &number, error);
    return field->get_name != NULL ||
           hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("“%s” is not a number; a spreadsheet in another language may have taken "
                        "%s for a date, or added separators"),
                     cell, shown);
  }
  if (number == present)
    return TRUE;
  if (field->kind == HBX_FIELD_FLOAT &&
      (is_shown_rounding (plain, number, present) || (float) number == (float) present))
    return TRUE;
  if (has_lost_point (plain, shown))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("%s is %s without its point, which the spreadsheet took for a separator of "
                        "thousands; open the sheet with English as its language"),
                     cell, shown);
  *text = g_strdup (g_ascii_formatd (buffer, sizeof buffer, "%.15g", number));
  return check_mark (plain, marks, error);
}

static gboolean
read_flag (const char *cell, const char *shown, char **text, GError **error)
{
  gboolean value;

  if (!hbx_csv_parse_boolean (cell, &value) && !hbx_parse_boolean (cell, &value, error))
    return FALSE;
  if (*shown == '\0' || value != g_str_equal (shown, "true"))
    *text = g_strdup (value ? "true" : "false");
  return TRUE;
}

/* Text */

/* Without what a spreadsheet may change in passing: the ends of lines, and the spaces around it. */
static char *
dup_bare (const char *text)
{
  GString *bare = g_string_new (text);

  g_string_replace (bare, "\r\n", "\n", 0);
  return g_strstrip (g_strdelimit (g_string_free (bare, FALSE), "\r", '\n'));
}

/* Whether @cell is @shown with a question mark for some of its letters. */
static gboolean
has_lost_letters (const char *cell, const char *shown)
{
  for (; *cell != '\0' && *shown != '\0';
       cell = g_utf8_next_char (cell), shown = g_utf8_next_char (shown))
    if (g_utf8_get_char (cell) != g_utf8_get_char (shown) &&
        !(*cell == '?' && (guchar) *shown > G_MAXINT8))
      return FALSE;
  return *cell == *shown;
}

static gboolean
read_text (const char *cell, const char *shown, char **text, GError **error)
{
  g_autofree char *typed = hbx_csv_unguard (cell);
  g_autofree char *as_saved = dup_bare (cell);
  g_autofree char *now = dup_bare (typed);
  g_autofree char *then = dup_bare (shown);

  if (g_str_equal (now, then) || g_str_equal (as_saved, then))
    return TRUE;
  if (has_lost_letters (now, then))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("“%s” has lost letters of “%s”; save the sheet as CSV in UTF-8"), now,
                     then);
  *text = g_steal_pointer (&typed);
  return TRUE;
}

/* As in #REF!, #NAME?, #N/A and Err:502, and their like in other languages. */
static gboolean
is_formula_error (const char *cell)
{
  return (*cell == '#' &&
          g_regex_match_simple ("^#(\\p{Lu}[\\p{Lu}/0]*[!?]|N/?[AVD])$", cell, 0, 0)) ||
         hbx_text_matches ("Err:5*", cell) || hbx_text_matches ("Fehler:5*", cell);
}

gboolean
hbx_sheet_cell_read (const char *cell, const HbxItem *item, const HbxField *field,
                     HbxDecimalMarks marks, char **text, GError **error)
{
  g_autofree char *shown = hbx_sheet_cell_format (item, field);
  g_autofree char *word = NULL;
  double number;

  *text = NULL;
  if (g_str_equal (cell, shown))
    return TRUE;
  if (is_formula_error (cell))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s is the error of a formula; mend that"), cell);
  if (field->kind == HBX_FIELD_TEXT)
    return read_text (cell, shown, text, error);
  word = g_strstrip (g_strdup (cell + (*cell == '\'')));
  hbx_item_get_number (item, field, &number);
  if (field->kind == HBX_FIELD_FORM_ID)
    return read_form_id (word, (guint32) number, text, error);
  if (*word == '\0')
    return *shown == '\0' ||
           hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("the cell is empty; give it a value, or remove its row or its column"));
  if (field->kind == HBX_FIELD_FLAG)
    return read_flag (word, shown, text, error);
  return g_ascii_strcasecmp (word, shown) == 0 ||
         read_number (word, field, *shown != '\0' ? shown : "nan", marks, text, error);
}
