/* The hidden file that a safe write fills. It is locked while in use, so one that is not locked was
 * left by a process that died, and making a new one removes those from the folder. */
#pragma once

#include <glib.h>

typedef struct {
  char *path; /* NULL when there is none to remove */
  int fd;     /* for writing; -1 once closed */
  int lock;
  GAsyncQueue *flushing; /* gives one more than the errno of a flush that was started */
} HbxTemporary;

#define HBX_TEMPORARY_INIT ((HbxTemporary){ NULL, -1, -1 })

/* Removes the abandoned ones in @folder, and abandoned locks. */
void hbx_temporary_sweep (const char *folder);

gboolean hbx_temporary_create (HbxTemporary *self, const char *folder,
                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Has another thread flush it meanwhile. Nothing more may be written. */
void hbx_temporary_start_flush (HbxTemporary *self);
/* Flushes it to the disk and closes it. */
gboolean hbx_temporary_finish (HbxTemporary *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_temporary_rename (HbxTemporary *self, const char *path,
                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Removes it, unless it was renamed. */
void hbx_temporary_clear (HbxTemporary *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxTemporary, hbx_temporary_clear)

/* Copies the file at @path to @new_path, by way of a temporary file in @folder. HBX_ERROR_CHANGED
 * if it is written to meanwhile. */
gboolean hbx_temporary_copy (const char *path, const char *folder, const char *new_path,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The free bytes on the disk that @path is on, or would be made on. Plenty if that is not known. */
guint64 hbx_temporary_get_room (const char *path);
