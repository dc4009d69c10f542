/* The hidden file that a safe write fills. It is locked while in use, so one that is not locked was
 * left by a process that died, and making a new one removes those from the folder. */
#pragma once

#include <glib.h>

typedef struct {
  char *path; /* NULL when there is none to remove */
  int fd;     /* for writing; -1 once closed */
  int lock;
} HbxTemporary;

#define HBX_TEMPORARY_INIT ((HbxTemporary){ NULL, -1, -1 })

/* Removes the abandoned ones in @folder. */
void hbx_temporary_sweep (const char *folder);

gboolean hbx_temporary_create (HbxTemporary *self, const char *folder,
                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Flushes it to the disk and closes it. */
gboolean hbx_temporary_finish (HbxTemporary *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_temporary_rename (HbxTemporary *self, const char *path,
                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Removes it, unless it was renamed. */
void hbx_temporary_clear (HbxTemporary *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxTemporary, hbx_temporary_clear)
