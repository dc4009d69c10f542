/* A monkey in each kind of tab: test-monkey SEEDS -p /monkey/KIND, where SEEDS is the folder of the
 * fuzzers' files. A warning or a critical is fatal, each save must hold its document, and every
 * file must still open. "-m slow" plays ten seeds, from $HBX_MONKEY_SEED on. */
#include "hbx-monkey.h"

#include "hbx-desktop.h"
#include "hbx-drifted-sample.h"
#include "hbx-open-flow.h"
#include "hbx-setup-flow.h"

#define SLOW_SEEDS 10
#define ROUNDS 5
#define MOVES_IN_ROUND 30
#define MAX_ROUNDS 100

typedef struct {
  const char *name;
  const char *paths[3]; /* These take turns in front. The calculator has none. */
  gboolean is_setup;
} Kind;

static const Kind kinds[] = {
  { "mesh", { "mod/sample-scene.nif", "mod/drifted.nif" } },
  { "fallout4", { "mod/compound.nif", "mod/fallout4.esp" } },
  { "plugin", { "mod/Headshots.esp", "mod/Gore.esp" } },
  { "folder", { "mod" } },
  { "setup", { "sample-setup" }, TRUE },
  { "calculator" },
};

static const char *fuzzer_seeds;

static void
put (const char *folder, const char *name, GBytes *taken)
{
  g_autoptr (GBytes) bytes = taken;
  g_autofree char *path = g_build_filename (folder, "mod", name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (parent, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, g_bytes_get_data (bytes, NULL),
                                      (gssize) g_bytes_get_size (bytes), NULL));
}

static void
copy (const char *folder, const char *from, const char *relative)
{
  g_autofree char *path = g_build_filename (from, relative, NULL);

  put (folder, strrchr (path, '/') + 1, hbx_test_read (path));
}

static void
write_files (const char *folder)
{
  g_autofree char *setup = hbx_sample_setup_write (HBX_SAMPLE_SETUP_FALLOUT, folder, NULL);
  g_autoptr (HbxDocument) drifted = hbx_test_open_drifted ();

  put (folder, "sample-scene.nif", hbx_sample_build (HBX_SAMPLE_SCENE));
  put (folder, "drifted.nif", hbx_document_dup_bytes (drifted, NULL));
  put (folder, "meshes/Hitbox/sample-skeleton.nif", hbx_sample_build (HBX_SAMPLE_SKELETON));
  copy (folder, setup, "Game/Data/FalloutNV.esm");
  copy (folder, setup, "mods/Deadly Headshots/Headshots.esp");
  copy (folder, setup, "mods/More Gore/Gore.esp");
  copy (folder, fuzzer_seeds, "packfile/compound.nif");
  copy (folder, fuzzer_seeds, "plugin/fallout4.esp");
}

/* Opens every mesh and plugin below @folder, and gives a checksum of them all. */
static char *
check_files (const char *folder)
{
  g_autoptr (GArray) inputs = hbx_inputs_collect ((const char *[]){ folder, NULL }, NULL);
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  for (guint i = 0; i < inputs->len; i++) {
    const char *path = g_array_index (inputs, HbxInput, i).path;
    g_autoptr (GError) error = NULL;
    g_autoptr (HbxDocument) document = hbx_test_open (path, HBX_GAME_DETECT, NULL, &error);
    g_autoptr (GBytes) bytes = hbx_test_read (path);

    g_assert_no_error (error);
    g_assert_nonnull (document);
    g_checksum_update (sum, g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
  }
  return g_strdup (g_checksum_get_string (sum));
}

/* A save has begun or ended. One that leaves nothing unsaved has written the document's bytes. */
static void
saving_cb (HbxDocument *document)
{
  g_autoptr (GBytes) bytes = NULL;

  if (hbx_document_get_saving (document))
    g_object_set_data (G_OBJECT (document), "had-edits",
                       GINT_TO_POINTER (hbx_document_get_modified (document)));
  else if (g_object_get_data (G_OBJECT (document), "had-edits") != NULL &&
           !hbx_document_get_modified (document)) {
    bytes = hbx_document_dup_bytes (document, NULL);
    hbx_test_assert_file_holds (hbx_document_get_path (document), bytes);
    g_test_message ("saved %s", hbx_document_get_title (document));
  }
}

static void
watch_saves (HbxWindow *window)
{
  HbxTab *tab = hbx_window_get_current_tab (window);
  HbxDocument *document = tab != NULL ? hbx_tab_get_document (tab) : NULL;

  if (document != NULL) {
    g_signal_handlers_disconnect_by_func (document, saving_cb, NULL);
    g_signal_connect (document, "notify::saving", G_CALLBACK (saving_cb), NULL);
  }
}

static void
bring_to_front (HbxMonkey *monkey, const Kind *kind, const char *folder, guint round)
{
  guint count = g_strv_length ((GStrv) kind->paths);
  g_autofree char *path =
      count > 0 ? g_build_filename (folder, kind->paths[round % count], NULL) : NULL;

  if (path == NULL)
    hbx_open_flow_calculator (monkey->window);
  else if (kind->is_setup)
    hbx_setup_flow_open (monkey->window, path, NULL, NULL);
  else
    hbx_open_flow_path (monkey->window, path, HBX_GAME_DETECT);
  while (hbx_window_get_current_tab (monkey->window) == NULL ||
         hbx_tab_get_page (hbx_window_get_current_tab (monkey->window)) == NULL)
    g_main_context_iteration (NULL, TRUE);
}

/* It plays on until it has changed a file, so that a monkey that reaches nothing fails. */
static void
play (GtkApplication *application, const Kind *kind, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree char *name = g_strdup_printf ("seed-%u", seed);
  g_autofree char *folder = hbx_test_scratch_path (name);
  g_autofree char *all = hbx_test_scratch_path ("");
  g_autofree char *before = NULL;
  HbxMonkey monkey = { random };
  gboolean wrote = kind->paths[0] == NULL;

  g_test_message ("seed %u", seed);
  write_files (folder);
  before = check_files (all);
  g_application_activate (G_APPLICATION (application));
  monkey.window = HBX_WINDOW (gtk_application_get_active_window (application));
  for (guint round = 0; round < ROUNDS || !wrote; round++) {
    g_autofree char *after = NULL;

    g_assert_cmpuint (round, <, MAX_ROUNDS);
    bring_to_front (&monkey, kind, folder, round);
    for (int i = 0; i < MOVES_IN_ROUND; i++) {
      watch_saves (monkey.window);
      hbx_monkey_move (&monkey);
    }
    hbx_monkey_clear (&monkey);
    after = check_files (all);
    wrote |= !g_str_equal (before, after);
  }
  while (hbx_window_get_tab (monkey.window, 0) != NULL)
    hbx_window_remove_tab (monkey.window, hbx_window_get_tab (monkey.window, 0));
  hbx_monkey_clear (&monkey);
}

static void
test_kind (gconstpointer kind)
{
  g_autoptr (HbxApplication) application = hbx_application_new (NULL);
  g_autoptr (GVariantDict) options = g_variant_dict_new (NULL);
  guint32 first = g_ascii_strtoull (g_getenv ("HBX_MONKEY_SEED") ?: "1", NULL, 10);
  int status;

  g_signal_emit_by_name (application, "handle-local-options", options, &status);
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
  /* Only the clicks of one move are close enough to count as a double click. */
  g_object_set (gtk_settings_get_default (), "gtk-double-click-time", 20, NULL);
  for (guint32 i = 0; i < (g_test_slow () ? SLOW_SEEDS : 1); i++)
    play (GTK_APPLICATION (application), kind, first + i);
}

int
main (int argc, char **argv)
{
  hbx_desktop_prepare ();
  hbx_view_test_init (&argc, &argv);
  fuzzer_seeds = argv[1];
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    g_autofree char *path = g_strconcat ("/monkey/", kinds[i].name, NULL);

    g_test_add_data_func (path, &kinds[i], test_kind);
  }
  return g_test_run ();
}
