#include "hbx-plugin-layout.h"

#include "hbx-bptd.h"
#include "hbx-bytes.h"
#include "hbx-group.h"
#include "hbx-ownership.h"
#include "hbx-plugin-internal.h"
#include "hbx-reader.h"

static void
clear_extent (gpointer data)
{
  g_clear_pointer (&((HbxExtent *) data)->bytes, g_bytes_unref);
}

/* Takes @bytes. */
static void
add_bytes (GArray *layout, GBytes *bytes)
{
  g_array_append_vals (layout, &(HbxExtent){ bytes, .size = g_bytes_get_size (bytes) }, 1);
}

static void
take_bytes (GArray *layout, GByteArray *array)
{
  add_bytes (layout, g_byte_array_free_to_bytes (array));
}

static gboolean
makes_group (const HbxPlugin *self, const GPtrArray *records)
{
  for (guint i = 0; i < self->spans->len; i++)
    if (g_array_index (self->spans, HbxSpan, i).kind == HBX_SPAN_NEW_GROUP)
      return records->len > 0;
  return FALSE;
}

/* The count moves by the difference, since some real files hold a wrong one. */
static GByteArray *
encode_header (const HbxPlugin *self, const GPtrArray *records)
{
  GByteArray *out = g_byte_array_new ();
  gint64 count = (gint64) records->len - self->records->len + makes_group (self, records);
  guint8 *hedr;

  hbx_append_bytes (out, self->header);
  hedr = out->data + self->hedr_offset;
  count += hbx_load_u32 (hedr + HBX_HEDR_COUNT);
  hbx_store_u32 (hedr + HBX_HEDR_COUNT, CLAMP (count, 0, G_MAXUINT32));
  hbx_store_u32 (hedr + HBX_HEDR_NEXT_ID, hbx_plugin_get_next_id (self, records));
  return out;
}

/* Appends the strays from @next on that came after no more than @written records. */
static void
append_strays (GByteArray *out, const GArray *strays, guint *next, guint written)
{
  for (; strays != NULL && *next < strays->len; ++*next) {
    const HbxStray *stray = &g_array_index (strays, HbxStray, *next);

    if (stray->after > written)
      return;
    hbx_append_bytes (out, stray->bytes);
  }
}

/* Takes records from @next on, up to the first that was read from a group later than @group. */
static GByteArray *
encode_group (const HbxSpan *span, int group, const GPtrArray *records, guint *next)
{
  GByteArray *out = g_byte_array_append (g_byte_array_new (), span->header, HBX_HEADER_SIZE);
  guint first = *next, next_stray = 0;

  for (; *next < records->len; ++*next) {
    const HbxBptd *record = g_ptr_array_index (records, *next);

    if (record->group > group)
      break;
    append_strays (out, span->strays, &next_stray, *next - first);
    hbx_bptd_encode (record, out);
  }
  append_strays (out, span->strays, &next_stray, G_MAXUINT);
  hbx_store_u32 (out->data + HBX_SIGNATURE_SIZE, out->len);
  return out;
}

GArray *
hbx_plugin_lay_out (const HbxPlugin *self, const GPtrArray *records)
{
  GArray *layout = hbx_array_new (sizeof (HbxExtent), clear_extent);
  guint next = 0;
  int group = 0;

  take_bytes (layout, encode_header (self, records));
  for (guint i = 0; i < self->spans->len; i++) {
    const HbxSpan *span = &g_array_index (self->spans, HbxSpan, i);

    if (span->kind == HBX_SPAN_RANGE)
      g_array_append_vals (layout, &(HbxExtent){ NULL, span->offset, span->size }, 1);
    else if (span->kind == HBX_SPAN_HELD)
      add_bytes (layout, g_bytes_ref (self->held->pdata[span->held]));
    else if (span->kind == HBX_SPAN_GROUP || records->len > 0)
      take_bytes (layout, encode_group (span, group++, records, &next));
  }
  return layout;
}

void
hbx_plugin_rebase (HbxPlugin *self, const GArray *layout)
{
  guint64 offset = 0;
  guint span = 0;

  /* A layout has one range for each of the plugin's, in the same order. */
  for (guint i = 0; i < layout->len; i++) {
    const HbxExtent *extent = &g_array_index (layout, HbxExtent, i);

    if (extent->bytes == NULL) {
      while (g_array_index (self->spans, HbxSpan, span).kind != HBX_SPAN_RANGE)
        span++;
      g_array_index (self->spans, HbxSpan, span++).offset = offset;
    }
    offset += extent->size;
  }
}

/* Appends @range to @spans, with each group of @type in it moved to @held. */
static gboolean
split_range (HbxSpan range, const HbxSource *source, const char *type, GArray *spans,
             GPtrArray *held, GError **error)
{
  guint64 end = range.offset + range.size;
  guint8 header[HBX_HEADER_SIZE] = { 0 };

  for (guint64 at = range.offset; at < end; at += hbx_load_u32 (header + HBX_SIGNATURE_SIZE)) {
    GBytes *group;

    if (!hbx_group_read_header (source, at, header, error))
      return FALSE;
    if (!hbx_signature_is (header + HBX_GROUP_LABEL, type))
      continue;
    if (hbx_load_u32 (header + HBX_SIGNATURE_SIZE) > MIN (HBX_GROUPS_MAX_SIZE, end - at))
      return hbx_fail_size (error, type, at, MIN (HBX_GROUPS_MAX_SIZE, end - at));
    group = hbx_source_read_bytes (source, at, hbx_load_u32 (header + HBX_SIGNATURE_SIZE), error);
    if (group == NULL)
      return FALSE;
    range.size = at - range.offset;
    g_array_append_vals (spans, &range, range.size > 0);
    g_array_append_vals (spans, &(HbxSpan){ HBX_SPAN_HELD, .held = held->len }, 1);
    g_ptr_array_add (held, group);
    range.offset = at + g_bytes_get_size (group);
  }
  range.size = end - range.offset;
  g_array_append_vals (spans, &range, range.size > 0);
  return TRUE;
}

gboolean
hbx_plugin_hold_groups (HbxPlugin *self, const HbxSource *source, const char *type, GError **error)
{
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (HbxSpan));
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  if (self->held->len > 0)
    return TRUE;
  for (guint i = 0; i < self->spans->len; i++) {
    HbxSpan span = g_array_index (self->spans, HbxSpan, i);

    if (span.kind != HBX_SPAN_RANGE)
      g_array_append_val (spans, span);
    else if (!split_range (span, source, type, spans, held, error))
      return FALSE;
  }

  /* The spans move as they are, with what they own. */
  g_free (g_array_steal (self->spans, NULL));
  g_array_append_vals (self->spans, spans->data, spans->len);
  g_ptr_array_unref (self->held);
  self->held = g_steal_pointer (&held);
  return TRUE;
}

GBytes *
hbx_plugin_encode (const HbxPlugin *self, const GPtrArray *records, const HbxSource *source,
                   GError **error)
{
  g_autoptr (GArray) layout = hbx_plugin_lay_out (self, records);
  g_autoptr (GByteArray) out = g_byte_array_new ();

  for (guint i = 0; i < layout->len; i++) {
    const HbxExtent *extent = &g_array_index (layout, HbxExtent, i);
    g_autoptr (GBytes) bytes =
        extent->bytes != NULL ? g_bytes_ref (extent->bytes)
                              : hbx_source_read_bytes (source, extent->offset, extent->size, error);

    if (bytes == NULL)
      return NULL;
    hbx_append_bytes (out, bytes);
  }
  return g_byte_array_free_to_bytes (g_steal_pointer (&out));
}
