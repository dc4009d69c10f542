/* The calls on files that GLib lacks, or has in a form that does not serve on Windows.
 * Each returns -1, NULL or FALSE with errno set when it fails. No descriptor from here stops the
 * file from being read, written, renamed or removed. */
#pragma once

#include <glib.h>

/* As g_strerror(), but right for the values that these calls set. */
const char *hbx_platform_describe_error (int errnum);

/* Opens a regular file for reading, without waiting on a pipe that has the name. */
int hbx_platform_open (const char *path, guint64 *size);
/* Opens a private file for reading and writing. */
int hbx_platform_open_or_create (const char *path);
/* Makes a new file and opens it for writing. The last XXXXXX in @path becomes part of its name. */
int hbx_platform_create_unique (char *path);

/* Reads up to @size bytes, fewer only at the end of the file. Safe from several threads. */
gssize hbx_platform_read_at (int fd, void *buffer, gsize size, guint64 offset);

gboolean hbx_platform_write_all (int fd, const void *data, gsize size);
gboolean hbx_platform_seek (int fd, guint64 offset);

/* Starts reading the file at @path from the disk without waiting, where the system offers that. */
void hbx_platform_prefetch (const char *path);
/* A number that grows whenever this process has to read from a disk. */
guint64 hbx_platform_count_disk_reads (void);

/* Starts writing @fd's data to the disk without waiting, where the system offers that. */
void hbx_platform_start_flush (int fd);

/* Makes a rename in @folder durable, where the system offers that. */
void hbx_platform_sync_folder (const char *folder);

typedef struct {
  char *name;
  gboolean is_folder; /* also through a link */
} HbxFolderEntry;

/* By name, for g_array_sort(). */
int hbx_folder_entry_compare (gconstpointer a, gconstpointer b);

/* An array of HbxFolderEntry, or NULL. Unlike GDir, it needs no further call for each file. */
GArray *hbx_platform_list_folder (const char *folder);

/* An absolute path to the same file, spelt as nearly alike as can be. Never NULL. */
char *hbx_platform_make_absolute (const char *path);
/* The absolute path with every symbolic link followed, also when the last one dangles. */
char *hbx_platform_resolve (const char *path);

/* Any write changes a file's stamp, within the clock's grain, even one that restores its time. */
typedef struct {
  guint64 device;
  guint64 inode;
  guint64 size;
  guint64 n_names; /* hard links */
  gint64 changed;
  gint64 modified; /* nanoseconds since 1970 */
} HbxFileStamp;

/* All zeros when there is no such file. */
HbxFileStamp hbx_platform_stamp (const char *path);
gboolean hbx_platform_stamp_equal (HbxFileStamp a, HbxFileStamp b);

/* The owner and mode, or on Windows attributes such as hidden: as much as is allowed. */
gboolean hbx_platform_copy_permissions (const char *from, const char *to);
/* The modification time, as a stamp has it. */
gboolean hbx_platform_set_time (const char *path, gint64 modified);

/* Renames a file over another in one step, or removes one. On Windows, EBUSY if a program keeps it
 * open. */
gboolean hbx_platform_replace (const char *path, const char *new_path);
gboolean hbx_platform_remove (const char *path);

/* Tries to lock a file against other descriptors, in this process too, without hindering reads or
 * writes. EAGAIN if it is taken. The lock ends when the descriptor returned is closed, or the
 * process dies. An exclusive lock needs @fd to be writable, and a shared one readable. */
int hbx_platform_lock (int fd, gboolean exclusive);
/* The same, exclusively, on the file at @path, which is made if need be. Its holder may remove it,
 * before closing the descriptor. */
int hbx_platform_lock_path (const char *path);

/* Gives a file a second name. */
gboolean hbx_platform_link (const char *path, const char *new_path);
/* Fills the empty file @to with the blocks of @path, shared until either is written. */
gboolean hbx_platform_clone (const char *path, int to);
