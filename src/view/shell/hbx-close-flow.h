/* Closing without losing work. A save under way is waited for, and each modified document is asked
 * about. Nothing closes until all are settled, so a cancel or a failed save leaves every tab. */
#pragma once

#include "hbx-window.h"

void hbx_close_flow_tab (HbxTab *tab);
void hbx_close_flow_window (HbxWindow *window);
