#include "hbx-inputs.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>

#include "hbx-error.h"
#include "hbx-file-kind.h"
#include "hbx-platform.h"

typedef struct {
  GArray *inputs;
  GHashTable *entered; /* resolved paths of folders */
  GCancellable *cancellable;
} Search;

static void
clear_input (gpointer data)
{
  HbxInput *input = data;

  g_free (input->path);
  g_clear_error (&input->error);
}

static HbxInput *
add_input (GArray *inputs, const char *path, const char *relative)
{
  HbxInput input = { g_strdup (path) };

  input.relative = input.path + strlen (path) - MIN (strlen (relative), strlen (path));
  g_array_append_val (inputs, input);
  return &g_array_index (inputs, HbxInput, inputs->len - 1);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return strcmp (((const HbxFolderEntry *) a)->name, ((const HbxFolderEntry *) b)->name);
}

static void
search_folder (Search *search, const char *folder, const char *relative)
{
  g_autoptr (GArray) entries = NULL;
  char *resolved = hbx_platform_resolve (folder);

  if ((resolved != NULL && !g_hash_table_add (search->entered, resolved)) ||
      g_cancellable_is_cancelled (search->cancellable))
    return;
  entries = hbx_platform_list_folder (folder);
  if (entries == NULL) {
    int cause = errno;

    hbx_fail_errno (&add_input (search->inputs, folder, relative)->error, cause,
                    _ ("cannot search the folder"));
    return;
  }

  g_array_sort (entries, compare_entries);
  for (guint i = 0; i < entries->len; i++) {
    const HbxFolderEntry *entry = &g_array_index (entries, HbxFolderEntry, i);
    g_autofree char *path = NULL;
    g_autofree char *below = NULL;

    if (!entry->is_folder && hbx_file_kind_from_name (entry->name) == HBX_FILE_NONE)
      continue;
    path = g_build_filename (folder, entry->name, NULL);
    below = g_build_filename (relative, entry->name, NULL);
    if (entry->is_folder)
      search_folder (search, path, below);
    else
      add_input (search->inputs, path, below);
  }
}

GArray *
hbx_inputs_collect (const char *const *paths, GCancellable *cancellable)
{
  GArray *inputs = g_array_new (FALSE, FALSE, sizeof (HbxInput));

  g_array_set_clear_func (inputs, clear_input);
  for (; *paths != NULL; paths++) {
    if (g_file_test (*paths, G_FILE_TEST_IS_DIR)) {
      g_autoptr (GHashTable) entered =
          g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

      search_folder (&(Search){ inputs, entered, cancellable }, *paths, "");
    } else {
      g_autofree char *name = g_path_get_basename (*paths);

      add_input (inputs, *paths, name)->named = TRUE;
    }
  }
  return inputs;
}

HbxSource *
hbx_input_open (const HbxInput *self, GError **error)
{
  if (self->error == NULL)
    return hbx_source_new_for_path (self->path, error);
  g_propagate_error (error, g_error_copy (self->error));
  return NULL;
}
