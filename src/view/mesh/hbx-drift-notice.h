/* Says that a selected body's two filters differ, and lets the user pick the one to keep. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_DRIFT_NOTICE (hbx_drift_notice_get_type ())
G_DECLARE_FINAL_TYPE (HbxDriftNotice, hbx_drift_notice, HBX, DRIFT_NOTICE, HbxPane)
