/* What a document's edits come to, value by value: for a batch's preview, and for --dry-run. */
#pragma once

#include "hbx-contents.h"

/* All for people to read. */
typedef struct {
  char *subject; /* a body, one of its shape filters, a record or a part */
  char *field;   /* its key, where it has one */
  char *before;
  char *after;
} HbxPreviewLine;

void hbx_preview_line_clear (HbxPreviewLine *self);

/* An array of HbxPreviewLine for two states of one file. Every byte in which two meshes differ is
 * accounted for. Of a plugin it covers the fields of the records and parts that both states have.
 */
GArray *hbx_preview_list (const HbxContents *before, const HbxContents *after);

/* "Bip01 Head (block 13)". */
char *hbx_preview_name_body (const HbxBody *body);
