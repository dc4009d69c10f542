/* The contents of one tab. A subclass has one child, or a template whose top level has one. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-document.h"

#define HBX_TYPE_PAGE (hbx_page_get_type ())
G_DECLARE_DERIVABLE_TYPE (HbxPage, hbx_page, HBX, PAGE, GtkWidget)

struct _HbxPageClass {
  GtkWidgetClass parent_class;

  /* Optional. Moves the focus to the page's search field. */
  void (*find) (HbxPage *self);

  /* Optional. The files at @paths were written or removed, by any tab. */
  void (*files_written) (HbxPage *self, const char *const *paths);
};

/* The construct-only property "document"; NULL for a page that edits no file. */
HbxDocument *hbx_page_get_document (HbxPage *self);

void hbx_page_find (HbxPage *self);

void hbx_page_files_written (HbxPage *self, const char *const *paths);

/* The property "busy", which a page sets while it writes files and so must not be closed. */
gboolean hbx_page_get_busy (HbxPage *self);
