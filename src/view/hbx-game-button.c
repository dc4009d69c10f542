#include "hbx-game-button.h"

#include <glib/gi18n.h>

struct _HbxGameButton {
  GtkBox parent_instance;

  GtkMenuButton *button;
  GMenu *games;
  GSimpleAction *action;
  HbxDocument *document;
};

G_DEFINE_FINAL_TYPE (HbxGameButton, hbx_game_button, GTK_TYPE_BOX)

static void
show_game (HbxGameButton *self)
{
  HbxGame game = hbx_document_get_game (self->document);
  g_autofree char *name = g_strdup_printf (_ ("Game: %s"), hbx_game_get_title (game));

  gtk_menu_button_set_label (self->button, name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
  g_simple_action_set_state (self->action, g_variant_new_int32 (game));
}

static void
list_games (HbxGameButton *self)
{
  /* Oblivion has no Body Part Data. */
  gboolean plugin = hbx_document_get_kind (self->document) == HBX_FILE_PLUGIN;

  g_menu_remove_all (self->games);
  for (HbxGame game = plugin ? HBX_GAME_FALLOUT3 : HBX_GAME_OBLIVION; game < HBX_N_GAMES; game++) {
    g_autofree char *action = g_strdup_printf ("game.choose(%d)", game);
    g_autofree char *label = game == hbx_document_get_detected_game (self->document)
                                 ? g_strdup_printf (_ ("%s (detected)"), hbx_game_get_title (game))
                                 : g_strdup (hbx_game_get_title (game));

    g_menu_append (self->games, label, action);
  }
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
  g_signal_connect_object (document, "notify::game", G_CALLBACK (show_game), self,
                           G_CONNECT_SWAPPED);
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
hbx_game_button_finalize (GObject *object)
{
  HbxGameButton *self = HBX_GAME_BUTTON (object);

  g_clear_object (&self->action);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (hbx_game_button_parent_class)->finalize (object);
}

static void
hbx_game_button_class_init (HbxGameButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hbx_game_button_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-game-button.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxGameButton, button);
  gtk_widget_class_bind_template_child (widget_class, HbxGameButton, games);
}

static void
hbx_game_button_init (HbxGameButton *self)
{
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->action =
      g_simple_action_new_stateful ("choose", G_VARIANT_TYPE_INT32, g_variant_new_int32 (0));
  g_signal_connect_swapped (self->action, "change-state", G_CALLBACK (choose_cb), self);
  g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (self->action));
  gtk_widget_insert_action_group (GTK_WIDGET (self), "game", G_ACTION_GROUP (group));
}
