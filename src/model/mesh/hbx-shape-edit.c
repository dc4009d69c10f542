#include "hbx-shape-edit.h"

#include <math.h>

#include "hbx-error.h"

static float
load (HbxMeshDocument *self, guint32 offset)
{
  return hbx_load_f32 (hbx_mesh_document_get_mesh (self)->nif->data + offset);
}

static gboolean
set_material (HbxMeshDocument *self, const HbxItem *item, const HbxOperation *operation,
              GError **error)
{
  const HbxBodyField *row = hbx_body_field (operation->field);
  guint32 old = hbx_mesh_get_material (item->mesh, item->shape);
  HbxGame game = item->context.format;
  gint64 material = (gint64) operation->number;

  if (row->source == HBX_SOURCE_TRAIT)
    material = hbx_material_vary (game, old, row->which, operation->number != 0);
  else if (!g_ascii_isdigit (operation->text[strspn (operation->text, " ")]))
    material = hbx_material_replace (game, old, material);
  if (material < 0) {
    g_autofree char *name = hbx_item_format (item, hbx_body_find_field ("material"));

    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("%s has no stairs or platform of the material %s; choose another first"),
                     hbx_game_get_title (game), name);
  }
  hbx_mesh_document_patch (self, item->shape->material, material);
  return TRUE;
}

gboolean
hbx_shape_check_resizable (const HbxShapeSite *shape, GError **error)
{
  return !shape->under_mopp ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("the shape is under a MOPP, whose search tree was built for its present "
                      "size; resize it in NifSkope, and then use Havok > Update MOPP Code"));
}

static gboolean
resize_float (HbxMeshDocument *self, guint32 offset, const HbxOperation *operation, GError **error)
{
  double old = load (self, offset), size = old;

  if (!hbx_operation_compute (operation, &size, error))
    return FALSE;
  if (size == 0 && old != 0)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a size must be above 0"));
  hbx_mesh_document_patch_float (self, offset, size, TRUE);
  return TRUE;
}

/* It is not known which of a capsule's three radii the game obeys, and they can differ. So each is
 * worked out for itself. */
static gboolean
resize_radius (HbxMeshDocument *self, const HbxShapeSite *shape, const HbxOperation *operation,
               GError **error)
{
  for (guint end = 0; shape->ends != 0 && end < 2; end++)
    if (!resize_float (self, shape->ends + end * HBX_END_STRIDE + HBX_END_RADIUS, operation, error))
      return FALSE;
  return resize_float (self, shape->radius, operation, error);
}

/* Both ends move, so that the middle stays. */
static gboolean
resize_length (HbxMeshDocument *self, const HbxShapeSite *shape, const HbxOperation *operation,
               GError **error)
{
  double old = hbx_mesh_get_capsule_length (hbx_mesh_document_get_mesh (self), shape), length = old;

  if (!hbx_operation_compute (operation, &length, error))
    return FALSE;
  if ((float) length == (float) old)
    return TRUE;
  if (length == 0)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a size must be above 0"));
  if (!isnormal (old))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("the capsule has no direction in which to make it longer"));
  for (guint32 at = shape->ends; at < shape->ends + HBX_END_RADIUS; at += sizeof (float)) {
    double first = load (self, at), second = load (self, at + HBX_END_STRIDE);
    double growth = (second - first) * (length / old - 1) / 2;

    hbx_mesh_document_patch_float (self, at, first - growth, TRUE);
    hbx_mesh_document_patch_float (self, at + HBX_END_STRIDE, second + growth, TRUE);
  }
  return TRUE;
}

static float
get_least_extent (HbxMeshDocument *self, const HbxShapeSite *box)
{
  return fminf (load (self, box->extents),
                fminf (load (self, box->extents + 4), load (self, box->extents + 8)));
}

/* Most boxes repeat their least half extent after the three, and those go on doing so. */
static gboolean
resize_box (HbxMeshDocument *self, const HbxShapeSite *box, const HbxOperation *operation,
            GError **error)
{
  const HbxBodyField *row = hbx_body_field (operation->field);
  guint32 spare = box->extents + HBX_N_AXES * sizeof (float);
  gboolean repeats = load (self, spare) == get_least_extent (self, box);

  for (guint axis = 0; axis < HBX_N_AXES; axis++)
    if ((row->source == HBX_SOURCE_SIZE || row->which == axis) &&
        !resize_float (self, box->extents + axis * sizeof (float), operation, error))
      return FALSE;
  if (repeats)
    hbx_mesh_document_patch_float (self, spare, get_least_extent (self, box), TRUE);
  return TRUE;
}

gboolean
hbx_mesh_document_edit_shape (HbxMeshDocument *self, const HbxShapeSite *shape,
                              const HbxOperation *operation, GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  HbxItem item = hbx_item_for_shape (mesh, shape, mesh->nif->game);
  HbxBodySource source = hbx_body_field (operation->field)->source;

  if (!hbx_item_get_number (&item, operation->field, &(double){ 0 }))
    return TRUE;
  if (!hbx_body_field_check_editable (operation->field, mesh->nif->game, error))
    return FALSE;
  if (!hbx_body_field_is_size (operation->field))
    return set_material (self, &item, operation, error);
  if (!hbx_shape_check_resizable (shape, error))
    return FALSE;
  if (shape->extents != 0)
    return resize_box (self, shape, operation, error);
  return (source == HBX_SOURCE_LENGTH || resize_radius (self, shape, operation, error)) &&
         (source == HBX_SOURCE_RADIUS || shape->ends == 0 ||
          resize_length (self, shape, operation, error));
}
