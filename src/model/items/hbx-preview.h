/* What a document's edits come to, value by value: for a batch's preview, and for --dry-run. */
#pragma once

#include "hbx-document.h"
#include "hbx-mesh.h"

/* All for people to read. */
typedef struct {
  char *subject; /* a body, one of its shape filters, a record or a part */
  char *field;   /* its key, where it has one */
  char *before;
  char *after;
} HbxPreviewLine;

void hbx_preview_line_clear (HbxPreviewLine *self);

/* An array of HbxPreviewLine, from @document as it was opened to now. Of a plugin it covers the
 * fields of the records and parts that both states have. It undoes a mesh's edits and redoes them,
 * so it is not for a document that is being shown. */
GArray *hbx_alterations_list (HbxDocument *document, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* "Bip01 Head (block 13)". */
char *hbx_alteration_name_body (const HbxBody *body);
