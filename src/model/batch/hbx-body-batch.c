#include "hbx-body-batch.h"

#include "hbx-error.h"
#include "hbx-mesh-document.h"
#include "hbx-open.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"

typedef struct {
  HbxEdit *edit;
  GPtrArray *lists;      /* by input, a GArray of its HbxBatchBody */
  HbxLayerTable *layers; /* only for a fix, since the form names layers as the game does */
} Job;

static void
job_free (gpointer data)
{
  hbx_edit_unref (((Job *) data)->edit);
  g_ptr_array_unref (((Job *) data)->lists);
  g_clear_pointer (&((Job *) data)->layers, hbx_layer_table_unref);
  g_free (data);
}

static void
edit_bodies (const HbxEdit *edit, HbxDocument *document, const GArray *wanted, GPtrArray *refusals)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document));
  g_autoptr (GArray) items = hbx_items_new ();
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < wanted->len; i++) {
    const HbxBatchBody *scanned = &g_array_index (wanted, HbxBatchBody, i);
    const HbxBody *body = hbx_mesh_find_body (mesh, scanned->block);
    HbxItem item =
        body != NULL ? hbx_item_for_site (mesh, body->filter, scanned->game) : (HbxItem){ 0 };

    if (scanned->block == HBX_NO_BLOCK && mesh->n_bodies == 0)
      item = hbx_item_for_mesh (mesh, scanned->game);
    /* In a mesh that was exported again, the block may be another body. */
    if (item.mesh != NULL && item.filter == scanned->filter)
      g_array_append_val (items, item);
    else
      g_ptr_array_add (refusals, g_strdup_printf (_ ("block %u has changed since it was scanned"),
                                                  scanned->block));
  }
  if (hbx_edit_apply (edit, document,
                      &(HbxEditRun){ items, HBX_BLAME_NOTHING, .refusals = refusals }, &error))
    return;
  for (guint i = 0; i < items->len; i++) {
    g_autofree char *name = hbx_preview_name_body (g_array_index (items, HbxItem, i).body);

    g_ptr_array_add (refusals, g_strdup_printf ("%s: %s", name, error->message));
  }
}

static HbxDocument *
edit_cb (HbxBatchOutcome *outcome, gpointer data, GError **error)
{
  const Job *job = data;
  const GArray *wanted = job->lists->pdata[outcome->index];
  g_autoptr (HbxDocument) document = hbx_document_open_input (
      outcome->input, g_array_index (wanted, HbxBatchBody, 0).game, NULL, error);
  g_autofree char *name = g_filename_display_name (outcome->input->path);
  g_autoptr (GPtrArray) reasons = g_ptr_array_new_with_free_func (g_free);

  if (document != NULL && !HBX_IS_MESH_DOCUMENT (document))
    hbx_fail (error, HBX_ERROR_CHANGED, _ ("%s: this is no longer a mesh"), name);
  if (!HBX_IS_MESH_DOCUMENT (document))
    return NULL;
  hbx_mesh_document_set_layers (HBX_MESH_DOCUMENT (document), job->layers);
  edit_bodies (job->edit, document, wanted, reasons);
  for (guint i = 0; i < reasons->len; i++)
    g_ptr_array_add (outcome->skipped,
                     g_strdup_printf ("%s: %s", name, (char *) reasons->pdata[i]));
  return g_steal_pointer (&document);
}

/* A file need not be read for a fix whose rule does not fire there. */
static gboolean
concerns (const HbxEdit *edit, const HbxBatchBody *body)
{
  for (guint i = 0; i < edit->operations->len; i++) {
    const HbxTerm *term = &g_array_index (edit->operations, HbxTerm, i);

    if (term->op == HBX_OP_FIX ? (body->rules & hbx_mark_get_bit (term->rule)) != 0
                               : body->block != HBX_NO_BLOCK)
      return TRUE;
  }
  return FALSE;
}

HbxBatch *
hbx_batch_new_for_bodies (const GArray *bodies, HbxEdit *edit, const char *folder)
{
  g_autofree char *absolute = folder != NULL ? hbx_platform_make_absolute (folder) : NULL;
  g_autoptr (GArray) inputs = hbx_array_new (sizeof (HbxInput), (GDestroyNotify) hbx_input_clear);
  g_autoptr (GHashTable) by_input = g_hash_table_new (NULL, NULL);
  Job job = { hbx_edit_ref (edit),
              g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };

  for (guint i = 0; i < bodies->len; i++) {
    HbxBatchBody body = g_array_index (bodies, HbxBatchBody, i);
    GArray *list = g_hash_table_lookup (by_input, body.input);

    if (!concerns (edit, &body))
      continue;
    if (job.layers == NULL && body.layers != NULL &&
        g_array_index (edit->operations, HbxTerm, 0).op == HBX_OP_FIX)
      job.layers = hbx_layer_table_ref (body.layers);
    if (list == NULL) {
      list = g_array_new (FALSE, FALSE, sizeof body);
      g_ptr_array_add (job.lists, list);
      g_hash_table_insert (by_input, (gpointer) body.input, list);
      g_array_set_size (inputs, job.lists->len);
      hbx_input_copy (&g_array_index (inputs, HbxInput, inputs->len - 1), body.input);
    }
    body.input = NULL;
    g_array_append_val (list, body);
  }
  return hbx_batch_new (
      inputs, &(HbxBatchJob){ edit_cb, NULL, g_memdup2 (&job, sizeof job), job_free, absolute });
}
