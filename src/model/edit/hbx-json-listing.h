/* What `list --json` printed for one file, read back.
 * Errors do not name the JSON file. */
#pragma once

#include <gio/gio.h>

#include "hbx-json-reader.h"

typedef struct {
  HbxJson json;
  const HbxJsonValue *object; /* the file's */
} HbxJsonListing;

/* The index among @paths (char *, or NULL) of the one that means the file at @path: the same, or
 * else the one that most nearly ends it or is ended by it. -1 if there is not just one. */
int hbx_listed_paths_choose (const GPtrArray *paths, const char *path, GError **error);

/* Takes @text. Of several listings in it, this is the one for the file at @path. It may run in any
 * thread. */
HbxJsonListing *hbx_json_listing_new (GBytes *text, const char *path,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_json_listing_free (HbxJsonListing *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxJsonListing, hbx_json_listing_free)
