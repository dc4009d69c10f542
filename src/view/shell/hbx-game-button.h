/* Shows a document's game, with a menu that changes it and names the one that was detected. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-document.h"

#define HBX_TYPE_GAME_BUTTON (hbx_game_button_get_type ())
G_DECLARE_FINAL_TYPE (HbxGameButton, hbx_game_button, HBX, GAME_BUTTON, GtkBox)

/* With NULL the button is hidden. */
void hbx_game_button_set_document (HbxGameButton *self, HbxDocument *document);
