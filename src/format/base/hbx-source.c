#include "hbx-source.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"
#include "hbx-reader.h"

struct _HbxSource {
  GBytes *bytes; /* or else fd */
  int fd;
  guint64 size;
};

HbxSource *
hbx_source_new_for_path (const char *path, GError **error)
{
  guint64 size = 0;
  int fd = hbx_platform_open (path, &size);
  int cause = errno;
  HbxSource *self;

  if (fd < 0) {
    if (cause == ESPIPE)
      hbx_fail (error, HBX_ERROR_UNSUPPORTED, _ ("this is a pipe or a device, not a file"));
    else
      hbx_fail_errno (error, cause, _ ("cannot open the file"));
    return NULL;
  }
  self = g_atomic_rc_box_new0 (HbxSource);
  self->fd = fd;
  self->size = size;
  return self;
}

HbxSource *
hbx_source_new_for_bytes (GBytes *bytes)
{
  HbxSource *self = g_atomic_rc_box_new0 (HbxSource);

  self->bytes = g_bytes_ref (bytes);
  self->size = g_bytes_get_size (bytes);
  return self;
}

static void
clear_source (gpointer data)
{
  HbxSource *self = data;

  if (self->bytes != NULL)
    g_bytes_unref (self->bytes);
  else
    g_close (self->fd, NULL);
}

HBX_DEFINE_SHARED (HbxSource, hbx_source, clear_source)

guint64
hbx_source_get_size (const HbxSource *self)
{
  return self->size;
}

static gboolean
check_range (const HbxSource *self, guint64 offset, guint64 size, GError **error)
{
  HbxReader rest = hbx_reader_init (NULL, self->size - MIN (offset, self->size), offset);

  return hbx_reader_require (&rest, offset > self->size ? MAX (size, 1) : size) ||
         hbx_reader_check (&rest, error, "%s", _ ("end of the file"));
}

gboolean
hbx_source_read (const HbxSource *self, guint64 offset, void *buffer, gsize size, GError **error)
{
  gssize count;

  if (!check_range (self, offset, size, error))
    return FALSE;
  if (size == 0)
    return TRUE;
  if (self->bytes != NULL) {
    memcpy (buffer, (const guint8 *) g_bytes_get_data (self->bytes, NULL) + offset, size);
    return TRUE;
  }

  count = hbx_platform_read_at (self->fd, buffer, size, offset);
  if (count < 0)
    return hbx_fail_errno (error, errno, _ ("cannot read the file"));
  if ((gsize) count < size)
    return hbx_fail (error, HBX_ERROR_CHANGED, _ ("the file shrank while it was being read"));
  return TRUE;
}

GBytes *
hbx_source_read_bytes (const HbxSource *self, guint64 offset, guint64 size, GError **error)
{
  g_autofree guint8 *data = NULL;

  if (!check_range (self, offset, size, error))
    return NULL;
  if (self->bytes != NULL)
    return g_bytes_new_from_bytes (self->bytes, offset, size);

  data = g_try_malloc (MAX (size, 1));
  if (data == NULL) {
    hbx_fail (error, HBX_ERROR_LIMIT, _ ("there is not enough memory to read the file"));
    return NULL;
  }
  if (!hbx_source_read (self, offset, data, size, error))
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&data), size);
}

HbxSource *
hbx_source_load (const HbxSource *self, GError **error)
{
  g_autoptr (GBytes) bytes = hbx_source_read_bytes (self, 0, self->size, error);

  return bytes != NULL ? hbx_source_new_for_bytes (bytes) : NULL;
}
