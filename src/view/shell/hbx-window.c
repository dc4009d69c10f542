#include "hbx-window.h"

#include <glib/gi18n.h>

#include "hbx-close-flow.h"
#include "hbx-folder-page.h"
#include "hbx-game-button.h"
#include "hbx-open-flow.h"
#include "hbx-platform.h"
#include "hbx-recent-list.h"
#include "hbx-recent.h"
#include "hbx-start-page.h"
#include "hbx-tab-label.h"
#include "hbx-window-actions.h"
#include "hbx-window-state.h"

struct _HbxWindow {
  GtkApplicationWindow parent_instance;

  GtkPopover *recent;
  GtkLabel *title;
  GtkLabel *subtitle;
  HbxGameButton *game;
  GtkStack *stack;
  GtkNotebook *notebook;
  GtkDropTarget *drop;
};

G_DEFINE_FINAL_TYPE (HbxWindow, hbx_window, GTK_TYPE_APPLICATION_WINDOW)

HbxWindow *
hbx_window_from_tab (HbxTab *tab)
{
  return HBX_WINDOW (gtk_widget_get_root (GTK_WIDGET (tab)));
}

HbxTab *
hbx_window_get_tab (HbxWindow *self, int index)
{
  return HBX_TAB (gtk_notebook_get_nth_page (self->notebook, index));
}

HbxTab *
hbx_window_get_current_tab (HbxWindow *self)
{
  return hbx_window_get_tab (self, gtk_notebook_get_current_page (self->notebook));
}

/* The same text for every name of one file, hard links too. A missing file goes by its path. */
static char *
dup_identity (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, 0, NULL, NULL);
  const char *id =
      info != NULL ? g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE) : NULL;

  return id != NULL ? g_strdup (id) : hbx_platform_resolve (path);
}

HbxTab *
hbx_window_find_member (HbxWindow *self, const char *path, const char *member)
{
  g_autofree char *wanted = dup_identity (path);
  HbxTab *tab;

  for (int i = 0; wanted != NULL && (tab = hbx_window_get_tab (self, i)) != NULL; i++) {
    const char *origin = hbx_tab_get_origin (tab);
    g_autofree char *held = origin != NULL ? dup_identity (origin) : NULL;

    if (g_strcmp0 (held, wanted) == 0 && g_strcmp0 (hbx_tab_get_member (tab), member) == 0)
      return tab;
  }
  return NULL;
}

HbxTab *
hbx_window_find_tab (HbxWindow *self, const char *path)
{
  return hbx_window_find_member (self, path, NULL);
}

void
hbx_window_refresh_folders (HbxWindow *self, const char *const *paths)
{
  HbxTab *tab;

  for (int i = 0; (tab = hbx_window_get_tab (self, i)) != NULL; i++) {
    HbxPage *page = hbx_tab_get_page (tab);

    if (HBX_IS_FOLDER_PAGE (page))
      hbx_folder_refresh (hbx_folder_page_get_folder (HBX_FOLDER_PAGE (page)), paths);
  }
}

static char *
describe_place (HbxTab *tab)
{
  if (hbx_tab_get_archive (tab) != NULL) {
    g_autofree char *archive = g_filename_display_basename (hbx_tab_get_archive (tab));

    return g_strdup_printf (_ ("%s in %s"), hbx_tab_get_member (tab), archive);
  }
  if (hbx_tab_get_path (tab) != NULL)
    return hbx_recent_describe_folder (hbx_tab_get_path (tab));
  return hbx_tab_get_document (tab) != NULL ? g_strdup (_ ("Not saved to a file yet")) : NULL;
}

static void
update (HbxWindow *self)
{
  HbxTab *tab = hbx_window_get_current_tab (self);
  g_autofree char *title = tab != NULL ? hbx_tab_dup_marked_title (tab) : g_strdup ("Hitbox");
  g_autofree char *full_title = g_strconcat (title, tab != NULL ? " – Hitbox" : "", NULL);
  g_autofree char *place = tab != NULL ? describe_place (tab) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), full_title);
  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->subtitle, place != NULL ? place : "");
  gtk_widget_set_visible (GTK_WIDGET (self->subtitle), place != NULL);
  hbx_game_button_set_document (self->game, tab != NULL ? hbx_tab_get_document (tab) : NULL);
  /* A window that opens with a file need not build the start page. */
  if (tab == NULL && gtk_widget_get_realized (GTK_WIDGET (self)) &&
      gtk_stack_get_child_by_name (self->stack, "start") == NULL)
    gtk_stack_add_named (self->stack, g_object_new (HBX_TYPE_START_PAGE, NULL), "start");
  if (tab != NULL || gtk_widget_get_realized (GTK_WIDGET (self)))
    gtk_stack_set_visible_child_name (self->stack, tab != NULL ? "tabs" : "start");
  hbx_window_actions_update (self);
}

void
hbx_window_select_tab (HbxWindow *self, HbxTab *tab)
{
  gtk_popover_popdown (self->recent);
  gtk_notebook_set_current_page (self->notebook,
                                 gtk_notebook_page_num (self->notebook, GTK_WIDGET (tab)));
}

void
hbx_window_step_tab (HbxWindow *self, int distance)
{
  int count = gtk_notebook_get_n_pages (self->notebook);
  int current = gtk_notebook_get_current_page (self->notebook);

  if (count > 0)
    gtk_notebook_set_current_page (self->notebook, (current + distance % count + count) % count);
}

void
hbx_window_add_tab (HbxWindow *self, HbxTab *tab)
{
  gtk_notebook_append_page (self->notebook, GTK_WIDGET (tab), hbx_tab_label_new (tab));
  gtk_notebook_set_tab_reorderable (self->notebook, GTK_WIDGET (tab), TRUE);
  g_signal_connect_object (tab, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  hbx_window_select_tab (self, tab);
  update (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->notebook));
}

void
hbx_window_remove_tab (HbxWindow *self, HbxTab *tab)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  /* Or the focus would fall to the header bar. */
  if (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (tab)))
    gtk_widget_grab_focus (GTK_WIDGET (self->notebook));
  hbx_tab_close (tab);
  g_signal_handlers_disconnect_by_data (tab, self);
  gtk_notebook_remove_page (self->notebook,
                            gtk_notebook_page_num (self->notebook, GTK_WIDGET (tab)));
  update (self);
}

static gboolean
drop_cb (HbxWindow *self, const GValue *value)
{
  g_autoptr (GSList) dropped = gdk_file_list_get_files (g_value_get_boxed (value));
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);

  for (GSList *link = dropped; link != NULL; link = link->next)
    g_list_store_append (files, link->data);
  hbx_open_flow_files (self, G_LIST_MODEL (files), HBX_GAME_DETECT);
  return TRUE;
}

static void
active_cb (HbxWindow *self)
{
  HbxTab *tab;

  if (!gtk_window_is_active (GTK_WINDOW (self)) || self->notebook == NULL)
    return;
  for (int i = 0; (tab = hbx_window_get_tab (self, i)) != NULL; i++)
    hbx_tab_check_file (tab);
}

static gboolean
hbx_window_close_request (GtkWindow *window)
{
  hbx_window_state_store (window);
  hbx_close_flow_window (HBX_WINDOW (window));
  return GDK_EVENT_STOP;
}

static void
hbx_window_class_init (HbxWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  GTK_WINDOW_CLASS (klass)->close_request = hbx_window_close_request;
  g_type_ensure (HBX_TYPE_GAME_BUTTON);
  g_type_ensure (HBX_TYPE_RECENT_LIST);
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/hitbox/Hitbox/hbx-window.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxWindow, recent);
  gtk_widget_class_bind_template_child (widget_class, HbxWindow, title);
  gtk_widget_class_bind_template_child (widget_class, HbxWindow, subtitle);
  gtk_widget_class_bind_template_child (widget_class, HbxWindow, game);
  gtk_widget_class_bind_template_child (widget_class, HbxWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, HbxWindow, notebook);
  gtk_widget_class_bind_template_child (widget_class, HbxWindow, drop);
  gtk_widget_class_bind_template_callback (widget_class, update);
  gtk_widget_class_bind_template_callback (widget_class, drop_cb);
}

/* When GTK 4.8 closes a submenu, it puts the focus in the hidden popover, where no key works. */
static void
focus_moved_cb (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *menu = focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER_MENU) : NULL;

  if (menu != NULL && !gtk_widget_get_visible (menu))
    gtk_window_set_focus (window, NULL);
}

static void
hbx_window_init (HbxWindow *self)
{
  hbx_window_actions_install (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (focus_moved_cb), NULL);
  hbx_window_state_restore (GTK_WINDOW (self));
  g_signal_connect (self, "notify::is-active", G_CALLBACK (active_cb), NULL);
  gtk_drop_target_set_gtypes (self->drop, (GType[]){ GDK_TYPE_FILE_LIST }, 1);
  update (self);
}
