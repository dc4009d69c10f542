/* Choosing form IDs. The header's next object ID is wrong in some real files, so the IDs in use
 * decide. */

#include "hbx-bptd.h"
#include "hbx-error.h"
#include "hbx-forms.h"
#include "hbx-plugin-internal.h"
#include "hbx-reader.h"

#define ID_SET_SIZE ((HBX_OBJECT_ID_MASK + 1) / 8)
#define RUN_LENGTH 0x1000 /* of IDs that are passed over at once */
#define WINDOW_SIZE (64 << 10)

static gboolean
is_own (const HbxPlugin *self, guint32 form_id)
{
  return hbx_form_id_get_index (form_id) >= self->masters->len;
}

static void
mark (guint n_masters, guint8 *used, guint32 form_id)
{
  if (hbx_form_id_get_index (form_id) >= n_masters)
    used[(form_id & HBX_OBJECT_ID_MASK) / 8] |= 1U << form_id % 8;
}

static gboolean
is_marked (const guint8 *used, guint32 object_id)
{
  return (used[object_id / 8] & 1U << object_id % 8) != 0;
}

static void
mark_records (guint n_masters, guint8 *used, const GPtrArray *records)
{
  for (guint i = 0; i < records->len; i++)
    mark (n_masters, used, ((const HbxBptd *) g_ptr_array_index (records, i))->header.form_id);
}

/* A group's contents follow its header, so stepping over headers alone enters every level. */
static gboolean
mark_range (const HbxPlugin *self, guint8 *used, const HbxSource *source, guint64 offset,
            guint64 end, GError **error)
{
  g_autofree guint8 *window = g_malloc (WINDOW_SIZE);

  while (offset + HBX_HEADER_SIZE <= end) {
    gsize size = MIN (end - offset, WINDOW_SIZE);
    guint64 at = 0;

    if (!hbx_source_read (source, offset, window, size, error))
      return FALSE;
    while (at + HBX_HEADER_SIZE <= size) {
      HbxRecordHeader header = hbx_record_header_load (window + at);

      if (!hbx_signature_is (header.signature, "GRUP")) {
        if (offset + at + HBX_HEADER_SIZE + header.size > end)
          return hbx_fail_at (error, _ ("record header"), offset + at,
                              _ ("the record runs past the end of its group"));
        mark (self->n_read_masters, used, header.form_id);
        at += header.size;
      }
      at += HBX_HEADER_SIZE;
    }
    offset += at;
  }
  return TRUE;
}

static gboolean
mark_bytes (const HbxPlugin *self, guint8 *used, GBytes *bytes, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (bytes);

  return mark_range (self, used, source, 0, hbx_source_get_size (source), error);
}

static gboolean
mark_span (const HbxPlugin *self, guint8 *used, const HbxSpan *span, const HbxSource *source,
           GError **error)
{
  if (span->kind == HBX_SPAN_RANGE)
    return mark_range (self, used, source, span->offset, span->offset + span->size, error);
  if (span->kind == HBX_SPAN_HELD)
    return mark_bytes (self, used, self->held->pdata[span->held], error);
  for (guint i = 0; span->strays != NULL && i < span->strays->len; i++)
    if (!mark_bytes (self, used, g_array_index (span->strays, HbxStray, i).bytes, error))
      return FALSE;
  return TRUE;
}

static guint8 *
find_used_ids (const HbxPlugin *self, const HbxSource *source, GError **error)
{
  g_autofree guint8 *used = g_malloc0 (ID_SET_SIZE);

  for (guint i = 0; i < self->spans->len; i++)
    if (!mark_span (self, used, &g_array_index (self->spans, HbxSpan, i), source, error))
      return NULL;
  mark_records (self->n_read_masters, used, self->records);
  return g_steal_pointer (&used);
}

static guint32
get_stored_next_id (const HbxPlugin *self)
{
  const guint8 *header = g_bytes_get_data (self->header, NULL);

  return hbx_load_u32 (header + self->hedr_offset + HBX_HEDR_NEXT_ID);
}

/* Past both the highest ID in use and the header's next one. Failing that, the first gap. */
static guint32
choose_object_id (const guint8 *used, guint32 next, guint32 last)
{
  static const guint8 unused[RUN_LENGTH / 8];
  guint32 id = last + 1;

  while (id > RUN_LENGTH && memcmp (used + (id - RUN_LENGTH) / 8, unused, sizeof unused) == 0)
    id -= RUN_LENGTH;
  while (id > HBX_FIRST_OBJECT_ID && !is_marked (used, id - 1))
    id--;
  if (id <= last)
    return next <= last ? MAX (id, next) : id;
  id = HBX_FIRST_OBJECT_ID;
  while (id <= last && is_marked (used, id))
    id++;
  return id;
}

gboolean
hbx_plugin_allocate_form_id (HbxPlugin *self, const HbxSource *source, const GPtrArray *records,
                             guint32 *form_id, GError **error)
{
  guint32 last = self->light ? HBX_LAST_LIGHT_OBJECT_ID : HBX_OBJECT_ID_MASK;
  g_autofree guint8 *used = NULL;
  guint32 id;

  if (self->used_ids == NULL)
    self->used_ids = find_used_ids (self, source, error);
  if (self->used_ids == NULL)
    return FALSE;
  used = g_memdup2 (self->used_ids, ID_SET_SIZE);
  mark_records (self->masters->len, used, records);

  id = choose_object_id (used, get_stored_next_id (self) & HBX_OBJECT_ID_MASK, last);
  if (id > last || self->masters->len > G_MAXUINT8)
    return hbx_fail (error, HBX_ERROR_LIMIT, _ ("the plugin has no form ID left for a new record"));
  *form_id = hbx_form_id_join (self->masters->len, id);
  return TRUE;
}

guint32
hbx_plugin_get_next_id (const HbxPlugin *self, const GPtrArray *records)
{
  guint32 next = get_stored_next_id (self);

  for (guint i = 0; i < records->len; i++) {
    const HbxBptd *record = g_ptr_array_index (records, i);
    guint32 id = record->header.form_id & HBX_OBJECT_ID_MASK;

    if (record->group < 0 && is_own (self, record->header.form_id) &&
        id >= (next & HBX_OBJECT_ID_MASK))
      next = MIN (id + 1, HBX_OBJECT_ID_MASK);
  }
  return next;
}
