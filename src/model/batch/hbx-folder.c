#include "hbx-folder.h"

#include "hbx-folder-scan.h"
#include "hbx-object.h"
#include "hbx-task.h"

#define POLL_MS 150

struct _HbxFolder {
  GObject parent_instance;

  HbxDataTree *tree;
  char *path;
  HbxGame game;
  GPtrArray *files, *plugins;
  gboolean partial;

  HbxFolderScan *scan;
  GCancellable *scan_wanted; /* cancelled when its end is no longer of interest */
  guint poll_source;         /* 0 for a refresh */
  GPtrArray *stale;          /* paths that wait for a refresh */

  HbxQuery query;
  char *search;
  HbxFolderListing *listing;
  GCancellable *listing_wanted; /* while one is being made */
  gboolean outdated;            /* that one is already */
};

G_DEFINE_FINAL_TYPE (HbxFolder, hbx_folder, G_TYPE_OBJECT)

static guint changed_signal;

/* Listing. No task holds the folder, so that dropping it ends the work. */

typedef struct {
  GPtrArray *files;
  char *search;
  HbxQuery query;
} Order;

static void relist (HbxFolder *self);

static void
order_free (gpointer data)
{
  g_ptr_array_unref (((Order *) data)->files);
  g_free (((Order *) data)->search);
  g_free (data);
}

static void
list_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Order *order = data;

  order->query.search = order->search;
  g_task_return_pointer (task, hbx_folder_listing_new (order->files, &order->query),
                         (GDestroyNotify) hbx_folder_listing_unref);
}

static void
listed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  HbxFolderListing *listing = g_task_propagate_pointer (G_TASK (result), NULL);
  HbxFolder *self = user_data;

  if (listing == NULL)
    return;
  g_clear_object (&self->listing_wanted);
  hbx_folder_listing_unref (self->listing);
  self->listing = listing;
  if (self->outdated)
    relist (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
relist (HbxFolder *self)
{
  Order order;

  self->outdated = self->listing_wanted != NULL;
  if (self->outdated)
    return;
  order = (Order){ hbx_folder_files_copy (self->files), g_strdup (self->search), self->query };
  self->listing_wanted = g_cancellable_new ();
  hbx_task_run (NULL, self->listing_wanted, list_in_thread, g_memdup2 (&order, sizeof order),
                order_free, listed_cb, self);
}

void
hbx_folder_set_query (HbxFolder *self, const HbxQuery *query)
{
  self->query = *query;
  g_free (self->search);
  self->search = g_strdup (query->search);
  relist (self);
}

HbxFolderListing *
hbx_folder_get_listing (HbxFolder *self)
{
  return self->listing;
}

/* Scanning */

static void refresh_stale (HbxFolder *self);

static void
drop_scan (HbxFolder *self)
{
  if (self->scan != NULL)
    hbx_folder_scan_stop (self->scan);
  g_cancellable_cancel (self->scan_wanted);
  g_clear_object (&self->scan_wanted);
  g_clear_pointer (&self->scan, hbx_folder_scan_unref);
  g_clear_handle_id (&self->poll_source, g_source_remove);
}

static void
scan_in_thread (GTask *task, gpointer object, gpointer scan, GCancellable *cancellable)
{
  hbx_folder_scan_run (scan);
  g_task_return_boolean (task, TRUE);
}

static void
scanned_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  HbxFolder *self = user_data;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    return;
  if (hbx_folder_is_scanning (self))
    self->partial = hbx_folder_scan_was_cut_short (self->scan);
  else
    g_ptr_array_set_size (self->files, 0);
  hbx_folder_scan_take (self->scan, self->files);
  g_ptr_array_unref (self->plugins);
  self->plugins = g_ptr_array_ref (hbx_folder_scan_get_plugins (self->scan));
  drop_scan (self);
  relist (self);
  refresh_stale (self);
}

static void
run_scan (HbxFolder *self)
{
  g_ptr_array_set_size (self->stale, 0);
  self->scan_wanted = g_cancellable_new ();
  hbx_task_run (NULL, self->scan_wanted, scan_in_thread, hbx_folder_scan_ref (self->scan),
                (GDestroyNotify) hbx_folder_scan_unref, scanned_cb, self);
}

static void
refresh_stale (HbxFolder *self)
{
  if (self->scan != NULL || self->stale->len == 0)
    return;
  self->scan = hbx_folder_scan_new (self->tree, self->path, self->game);
  hbx_folder_scan_limit (self->scan, self->files, (const char *const *) self->stale->pdata);
  run_scan (self);
}

void
hbx_folder_refresh (HbxFolder *self, const char *const *paths)
{
  for (; *paths != NULL; paths++)
    g_ptr_array_add (self->stale, g_strdup (*paths));
  refresh_stale (self);
}

static gboolean
poll_cb (gpointer user_data)
{
  HbxFolder *self = user_data;

  if (hbx_folder_scan_take (self->scan, self->files))
    relist (self);
  else
    g_signal_emit (self, changed_signal, 0);
  return G_SOURCE_CONTINUE;
}

void
hbx_folder_rescan (HbxFolder *self)
{
  drop_scan (self);
  g_ptr_array_set_size (self->files, 0);
  self->partial = FALSE;
  self->scan = hbx_folder_scan_new (self->tree, self->path, self->game);
  self->poll_source = g_timeout_add (POLL_MS, poll_cb, self);
  run_scan (self);
  g_signal_emit (self, changed_signal, 0);
}

void
hbx_folder_stop (HbxFolder *self)
{
  if (hbx_folder_is_scanning (self))
    hbx_folder_scan_stop (self->scan);
}

HbxFolder *
hbx_folder_new (const char *path, HbxGame game)
{
  HbxFolder *self = g_object_new (HBX_TYPE_FOLDER, NULL);

  self->path = g_strdup (path);
  self->game = game;
  hbx_folder_rescan (self);
  return self;
}

HbxFolder *
hbx_folder_new_for_tree (HbxDataTree *tree, HbxGame game)
{
  HbxFolder *self = g_object_new (HBX_TYPE_FOLDER, NULL);

  self->path = g_strdup ("meshes");
  self->game = game;
  hbx_folder_set_tree (self, tree);
  return self;
}

void
hbx_folder_set_tree (HbxFolder *self, HbxDataTree *tree)
{
  g_autoptr (HbxDataTree) old = self->tree;

  self->tree = hbx_data_tree_ref (tree);
  if (old != tree)
    hbx_folder_rescan (self);
}

GPtrArray *
hbx_folder_get_plugins (HbxFolder *self)
{
  return self->plugins;
}

const char *
hbx_folder_get_path (HbxFolder *self)
{
  return self->path;
}

HbxGame
hbx_folder_get_game (HbxFolder *self)
{
  return self->game;
}

void
hbx_folder_set_game (HbxFolder *self, HbxGame game)
{
  if (self->game == game)
    return;
  self->game = game;
  hbx_folder_rescan (self);
}

gboolean
hbx_folder_is_scanning (HbxFolder *self)
{
  return self->poll_source != 0;
}

guint
hbx_folder_get_total (HbxFolder *self)
{
  return self->scan != NULL ? hbx_folder_scan_get_total (self->scan) : 0;
}

gboolean
hbx_folder_is_partial (HbxFolder *self)
{
  return self->partial;
}

gboolean
hbx_folder_is_busy (HbxFolder *self)
{
  return self->scan != NULL || self->listing_wanted != NULL;
}

static void
hbx_folder_finalize (GObject *object)
{
  HbxFolder *self = HBX_FOLDER (object);

  drop_scan (self);
  g_cancellable_cancel (self->listing_wanted);
  g_clear_object (&self->listing_wanted);
  hbx_folder_listing_unref (self->listing);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->plugins);
  g_clear_pointer (&self->tree, hbx_data_tree_unref);
  g_ptr_array_unref (self->stale);
  g_free (self->search);
  g_free (self->path);
  G_OBJECT_CLASS (hbx_folder_parent_class)->finalize (object);
}

static void
hbx_folder_class_init (HbxFolderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_folder_finalize;
  changed_signal = HBX_SIGNAL (klass, "changed");
}

static void
hbx_folder_init (HbxFolder *self)
{
  g_autoptr (GPtrArray) none = hbx_folder_files_new ();

  self->files = hbx_folder_files_new ();
  self->plugins = g_ptr_array_new ();
  self->stale = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  self->query = HBX_QUERY_ALL;
  self->listing = hbx_folder_listing_new (none, &self->query);
}
