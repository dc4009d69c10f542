/* Restore Earlier Version: the list of a file's kept versions, and putting one back. */
#pragma once

#include "hbx-window.h"

/* The tab's document must have a file. */
void hbx_restore_flow_choose (HbxTab *tab);

/* Says how much all kept versions take, and offers to remove them. */
void hbx_restore_flow_show_store (HbxWindow *window);
