/* What hbx-platform.c and each system's file need of one another. */
#pragma once

#include "hbx-platform.h"

/* A lock takes one byte far past the end, since on Windows and its shares locks are mandatory. */
#define HBX_LOCKED_BYTE ((gint64) 1 << 62)

/* An empty array of HbxFolderEntry. */
GArray *hbx_platform_entries_new (void);

char *hbx_platform_resolve_existing (const char *path);
gboolean hbx_platform_stamp_open (int fd, HbxFileStamp *stamp);
