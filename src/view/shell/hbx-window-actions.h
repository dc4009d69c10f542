/* What the window does: the "win." actions behind its buttons, menus and shortcuts, dropped files,
 * and closing. Each leads to a flow. */
#pragma once

#include "hbx-window.h"

/* A window that has all of these. */
HbxWindow *hbx_window_actions_new_window (HbxGameData *data);
