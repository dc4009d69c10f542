#include "hbx-mesh-apply.h"

#include <glib/gi18n.h>

#include "hbx-error.h"
#include "hbx-mesh-physics.h"
#include "hbx-parse.h"

static void
store (HbxMeshDocument *self, const HbxFilterSite *site, HbxFilterEdit edit)
{
  HbxFilter filter = hbx_mesh_get_filter (hbx_mesh_document_get_mesh (self), site);

  hbx_mesh_document_patch (self, site->offset, hbx_filter_apply (filter, edit));
}

static gboolean
set_field (HbxMeshDocument *self, const HbxFilterSite *site, HbxFilterField field,
           const HbxDifference *difference, GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  HbxListedType type = hbx_filter_fields[field].width == 1 ? HBX_LISTED_BOOLEAN : HBX_LISTED_NUMBER;
  HbxFilterEdit edit = { 0 };
  guint value;

  if (!hbx_difference_check_type (difference, type,
                                  field == HBX_FILTER_LAYER || field == HBX_FILTER_PART, error) ||
      !hbx_filter_parse_field (field, hbx_document_get_game (HBX_DOCUMENT (self)), difference->text,
                               &value, error))
    return FALSE;
  if (site->slot == HBX_SLOT_COPY &&
      value != hbx_filter_get (hbx_mesh_get_filter (mesh, site->body->filter), field))
    return hbx_fail (
        error, HBX_ERROR_VALUE,
        _ ("this copy would differ from its body’s filter, filters[%u]; give both the same value"),
        (guint) (site->body->filter - mesh->sites));
  hbx_filter_edit_set (&edit, field, value);
  store (self, site, edit);
  if (site->slot == HBX_SLOT_BODY && site->body->copy != NULL)
    store (self, site->body->copy, edit);
  return TRUE;
}

static gboolean
set_mass (HbxMeshDocument *self, const HbxBody *body, const HbxDifference *difference,
          GError **error)
{
  g_autoptr (GPtrArray) bodies = g_ptr_array_new ();
  double mass;

  if (hbx_difference_keeps_float (difference))
    return TRUE;
  if (!hbx_difference_check_type (difference, HBX_LISTED_NUMBER, FALSE, error) ||
      !hbx_parse_real (difference->text, &mass, error))
    return FALSE;
  g_ptr_array_add (bodies, (gpointer) body);
  return hbx_mesh_document_set_mass (self, bodies, mass, error);
}

gboolean
hbx_mesh_document_apply_difference (HbxMeshDocument *self, const HbxDifference *difference,
                                    GError **error)
{
  const HbxFilterSite *site = &hbx_mesh_document_get_mesh (self)->sites[difference->item];

  for (HbxFilterField field = 0; field < HBX_N_FILTER_FIELDS; field++)
    if (g_str_equal (difference->key, hbx_filter_fields[field].key))
      return set_field (self, site, field, difference, error);
  if (g_str_equal (difference->key, "mass"))
    return set_mass (self, site->body, difference, error);
  if (g_str_equal (difference->key, "motion") || g_str_equal (difference->key, "quality"))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("this is set by a preset, along with the layer"));
  return hbx_difference_refuse (difference, error);
}
