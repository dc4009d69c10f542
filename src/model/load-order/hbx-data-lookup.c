#include "hbx-data-lookup.h"

#include <glib/gi18n.h>

#include "hbx-archive.h"
#include "hbx-data-path.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"

typedef struct {
  char *path;
  int owner;           /* the index of the plugin that loads it, or -1 */
  HbxArchive *archive; /* once read */
  gboolean tried;
} Archive;

struct _HbxDataLookup {
  GPtrArray *folders; /* winners first */
  GPtrArray *stems;   /* the plugins' names, folded and without their extensions */
  HbxGame game;
  GMutex mutex;
  GArray *archives; /* Archive, winners first; NULL until a file is not found loose */
};

HbxDataLookup *
hbx_data_lookup_new (const HbxPluginFile *plugin, const char *const *folders)
{
  HbxDataLookup *self = g_atomic_rc_box_new0 (HbxDataLookup);

  self->folders = g_ptr_array_new_with_free_func (g_free);
  self->stems = g_ptr_array_new_with_free_func (g_free);
  self->game = plugin->context.format;
  g_mutex_init (&self->mutex);
  for (guint i = 0; i < plugin->masters->len + (plugin->name != NULL); i++) {
    char *stem = hbx_data_name_fold (hbx_plugin_file_get_owner (plugin, i).file);
    char *dot = strrchr (stem, '.');

    if (dot != NULL)
      *dot = '\0';
    g_ptr_array_add (self->stems, stem);
  }
  for (; folders != NULL && *folders != NULL; folders++)
    g_ptr_array_insert (self->folders, 0, g_strdup (*folders));
  if (plugin->path != NULL)
    g_ptr_array_insert (self->folders, 0, g_path_get_dirname (plugin->path));
  return self;
}

static void
clear_data (gpointer data)
{
  HbxDataLookup *self = data;

  g_ptr_array_unref (self->folders);
  g_ptr_array_unref (self->stems);
  g_clear_pointer (&self->archives, g_array_unref);
  g_mutex_clear (&self->mutex);
}

HBX_DEFINE_SHARED (HbxDataLookup, hbx_data_lookup, clear_data)

char *
hbx_data_lookup_find_loose (HbxDataLookup *self, const char *relative)
{
  char *path = NULL;

  for (guint i = 0; path == NULL && i < self->folders->len; i++)
    path = hbx_data_path_find (self->folders->pdata[i], relative);
  return path;
}

static void
clear_entry (gpointer data)
{
  Archive *entry = data;

  g_free (entry->path);
  g_clear_pointer (&entry->archive, hbx_archive_unref);
}

static int
compare_ignoring_case (gconstpointer a, gconstpointer b)
{
  return g_ascii_strcasecmp (((const HbxFolderEntry *) b)->name,
                             ((const HbxFolderEntry *) a)->name);
}

/* X.esp loads "X.bsa" and "X - Word.bsa", and in Fallout any archive whose name starts with X.
 * Of several plugins that fit, the one with the longest name is meant. */
static int
find_owner (const HbxDataLookup *self, const char *archive)
{
  g_autofree char *name = hbx_data_name_fold (archive);
  gsize longest = 0;
  int owner = -1;

  for (guint i = 0; i < self->stems->len; i++) {
    const char *stem = self->stems->pdata[i];
    gsize length = strlen (stem);

    if (length >= longest && g_str_has_prefix (name, stem) &&
        (hbx_games[self->game].any_archive_suffix || g_str_equal (name + length, ".BSA") ||
         g_str_has_prefix (name + length, " - "))) {
      longest = length;
      owner = (int) i;
    }
  }
  return owner;
}

static int
compare_owners (gconstpointer a, gconstpointer b)
{
  return ((const Archive *) b)->owner - ((const Archive *) a)->owner;
}

static void
list_archives (HbxDataLookup *self, const char *folder)
{
  g_autoptr (GArray) entries = hbx_platform_list_folder (folder);

  if (entries == NULL)
    return;
  g_array_sort (entries, compare_ignoring_case);
  for (guint i = 0; i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);

    if (!entry->is_folder && hbx_file_kind_from_name (entry->name) == HBX_FILE_ARCHIVE)
      g_array_append_vals (self->archives,
                           &(Archive){ g_build_filename (folder, entry->name, NULL),
                                       find_owner (self, entry->name) },
                           1);
  }
}

static const Archive *
find_member (HbxDataLookup *self, const char *relative, int *member)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (self->archives == NULL) {
    self->archives = hbx_array_new (sizeof (Archive), clear_entry);
    for (guint i = 0; i < self->folders->len; i++)
      list_archives (self, self->folders->pdata[i]);
    /* The sort is stable. */
    g_array_sort (self->archives, compare_owners);
  }
  for (guint i = 0; locker != NULL && i < self->archives->len; i++) {
    Archive *entry = &g_array_index (self->archives, Archive, i);

    if (!entry->tried)
      entry->archive = hbx_archive_open (entry->path, NULL);
    entry->tried = TRUE;
    if (entry->archive != NULL && (*member = hbx_archive_find (entry->archive, relative)) >= 0)
      return entry;
  }
  return NULL;
}

HbxSource *
hbx_data_lookup_open (HbxDataLookup *self, const char *relative, char **path, GError **error)
{
  g_autofree char *plain = hbx_data_path_normalize (relative);
  const Archive *entry;
  int member = -1;

  *path = hbx_data_lookup_find_loose (self, plain);
  if (*path != NULL)
    return hbx_source_new_for_path (*path, error);

  entry = find_member (self, plain, &member);
  if (entry == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("not found in the data folders"));
    return NULL;
  }
  *path = g_strconcat (entry->path, "/", hbx_archive_get_name (entry->archive, member), NULL);
  return hbx_archive_open_member (entry->archive, member, error);
}

HbxStrings *
hbx_data_lookup_load_strings (HbxDataLookup *self, const char *name, HbxLanguage chosen)
{
  const char *dot = strrchr (name, '.');
  g_autofree char *stem = dot != NULL ? g_strndup (name, dot - name) : g_strdup (name);
  HbxLanguage last = chosen != HBX_LANGUAGE_ANY ? chosen : HBX_N_LANGUAGES - 1;

  for (HbxLanguage language = MAX (chosen, 0); language <= last; language++) {
    g_autofree char *relative =
        g_strdup_printf ("strings/%s_%s.strings", stem, hbx_language_get_id (language));
    g_autofree char *path = NULL;
    g_autoptr (HbxSource) source = hbx_data_lookup_open (self, relative, &path, NULL);
    HbxStrings *strings = source != NULL ? hbx_strings_read (source, language, NULL) : NULL;

    if (strings != NULL)
      return strings;
  }
  return NULL;
}

HbxStrings *
hbx_plugin_file_load_strings (const HbxPluginFile *plugin, const char *const *folders)
{
  g_autoptr (HbxDataLookup) lookup = NULL;

  if (!plugin->localized || plugin->records->len == 0 || plugin->name == NULL)
    return NULL;
  lookup = hbx_data_lookup_new (plugin, folders);
  return hbx_data_lookup_load_strings (lookup, plugin->name, plugin->context.choice.language);
}
