#include "hbx-plugin-watch.h"

#include "hbx-plugin-context.h"
#include "hbx-window.h"

struct _HbxPluginWatch {
  GtkWidget *widget;
  GCallback callback;
  GPtrArray *watched;
};

static void
watch (HbxPluginWatch *self, gpointer object, const char *signal)
{
  g_ptr_array_add (self->watched, g_object_ref (object));
  g_signal_connect_swapped (object, signal, self->callback, self->widget);
}

static void
watch_plugin (HbxPluginWatch *self, HbxPluginDocument *document)
{
  watch (self, document, "changed");
  watch (self, hbx_plugin_context_get (document), "changed");
}

HbxPluginWatch *
hbx_plugin_watch_new (GtkWidget *widget, HbxPluginDocument *document, GCallback callback)
{
  HbxPluginWatch *self = g_new (HbxPluginWatch, 1);
  GtkWidget *window = gtk_widget_get_ancestor (widget, HBX_TYPE_WINDOW);
  GtkWidget *notebook = gtk_widget_get_ancestor (widget, GTK_TYPE_NOTEBOOK);
  HbxTab *tab;

  *self = (HbxPluginWatch){ widget, callback, g_ptr_array_new_with_free_func (g_object_unref) };
  watch_plugin (self, document);
  if (window == NULL)
    return self;
  watch (self, notebook, "page-added");
  watch (self, notebook, "page-removed");
  for (int i = 0; (tab = hbx_window_get_tab (HBX_WINDOW (window), i)) != NULL; i++) {
    watch (self, tab, "changed");
    if (HBX_IS_PLUGIN_DOCUMENT (hbx_tab_get_document (tab)))
      watch_plugin (self, HBX_PLUGIN_DOCUMENT (hbx_tab_get_document (tab)));
  }
  return self;
}

void
hbx_plugin_watch_free (HbxPluginWatch *self)
{
  for (guint i = 0; i < self->watched->len; i++)
    g_signal_handlers_disconnect_by_data (self->watched->pdata[i], self->widget);
  g_ptr_array_unref (self->watched);
  g_free (self);
}
