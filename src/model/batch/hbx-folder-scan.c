#include "hbx-folder-scan.h"

#include <glib/gi18n.h>

#include "hbx-folder-file.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"
#include "hbx-scan.h"

struct _HbxFolderScan {
  HbxDataTree *tree;
  char *path;
  HbxGame game;
  GCancellable *cancellable;
  GAsyncQueue *ready;
  GPtrArray *plugins;
  int total;
  guint remaining;
  gboolean searched;

  /* For a limited scan. */
  GPtrArray *known;
  GStrv paths;
  GHashTable *by_path; /* of the known */
  GHashTable *wanted;  /* resolved paths */
};

HbxFolderScan *
hbx_folder_scan_new (HbxDataTree *tree, const char *path, HbxGame game)
{
  HbxFolderScan *self = g_atomic_rc_box_new0 (HbxFolderScan);

  self->tree = tree != NULL ? hbx_data_tree_ref (tree) : NULL;
  self->path = g_strdup (path);
  self->plugins = g_ptr_array_new_with_free_func (g_free);
  self->game = game;
  self->cancellable = g_cancellable_new ();
  self->ready = g_async_queue_new_full ((GDestroyNotify) hbx_folder_file_unref);
  self->by_path = g_hash_table_new (g_str_hash, g_str_equal);
  self->wanted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
hbx_folder_scan_limit (HbxFolderScan *self, GPtrArray *known, const char *const *paths)
{
  self->known = hbx_folder_files_copy (known);
  self->paths = g_strdupv ((GStrv) paths);
}

static void
clear_scan (gpointer data)
{
  HbxFolderScan *self = data;

  g_clear_pointer (&self->tree, hbx_data_tree_unref);
  g_free (self->path);
  g_ptr_array_unref (self->plugins);
  g_object_unref (self->cancellable);
  g_async_queue_unref (self->ready);
  g_hash_table_unref (self->by_path);
  g_hash_table_unref (self->wanted);
  g_clear_pointer (&self->known, g_ptr_array_unref);
  g_strfreev (self->paths);
}

HBX_DEFINE_SHARED (HbxFolderScan, hbx_folder_scan, clear_scan)

static gboolean
is_listed (const HbxInput *input)
{
  return input->error != NULL || hbx_file_kind_from_name (input->path) == HBX_FILE_MESH;
}

static char *
resolve (const char *path)
{
  char *resolved = hbx_platform_resolve (path);

  return resolved != NULL ? resolved : g_strdup (path);
}

static gpointer
read_cb (const HbxInput *input, gpointer user_data)
{
  HbxFolderScan *self = user_data;

  if (!is_listed (input))
    return NULL;
  if (self->known != NULL) {
    g_autofree char *resolved = resolve (input->path);
    HbxFolderFile *file = g_hash_table_lookup (self->by_path, input->path);

    /* In a setup, a file that goes lets another show. */
    if (!g_hash_table_contains (self->wanted, resolved) && (file != NULL || self->tree == NULL))
      return file != NULL ? hbx_folder_file_ref (file) : NULL;
  }
  return hbx_folder_file_read (input, self->game, hbx_data_tree_get_layers (self->tree));
}

static void
deliver_cb (const HbxInput *input, gpointer file, gpointer user_data)
{
  HbxFolderScan *self = user_data;

  self->remaining -= is_listed (input);
  if (file != NULL)
    g_async_queue_push (self->ready, file);
}

void
hbx_folder_scan_run (HbxFolderScan *self)
{
  const char *paths[] = { self->path, NULL };
  g_autoptr (GArray) inputs = self->tree != NULL
                                  ? hbx_data_tree_collect (self->tree, paths, self->cancellable)
                                  : hbx_inputs_collect (paths, self->cancellable);

  self->searched = !g_cancellable_is_cancelled (self->cancellable);
  for (guint i = 0; self->known != NULL && i < self->known->len; i++) {
    HbxFolderFile *file = self->known->pdata[i];

    g_hash_table_insert (self->by_path, file->input.path, file);
  }
  for (gsize i = 0; self->paths != NULL && self->paths[i] != NULL; i++)
    g_hash_table_add (self->wanted, resolve (self->paths[i]));
  for (guint i = 0; i < inputs->len; i++) {
    HbxInput *input = &g_array_index (inputs, HbxInput, i);

    /* The folder itself is gone, or is no folder any more. */
    if (input->named && input->error == NULL)
      g_set_error_literal (&input->error, G_FILE_ERROR, G_FILE_ERROR_NOENT,
                           _ ("the folder or archive is no longer there"));
    self->remaining += is_listed (input);
    if (!is_listed (input) && self->tree == NULL)
      g_ptr_array_add (self->plugins, g_strdup (input->path));
  }
  g_atomic_int_set (&self->total, self->remaining);
  hbx_scan (inputs, read_cb, deliver_cb, self->cancellable, self);
}

void
hbx_folder_scan_stop (HbxFolderScan *self)
{
  g_cancellable_cancel (self->cancellable);
}

gboolean
hbx_folder_scan_take (HbxFolderScan *self, GPtrArray *files)
{
  int count = g_async_queue_length (self->ready);

  for (int i = 0; i < count; i++)
    g_ptr_array_add (files, g_async_queue_pop (self->ready));
  return count > 0;
}

GPtrArray *
hbx_folder_scan_get_plugins (HbxFolderScan *self)
{
  return self->plugins;
}

guint
hbx_folder_scan_get_total (HbxFolderScan *self)
{
  return g_atomic_int_get (&self->total);
}

gboolean
hbx_folder_scan_was_cut_short (HbxFolderScan *self)
{
  return !self->searched || self->remaining > 0;
}
