#include "hbx-plugin.h"

#include "hbx-bptd.h"
#include "hbx-bytes.h"
#include "hbx-error.h"
#include "hbx-group.h"
#include "hbx-ownership.h"
#include "hbx-plugin-internal.h"

typedef struct {
  HbxPlugin *plugin;
  const HbxSource *source;
  GArray *strays;     /* of the group being read */
  guint first;        /* the index of its first record */
  int n_groups;       /* of BPTD */
  guint64 total_size; /* of what is held so far */
  HbxPluginLoad load;
  gboolean placed; /* whether new_group is settled */
  guint new_group; /* the index in spans where a first BPTD group would go */
} Scan;

static void
clear_stray (gpointer data)
{
  g_bytes_unref (((HbxStray *) data)->bytes);
}

static void
clear_span (gpointer data)
{
  g_clear_pointer (&((HbxSpan *) data)->strays, g_array_unref);
}

gboolean
hbx_plugin_load_add (HbxPluginLoad *self, const HbxBptd *record, GError **error)
{
  self->n_items += 1 + (record != NULL ? record->n_parts : 0);
  self->n_subrecords += record != NULL ? record->subrecords->len : 0;
  if (self->n_items > HBX_PLUGIN_MAX_ITEMS)
    return hbx_fail (error, HBX_ERROR_LIMIT,
                     _ ("the Body Part Data has more records and parts than the limit of %u"),
                     HBX_PLUGIN_MAX_ITEMS);
  return self->n_subrecords <= HBX_PLUGIN_MAX_SUBRECORDS ||
         hbx_fail (error, HBX_ERROR_LIMIT,
                   _ ("the Body Part Data has more subrecords than the limit of %u"),
                   HBX_PLUGIN_MAX_SUBRECORDS);
}

static gboolean
add_item_cb (const HbxRecordHeader *header, GBytes *item, guint64 offset, gpointer user_data,
             GError **error)
{
  Scan *scan = user_data;
  g_autoptr (GBytes) stored = NULL;
  HbxBptd *record;

  if (!hbx_signature_is (header->signature, "BPTD")) {
    g_array_append_vals (
        scan->strays, &(HbxStray){ scan->plugin->records->len - scan->first, g_bytes_ref (item) },
        1);
    scan->plugin->only_bptds = FALSE;
    return hbx_plugin_load_add (&scan->load, NULL, error);
  }
  stored = g_bytes_new_from_bytes (item, HBX_HEADER_SIZE, header->size);
  record =
      hbx_bptd_decode (header, stored, offset, scan->plugin->game, scan->plugin->localized, error);
  if (record == NULL)
    return FALSE;
  record->group = scan->n_groups;
  g_ptr_array_add (scan->plugin->records, record);
  return hbx_plugin_load_add (&scan->load, record, error);
}

static gboolean
add_group (Scan *scan, const guint8 *header, guint64 offset, GError **error)
{
  HbxSpan span = { HBX_SPAN_GROUP, .strays = g_array_new (FALSE, FALSE, sizeof (HbxStray)) };

  g_array_set_clear_func (span.strays, clear_stray);
  memcpy (span.header, header, HBX_HEADER_SIZE);
  g_array_append_val (scan->plugin->spans, span);
  scan->strays = span.strays;
  scan->first = scan->plugin->records->len;
  if (!hbx_group_read (scan->source, offset, header, &scan->total_size, add_item_cb, scan, error))
    return FALSE;
  return scan->n_groups++ == 0 || hbx_plugin_load_add (&scan->load, NULL, error);
}

static void
add_range (Scan *scan, const guint8 *label, guint64 offset, guint32 size)
{
  GArray *spans = scan->plugin->spans;
  HbxSpan *last = spans->len > 0 ? &g_array_index (spans, HbxSpan, spans->len - 1) : NULL;
  gboolean splits =
      !scan->placed &&
      hbx_signature_find (label, hbx_game_schemas[scan->plugin->game].later_groups) >= 0;

  if (size > HBX_HEADER_SIZE)
    scan->plugin->only_bptds = FALSE;
  if (splits) {
    scan->placed = TRUE;
    scan->new_group = spans->len;
  }
  if (last != NULL && last->kind == HBX_SPAN_RANGE && !splits)
    last->size += size;
  else
    g_array_append_vals (spans, &(HbxSpan){ HBX_SPAN_RANGE, .offset = offset, .size = size }, 1);
}

static gboolean
read_groups (HbxPlugin *self, const HbxSource *source, GError **error)
{
  static const HbxSpan new_group = { HBX_SPAN_NEW_GROUP, .header = "GRUP\0\0\0\0BPTD" };
  Scan scan = { .plugin = self, .source = source };
  guint64 offset = g_bytes_get_size (self->header);

  while (offset < hbx_source_get_size (source)) {
    guint8 header[HBX_HEADER_SIZE] = { 0 };
    const guint8 *label = header + HBX_GROUP_LABEL, *type = header + HBX_GROUP_TYPE;
    guint32 size;

    if (!hbx_group_read_header (source, offset, header, error))
      return FALSE;
    size = hbx_load_u32 (header + 4);
    if (!hbx_signature_is (label, "BPTD") || hbx_load_i32 (type) != 0)
      add_range (&scan, label, offset, size);
    else if (!add_group (&scan, header, offset, error))
      return FALSE;
    offset += size;
  }
  if (scan.n_groups == 0)
    g_array_insert_val (self->spans, scan.placed ? scan.new_group : self->spans->len, new_group);
  return TRUE;
}

HbxPlugin *
hbx_plugin_read (HbxSource *source, GError **error)
{
  g_autoptr (HbxPlugin) self = g_new0 (HbxPlugin, 1);

  self->masters = g_ptr_array_new_with_free_func (g_free);
  self->records = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_bptd_unref);
  self->held = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  self->spans = hbx_array_new (sizeof (HbxSpan), clear_span);
  self->only_bptds = TRUE;
  if (!hbx_plugin_read_header (self, source, error) || !read_groups (self, source, error))
    return NULL;
  self->n_read_masters = self->masters->len;
  return g_steal_pointer (&self);
}

HbxPlugin *
hbx_plugin_new (HbxGame game)
{
  g_autoptr (GBytes) header = NULL;
  g_autoptr (HbxSource) source = NULL;

  g_return_val_if_fail (hbx_games[game].main_master != NULL, NULL);

  header = hbx_plugin_build_header (game);
  source = hbx_source_new_for_bytes (header);
  return hbx_plugin_read (source, NULL);
}

void
hbx_plugin_free (HbxPlugin *self)
{
  g_ptr_array_unref (self->masters);
  g_ptr_array_unref (self->records);
  g_ptr_array_unref (self->held);
  g_array_unref (self->spans);
  g_clear_pointer (&self->header, g_bytes_unref);
  g_free (self->used_ids);
  g_free (self);
}
