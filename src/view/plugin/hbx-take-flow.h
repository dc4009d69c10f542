/* Taking over one line of a comparison: a field, a part, or a part's absence. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-comparison.h"
#include "hbx-plugin-document.h"

/* One undo step in @document, which has @record. A refusal is explained over @widget. */
void hbx_take_flow_run (GtkWidget *widget, HbxPluginDocument *document, HbxPluginRecord *record,
                        HbxVersion from, HbxComparisonLine *line);
