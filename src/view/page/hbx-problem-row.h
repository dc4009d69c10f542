/* One finding in the Problems pane. Its buttons activate "problems.fix" (position, HbxFix). */
#pragma once

#include <gtk/gtk.h>

#include "hbx-finding.h"

#define HBX_TYPE_PROBLEM_ROW (hbx_problem_row_get_type ())
G_DECLARE_FINAL_TYPE (HbxProblemRow, hbx_problem_row, HBX, PROBLEM_ROW, GtkBox)

/* Shows the HbxProblem of @item, whose child the row is. */
void hbx_problem_row_show (HbxProblemRow *self, GtkListItem *item);

/* Gives @image the icon of @severity, or a tick for one past the last. */
void hbx_severity_show (GtkImage *image, HbxSeverity severity);
