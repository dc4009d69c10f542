/* Comma-separated values (RFC 4180) that a spreadsheet reads as text, never as a formula. */
#pragma once

#include <glib.h>

/* Starts with the byte order mark, by which Excel knows UTF-8. */
GString *hbx_csv_new (void);
/* A field that starts with = + - @, a tab or a line break, also after any spaces, gets an
 * apostrophe before it. */
void hbx_csv_add_record (GString *out, const char *const *fields);
