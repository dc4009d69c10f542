#include "hbx-item.h"

#include "hbx-body-fields.h"
#include "hbx-bptd-field.h"
#include "hbx-layers.h"
#include "hbx-part-fields.h"
#include "hbx-physics.h"

HbxItem
hbx_item_for_site (const HbxMesh *mesh, const HbxFilterSite *site, HbxGame game)
{
  return (HbxItem){
    { game, mesh->nif->game }, hbx_mesh_get_filter (mesh, site), mesh, site, site->body
  };
}

HbxItem
hbx_item_for_filter (HbxFilter filter, HbxGame game)
{
  return (HbxItem){ { game, game }, filter };
}

GArray *
hbx_items_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (HbxItem));
}

const HbxField *const *
hbx_kind_get_fields (HbxFileKind kind)
{
  return kind == HBX_FILE_MESH ? hbx_body_fields () : hbx_bptd_fields ();
}

const HbxField *const *
hbx_item_get_fields (const HbxItem *self)
{
  return self->record != NULL ? self->record->schema->listed : hbx_body_fields ();
}

gboolean
hbx_item_owns (const HbxItem *self, const HbxField *field)
{
  if (self->record != NULL)
    return field->owner == (self->part == HBX_NO_PART ? HBX_OWNER_RECORD : HBX_OWNER_PART);
  if (field->owner == HBX_OWNER_BODY)
    return self->site != NULL && self->site->slot == HBX_SLOT_BODY;
  return self->site != NULL || hbx_body_field (field)->source < HBX_SOURCE_BODY;
}

/* Every whole number of a mesh is 0 or above, so this gives -1 for one that is absent. */
static gint64
get_mesh_integer (const HbxItem *self, const HbxBodyField *row)
{
  switch (row->source) {
  case HBX_SOURCE_BITS:
    return hbx_filter_get (self->filter, row->bits);
  case HBX_SOURCE_PRESET:
    return self->body != NULL ? hbx_mesh_recognise_preset (self->mesh, self->body) : -1;
  case HBX_SOURCE_BODY:
    return self->body != NULL ? (gint64) self->body->block : -1;
  case HBX_SOURCE_BLOCK:
    return self->site->block;
  case HBX_SOURCE_SLOT:
    return self->site->slot;
  case HBX_SOURCE_INDEX:
    return self->site->index;
  case HBX_SOURCE_OFFSET:
    return self->site->offset;
  default:
    return self->filter;
  }
}

static gint64
get_derived_integer (const HbxItem *self, const HbxField *field)
{
  guint32 id;

  if (field->owner == HBX_OWNER_RECORD)
    return hbx_bptd_is_deleted (self->record) ? 1 : -1;
  if (g_str_equal (field->key, "part"))
    return self->part;
  return self->record->localized && hbx_field_get_string_id (hbx_bptd_find_field ("name"),
                                                             self->record, self->part, &id)
             ? (gint64) id
             : -1;
}

gboolean
hbx_item_get_number (const HbxItem *self, const HbxField *field, double *number)
{
  gint64 integer;

  if (self->record != NULL && !field->derived) {
    *number = hbx_field_get_number (field, self->record, self->part);
    return hbx_field_is_present (field, self->record, self->part);
  }
  if (self->record == NULL && hbx_body_field (field)->source == HBX_SOURCE_LAYOUT) {
    guint32 offset = self->body != NULL ? hbx_body_field_locate (field, self->mesh, self->body) : 0;

    *number = offset != 0 ? hbx_body_field_load (field, self->mesh, offset) : 0;
    return offset != 0;
  }
  integer = self->record != NULL ? get_derived_integer (self, field)
                                 : get_mesh_integer (self, hbx_body_field (field));
  *number = (double) MAX (integer, 0);
  return integer >= 0;
}

HbxGame
hbx_item_get_naming (const HbxItem *self, const HbxField *field)
{
  if (field->get_name == NULL ||
      (field->get_name == hbx_biped_part_get_name &&
       !hbx_layer_is_biped (self->context.game,
                            (int) hbx_filter_get (self->filter, HBX_FILTER_LAYER))))
    return HBX_GAME_DETECT;
  /* Physics go by the file's format, whichever game is chosen for its names. */
  return field->owner == HBX_OWNER_BODY ? self->context.format : self->context.game;
}

const char *
hbx_item_get_name (const HbxItem *self, const HbxField *field)
{
  HbxGame game = hbx_item_get_naming (self, field);
  double number;

  return game != HBX_GAME_DETECT && hbx_item_get_number (self, field, &number)
             ? field->get_name (game, (int) number)
             : NULL;
}

const char *
hbx_item_get_text (const HbxItem *self, const HbxField *field)
{
  if (field->spells == NULL)
    return self->body != NULL ? self->body->node : NULL;
  return hbx_item_get_name (self, self->record != NULL
                                      ? hbx_bptd_find_field (field->spells)
                                      : hbx_filter_get_field (hbx_body_field (field)->bits));
}

char *
hbx_item_dup_text (const HbxItem *self, const HbxField *field)
{
  return field->derived ? g_strdup (hbx_item_get_text (self, field))
                        : hbx_field_dup_text (field, self->record, self->part, self->context);
}

char *
hbx_item_format (const HbxItem *self, const HbxField *field)
{
  double number;

  if (field->kind != HBX_FIELD_TEXT)
    return hbx_item_get_number (self, field, &number)
               ? hbx_field_format_number (field, number, hbx_item_get_naming (self, field))
               : NULL;
  if (field->derived)
    return hbx_item_dup_text (self, field);
  return hbx_field_is_present (field, self->record, self->part)
             ? hbx_field_format (field, self->record, self->part, self->context)
             : NULL;
}
