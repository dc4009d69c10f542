/* Opening a game setup in a tab, with the questions on the way. */
#pragma once

#include "hbx-samples.h"
#include "hbx-window.h"

/* @profile and @patch may be NULL. A setup that is open has its tab selected, or with another
 * @patch replaced. */
void hbx_setup_flow_open (HbxWindow *window, const char *folder, const char *profile,
                          const char *patch);
/* Asks which. */
void hbx_setup_flow_choose (HbxWindow *window);
void hbx_setup_flow_sample (HbxWindow *window, HbxSampleSetup sample);

/* Gives the setup in @tab its @patch as that has been read again. */
void hbx_setup_flow_replace_patch (HbxTab *tab, HbxPluginDocument *patch);
