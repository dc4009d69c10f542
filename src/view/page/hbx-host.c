#include "hbx-host.h"

G_DEFINE_INTERFACE (HbxHost, hbx_host, GTK_TYPE_WINDOW)

static void
hbx_host_default_init (HbxHostInterface *iface)
{
}

HbxWorkspace *
hbx_host_get_workspace (GtkWidget *widget)
{
  gpointer root = gtk_widget_get_root (widget);

  return HBX_IS_HOST (root) ? HBX_HOST_GET_IFACE (root)->get_workspace (root) : NULL;
}

HbxPage *
hbx_host_show_document (GtkWidget *widget, HbxDocument *document)
{
  HbxHost *self = HBX_HOST (gtk_widget_get_root (widget));

  return HBX_HOST_GET_IFACE (self)->show_document (self, document);
}
