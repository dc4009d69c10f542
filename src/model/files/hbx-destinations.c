#include "hbx-destinations.h"

#include <string.h>

#include "hbx-data-path.h"
#include "hbx-platform.h"

struct _HbxDestinations {
  const GArray *inputs;
  HbxInputRole *roles;
  GHashTable *sources; /* the resolved paths of the wanted inputs */
  GHashTable *names;   /* the relative paths that are claimed, folded */
  GHashTable *files;   /* the resolved paths that are claimed */
};

static GHashTable *
new_set (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static char *
resolve (const char *path)
{
  char *resolved = hbx_platform_resolve (path);

  return resolved != NULL ? resolved : g_strdup (path);
}

/* The folder or archive in which a search found @input. */
static char *
resolve_root (const HbxInput *input)
{
  g_autofree char *root = hbx_input_dup_root (input);

  return resolve (root);
}

/* The path with the links to its folder followed, but not a link that is the file itself. */
static char *
resolve_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *resolved = resolve (folder);
  g_autofree char *name = g_path_get_basename (path);

  return g_build_filename (resolved, name, NULL);
}

/* A link to a file is the same file when that is edited in place, but in another folder it gets a
 * copy of its own. */
static char *
identify (const HbxInput *input, gboolean in_place)
{
  g_autofree char *archive = input->archive != NULL ? resolve_root (input) : NULL;

  if (archive != NULL)
    return g_strdup_printf ("%s/%u", archive, input->member);
  if (in_place || !g_file_test (input->path, G_FILE_TEST_IS_SYMLINK))
    return resolve (input->path);
  return resolve_folder (input->path);
}

static gboolean
is_below (const char *path, const char *folder)
{
  gsize length = strlen (folder);

  return strncmp (path, folder, length) == 0 && path[length] != '\0' &&
         (G_IS_DIR_SEPARATOR (path[length]) || G_IS_DIR_SEPARATOR (folder[length - 1]));
}

/* An output folder that was itself given to search, or that holds the one given, is meant. */
static gboolean
is_in_output (const HbxInput *input, const char *identity, const char *output)
{
  g_autofree char *root = NULL;

  if (output == NULL || input->named || input->archive != NULL || !is_below (identity, output))
    return FALSE;
  root = resolve_root (input);
  return !g_str_equal (root, output) && !is_below (root, output);
}

HbxDestinations *
hbx_destinations_new (const GArray *inputs, const char *folder)
{
  HbxDestinations *self = g_new (HbxDestinations, 1);
  g_autofree char *output = folder != NULL ? hbx_platform_resolve (folder) : NULL;
  g_autoptr (GHashTable) seen = new_set ();

  *self = (HbxDestinations){ inputs, g_new0 (HbxInputRole, inputs->len), new_set (), new_set (),
                             new_set () };
  for (guint i = 0; i < inputs->len; i++) {
    const HbxInput *input = &g_array_index (inputs, HbxInput, i);
    g_autofree char *identity = identify (input, folder == NULL);

    if (is_in_output (input, identity, output))
      self->roles[i] = HBX_INPUT_IN_OUTPUT;
    else if (!g_hash_table_add (seen, g_steal_pointer (&identity)))
      self->roles[i] = HBX_INPUT_REPEATED;
    else if (folder != NULL)
      g_hash_table_add (self->sources, resolve (input->path));
  }
  return self;
}

void
hbx_destinations_free (HbxDestinations *self)
{
  g_free (self->roles);
  g_hash_table_unref (self->sources);
  g_hash_table_unref (self->names);
  g_hash_table_unref (self->files);
  g_free (self);
}

HbxInputRole
hbx_destinations_get_role (const HbxDestinations *self, const HbxInput *input)
{
  return self->roles[input - &g_array_index (self->inputs, HbxInput, 0)];
}

gboolean
hbx_destinations_is_another_input (const HbxDestinations *self, const HbxInput *input,
                                   const char *path)
{
  g_autofree char *output = resolve (path);
  g_autofree char *own = resolve (input->path);

  return !g_str_equal (output, own) && g_hash_table_contains (self->sources, output);
}

gboolean
hbx_destinations_claim (HbxDestinations *self, const char *relative, const char *existing)
{
  return g_hash_table_add (self->names, hbx_data_path_fold (relative)) &&
         (existing == NULL || g_hash_table_add (self->files, resolve (existing)));
}
