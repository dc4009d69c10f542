/* The bar above a window's tabs that offers to undo the last batch, from either program, and shows
 * how that goes. It is built when it is first needed. */
#pragma once

#include "hbx-window.h"

/* Offers it if that batch was interrupted. */
void hbx_undo_bar_offer_interrupted (HbxWindow *window);
/* Offers it in any case. */
void hbx_undo_bar_offer (HbxWindow *window);
/* Undoes it at once if it is this process's own, and otherwise offers it. */
void hbx_undo_bar_undo_own (HbxWindow *window);
