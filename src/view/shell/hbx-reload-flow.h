/* Reading a tab's file again. */
#pragma once

#include "hbx-tab.h"

/* In the background and without a question, for a tab whose document has a file. The document and
 * the page are replaced, and the game is kept. If the file cannot be read, or the document is
 * edited or saved meanwhile, the user is told and the tab stays as it was. */
void hbx_reload_flow_reload (HbxTab *tab);
/* The same for a plugin, with its unsaved edits applied to what is read. They stay unsaved. */
void hbx_reload_flow_carry (HbxTab *tab);
/* Shows the null-terminated @notes of hbx-carry.h, if there are any. */
void hbx_reload_flow_show_notes (GtkWidget *parent, GPtrArray *notes);
