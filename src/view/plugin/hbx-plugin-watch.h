/* Hears of any change to the plugins that are open in a window, or to their masters. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-plugin-document.h"

typedef struct _HbxPluginWatch HbxPluginWatch;

/* Calls @callback with @widget when @document or a tab of @widget's window changes, comes or goes.
 * A tab that comes later is not followed: make a new watch then. */
HbxPluginWatch *hbx_plugin_watch_new (GtkWidget *widget, HbxPluginDocument *document,
                                      GCallback callback);
void hbx_plugin_watch_free (HbxPluginWatch *self);
