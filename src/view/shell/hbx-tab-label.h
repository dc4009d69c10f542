/* A tab's handle: its marked title and a close button. A middle click closes it too. */
#pragma once

#include "hbx-tab.h"

#define HBX_TYPE_TAB_LABEL (hbx_tab_label_get_type ())
G_DECLARE_FINAL_TYPE (HbxTabLabel, hbx_tab_label, HBX, TAB_LABEL, GtkBox)

/* Holds no reference to @tab, with which it leaves the notebook. */
GtkWidget *hbx_tab_label_new (HbxTab *tab);
