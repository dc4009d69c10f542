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
hbx_item_for_shape (const HbxMesh *mesh, const HbxShapeSite *shape, HbxGame game)
{
  return (HbxItem){ { game, mesh->nif->game }, .mesh = mesh, .body = shape->body, shape };
}

HbxItem
hbx_item_for_mesh (const HbxMesh *mesh, HbxGame game)
{
  return (HbxItem){ { game, mesh->nif->game }, .mesh = mesh };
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

static HbxFieldOwner
get_mesh_owner (const HbxItem *self)
{
  if (self->site != NULL)
    return self->site->slot == HBX_SLOT_BODY ? HBX_OWNER_BODY : HBX_OWNER_FILTER;
  if (self->shape != NULL)
    return HBX_OWNER_SHAPE;
  return self->mesh != NULL ? HBX_OWNER_MESH : HBX_OWNER_FILTER;
}

const HbxField *const *
hbx_item_get_fields (const HbxItem *self)
{
  return self->record != NULL ? self->record->schema->listed
                              : hbx_body_fields_listed (get_mesh_owner (self));
}

gboolean
hbx_item_owns (const HbxItem *self, const HbxField *field)
{
  if (self->record != NULL)
    return field->owner == (self->part == HBX_NO_PART ? HBX_OWNER_RECORD : HBX_OWNER_PART);
  if (field->owner != HBX_OWNER_FILTER)
    return field->owner == get_mesh_owner (self);
  if (self->shape != NULL)
    return hbx_body_field_places_shape (field);
  return self->site != NULL ||
         (self->mesh == NULL && hbx_body_field (field)->source < HBX_SOURCE_BODY);
}

/* Every whole number of a mesh is 0 or above, so this gives -1 for one that is absent. */
static gint64
get_mesh_integer (const HbxItem *self, const HbxBodyField *row)
{
  switch (row->source) {
  case HBX_SOURCE_BITS:
    return hbx_filter_get (self->filter, row->which);
  case HBX_SOURCE_PRESET:
    return self->body != NULL ? hbx_mesh_recognise_preset (self->mesh, self->body) : -1;
  case HBX_SOURCE_INERTIA:
    return self->body != NULL && self->body->places[HBX_NIF_INERTIA] != 0 ? 0 : -1;
  case HBX_SOURCE_SIZE:
    return self->shape != NULL && hbx_shape_site_has_size (self->shape) ? 1 : -1;
  case HBX_SOURCE_BODY:
    return self->body != NULL ? (gint64) self->body->block : -1;
  case HBX_SOURCE_BLOCK:
    return self->shape != NULL ? self->shape->block : self->site->block;
  case HBX_SOURCE_SLOT:
    return self->site->slot;
  case HBX_SOURCE_INDEX:
    return self->shape != NULL ? self->shape->index : self->site->index;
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
  if (self->record == NULL && hbx_body_field (field)->source <= HBX_SOURCE_LENGTH) {
    *number = 0;
    return self->mesh != NULL &&
           hbx_body_field_read (field, self->mesh, self->body, self->shape, number);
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
  /* Physics and materials go by the file's format, whichever game is chosen for its names. */
  return field->owner >= HBX_OWNER_BODY ? self->context.format : self->context.game;
}

static const GPtrArray *
get_layer_names (const HbxItem *self)
{
  return self->mesh != NULL ? self->mesh->layer_names : NULL;
}

const char *
hbx_item_get_name (const HbxItem *self, const HbxField *field)
{
  HbxGame game = hbx_item_get_naming (self, field);
  double number;

  if (game == HBX_GAME_DETECT || !hbx_item_get_number (self, field, &number))
    return NULL;
  return field->get_name == hbx_layer_get_name
             ? hbx_layer_choose_name (get_layer_names (self), game, (int) number)
             : hbx_field_get_name (field, number, game);
}

const char *
hbx_item_get_text (const HbxItem *self, const HbxField *field)
{
  if (self->record != NULL)
    return hbx_item_get_name (self, hbx_bptd_find_field (field->spells));
  switch (hbx_body_field (field)->source) {
  case HBX_SOURCE_BITS:
    return hbx_item_get_name (self, hbx_filter_get_field (hbx_body_field (field)->which));
  case HBX_SOURCE_MATERIAL:
    return hbx_material_get_name (self->context.format,
                                  (int) hbx_mesh_get_material (self->mesh, self->shape));
  case HBX_SOURCE_TYPE:
    return self->shape->type;
  default:
    return self->body != NULL ? self->body->node : NULL;
  }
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

  if (field->get_name == hbx_layer_get_name)
    return hbx_layer_format (get_layer_names (self), self->context.game,
                             (int) hbx_filter_get (self->filter, HBX_FILTER_LAYER));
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
