#include "hbx-mesh-edit.h"

#include <math.h>

#include "hbx-body-fields.h"
#include "hbx-bone-names.h"
#include "hbx-error.h"
#include "hbx-mesh-physics.h"
#include "hbx-mesh-rules.h"
#include "hbx-preview.h"

#define FLOAT_ONE 0x3F800000

/* Gives each axis of @scale that is 0 the value in its @twin, which may be NULL, or else 1. */
static void
mend_axes (HbxMeshDocument *self, const guint8 *scale, const guint8 *twin)
{
  const guint8 *data = hbx_mesh_document_get_mesh (self)->nif->data;

  for (gsize at = 0; scale != NULL && at < 3 * sizeof (float); at += sizeof (float)) {
    gboolean twin_is_sound = twin != NULL && isnormal (hbx_load_f32 (twin + at));

    if (hbx_load_f32 (scale + at) == 0)
      hbx_mesh_document_patch_shape (self, scale + at - data,
                                     twin_is_sound ? hbx_load_u32 (twin + at) : FLOAT_ONE);
  }
}

static gboolean
mend_block (HbxMeshDocument *self, guint32 block)
{
  const HbxNif *nif = hbx_mesh_document_get_mesh (self)->nif;
  HbxBlockRole role = hbx_nif_get_role (nif, block);
  HbxNifFields fields;

  if (!hbx_nif_read_block (nif, block, &fields, NULL))
    return FALSE;
  if (role == HBX_BLOCK_BSX_FLAGS) {
    const guint8 *flags = fields.of[HBX_NIF_VALUE].at;

    hbx_mesh_document_patch (self, flags - nif->data, hbx_load_u32 (flags) | HBX_BSX_COLLISION);
    return TRUE;
  }
  /* Packed strips and compressed meshes store their scale twice. */
  mend_axes (self, fields.of[HBX_NIF_SCALE].at, fields.of[HBX_NIF_COPY].at);
  mend_axes (self, fields.of[HBX_NIF_COPY].at, fields.of[HBX_NIF_SCALE].at);
  return TRUE;
}

static gboolean
mend (HbxMeshDocument *self, const HbxFinding *finding, HbxFix fix)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  const HbxBody *body = hbx_mesh_find_body (mesh, finding->body);

  switch (finding->rule) {
  case HBX_RULE_COPIES_DIFFER:
    hbx_mesh_document_set_filter (
        self, body->filter, body, G_MAXUINT32,
        hbx_mesh_get_filter (mesh, fix == HBX_FIX_FIRST ? body->filter : body->copy));
    return TRUE;
  case HBX_RULE_LINK_ON_BIPED:
    hbx_mesh_document_set_filter_field (self, body->filter, HBX_FILTER_LINK, FALSE);
    return TRUE;
  case HBX_RULE_PART_CONTRADICTS_BONE:
    hbx_mesh_document_set_filter_field (self, body->filter, HBX_FILTER_PART,
                                        hbx_bone_suggest_part (body->node));
    return TRUE;
  case HBX_RULE_MOVING_WITHOUT_INERTIA:
    return hbx_mesh_document_fill_inertia (self, body, NULL);
  case HBX_RULE_BSX_LACKS_COLLISION:
  case HBX_RULE_ZERO_SHAPE_SCALE:
    return mend_block (self, finding->block);
  default:
    g_return_val_if_reached (FALSE);
  }
}

guint
hbx_mesh_document_fix (HbxMeshDocument *self, HbxRule rule, HbxFix fix, GHashTable *bodies)
{
  g_autoptr (GArray) findings = hbx_mesh_check (hbx_mesh_document_get_mesh (self),
                                                hbx_document_get_game (HBX_DOCUMENT (self)));
  guint count = 0;

  if (hbx_rule_get_fix_label (rule, fix) == NULL)
    return 0;
  hbx_document_begin_step (HBX_DOCUMENT (self));
  for (guint i = 0; i < findings->len; i++) {
    const HbxFinding *finding = &g_array_index (findings, HbxFinding, i);

    if (finding->rule == rule && finding->fixable &&
        (bodies == NULL ||
         g_hash_table_contains (
             bodies, hbx_mesh_find_body (hbx_mesh_document_get_mesh (self), finding->body))))
      count += mend (self, finding, fix);
  }
  hbx_document_end_step (HBX_DOCUMENT (self));
  return count;
}

typedef struct {
  HbxMeshDocument *document;
  const GArray *operations;
  HbxEditRun *run;
  const HbxOperation *preset; /* the last, or NULL */
  GPtrArray *numbers;         /* each HbxField of the layout that is named, once */
  guint32 mask, bits;         /* of the filter */
} Editing;

/* What the operations on @field make of @value. */
static gboolean
compute (const Editing *self, const HbxField *field, double *value, GError **error)
{
  self->run->field = field;
  for (guint i = 0; i < self->operations->len; i++) {
    const HbxOperation *operation = &g_array_index (self->operations, HbxOperation, i);

    if (operation->field == field && operation->op == HBX_OP_SET)
      *value = operation->number;
    else if (operation->field == field && !hbx_operation_compute (operation, value, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
sets (const Editing *self, const HbxField *field)
{
  for (guint i = 0; i < self->operations->len; i++)
    if (g_array_index (self->operations, HbxOperation, i).field == field &&
        g_array_index (self->operations, HbxOperation, i).op == HBX_OP_SET)
      return TRUE;
  return FALSE;
}

static gboolean
edit_physics (const Editing *self, const HbxItem *item, GError **error)
{
  const HbxField *mass = hbx_body_find_field ("mass");
  gboolean mass_is_given = self->preset != NULL && sets (self, mass);
  double value = HBX_NO_MASS, old;

  if (mass_is_given && !compute (self, mass, &value, error))
    return FALSE;
  if (self->preset != NULL &&
      !hbx_mesh_document_apply_preset (self->document, item->body, (HbxPreset) self->preset->number,
                                       value, error))
    return FALSE;
  for (guint i = 0; i < self->numbers->len; i++) {
    const HbxField *field = self->numbers->pdata[i];

    if ((field == mass && mass_is_given) || !hbx_item_get_number (item, field, &old))
      continue;
    value = old;
    if (!compute (self, field, &value, error))
      return FALSE;
    /* A mass brings the inertia along. */
    if (field != mass)
      hbx_mesh_document_patch_field (self->document, item->body, field, value);
    else if ((value != old || old == 0 || sets (self, mass)) &&
             !hbx_mesh_document_set_mass (self->document, item->body, value, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
blame (const HbxBody *body, GError **error)
{
  if (body->node != NULL)
    g_prefix_error (error, _ ("“%s” (body %u): "), body->node, body->block);
  else
    g_prefix_error (error, _ ("body %u: "), body->block);
  return FALSE;
}

static gboolean
check_bodies (const Editing *self, const GArray *items, GError **error)
{
  gboolean any = items->len == 0 || self->numbers->len == 0 || self->preset != NULL;
  HbxPhysics physics;

  for (guint i = 0; i < items->len && (self->preset != NULL || self->numbers->len > 0); i++) {
    const HbxItem *item = &g_array_index (items, HbxItem, i);

    if (item->site->slot == HBX_SLOT_SHAPE)
      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("presets and physics belong to bodies, not to shape filters"));
    any |= hbx_mesh_get_physics (item->mesh, item->body, &physics);
  }
  return any ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("it is a phantom, which has no mass and cannot move")) ||
         blame (g_array_index (items, HbxItem, 0).body, error);
}

static gboolean
edit_item (const Editing *self, const HbxItem *item, GError **error)
{
  g_autoptr (GError) cause = NULL;
  gboolean done;

  hbx_document_begin_step (HBX_DOCUMENT (self->document));
  done = edit_physics (self, item, &cause) || blame (item->body, &cause);
  if (done && self->mask != 0)
    hbx_mesh_document_set_filter (self->document, item->site, item->body, self->mask, self->bits);
  hbx_document_finish_step (HBX_DOCUMENT (self->document), done);
  if (cause == NULL)
    return done;
  if (self->run->refusals != NULL)
    g_ptr_array_add (self->run->refusals, g_strdup (cause->message));
  else
    g_propagate_error (error, g_steal_pointer (&cause));
  return self->run->refusals != NULL;
}

static void
apply_fix (const Editing *self, const GArray *items, const HbxOperation *operation)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self->document);
  g_autoptr (GHashTable) bodies = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) left = NULL;

  for (guint i = 0; i < items->len; i++)
    g_hash_table_add (bodies, (gpointer) g_array_index (items, HbxItem, i).body);
  self->run->n_changed +=
      hbx_mesh_document_fix (self->document, operation->rule, operation->fix, bodies);
  if (self->run->refusals != NULL)
    left = hbx_mesh_check (mesh, hbx_document_get_game (HBX_DOCUMENT (self->document)));
  for (guint i = 0; left != NULL && i < left->len; i++) {
    const HbxFinding *finding = &g_array_index (left, HbxFinding, i);
    const HbxBody *body = hbx_mesh_find_body (mesh, finding->body);

    if (finding->rule == operation->rule && g_hash_table_contains (bodies, body)) {
      g_autofree char *name = hbx_preview_name_body (body);

      g_ptr_array_add (self->run->refusals,
                       g_strdup_printf (_ ("%s: no safe fix: %s"), name, finding->message));
    }
  }
}

gboolean
hbx_mesh_edit (HbxDocument *document, const GArray *items, const GArray *operations,
               HbxEditRun *run, GError **error)
{
  g_autoptr (GPtrArray) numbers = g_ptr_array_new ();
  Editing self = { HBX_MESH_DOCUMENT (document), operations, run, NULL, numbers };
  const HbxBody *last = NULL;

  for (guint i = 0; i < operations->len; i++) {
    const HbxOperation *operation = &g_array_index (operations, HbxOperation, i);

    if (operation->op == HBX_OP_FIX) {
      apply_fix (&self, items, operation);
    } else if (operation->field->owner == HBX_OWNER_FILTER) {
      self.mask = hbx_body_field_set_bits (operation->field, self.mask, G_MAXUINT32);
      self.bits =
          hbx_body_field_set_bits (operation->field, self.bits, (guint32) operation->number);
    } else if (hbx_body_field (operation->field)->source == HBX_SOURCE_PRESET) {
      self.preset = operation;
    } else if (!g_ptr_array_find (numbers, operation->field, NULL)) {
      g_ptr_array_add (numbers, (gpointer) operation->field);
    }
  }
  if (!check_bodies (&self, items, error))
    return FALSE;
  for (guint i = 0; i < items->len; i++) {
    const HbxItem *item = &g_array_index (items, HbxItem, i);

    /* A body is edited once, although both of its filters may be selected. */
    if ((item->site->slot != HBX_SLOT_COPY || item->body != last) &&
        !edit_item (&self, item, error))
      return FALSE;
    last = item->site->slot == HBX_SLOT_BODY ? item->body : NULL;
  }
  return TRUE;
}
