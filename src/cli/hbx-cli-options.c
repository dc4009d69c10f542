
#include <glib/gi18n.h>

#include "hbx-cli.h"

#include "hbx-error.h"
#include "hbx-process.h"

static void
clear_arguments (HbxArguments *arguments)
{
  g_strfreev (arguments->operands);
  g_strfreev (arguments->where);
  g_strfreev (arguments->set);
  g_free (arguments->preset);
  g_free (arguments->like);
  g_free (arguments->like_body);
  g_free (arguments->like_groups);
  g_strfreev (arguments->data);
  g_strfreev (arguments->fix);
  g_free (arguments->output);
  hbx_setup_options_clear (&arguments->setup_options);
  g_clear_pointer (&arguments->setup, hbx_setup_unref);
  g_clear_object (&arguments->read.data);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxArguments, clear_arguments)

/* Text is taken as a "file name", since GOption converts any other from the locale's encoding. */
static void
add_options (GOptionContext *context, guint options, HbxArguments *to, char **game, char **encoding,
             char **language, gboolean *help)
{
  const struct {
    guint option; /* 0 for every command */
    GOptionEntry entry[2];
  } all[] = {
    { HBX_OPTION_WHERE,
      { { "where", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->where,
          N_ ("Only where this holds; also with != < <= > >=, and * matches any text"),
          N_ ("FIELD=VALUE") } } },
    { HBX_OPTION_SET,
      { { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->set,
          N_ ("Give a field this value; *= and += change a quantity, such as a mass"),
          N_ ("FIELD=VALUE") } } },
    { HBX_OPTION_PRESET,
      { { "preset", 0, 0, G_OPTION_ARG_FILENAME, &to->preset,
          N_ ("Set layer and physics: static, animated, clutter, weapon, props, limb or "
              "noncollidable"),
          N_ ("NAME") } } },
    { HBX_OPTION_LIKE,
      { { "like", 0, 0, G_OPTION_ARG_FILENAME, &to->like,
          N_ ("Take the layer, physics, mass and object flags of this mesh’s body"),
          N_ ("MESH") } } },
    { HBX_OPTION_LIKE,
      { { "like-body", 0, 0, G_OPTION_ARG_FILENAME, &to->like_body,
          N_ ("The block of that body, if the mesh has several"), N_ ("BLOCK") } } },
    { HBX_OPTION_LIKE,
      { { "like-groups", 0, 0, G_OPTION_ARG_FILENAME, &to->like_groups,
          N_ ("Take these instead: any of layer,physics,mass,flags,bits,material,bsx"),
          N_ ("LIST") } } },
    { HBX_OPTION_FIX,
      { { "fix", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->fix,
          N_ ("Mend what this rule finds in meshes"), N_ ("RULE") } } },
    { HBX_OPTION_OUTPUT,
      { { "output", 'o', 0, G_OPTION_ARG_FILENAME, &to->output,
          N_ ("Write here; a folder if several files are written"), N_ ("OUT") } } },
    { HBX_OPTION_IN_PLACE,
      { { "in-place", 0, 0, G_OPTION_ARG_NONE, &to->in_place,
          N_ ("Change the files themselves") } } },
    { HBX_OPTION_DRY_RUN,
      { { "dry-run", 0, 0, G_OPTION_ARG_NONE, &to->dry_run,
          N_ ("Say what would change, and write nothing") } } },
    { HBX_OPTION_DATA,
      { { "data", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->data,
          N_ ("Look for masters, skeletons and string tables here; later folders win"),
          N_ ("DIR") } } },
    { HBX_OPTION_DATA,
      { { "encoding", 0, 0, G_OPTION_ARG_FILENAME, encoding,
          N_ ("The text in plugins: 1252, 1250, 1251 or UTF-8"), N_ ("NAME") } } },
    { HBX_OPTION_DATA,
      { { "language", 0, 0, G_OPTION_ARG_FILENAME, language,
          N_ ("The string table and code page of plugins, such as german or russian"),
          N_ ("NAME") } } },
    { HBX_OPTION_SETUP,
      { { "setup", 0, 0, G_OPTION_ARG_FILENAME, &to->setup_options.folder,
          N_ ("Work on what wins in this game’s folder or instance of Mod Organizer 2"),
          N_ ("DIR") } } },
    { HBX_OPTION_SETUP,
      { { "profile", 0, 0, G_OPTION_ARG_FILENAME, &to->setup_options.profile,
          N_ ("The instance’s profile, in place of the one that is selected"), N_ ("NAME") } } },
    { HBX_OPTION_SETUP,
      { { "game-folder", 0, 0, G_OPTION_ARG_FILENAME, &to->setup_options.game_folder,
          N_ ("The instance’s game, which holds Data"), N_ ("DIR") } } },
    { HBX_OPTION_SETUP,
      { { "local", 0, 0, G_OPTION_ARG_FILENAME, &to->setup_options.local,
          N_ ("The folder with the setup’s plugins.txt"), N_ ("DIR") } } },
    { HBX_OPTION_SETUP,
      { { "documents", 0, 0, G_OPTION_ARG_FILENAME, &to->setup_options.documents,
          N_ ("The folder with the game’s ini"), N_ ("DIR") } } },
    { HBX_OPTION_CONFLICTS,
      { { "conflicts", 0, 0, G_OPTION_ARG_NONE, &to->conflicts,
          N_ ("Only the records whose winner drops another plugin’s change") } } },
    { HBX_OPTION_MERGE,
      { { "merge", 0, 0, G_OPTION_ARG_NONE, &to->merge,
          N_ ("Keep every plugin’s changes; where two change one field, the later wins") } } },
    { HBX_OPTION_WITH_SETUPS,
      { { "with-setups", 0, 0, G_OPTION_ARG_NONE, &to->with_setups,
          N_ ("Write the sample setups too") } } },
    { HBX_OPTION_JSON,
      { { "json", 0, 0, G_OPTION_ARG_NONE, &to->json, N_ ("Print JSON, one object a line") } } },
    { HBX_OPTION_CSV,
      { { "csv", 0, 0, G_OPTION_ARG_NONE, &to->csv,
          N_ ("Print a table for a spreadsheet, with a row for each body part") } } },
    { HBX_OPTION_GAME,
      { { "game", 0, 0, G_OPTION_ARG_FILENAME, game,
          N_ ("oblivion, fallout3, falloutnv, skyrim, skyrimse or fallout4"), N_ ("GAME") } } },
    { 0, { { "help", 'h', 0, G_OPTION_ARG_NONE, help, N_ ("Show this help") } } },
    { 0, { { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &to->operands } } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
    if (all[i].option == 0 || (all[i].option & options))
      g_option_context_add_main_entries (context, all[i].entry, GETTEXT_PACKAGE);
}

static HbxExit
print_help (const HbxCommand *command, GOptionContext *context)
{
  g_autofree char *help = g_option_context_get_help (context, TRUE, NULL);
  g_auto (GStrv) examples = g_strsplit (command->examples, "\n", -1);

  hbx_cli_write (help);
  hbx_cli_say ("%s", _ ("Examples:"));
  for (GStrv example = examples; *example != NULL; example++)
    hbx_cli_say ("  hitbox-cli %s", *example);
  return HBX_EXIT_DONE;
}

static void
mend_paths (HbxArguments *arguments)
{
  hbx_process_mend_path (&arguments->output);
  hbx_process_mend_path (&arguments->like);
  for (GStrv path = arguments->operands; *path != NULL; path++)
    hbx_process_mend_path (path);
  for (GStrv path = arguments->data; path != NULL && *path != NULL; path++)
    hbx_process_mend_path (path);
  hbx_process_mend_path (&arguments->setup_options.folder);
  hbx_process_mend_path (&arguments->setup_options.game_folder);
  hbx_process_mend_path (&arguments->setup_options.local);
  hbx_process_mend_path (&arguments->setup_options.documents);
}

static HbxExit
check_folder (const char *path)
{
  return path == NULL || g_file_test (path, G_FILE_TEST_IS_DIR)
             ? HBX_EXIT_DONE
             : hbx_cli_fail (_ ("%s: not a folder"), path);
}

/* `check` prints the findings as its result, where it is about the whole setup. */
static HbxExit
read_setup (const HbxCommand *command, HbxArguments *arguments)
{
  HbxSetupOptions *options = &arguments->setup_options;
  gboolean is_whole = arguments->operands[0] == NULL;
  g_autoptr (GError) error = NULL;
  HbxSetup *setup;

  if (check_folder (options->local) != HBX_EXIT_DONE ||
      check_folder (options->documents) != HBX_EXIT_DONE)
    return HBX_EXIT_FAILED;
  if (arguments->in_place)
    return hbx_cli_fail (
        "%s",
        _ ("a setup’s mods are never changed in place; give -o a mod or a patch of your own"));
  options->game = arguments->read.game;
  options->text = arguments->read.text;
  options->patch = is_whole ? g_strdup (arguments->output) : NULL;
  setup = arguments->setup = hbx_setup_read (options, NULL, &error);
  if (g_error_matches (error, HBX_SETUP_ERROR, HBX_SETUP_ERROR_NO_GAME))
    return hbx_cli_fail (_ ("%s; give --game-folder DIR"), error->message);
  if (setup == NULL)
    return hbx_cli_report (NULL, error);
  for (guint i = 0; !(is_whole && command == &hbx_command_check) && i < setup->findings->len; i++) {
    const HbxFinding *finding = &g_array_index (setup->findings, HbxFinding, i);

    hbx_cli_fail ("%s: %s", _ (hbx_severity_get_name (finding->severity)), finding->message);
  }
  if (!setup->has_list && options->local == NULL && setup->profiles == NULL)
    hbx_cli_fail ("%s", _ ("give the folder with plugins.txt as --local DIR"));
  arguments->read.game = setup->game;
  arguments->read.text = setup->context.choice;
  return HBX_EXIT_DONE;
}

/* Reads any setup, and says where plugins find their masters. */
static HbxExit
find_data (const HbxCommand *command, HbxArguments *arguments)
{
  const HbxSetupOptions *options = &arguments->setup_options;
  HbxDataCache *cache;

  for (GStrv folder = arguments->data; folder != NULL && *folder != NULL; folder++)
    if (check_folder (*folder) != HBX_EXIT_DONE)
      return HBX_EXIT_FAILED;
  if (options->folder == NULL && (options->profile != NULL || options->game_folder != NULL ||
                                  options->local != NULL || options->documents != NULL))
    return hbx_cli_fail ("%s",
                         _ ("--profile, --game-folder, --local and --documents need --setup DIR"));
  if (options->folder != NULL && read_setup (command, arguments) != HBX_EXIT_DONE)
    return HBX_EXIT_FAILED;
  for (HbxGame each = 0; each < HBX_N_GAMES; each++)
    hbx_game_data_set_folders (arguments->read.data, each, (const char *const *) arguments->data);
  cache = arguments->setup != NULL ? hbx_data_cache_ref (arguments->setup->cache)
                                   : hbx_data_cache_new (NULL);
  hbx_game_data_freeze (arguments->read.data, cache);
  hbx_data_cache_unref (cache);
  return HBX_EXIT_DONE;
}

GArray *
hbx_cli_collect (const HbxArguments *arguments)
{
  const char *const *paths = (const char *const *) arguments->operands;
  GArray *inputs;

  if (arguments->setup == NULL)
    return hbx_inputs_collect (paths, NULL);
  inputs = hbx_data_tree_collect (hbx_setup_get_tree (arguments->setup), paths, NULL);
  if (arguments->output != NULL)
    hbx_data_tree_guard_folder (hbx_setup_get_tree (arguments->setup), arguments->output, inputs);
  return inputs;
}

HbxExit
hbx_cli_run (const HbxCommand *command, GStrv *args)
{
  g_autofree char *name = g_strconcat ("hitbox-cli ", command->name, NULL);
  g_autoptr (GOptionContext) context = g_option_context_new (command->usage);
  g_auto (HbxArguments) arguments = { .read = { HBX_GAME_DETECT, HBX_NO_TEXT_CHOICE,
                                                hbx_game_data_new () } };
  g_autoptr (GError) error = NULL;
  g_autofree char *game = NULL;
  g_autofree char *encoding = NULL;
  g_autofree char *language = NULL;
  gboolean help = FALSE;
  guint count;

  g_set_prgname (name);
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_set_summary (context, _ (command->summary));
  add_options (context, command->options, &arguments, &game, &encoding, &language, &help);
  if (!g_option_context_parse_strv (context, args, &error))
    return hbx_cli_fail (_ ("%s; see “%s --help”"), error->message, name);
  if (help)
    return print_help (command, context);

  if (arguments.operands == NULL)
    arguments.operands = g_new0 (char *, 1);
  mend_paths (&arguments);
  count = g_strv_length (arguments.operands);
  if ((count < command->min_operands && arguments.setup_options.folder == NULL) ||
      count > command->max_operands)
    return hbx_cli_fail (_ ("usage: %s %s"), name, command->usage);
  if ((game != NULL && !hbx_game_parse (game, &arguments.read.game, &error)) ||
      (encoding != NULL && !hbx_encoding_parse (encoding, &arguments.read.text.encoding, &error)) ||
      (language != NULL && !hbx_language_parse (language, &arguments.read.text.language, &error)))
    return hbx_cli_report (NULL, error);
  if (find_data (command, &arguments) != HBX_EXIT_DONE)
    return HBX_EXIT_FAILED;
  if (command != &hbx_command_undo)
    hbx_cli_mention_interrupted ();
  return command->run (&arguments);
}

gboolean
hbx_cli_check_record_keys (const HbxEdit *edit, GError **error)
{
  return hbx_edit_check_keys (edit, error) &&
         (hbx_edit_check_kind (edit, HBX_FILE_PLUGIN, NULL) ||
          hbx_fail (error, HBX_ERROR_VALUE,
                    _ ("those fields belong to meshes; give a path inside Data, such as meshes")));
}
