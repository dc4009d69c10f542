/* The few system calls that GLib does not wrap. Nothing else in the project is POSIX-only.
 * Each returns -1 or FALSE with errno set when it fails. */
#pragma once

#include <glib.h>

/* Opens a regular file for reading, without waiting on a pipe that has the name. */
int hbx_platform_open (const char *path, guint64 *size);

/* Reads up to @size bytes, fewer only at the end of the file. Safe from several threads. */
gssize hbx_platform_read_at (int fd, void *buffer, gsize size, guint64 offset);

gboolean hbx_platform_write_all (int fd, const void *data, gsize size);

/* Makes a rename in @folder durable, where the system offers that. */
void hbx_platform_sync_folder (const char *folder);

typedef struct {
  char *name;
  gboolean is_folder; /* also through a link */
} HbxFolderEntry;

/* An array of HbxFolderEntry, or NULL. Unlike GDir, it needs no further call for each file. */
GArray *hbx_platform_list_folder (const char *folder);

/* The absolute path with every symbolic link followed, also when the last one dangles. */
char *hbx_platform_resolve (const char *path);
