/* A bar over a folder's table for what else the folder is: a game setup, or one with plugins. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-folder.h"

#define HBX_TYPE_FOLDER_OFFER (hbx_folder_offer_get_type ())
G_DECLARE_FINAL_TYPE (HbxFolderOffer, hbx_folder_offer, HBX, FOLDER_OFFER, GtkBox)

void hbx_folder_offer_show_setup (HbxFolderOffer *self, const char *path, const char *description);
/* Call it after each change of @folder. */
void hbx_folder_offer_show_plugins (HbxFolderOffer *self, HbxFolder *folder);
