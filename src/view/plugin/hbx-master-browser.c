#include "hbx-master-browser.h"

struct _HbxMasterBrowser {
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (HbxMasterBrowser, hbx_master_browser, GTK_TYPE_BOX)

void
hbx_master_browser_bind (HbxMasterBrowser *self, HbxPluginDocument *document)
{
}

void
hbx_master_browser_focus_search (HbxMasterBrowser *self)
{
}

static void
hbx_master_browser_class_init (HbxMasterBrowserClass *klass)
{
}

static void
hbx_master_browser_init (HbxMasterBrowser *self)
{
}
