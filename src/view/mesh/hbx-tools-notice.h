/* Runs the inspector's tools and says what each did. It also offers to number a ragdoll's limbs. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_TOOLS_NOTICE (hbx_tools_notice_get_type ())
G_DECLARE_FINAL_TYPE (HbxToolsNotice, hbx_tools_notice, HBX, TOOLS_NOTICE, HbxPane)

/* Gives @button the menu of tools, and its ancestor @owner their actions, as "tools". */
void hbx_tools_notice_attach (HbxToolsNotice *self, GtkWidget *owner, GtkMenuButton *button);
