#include "hbx-group.h"

#include <glib/gi18n.h>

#include "hbx-reader.h"

gboolean
hbx_group_read_header (const HbxSource *source, guint64 offset, guint8 header[HBX_HEADER_SIZE],
                       GError **error)
{
  guint64 left = hbx_source_get_size (source) - offset;
  HbxReader reader = hbx_reader_init (NULL, MIN (left, G_MAXUINT32), offset);
  char label[HBX_SIGNATURE_SIZE + 1] = "";

  hbx_reader_require (&reader, HBX_HEADER_SIZE);
  if (!hbx_reader_check (&reader, error, "%s", _ ("group header")) ||
      !hbx_source_read (source, offset, header, HBX_HEADER_SIZE, error))
    return FALSE;
  if (!hbx_signature_is (header, "GRUP"))
    return hbx_fail_at (error, _ ("group header"), offset, _ ("a group starts with GRUP"));
  if (hbx_load_u32 (header + 4) < HBX_HEADER_SIZE)
    return hbx_fail_at (error, _ ("group header"), offset,
                        _ ("the group is smaller than its own header"));

  for (int i = 0; i < HBX_SIGNATURE_SIZE; i++)
    label[i] =
        (char) (g_ascii_isgraph (header[HBX_GROUP_LABEL + i]) ? header[HBX_GROUP_LABEL + i] : '?');
  hbx_reader_require (&reader, hbx_load_u32 (header + 4));
  return hbx_reader_check (&reader, error, _ ("%s group"), label);
}

gboolean
hbx_group_read (const HbxSource *source, guint64 offset, const guint8 header[HBX_HEADER_SIZE],
                guint64 *total, HbxGroupItemFunc func, gpointer user_data, GError **error)
{
  guint32 size = hbx_load_u32 (header + 4) - HBX_HEADER_SIZE;
  g_autofree char *label = g_strndup ((const char *) header + HBX_GROUP_LABEL, HBX_SIGNATURE_SIZE);
  g_autofree char *place = g_strdup_printf (_ ("%s group"), label);
  g_autoptr (GBytes) contents = NULL;
  HbxReader reader;

  *total += HBX_HEADER_SIZE + (guint64) size;
  if (*total > HBX_GROUPS_MAX_SIZE)
    return hbx_fail_size (error, place, offset, HBX_GROUPS_MAX_SIZE);
  contents = hbx_source_read_bytes (source, offset + HBX_HEADER_SIZE, size, error);
  if (contents == NULL)
    return FALSE;
  reader = hbx_reader_init (g_bytes_get_data (contents, NULL), size, offset + HBX_HEADER_SIZE);
  while (hbx_reader_left (&reader) > 0) {
    gsize start = reader.position;
    const guint8 *at = hbx_reader_take (&reader, HBX_HEADER_SIZE);
    g_autoptr (GBytes) item = NULL;
    HbxRecordHeader own;

    if (!hbx_reader_check (&reader, error, "%s", place))
      return FALSE;
    own = hbx_record_header_load (at);
    /* A group's size counts its header. One that is too small wraps round, and is refused. */
    hbx_reader_take (&reader, own.size - (hbx_signature_is (at, "GRUP") ? HBX_HEADER_SIZE : 0));
    if (!hbx_reader_check (&reader, error, _ ("%s, record %08X"), place, own.form_id))
      return FALSE;
    if (!hbx_signature_is (at, "GRUP") && (own.flags & HBX_RECORD_COMPRESSED) && own.size >= 4)
      *total += MIN (hbx_load_u32 (at + HBX_HEADER_SIZE), HBX_RECORD_MAX_SIZE);
    if (*total > HBX_GROUPS_MAX_SIZE)
      return hbx_fail_size (error, place, reader.origin + start, HBX_GROUPS_MAX_SIZE);
    item = g_bytes_new_from_bytes (contents, start, reader.position - start);
    if (!func (&own, item, reader.origin + start, user_data, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
hbx_group_read_bytes (GBytes *group, HbxGroupItemFunc func, gpointer user_data, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (group);

  return hbx_group_read (source, 0, g_bytes_get_data (group, NULL), &(guint64){ 0 }, func,
                         user_data, error);
}

gboolean
hbx_groups_read (const HbxSource *source, const char *types, HbxGroupItemFunc func,
                 gpointer user_data, GError **error)
{
  guint8 header[HBX_HEADER_SIZE] = { 0 };
  guint64 total = 0;

  if (!hbx_source_read (source, 0, header, sizeof header, error))
    return FALSE;
  for (guint64 offset = HBX_HEADER_SIZE + (guint64) hbx_load_u32 (header + 4);
       offset < hbx_source_get_size (source); offset += hbx_load_u32 (header + 4)) {
    if (!hbx_group_read_header (source, offset, header, error) ||
        (hbx_signature_find (header + HBX_GROUP_LABEL, types) >= 0 &&
         hbx_load_i32 (header + HBX_GROUP_TYPE) == 0 &&
         !hbx_group_read (source, offset, header, &total, func, user_data, error)))
      return FALSE;
  }
  return TRUE;
}
