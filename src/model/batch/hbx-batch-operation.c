#include "hbx-batch-operation.h"

#include <glib/gi18n.h>

#include "hbx-error.h"
#include "hbx-layers.h"
#include "hbx-mesh-fixes.h"
#include "hbx-mesh-rules.h"
#include "hbx-parse.h"
#include "hbx-preview.h"

gboolean
hbx_batch_operation_concerns (const HbxBatchOperation *self, const HbxBatchBody *body)
{
  return self->kind != HBX_BATCH_FIX || (body->rules >> self->rule & 1) != 0;
}

gboolean
hbx_batch_translate_field (HbxFilterEdit *edit, HbxFilterField field, gboolean limb, HbxGame from,
                           HbxGame to, GError **error)
{
  HbxNameFunc get_name = field == HBX_FILTER_LAYER ? hbx_layer_get_name : hbx_biped_part_get_name;
  const char *name = get_name (from, (int) hbx_filter_get (edit->bits, field));
  guint value;

  if (hbx_filter_get (edit->mask, field) == 0 || name == NULL ||
      (field == HBX_FILTER_PART && !limb) || hbx_game_get_family (from) == hbx_game_get_family (to))
    return TRUE;
  if (!hbx_filter_parse_field (field, to, name, &value, NULL))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     field == HBX_FILTER_LAYER ? _ ("%s has no layer called “%s”")
                                               : _ ("%s has no biped part called “%s”"),
                     hbx_game_get_title (to), name);
  hbx_filter_edit_set (edit, field, value);
  return TRUE;
}

static void
refuse (GPtrArray *refusals, const HbxBody *body, const char *reason)
{
  g_autofree char *name = hbx_alteration_name_body (body);

  g_ptr_array_add (refusals, g_strdup_printf ("%s: %s", name, reason));
}

static void
apply_fields (const HbxBatchOperation *self, HbxMeshDocument *document, GPtrArray *bodies,
              GPtrArray *refusals)
{
  HbxGame game = hbx_document_get_game (HBX_DOCUMENT (document));
  g_autoptr (GPtrArray) sites = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  HbxFilterEdit edit = self->edit;
  gboolean meant =
      hbx_batch_translate_field (&edit, HBX_FILTER_LAYER, FALSE, self->game, game, &error) &&
      hbx_batch_translate_field (&edit, HBX_FILTER_PART, self->limb, self->game, game, &error);

  for (guint i = 0; i < bodies->len; i++) {
    const HbxBody *body = bodies->pdata[i];

    if (meant)
      g_ptr_array_add (sites, (gpointer) body->filter);
    else
      refuse (refusals, body, error->message);
  }
  hbx_mesh_document_edit_sites (document, sites, edit);
}

/* Body by body, so that one refusal does not hold back the rest. */
static void
apply_preset (const HbxBatchOperation *self, HbxMeshDocument *document, GPtrArray *bodies,
              GPtrArray *refusals)
{
  for (guint i = 0; i < bodies->len; i++) {
    g_autoptr (GPtrArray) one = g_ptr_array_new ();
    g_autoptr (GError) error = NULL;

    g_ptr_array_add (one, bodies->pdata[i]);
    if (!hbx_mesh_document_apply_preset (document, one, self->preset, self->mass, &error))
      g_ptr_array_add (refusals, g_strdup (error->message));
  }
}

static void
apply_fix (const HbxBatchOperation *self, HbxMeshDocument *document, GPtrArray *bodies,
           GPtrArray *refusals)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (document);
  g_autoptr (GArray) blocks = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) left = NULL;

  for (guint i = 0; i < bodies->len; i++)
    g_array_append_val (blocks, ((const HbxBody *) bodies->pdata[i])->block);
  hbx_mesh_document_fix (document, self->rule, self->fix, blocks);

  left = hbx_mesh_check (mesh, hbx_document_get_game (HBX_DOCUMENT (document)));
  for (guint i = 0; i < left->len; i++) {
    const HbxFinding *finding = &g_array_index (left, HbxFinding, i);
    const HbxBody *body = hbx_mesh_find_body (mesh, finding->body);

    if (finding->rule == self->rule && g_ptr_array_find (bodies, body, NULL)) {
      g_autofree char *reason = g_strdup_printf (_ ("no safe fix: %s"), finding->message);

      refuse (refusals, body, reason);
    }
  }
}

void
hbx_batch_operation_apply (const HbxBatchOperation *self, HbxMeshDocument *document,
                           GPtrArray *bodies, GPtrArray *refusals)
{
  hbx_document_begin_step (HBX_DOCUMENT (document));
  if (self->kind == HBX_BATCH_FIELDS)
    apply_fields (self, document, bodies, refusals);
  else if (self->kind == HBX_BATCH_PRESET)
    apply_preset (self, document, bodies, refusals);
  else
    apply_fix (self, document, bodies, refusals);
  hbx_document_end_step (HBX_DOCUMENT (document));
}
