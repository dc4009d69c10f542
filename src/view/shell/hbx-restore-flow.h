/* Restore Earlier Version: the list of a file's kept versions, and putting one back. */
#pragma once

#include "hbx-tab.h"

/* The tab's document must have a file. */
void hbx_restore_flow_choose (HbxTab *tab);
