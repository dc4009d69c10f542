/* The contents of a file about to be written: a run of extents, each either bytes in memory or a
 * range of the file that the document came from. It lets a save stream a 250 MB master, and lets
 * a worker thread write while the document goes on changing. */
#pragma once

#include "hbx-plugin-layout.h"

typedef struct {
  GArray *extents; /* HbxExtent */
  guint64 size;
  gboolean has_ranges;
} HbxExtents;

HbxExtents *hbx_extents_new (void);
/* From an array of HbxExtent. */
HbxExtents *hbx_extents_new_for_array (const GArray *extents);
void hbx_extents_free (HbxExtents *self);

void hbx_extents_add_bytes (HbxExtents *self, GBytes *bytes);

void hbx_extents_add_range (HbxExtents *self, guint64 offset, guint64 size);

typedef gboolean (*HbxSinkFunc) (const guint8 *data, gsize size, gpointer user_data,
                                 GError **error);

/* Hands every byte to @sink in order, a chunk at a time. Ranges are read from @base. */
gboolean hbx_extents_stream (const HbxExtents *self, const HbxSource *base, HbxSinkFunc sink,
                             gpointer user_data, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The same for one extent, for a range of @source, and for all of it. */
gboolean hbx_extent_stream (const HbxExtent *self, const HbxSource *base, HbxSinkFunc sink,
                            gpointer user_data, GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_extents_stream_range (const HbxSource *source, guint64 offset, guint64 size,
                                   HbxSinkFunc sink, gpointer user_data,
                                   GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_extents_stream_whole (const HbxSource *source, HbxSinkFunc sink, gpointer user_data,
                                   GError **error) G_GNUC_WARN_UNUSED_RESULT;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxExtents, hbx_extents_free)
