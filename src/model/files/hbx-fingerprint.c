#include "hbx-fingerprint.h"

#include <zlib.h>

#include "hbx-error.h"
#include "hbx-extents.h"

/* A file above this size is read in two halves at once. */
#define LARGE ((guint64) 32 * 1024 * 1024)

void
hbx_fingerprint_add (HbxFingerprint *self, const guint8 *data, gsize size)
{
  self->size += size;
  self->crc = crc32_z (self->crc, data, size);
}

void
hbx_fingerprint_join (HbxFingerprint *self, HbxFingerprint next)
{
  self->size += next.size;
  self->crc = crc32_combine (self->crc, next.crc, (z_off_t) next.size);
}

typedef struct {
  HbxFingerprint *fingerprint;
  GCancellable *cancellable;
} Taking;

static gboolean
add_cb (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  Taking *taking = user_data;

  hbx_fingerprint_add (taking->fingerprint, data, size);
  return !g_cancellable_set_error_if_cancelled (taking->cancellable, error);
}

gboolean
hbx_fingerprint_extend (HbxFingerprint *self, const HbxSource *source, guint64 end,
                        GCancellable *cancellable, GError **error)
{
  return hbx_extents_stream_range (source, self->size, end - self->size, add_cb,
                                   &(Taking){ self, cancellable }, error);
}

typedef struct {
  const HbxSource *source;
  GCancellable *cancellable;
  guint64 start;
  HbxFingerprint fingerprint;
  GError *error;
} Rest;

static gpointer
take_rest (gpointer data)
{
  Rest *rest = data;

  return GINT_TO_POINTER (hbx_extents_stream_range (
      rest->source, rest->start, hbx_source_get_size (rest->source) - rest->start, add_cb,
      &(Taking){ &rest->fingerprint, rest->cancellable }, &rest->error));
}

gboolean
hbx_fingerprint_take (HbxFingerprint *self, const HbxSource *source, GCancellable *cancellable,
                      GError **error)
{
  guint64 size = hbx_source_get_size (source);
  Rest rest = { source, cancellable, size / 2 };
  GThread *helper = size > LARGE ? g_thread_try_new ("fingerprint", take_rest, &rest, NULL) : NULL;
  gboolean taken;

  *self = (HbxFingerprint){ 0 };
  taken =
      hbx_fingerprint_extend (self, source, helper != NULL ? rest.start : size, cancellable, error);
  if (helper == NULL)
    return taken;
  g_thread_join (helper);
  hbx_fingerprint_join (self, rest.fingerprint);
  if (rest.error == NULL)
    return taken;
  g_propagate_error (taken ? error : NULL, rest.error);
  return FALSE;
}

gboolean
hbx_fingerprint_check (const HbxFingerprint *self, const HbxSource *source,
                       GCancellable *cancellable, GError **error)
{
  HbxFingerprint now;

  if (!hbx_fingerprint_take (&now, source, cancellable, error))
    return FALSE;
  return hbx_fingerprint_equal (now, *self) || hbx_fingerprint_fail_changed (error);
}

gboolean
hbx_fingerprint_equal (HbxFingerprint a, HbxFingerprint b)
{
  return a.size == b.size && a.crc == b.crc;
}

gboolean
hbx_fingerprint_fail_changed (GError **error)
{
  return hbx_fail (error, HBX_ERROR_CHANGED,
                   _ ("another program has changed the file since it was opened"));
}
