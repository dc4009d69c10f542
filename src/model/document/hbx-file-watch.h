/* Whether a document's file still holds what the document last read or saved. It looks, in the
 * background, when it is made, after a save, and when the system reports a change.
 * The signal "changed" follows a change of state. */
#pragma once

#include "hbx-document.h"

typedef enum {
  HBX_FILE_STATE_SAME, /* also with no file */
  HBX_FILE_STATE_CHANGED,
  HBX_FILE_STATE_REMOVED,
  HBX_FILE_STATE_UNREADABLE,
} HbxFileState;

#define HBX_TYPE_FILE_WATCH (hbx_file_watch_get_type ())
G_DECLARE_FINAL_TYPE (HbxFileWatch, hbx_file_watch, HBX, FILE_WATCH, GObject)

HbxFileWatch *hbx_file_watch_new (HbxDocument *document);
HbxFileState hbx_file_watch_get_state (HbxFileWatch *self);
/* Looks again soon, since the system does not report every change. */
void hbx_file_watch_check (HbxFileWatch *self);
