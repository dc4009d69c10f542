/* The contents of a file about to be written: a run of pieces, each either bytes in memory or a
 * range of the file that the document came from. It lets a save stream a 250 MB master, and lets
 * a worker thread write while the document goes on changing. */
#pragma once

#include "hbx-source.h"

typedef struct _HbxPieces HbxPieces;

HbxPieces *hbx_pieces_new (void);
/* From an array of HbxExtent. */
HbxPieces *hbx_pieces_new_for_extents (const GArray *extents);
void hbx_pieces_free (HbxPieces *self);

void hbx_pieces_add_bytes (HbxPieces *self, GBytes *bytes);

guint64 hbx_pieces_get_size (const HbxPieces *self);
gboolean hbx_pieces_has_ranges (const HbxPieces *self);

typedef gboolean (*HbxSinkFunc) (const guint8 *data, gsize size, gpointer user_data,
                                 GError **error);

/* Hands every byte to @sink in order, a chunk at a time. Ranges are read from @base. */
gboolean hbx_pieces_stream (const HbxPieces *self, const HbxSource *base, HbxSinkFunc sink,
                            gpointer user_data, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The same for all of @source. */
gboolean hbx_pieces_stream_whole (const HbxSource *source, HbxSinkFunc sink, gpointer user_data,
                                  GError **error) G_GNUC_WARN_UNUSED_RESULT;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxPieces, hbx_pieces_free)
