#include "hbx-setup.h"

#include "hbx-archive-list.h"
#include "hbx-error.h"
#include "hbx-installs.h"
#include "hbx-instance.h"
#include "hbx-list-file.h"
#include "hbx-ownership.h"
#include "hbx-places.h"
#include "hbx-platform.h"
#include "hbx-record-copy.h"

/* Not translated, since a patch is found again by it. */
#define PATCH_NAME "Hitbox Patch"

G_DEFINE_QUARK (hbx_setup_error, hbx_setup_error)

void
hbx_setup_options_copy (HbxSetupOptions *self, const HbxSetupOptions *from)
{
  *self = (HbxSetupOptions){ g_strdup (from->folder),
                             g_strdup (from->profile),
                             g_strdup (from->game_folder),
                             g_strdup (from->local),
                             g_strdup (from->documents),
                             g_strdup (from->patch),
                             from->game,
                             from->text,
                             from->has_own_mod };
}

void
hbx_setup_options_clear (HbxSetupOptions *self)
{
  char **texts[] = { &self->folder, &self->profile,   &self->game_folder,
                     &self->local,  &self->documents, &self->patch };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_clear_pointer (texts[i], g_free);
}

typedef struct {
  HbxSetup *setup;
  HbxInstance *instance; /* or NULL */
  char *profile;         /* its folder */
  char *game_folder;
  char *local, *documents; /* or NULL */
  HbxLists lists;
} Reading;

static void
reading_clear (Reading *self)
{
  g_clear_pointer (&self->instance, hbx_instance_free);
  g_free (self->profile);
  g_free (self->game_folder);
  g_free (self->local);
  g_free (self->documents);
  g_clear_pointer (&self->lists.tree, hbx_data_tree_unref);
  g_clear_pointer (&self->lists.ini, g_hash_table_unref);
  g_strfreev (self->lists.listed);
  g_strfreev (self->lists.sorted);
  g_strfreev (self->lists.club);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, reading_clear)

/* Finding the folders */

static gboolean
find_profile (Reading *self, GError **error)
{
  HbxSetup *setup = self->setup;
  const char *wanted =
      setup->options.profile != NULL ? setup->options.profile : self->instance->selected;
  g_autofree char *names = NULL;

  setup->profiles = hbx_instance_list_profiles (self->instance);
  for (GStrv name = setup->profiles; *name != NULL; name++)
    if (hbx_data_name_equal (*name, wanted)) {
      self->profile = g_build_filename (self->instance->profiles, *name, NULL);
      g_free (setup->options.profile);
      setup->options.profile = g_strdup (*name);
      return TRUE;
    }
  names = g_strjoinv (", ", setup->profiles);
  if (*names == '\0')
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("the instance has no profile in %s"),
                     self->instance->profiles);
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("the instance has no profile called “%s”; it has %s"),
                   wanted, names);
}

/* The game's folder is also known by its Data. */
static gboolean
find_data (Reading *self, GError **error)
{
  const HbxSetupOptions *options = &self->setup->options;
  const char *written = self->instance != NULL ? self->instance->game_path : NULL;
  const char *given = options->game_folder != NULL || self->instance != NULL ? options->game_folder
                                                                             : options->folder;

  if (given != NULL)
    self->game_folder = hbx_install_find_game_folder (given);
  else if (written != NULL)
    self->game_folder =
        hbx_places_resolve (self->instance->prefixes, options->folder, written, "Data");
  self->setup->data = hbx_data_path_locate (self->game_folder, "Data");
  if (self->setup->data != NULL)
    return TRUE;
  if (given == NULL && written == NULL)
    g_set_error_literal (error, HBX_SETUP_ERROR, HBX_SETUP_ERROR_NO_GAME,
                         _ ("the instance does not say where its game is"));
  else
    g_set_error (error, HBX_SETUP_ERROR, HBX_SETUP_ERROR_NO_GAME,
                 _ ("no game with a Data folder was found at %s"), given != NULL ? given : written);
  return FALSE;
}

static gboolean
find_game (Reading *self, GError **error)
{
  HbxSetup *setup = self->setup;
  g_autofree char *list = hbx_data_path_locate (
      setup->options.local != NULL ? setup->options.local : self->profile, "plugins.txt");

  setup->game = setup->options.game;
  if (setup->game == HBX_GAME_DETECT && self->instance != NULL)
    setup->game = self->instance->game;
  if (setup->game == HBX_GAME_DETECT)
    setup->game = hbx_list_rules_detect (setup->data, list);
  return setup->game != HBX_GAME_DETECT ||
         hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                   _ ("%s holds the main master of none of the games that Hitbox reads"),
                   setup->data);
}

static char *
find_user_folder (const Reading *self, HbxUserFolder place)
{
  HbxGame game = self->setup->game;
  g_autoptr (GPtrArray) prefixes = self->instance != NULL
                                       ? g_ptr_array_ref (self->instance->prefixes)
                                       : hbx_places_list_prefixes (self->game_folder, game, FALSE);
  g_autofree char *pattern =
      g_strconcat (place == HBX_USER_DOCUMENTS ? "My Games/" : "",
                   hbx_list_rules_get_folder (game, self->game_folder), NULL);
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);

  hbx_places_glob (prefixes, place, pattern, found);
  return found->len > 0 ? g_ptr_array_steal_index (found, 0) : NULL;
}

/* Oblivion can be told to keep its ini and its list beside itself. */
static gboolean
is_self_contained (const Reading *self)
{
  g_autofree char *path = self->setup->game == HBX_GAME_OBLIVION
                              ? hbx_data_path_locate (self->game_folder, "Oblivion.ini")
                              : NULL;
  g_autoptr (GHashTable) ini = hbx_game_ini_new ();

  return path != NULL && hbx_game_ini_read (ini, path, HBX_ENCODING_1252, NULL) &&
         g_strcmp0 (hbx_game_ini_get (ini, "General", "bUseMyGamesDirectory"), "0") == 0;
}

static char *
choose_folder (const Reading *self, const char *given, gboolean in_profile, HbxUserFolder place)
{
  if (given != NULL || in_profile)
    return g_strdup (given != NULL ? given : self->profile);
  return is_self_contained (self) ? g_strdup (self->game_folder) : find_user_folder (self, place);
}

/* The ini that goes with a list in some user's AppData/Local, or NULL. */
static char *
find_documents_beside (const char *local)
{
  g_autofree char *user = g_canonicalize_filename ("../../..", local);
  g_autofree char *name = g_path_get_basename (local);
  g_autofree char *pattern = g_strconcat ("Documents/My Games/", name, NULL);

  return hbx_data_path_locate (user, pattern);
}

static gboolean
find_folders (Reading *self, GError **error)
{
  HbxSetupOptions *options = &self->setup->options;
  g_autofree char *profile = NULL;
  char *root = hbx_install_find_root (options->folder, &profile);

  if (root == NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, "%s",
                     g_file_test (options->folder, G_FILE_TEST_EXISTS)
                         ? _ ("this is not a game’s folder or a Mod Organizer instance: it holds "
                              "neither Data nor ModOrganizer.ini")
                         : _ ("the folder was not found"));
  g_free (options->folder);
  options->folder = root;
  if (options->profile == NULL)
    options->profile = g_steal_pointer (&profile);
  if (hbx_instance_exists (root)) {
    self->instance = hbx_instance_read (root, self->setup->findings, error);
    if (self->instance == NULL || !find_profile (self, error))
      return FALSE;
  } else if (options->profile != NULL) {
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("this is a game’s folder, and only Mod Organizer has profiles"));
  }
  if (!find_data (self, error) || !find_game (self, error))
    return FALSE;
  self->local = choose_folder (self, options->local, self->profile != NULL, HBX_USER_LOCAL);
  self->documents = choose_folder (self, options->documents,
                                   self->profile != NULL &&
                                       hbx_instance_has_local_inis (self->instance, self->profile),
                                   HBX_USER_DOCUMENTS);
  if (self->documents == NULL && options->local != NULL) {
    g_autofree char *local = g_canonicalize_filename (options->local, NULL);

    self->documents = find_documents_beside (local);
  }
  return TRUE;
}

/* Reading the lists */

/* @path may be NULL. */
static void
watch (const HbxSetup *self, const char *path)
{
  HbxFileStamp stamp = path != NULL ? hbx_platform_stamp (path) : (HbxFileStamp){ 0 };

  if (path != NULL)
    g_hash_table_insert (self->stamps, g_strdup (path), g_memdup2 (&stamp, sizeof stamp));
}

static void
add_failure (const Reading *self, const GError *error)
{
  if (error != NULL)
    hbx_findings_add (self->setup->findings, HBX_RULE_UNREADABLE_LIST, HBX_SEVERITY_ERROR, "%s",
                      error->message);
}

/* NULL if it is not there, or cannot be read. One that is @needed is then reported either way. */
static GStrv
read_list (const Reading *self, const char *folder, const char *name, HbxEncoding encoding,
           gboolean needed)
{
  g_autofree char *path = name != NULL ? hbx_data_path_locate (folder, name) : NULL;
  g_autoptr (GError) error = NULL;
  GStrv lines;

  watch (self->setup, path);
  lines = path != NULL ? hbx_list_file_read (path, encoding, &error) : NULL;
  add_failure (self, error);
  if (needed && folder == NULL)
    hbx_findings_add (
        self->setup->findings, HBX_RULE_UNREADABLE_LIST, HBX_SEVERITY_WARNING,
        _ ("The folder with the game’s %s was not found, so only its built-in plugins are active"),
        name);
  else if (needed && path == NULL)
    hbx_findings_add (self->setup->findings, HBX_RULE_UNREADABLE_LIST, HBX_SEVERITY_NOTE,
                      _ ("%s has no %s"), folder, name);
  return lines;
}

/* The game's language is that of its string tables, unless another was chosen. */
static void
read_inis (Reading *self)
{
  HbxSetup *setup = self->setup;
  HbxTextChoice text = setup->options.text;
  const char *language;

  self->lists.ini = hbx_game_ini_new ();
  for (const char *const *name = hbx_list_rules[setup->game].inis; *name != NULL; name++) {
    g_autofree char *path = hbx_data_path_locate (self->documents, *name);
    g_autoptr (GError) error = NULL;

    watch (self->setup, path);
    if (path != NULL && !hbx_game_ini_read (self->lists.ini, path, HBX_ENCODING_UTF8, &error))
      add_failure (self, error);
  }
  language = hbx_game_ini_get (self->lists.ini, "General", "sLanguage");
  if (text.language == HBX_LANGUAGE_ANY && language != NULL &&
      !hbx_language_parse (language, &text.language, NULL))
    text.language = HBX_LANGUAGE_ANY;
  setup->context = hbx_text_context_new (setup->game, setup->game, text, NULL);
}

static void
read_lists (Reading *self)
{
  HbxLists *lists = &self->lists;
  HbxEncoding encoding;

  read_inis (self);
  lists->game = self->setup->game;
  lists->code_page = self->setup->context.code_page;
  lists->managed = self->instance != NULL;
  lists->variant = lists->managed && self->instance->variant;
  /* What is not UTF-8 is read as Windows-1252. */
  encoding = lists->code_page == HBX_ENCODING_1252 ? HBX_ENCODING_UTF8 : lists->code_page;
  lists->listed =
      read_list (self, self->local, lists->managed ? "plugins.txt" : "Plugins.txt", encoding, TRUE);
  lists->sorted = read_list (self, self->local, "loadorder.txt", HBX_ENCODING_UTF8, FALSE);
  lists->club =
      read_list (self, self->game_folder, hbx_list_rules[lists->game].club, encoding, FALSE);
  self->setup->has_list = lists->listed != NULL;
}

/* The patch and its mod */

static gboolean
is_in_folder (const char *path, const char *folder)
{
  g_autofree char *parent = g_path_get_dirname (path);

  return hbx_paths_are_same (parent, folder);
}

/* Profiles share their mods, so each has a patch of its own. */
static char *
propose_mod (const Reading *self)
{
  const char *profile = self->setup->options.profile;
  g_autofree char *name = g_str_equal (profile, "Default")
                              ? g_strdup (PATCH_NAME)
                              : g_strdup_printf (PATCH_NAME " (%s)", profile);
  char *found = hbx_data_path_locate (self->instance->mods, name);

  return found != NULL ? found : g_build_filename (self->instance->mods, name, NULL);
}

/* A patch that was given, or else one of the usual name in an enabled mod, tells which mod is the
 * user's own. */
static char *
find_own_mod (const Reading *self, const GPtrArray *mods)
{
  const char *patch = self->setup->options.patch;
  g_autofree char *folder = patch != NULL ? g_path_get_dirname (patch) : NULL;

  if (folder != NULL && is_in_folder (folder, self->instance->mods)) {
    g_autofree char *name = g_path_get_basename (folder);

    return g_build_filename (self->instance->mods, name, NULL);
  }
  for (guint i = 0; i < mods->len; i++) {
    g_autofree char *name = g_path_get_basename (mods->pdata[i]);

    if (g_str_has_prefix (name, PATCH_NAME))
      return g_strdup (mods->pdata[i]);
  }
  return propose_mod (self);
}

static void
add_mod (const Reading *self, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);

  hbx_data_tree_add_folder (self->lists.tree, name, path);
}

static void
lift_own_mod (const Reading *self, GPtrArray *mods)
{
  HbxSetup *setup = self->setup;
  g_autofree char *meshes = NULL;
  guint place = 0;

  setup->own_mod = find_own_mod (self, mods);
  setup->own_mod_enabled =
      g_ptr_array_find_with_equal_func (mods, setup->own_mod, g_str_equal, &place);
  meshes = hbx_data_path_locate (setup->own_mod, "meshes");
  if (setup->own_mod_enabled)
    g_ptr_array_remove_index (mods, place);
  g_ptr_array_insert (mods, 0, g_strdup (setup->own_mod));
  if (setup->own_mod_enabled && place > 0 && meshes != NULL)
    hbx_findings_add (
        setup->findings, HBX_RULE_PATCH_NOT_LAST, HBX_SEVERITY_WARNING,
        _ ("Other mods have a higher priority than the patch’s, and may hide its meshes"));
}

static void
fill_tree (Reading *self)
{
  const HbxInstance *instance = self->instance;
  HbxSetup *setup = self->setup;
  HbxPrecedence precedence = hbx_list_rules_get_precedence (setup->game, self->lists.ini);

  if (hbx_list_rules[setup->game].ini_frees_loose_files && precedence != HBX_PRECEDENCE_CERTAIN &&
      hbx_game_ini_get (self->lists.ini, "Archive", "sResourceDataDirsFinal") != NULL)
    hbx_findings_add (setup->findings, HBX_RULE_LOOSE_FILES_OFF, HBX_SEVERITY_WARNING,
                      _ ("The game’s ini does not let loose files win over archives"));
  self->lists.tree = hbx_data_tree_new (
      precedence, instance != NULL ? (const char *const *) instance->hidden_suffixes : NULL,
      instance != NULL ? (const char *const *) instance->hidden_folders : NULL);
  setup->cache = hbx_data_cache_new (self->lists.tree);
  if (instance != NULL) {
    g_auto (GStrv) lines = read_list (self, self->profile, "modlist.txt", HBX_ENCODING_UTF8, TRUE);
    g_autoptr (GPtrArray) mods = hbx_instance_list_mods (instance, (const char *const *) lines);

    if (setup->options.has_own_mod)
      lift_own_mod (self, mods);
    hbx_data_tree_add_folder (self->lists.tree, "overwrite", instance->overwrite);
    for (guint i = 0; i < mods->len; i++)
      add_mod (self, mods->pdata[i]);
  } else if (setup->options.has_own_mod) {
    setup->own_mod = g_strdup (setup->data);
    setup->own_mod_enabled = TRUE;
  }
  hbx_data_tree_add_folder (self->lists.tree, "Data", setup->data);
  if (setup->options.has_own_mod && setup->options.patch == NULL) {
    const HbxTopFile *found = hbx_data_tree_find_top (self->lists.tree, PATCH_NAME ".esp");

    setup->options.patch = found != NULL
                               ? g_strdup (found->path)
                               : g_build_filename (setup->own_mod, PATCH_NAME ".esp", NULL);
  }
}

/* Reading the plugins */

static HbxPluginFile *
read_records (const HbxSetup *self, const HbxTopFile *top, HbxDataLookup *lookup,
              HbxPluginLoad *load, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_path (top->path, error);
  g_autoptr (HbxPluginFile) file =
      source != NULL
          ? hbx_plugin_file_read (source, top->name, top->path, lookup, self->context, error)
          : NULL;

  if (file != NULL && file->records->len > 0 && file->context.format != self->game) {
    hbx_fail (error, HBX_ERROR_UNSUPPORTED, _ ("it is a plugin for %s"),
              hbx_game_get_title (file->context.format));
    return NULL;
  }
  for (guint i = 0; file != NULL && i < file->records->len; i++)
    if (!hbx_plugin_load_add (load, file->records->pdata[i], error))
      return NULL;
  return g_steal_pointer (&file);
}

static HbxPluginFile *
read_plugin (const HbxSetup *self, const HbxListedPlugin *plugin, HbxDataLookup *lookup,
             HbxPluginLoad *load)
{
  const HbxTopFile *top = plugin->file;
  GError *error = plugin->error != NULL ? g_error_copy (plugin->error) : NULL;
  HbxPluginFile *file = error == NULL && hbx_setup_has_records (self, NULL)
                            ? read_records (self, top, lookup, load, &error)
                            : NULL;

  if (error != NULL)
    hbx_findings_add (self->findings, HBX_RULE_UNREADABLE_PLUGIN, HBX_SEVERITY_ERROR, "%s: %s",
                      top->name, error->message)
        ->plugin = g_intern_string (top->name);
  if (file == NULL)
    file = hbx_plugin_file_new_unread (top->name, top->path, error);
  file->light = plugin->light;
  return file;
}

static void
read_plugins (HbxSetup *self, const GPtrArray *active, GCancellable *cancellable)
{
  g_autoptr (HbxDataLookup) lookup = hbx_data_lookup_new (NULL, NULL, self->cache);
  g_autofree char *patch =
      self->options.patch != NULL ? hbx_plugin_name_from_path (self->options.patch) : NULL;
  HbxPluginLoad load = { 0 };
  gboolean overtaken = FALSE;

  self->order = hbx_load_order_new (NULL);
  hbx_data_cache_set_plugins (self->cache, self->order->files);
  for (guint i = 0; i < active->len && !g_cancellable_is_cancelled (cancellable); i++) {
    const HbxListedPlugin *plugin = active->pdata[i];
    HbxPluginFile *file;

    hbx_data_tree_add_plugin (hbx_setup_get_tree (self), plugin->file->name);
    if (patch != NULL && hbx_data_name_equal (patch, plugin->file->name)) {
      self->patch_active = TRUE;
      continue;
    }
    watch (self, plugin->file->path);
    file = read_plugin (self, plugin, lookup, &load);
    g_ptr_array_add (self->order->files, file);
    if (self->patch_active && file->records->len > 0 && !overtaken) {
      overtaken = TRUE;
      hbx_findings_add (self->findings, HBX_RULE_PATCH_NOT_LAST, HBX_SEVERITY_WARNING,
                        _ ("%s has Body Part Data, and loads after the patch %s"), file->name,
                        patch)
          ->plugin = g_intern_string (patch);
    }
  }
}

static char *
dup_title (const HbxSetup *self)
{
  const char *game = hbx_game_get_title (self->game);
  g_autofree char *profile =
      self->profiles != NULL ? g_filename_display_name (self->options.profile) : NULL;

  return profile != NULL ? g_strdup_printf ("%s (%s)", profile, game) : g_strdup (game);
}

static void
fill (Reading *self, GCancellable *cancellable)
{
  HbxSetup *setup = self->setup;
  g_autoptr (HbxPluginList) list = NULL;
  g_auto (GStrv) hint = NULL;
  HbxLayerTable *layers;

  setup->title = dup_title (setup);
  read_lists (self);
  fill_tree (self);
  list = hbx_plugin_list_new (&self->lists, setup->findings);
  hint = read_list (self, self->profile, "archives.txt", HBX_ENCODING_UTF8, FALSE);
  hbx_archive_list_fill (&self->lists, list->active, (const char *const *) hint);
  read_plugins (setup, list->active, cancellable);
  setup->records = hbx_listed_records_new ((HbxPluginFile *const *) setup->order->files->pdata,
                                           setup->order->files->len);
  hbx_plugin_list_report_doubts (list, setup->records, setup->findings);
  layers = hbx_layer_table_new (setup->order->files);
  hbx_data_tree_set_layers (self->lists.tree, layers);
  hbx_layer_table_unref (layers);
}

HbxSetup *
hbx_setup_read (const HbxSetupOptions *options, GCancellable *cancellable, GError **error)
{
  g_autoptr (HbxSetup) self = g_atomic_rc_box_new0 (HbxSetup);
  g_auto (Reading) reading = { self };

  hbx_setup_options_copy (&self->options, options);
  self->findings = hbx_findings_new ();
  self->stamps = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (!find_folders (&reading, error)) {
    hbx_fail_in_file (error, options->folder);
    return NULL;
  }
  fill (&reading, cancellable);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&self);
}

static void
clear_setup (gpointer data)
{
  HbxSetup *self = data;

  hbx_setup_options_clear (&self->options);
  g_free (self->title);
  g_strfreev (self->profiles);
  g_free (self->data);
  g_free (self->own_mod);
  g_clear_pointer (&self->cache, hbx_data_cache_unref);
  g_clear_pointer (&self->order, hbx_load_order_unref);
  g_clear_pointer (&self->records, g_ptr_array_unref);
  g_array_unref (self->findings);
  g_hash_table_unref (self->stamps);
}

HBX_DEFINE_SHARED (HbxSetup, hbx_setup, clear_setup)

static gboolean
differs_cb (gpointer path, gpointer stamp, gpointer user_data)
{
  return !hbx_platform_stamp_equal (hbx_platform_stamp (path), *(const HbxFileStamp *) stamp);
}

gboolean
hbx_setup_is_stale (const HbxSetup *self)
{
  return g_hash_table_find (self->stamps, differs_cb, NULL) != NULL;
}

gboolean
hbx_setup_has_records (const HbxSetup *self, GError **error)
{
  return hbx_games[self->game].main_master != NULL ||
         hbx_fail (error, HBX_ERROR_IRRELEVANT, _ ("%s has no Body Part Data"),
                   hbx_game_get_title (self->game));
}

HbxPluginDocument *
hbx_setup_new_patch (const HbxSetup *self)
{
  HbxPluginDocument *patch = hbx_copy_new_patch (self->context);
  g_autofree char *name =
      self->options.patch != NULL ? g_filename_display_basename (self->options.patch) : NULL;

  if (name != NULL)
    hbx_document_set_title (HBX_DOCUMENT (patch), name);
  return patch;
}
