/* Comma-separated values (RFC 4180) that a spreadsheet reads as text, never as a formula, and the
 * tables that come back from one. */
#pragma once

#include <glib.h>

/* Writing */

/* Starts with the byte order mark, by which Excel knows UTF-8. */
GString *hbx_csv_new (void);

/* A field that starts with = + - @, a tab or a line break, also after any spaces, gets an
 * apostrophe before it. */
void hbx_csv_add_record (GString *out, const char *const *fields);

/* One field of a record that is to be read back. Unless it @is_text it is a number or a word, and
 * is written as it is. Text gets the apostrophe also if it could be taken for one of those. */
void hbx_csv_add_field (GString *out, const char *field, gboolean is_text);
void hbx_csv_end_record (GString *out);

/* Reading */

#define HBX_CSV_MAX_ROWS 200000U
#define HBX_CSV_MAX_COLUMNS 16384U

typedef struct {
  guint number; /* as a spreadsheet counts, from 1 */
  guint start, n_cells;
  guint width; /* with the empty cells at its end */
} HbxCsvRow;

typedef struct {
  char separator;
  GArray *rows; /* HbxCsvRow: the headings, and then each other row that is not empty */

  /*< private >*/
  GString *cells;
} HbxCsv;

/* Whether these cells (const char *) are the headings, and not a title above them. */
typedef gboolean (*HbxCsvHeadingsFunc) (const GPtrArray *cells);

/* The separator is the comma, semicolon, tab or bar with which headings are found. With none,
 * the table has no rows. */
HbxCsv *hbx_csv_read (const char *text, HbxCsvHeadingsFunc is_headings,
                      GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_csv_free (HbxCsv *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxCsv, hbx_csv_free)

/* Fills @cells with those of the row at @index (const char *), up to the last that is not empty,
 * and returns its number. */
guint hbx_csv_get_row (const HbxCsv *self, guint index, GPtrArray *cells);

/* "AB12". */
char *hbx_csv_name_cell (guint row, guint column);

/* A field of text without the apostrophes that writing it added. */
char *hbx_csv_unguard (const char *field);

/* "TRUE" or "FALSE", also as spreadsheets write them in other languages. FALSE for other text. */
gboolean hbx_csv_parse_boolean (const char *field, gboolean *value);
