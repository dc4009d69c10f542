/* Overriding records in a patch, or in another open plugin. */
#pragma once

#include "hbx-listed-record.h"
#include "hbx-part-grid.h"

/* Asks where @listed should go, which are one or more HbxListedRecord of @document, in its order.
 * With @grid, the target opens in its All Parts view with the same filter. */
void hbx_override_flow_run (GtkWidget *widget, HbxPluginDocument *document, GPtrArray *listed,
                            HbxPartGrid *grid);
/* The same for HbxPluginRecord. It explains that there is nothing to do if all are deleted, or
 * there are none. */
void hbx_override_flow_run_own (GtkWidget *widget, HbxPluginDocument *document, GPtrArray *records,
                                HbxPartGrid *grid);
