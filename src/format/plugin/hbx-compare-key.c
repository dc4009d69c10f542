#include "hbx-compare-key.h"

#include "hbx-bptd-field.h"
#include "hbx-bytes.h"

static gboolean
is_match (const HbxBptd *record, guint index, int part, const char *signature)
{
  const HbxSubrecord *subrecord = &g_array_index (record->subrecords, HbxSubrecord, index);

  return subrecord->part == part && hbx_signature_is (subrecord->signature, signature);
}

static GPtrArray *
dup_subrecords (const HbxBptd *record, int part, const char *signature)
{
  GPtrArray *found = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  guint end;

  for (guint i = hbx_bptd_find_run (record, part, &end); i < end; i++)
    if (is_match (record, i, part, signature))
      g_ptr_array_add (found,
                       g_bytes_ref (g_array_index (record->subrecords, HbxSubrecord, i).data));
  return found;
}

/* Whether the table tells all about the subrecords with @signature. */
static gboolean
is_described (const HbxBptd *record, int part, const char *signature)
{
  for (const HbxField *const *field = hbx_bptd_get_fields (record, part); *field != NULL; field++) {
    const HbxPlace *place = hbx_schema_find_place (record->schema, *field);

    if (place != NULL && hbx_signature_is (place->subrecord->signature, signature)) {
      g_autoptr (GPtrArray) found = dup_subrecords (record, part, signature);

      if (found->len == 0)
        return (*field)->kind == HBX_FIELD_TEXT || (*field)->optional;
      return found->len == 1 && hbx_field_is_present (*field, record, part);
    }
  }
  return FALSE;
}

static gboolean
is_listed (const GArray *keys, const char *signature)
{
  for (guint i = 0; i < keys->len; i++)
    if (hbx_signature_is (g_array_index (keys, HbxCompareKey, i).signature, signature))
      return TRUE;
  return FALSE;
}

static void
add_undescribed (GArray *keys, const HbxBptd *record, int part, const char *signature)
{
  HbxCompareKey key = { HBX_COMPARE_SUBRECORD };

  memcpy (key.signature, signature, HBX_SIGNATURE_SIZE);
  if (!is_listed (keys, signature) && !is_described (record, part, signature))
    g_array_append_val (keys, key);
}

GArray *
hbx_compare_keys_list (const HbxBptd *const *records, const int *parts, int count)
{
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (HbxCompareKey));
  g_autoptr (GArray) others = g_array_new (FALSE, FALSE, sizeof (HbxCompareKey));
  const HbxSchema *schema = records[0]->schema;
  const HbxSubrecordRow *rows = schema->rows[HBX_OWNER_PART];

  for (int i = 0; i < count; i++) {
    const GArray *subrecords = records[i]->subrecords;
    guint end;

    for (const HbxSubrecordRow *row = rows; parts[i] != HBX_NO_PART && row->signature != NULL;
         row++)
      if (row->size > 0)
        add_undescribed (others, records[i], parts[i], row->signature);
    for (guint j = hbx_bptd_find_run (records[i], parts[i], &end); j < end; j++)
      if (g_array_index (subrecords, HbxSubrecord, j).part == parts[i])
        add_undescribed (others, records[i], parts[i],
                         g_array_index (subrecords, HbxSubrecord, j).signature);
  }
  for (const HbxField *const *field = hbx_bptd_get_fields (records[0], parts[0]); *field != NULL;
       field++) {
    const HbxPlace *place = hbx_schema_find_place (schema, *field);

    if (place != NULL && !is_listed (others, place->subrecord->signature))
      g_array_append_vals (keys, &(HbxCompareKey){ HBX_COMPARE_FIELD, *field }, 1);
  }
  if (parts[0] == HBX_NO_PART)
    g_array_append_vals (keys, &(HbxCompareKey){ HBX_COMPARE_FLAGS }, 1);
  for (const HbxSubrecordRow *row = rows; parts[0] != HBX_NO_PART && row->signature != NULL;
       row++) {
    HbxCompareKey spare = { HBX_COMPARE_SPARE };

    memcpy (spare.signature, row->signature, HBX_SIGNATURE_SIZE);
    /* One that is a single form ID has no bytes to spare, and may be absent. */
    if (row->size > sizeof (guint32) && !is_listed (others, row->signature))
      g_array_append_val (keys, spare);
  }
  return g_array_append_vals (keys, others->data, others->len);
}

/* The subrecord of @self in @part, with its fields taken from @described, or zeros if that is NULL.
 */
static GBytes *
blend (const HbxCompareKey *self, GBytes *described, const HbxBptd *record, int part)
{
  gsize size;
  guint8 *data = g_bytes_unref_to_data (
      g_bytes_ref (hbx_bptd_get_subrecord (record, part, self->signature)), &size);
  const guint8 *kept = described != NULL ? g_bytes_get_data (described, NULL) : NULL;

  for (const HbxField *const *field = hbx_bptd_get_fields (record, part); *field != NULL; field++) {
    const HbxPlace *place = hbx_schema_find_place (record->schema, *field);
    guint8 mask = place->bit != 0 ? place->bit : G_MAXUINT8;

    if (hbx_signature_is (place->subrecord->signature, self->signature))
      for (int at = place->offset; at < place->offset + place->size; at++)
        data[at] = (data[at] & ~mask) | (kept != NULL ? kept[at] & mask : 0);
  }
  return g_bytes_new_take (data, size);
}

GPtrArray *
hbx_compare_key_dup_data (const HbxCompareKey *self, const HbxBptd *record, int part)
{
  guint8 flags[sizeof record->header.flags];
  GPtrArray *data;

  if (self->kind == HBX_COMPARE_SUBRECORD)
    return dup_subrecords (record, part, self->signature);
  data = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  hbx_store_u32 (flags, record->header.flags & ~(guint32) HBX_RECORD_COMPRESSED);
  g_ptr_array_add (data, self->kind == HBX_COMPARE_FLAGS ? g_bytes_new (flags, sizeof flags)
                                                         : blend (self, NULL, record, part));
  return data;
}

static void
copy_subrecords (const char *signature, HbxBptd *record, int part, const HbxBptd *from,
                 int from_part)
{
  g_autoptr (GPtrArray) data = dup_subrecords (from, from_part, signature);
  guint first = 0;

  hbx_bptd_set_subrecord (record, part, signature, data->len > 0 ? data->pdata[0] : NULL);
  if (data->len == 0)
    return;
  while (!is_match (record, first, part, signature))
    first++;
  for (guint i = record->subrecords->len - 1; i > first; i--)
    if (is_match (record, i, part, signature))
      g_array_remove_index (record->subrecords, i);
  for (guint i = 1; i < data->len; i++) {
    HbxSubrecord repeat = { .data = g_bytes_ref (data->pdata[i]), .part = part };

    memcpy (repeat.signature, signature, HBX_SIGNATURE_SIZE);
    g_array_insert_val (record->subrecords, first + i, repeat);
  }
}

void
hbx_compare_key_copy (const HbxCompareKey *self, HbxBptd *record, int part, const HbxBptd *from,
                      int from_part)
{
  if (self->kind == HBX_COMPARE_FLAGS) {
    record->header.flags = from->header.flags;
  } else if (self->kind == HBX_COMPARE_SPARE) {
    g_autoptr (GBytes) data =
        blend (self, hbx_bptd_get_subrecord (record, part, self->signature), from, from_part);

    hbx_bptd_set_subrecord (record, part, self->signature, data);
  } else if (self->kind == HBX_COMPARE_SUBRECORD) {
    copy_subrecords (self->signature, record, part, from, from_part);
  } else if (self->field->kind == HBX_FIELD_TEXT || self->field->optional) {
    copy_subrecords (hbx_schema_find_place (record->schema, self->field)->subrecord->signature,
                     record, part, from, from_part);
  } else if (!hbx_field_copy (self->field, record, part, from, from_part, NULL)) {
    g_return_if_reached ();
  }
}
