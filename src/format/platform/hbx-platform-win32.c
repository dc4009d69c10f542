#include "hbx-platform-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <io.h>

#include "hbx-win32.h"

#define SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)
#define KEPT_ATTRIBUTES                                                                            \
  (FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED)
#define MAX_READ ((gsize) 16 * 1024 * 1024)
#define UNIQUE "XXXXXX"
#define UNIQUE_ATTEMPTS 100
/* Virus scanners, the search index and our own threads open a file for a moment. */
#define REPLACE_PATIENCE (2 * G_TIME_SPAN_SECOND)
#define REPLACE_PAUSE (20 * G_TIME_SPAN_MILLISECOND)
/* Windows counts ticks of 100 ns from 1601. */
#define TICK 100
#define TICKS_BEFORE_1970 G_GINT64_CONSTANT (116444736000000000)

typedef HANDLE Handle;

static void
close_handle (Handle handle)
{
  int cause = errno;

  CloseHandle (handle);
  errno = cause;
}

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (Handle, close_handle, INVALID_HANDLE_VALUE)

const char *
hbx_platform_describe_error (int errnum)
{
  if (errnum == EBUSY)
    return _ ("another program has it open; close it there and try again");
  if (errnum == EILSEQ)
    return _ ("Windows does not allow that name");
  /* The C library has no text for ELOOP. */
  return g_strerror (errnum == ELOOP ? EMLINK : errnum);
}

/* Passes on the result of a call of Windows, and sets errno if it failed. */
static gboolean
check (BOOL succeeded)
{
  if (!succeeded)
    errno = hbx_win32_last_errno ();
  return succeeded != FALSE;
}

static WCHAR *
widen_path (const char *path)
{
  WCHAR *wide = hbx_win32_widen (path);

  if (wide == NULL)
    errno = EILSEQ;
  return wide;
}

/* The C library's open() would keep the file from being renamed or removed. */
static Handle
open_handle (const char *path, DWORD access, DWORD creation)
{
  g_autofree WCHAR *wide = widen_path (path);
  DWORD flags = creation == OPEN_EXISTING ? FILE_FLAG_BACKUP_SEMANTICS : FILE_ATTRIBUTE_NORMAL;
  Handle handle;

  if (wide == NULL)
    return INVALID_HANDLE_VALUE;
  handle = CreateFileW (wide, access, SHARE_ALL, NULL, creation, flags, NULL);
  /* A name that Windows forbids, such as a pattern that matched nothing, is no file's. */
  if (!check (handle != INVALID_HANDLE_VALUE) && errno == EILSEQ && creation == OPEN_EXISTING)
    errno = ENOENT;
  return handle;
}

/* Takes @handle, which may be that of a failure. */
static int
to_descriptor (Handle handle)
{
  int fd;

  if (handle == INVALID_HANDLE_VALUE)
    return -1;
  fd = _open_osfhandle ((intptr_t) handle, O_BINARY | O_NOINHERIT);
  if (fd < 0)
    close_handle (handle);
  return fd;
}

static Handle
get_handle (int fd)
{
  return (Handle) _get_osfhandle (fd);
}

static OVERLAPPED
at_offset (guint64 offset)
{
  return (OVERLAPPED){ .Offset = (DWORD) offset, .OffsetHigh = (DWORD) (offset >> 32) };
}

static guint64
join (DWORD high, DWORD low)
{
  return (guint64) high << 32 | low;
}

int
hbx_platform_open (const char *path, guint64 *size)
{
  Handle handle = open_handle (path, GENERIC_READ, OPEN_EXISTING);
  BY_HANDLE_FILE_INFORMATION file;

  if (handle == INVALID_HANDLE_VALUE)
    return -1;
  if (GetFileType (handle) != FILE_TYPE_DISK) {
    errno = ESPIPE;
  } else if (check (GetFileInformationByHandle (handle, &file))) {
    *size = join (file.nFileSizeHigh, file.nFileSizeLow);
    if (!(file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY))
      return to_descriptor (handle);
    errno = EISDIR;
  }
  close_handle (handle);
  return -1;
}

int
hbx_platform_open_or_create (const char *path)
{
  return to_descriptor (open_handle (path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS));
}

int
hbx_platform_create_unique (char *path)
{
  char *unique = g_strrstr (path, UNIQUE);

  for (int i = 0; i < UNIQUE_ATTEMPTS; i++) {
    Handle handle;

    for (gsize at = 0; at < strlen (UNIQUE); at++)
      unique[at] = (char) g_random_int_range ('A', 'Z' + 1);
    handle = open_handle (path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW);
    if (handle != INVALID_HANDLE_VALUE || errno != EEXIST)
      return to_descriptor (handle);
  }
  return -1;
}

gssize
hbx_platform_read_at (int fd, void *buffer, gsize size, guint64 offset)
{
  gsize done = 0;

  while (done < size) {
    OVERLAPPED place = at_offset (offset + done);
    DWORD count = 0;

    if (!check (ReadFile (get_handle (fd), (char *) buffer + done, MIN (size - done, MAX_READ),
                          &count, &place) ||
                GetLastError () == ERROR_HANDLE_EOF))
      return -1;
    if (count == 0)
      break;
    done += count;
  }
  return (gssize) done;
}

/* Windows has no call for this, nor for the next two. */
void
hbx_platform_prefetch (const char *path)
{
}

guint64
hbx_platform_count_disk_reads (void)
{
  return 0;
}

void
hbx_platform_start_flush (int fd)
{
}

/* hbx_platform_replace() has written through already. */
void
hbx_platform_sync_folder (const char *folder)
{
}

GArray *
hbx_platform_list_folder (const char *folder)
{
  g_autofree char *pattern = g_build_filename (folder, "*", NULL);
  g_autofree WCHAR *wide = widen_path (pattern);
  g_autoptr (GArray) entries = hbx_platform_entries_new ();
  WIN32_FIND_DATAW found;
  HANDLE search;
  gboolean ended;

  if (wide == NULL)
    return NULL;
  search = FindFirstFileExW (wide, FindExInfoBasic, &found, FindExSearchNameMatch, NULL,
                             FIND_FIRST_EX_LARGE_FETCH);
  /* The root of an empty drive has not even "." in it. */
  if (search == INVALID_HANDLE_VALUE)
    return check (GetLastError () == ERROR_FILE_NOT_FOUND) ? g_steal_pointer (&entries) : NULL;
  do {
    HbxFolderEntry entry = { hbx_win32_narrow (found.cFileName),
                             (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 };

    if (entry.name != NULL && strcmp (entry.name, ".") != 0 && strcmp (entry.name, "..") != 0)
      g_array_append_val (entries, entry);
    else
      g_free (entry.name);
  } while (FindNextFileW (search, &found));
  ended = check (GetLastError () == ERROR_NO_MORE_FILES);
  FindClose (search);
  return ended ? g_steal_pointer (&entries) : NULL;
}

/* GLib takes C:name for a file's name, which would be a stream of the file C. */
char *
hbx_platform_make_absolute (const char *path)
{
  g_autofree WCHAR *wide = hbx_win32_widen (path);
  DWORD size = wide != NULL ? GetFullPathNameW (wide, 0, NULL, NULL) : 0;
  g_autofree WCHAR *full = g_new0 (WCHAR, size + 1);
  char *absolute =
      size > 0 && GetFullPathNameW (wide, size, full, NULL) > 0 ? hbx_win32_narrow (full) : NULL;

  return absolute != NULL ? absolute : g_strdup (path);
}

/* As people write it: C:\… for \\?\C:\…, and \\server\… for \\?\UNC\server\…. */
static char *
dup_final_path (Handle handle)
{
  DWORD size = GetFinalPathNameByHandleW (handle, NULL, 0, 0);
  g_autofree WCHAR *wide = g_new0 (WCHAR, size + 2);
  DWORD length = GetFinalPathNameByHandleW (handle, wide, size + 1, 0);
  g_autofree char *path = length > 0 && length <= size ? hbx_win32_narrow (wide) : NULL;

  if (path == NULL || !g_str_has_prefix (path, "\\\\?\\"))
    return g_steal_pointer (&path);
  return g_str_has_prefix (path + 4, "UNC\\") ? g_strconcat ("\\", path + 7, NULL)
                                              : g_strdup (path + 4);
}

char *
hbx_platform_resolve_existing (const char *path)
{
  g_auto (Handle) handle = open_handle (path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  char *resolved;

  if (handle == INVALID_HANDLE_VALUE)
    return NULL;
  /* Some drives, such as RAM disks, cannot name their files. */
  resolved = dup_final_path (handle);
  return resolved != NULL ? resolved : hbx_platform_make_absolute (path);
}

static gboolean
stamp_handle (Handle handle, HbxFileStamp *stamp)
{
  BY_HANDLE_FILE_INFORMATION file;
  FILE_BASIC_INFO times;

  if (!check (GetFileInformationByHandle (handle, &file) &&
              GetFileInformationByHandleEx (handle, FileBasicInfo, &times, sizeof times)))
    return FALSE;
  /* FAT keeps no time of change. */
  *stamp = (HbxFileStamp){
    file.dwVolumeSerialNumber,
    join (file.nFileIndexHigh, file.nFileIndexLow),
    join (file.nFileSizeHigh, file.nFileSizeLow),
    file.nNumberOfLinks,
    (times.ChangeTime.QuadPart != 0 ? times.ChangeTime : times.LastWriteTime).QuadPart,
    CLAMP (times.LastWriteTime.QuadPart - TICKS_BEFORE_1970, G_MININT64 / TICK, G_MAXINT64 / TICK) *
        TICK
  };
  return TRUE;
}

HbxFileStamp
hbx_platform_stamp (const char *path)
{
  g_auto (Handle) handle = open_handle (path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  HbxFileStamp stamp = { 0 };

  if (handle != INVALID_HANDLE_VALUE)
    stamp_handle (handle, &stamp);
  return stamp;
}

gboolean
hbx_platform_stamp_open (int fd, HbxFileStamp *stamp)
{
  return stamp_handle (get_handle (fd), stamp);
}

gboolean
hbx_platform_copy_permissions (const char *from, const char *to)
{
  g_autofree WCHAR *wide_from = widen_path (from);
  g_autofree WCHAR *wide_to = widen_path (to);
  DWORD attributes;

  if (wide_from == NULL || wide_to == NULL)
    return FALSE;
  attributes = GetFileAttributesW (wide_from);
  return check (
      attributes != INVALID_FILE_ATTRIBUTES &&
      SetFileAttributesW (wide_to, (attributes & KEPT_ATTRIBUTES) | FILE_ATTRIBUTE_ARCHIVE));
}

gboolean
hbx_platform_set_time (const char *path, gint64 modified)
{
  g_auto (Handle) target = open_handle (path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING);
  guint64 ticks = modified / TICK + TICKS_BEFORE_1970;
  FILETIME written = { (DWORD) ticks, (DWORD) (ticks >> 32) };

  return target != INVALID_HANDLE_VALUE && check (SetFileTime (target, NULL, NULL, &written));
}

/* A rename over an open file fails as if it were forbidden. */
static gboolean
is_open_elsewhere (const WCHAR *path)
{
  g_auto (Handle) alone =
      CreateFileW (path, GENERIC_READ | DELETE, 0, NULL, OPEN_EXISTING, 0, NULL);

  return alone == INVALID_HANDLE_VALUE && GetLastError () == ERROR_SHARING_VIOLATION;
}

/* Not ReplaceFileW(), which takes the old file away before the new one has its name. */
gboolean
hbx_platform_replace (const char *path, const char *new_path)
{
  g_autofree WCHAR *from = widen_path (path);
  g_autofree WCHAR *to = widen_path (new_path);
  gint64 deadline = g_get_monotonic_time () + REPLACE_PATIENCE;

  if (from == NULL || to == NULL)
    return FALSE;
  while (!check (MoveFileExW (from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))) {
    int cause = errno;

    if ((cause != EACCES && cause != EBUSY) || g_get_monotonic_time () > deadline) {
      errno = cause == EACCES && is_open_elsewhere (to) ? EBUSY : cause;
      return FALSE;
    }
    g_usleep (REPLACE_PAUSE);
  }
  return TRUE;
}

gboolean
hbx_platform_remove (const char *path)
{
  g_autofree WCHAR *wide = widen_path (path);

  return wide != NULL && check (DeleteFileW (wide));
}

/* The file is opened anew for the lock. Windows may stamp a file when the last copy of the handle
 * that wrote it is closed, which would undo hbx_platform_set_time(). */
int
hbx_platform_lock (int fd, gboolean exclusive)
{
  Handle handle =
      ReOpenFile (get_handle (fd), GENERIC_READ | (exclusive ? GENERIC_WRITE : 0), SHARE_ALL, 0);
  DWORD flags = LOCKFILE_FAIL_IMMEDIATELY | (exclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0);
  OVERLAPPED place = at_offset (HBX_LOCKED_BYTE);

  if (!check (handle != INVALID_HANDLE_VALUE))
    return -1;
  if (check (LockFileEx (handle, flags, 0, 1, 0, &place)))
    return to_descriptor (handle);
  close_handle (handle);
  if (errno == EBUSY)
    errno = EAGAIN;
  return -1;
}

/* Not while a program forbids removing the file, since the new name could not be removed either. */
gboolean
hbx_platform_link (const char *path, const char *new_path)
{
  g_auto (Handle) removable = open_handle (path, DELETE, OPEN_EXISTING);
  g_autofree WCHAR *from = widen_path (path);
  g_autofree WCHAR *to = widen_path (new_path);

  return removable != INVALID_HANDLE_VALUE && to != NULL &&
         check (CreateHardLinkW (to, from, NULL));
}

gboolean
hbx_platform_clone (const char *path, int to)
{
  errno = ENOTSUP;
  return FALSE;
}
