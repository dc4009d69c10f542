#include "hbx-mesh-apply.h"

#include <glib/gi18n.h>

#include "hbx-error.h"
#include "hbx-mesh-physics.h"
#include "hbx-parse.h"

static gboolean
parse_field (HbxMeshDocument *self, const HbxFilterSite *site, HbxFilterField field,
             const HbxDifference *difference, HbxFilterEdit *edit, GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  HbxListedType type = hbx_filter_fields[field].width == 1 ? HBX_LISTED_BOOLEAN : HBX_LISTED_NUMBER;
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

  hbx_filter_edit_set (edit, field, value);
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

/* A field of the filter is only added to @edit. */
static gboolean
take_difference (HbxMeshDocument *self, const HbxFilterSite *site, const HbxDifference *difference,
                 HbxFilterEdit *edit, GError **error)
{
  for (HbxFilterField field = 0; field < HBX_N_FILTER_FIELDS; field++)
    if (g_str_equal (difference->key, hbx_filter_fields[field].key))
      return parse_field (self, site, field, difference, edit, error);
  if (g_str_equal (difference->key, "mass"))
    return set_mass (self, site->body, difference, error);
  if (g_str_equal (difference->key, "motion") || g_str_equal (difference->key, "quality"))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("this is set by a preset, along with the layer"));
  return hbx_difference_refuse (difference, error);
}

/* Each filter takes its differences, which are next to each other, as one edit. */
static gboolean
apply_to_slot (HbxMeshDocument *self, const GPtrArray *differences, HbxSlot slot, GError **error)
{
  HbxFilterEdit edit = { 0 };

  for (guint i = 0; i < differences->len; i++) {
    const HbxDifference *difference = differences->pdata[i];
    gboolean last = i + 1 == differences->len ||
                    ((const HbxDifference *) differences->pdata[i + 1])->item != difference->item;
    const HbxFilterSite *site = &hbx_mesh_document_get_mesh (self)->sites[difference->item];

    if (site->slot != slot)
      continue;
    if (!take_difference (self, site, difference, &edit, error))
      return hbx_difference_blame (difference, error);
    if (last) {
      hbx_mesh_document_edit_site (self, site, edit);
      edit = (HbxFilterEdit){ 0 };
    }
  }
  return TRUE;
}

gboolean
hbx_mesh_document_apply_differences (HbxMeshDocument *self, const GPtrArray *differences,
                                     GError **error)
{
  /* Copies and pieces follow their body first, so that their own edits have the last word. */
  return apply_to_slot (self, differences, HBX_SLOT_BODY, error) &&
         apply_to_slot (self, differences, HBX_SLOT_COPY, error) &&
         apply_to_slot (self, differences, HBX_SLOT_SHAPE, error);
}
