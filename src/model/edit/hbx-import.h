/* A file of edits, which is an edited listing in JSON or a sheet in CSV. Errors do not name it. */
#pragma once

#include "hbx-json-import.h"
#include "hbx-sheet-import.h"

#define HBX_IMPORT_MAX_SIZE ((gsize) 32 * 1024 * 1024)

/* One of the two is set. */
typedef struct {
  HbxJsonListing *listing;
  HbxCsv *sheet;
} HbxImport;

/* Reads the file or pipe at @source, or with NULL standard input, for the file at @path. A name
 * that ends in .json, .csv or .tsv tells its kind. Any other is JSON if it starts with a bracket.
 */
HbxImport *hbx_import_read (const char *source, const char *path,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The same from a file, in the background. */
void hbx_import_read_async (const char *source, const char *path, GAsyncReadyCallback callback,
                            gpointer user_data);
HbxImport *hbx_import_read_finish (GAsyncResult *result, GError **error);

void hbx_import_free (HbxImport *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxImport, hbx_import_free)

/* Writes the values that differ, as one undo step, or on an error not at all. */
gboolean hbx_import_apply (const HbxImport *self, HbxDocument *document,
                           GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* An HbxPreviewLine for each value that this would change in a plugin. Nothing is kept. */
GArray *hbx_import_preview (const HbxImport *self, HbxDocument *document,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
