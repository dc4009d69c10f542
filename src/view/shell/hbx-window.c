#include "hbx-window.h"

#include <glib/gi18n.h>

#include "hbx-game-button.h"
#include "hbx-object.h"
#include "hbx-platform.h"
#include "hbx-settings.h"
#include "hbx-start-page.h"
#include "hbx-template.h"
#include "hbx-widget.h"
#include "hbx-window-state.h"

struct _HbxWindow {
  GtkApplicationWindow parent_instance;

  GtkPopover *recent;
  GtkLabel *title;
  GtkLabel *subtitle;
  HbxGameButton *game;
  GtkBox *column;
  GtkStack *stack;
  GtkNotebook *notebook;
  GtkMenuButton *main_button;
  GMenuModel *main_menu;

  HbxWorkspace *workspace;
  GHashTable *documents; /* from each tab to the document that the workspace has of it */
};

static void host_init (HbxHostInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (HbxWindow, hbx_window, GTK_TYPE_APPLICATION_WINDOW,
                               G_IMPLEMENT_INTERFACE (HBX_TYPE_HOST, host_init))

HbxWindow *
hbx_window_new (HbxGameData *data)
{
  HbxWindow *self = g_object_new (HBX_TYPE_WINDOW, NULL);

  self->workspace = hbx_workspace_new (data);
  return self;
}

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
hbx_window_find_tab (HbxWindow *self, const char *path, const char *member)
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

void
hbx_window_files_written (HbxWindow *self, const char *const *paths)
{
  HbxTab *tab;

  for (int i = 0; (tab = hbx_window_get_tab (self, i)) != NULL; i++)
    if (hbx_tab_get_page (tab) != NULL)
      hbx_page_files_written (hbx_tab_get_page (tab), paths);
  g_signal_emit_by_name (self, "changed");
}

void
hbx_window_add_bar (HbxWindow *self, GtkWidget *bar)
{
  gtk_box_prepend (self->column, bar);
}

static char *
describe_setup (HbxTab *tab)
{
  const char *folder = hbx_tab_get_reading (tab)->options.folder;
  g_autofree char *place = hbx_recent_describe_path (folder);

  if (hbx_tab_get_document (tab) == NULL)
    return g_steal_pointer (&place);
  return g_strdup_printf (_ ("%s · Edits go to %s"), place, hbx_tab_get_title (tab));
}

static char *
describe_place (HbxTab *tab)
{
  if (hbx_tab_get_setup (tab) != NULL)
    return describe_setup (tab);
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
  hbx_label_set_or_hide (self->subtitle, place);
  hbx_game_button_set_document (self->game, tab != NULL && hbx_tab_get_setup (tab) == NULL
                                                ? hbx_tab_get_document (tab)
                                                : NULL);
  /* A window that opens with a file need not build the start page. */
  if (tab == NULL && gtk_widget_get_realized (GTK_WIDGET (self)) &&
      gtk_stack_get_child_by_name (self->stack, "start") == NULL)
    gtk_stack_add_named (self->stack, g_object_new (HBX_TYPE_START_PAGE, NULL), "start");
  if (tab != NULL || gtk_widget_get_realized (GTK_WIDGET (self)))
    gtk_stack_set_visible_child_name (self->stack, tab != NULL ? "tabs" : "start");
  g_signal_emit_by_name (self, "changed");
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

/* @document is NULL for a tab that is going. */
static void
register_document (HbxWindow *self, HbxTab *tab, HbxDocument *document)
{
  HbxDocument *old = g_hash_table_lookup (self->documents, tab);

  if (old == document)
    return;
  g_hash_table_remove (self->documents, tab);
  if (old != NULL)
    hbx_workspace_remove (self->workspace, old);
  if (document != NULL) {
    g_hash_table_insert (self->documents, tab, document);
    hbx_workspace_add (self->workspace, document);
  }
}

static void
tab_changed_cb (HbxWindow *self, HbxTab *tab)
{
  register_document (self, tab, hbx_tab_get_document (tab));
  update (self);
}

void
hbx_window_add_tab (HbxWindow *self, HbxTab *tab)
{
  gtk_notebook_append_page (self->notebook, GTK_WIDGET (tab), hbx_tab_label_new (tab));
  gtk_notebook_set_tab_reorderable (self->notebook, GTK_WIDGET (tab), TRUE);
  HBX_CONNECT (tab, "changed", tab_changed_cb, self);
  g_signal_emit_by_name (self, "tab-added", tab);
  hbx_window_select_tab (self, tab);
  tab_changed_cb (self, tab);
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
  register_document (self, tab, NULL);
  update (self);
}

static gboolean
shows (HbxTab *tab, HbxDocument *document)
{
  HbxWinners *winners =
      hbx_tab_get_setup (tab) != NULL ? hbx_open_setup_get_winners (hbx_tab_get_setup (tab)) : NULL;

  return hbx_tab_get_document (tab) == document ||
         (winners != NULL && HBX_DOCUMENT (hbx_winners_get_view (winners)) == document);
}

HbxTab *
hbx_window_show_document (HbxWindow *self, HbxDocument *document)
{
  HbxTab *tab;

  for (int i = 0; (tab = hbx_window_get_tab (self, i)) != NULL; i++)
    if (shows (tab, document)) {
      hbx_window_select_tab (self, tab);
      return tab;
    }
  tab = hbx_tab_new (NULL, NULL);
  hbx_tab_set_document (tab, document);
  hbx_window_add_tab (self, tab);
  return tab;
}

static HbxWorkspace *
host_get_workspace (HbxHost *host)
{
  return HBX_WINDOW (host)->workspace;
}

static HbxPage *
host_show_document (HbxHost *host, HbxDocument *document)
{
  return hbx_tab_get_page (hbx_window_show_document (HBX_WINDOW (host), document));
}

static void
host_init (HbxHostInterface *iface)
{
  iface->get_workspace = host_get_workspace;
  iface->show_document = host_show_document;
}

static void
active_cb (HbxWindow *self)
{
  HbxTab *tab;

  if (!gtk_window_is_active (GTK_WINDOW (self)) || self->notebook == NULL)
    return;
  for (int i = 0; (tab = hbx_window_get_tab (self, i)) != NULL; i++)
    hbx_tab_check_file (tab);
  g_signal_emit_by_name (self, "changed");
}

static void
hbx_window_finalize (GObject *object)
{
  g_clear_object (&HBX_WINDOW (object)->workspace);
  g_hash_table_unref (HBX_WINDOW (object)->documents);
  G_OBJECT_CLASS (hbx_window_parent_class)->finalize (object);
}

static void
hbx_window_class_init (HbxWindowClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_window_finalize;
  HBX_SIGNAL (klass, "changed");
  HBX_SIGNAL (klass, "tab-added", HBX_TYPE_TAB);
  HBX_TEMPLATE (klass, "hbx-window.ui", HBX_TYPE_GAME_BUTTON, HBX_TYPE_RECENT_LIST);
  HBX_TEMPLATE_CHILDREN (klass, HbxWindow, recent, title, subtitle, game, column, stack, notebook,
                         main_button, main_menu);
  HBX_TEMPLATE_CALLBACKS (klass, update);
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
  self->documents = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_menu_button_set_menu (self->main_button, self->main_menu, GTK_ALIGN_FILL);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (focus_moved_cb), NULL);
  hbx_window_state_restore (GTK_WINDOW (self));
  g_signal_connect (self, "notify::is-active", G_CALLBACK (active_cb), NULL);

  update (self);
}
