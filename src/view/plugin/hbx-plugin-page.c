#include "hbx-plugin-page.h"

#include "hbx-comparer.h"
#include "hbx-master-browser.h"
#include "hbx-override-flow.h"
#include "hbx-part-grid.h"
#include "hbx-plugin-problems.h"
#include "hbx-record-editor.h"
#include "hbx-template.h"
#include "hbx-value-entry.h"

struct _HbxPluginPage {
  HbxPage parent_instance;

  GtkStackSwitcher *switcher;
  GtkWidget *override;
  GtkStack *views;
  HbxRecordEditor *editor;
  HbxPartGrid *grid;
  HbxComparer *comparer;
};

G_DEFINE_FINAL_TYPE (HbxPluginPage, hbx_plugin_page, HBX_TYPE_PAGE)

static gboolean
is_shown (HbxPluginPage *self, gpointer view)
{
  return gtk_stack_get_visible_child (self->views) == view;
}

static void
reveal_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxPluginPage *self = HBX_PLUGIN_PAGE (widget);

  gtk_stack_set_visible_child (self->views, GTK_WIDGET (self->editor));
  hbx_record_editor_reveal_place (self->editor, parameter);
}

/* The patch opens in its All Parts view, with the search and the type of @grid. */
static void
show_parts_cb (HbxPage *page, GObject *grid)
{
  HbxPluginPage *self = HBX_IS_PLUGIN_PAGE (page) ? HBX_PLUGIN_PAGE (page) : NULL;

  if (self == NULL)
    return;
  hbx_part_grid_copy_filter (self->grid, HBX_PART_GRID (grid));
  gtk_stack_set_visible_child (self->views, GTK_WIDGET (self->grid));
}

static void
override_cb (HbxPluginPage *self)
{
  HbxPartGrid *grid = is_shown (self, self->grid) ? self->grid : NULL;
  HbxPluginRecord *record = hbx_record_editor_get_record (self->editor);
  g_autoptr (GPtrArray) records =
      grid != NULL ? hbx_part_grid_dup_records (grid) : g_ptr_array_new ();

  if (!hbx_value_entry_commit_focused (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)))))
    return;
  if (grid == NULL && record != NULL)
    g_ptr_array_add (records, record);
  hbx_override_flow_run_own (GTK_WIDGET (self),
                             HBX_PLUGIN_DOCUMENT (hbx_page_get_document (HBX_PAGE (self))), records,
                             show_parts_cb, G_OBJECT (grid));
}

static void
view_changed_cb (HbxPluginPage *self)
{
  if (self->comparer == NULL || self->override == NULL)
    return;
  gtk_widget_set_visible (self->override,
                          is_shown (self, self->editor) || is_shown (self, self->grid));
  if (is_shown (self, self->comparer))
    hbx_comparer_show_record (self->comparer, hbx_record_editor_get_record (self->editor));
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

  gtk_widget_class_install_action (widget_class, "page.reveal", "(uis)", reveal_cb);
  G_OBJECT_CLASS (klass)->dispose = hbx_plugin_page_dispose;
  gtk_widget_class_set_css_name (widget_class, "pluginpage");
  HBX_TEMPLATE (klass, "hbx-plugin-page.ui", HBX_TYPE_RECORD_EDITOR, HBX_TYPE_PART_GRID,
                HBX_TYPE_MASTER_BROWSER, HBX_TYPE_COMPARER, HBX_TYPE_PLUGIN_PROBLEMS);
  HBX_TEMPLATE_CHILDREN (klass, HbxPluginPage, switcher, override, views, editor, grid, comparer);
  HBX_TEMPLATE_CALLBACKS (klass, view_changed_cb, override_cb);
}

static void
hbx_plugin_page_init (HbxPluginPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_page_add_view_keys (HBX_PAGE (self), self->switcher);
}
