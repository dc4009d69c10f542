/* The contents of one tab. A subclass has one child, or a template whose top level has one. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-workspace.h"

#define HBX_TYPE_PAGE (hbx_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (HbxPage, hbx_page, HBX, PAGE, GtkWidget)

struct _HbxPageClass {
  GtkWidgetClass parent_class;

  /* Optional. The files at @paths were written or removed, by any tab. */
  void (*files_written) (HbxPage *self, const char *const *paths);
  /* Optional. Other programs may have changed files. */
  void (*check_files) (HbxPage *self);
};

/* The construct-only property "document"; NULL for a page that edits no file. */
HbxDocument *hbx_page_get_document (HbxPage *self);

/* Moves the focus to the search box that is on show, if there is one. */
void hbx_page_find (HbxPage *self);

void hbx_page_files_written (HbxPage *self, const char *const *paths);

void hbx_page_check_files (HbxPage *self);

/* Alt and its number shows each view of @switcher, and its button says so. */
void hbx_page_add_view_keys (HbxPage *self, GtkStackSwitcher *switcher);

/* The property "busy", which a page sets while it writes files and so must not be closed. */
gboolean hbx_page_get_busy (HbxPage *self);

/* What a page may ask of the window that holds it, without knowing that window. */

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
