/* What the two kinds of archive share: a list of members, and how each is stored. */
#pragma once

#include "hbx-inflate.h"
#include "hbx-source.h"

#define HBX_ARCHIVE_MAX_MEMBERS 1000000
#define HBX_DIRECTORY_MAX_SIZE ((guint64) 128 * 1024 * 1024)

typedef enum {
  HBX_PACKING_NONE,
  HBX_PACKING_SIZED, /* The inflated size comes before the stream. */
  HBX_PACKING_BARE,  /* The directory states it. */
} HbxPacking;

typedef struct {
  const char *name;
  guint64 offset;
  guint32 size; /* as stored */
  guint32 inflated_size;
  HbxPacking packing;
} HbxMember;

typedef struct {
  GArray *members; /* HbxMember */
  GStringChunk *names;
  HbxCompression compression;
  gboolean repeats_names; /* Each member's data starts with its name. */
} HbxDirectory;

/* A name of @size bytes as UTF-8, with forward slashes. @text may be NULL. */
char *hbx_directory_decode_name (const guint8 *text, gsize size);

/* Each refuses what is past its limit. */
gboolean hbx_directory_check_count (guint32 count, GError **error);
gboolean hbx_directory_check_size (guint64 size, GError **error);
