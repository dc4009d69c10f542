/* Overriding records in a patch, or in another open plugin. */
#pragma once

#include "hbx-page.h"

/* Is given the target's page once that is shown, if @object is not NULL and still exists. */
typedef void (*HbxOverrideShownFunc) (HbxPage *page, GObject *object);

/* Asks where @versions (HbxVersion) should go, which are of @document or its masters. It explains
 * that there is nothing to do if all are deleted, or there are none. */
void hbx_override_flow_run (GtkWidget *widget, HbxPluginDocument *document, const GArray *versions,
                            HbxOverrideShownFunc shown, GObject *object);
/* The same for HbxPluginRecord. */
void hbx_override_flow_run_own (GtkWidget *widget, HbxPluginDocument *document, GPtrArray *records,
                                HbxOverrideShownFunc shown, GObject *object);
