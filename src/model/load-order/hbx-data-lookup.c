#include "hbx-data-lookup.h"

#include <glib/gi18n.h>

#include "hbx-archive.h"
#include "hbx-data-path.h"
#include "hbx-file-kind.h"
#include "hbx-platform.h"

typedef struct {
  char *path;
  int owner;           /* the index of the plugin that loads it, or -1 */
  HbxArchive *archive; /* once read */
  gboolean tried;
} Shelved;

struct _HbxDataLookup {
  GPtrArray *folders; /* winners first */
  GPtrArray *stems;   /* the plugins' names, folded and without their extensions */
  HbxGame game;
  GMutex mutex;
  GArray *archives; /* Shelved, winners first; NULL until a file is not found loose */
};

HbxDataLookup *
hbx_data_lookup_new (const char *const *folders, const char *own_folder, const GPtrArray *plugins,
                     HbxGame game)
{
  HbxDataLookup *self = g_atomic_rc_box_new0 (HbxDataLookup);

  self->folders = g_ptr_array_new_with_free_func (g_free);
  self->stems = g_ptr_array_new_with_free_func (g_free);
  self->game = game;
  g_mutex_init (&self->mutex);
  for (guint i = 0; i < plugins->len; i++) {
    char *stem = hbx_data_name_fold (plugins->pdata[i]), *dot = strrchr (stem, '.');

    if (dot != NULL)
      *dot = '\0';
    g_ptr_array_add (self->stems, stem);
  }
  for (; folders != NULL && *folders != NULL; folders++)
    g_ptr_array_insert (self->folders, 0, g_strdup (*folders));
  if (own_folder != NULL)
    g_ptr_array_insert (self->folders, 0, g_strdup (own_folder));
  return self;
}

HbxDataLookup *
hbx_data_lookup_ref (HbxDataLookup *self)
{
  return g_atomic_rc_box_acquire (self);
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

void
hbx_data_lookup_unref (HbxDataLookup *self)
{
  g_atomic_rc_box_release_full (self, clear_data);
}

char *
hbx_data_lookup_find_loose (HbxDataLookup *self, const char *relative)
{
  char *path = NULL;

  for (guint i = 0; path == NULL && i < self->folders->len; i++)
    path = hbx_data_path_find (self->folders->pdata[i], relative);
  return path;
}

static void
clear_shelved (gpointer data)
{
  Shelved *shelved = data;

  g_free (shelved->path);
  g_clear_pointer (&shelved->archive, hbx_archive_unref);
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
        (hbx_game_get_family (self->game) == HBX_FAMILY_FALLOUT ||
         g_str_equal (name + length, ".BSA") || g_str_has_prefix (name + length, " - "))) {
      longest = length;
      owner = (int) i;
    }
  }
  return owner;
}

static int
compare_owners (gconstpointer a, gconstpointer b)
{
  return ((const Shelved *) b)->owner - ((const Shelved *) a)->owner;
}

static void
shelve_archives (HbxDataLookup *self, const char *folder)
{
  g_autoptr (GArray) entries = hbx_platform_list_folder (folder);

  if (entries == NULL)
    return;
  g_array_sort (entries, compare_ignoring_case);
  for (guint i = 0; i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);

    if (!entry->is_folder && hbx_file_kind_from_name (entry->name) == HBX_FILE_ARCHIVE)
      g_array_append_vals (self->archives,
                           &(Shelved){ g_build_filename (folder, entry->name, NULL),
                                       find_owner (self, entry->name) },
                           1);
  }
}

static const Shelved *
find_member (HbxDataLookup *self, const char *relative, int *member)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  if (self->archives == NULL) {
    self->archives = g_array_new (FALSE, FALSE, sizeof (Shelved));
    g_array_set_clear_func (self->archives, clear_shelved);
    for (guint i = 0; i < self->folders->len; i++)
      shelve_archives (self, self->folders->pdata[i]);
    /* The sort is stable. */
    g_array_sort (self->archives, compare_owners);
  }
  for (guint i = 0; locker != NULL && i < self->archives->len; i++) {
    Shelved *shelved = &g_array_index (self->archives, Shelved, i);

    if (!shelved->tried)
      shelved->archive = hbx_archive_open (shelved->path, NULL);
    shelved->tried = TRUE;
    if (shelved->archive != NULL && (*member = hbx_archive_find (shelved->archive, relative)) >= 0)
      return shelved;
  }
  return NULL;
}

HbxSource *
hbx_data_lookup_open (HbxDataLookup *self, const char *relative, char **path, GError **error)
{
  g_autofree char *plain = hbx_data_path_normalize (relative);
  const Shelved *shelved;
  int member = -1;

  *path = hbx_data_lookup_find_loose (self, plain);
  if (*path != NULL)
    return hbx_source_new_for_path (*path, error);

  shelved = find_member (self, plain, &member);
  if (shelved == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("not found in the data folders"));
    return NULL;
  }
  *path = g_strconcat (shelved->path, "/", hbx_archive_get_name (shelved->archive, member), NULL);
  return hbx_archive_open_member (shelved->archive, member, error);
}
