/* What `list --json` printed for one file, read back.
 * Errors do not name the JSON file. */
#pragma once

#include <gio/gio.h>

#include "hbx-json-reader.h"

#define HBX_JSON_LISTING_MAX_SIZE ((gsize) 32 * 1024 * 1024)

typedef struct {
  HbxJson json;
  const HbxJsonValue *object; /* the file's */
} HbxJsonListing;

/* Of several listings in @text, takes the one for the file at @path: the one whose path is the
 * same, or else the one that most nearly ends it or is ended by it. Both may run in any thread. */
HbxJsonListing *hbx_json_listing_new (GBytes *text, const char *path,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same from the file or pipe at @source, or with NULL from standard input. */
HbxJsonListing *hbx_json_listing_read (const char *source, const char *path,
                                       GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same from a file, in the background. */
void hbx_json_listing_read_async (const char *source, const char *path,
                                  GAsyncReadyCallback callback, gpointer user_data);
HbxJsonListing *hbx_json_listing_read_finish (GAsyncResult *result, GError **error);

void hbx_json_listing_free (HbxJsonListing *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxJsonListing, hbx_json_listing_free)
