/* The kept versions of one file: a folder in the user's state folder. docs/saving.md has the
 * layout, which every later release must go on reading. Reading needs no lock. */
#pragma once

#include "hbx-fingerprint.h"

typedef struct {
  char *path;      /* where its bytes are */
  gint64 replaced; /* microseconds since 1970 */
  HbxFingerprint fingerprint;
} HbxKeptVersion;

/* The folder of all shelves. */
char *hbx_shelf_dup_root (void);
/* The shelf of the file at @resolved, a path from hbx_platform_resolve(). It may not exist. */
char *hbx_shelf_locate (const char *resolved);
gboolean hbx_shelf_create (const char *shelf, const char *resolved,
                           GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_shelf_remove_if_empty (const char *shelf);

char *hbx_shelf_name_version (const char *shelf, gint64 replaced, HbxFingerprint fingerprint);

/* Each gives an array of HbxKeptVersion, newest first. */
GArray *hbx_shelf_list (const char *shelf);
GArray *hbx_shelf_list_all (void);

/* Whether @version is only another name for the file at @path, as a killed save can leave. */
gboolean hbx_kept_version_is_live (const HbxKeptVersion *version, const char *path);
