#include "hbx-setup-page.h"

#include <glib/gi18n.h>

#include "hbx-choice.h"
#include "hbx-chooser.h"
#include "hbx-dialogs.h"
#include "hbx-folder-page.h"
#include "hbx-layers-view.h"
#include "hbx-merge-dialog.h"
#include "hbx-object.h"
#include "hbx-part-grid.h"
#include "hbx-plugin-problems.h"
#include "hbx-plugins-view.h"
#include "hbx-record-browser.h"
#include "hbx-record-editor.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxSetupPage {
  HbxPage parent_instance;

  HbxChooser *profiles;
  GtkStackSwitcher *switcher;
  GtkMenuButton *more;
  GMenuModel *menu;
  GtkWidget *list_notice, *advice_notice;
  GtkLabel *advice, *count;
  GtkStack *views;
  GtkWidget *records, *form, *grid, *meshes;
  GtkEditable *search;
  GtkCheckButton *only_conflicts;
  HbxRecordBrowser *browser;
  HbxLayersView *layers;
  HbxPluginsView *plugins;
  HbxPluginProblems *problems;

  HbxOpenSetup *open;
  HbxWinners *winners; /* or NULL */
  /* These two are made when they are first shown. */
  HbxRecordEditor *editor;
  HbxPage *folder;
  guint update_source;
  gboolean merging;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxSetupPage, hbx_setup_page, HBX_TYPE_PAGE)

HbxOpenSetup *
hbx_setup_page_get_setup (HbxSetupPage *self)
{
  return self->open;
}

static HbxSetup *
get_setup (HbxSetupPage *self)
{
  return hbx_open_setup_get_setup (self->open);
}

/* Records */

static void
show_records (HbxSetupPage *self)
{
  const GPtrArray *records = self->winners != NULL ? hbx_winners_get_records (self->winners) : NULL;
  g_autofree char *count = NULL;
  guint n_conflicts = 0, n_to_merge = 0;

  if (records == NULL || !gtk_widget_get_mapped (self->records))
    return;
  for (guint i = 0; i < records->len; i++) {
    n_conflicts += hbx_listed_record_has_conflict (records->pdata[i]);
    n_to_merge += hbx_listed_record_needs_merge (records->pdata[i]);
  }
  count = g_strdup_printf (ngettext ("%u conflict", "%u conflicts", n_conflicts), n_conflicts);
  gtk_label_set_text (self->count, n_conflicts > 0 ? count : _ ("No conflicts"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "setup.merge", n_to_merge > 0);
  hbx_record_browser_show (self->browser, records, get_setup (self)->order);
}

/* The meshes have their problems in their table, and "none found" below it would mislead. */
static void
offer_problems (HbxSetupPage *self)
{
  if (self->open != NULL && self->problems != NULL)
    gtk_widget_set_visible (GTK_WIDGET (self->problems),
                            gtk_stack_get_visible_child (self->views) != self->meshes ||
                                get_setup (self)->findings->len > 0);
}

static void
show_findings (HbxSetupPage *self)
{
  g_autoptr (GArray) findings = hbx_open_setup_dup_findings (self->open);

  hbx_plugin_problems_set_others (self->problems, findings);
  offer_problems (self);
}

static void
update_cb (gpointer user_data)
{
  HbxSetupPage *self = user_data;

  self->update_source = 0;
  show_records (self);
  show_findings (self);
}

/* Judging the records takes about as long as merging them, so it gets a turn of its own. */
static void
winners_changed_cb (HbxSetupPage *self)
{
  if (self->update_source == 0)
    self->update_source = g_idle_add_once (update_cb, self);
}

/* The first selected record as the form has it, or NULL. */
static HbxPluginRecord *
find_selected (HbxSetupPage *self)
{
  g_autoptr (GPtrArray) selected = hbx_record_browser_dup_selected (self->browser);

  if (selected->len == 0)
    return NULL;
  return hbx_plugin_document_find_record (hbx_winners_get_view (self->winners),
                                          hbx_listed_record_get_key (selected->pdata[0]));
}

static void
selection_changed_cb (HbxSetupPage *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "setup.edit", find_selected (self) != NULL);
}

/* It starts on the record that is selected. */
static void
build_form (HbxSetupPage *self)
{
  if (self->editor != NULL)
    return;
  self->editor = g_object_new (HBX_TYPE_RECORD_EDITOR, NULL);
  g_object_set (self->editor, "model", hbx_winners_get_view (self->winners), NULL);
  gtk_box_append (GTK_BOX (self->form), GTK_WIDGET (self->editor));
  if (find_selected (self) != NULL)
    hbx_record_editor_reveal (self->editor, HBX_PLUGIN_ITEM (find_selected (self)), NULL);
}

static HbxRecordEditor *
show_form (HbxSetupPage *self)
{
  gtk_stack_set_visible_child (self->views, self->form);
  build_form (self);
  return self->editor;
}

static void
edit_cb (HbxSetupPage *self)
{
  HbxPluginRecord *record = find_selected (self);

  if (record != NULL)
    hbx_record_editor_reveal (show_form (self), HBX_PLUGIN_ITEM (record), NULL);
}

static void
reveal_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  hbx_record_editor_reveal_place (show_form (HBX_SETUP_PAGE (widget)), parameter);
}

static void
merged_cb (GObject *open, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (HbxSetupPage) self = user_data;
  g_autoptr (GError) error = NULL;
  HbxMerge *merge;

  self->merging = FALSE;
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    return;
  merge = hbx_open_setup_merge_finish (self->open, result, &error);
  if (merge != NULL)
    hbx_merge_dialog_show (GTK_WIDGET (self), merge, hbx_open_setup_get_patch (self->open));
  else
    hbx_dialog_show_error (GTK_WIDGET (self), _ ("The Plugins Cannot Be Merged"), error->message);
}

static void
merge_cb (HbxSetupPage *self)
{
  if (!self->merging)
    hbx_open_setup_merge_async (self->open, merged_cb, g_object_ref (self));
  self->merging = TRUE;
}

static void
refused_cb (HbxSetupPage *self, const GError *error)
{
  hbx_dialog_show_error (GTK_WIDGET (self), _ ("Nothing Was Changed"), error->message);
}

/* Meshes */

static void
row_activated_cb (HbxSetupPage *self, const HbxBodyRow *row)
{
  g_signal_emit_by_name (self, "activated", row);
}

static void
written_cb (HbxSetupPage *self, GStrv paths)
{
  g_signal_emit_by_name (self, "written", paths);
}

static void
build_meshes (HbxSetupPage *self)
{
  const HbxSetup *setup = get_setup (self);

  if (self->folder != NULL)
    return;
  self->folder =
      hbx_folder_page_new_for_tree (hbx_setup_get_tree (setup), setup->game, setup->own_mod);
  HBX_CONNECT (self->folder, "activated", row_activated_cb, self);
  HBX_CONNECT (self->folder, "written", written_cb, self);
  g_object_bind_property (self->folder, "busy", self, "busy", G_BINDING_DEFAULT);
  gtk_box_append (GTK_BOX (self->meshes), GTK_WIDGET (self->folder));
}

/* The setup */

/* Once the patch's mod holds anything, the game needs it to be enabled. */
static void
show_advice (HbxSetupPage *self)
{
  HbxDocument *patch = hbx_page_get_document (HBX_PAGE (self));
  gboolean saved = patch != NULL && hbx_document_get_path (patch) != NULL;
  g_autofree char *advice = saved ? hbx_open_setup_dup_advice (self->open, FALSE) : NULL;

  if (advice == NULL && !get_setup (self)->own_mod_enabled &&
      g_file_test (get_setup (self)->own_mod, G_FILE_TEST_IS_DIR))
    advice = hbx_open_setup_dup_advice (self->open, TRUE);
  hbx_label_set_line (self->advice, advice);
  gtk_widget_set_visible (self->advice_notice, advice != NULL);
}

static void
show_profiles (HbxSetupPage *self, const HbxSetup *setup)
{
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);
  int current = 0;

  for (int i = 0; setup->profiles != NULL && setup->profiles[i] != NULL; i++) {
    g_autofree char *name = g_filename_display_name (setup->profiles[i]);

    hbx_list_take (choices, hbx_choice_new (i, name, NULL, NULL));
    if (g_str_equal (setup->profiles[i], setup->options.profile))
      current = i;
  }
  hbx_chooser_set_choices (self->profiles, G_LIST_MODEL (choices));
  hbx_chooser_set_value (self->profiles, current);
  gtk_widget_set_visible (GTK_WIDGET (self->profiles),
                          g_list_model_get_n_items (G_LIST_MODEL (choices)) > 1);
}

static void
show_setup (HbxSetupPage *self)
{
  HbxSetup *setup = get_setup (self);

  show_profiles (self, setup);
  show_advice (self);
  show_findings (self);
  gtk_widget_set_visible (self->list_notice, !setup->has_list && setup->profiles == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "setup.choose-list", setup->profiles == NULL);
  hbx_layers_view_show (self->layers, hbx_data_tree_get_layers (hbx_setup_get_tree (setup)));
  hbx_plugins_view_show (self->plugins, setup);
  if (self->folder != NULL)
    hbx_folder_page_set_tree (HBX_FOLDER_PAGE (self->folder), hbx_setup_get_tree (setup),
                              setup->own_mod);
}

static void
failed_cb (HbxSetupPage *self, const GError *error)
{
  hbx_label_set_line (self->advice, error->message);
  gtk_widget_set_visible (self->advice_notice, TRUE);
}

/* An empty name stands for none. */
static void
open_other (HbxSetupPage *self, const char *profile, const char *patch)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.open-setup", "(^ay^ay^ay)",
                              get_setup (self)->options.folder, profile != NULL ? profile : "",
                              patch);
}

static void
profile_picked_cb (HbxSetupPage *self, gint64 index)
{
  open_other (self, get_setup (self)->profiles[index], "");
}

static void
patch_chosen_cb (const char *path, gpointer user_data)
{
  g_autoptr (HbxSetupPage) self = user_data;

  if (path != NULL && gtk_widget_get_root (GTK_WIDGET (self)) != NULL)
    open_other (self, get_setup (self)->options.profile, path);
}

static void
list_chosen_cb (const char *path, gpointer user_data)
{
  g_autoptr (HbxSetupPage) self = user_data;

  if (path != NULL && self->open != NULL)
    hbx_open_setup_reload (self->open, path);
}

static void
run_action_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxSetupPage *self = HBX_SETUP_PAGE (widget);

  if (g_str_equal (action, "setup.edit"))
    edit_cb (self);
  else if (g_str_equal (action, "setup.merge"))
    merge_cb (self);
  else if (g_str_equal (action, "setup.reload"))
    hbx_open_setup_reload (self->open, NULL);
  else if (g_str_equal (action, "setup.choose-patch"))
    hbx_dialog_choose_source (widget, _ ("Use Another Patch"), _ ("Plugins (.esp)"), "esp",
                              get_setup (self)->own_mod, patch_chosen_cb, g_object_ref (self));
  else
    hbx_dialog_choose_folder (widget, _ ("Folder That Holds plugins.txt"), _ ("_Open"), NULL,
                              list_chosen_cb, g_object_ref (self));
}

static void
offer_view (HbxSetupPage *self, gpointer view, gboolean offered)
{
  gtk_stack_page_set_visible (gtk_stack_get_page (self->views, view), offered);
}

HbxPage *
hbx_setup_page_new (HbxOpenSetup *setup)
{
  HbxPluginDocument *patch = hbx_open_setup_get_patch (setup);
  HbxSetupPage *self = g_object_new (HBX_TYPE_SETUP_PAGE, "document", patch, NULL);

  self->open = g_object_ref (setup);
  self->winners = hbx_open_setup_get_winners (setup);
  gtk_stack_set_visible_child (self->views, patch != NULL ? self->records : self->meshes);
  offer_view (self, self->records, patch != NULL);
  offer_view (self, self->form, patch != NULL);
  offer_view (self, self->grid, patch != NULL);
  offer_view (self, self->layers, hbx_games[get_setup (self)->game].defines_layers);
  hbx_page_add_view_keys (HBX_PAGE (self), self->switcher);
  hbx_menu_button_set_menu (self->more, self->menu, GTK_ALIGN_FILL);
  hbx_record_browser_attach (self->browser, self->search, self->only_conflicts);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "setup.choose-patch", patch != NULL);
  if (patch != NULL) {
    g_object_set (self->grid, "model", hbx_winners_get_view (self->winners), NULL);
    g_object_set (self->problems, "model", hbx_winners_get_view (self->winners), NULL);
    HBX_CONNECT (self->winners, "changed", winners_changed_cb, self);
    HBX_CONNECT (self->winners, "refused", refused_cb, self);
  }
  HBX_CONNECT (setup, "changed", show_setup, self);
  HBX_CONNECT (setup, "failed", failed_cb, self);
  show_setup (self);
  return HBX_PAGE (self);
}

static void
hbx_setup_page_check_files (HbxPage *page)
{
  hbx_open_setup_refresh (HBX_SETUP_PAGE (page)->open);
}

static void
hbx_setup_page_files_written (HbxPage *page, const char *const *paths)
{
  HbxSetupPage *self = HBX_SETUP_PAGE (page);

  hbx_open_setup_refresh (self->open);
  show_advice (self);
  if (self->folder != NULL)
    hbx_page_files_written (self->folder, paths);
}

static void
hbx_setup_page_dispose (GObject *object)
{
  HbxSetupPage *self = HBX_SETUP_PAGE (object);

  g_clear_handle_id (&self->update_source, g_source_remove);
  if (self->winners != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->winners), self);
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_SETUP_PAGE);
  G_OBJECT_CLASS (hbx_setup_page_parent_class)->dispose (object);
  g_clear_object (&self->open);
}

static void
hbx_setup_page_class_init (HbxSetupPageClass *klass)
{
  static const char *const actions[] = { "setup.edit", "setup.merge", "setup.reload",
                                         "setup.choose-patch", "setup.choose-list" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hbx_setup_page_dispose;
  HBX_PAGE_CLASS (klass)->files_written = hbx_setup_page_files_written;
  HBX_PAGE_CLASS (klass)->check_files = hbx_setup_page_check_files;
  HBX_SIGNAL (klass, "activated", G_TYPE_POINTER);
  HBX_SIGNAL (klass, "written", G_TYPE_STRV);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, run_action_cb);
  gtk_widget_class_install_action (widget_class, "page.reveal", "(uis)", reveal_cb);
  gtk_widget_class_set_css_name (widget_class, "pluginpage");
  HBX_TEMPLATE (klass, "hbx-setup-page.ui", HBX_TYPE_CHOOSER, HBX_TYPE_RECORD_BROWSER,
                HBX_TYPE_PART_GRID, HBX_TYPE_LAYERS_VIEW, HBX_TYPE_PLUGINS_VIEW,
                HBX_TYPE_PLUGIN_PROBLEMS);
  HBX_TEMPLATE_CHILDREN (klass, HbxSetupPage, profiles, switcher, more, menu, list_notice,
                         advice_notice, advice, views, problems);
  HBX_TEMPLATE_CHILDREN (klass, HbxSetupPage, records, search, only_conflicts, count, browser, form,
                         grid, meshes, layers, plugins);
  HBX_TEMPLATE_CALLBACKS (klass, profile_picked_cb, show_records, selection_changed_cb, edit_cb,
                          build_form, build_meshes, offer_problems);
}
