/* The "win." actions behind the window's buttons, menus and shortcuts. */
#pragma once

#include "hbx-window.h"

void hbx_window_actions_install (HbxWindow *window);

/* Enables those that apply to the current tab. */
void hbx_window_actions_update (HbxWindow *window);
