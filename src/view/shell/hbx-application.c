#include "hbx-application.h"

#include <glib/gi18n.h>

#include "hbx-accessible-names.h"
#include "hbx-desktop.h"
#include "hbx-dialogs.h"
#include "hbx-installation.h"
#include "hbx-open-flow.h"
#include "hbx-recover-flow.h"
#include "hbx-settings.h"
#include "hbx-undo-bar.h"
#include "hbx-window-actions.h"

/* Light or dark, as the setting "style" says. */

#define PREFER_DARK "gtk-application-prefer-dark-theme"

/* One for the process, as GtkSettings is. */
static struct {
  GSettings *settings;
  gboolean gtk_dark;     /* by GTK's own configuration */
  gboolean desktop_dark; /* by the desktop's, which GTK 4.8 does not read */
  char *dark_theme;      /* set aside while the style is light */
} style;

/* A theme such as Adwaita-dark is dark whatever is preferred. */
static void
lighten_theme (GtkSettings *gtk, gboolean light)
{
  g_autofree char *theme = NULL;

  g_object_get (gtk, "gtk-theme-name", &theme, NULL);
  if (light && theme != NULL && g_str_has_suffix (theme, "-dark") && style.dark_theme == NULL) {
    style.dark_theme = g_strdup (theme);
    *strrchr (theme, '-') = '\0';
    g_object_set (gtk, "gtk-theme-name", theme, NULL);
  } else if (!light && style.dark_theme != NULL) {
    g_object_set (gtk, "gtk-theme-name", style.dark_theme, NULL);
    g_clear_pointer (&style.dark_theme, g_free);
  }
}

static void
apply (void)
{
  GtkSettings *gtk = gtk_settings_get_default ();
  g_autofree char *choice = g_settings_get_string (style.settings, "style");
  gboolean dark = g_str_equal (choice, "system") ? style.gtk_dark || style.desktop_dark
                                                 : g_str_equal (choice, "dark");
  gboolean was_dark;

  lighten_theme (gtk, g_str_equal (choice, "light"));
  g_object_get (gtk, PREFER_DARK, &was_dark, NULL);
  /* Setting it loads the theme again, even to the same value. */
  if (dark != was_dark)
    g_object_set (gtk, PREFER_DARK, dark, NULL);
}

static void
desktop_changed_cb (gboolean dark)
{
  style.desktop_dark = dark;
  apply ();
}

/* Applies the setting from now on, and adds the action "app.style" that changes it. */
static void
hbx_style_install (GApplication *application, GSettings *settings)
{
  g_autoptr (GAction) action = g_settings_create_action (settings, "style");

  g_action_map_add_action (G_ACTION_MAP (application), action);
  style.settings = settings;
  g_object_get (gtk_settings_get_default (), PREFER_DARK, &style.gtk_dark, NULL);
  g_signal_connect (settings, "changed::style", apply, NULL);
  apply ();
  hbx_desktop_follow_style (application, desktop_changed_cb);
}

#define EXIT_USAGE 2
#define CARRY_ON (-1)
#define RESOURCES "/dev/hitbox/Hitbox/"

struct _HbxApplication {
  GtkApplication parent_instance;

  char *root;
  HbxGameData *data;
};

G_DEFINE_FINAL_TYPE (HbxApplication, hbx_application, GTK_TYPE_APPLICATION)

static const GOptionEntry options[] = {
  { "game", 'g', 0, G_OPTION_ARG_STRING, NULL,
    N_ ("Treat the files as this game’s: oblivion, fallout3, falloutnv, skyrim, skyrimse or "
        "fallout4"),
    N_ ("GAME") },
  { "version", 0, 0, G_OPTION_ARG_NONE, NULL, N_ ("Show the version"), NULL },
  { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, NULL, NULL, N_ ("[FILE|FOLDER…]") },
  { NULL },
};

static const struct {
  const char *action;
  const char *keys[4];
} shortcuts[] = {
  { "win.open", { "<Control>o" } },
  { "win.open-folder", { "<Control><Shift>o" } },
  { "win.new-plugin", { "<Control>n" } },
  { "win.save", { "<Control>s" } },
  { "win.save-as", { "<Control><Shift>s" } },
  { "win.close-tab", { "<Control>w" } },
  { "window.close", { "<Control>q" } },
  { "win.undo", { "<Control>z" } },
  { "win.redo", { "<Control><Shift>z", "<Control>y" } },
  { "win.find", { "<Control>f" } },
  { "app.help", { "F1" } },
  { "win.shortcuts", { "<Control>question" } },
  { "win.step-tab(1)", { "<Control>Tab", "<Control>Page_Down" } },
  { "win.step-tab(-1)", { "<Control><Shift>Tab", "<Control>Page_Up" } },
};

HbxApplication *
hbx_application_new (const char *root)
{
  HbxApplication *self = g_object_new (HBX_TYPE_APPLICATION, "application-id", HBX_APP_ID, "flags",
                                       G_APPLICATION_HANDLES_COMMAND_LINE, NULL);

  self->root = g_strdup (root);
  return self;
}

static void
load_style (const char *name)
{
  g_autoptr (GtkCssProvider) provider = gtk_css_provider_new ();
  g_autofree char *path = g_strconcat (RESOURCES, name, NULL);

  gtk_css_provider_load_from_resource (provider, path);
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
hbx_application_startup (GApplication *application)
{
  g_auto (GStrv) names = g_resources_enumerate_children (RESOURCES, 0, NULL);

  g_set_application_name ("Hitbox");
  G_APPLICATION_CLASS (hbx_application_parent_class)->startup (application);
  hbx_desktop_adjust ();
  gtk_window_set_default_icon_name (HBX_APP_ID);
  hbx_settings_bind_game_data (HBX_APPLICATION (application)->data);
  hbx_accessible_names_install ();
  hbx_style_install (application, hbx_settings_get ());
  for (gsize i = 0; names[i] != NULL; i++)
    if (g_str_has_suffix (names[i], ".css"))
      load_style (names[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i].action,
                                           shortcuts[i].keys);
}

static HbxWindow *
get_window (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  if (window == NULL) {
    window = GTK_WINDOW (hbx_window_actions_new_window (HBX_APPLICATION (application)->data));
    gtk_window_set_application (window, GTK_APPLICATION (application));
    hbx_recover_flow_offer (HBX_WINDOW (window));
    hbx_undo_bar_offer_interrupted (HBX_WINDOW (window));
  }
  return HBX_WINDOW (window);
}

static void
hbx_application_activate (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (get_window (application)));
}

static void
help_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autofree char *path = hbx_installation_find_manual (HBX_APPLICATION (self)->root);

  hbx_dialog_show_file (GTK_WIDGET (get_window (self)), path);
}

static gboolean
read_game (GVariantDict *given, HbxGame *game, GError **error)
{
  const char *text;

  *game = HBX_GAME_DETECT;
  return !g_variant_dict_lookup (given, "game", "&s", &text) || hbx_game_parse (text, game, error);
}

static int
hbx_application_handle_local_options (GApplication *application, GVariantDict *given)
{
  HbxApplication *self = HBX_APPLICATION (application);
  g_autoptr (GError) error = NULL;
  HbxGame game;

  if (g_variant_dict_contains (given, "version")) {
    g_print ("hitbox %s\n", HBX_VERSION);
    return EXIT_SUCCESS;
  }
  if (read_game (given, &game, &error))
    hbx_settings_install (hbx_installation_open_settings (self->root, &error));
  if (error == NULL)
    return CARRY_ON;
  g_printerr ("hitbox: %s\n", error->message);
  return EXIT_USAGE;
}

static int
hbx_application_command_line (GApplication *application, GApplicationCommandLine *line)
{
  GVariantDict *given = g_application_command_line_get_options_dict (line);
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);
  g_autofree const char **names = NULL;
  HbxGame game;

  if (!read_game (given, &game, NULL))
    return EXIT_USAGE;
  g_variant_dict_lookup (given, G_OPTION_REMAINING, "^a&ay", &names);
  for (gsize i = 0; names != NULL && names[i] != NULL; i++) {
    g_autoptr (GFile) file = g_application_command_line_create_file_for_arg (line, names[i]);

    g_list_store_append (files, file);
  }
  hbx_open_flow_files (get_window (application), G_LIST_MODEL (files), game);
  hbx_application_activate (application);
  return EXIT_SUCCESS;
}

static void
hbx_application_finalize (GObject *object)
{
  HbxApplication *self = HBX_APPLICATION (object);

  g_free (self->root);
  g_clear_object (&self->data);
  hbx_settings_install (NULL);
  G_OBJECT_CLASS (hbx_application_parent_class)->finalize (object);
}

static void
hbx_application_class_init (HbxApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hbx_application_finalize;
  application_class->startup = hbx_application_startup;
  application_class->activate = hbx_application_activate;
  application_class->handle_local_options = hbx_application_handle_local_options;
  application_class->command_line = hbx_application_command_line;
}

static void
hbx_application_init (HbxApplication *self)
{
  self->data = hbx_game_data_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self), &(GActionEntry){ "help", help_cb }, 1,
                                   self);
  g_application_add_main_option_entries (G_APPLICATION (self), options);
  g_application_set_option_context_summary (
      G_APPLICATION (self),
      _ ("Edit the collision filters in meshes and the Body Part Data in plugins."));
}
