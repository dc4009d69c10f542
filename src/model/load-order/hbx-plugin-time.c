#include "hbx-plugin-time.h"

#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-platform.h"

/* In seconds. FAT keeps times to two, and mod managers show minutes. */
#define LEAST_GAP 2
#define GAP 60
#define SECOND G_GINT64_CONSTANT (1000000000)

struct _HbxPluginTime {
  HbxPluginFile *file;
  GPtrArray *folders; /* empty when the file's time is to be left alone */
};

HbxPluginTime *
hbx_plugin_time_new (HbxPluginFile *own, const char *path, gboolean has_new_masters,
                     const char *const *folders, GError **error)
{
  g_autofree char *name = hbx_plugin_name_from_path (path);
  HbxPluginTime *self;

  if ((own->name == NULL || !hbx_data_name_equal (own->name, name)) &&
      hbx_plugin_file_find_owner (own, (HbxFormKey){ name }) >= 0) {
    hbx_fail (error, HBX_ERROR_VALUE,
              _ ("one of the plugin’s masters has that name, and it cannot be its own master"));
    return NULL;
  }
  self = g_new (HbxPluginTime, 1);
  self->file = hbx_plugin_file_ref (own);
  self->folders = g_ptr_array_new_with_free_func (g_free);
  if (own->path == NULL || has_new_masters) {
    g_ptr_array_add (self->folders, g_path_get_dirname (path));
    for (; *folders != NULL; folders++)
      g_ptr_array_add (self->folders, g_strdup (*folders));
  }
  return self;
}

/* 0 when there is no such file. */
static guint64
get_time (const char *path)
{
  return MAX (hbx_platform_stamp (path).modified, 0) / SECOND;
}

/* Of the plugins in @folder that have one of the folded @names, also as ghosts. */
static guint64
find_newest (const char *folder, GHashTable *names)
{
  g_autoptr (GArray) entries = hbx_platform_list_folder (folder);
  guint64 newest = 0;

  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    g_autofree char *path =
        g_build_filename (folder, g_array_index (entries, HbxFolderEntry, i).name, NULL);
    g_autofree char *name = hbx_plugin_name_from_path (path);
    g_autofree char *key = hbx_data_name_fold (name);
    guint64 time = g_hash_table_contains (names, key) ? get_time (path) : 0;

    newest = MAX (newest, time);
  }
  return newest;
}

void
hbx_plugin_time_settle (const HbxPluginTime *self, const char *path)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint64 newest = 0;

  for (guint i = 0; i < self->file->masters->len; i++)
    g_hash_table_add (names, hbx_data_name_fold (self->file->masters->pdata[i]));
  for (guint i = 0; i < self->folders->len; i++) {
    guint64 time = find_newest (self->folders->pdata[i], names);

    newest = MAX (newest, time);
  }
  if (newest != 0 && get_time (path) < newest + LEAST_GAP)
    hbx_platform_set_time (path, (gint64) (newest + GAP) * SECOND);
}

void
hbx_plugin_time_free (HbxPluginTime *self)
{
  hbx_plugin_file_unref (self->file);
  g_ptr_array_unref (self->folders);
  g_free (self);
}
