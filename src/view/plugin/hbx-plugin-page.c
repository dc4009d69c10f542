#include "hbx-plugin-page.h"

#include "hbx-comparer.h"
#include "hbx-master-browser.h"
#include "hbx-part-grid.h"
#include "hbx-plugin-problems.h"
#include "hbx-record-editor.h"

struct _HbxPluginPage {
  HbxPage parent_instance;

  GtkStack *views;
  HbxRecordEditor *editor;
  HbxPartGrid *grid;
  HbxMasterBrowser *masters;
  HbxComparer *comparer;
  HbxPluginProblems *problems;
};

G_DEFINE_FINAL_TYPE (HbxPluginPage, hbx_plugin_page, HBX_TYPE_PAGE)

static gboolean
is_shown (HbxPluginPage *self, gpointer view)
{
  return gtk_stack_get_visible_child (self->views) == view;
}

void
hbx_plugin_page_reveal (HbxPluginPage *self, HbxPluginItem *item, const char *key)
{
  gtk_stack_set_visible_child (self->views, GTK_WIDGET (self->editor));
  hbx_record_editor_reveal (self->editor, item, key);
}

static void
view_changed_cb (HbxPluginPage *self)
{
  if (self->comparer != NULL && is_shown (self, self->comparer))
    hbx_comparer_show_record (self->comparer, hbx_record_editor_get_record (self->editor));
}

static void
hbx_plugin_page_find (HbxPage *page)
{
  HbxPluginPage *self = HBX_PLUGIN_PAGE (page);

  if (is_shown (self, self->editor))
    hbx_record_editor_focus_search (self->editor);
  else if (is_shown (self, self->grid))
    hbx_part_grid_focus_search (self->grid);
  else if (is_shown (self, self->masters))
    hbx_master_browser_focus_search (self->masters);
}

static void
hbx_plugin_page_constructed (GObject *object)
{
  HbxPluginPage *self = HBX_PLUGIN_PAGE (object);
  HbxPluginDocument *document = HBX_PLUGIN_DOCUMENT (hbx_page_get_document (HBX_PAGE (self)));

  G_OBJECT_CLASS (hbx_plugin_page_parent_class)->constructed (object);
  hbx_record_editor_bind (self->editor, document);
  hbx_part_grid_bind (self->grid, document);
  hbx_master_browser_bind (self->masters, document);
  hbx_comparer_bind (self->comparer, document);
  hbx_plugin_problems_bind (self->problems, document);
}

static void
hbx_plugin_page_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), HBX_TYPE_PLUGIN_PAGE);
  G_OBJECT_CLASS (hbx_plugin_page_parent_class)->dispose (object);
}

static void
hbx_plugin_page_class_init (HbxPluginPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hbx_plugin_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = hbx_plugin_page_dispose;
  HBX_PAGE_CLASS (klass)->find = hbx_plugin_page_find;
  g_type_ensure (HBX_TYPE_RECORD_EDITOR);
  g_type_ensure (HBX_TYPE_PART_GRID);
  g_type_ensure (HBX_TYPE_MASTER_BROWSER);
  g_type_ensure (HBX_TYPE_COMPARER);
  g_type_ensure (HBX_TYPE_PLUGIN_PROBLEMS);
  gtk_widget_class_set_css_name (widget_class, "pluginpage");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-plugin-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, views);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, editor);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, grid);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, masters);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, comparer);
  gtk_widget_class_bind_template_child (widget_class, HbxPluginPage, problems);
  gtk_widget_class_bind_template_callback (widget_class, view_changed_cb);
}

static void
hbx_plugin_page_init (HbxPluginPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
