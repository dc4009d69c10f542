#include "hbx-folders-window.h"

#include <glib/gi18n.h>

#include "hbx-chooser.h"
#include "hbx-dialogs.h"
#include "hbx-rows.h"
#include "hbx-steam.h"
#include "hbx-template.h"
#include "hbx-widget.h"

/* One folder in a list: its path, and a mark when it is missing or a button when it is on offer. */

#define HBX_TYPE_FOLDER_ROW (hbx_folder_row_get_type ())
G_DECLARE_FINAL_TYPE (HbxFolderRow, hbx_folder_row, HBX, FOLDER_ROW, GtkListBoxRow)

struct _HbxFolderRow {
  GtkListBoxRow parent_instance;

  GtkLabel *name;
  GtkWidget *missing;
  GtkLabel *warning;
  GtkWidget *accept;
  char *path;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxFolderRow, hbx_folder_row, GTK_TYPE_LIST_BOX_ROW)

static GtkWidget *
hbx_folder_row_new (const char *path)
{
  HbxFolderRow *self = g_object_new (HBX_TYPE_FOLDER_ROW, NULL);
  g_autofree char *name = g_filename_display_name (path);

  self->path = g_strdup (path);
  gtk_label_set_text (self->name, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), name);
  hbx_widget_set_accessible_name (self, name);
  return GTK_WIDGET (self);
}

/* Its button runs the action "folders.accept" with @path. */
static GtkWidget *
hbx_folder_row_new_offer (const char *path)
{
  HbxFolderRow *self = HBX_FOLDER_ROW (hbx_folder_row_new (path));

  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->accept), "^ay", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->accept), "folders.accept");
  gtk_widget_set_visible (self->accept, TRUE);
  gtk_widget_set_focusable (GTK_WIDGET (self), FALSE);
  return GTK_WIDGET (self);
}

/* Marks the row if it is missing or of no use. */
static void
hbx_folder_row_mark (HbxFolderRow *self, const HbxFolderSurvey *survey)
{
  const char *warning = g_strv_contains ((const char *const *) survey->missing, self->path)
                            ? _ ("Not found")
                        : g_strv_contains ((const char *const *) survey->useless, self->path)
                            ? _ ("No plugins, archives or meshes")
                            : "";

  gtk_label_set_text (self->warning, warning);
  gtk_widget_set_visible (self->missing, *warning != '\0');
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  warning, -1);
}

static void
hbx_folder_row_finalize (GObject *object)
{
  g_free (HBX_FOLDER_ROW (object)->path);
  G_OBJECT_CLASS (hbx_folder_row_parent_class)->finalize (object);
}

static void
hbx_folder_row_class_init (HbxFolderRowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_folder_row_finalize;
  HBX_TEMPLATE (klass, "hbx-folder-row.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxFolderRow, name, missing, warning, accept);
}

struct _HbxFoldersWindow {
  GtkWindow parent_instance;

  HbxChooser *games;
  GtkListBox *list;
  GtkWidget *add;
  GtkWidget *steam;
  GtkListBox *offers;

  HbxGameData *data; /* the application's */
  HbxGame game;
  GStrv offered;
  GCancellable *survey;
};

G_DEFINE_FINAL_TYPE (HbxFoldersWindow, hbx_folders_window, GTK_TYPE_WINDOW)

static HbxFoldersWindow *instance;

static const char *const *
get_folders (HbxFoldersWindow *self)
{
  return hbx_game_data_get_folders (self->data, self->game);
}

static int
count_folders (HbxFoldersWindow *self)
{
  return (int) g_strv_length ((GStrv) get_folders (self));
}

static int
get_selected (HbxFoldersWindow *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  return row != NULL ? gtk_list_box_row_get_index (row) : -1;
}

static void
update_actions (HbxFoldersWindow *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int selected = get_selected (self);

  gtk_widget_action_set_enabled (widget, "folders.remove", selected >= 0);
  gtk_widget_action_set_enabled (widget, "folders.up", selected > 0);
  gtk_widget_action_set_enabled (widget, "folders.down",
                                 selected >= 0 && selected + 1 < count_folders (self));
}

static void
fill (GtkListBox *list, const char *const *paths, GtkWidget *(*new_row) (const char *path))
{
  gtk_list_box_unselect_all (list);
  hbx_rows_clear (list);
  for (; *paths != NULL; paths++)
    gtk_list_box_append (list, new_row (*paths));
}

static void
show_offers (HbxFoldersWindow *self, const char *const *offers)
{
  /* Rows that stay keep the focus, and a click that is under way. */
  if (self->offered != NULL && g_strv_equal ((const char *const *) self->offered, offers))
    return;
  g_strfreev (self->offered);
  self->offered = g_strdupv ((GStrv) offers);
  fill (self->offers, offers, hbx_folder_row_new_offer);
  gtk_widget_set_visible (self->steam, offers[0] != NULL);
}

static void
surveyed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (HbxFolderSurvey) survey = hbx_folder_survey_finish (result);
  HbxFoldersWindow *self = user_data;
  GtkListBoxRow *row;

  if (survey == NULL)
    return;
  for (int i = 0; (row = gtk_list_box_get_row_at_index (self->list, i)) != NULL; i++)
    hbx_folder_row_mark (HBX_FOLDER_ROW (row), survey);
  show_offers (self, (const char *const *) survey->offers);
}

static void
start_survey (HbxFoldersWindow *self)
{
  g_cancellable_cancel (self->survey);
  g_clear_object (&self->survey);
  self->survey = g_cancellable_new ();
  hbx_folder_survey_async (self->game, get_folders (self), self->survey, surveyed_cb, self);
}

static void
refresh (HbxFoldersWindow *self)
{
  fill (self->list, get_folders (self), hbx_folder_row_new);
  update_actions (self);
  start_survey (self);
}

static void
show_game (HbxFoldersWindow *self, gint64 game)
{
  self->game = (HbxGame) game;
  hbx_chooser_set_value (self->games, game);
  show_offers (self, (const char *[]){ NULL });
  refresh (self);
}

/* Takes @path out of the list, if it is there, and puts it at @place unless that is negative. */
static void
put (HbxFoldersWindow *self, const char *path, int place)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  gboolean on_button = GTK_IS_BUTTON (focus) && !gtk_widget_is_ancestor (focus, self->steam);
  int selected = place >= 0 ? place : get_selected (self);
  GtkListBoxRow *row;

  for (const char *const *folder = get_folders (self); *folder != NULL; folder++)
    if (!g_str_equal (*folder, path))
      g_ptr_array_add (folders, (gpointer) *folder);
  if (place >= 0)
    g_ptr_array_insert (folders, MIN (place, (int) folders->len), (gpointer) path);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  hbx_game_data_set_folders (self->data, self->game, (const char *const *) folders->pdata);

  row = gtk_list_box_get_row_at_index (self->list, MIN (selected, count_folders (self) - 1));
  gtk_list_box_select_row (self->list, row);
  if (!on_button || !gtk_widget_grab_focus (focus))
    gtk_widget_grab_focus (row != NULL ? GTK_WIDGET (row) : self->add);
}

static void
chosen_cb (const char *path, gpointer user_data)
{
  g_autoptr (HbxFoldersWindow) self = user_data;

  if (path != NULL && self == instance)
    put (self, path, G_MAXINT);
}

static void
add_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxFoldersWindow *self = HBX_FOLDERS_WINDOW (widget);
  int count = count_folders (self);

  hbx_dialog_choose_folder (widget, _ ("Add a Data Folder"), _ ("_Add"),
                            count > 0 ? get_folders (self)[count - 1] : NULL, chosen_cb,
                            g_object_ref (self));
}

/* The game's own files go first, so that every mod wins over them. */
static void
accept_cb (GtkWidget *widget, const char *action, GVariant *path)
{
  put (HBX_FOLDERS_WINDOW (widget), g_variant_get_bytestring (path), 0);
}

static void
edit_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxFoldersWindow *self = HBX_FOLDERS_WINDOW (widget);
  int selected = get_selected (self);
  int place = g_str_equal (action, "folders.up")     ? selected - 1
              : g_str_equal (action, "folders.down") ? selected + 1
                                                     : -1;

  put (self, get_folders (self)[selected], place);
}

/* Folders may have come or gone while the user was elsewhere. */
static void
active_cb (HbxFoldersWindow *self)
{
  if (self == instance && gtk_window_is_active (GTK_WINDOW (self)))
    start_survey (self);
}

void
hbx_folders_window_present (GtkWindow *parent, HbxGameData *data, HbxGame game)
{
  if (instance == NULL) {
    instance = g_object_new (HBX_TYPE_FOLDERS_WINDOW, "transient-for", parent, NULL);
    instance->data = data;
    g_signal_connect_swapped (data, "notify", G_CALLBACK (refresh), instance);
  }
  show_game (instance, game);
  gtk_window_present (GTK_WINDOW (instance));
}

/* Not in dispose, which an open chooser's reference would put off. */
static void
hbx_folders_window_unrealize (GtkWidget *widget)
{
  HbxFoldersWindow *self = HBX_FOLDERS_WINDOW (widget);

  instance = NULL;
  g_cancellable_cancel (self->survey);
  g_clear_object (&self->survey);
  g_clear_pointer (&self->offered, g_strfreev);
  g_signal_handlers_disconnect_by_data (self->data, self);
  g_signal_handlers_disconnect_by_data (self->list, self);
  GTK_WIDGET_CLASS (hbx_folders_window_parent_class)->unrealize (widget);
}

static void
hbx_folders_window_class_init (HbxFoldersWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->unrealize = hbx_folders_window_unrealize;
  HBX_TEMPLATE (klass, "hbx-folders-window.ui", HBX_TYPE_CHOOSER);
  HBX_TEMPLATE_CHILDREN (klass, HbxFoldersWindow, games, list, add, steam, offers);
  HBX_TEMPLATE_CALLBACKS (klass, show_game, update_actions, active_cb);
  gtk_widget_class_install_action (widget_class, "folders.add", NULL, add_cb);
  gtk_widget_class_install_action (widget_class, "folders.accept", "ay", accept_cb);
  gtk_widget_class_install_action (widget_class, "folders.remove", NULL, edit_cb);
  gtk_widget_class_install_action (widget_class, "folders.up", NULL, edit_cb);
  gtk_widget_class_install_action (widget_class, "folders.down", NULL, edit_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
hbx_folders_window_init (HbxFoldersWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_chooser_set_game_choices (self->games);
}
