/* A BSA or BA2 archive. It is only ever read. Safe to share between threads. */
#pragma once

#include "hbx-file-kind.h"

#define HBX_ARCHIVE_MAX_MEMBER_SIZE ((guint64) 512 * 1024 * 1024)

typedef struct _HbxArchive HbxArchive;

/* Reads the directory, and keeps @source for the members. */
HbxArchive *hbx_archive_new (HbxSource *source, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The directory of a file is read once for all who use it at a time, until the file changes. The
 * file is not held open, and reading a member is HBX_ERROR_CHANGED once it has changed. */
HbxArchive *hbx_archive_open (const char *path, GError **error) G_GNUC_WARN_UNUSED_RESULT;
HbxArchive *hbx_archive_ref (HbxArchive *self);
void hbx_archive_unref (HbxArchive *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxArchive, hbx_archive_unref)

/* Members are numbered in the order of their names, ignoring case. */
guint hbx_archive_get_n_members (const HbxArchive *self);
/* Packers store equal files once. Ask this before reading every member of @kind: it refuses so much
 * sharing that the reading would be out of all proportion to the archive. */
gboolean hbx_archive_check_sharing (const HbxArchive *self, HbxFileKind kind,
                                    GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* UTF-8, with forward slashes. It comes from a stranger: see hbx_data_path_is_safe(). */
const char *hbx_archive_get_name (const HbxArchive *self, guint member);
/* In any ASCII case, with either slash. -1 when there is none. */
int hbx_archive_find (const HbxArchive *self, const char *name);

/* The member's contents, in memory. */
HbxSource *hbx_archive_open_member (const HbxArchive *self, guint member,
                                    GError **error) G_GNUC_WARN_UNUSED_RESULT;
