/* What the files that read, number and lay out a plugin share. */
#pragma once

#include "hbx-plugin.h"
#include "hbx-record.h"

/* Within HEDR, after the version. */
#define HBX_HEDR_COUNT 4
#define HBX_HEDR_NEXT_ID 8
#define HBX_HEDR_SIZE 12

/* A record of another type, or a group, found inside a BPTD group. */
typedef struct {
  guint after; /* how many BPTD records came before it there */
  GBytes *bytes;
} HbxStray;

typedef enum {
  HBX_SPAN_RANGE,     /* top groups of other types, left in the file */
  HBX_SPAN_GROUP,     /* a BPTD group */
  HBX_SPAN_HELD,      /* one of the plugin's held groups */
  HBX_SPAN_NEW_GROUP, /* in a file with none, where one goes once it has records */
} HbxSpanKind;

typedef struct {
  HbxSpanKind kind;
  guint64 offset, size;           /* of a range, in the file last read or saved */
  guint8 header[HBX_HEADER_SIZE]; /* of a group */
  GArray *strays;                 /* HbxStray, or NULL */
  guint held;                     /* the index of a held group */
} HbxSpan;

/* Fills in all that the TES4 record tells, and detects the game. */
gboolean hbx_plugin_read_header (HbxPlugin *self, const HbxSource *source, GError **error);
/* The version that hbx_plugin_has_low_ids() asks for, or 0 if the game has none. */
float hbx_plugin_get_low_ids_version (const HbxPlugin *self);
/* The TES4 record of a new plugin. */
GBytes *hbx_plugin_build_header (HbxGame game);

/* The HEDR's next object ID, moved past those of the new records among @records. */
guint32 hbx_plugin_get_next_id (const HbxPlugin *self, const GPtrArray *records);
