/* What a file held when it was read. Modding tools restore modification times, so only the content
 * can tell whether another program has written since. */
#pragma once

#include <gio/gio.h>

#include "hbx-source.h"

typedef struct {
  guint64 size;
  guint32 crc;
} HbxFingerprint;

/* Extends a fingerprint, which starts as all zeros. */
void hbx_fingerprint_add (HbxFingerprint *self, const guint8 *data, gsize size);

/* The same with bytes whose own fingerprint is @next. */
void hbx_fingerprint_join (HbxFingerprint *self, HbxFingerprint next);
/* The same with the bytes of @source from the fingerprint's size up to @end. */
gboolean hbx_fingerprint_extend (HbxFingerprint *self, const HbxSource *source, guint64 end,
                                 GCancellable *cancellable,
                                 GError **error) G_GNUC_WARN_UNUSED_RESULT;

gboolean hbx_fingerprint_take (HbxFingerprint *self, const HbxSource *source,
                               GCancellable *cancellable, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Fails with HBX_ERROR_CHANGED unless @source still holds the same bytes. */
gboolean hbx_fingerprint_check (const HbxFingerprint *self, const HbxSource *source,
                                GCancellable *cancellable,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;

gboolean hbx_fingerprint_equal (HbxFingerprint a, HbxFingerprint b);
/* Sets HBX_ERROR_CHANGED and returns FALSE. */
gboolean hbx_fingerprint_fail_changed (GError **error);
