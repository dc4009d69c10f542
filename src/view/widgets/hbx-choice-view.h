/* A choice on one line: its swatch, label and detail, and a tick. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-choice.h"

#define HBX_TYPE_CHOICE_VIEW (hbx_choice_view_get_type ())
G_DECLARE_FINAL_TYPE (HbxChoiceView, hbx_choice_view, HBX, CHOICE_VIEW, GtkBox)

HbxChoice *hbx_choice_view_get_choice (HbxChoiceView *self);
void hbx_choice_view_set_choice (HbxChoiceView *self, HbxChoice *choice, gboolean with_swatch);
void hbx_choice_view_set_ticked (HbxChoiceView *self, gboolean ticked);
