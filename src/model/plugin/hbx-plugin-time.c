#include "hbx-plugin-time.h"

#include <glib/gi18n.h>

#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-game-data.h"
#include "hbx-plugin-file.h"
#include "hbx-plugin-private.h"

#define FOLDERS_KEY "hbx-master-folders"
/* In seconds. FAT keeps times to two, and mod managers show minutes. */
#define LEAST_GAP 2
#define GAP 60

struct _HbxPluginTime {
  HbxPluginFile *file;
  GPtrArray *folders; /* empty when the file's time is to be left alone */
};

static GPtrArray *
get_added_folders (HbxPluginDocument *document)
{
  if (g_object_get_data (G_OBJECT (document), FOLDERS_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (document), FOLDERS_KEY,
                            g_ptr_array_new_with_free_func (g_free),
                            (GDestroyNotify) g_ptr_array_unref);
  return g_object_get_data (G_OBJECT (document), FOLDERS_KEY);
}

static const char *const *
get_data_folders (HbxPluginDocument *document)
{
  return hbx_data_folders_get (hbx_data_folders_get_default (),
                               hbx_document_get_game (HBX_DOCUMENT (document)));
}

/* A data folder is not added, since it must go when the user takes it off the list. */
void
hbx_plugin_time_add_folder (HbxPluginDocument *document, const char *folder)
{
  if (!g_strv_contains (get_data_folders (document), folder) &&
      !g_ptr_array_find_with_equal_func (get_added_folders (document), folder, g_str_equal, NULL))
    g_ptr_array_add (get_added_folders (document), g_strdup (folder));
}

GStrv
hbx_plugin_time_list_folders (HbxPluginDocument *document)
{
  const GPtrArray *added = get_added_folders (document);
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();

  g_strv_builder_addv (folders, (const char **) get_data_folders (document));
  for (guint i = 0; i < added->len; i++)
    g_strv_builder_add (folders, added->pdata[i]);
  return g_strv_builder_end (folders);
}

HbxPluginTime *
hbx_plugin_time_new (HbxPluginDocument *document, const char *path, GError **error)
{
  g_autoptr (HbxPluginFile) own = hbx_plugin_document_dup_file (document);
  g_autofree char *name = hbx_plugin_name_from_path (path);
  g_auto (GStrv) folders = hbx_plugin_time_list_folders (document);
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
  if (own->path == NULL || hbx_plugin_document_has_new_masters (document)) {
    g_ptr_array_add (self->folders, g_path_get_dirname (path));
    for (GStrv folder = folders; *folder != NULL; folder++)
      g_ptr_array_add (self->folders, g_strdup (*folder));
  }
  return self;
}

/* 0 when there is no such file. */
static guint64
get_time (const char *path)
{
  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;
  g_autoptr (GFileInfo) info =
      file != NULL ? g_file_query_info (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, 0, NULL, NULL) : NULL;

  return info != NULL ? g_file_info_get_attribute_uint64 (info, G_FILE_ATTRIBUTE_TIME_MODIFIED) : 0;
}

static guint64
get_master_time (const char *folder, const char *name)
{
  g_autofree char *ghost = g_strconcat (name, ".ghost", NULL);
  g_autofree char *path = hbx_data_path_find (folder, name);

  if (path == NULL)
    path = hbx_data_path_find (folder, ghost);
  return get_time (path);
}

void
hbx_plugin_time_settle (const HbxPluginTime *self, const char *path)
{
  const GPtrArray *masters = self->file->masters;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  guint64 newest = 0;

  for (guint i = 0; i < self->folders->len; i++) {
    for (guint j = 0; j < masters->len; j++) {
      guint64 time = get_master_time (self->folders->pdata[i], masters->pdata[j]);

      newest = MAX (newest, time);
    }
  }
  if (newest != 0 && get_time (path) < newest + LEAST_GAP)
    g_file_set_attribute_uint64 (file, G_FILE_ATTRIBUTE_TIME_MODIFIED, newest + GAP, 0, NULL, NULL);
}

void
hbx_plugin_time_free (HbxPluginTime *self)
{
  hbx_plugin_file_unref (self->file);
  g_ptr_array_unref (self->folders);
  g_free (self);
}
