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

  GtkWidget *switcher;
  GtkWidget *override;
  GtkStack *views;
  HbxRecordEditor *editor;
  HbxPartGrid *grid;
  HbxMasterBrowser *masters;
  HbxComparer *comparer;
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
reveal_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (HbxPluginItem) record = NULL;
  g_autoptr (HbxPluginItem) part = NULL;
  const char *key;
  guint index;
  int place;

  g_variant_get (parameter, "(ui&s)", &index, &place, &key);
  record = g_list_model_get_item (hbx_plugin_document_get_records (HBX_PLUGIN_DOCUMENT (
                                      hbx_page_get_document (HBX_PAGE (widget)))),
                                  index);
  if (record == NULL)
    return;
  part = g_list_model_get_item (hbx_plugin_record_get_parts (HBX_PLUGIN_RECORD (record)), place);
  hbx_plugin_page_reveal (HBX_PLUGIN_PAGE (widget), part != NULL ? part : record, key);
}

/* The patch opens in its All Parts view, with the search and the type of @grid. */
static void
show_parts_cb (HbxPage *page, GObject *grid)
{
  HbxPluginPage *self = HBX_PLUGIN_PAGE (page);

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

static gboolean
view_key_cb (GtkWidget *widget, GVariant *position, gpointer user_data)
{
  g_autoptr (GtkSelectionModel) pages = gtk_stack_get_pages (HBX_PLUGIN_PAGE (widget)->views);

  return gtk_selection_model_select_item (pages, g_variant_get_uint32 (position), TRUE);
}

/* Alt and its number shows a view, and its button says so. */
static void
add_view_keys (HbxPluginPage *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();
  guint position = 0;

  for (GtkWidget *button = gtk_widget_get_first_child (self->switcher); button != NULL;
       button = gtk_widget_get_next_sibling (button), position++) {
    g_autofree char *label = gtk_accelerator_get_label (GDK_KEY_1 + position, GDK_ALT_MASK);

    gtk_widget_set_tooltip_text (button, label);
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys),
        gtk_shortcut_new_with_arguments (
            gtk_keyval_trigger_new (GDK_KEY_1 + position, GDK_ALT_MASK),
            gtk_callback_action_new (view_key_cb, NULL, NULL), "u", position));
  }
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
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
  HBX_TEMPLATE_CHILDREN (klass, HbxPluginPage, switcher, override, views, editor, grid, masters,
                         comparer);
  HBX_TEMPLATE_CALLBACKS (klass, view_changed_cb, override_cb);
}

static void
hbx_plugin_page_init (HbxPluginPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  add_view_keys (self);
}
