/* A file as one line of JSON. */
#pragma once

#include "hbx-contents.h"
#include "hbx-document.h"

/* Opens the object, with "schema", "path", "kind" and "game". */
void hbx_export_begin (GString *out, const char *path, const HbxContents *contents);
/* Closes it, and ends the line. */
void hbx_export_end (GString *out);

/* What `list --json` prints. */
void hbx_export_listing (GString *out, const char *path, const HbxContents *contents);
void hbx_export_error (GString *out, const char *path, const GError *error);

/* The listing of @document as it now stands, unsaved edits included. */
char *hbx_export_document (HbxDocument *document);
/* Its "path" there: its file's, its place in an archive, or else its title. */
const char *hbx_export_get_path (HbxDocument *document);
