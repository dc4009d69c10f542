/* What a page may ask of the window that holds it, without knowing that window. */
#pragma once

#include "hbx-page.h"
#include "hbx-workspace.h"

#define HBX_TYPE_HOST (hbx_host_get_type ())
G_DECLARE_INTERFACE (HbxHost, hbx_host, HBX, HOST, GtkWindow)

struct _HbxHostInterface {
  GTypeInterface parent_iface;

  HbxWorkspace *(*get_workspace) (HbxHost *self);
  /* Shows @document's tab, a new one if need be, and returns its page. */
  HbxPage *(*show_document) (HbxHost *self, HbxDocument *document);
};

/* @widget is any in the window. NULL if that is no host. */
HbxWorkspace *hbx_host_get_workspace (GtkWidget *widget);
HbxPage *hbx_host_show_document (GtkWidget *widget, HbxDocument *document);
