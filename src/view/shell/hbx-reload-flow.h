/* Reading a tab's file again. */
#pragma once

#include "hbx-tab.h"

/* In the background and without a question, for a tab whose document has a file. The document and
 * the page are replaced, and the game is kept. If the file cannot be read, or the document is
 * edited or saved meanwhile, the user is told and the tab stays as it was. */
void hbx_reload_flow_reload (HbxTab *tab);
