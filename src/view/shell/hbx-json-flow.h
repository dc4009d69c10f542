/* Export JSON and Import JSON, for a tab that has a document. */
#pragma once

#include "hbx-tab.h"

void hbx_json_flow_export (HbxTab *tab);
void hbx_json_flow_import (HbxTab *tab);
