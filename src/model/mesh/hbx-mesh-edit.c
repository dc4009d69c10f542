#include "hbx-mesh-edit.h"

#include "hbx-error.h"
#include "hbx-mesh-fixes.h"
#include "hbx-mesh-paste.h"
#include "hbx-mesh-physics.h"
#include "hbx-mesh-rules.h"
#include "hbx-preview.h"
#include "hbx-shape-edit.h"

typedef struct {
  HbxMeshDocument *document;
  HbxMesh *mesh;
  const GArray *items, *operations;
  HbxEditRun *run;
  const HbxOperation *preset, *paste; /* the last of each, or NULL */
  const HbxField *mass;
  gboolean names_mass, sets_mass, computes_inertia;
  guint32 mask, bits; /* of the filter */
} Editing;

static const HbxItem *
get_item (const Editing *self, guint index)
{
  return &g_array_index (self->items, HbxItem, index);
}

/* NULL past the last. */
static const HbxOperation *
get_operation (const GArray *operations, guint index)
{
  return operations != NULL && index < operations->len
             ? &g_array_index (operations, HbxOperation, index)
             : NULL;
}

static gboolean
is_of (const HbxOperation *operation, HbxFieldOwner owner)
{
  return operation->field != NULL && operation->field->owner == owner;
}

static gboolean
blame (const HbxBody *body, GError **error)
{
  g_autofree char *name = body != NULL ? hbx_preview_name_body (body) : NULL;

  if (name != NULL)
    g_prefix_error (error, "%s: ", name);
  return FALSE;
}

typedef gboolean (*EditFunc) (const Editing *self, guint index, GError **error);

/* An item that refuses is left as it was. Where the run collects refusals, the others go on. */
static gboolean
try_item (const Editing *self, EditFunc edit, guint index, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gboolean done;

  hbx_document_begin_step (HBX_DOCUMENT (self->document));
  done = edit (self, index, &cause);
  hbx_document_finish_step (HBX_DOCUMENT (self->document), done);
  if (done)
    return TRUE;
  blame (get_item (self, index)->body, &cause);
  if (self->run->refusals != NULL) {
    g_ptr_array_add (self->run->refusals, g_strdup (cause->message));
    return TRUE;
  }
  if (self->run->each != NULL)
    self->run->refused = get_item (self, index);
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

/* Shapes */

static const GArray *
get_shape_operations (const Editing *self, guint index)
{
  if (get_item (self, index)->shape == NULL)
    return NULL;
  return self->run->each != NULL ? self->run->each->pdata[index] : self->operations;
}

static gboolean
edit_shape (const Editing *self, guint index, GError **error)
{
  const HbxOperation *operation;

  for (guint i = 0; (operation = get_operation (get_shape_operations (self, index), i)); i++) {
    self->run->field = operation->field;
    if (is_of (operation, HBX_OWNER_SHAPE) &&
        !hbx_mesh_document_edit_shape (self->document, get_item (self, index)->shape, operation,
                                       error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
is_resized (const Editing *self, guint index)
{
  const HbxOperation *operation;

  for (guint i = 0; (operation = get_operation (get_shape_operations (self, index), i)); i++)
    if (operation->field != NULL && hbx_body_field_is_size (operation->field))
      return hbx_shape_site_has_size (get_item (self, index)->shape);
  return FALSE;
}

static void
remember_inertia (const Editing *self, GHashTable *inertias, const HbxBody *body)
{
  HbxInertia inertia;

  if (body != NULL && !g_hash_table_contains (inertias, body))
    g_hash_table_insert (inertias, (gpointer) body,
                         hbx_inertia_compute (&inertia, self->mesh, body, NULL)
                             ? g_memdup2 (&inertia, sizeof inertia)
                             : NULL);
}

/* By each body that has a shape which is to be resized: its computed HbxInertia, or NULL. */
static GHashTable *
remember_inertias (const Editing *self)
{
  GHashTable *inertias = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) resized = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->items->len; i++) {
    if (is_resized (self, i)) {
      g_hash_table_add (resized, (gpointer) get_item (self, i)->shape);
      remember_inertia (self, inertias, get_item (self, i)->body);
    }
  }
  if (g_hash_table_size (resized) == 0 || !hbx_mesh_get_shapes (self->mesh)->shared)
    return inertias;
  for (const HbxBody *body = self->mesh->bodies; body < self->mesh->bodies + self->mesh->n_bodies;
       body++) {
    g_autoptr (GPtrArray) shapes = hbx_mesh_list_shapes (self->mesh, body->filter);

    for (guint i = 0; i < shapes->len; i++)
      if (g_hash_table_contains (resized, shapes->pdata[i]))
        remember_inertia (self, inertias, body);
  }
  return inertias;
}

static gboolean
edit_shapes (const Editing *self, GError **error)
{
  g_autoptr (GHashTable) inertias = remember_inertias (self);
  gpointer body, before;
  GHashTableIter iter;

  for (guint i = 0; i < self->items->len; i++)
    if (get_item (self, i)->shape != NULL && !try_item (self, edit_shape, i, error))
      return FALSE;
  g_hash_table_iter_init (&iter, inertias);
  while (g_hash_table_iter_next (&iter, &body, &before))
    if (!hbx_mesh_document_follow_size (self->document, body, before, error))
      return blame (body, error);
  return TRUE;
}

/* Bodies and filters */

static gboolean
compute (const Editing *self, const HbxOperation *operation, double *value, GError **error)
{
  self->run->field = operation->field;
  return hbx_operation_compute (operation, value, error);
}

/* All the operations on the mass come to one, so that the inertia is changed once. */
static gboolean
compute_mass (const Editing *self, double *mass, GError **error)
{
  const HbxOperation *operation;

  for (guint i = 0; (operation = get_operation (self->operations, i)); i++)
    if (operation->field == self->mass && !compute (self, operation, mass, error))
      return FALSE;
  return TRUE;
}

static gboolean
edit_mass (const Editing *self, const HbxItem *item, GError **error)
{
  double old, mass;

  if (!self->names_mass || !hbx_item_get_number (item, self->mass, &old))
    return TRUE;
  mass = old;
  return compute_mass (self, &mass, error) &&
         ((mass == old && old != 0 && !self->sets_mass) ||
          hbx_mesh_document_set_mass (self->document, item->body, mass, error));
}

/* Those of @owner that bring nothing along. */
static gboolean
edit_numbers (const Editing *self, const HbxItem *item, HbxFieldOwner owner, GError **error)
{
  const HbxOperation *operation;
  double value;

  for (guint i = 0; (operation = get_operation (self->operations, i)); i++) {
    if (!is_of (operation, owner) || operation->field->derived || operation->field == self->mass ||
        !hbx_item_get_number (item, operation->field, &value))
      continue;
    if (!compute (self, operation, &value, error))
      return FALSE;
    hbx_mesh_document_patch_field (self->document, item->body, operation->field, value);
  }
  return TRUE;
}

static gboolean
edit_body (const Editing *self, const HbxItem *item, GError **error)
{
  gboolean mass_is_given = self->preset != NULL && self->sets_mass;
  double mass = HBX_NO_MASS;

  if (self->paste != NULL &&
      !hbx_mesh_document_paste (self->document, item->body, self->paste->settings, error))
    return FALSE;
  if (mass_is_given && !compute_mass (self, &mass, error))
    return FALSE;
  if (self->preset != NULL &&
      !hbx_mesh_document_apply_preset (self->document, item->body, (HbxPreset) self->preset->number,
                                       mass, error))
    return FALSE;
  return edit_numbers (self, item, HBX_OWNER_BODY, error) &&
         (mass_is_given || edit_mass (self, item, error)) &&
         (!self->computes_inertia || item->body->places[HBX_NIF_INERTIA] == 0 ||
          hbx_mesh_document_compute_inertia (self->document, item->body, error));
}

static gboolean
edit_filter (const Editing *self, guint index, GError **error)
{
  const HbxItem *item = get_item (self, index);

  if (item->site->slot != HBX_SLOT_SHAPE && !edit_body (self, item, error))
    return FALSE;
  if (self->mask != 0)
    hbx_mesh_document_set_filter (self->document, item->site, item->body, self->mask, self->bits);
  return TRUE;
}

static gboolean
edit_filters (const Editing *self, GError **error)
{
  const HbxBody *last = NULL;

  for (guint i = 0; i < self->items->len; i++) {
    const HbxItem *item = get_item (self, i);

    if (item->site == NULL)
      continue;
    /* A body is edited once, although both of its filters may be selected. */
    if ((item->site->slot != HBX_SLOT_COPY || item->body != last) &&
        !try_item (self, edit_filter, i, error))
      return FALSE;
    last = item->site->slot == HBX_SLOT_BODY ? item->body : NULL;
  }
  return TRUE;
}

/* The whole edit */

static gboolean
refuse_absent (const Editing *self, const HbxField *field, GError **error)
{
  HbxBodySource source = hbx_body_field (field)->source;
  const HbxBody *body = get_item (self, 0)->body;
  const char *reason = NULL;

  if (!hbx_body_field_exists_in (field, self->mesh->nif->game))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a mesh of %s has no %s"),
                     hbx_game_get_title (self->mesh->nif->game), field->key);
  if (source == HBX_SOURCE_BSX)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("the mesh has no BSXFlags; NifSkope can add them"));
  if (source == HBX_SOURCE_SIZE)
    reason = _ ("only spheres, boxes and capsules can be resized; for another shape, use "
                "NifSkope’s Havok > Create Convex Shape");
  else if (field->owner == HBX_OWNER_BODY && source != HBX_SOURCE_OBJECT &&
           hbx_body_is_phantom (body))
    reason = _ ("it is a phantom, which has no mass and cannot move");
  if (reason != NULL)
    hbx_fail (error, HBX_ERROR_VALUE, "%s", reason);
  else
    hbx_fail (error, HBX_ERROR_VALUE, _ ("it has no %s"), field->key);
  return blame (body, error);
}

static gboolean
check_operation (const Editing *self, const HbxOperation *operation, GError **error)
{
  gboolean of_body = operation->op == HBX_OP_PASTE || is_of (operation, HBX_OWNER_BODY);
  /* A phantom takes a preset's layer, and the mass that comes with that is passed over. */
  gboolean with_preset = self->preset != NULL && (operation->field == self->mass ||
                                                  operation->field == self->preset->field);
  gboolean any = self->items->len == 0 || operation->field == NULL ||
                 is_of (operation, HBX_OWNER_FILTER) || with_preset;

  if (self->items->len > 0 && operation->field != NULL &&
      !hbx_body_field_check_editable (operation->field, self->mesh->nif->game, error)) {
    self->run->field = operation->field;
    return blame (get_item (self, 0)->body, error);
  }
  for (guint i = 0; i < self->items->len && (of_body || !any); i++) {
    const HbxItem *item = get_item (self, i);

    if (of_body && item->site != NULL && item->site->slot == HBX_SLOT_SHAPE)
      return hbx_fail (
          error, HBX_ERROR_VALUE,
          _ ("presets and physics belong to bodies, not to the pieces of their shapes"));
    any = any || hbx_item_get_number (item, operation->field, &(double){ 0 });
  }
  if (!any)
    self->run->field = operation->field;
  return any || refuse_absent (self, operation->field, error);
}

static void
apply_fix (const Editing *self, const HbxOperation *operation)
{
  g_autoptr (GHashTable) bodies = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) left = NULL;

  for (guint i = 0; i < self->items->len; i++)
    g_hash_table_add (bodies, (gpointer) get_item (self, i)->body);
  self->run->n_changed +=
      hbx_mesh_document_fix (self->document, operation->rule, operation->fix, bodies);
  if (self->run->refusals != NULL)
    left = hbx_mesh_check (self->mesh, hbx_document_get_game (HBX_DOCUMENT (self->document)),
                           hbx_mesh_document_get_layers (self->document));
  for (guint i = 0; left != NULL && i < left->len; i++) {
    const HbxFinding *finding = &g_array_index (left, HbxFinding, i);
    const HbxBody *body = hbx_mesh_find_body (self->mesh, finding->body);

    if (finding->rule == operation->rule && body != NULL && g_hash_table_contains (bodies, body)) {
      g_autofree char *name = hbx_preview_name_body (body);

      g_ptr_array_add (self->run->refusals,
                       g_strdup_printf (_ ("%s: no safe fix: %s"), name, finding->message));
    }
  }
}

static void
note_operation (Editing *self, const HbxOperation *operation)
{
  const HbxField *field = operation->field;

  if (operation->op == HBX_OP_FIX) {
    apply_fix (self, operation);
  } else if (operation->op == HBX_OP_PASTE) {
    self->paste = operation;
  } else if (field->owner == HBX_OWNER_FILTER) {
    self->mask = hbx_body_field_set_bits (field, self->mask, G_MAXUINT32);
    self->bits = hbx_body_field_set_bits (field, self->bits, (guint32) operation->number);
  } else if (hbx_body_field (field)->source == HBX_SOURCE_PRESET) {
    self->preset = operation;
  } else {
    self->names_mass |= field == self->mass;
    self->sets_mass |= field == self->mass && operation->op == HBX_OP_SET;
    self->computes_inertia |= hbx_body_field (field)->source == HBX_SOURCE_INERTIA;
  }
}

gboolean
hbx_mesh_edit (HbxDocument *document, const GArray *items, const GArray *operations,
               HbxEditRun *run, GError **error)
{
  Editing self = { HBX_MESH_DOCUMENT (document),
                   hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document)),
                   items,
                   operations,
                   run,
                   .mass = hbx_body_find_field ("mass") };
  const HbxOperation *operation;

  for (guint i = 0; (operation = get_operation (operations, i)); i++)
    note_operation (&self, operation);
  for (guint i = 0; (operation = get_operation (operations, i)); i++)
    if (!check_operation (&self, operation, error))
      return FALSE;
  return edit_shapes (&self, error) && edit_filters (&self, error) &&
         (items->len == 0 || edit_numbers (&self, get_item (&self, 0), HBX_OWNER_MESH, error));
}
