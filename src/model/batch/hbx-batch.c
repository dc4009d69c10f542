#include "hbx-batch-private.h"

#include <glib/gi18n.h>

#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-mesh-rules.h"
#include "hbx-open.h"
#include "hbx-platform.h"

G_DEFINE_FINAL_TYPE (HbxBatch, hbx_batch, G_TYPE_OBJECT)

static HbxBatchFile *
add_file (HbxBatch *self, const HbxBatchBody *body)
{
  HbxInput input = *body->input;
  HbxBatchFile file = { body->game, g_array_new (FALSE, FALSE, sizeof (HbxBatchBody)) };

  input.path = g_strdup (input.path);
  input.relative = input.path + strlen (input.path) - strlen (body->input->relative);
  input.error = input.error != NULL ? g_error_copy (input.error) : NULL;
  input.archive = input.archive != NULL ? hbx_archive_ref (input.archive) : NULL;
  g_array_append_val (self->inputs, input);
  g_array_append_val (self->files, file);
  return &g_array_index (self->files, HbxBatchFile, self->files->len - 1);
}

HbxBatch *
hbx_batch_new (const GArray *bodies, const HbxBatchOperation *operation, const char *folder)
{
  HbxBatch *self = g_object_new (HBX_TYPE_BATCH, NULL);
  g_autoptr (GHashTable) lists = g_hash_table_new (NULL, NULL);

  self->operation = *operation;
  self->folder = folder != NULL ? hbx_platform_make_absolute (folder) : NULL;
  for (guint i = 0; i < bodies->len; i++) {
    HbxBatchBody body = g_array_index (bodies, HbxBatchBody, i);
    GArray *list = g_hash_table_lookup (lists, body.input);

    if (!hbx_batch_operation_concerns (operation, &body))
      continue;
    if (list == NULL) {
      list = add_file (self, &body)->bodies;
      g_hash_table_insert (lists, (gpointer) body.input, list);
    }
    body.input = NULL;
    g_array_append_val (list, body);
  }
  return self;
}

const char *
hbx_batch_get_folder (HbxBatch *self)
{
  return self->folder;
}

void
hbx_batch_set_unsaved (HbxBatch *self, const char *const *paths)
{
  g_hash_table_remove_all (self->unsaved);
  for (; *paths != NULL; paths++) {
    char *resolved = hbx_platform_resolve (*paths);

    if (resolved != NULL)
      g_hash_table_add (self->unsaved, resolved);
  }
}

gboolean
hbx_batch_check_saved (HbxBatch *self, const char *path, GError **error)
{
  g_autofree char *resolved = hbx_platform_resolve (path);
  g_autofree char *name = g_filename_display_name (path);

  return resolved == NULL || !g_hash_table_contains (self->unsaved, resolved) ||
         hbx_fail (error, HBX_ERROR_CHANGED, _ ("%s: the file is open with unsaved edits"), name);
}

static void
edit_bodies (HbxBatch *self, HbxMeshDocument *document, const GArray *wanted, GPtrArray *refusals)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (document);
  g_autoptr (GPtrArray) bodies = g_ptr_array_new ();

  for (guint i = 0; i < wanted->len; i++) {
    const HbxBatchBody *scanned = &g_array_index (wanted, HbxBatchBody, i);
    const HbxBody *body = hbx_mesh_find_body (mesh, scanned->block);

    /* In a mesh that was exported again, the block may be another body. */
    if (body != NULL && hbx_mesh_get_filter (mesh, body->filter) == scanned->filter)
      g_ptr_array_add (bodies, (gpointer) body);
    else
      g_ptr_array_add (refusals, g_strdup_printf (_ ("block %u has changed since it was scanned"),
                                                  scanned->block));
  }
  hbx_batch_operation_apply (&self->operation, document, bodies, refusals);
}

HbxDocument *
hbx_batch_edit_file (HbxBatch *self, guint index, GPtrArray *refusals, GError **error)
{
  const HbxInput *input = &g_array_index (self->inputs, HbxInput, index);
  const HbxBatchFile *file = &g_array_index (self->files, HbxBatchFile, index);
  g_autofree char *name = g_filename_display_name (input->path);
  g_autoptr (GPtrArray) reasons = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (HbxDocument) document = NULL;

  if (!hbx_batch_check_saved (self, input->path, error) ||
      (document = hbx_document_open_input (input, file->game, NULL, error)) == NULL)
    return NULL;
  if (!HBX_IS_MESH_DOCUMENT (document)) {
    hbx_fail (error, HBX_ERROR_CHANGED, _ ("%s: this is no longer a mesh"), name);
    return NULL;
  }
  edit_bodies (self, HBX_MESH_DOCUMENT (document), file->bodies, reasons);
  for (guint i = 0; refusals != NULL && i < reasons->len; i++)
    g_ptr_array_add (refusals, g_strdup_printf ("%s: %s", name, (char *) reasons->pdata[i]));
  return g_steal_pointer (&document);
}

const char *
hbx_batch_get_relative (HbxBatch *self, guint index)
{
  const char *relative = g_array_index (self->inputs, HbxInput, index).relative;
  g_autofree char *last = g_path_get_basename (self->folder);
  gsize length = strcspn (relative, "/\\");

  /* Whoever chooses Data/Meshes for meshes/a.nif does not mean Data/Meshes/meshes. */
  if (hbx_data_name_equal (last, "meshes") && length == strlen (last) && relative[length] != '\0' &&
      g_ascii_strncasecmp (relative, last, length) == 0)
    return relative + length + 1;
  return relative;
}

void
hbx_batch_begin_stage (HbxBatch *self)
{
  g_hash_table_remove_all (self->written);
  g_ptr_array_set_size (self->report.written, 0);
  g_ptr_array_set_size (self->report.skipped, 0);
  hbx_batch_set_progress (self, 0, 1);
}

void
hbx_batch_add_written (HbxBatch *self, const char *path)
{
  char *resolved = hbx_platform_resolve (path);

  g_ptr_array_add (self->report.written, g_strdup (path));
  if (resolved != NULL)
    g_hash_table_add (self->written, resolved);
}

guint
hbx_batch_count_written (HbxBatch *self, const char *const *paths)
{
  guint count = 0;

  for (; *paths != NULL; paths++) {
    g_autofree char *resolved = hbx_platform_resolve (*paths);

    count += resolved != NULL && g_hash_table_contains (self->written, resolved);
  }
  return count;
}

void
hbx_batch_set_progress (HbxBatch *self, guint done, guint total)
{
  g_atomic_int_set (&self->permille, (int) ((guint64) done * 1000 / total));
}

double
hbx_batch_get_progress (HbxBatch *self)
{
  return g_atomic_int_get (&self->permille) / 1000.0;
}

gboolean
hbx_batch_can_undo (HbxBatch *self)
{
  return hbx_journal_get_length (self->journal) > 0;
}

const HbxBatchReport *
hbx_batch_get_report (HbxBatch *self)
{
  return &self->report;
}

static void
clear_file (gpointer file)
{
  g_array_unref (((HbxBatchFile *) file)->bodies);
}

static void
clear_change (gpointer change)
{
  hbx_preview_line_clear (&((HbxBatchChange *) change)->alteration);
}

static void
hbx_batch_finalize (GObject *object)
{
  HbxBatch *self = HBX_BATCH (object);

  g_free (self->folder);
  g_array_unref (self->inputs);
  g_array_unref (self->files);
  g_hash_table_unref (self->unsaved);
  g_hash_table_unref (self->written);
  g_array_unref (self->report.changes);
  g_ptr_array_unref (self->report.replaced);
  g_ptr_array_unref (self->report.written);
  g_ptr_array_unref (self->report.skipped);
  g_string_chunk_free (self->names);
  hbx_journal_free (self->journal);
  G_OBJECT_CLASS (hbx_batch_parent_class)->finalize (object);
}

static void
hbx_batch_class_init (HbxBatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_batch_finalize;
}

static void
hbx_batch_init (HbxBatch *self)
{
  self->inputs = g_array_new (FALSE, FALSE, sizeof (HbxInput));
  g_array_set_clear_func (self->inputs, (GDestroyNotify) hbx_input_clear);
  self->files = g_array_new (FALSE, FALSE, sizeof (HbxBatchFile));
  g_array_set_clear_func (self->files, clear_file);
  self->unsaved = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->report.changes = g_array_new (FALSE, FALSE, sizeof (HbxBatchChange));
  g_array_set_clear_func (self->report.changes, clear_change);
  self->report.replaced = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->report.written = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->report.skipped = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->names = g_string_chunk_new (4096);
  self->journal = hbx_journal_new ();
}
