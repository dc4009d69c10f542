/* Saving a tab's document in the background, with the questions and messages on the way. */
#pragma once

#include "hbx-tab.h"

/* @saved is FALSE after a cancel or a failure, which the user has then been told of. */
typedef void (*HbxSavedFunc) (gboolean saved, gpointer user_data);

/* Asks for a name if the document has no file, or for a folder if it is a member of an archive. A
 * setup's patch and meshes are offered their own mod. @callback may be NULL. */
void hbx_save_flow_save (HbxTab *tab, HbxSavedFunc callback, gpointer user_data);
void hbx_save_flow_save_as (HbxTab *tab);

/* Offers what can still be done with the edits of a large plugin whose file has changed or gone. */
void hbx_save_flow_carry (HbxTab *tab);
