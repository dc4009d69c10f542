/* The file that a plugin becomes with a given list of records. */
#pragma once

#include "hbx-plugin.h"

typedef struct {
  GBytes *bytes; /* or NULL for a range of the file last read or saved */
  guint64 offset;
  guint64 size;
} HbxExtent;

/* Returns the HbxExtent of the whole file, in order, with group sizes, the record count and the
 * next object ID fixed. @records (HbxBptd) stay in the groups they were read from; a new one joins
 * the record before it, or else the first BPTD group, which is made if there is none. */
GArray *hbx_plugin_lay_out (const HbxPlugin *self, const GPtrArray *records);

/* @layout has been written: ranges refer to that file from now on. */
void hbx_plugin_rebase (HbxPlugin *self, const GArray *layout);

/* Takes the top groups of @type into memory from @source, the file as last read or saved, so that
 * they can be exchanged. No byte changes, but a layout that was made earlier no longer fits. Only
 * the first call that succeeds reads anything. */
gboolean hbx_plugin_hold_groups (HbxPlugin *self, const HbxSource *source, const char *type,
                                 GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The same file in memory. @source may be NULL for a plugin from hbx_plugin_new(). */
GBytes *hbx_plugin_encode (const HbxPlugin *self, const GPtrArray *records, const HbxSource *source,
                           GError **error) G_GNUC_WARN_UNUSED_RESULT;
