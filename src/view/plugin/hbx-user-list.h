/* Used By: the creatures and races that use a record, and a list of all to assign it to.
 *
 * The signal "chosen" follows the user's choice of one, whose skeleton and body are then wanted. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-plugin-record.h"
#include "hbx-users.h"

#define HBX_TYPE_USER_LIST (hbx_user_list_get_type ())
G_DECLARE_FINAL_TYPE (HbxUserList, hbx_user_list, HBX, USER_LIST, GtkBox)

/* @record may be NULL, and @users is NULL while they load. */
void hbx_user_list_show (HbxUserList *self, HbxPluginRecord *record, HbxUsers *users);

/* The selected one, or NULL. @female says which of a race's two skeletons is meant. */
const HbxUser *hbx_user_list_get_chosen (HbxUserList *self, gboolean *female);
void hbx_user_list_choose_none (HbxUserList *self);
