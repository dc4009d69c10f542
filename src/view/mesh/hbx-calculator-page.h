/* The filter calculator: the inspector with no file, beside a palette of a game's layers. */
#pragma once

#include "hbx-page.h"

#define HBX_TYPE_CALCULATOR_PAGE (hbx_calculator_page_get_type ())
G_DECLARE_FINAL_TYPE (HbxCalculatorPage, hbx_calculator_page, HBX, CALCULATOR_PAGE, HbxPage)
