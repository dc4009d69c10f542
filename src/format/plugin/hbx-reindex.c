#include "hbx-reindex.h"

#include "hbx-bytes.h"
#include "hbx-error.h"
#include "hbx-plugin-internal.h"

/* What comes before the masters in a header. */
#define BEFORE_MASTERS "HEDROFSTDELECNAMSNAM"
#define MASTER_DATA_SIZE 8

struct _HbxPluginHeader {
  GBytes *header;
  gsize hedr_offset;
  GPtrArray *masters;
};

typedef struct {
  HbxFormIdFunc func;
  gpointer user_data;
} Mapping;

static void
map_at (const Mapping *mapping, guint8 *at)
{
  if (hbx_load_u32 (at) != 0)
    hbx_store_u32 (at, mapping->func (hbx_load_u32 (at), mapping->user_data));
}

/* A count; then for each a name with its length, a texture set's form ID and an index. */
static gboolean
map_textures (const Mapping *mapping, guint8 *data, gsize size)
{
  const gsize word = sizeof (guint32);
  guint64 at = word;

  if (size < word)
    return FALSE;
  for (guint32 left = hbx_load_u32 (data); left > 0; left--) {
    if (at + word > size)
      return FALSE;
    at += (guint64) hbx_load_u32 (data + at) + 3 * word;
    if (at > size)
      return FALSE;
    map_at (mapping, data + at - 2 * word);
  }
  return TRUE;
}

gboolean
hbx_subrecord_map_form_ids (HbxSubrecord *self, const HbxSchema *schema, HbxFormIdFunc func,
                            gpointer user_data)
{
  const Mapping mapping = { func, user_data };
  const HbxSubrecordRow *row =
      hbx_schema_find_row (schema->rows[HBX_OWNER_RECORD], self->signature);
  gboolean understood = TRUE;
  guint8 *data;
  gsize size;

  if (row == NULL)
    row = hbx_schema_find_row (schema->rows[HBX_OWNER_PART], self->signature);
  if (row == NULL || (row->size == 0 && !(row->flags & HBX_SUBRECORD_TEXTURES)) ||
      g_bytes_get_size (self->data) == 0)
    return TRUE;
  data = g_bytes_unref_to_data (self->data, &size);
  if (row->flags & HBX_SUBRECORD_TEXTURES)
    understood = map_textures (&mapping, data, size);
  for (const HbxField **field = schema->listed; understood && *field != NULL; field++) {
    const HbxPlace *place =
        (*field)->target != NULL ? hbx_schema_find_place (schema, *field) : NULL;

    if (place != NULL && place->subrecord == row && size != row->size)
      understood = FALSE;
    else if (place != NULL && place->subrecord == row)
      map_at (&mapping, data + place->offset);
  }
  self->data = g_bytes_new_take (data, size);
  return understood;
}

gboolean
hbx_bptd_map_form_ids (HbxBptd *self, HbxFormIdFunc func, gpointer user_data, GError **error)
{
  for (guint i = 0; i < self->subrecords->len; i++) {
    HbxSubrecord *subrecord = &g_array_index (self->subrecords, HbxSubrecord, i);

    if (!hbx_subrecord_map_form_ids (subrecord, self->schema, func, user_data))
      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("%.4s has an unknown layout, so its form IDs cannot be found"),
                       subrecord->signature);
  }
  if (self->header.form_id != 0)
    self->header.form_id = func (self->header.form_id, user_data);
  return TRUE;
}

/* Where among a header's subrecords the master with @index belongs. */
static guint
find_place (const GArray *subrecords, guint index)
{
  guint place = 0, seen = 0;

  for (guint i = 0; i < subrecords->len; i++) {
    const char *signature = g_array_index (subrecords, HbxSubrecord, i).signature;

    if (hbx_signature_is (signature, "MAST") && seen++ == index)
      return i;
    if (hbx_signature_find (signature, seen > 0 ? "MASTDATA" : BEFORE_MASTERS) >= 0)
      place = i + 1;
  }
  return place;
}

static GArray *
decode_header (const HbxPlugin *plugin)
{
  g_autoptr (GBytes) data = g_bytes_new_from_bytes (
      plugin->header, HBX_HEADER_SIZE, g_bytes_get_size (plugin->header) - HBX_HEADER_SIZE);

  return hbx_subrecords_decode (data, "", 0, NULL);
}

/* @subrecords are those of @plugin's header, with some added or removed at @place. */
static HbxPluginHeader *
encode_header (const HbxPlugin *plugin, const GArray *subrecords, guint place)
{
  HbxPluginHeader *self = g_new (HbxPluginHeader, 1);
  gsize size;
  const guint8 *start = g_bytes_get_data (plugin->header, &size);
  HbxRecordHeader header = hbx_record_header_load (start);
  g_autoptr (GBytes) data = hbx_subrecords_encode (subrecords);
  GByteArray *out = g_byte_array_new ();

  hbx_record_append (out, &header, data);
  self->hedr_offset = plugin->hedr_offset + out->len - size;
  for (guint i = 0; i < place; i++)
    if (g_bytes_get_data (g_array_index (subrecords, HbxSubrecord, i).data, NULL) ==
        start + plugin->hedr_offset)
      self->hedr_offset = plugin->hedr_offset;
  self->header = g_byte_array_free_to_bytes (out);

  self->masters = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < plugin->masters->len; i++)
    g_ptr_array_add (self->masters, g_strdup (plugin->masters->pdata[i]));
  return self;
}

HbxPluginHeader *
hbx_plugin_header_new_with_master (const HbxPlugin *plugin, guint index, const char *name)
{
  g_autoptr (GArray) subrecords = decode_header (plugin);
  guint place = find_place (subrecords, index);
  HbxPluginHeader *self;
  const HbxSubrecord pair[] = {
    { .signature = "MAST", .data = g_bytes_new (name, strlen (name) + 1) },
    { .signature = "DATA",
      .data = g_bytes_new_take (g_malloc0 (MASTER_DATA_SIZE), MASTER_DATA_SIZE) },
  };

  g_array_insert_vals (subrecords, place, pair, G_N_ELEMENTS (pair));
  self = encode_header (plugin, subrecords, place);
  g_ptr_array_insert (self->masters, (int) index, g_strdup (name));
  return self;
}

HbxPluginHeader *
hbx_plugin_header_new_without_master (const HbxPlugin *plugin, guint index)
{
  g_autoptr (GArray) subrecords = decode_header (plugin);
  guint place = find_place (subrecords, index);
  HbxPluginHeader *self;

  g_array_remove_index (subrecords, place);
  if (place < subrecords->len &&
      hbx_signature_is (g_array_index (subrecords, HbxSubrecord, place).signature, "DATA"))
    g_array_remove_index (subrecords, place);
  self = encode_header (plugin, subrecords, place);
  g_ptr_array_remove_index (self->masters, index);
  return self;
}

HbxPluginHeader *
hbx_plugin_header_new_with_low_ids (const HbxPlugin *plugin)
{
  gsize size = g_bytes_get_size (plugin->header);
  guint8 *data = g_memdup2 (g_bytes_get_data (plugin->header, NULL), size);
  HbxPluginHeader *self = g_new (HbxPluginHeader, 1);

  hbx_store_f32 (data + plugin->hedr_offset, hbx_plugin_get_low_ids_version (plugin));
  *self = (HbxPluginHeader){ g_bytes_new_take (data, size), plugin->hedr_offset,
                             g_ptr_array_ref (plugin->masters) };
  return self;
}

void
hbx_plugin_header_swap (HbxPluginHeader *self, HbxPlugin *plugin)
{
  HbxPluginHeader old = { plugin->header, plugin->hedr_offset, plugin->masters };

  plugin->header = self->header;
  plugin->hedr_offset = self->hedr_offset;
  plugin->masters = self->masters;
  *self = old;
}

void
hbx_plugin_header_free (HbxPluginHeader *self)
{
  g_bytes_unref (self->header);
  g_ptr_array_unref (self->masters);
  g_free (self);
}
