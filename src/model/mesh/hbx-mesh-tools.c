#include "hbx-mesh-tools.h"

#include "hbx-body-fields.h"
#include "hbx-bone-names.h"
#include "hbx-chain.h"
#include "hbx-error.h"
#include "hbx-filter-text.h"
#include "hbx-layers.h"
#include "hbx-materials.h"
#include "hbx-mesh-shapes.h"

/* No game has more. */
#define MAX_MATERIALS_NAMED 128

static guint
get_field (HbxMeshDocument *self, const HbxFilterSite *site, HbxFilterField field)
{
  return hbx_filter_get (hbx_mesh_get_filter (hbx_mesh_document_get_mesh (self), site), field);
}

/* Whether that changed it. */
static gboolean
set_field (HbxMeshDocument *self, const HbxFilterSite *site, HbxFilterField field, guint value)
{
  HbxFilter old;

  if (site == NULL)
    return FALSE;
  old = hbx_mesh_get_filter (hbx_mesh_document_get_mesh (self), site);
  hbx_mesh_document_patch (self, site->offset, hbx_filter_set (old, field, value));
  return hbx_filter_set (old, field, value) != old;
}

static gboolean
set_body_field (HbxMeshDocument *self, const HbxBody *body, HbxFilterField field, guint value)
{
  gboolean changed = set_field (self, body->filter, field, value);

  return set_field (self, body->copy, field, value) || changed;
}

static gboolean
is_biped (HbxMeshDocument *self, const HbxBody *body)
{
  return hbx_layer_is_biped (hbx_document_get_game (HBX_DOCUMENT (self)),
                             (int) get_field (self, body->filter, HBX_FILTER_LAYER));
}

static int
suggest (HbxMeshDocument *self, const HbxBody *body)
{
  return is_biped (self, body)
             ? hbx_bone_suggest_part (hbx_mesh_document_get_mesh (self)->nif->game, body->node)
             : HBX_NO_LIMB;
}

GPtrArray *
hbx_mesh_document_find_unnumbered (HbxMeshDocument *self)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  GPtrArray *bodies = g_ptr_array_new ();

  for (guint i = 0; i < mesh->n_bodies; i++)
    if (get_field (self, mesh->bodies[i].filter, HBX_FILTER_PART) == 0 &&
        suggest (self, &mesh->bodies[i]) != HBX_NO_LIMB)
      g_ptr_array_add (bodies, &mesh->bodies[i]);
  return bodies;
}

guint
hbx_mesh_document_suggest_parts (HbxMeshDocument *self, GPtrArray *bodies, guint *passed)
{
  guint changed = 0;

  *passed = 0;
  hbx_document_begin_step (HBX_DOCUMENT (self));
  for (guint i = 0; i < bodies->len; i++) {
    int part = suggest (self, bodies->pdata[i]);

    if (part == HBX_NO_LIMB)
      ++*passed;
    else
      changed += set_body_field (self, bodies->pdata[i], HBX_FILTER_PART, part);
  }
  hbx_document_end_step (HBX_DOCUMENT (self));
  return changed;
}

gboolean
hbx_mesh_document_number_chain (HbxMeshDocument *self, GPtrArray *bodies, gboolean *constrained,
                                GError **error)
{
  g_autoptr (GPtrArray) chain = NULL;

  if (bodies->len < 2 || bodies->len > HBX_N_BIPED_PARTS)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a chain needs from 2 to %d selected bodies"),
                     HBX_N_BIPED_PARTS);
  for (guint i = 0; i < bodies->len; i++)
    if (is_biped (self, bodies->pdata[i]))
      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("body %u is on a biped layer, where the part names a limb"),
                       ((const HbxBody *) bodies->pdata[i])->block);

  chain = hbx_mesh_sort_chain (hbx_mesh_document_get_mesh (self), bodies, constrained);
  hbx_document_begin_step (HBX_DOCUMENT (self));
  for (guint i = 0; i < chain->len; i++) {
    set_body_field (self, chain->pdata[i], HBX_FILTER_LINK, TRUE);
    set_body_field (self, chain->pdata[i], HBX_FILTER_PART, i);
  }
  hbx_document_end_step (HBX_DOCUMENT (self));
  return TRUE;
}

/* By index in the mesh's sites, so that a shared shape is remapped only once. */
static gboolean *
mark_sites (const HbxMesh *mesh, GPtrArray *sites)
{
  gboolean *marked = g_new0 (gboolean, mesh->n_sites);

  for (guint i = 0; i < sites->len; i++) {
    const HbxFilterSite *site = sites->pdata[i];

    marked[site - mesh->sites] = TRUE;
    if (site->slot != HBX_SLOT_BODY)
      continue;
    if (site->body->copy != NULL)
      marked[site->body->copy - mesh->sites] = TRUE;
    for (guint j = 0; j < site->body->n_shape_sites; j++)
      marked[hbx_mesh_get_shape_site (mesh, site->body, j) - mesh->sites] = TRUE;
  }
  return marked;
}

/* The @listed layers, each with its counterpart in @to if it has one; or NULL. */
static char *
list_layers (const gboolean *listed, HbxGame from, HbxGame to)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int layer = 0; layer < HBX_N_LAYERS; layer++) {
    g_autofree char *name = NULL;
    g_autofree char *new_name = NULL;
    int counterpart;

    if (!listed[layer])
      continue;
    counterpart = hbx_layer_find_counterpart (from, layer, to);
    name = hbx_format_named (hbx_layer_get_name, from, layer);
    g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", name);
    if (counterpart >= 0) {
      new_name = hbx_format_named (hbx_layer_get_name, to, counterpart);
      g_string_append_printf (text, " → %s", new_name);
    }
  }
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

guint
hbx_mesh_document_remap_layers (HbxMeshDocument *self, GPtrArray *sites, HbxGame from, char **moves,
                                char **left)
{
  HbxGame to = hbx_document_get_game (HBX_DOCUMENT (self));
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  g_autofree gboolean *marked = mark_sites (mesh, sites);
  gboolean moved[HBX_N_LAYERS] = { 0 }, unmatched[HBX_N_LAYERS] = { 0 };
  guint changed = 0;

  hbx_document_begin_step (HBX_DOCUMENT (self));
  for (guint i = 0; i < mesh->n_sites; i++) {
    int old = (int) get_field (self, &mesh->sites[i], HBX_FILTER_LAYER), layer;

    if (!marked[i])
      continue;
    layer = hbx_layer_find_counterpart (from, old, to);
    unmatched[old] = layer < 0;
    moved[old] = layer >= 0 && layer != old;
    if (moved[old])
      changed += set_field (self, &mesh->sites[i], HBX_FILTER_LAYER, layer);
  }
  hbx_document_end_step (HBX_DOCUMENT (self));
  *moves = list_layers (moved, from, to);
  *left = list_layers (unmatched, from, to);
  return changed;
}

/* Takes @entry. */
static void
add_to_list (char **list, char *entry)
{
  g_autofree char *old = *list;

  *list = old != NULL ? g_strconcat (old, ", ", entry, NULL) : g_strdup (entry);
  g_free (entry);
}

guint
hbx_mesh_document_remap_materials (HbxMeshDocument *self, GPtrArray *sites, HbxGame from,
                                   char **moves, char **left)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  g_autoptr (GPtrArray) shapes = hbx_mesh_list_all_shapes (mesh, sites);
  g_autoptr (GArray) uses = hbx_mesh_count_materials (mesh, shapes);
  HbxGame to = mesh->nif->game;
  guint changed = 0;

  *moves = *left = NULL;
  if (!hbx_body_field_check_editable (hbx_body_find_field ("material"), to, NULL))
    return 0;
  for (guint i = 0; i < MIN (uses->len, MAX_MATERIALS_NAMED); i++) {
    guint32 old = g_array_index (uses, HbxMaterialUse, i).material;
    gint64 material = hbx_material_find_counterpart (from, old, to);
    g_autofree char *name = hbx_describe_material (old, from);

    if (material < 0)
      add_to_list (left, g_steal_pointer (&name));
    else if (material != old)
      add_to_list (moves,
                   g_strdup_printf ("%s → %s", name, hbx_material_get_name (to, (int) material)));
  }
  hbx_document_begin_step (HBX_DOCUMENT (self));
  for (guint i = 0; i < shapes->len; i++) {
    const HbxShapeSite *shape = shapes->pdata[i];
    gint64 material = hbx_material_find_counterpart (from, hbx_mesh_get_material (mesh, shape), to);

    changed += material >= 0 && material != hbx_mesh_get_material (mesh, shape);
    if (material >= 0)
      hbx_mesh_document_patch (self, shape->material, material);
  }
  hbx_document_end_step (HBX_DOCUMENT (self));
  return changed;
}
