#include "hbx-compare-key.h"

#include "hbx-bytes.h"

static const HbxField *
get_fields (int part, gsize *count)
{
  return part == HBX_NO_PART ? hbx_record_fields (count) : hbx_part_fields (count);
}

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

  for (guint i = 0; i < record->subrecords->len; i++)
    if (is_match (record, i, part, signature))
      g_ptr_array_add (found,
                       g_bytes_ref (g_array_index (record->subrecords, HbxSubrecord, i).data));
  return found;
}

/* Whether the table tells all about the subrecords with @signature. */
static gboolean
is_described (const HbxBptd *record, int part, const char *signature)
{
  gsize count;
  const HbxField *fields = get_fields (part, &count);

  for (const HbxField *field = fields; field < fields + count; field++) {
    if (field->subrecord != NULL && hbx_signature_is (field->subrecord, signature)) {
      g_autoptr (GPtrArray) found = dup_subrecords (record, part, signature);

      if (found->len == 0)
        return field->kind == HBX_FIELD_TEXT || field->optional;
      return found->len == 1 && hbx_field_is_present (field, record, part);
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
  HbxCompareKey rest = { parts[0] == HBX_NO_PART ? HBX_COMPARE_FLAGS : HBX_COMPARE_SPARE };
  gsize n_fields;
  const HbxField *fields = get_fields (parts[0], &n_fields);

  for (int i = 0; i < count; i++) {
    const GArray *subrecords = records[i]->subrecords;

    if (parts[i] != HBX_NO_PART)
      add_undescribed (others, records[i], parts[i], "BPND");
    for (guint j = 0; j < subrecords->len; j++)
      if (g_array_index (subrecords, HbxSubrecord, j).part == parts[i])
        add_undescribed (others, records[i], parts[i],
                         g_array_index (subrecords, HbxSubrecord, j).signature);
  }
  for (const HbxField *field = fields; field < fields + n_fields; field++)
    if (field->subrecord != NULL && !is_listed (others, field->subrecord))
      g_array_append_vals (keys, &(HbxCompareKey){ HBX_COMPARE_FIELD, field }, 1);
  if (rest.kind == HBX_COMPARE_FLAGS || !is_listed (others, "BPND"))
    g_array_append_val (keys, rest);
  return g_array_append_vals (keys, others->data, others->len);
}

/* A BPND with the fields of @described, which may be NULL for zeros, and the rest of @spare. */
static GBytes *
blend (GBytes *described, GBytes *spare)
{
  guint8 *data = g_memdup2 (g_bytes_get_data (spare, NULL), HBX_BPND_SIZE);
  const guint8 *kept = described != NULL ? g_bytes_get_data (described, NULL) : NULL;
  gsize count;
  const HbxField *fields = hbx_part_fields (&count);

  for (const HbxField *field = fields; field < fields + count; field++) {
    guint8 mask = field->kind == HBX_FIELD_FLAG ? field->bit : G_MAXUINT8;

    for (int at = field->offset; at < field->offset + field->size; at++)
      data[at] = (data[at] & ~mask) | (kept != NULL ? kept[at] & mask : 0);
  }
  return g_bytes_new_take (data, HBX_BPND_SIZE);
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
  g_ptr_array_add (data, self->kind == HBX_COMPARE_FLAGS
                             ? g_bytes_new (flags, sizeof flags)
                             : blend (NULL, hbx_bptd_get_subrecord (record, part, "BPND")));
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
    g_autoptr (GBytes) data = blend (hbx_bptd_get_subrecord (record, part, "BPND"),
                                     hbx_bptd_get_subrecord (from, from_part, "BPND"));

    hbx_bptd_set_subrecord (record, part, "BPND", data);
  } else if (self->kind == HBX_COMPARE_SUBRECORD) {
    copy_subrecords (self->signature, record, part, from, from_part);
  } else if (self->field->kind == HBX_FIELD_TEXT || self->field->of_record) {
    copy_subrecords (self->field->subrecord, record, part, from, from_part);
  } else if (!hbx_field_copy (self->field, record, part, from, from_part, NULL)) {
    g_return_if_reached ();
  }
}
