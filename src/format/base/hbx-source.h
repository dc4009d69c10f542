/* Where a codec's bytes come from: a file or memory, read by ranges and never mapped, since other
 * programs rewrite these files. Immutable and safe to share between threads.
 *
 * Errors from sources and codecs do not name the file: whoever chose the path prefixes it. */
#pragma once

#include <glib.h>

typedef struct _HbxSource HbxSource;

/* Holds the file open until the last reference goes. */
HbxSource *hbx_source_new_for_path (const char *path, GError **error) G_GNUC_WARN_UNUSED_RESULT;
HbxSource *hbx_source_new_for_bytes (GBytes *bytes) G_GNUC_WARN_UNUSED_RESULT;
HbxSource *hbx_source_ref (HbxSource *self);
void hbx_source_unref (HbxSource *self);

/* The size when the source was opened. */
guint64 hbx_source_get_size (const HbxSource *self);

/* Both fail unless the whole range exists, and the second checks that before it allocates. */
gboolean hbx_source_read (const HbxSource *self, guint64 offset, void *buffer, gsize size,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;
GBytes *hbx_source_read_bytes (const HbxSource *self, guint64 offset, guint64 size,
                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* A new source with all the same bytes, in memory. */
HbxSource *hbx_source_load (const HbxSource *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxSource, hbx_source_unref)
