/* Putting back a version that a save replaced. */
#pragma once

#include "hbx-document.h"
#include "hbx-safe-write.h"

/* An array of HbxBackup, newest first. */
GArray *hbx_restore_list (const char *path);
void hbx_restore_list_async (const char *path, GAsyncReadyCallback callback, gpointer user_data);
GArray *hbx_restore_list_finish (GAsyncResult *result);

/* A safe write over @net. A version that is no longer as it was kept is
 * refused. Errors do not name the file. */
gboolean hbx_restore (const char *path, const HbxBackup *version, HbxSafetyNet *net,
                      GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The same for the document's file, keeping what it replaces. The document counts as saving
 * meanwhile, and is out of date afterwards. @version must last until the callback. */
void hbx_restore_async (HbxDocument *document, const HbxBackup *version,
                        GAsyncReadyCallback callback, gpointer user_data);
gboolean hbx_restore_finish (HbxDocument *document, GAsyncResult *result, GError **error);
