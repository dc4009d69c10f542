#include "hbx-test.h"
#include "hbx-edit.h"
#include "hbx-open.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static char *home;

static void
remove_tree (const char *path)
{
  g_autoptr (GDir) folder =
      g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL) {
    g_autofree char *child = g_build_filename (path, name, NULL);

    remove_tree (child);
  }
  g_remove (path);
}

static void
remove_home (void)
{
  remove_tree (home);
}

/* Not G_TEST_OPTION_ISOLATE_DIRS, which leaks for every case. */
void
hbx_test_init (int *argc, char ***argv)
{
  static const char *const folders[] = { "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                         "XDG_STATE_HOME" };

  home = g_dir_make_tmp ("hitbox tést-XXXXXX", NULL);
  g_assert_nonnull (home);
  atexit (remove_home);
  g_setenv ("HOME", home, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++) {
    g_autofree char *path = g_build_filename (home, folders[i], NULL);

    g_setenv (folders[i], path, TRUE);
  }
  g_test_init (argc, argv, NULL);
}

char *
hbx_test_corpus_path (const char *relative)
{
  const char *corpus = g_getenv ("HBX_CORPUS");

  if (corpus != NULL && g_file_test (corpus, G_FILE_TEST_IS_DIR))
    return g_build_filename (corpus, relative, NULL);
  if (g_getenv ("HBX_REQUIRE_CORPUS") != NULL)
    g_test_fail_printf ("the corpus is required");
  else
    g_test_skip ("no corpus");
  return NULL;
}

static void
add_files (GPtrArray *files, const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  if (folder == NULL) {
    g_assert_true (g_file_test (path, G_FILE_TEST_IS_REGULAR));
    g_ptr_array_add (files, g_strdup (path));
    return;
  }
  while ((name = g_dir_read_name (folder)) != NULL) {
    g_autofree char *child = g_build_filename (path, name, NULL);

    add_files (files, child);
  }
}

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

GPtrArray *
hbx_test_corpus_files (const char *relative)
{
  g_autofree char *path = hbx_test_corpus_path (relative);
  GPtrArray *files = g_ptr_array_new_with_free_func (g_free);

  if (path != NULL) {
    add_files (files, path);
    g_assert_cmpuint (files->len, >, 0);
    g_ptr_array_sort (files, compare_paths);
  }
  return files;
}

char *
hbx_test_scratch_path (const char *name)
{
  char *path = g_build_filename (home, "scratch", g_test_get_path (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (g_strdelimit (path, "/", G_DIR_SEPARATOR));

  g_assert_cmpint (g_mkdir_with_parents (folder, 0755), ==, 0);
  return path;
}

char *
hbx_test_write (const char *name, GBytes *bytes)
{
  char *path = hbx_test_scratch_path (name);
  g_autoptr (GError) error = NULL;
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  g_file_set_contents_full (path, size > 0 ? data : "", (gssize) size,
                            G_FILE_SET_CONTENTS_CONSISTENT, 0644, &error);
  g_assert_no_error (error);
  return path;
}

GBytes *
hbx_test_read (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *data = NULL;
  gsize size = 0;

  g_file_get_contents (path, &data, &size, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (data, size);
}

void
hbx_test_assert_same_bytes (GBytes *actual, GBytes *expected)
{
  g_assert_nonnull (actual);
  g_assert_cmpmem (g_bytes_get_data (actual, NULL), g_bytes_get_size (actual),
                   g_bytes_get_data (expected, NULL), g_bytes_get_size (expected));
}

void
hbx_test_assert_file_holds (const char *path, GBytes *expected)
{
  g_autoptr (GBytes) actual = hbx_test_read (path);

  hbx_test_assert_same_bytes (actual, expected);
}

void
hbx_test_assert_message (const GError *error, const char *part)
{
  const char *message = error != NULL ? error->message : "(no error)";

  if (strstr (message, part) == NULL)
    g_error ("expected “%s” in the message: %s", part, message);
}

void
hbx_test_count_cb (guint *count)
{
  (*count)++;
}

int
hbx_test_edit (gpointer document, const char *where, const char *set, GError **error)
{
  g_auto (GStrv) conditions = g_strsplit (where, ";", -1);
  g_auto (GStrv) settings = g_strsplit (set, ";", -1);
  g_autoptr (HbxEdit) edit =
      hbx_edit_parse ((const char *const *) conditions, (const char *const *) settings, error);
  HbxEditRun run = { 0 };

  return edit != NULL && hbx_edit_apply (edit, document, &run, error) ? (int) run.n_matched : -1;
}

const HbxField *const *
hbx_test_list_fields (HbxFieldOwner owner, gsize *count)
{
  const HbxField *const *fields = hbx_schema_get (HBX_GAME_FALLOUTNV)->fields[owner];

  for (*count = 0; fields[*count] != NULL; ++*count)
    continue;
  return fields;
}

HbxDocument *
hbx_test_open (const char *path, HbxGame game, GCancellable *cancellable, GError **error)
{
  g_auto (HbxInput) input = { 0 };

  hbx_input_init (&input, path);
  return hbx_document_open_input (&input, game, cancellable, error);
}

guint
hbx_test_get_bpnd_size (void)
{
  return hbx_schema_find_row (hbx_schema_get (HBX_GAME_FALLOUTNV)->rows[HBX_OWNER_PART], "BPND")
      ->size;
}
