#include "hbx-game-button.h"

#include <glib/gi18n.h>

#include "hbx-object.h"
#include "hbx-plugin-document.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxGameButton {
  GtkBox parent_instance;

  GtkMenuButton *button;
  GSimpleAction *action;
  GSimpleAction *encoding;
  GSimpleAction *language;
  HbxDocument *document;
};

G_DEFINE_FINAL_TYPE (HbxGameButton, hbx_game_button, GTK_TYPE_BOX)

static void
show_game (HbxGameButton *self)
{
  HbxGame game = hbx_document_get_game (self->document);
  g_autofree char *name = g_strdup_printf (_ ("Game: %s"), hbx_game_get_title (game));

  gtk_menu_button_set_label (self->button, name);
  hbx_widget_set_accessible_name (self->button, name);
  g_simple_action_set_state (self->action, g_variant_new_int32 (game));
  if (HBX_IS_PLUGIN_DOCUMENT (self->document)) {
    HbxTextContext context =
        hbx_plugin_document_get_text_context (HBX_PLUGIN_DOCUMENT (self->document));

    g_simple_action_set_state (self->encoding, g_variant_new_int32 (context.encoding));
    g_simple_action_set_state (self->language, g_variant_new_int32 (context.language));
  }
}

static void
list_encodings (GMenu *menu)
{
  static const char *const labels[HBX_N_ENCODINGS] = {
    [HBX_ENCODING_1252] = N_ ("Western (Windows-1252)"),
    [HBX_ENCODING_1250] = N_ ("Central European (Windows-1250)"),
    [HBX_ENCODING_1251] = N_ ("Cyrillic (Windows-1251)"),
    [HBX_ENCODING_UTF8] = N_ ("Unicode (UTF-8)"),
  };
  g_autoptr (GMenu) section = g_menu_new ();

  for (int encoding = 0; encoding < HBX_N_ENCODINGS; encoding++) {
    g_autofree char *action = g_strdup_printf ("game.encoding(%d)", encoding);

    g_menu_append (section, _ (labels[encoding]), action);
  }
  g_menu_append_section (menu, _ ("Text Encoding"), G_MENU_MODEL (section));
}

static void
list_languages (GMenu *menu)
{
  g_autoptr (GMenu) submenu = g_menu_new ();
  g_autoptr (GMenu) section = g_menu_new ();

  for (HbxLanguage language = 0; language < HBX_N_LANGUAGES; language++) {
    g_autofree char *action = g_strdup_printf ("game.language(%d)", language);

    g_menu_append (submenu, hbx_language_get_title (language), action);
  }
  g_menu_append_submenu (section, _ ("Language"), G_MENU_MODEL (submenu));
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
}

static void
list_games (HbxGameButton *self)
{
  gboolean plugin = hbx_document_get_kind (self->document) == HBX_FILE_PLUGIN;
  g_autoptr (GMenu) menu = g_menu_new ();

  for (HbxGame game = 0; game < HBX_N_GAMES; game++) {
    g_autofree char *action = g_strdup_printf ("game.choose(%d)", game);
    g_autofree char *label = game == hbx_document_get_detected_game (self->document)
                                 ? g_strdup_printf (_ ("%s (detected)"), hbx_game_get_title (game))
                                 : g_strdup (hbx_game_get_title (game));

    if (!plugin || hbx_games[game].main_master != NULL)
      g_menu_append (menu, label, action);
  }
  if (plugin) {
    list_languages (menu);
    list_encodings (menu);
  }
  /* A popover keeps the page of a submenu that is removed, so the whole menu is replaced. */
  hbx_menu_button_set_menu (self->button, G_MENU_MODEL (menu), GTK_ALIGN_FILL);
}

void
hbx_game_button_set_document (HbxGameButton *self, HbxDocument *document)
{
  if (self->document == document)
    return;
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_set_object (&self->document, document);
  gtk_widget_set_visible (GTK_WIDGET (self), document != NULL);
  if (document == NULL)
    return;
  HBX_CONNECT (document, "changed", show_game, self);
  list_games (self);
  show_game (self);
}

static void
choose_cb (HbxGameButton *self, GVariant *game)
{
  if (self->document != NULL)
    hbx_document_set_game (self->document, g_variant_get_int32 (game));
}

static void
encoding_cb (HbxGameButton *self, GVariant *encoding)
{
  if (self->document != NULL)
    hbx_document_set_text_choice (
        self->document, (HbxTextChoice){ g_variant_get_int32 (encoding),
                                         hbx_document_get_text_choice (self->document).language });
}

/* A language brings its own encoding. */
static void
language_cb (HbxGameButton *self, GVariant *language)
{
  if (self->document != NULL)
    hbx_document_set_text_choice (
        self->document, (HbxTextChoice){ HBX_ENCODING_USUAL, g_variant_get_int32 (language) });
}

static GSimpleAction *
add_choice (HbxGameButton *self, GSimpleActionGroup *group, const char *name, GCallback callback)
{
  GSimpleAction *action =
      g_simple_action_new_stateful (name, G_VARIANT_TYPE_INT32, g_variant_new_int32 (0));

  g_signal_connect_swapped (action, "change-state", callback, self);
  g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
  return action;
}

static void
hbx_game_button_finalize (GObject *object)
{
  HbxGameButton *self = HBX_GAME_BUTTON (object);

  g_clear_object (&self->action);
  g_clear_object (&self->encoding);
  g_clear_object (&self->language);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (hbx_game_button_parent_class)->finalize (object);
}

static void
hbx_game_button_class_init (HbxGameButtonClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_game_button_finalize;
  HBX_TEMPLATE (klass, "hbx-game-button.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxGameButton, button);
}

static void
hbx_game_button_init (HbxGameButton *self)
{
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->action = add_choice (self, group, "choose", G_CALLBACK (choose_cb));
  self->encoding = add_choice (self, group, "encoding", G_CALLBACK (encoding_cb));
  self->language = add_choice (self, group, "language", G_CALLBACK (language_cb));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "game", G_ACTION_GROUP (group));
}
