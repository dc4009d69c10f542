#include "hbx-folder-file.h"

#include <glib/gi18n.h>

#include "hbx-filter-text.h"
#include "hbx-layers.h"
#include "hbx-mesh-rules.h"
#include "hbx-mesh-shapes.h"
#include "hbx-ownership.h"
#include "hbx-physics.h"
#include "hbx-search.h"
#include "hbx-task.h"

G_STATIC_ASSERT (HBX_N_MARKS - HBX_FIRST_MESH_RULE <= 64);

guint
hbx_layer_key (const GPtrArray *names, HbxGame game, int layer)
{
  HbxGame first = 0;

  while (g_strcmp0 (hbx_layer_choose_name (names, first, layer),
                    hbx_layer_choose_name (names, game, layer)) != 0)
    first++;
  return layer * HBX_N_GAMES + first;
}

const char *
hbx_mark_get_name (int mark)
{
  switch (mark) {
  case HBX_MARK_UNREADABLE:
    return _ ("Unreadable");
  case HBX_MARK_NO_COLLISION:
    return _ ("Without collision");
  case HBX_MARK_PROBLEM:
    return _ ("Any error or warning");
  default:
    return mark >= HBX_FIRST_MESH_RULE ? hbx_rule_get_title (mark) : "";
  }
}

guint
hbx_body_row_hash (gconstpointer row)
{
  const HbxBodyRow *self = row;

  return self->file->hash * 8191 + self->block;
}

gboolean
hbx_body_row_equal (gconstpointer a, gconstpointer b)
{
  const HbxBodyRow *first = a, *second = b;

  return a == b || (first->block == second->block &&
                    g_str_equal (first->file->input.path, second->file->input.path));
}

static void
mark_row (HbxBodyRow *row, int mark, HbxSeverity severity, const char *message)
{
  g_autofree char *earlier = row->messages;

  row->marks |= hbx_mark_get_bit (mark) |
                (severity <= HBX_SEVERITY_WARNING ? hbx_mark_get_bit (HBX_MARK_PROBLEM) : 0);
  row->severity = MIN (row->severity, severity);
  row->messages = earlier != NULL ? g_strconcat (earlier, "\n", message, NULL) : g_strdup (message);
}

static int
compare_block (const void *block, const void *row)
{
  guint32 wanted = *(const guint32 *) block, held = ((const HbxBodyRow *) row)->block;

  return (wanted > held) - (wanted < held);
}

static void
add_finding (HbxFolderFile *self, const HbxFinding *finding)
{
  HbxBodyRow *row = bsearch (&finding->body, self->rows, self->n_rows, sizeof *row, compare_block);

  /* A body can have thousands of pieces with the same fault. */
  if (row != NULL && !hbx_body_row_has (row, finding->rule))
    mark_row (row, finding->rule, finding->severity, finding->message);
  if (row != NULL && finding->fixable)
    row->fixable |= hbx_mark_get_bit (finding->rule);
}

static void
read_rows (HbxFolderFile *self, HbxMesh *mesh, HbxLayerTable *layers)
{
  g_autoptr (GArray) findings = NULL;

  hbx_layer_table_name_mesh (layers, mesh);
  findings = hbx_mesh_check (mesh, self->game, layers);
  self->layers = layers != NULL ? hbx_layer_table_ref (layers) : NULL;
  self->layer_names = layers != NULL ? layers->names : NULL;
  self->format = mesh->nif->game;
  if (mesh->n_bodies == 0)
    self->rows[0].marks = hbx_mark_get_bit (HBX_MARK_NO_COLLISION);
  for (guint i = 0; i < mesh->n_bodies; i++) {
    const HbxBody *body = &mesh->bodies[i];
    HbxBodyRow *row = &self->rows[i];

    if (!hbx_body_is_phantom (body)) {
      hbx_mesh_get_mass (mesh, body, &row->mass);
      row->motion = hbx_mesh_get_motion (mesh, body);
    }
    row->material = hbx_describe_materials (mesh, body->filter);
    row->block = body->block;
    row->filter = hbx_mesh_get_filter (mesh, body->filter);
    row->node = g_strdup (body->node);
    row->shape = hbx_mesh_describe_shape (mesh, body->filter);
    row->layer_key = hbx_layer_key (self->layer_names, self->game,
                                    (int) hbx_filter_get (row->filter, HBX_FILTER_LAYER));
  }
  for (guint i = 0; i < findings->len; i++)
    add_finding (self, &g_array_index (findings, HbxFinding, i));
}

/* Each material can be searched for, also where the row only counts them. */
static void
add_material_words (GString *text, const HbxMesh *mesh, const HbxBodyRow *row)
{
  g_autoptr (GPtrArray) shapes =
      hbx_mesh_list_shapes (mesh, hbx_mesh_find_site (mesh, row->block, 0));
  g_autoptr (GArray) uses = hbx_mesh_count_materials (mesh, shapes);

  for (guint i = 0; i < uses->len; i++) {
    g_autofree char *name =
        hbx_describe_material (g_array_index (uses, HbxMaterialUse, i).material, mesh->nif->game);

    g_string_append_printf (text, "\n%s", name);
  }
}

static char *
list_words (const HbxBodyRow *row, const HbxMesh *mesh)
{
  g_autoptr (GString) text = g_string_new (row->node);
  HbxGame game = row->file->game;

  if (hbx_body_row_is_body (row)) {
    g_autofree char *layer = hbx_describe_layer (row->file->layer_names, row->filter, game);
    g_autofree char *part = hbx_filter_format_part (row->filter, game);
    g_autofree char *value = hbx_filter_format (row->filter);

    g_string_append_printf (text, "\n%s\n%s\n%s\n%s", row->shape, layer, part, value);
    add_material_words (text, mesh, row);
  }
  if (game != HBX_GAME_DETECT)
    g_string_append_printf (text, "\n%s", hbx_game_get_title (game));
  for (int mark = 0; mark < HBX_MARK_PROBLEM; mark++)
    if (hbx_body_row_has (row, mark))
      g_string_append_printf (text, "\n%s\n%s", hbx_mark_get_name (mark),
                              mark < HBX_N_RULES ? hbx_rule_get_name (mark) : "");
  return hbx_search_fold (text->str);
}

static void
set_input (HbxFolderFile *self, const HbxInput *input)
{
  g_autofree char *words = NULL;

  hbx_input_copy (&self->input, input);
  if (*input->relative == '\0')
    self->name = g_filename_display_basename (input->path);
  else
    self->name = g_utf8_make_valid (input->relative, -1);
  words = g_strjoin ("\n", self->name, input->provider, NULL);
  self->words = hbx_search_fold (words);
  self->hash = g_str_hash (input->path);
}

HbxFolderFile *
hbx_folder_file_read (const HbxInput *input, HbxGame game, HbxLayerTable *layers)
{
  HbxFolderFile *self = g_atomic_rc_box_new0 (HbxFolderFile);
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxSource) source = hbx_input_open (input, &error);
  g_autoptr (HbxMesh) mesh = source != NULL ? hbx_mesh_read (source, &error) : NULL;

  set_input (self, input);
  self->game = HBX_GAME_DETECT;
  self->n_rows = mesh != NULL ? MAX (mesh->n_bodies, 1) : 1;
  self->rows = g_new (HbxBodyRow, self->n_rows);
  for (guint i = 0; i < self->n_rows; i++)
    self->rows[i] = (HbxBodyRow){ self, HBX_NO_BLOCK, .shape = "", .motion = -1,
                                  .severity = HBX_SEVERITY_UNCHECKED };
  if (mesh != NULL) {
    self->game = game != HBX_GAME_DETECT ? game : mesh->nif->game;
    read_rows (self, mesh, layers);
  } else if (hbx_input_is_passed_over (input, error)) {
    self->rows[0].marks = hbx_mark_get_bit (HBX_MARK_NO_COLLISION);
  } else {
    g_autofree char *message = g_utf8_make_valid (error->message, -1);

    mark_row (self->rows, HBX_MARK_UNREADABLE, HBX_SEVERITY_ERROR, message);
  }
  for (guint i = 0; i < self->n_rows; i++)
    self->rows[i].words = list_words (&self->rows[i], mesh);
  return self;
}

static void
clear_file (gpointer data)
{
  HbxFolderFile *self = data;

  for (guint i = 0; i < self->n_rows; i++) {
    g_free (self->rows[i].node);
    g_free (self->rows[i].material);
    g_free (self->rows[i].messages);
    g_free (self->rows[i].words);
  }
  g_free (self->rows);
  g_clear_pointer (&self->layers, hbx_layer_table_unref);
  g_free (self->name);
  g_free (self->words);
  hbx_input_clear (&self->input);
}

HBX_DEFINE_SHARED (HbxFolderFile, hbx_folder_file, clear_file)

GPtrArray *
hbx_folder_files_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_folder_file_unref);
}

GPtrArray *
hbx_folder_files_copy (GPtrArray *files)
{
  return g_ptr_array_copy (files, (GCopyFunc) G_CALLBACK (hbx_folder_file_ref), NULL);
}

static void
read_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  HbxFolderFile *self = data;
  g_autoptr (HbxSource) source = NULL;
  GError *error = NULL;
  HbxMesh *mesh;

  if (g_task_return_error_if_cancelled (task))
    return;
  source = hbx_input_open (&self->input, &error);
  mesh = source != NULL ? hbx_mesh_read (source, &error) : NULL;
  if (mesh != NULL)
    hbx_layer_table_name_mesh (self->layers, mesh);
  hbx_task_end_with (task, mesh, (GDestroyNotify) hbx_mesh_unref, error);
}

void
hbx_folder_file_read_mesh_async (HbxFolderFile *self, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data)
{
  hbx_task_run (NULL, cancellable, read_in_thread, hbx_folder_file_ref (self),
                (GDestroyNotify) hbx_folder_file_unref, callback, user_data);
}

HbxMesh *
hbx_folder_file_read_mesh_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
