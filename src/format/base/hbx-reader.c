#include "hbx-reader.h"

#include "hbx-error.h"

gboolean
hbx_reader_check (const HbxReader *self, GError **error, const char *place_format, ...)
{
  g_autofree char *place = NULL;
  va_list args;

  if (!hbx_reader_failed (self))
    return TRUE;

  va_start (args, place_format);
  place = g_strdup_vprintf (place_format, args);
  va_end (args);
  return hbx_fail_at (error, place, hbx_reader_offset (self),
                      _ ("cut short or damaged (bytes needed: %llu, left: %llu)"),
                      (unsigned long long) self->missing,
                      (unsigned long long) (self->size - self->position));
}

gboolean
hbx_fail_at (GError **error, const char *place, guint64 offset, const char *cause_format, ...)
{
  g_autofree char *cause = NULL;
  va_list args;

  va_start (args, cause_format);
  cause = g_strdup_vprintf (cause_format, args);
  va_end (args);
  /* Translators: a place in a file, such as "block 3", a byte offset, and what is wrong there. */
  return hbx_fail (error, HBX_ERROR_DAMAGED, _ ("%s, offset %llu: %s"), place,
                   (unsigned long long) offset, cause);
}

gboolean
hbx_fail_size (GError **error, const char *place, guint64 offset, guint64 limit)
{
  return hbx_fail (error, HBX_ERROR_LIMIT,
                   _ ("%s, offset %llu: the data is larger than the limit of %u MiB"), place,
                   (unsigned long long) offset, (guint) (limit >> 20));
}
