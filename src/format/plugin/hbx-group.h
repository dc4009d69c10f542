/* The top groups of a plugin, each of which holds the records of one type. */
#pragma once

#include "hbx-record.h"
#include "hbx-source.h"

/* The most that the groups which one call reads may hold, stored and inflated. */
#define HBX_GROUPS_MAX_SIZE (64 << 20)

/* Where a group's header has the type of its records. */
#define HBX_GROUP_LABEL 8
#define HBX_GROUP_TYPE 12

/* Reads and checks the header of the top group at @offset, and that all of the group exists. */
gboolean hbx_group_read_header (const HbxSource *source, guint64 offset,
                                guint8 header[HBX_HEADER_SIZE], GError **error);

/* Takes a record or a nested group. @item starts with its header, and is at @offset in the file. */
typedef gboolean (*HbxGroupItemFunc) (const HbxRecordHeader *header, GBytes *item, guint64 offset,
                                      gpointer user_data, GError **error);

/* Gives @func each item of the group at @offset. What it holds is added to @total, and refused past
 * the limit. */
gboolean hbx_group_read (const HbxSource *source, guint64 offset,
                         const guint8 header[HBX_HEADER_SIZE], guint64 *total,
                         HbxGroupItemFunc func, gpointer user_data, GError **error);
/* The same for a whole @group in memory. */
gboolean hbx_group_read_bytes (GBytes *group, HbxGroupItemFunc func, gpointer user_data,
                               GError **error);

/* The same for each top group of a plugin whose type is among @types, which are signatures run
 * together. */
gboolean hbx_groups_read (const HbxSource *source, const char *types, HbxGroupItemFunc func,
                          gpointer user_data, GError **error);
