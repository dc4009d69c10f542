#include "hbx-schema.h"

#include "hbx-part-fields.h"
#include "hbx-record.h"

const HbxSubrecordRow *
hbx_schema_find_row (const HbxSubrecordRow *rows, const void *signature)
{
  for (; rows->signature != NULL; rows++)
    if (hbx_signature_is (signature, rows->signature))
      return rows;
  return NULL;
}

static void
index_rows (HbxSchema *self, const HbxSchemaRows *rows)
{
  guint count = g_strv_length ((GStrv) hbx_bptd_fields ()), lengths[2] = { 0 }, n_listed = 0;

  *self = (HbxSchema){ { rows->part, rows->record },
                       { g_new0 (const HbxField *, count), g_new0 (const HbxField *, count) },
                       g_new0 (const HbxField *, count + 1),
                       .places = g_new0 (HbxPlace, count) };
  for (const HbxPlaceRow *row = rows->places; row->key != NULL; row++) {
    const HbxField *field = hbx_bptd_find_field (row->key);
    const HbxSubrecordRow *subrecord =
        hbx_schema_find_row (self->rows[field->owner], row->signature);

    g_assert (subrecord != NULL && row->offset + row->size <= (int) subrecord->size);
    self->places[hbx_bptd_field_get_index (field)] =
        (HbxPlace){ subrecord, row->offset, row->size, row->bit };
    if (subrecord->flags & HBX_SUBRECORD_NAME)
      self->name = subrecord->signature;
    if (g_str_has_prefix (field->key, "actor_value"))
      self->actor_value = field;
  }
  for (guint i = 0; i < count; i++) {
    const HbxField *field = hbx_bptd_fields ()[i];

    if (!hbx_schema_lists (self, field))
      continue;
    self->listed[n_listed++] = field;
    if (!field->derived)
      self->fields[field->owner][lengths[field->owner]++] = field;
  }
}

const HbxSchema *
hbx_schema_get (HbxGame game)
{
  static HbxSchema schemas[HBX_N_GAMES];
  static gsize indexed[HBX_N_GAMES];

  if (g_once_init_enter (&indexed[game])) {
    index_rows (&schemas[game], &hbx_game_schemas[game]);
    g_once_init_leave (&indexed[game], 1);
  }
  return &schemas[game];
}

const HbxPlace *
hbx_schema_find_place (const HbxSchema *self, const HbxField *field)
{
  const HbxPlace *place = &self->places[hbx_bptd_field_get_index (field)];

  return place->subrecord != NULL ? place : NULL;
}

/* What can never be set is derived, or is the form ID in the record's header. */
gboolean
hbx_schema_lists (const HbxSchema *self, const HbxField *field)
{
  if (field->spells != NULL)
    field = hbx_bptd_find_field (field->spells);
  return field->read_only != NULL || hbx_schema_find_place (self, field) != NULL;
}
