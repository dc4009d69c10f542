#include "hbx-rows.h"

#include <glib/gi18n.h>

#include "hbx-object.h"

GPtrArray *
hbx_rows_dup_selected (GtkSelectionModel *selection)
{
  g_autoptr (GtkBitset) positions = gtk_selection_model_get_selection (selection);
  GPtrArray *selected = g_ptr_array_new_with_free_func (g_object_unref);
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, positions, &position); more;
       more = gtk_bitset_iter_next (&iter, &position)) {
    g_autoptr (GObject) item = g_list_model_get_item (G_LIST_MODEL (selection), position);

    if (item != NULL)
      g_ptr_array_add (selected, GTK_IS_TREE_LIST_ROW (item)
                                     ? gtk_tree_list_row_get_item (GTK_TREE_LIST_ROW (item))
                                     : g_steal_pointer (&item));
  }
  return selected;
}

/* The rows of a column view are a list of their own, which comes after the headers. */
static GtkWidget *
get_list (GtkWidget *view)
{
  return GTK_IS_COLUMN_VIEW (view) ? gtk_widget_get_last_child (view) : view;
}

/* GTK has no call for this before 4.12, but its lists have an action. */
void
hbx_rows_scroll_to (GtkWidget *view, guint position)
{
  gtk_widget_activate_action (get_list (view), "list.scroll-to-item", "u", position);
}

static void
focus_rows (GtkWidget *view)
{
  if (gtk_widget_get_mapped (view))
    gtk_widget_child_focus (get_list (view), GTK_DIR_TAB_FORWARD);
}

static void
clear_search (GtkEditable *search)
{
  gtk_editable_set_text (search, "");
}

void
hbx_rows_attach_search (gpointer view, gpointer search)
{
  gtk_widget_set_tooltip_text (search, _ ("Shows the rows that hold every word. A word that starts "
                                          "with - hides those that hold it."));
  g_signal_connect (search, "stop-search", G_CALLBACK (clear_search), NULL);
  HBX_CONNECT (search, "activate", focus_rows, view);
}

void
hbx_rows_clear (GtkListBox *list)
{
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)) != NULL)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

static char *
dup_sort_key (const char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);

  return g_utf8_collate_key_for_filename (folded, -1);
}

int
hbx_rows_compare_text (const char *a, const char *b)
{
  g_autofree char *key_a = dup_sort_key (a);
  g_autofree char *key_b = dup_sort_key (b);

  return g_strcmp0 (key_a, key_b);
}

static void
unparent_cb (gpointer popover)
{
  if (gtk_widget_get_parent (popover) != NULL)
    gtk_widget_unparent (popover);
  g_object_unref (popover);
}

/* The item's action runs after the menu has closed, and needs the parent until then. */
static void
menu_closed_cb (GtkWidget *view, GtkWidget *popover)
{
  gtk_widget_set_can_target (view, TRUE);
  g_idle_add_once (unparent_cb, g_object_ref (popover));
}

/* A box holds the menu, since a list or a stack takes each child for one of its own kind. */
static void
open_menu (GtkWidget *view, GMenuModel *menu, double x, double y)
{
  GtkWidget *holder = gtk_widget_get_ancestor (view, GTK_TYPE_BOX);
  GtkWidget *popover = gtk_popover_menu_new_from_model (menu);

  gtk_widget_translate_coordinates (view, holder, x, y, &x, &y);
  gtk_widget_set_parent (popover, holder);
  gtk_widget_set_halign (popover, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  /* A cell's tooltip would cover the menu. */
  gtk_widget_set_can_target (view, FALSE);
  g_signal_connect_object (popover, "closed", G_CALLBACK (menu_closed_cb), view, G_CONNECT_SWAPPED);
  g_signal_connect_object (holder, "unrealize", G_CALLBACK (gtk_widget_unparent), popover,
                           G_CONNECT_SWAPPED);
  gtk_popover_popup (GTK_POPOVER (popover));
}

static void
menu_pressed_cb (GtkGesture *gesture, int count, double x, double y, GMenuModel *menu)
{
  GtkWidget *view = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));
  GtkWidget *row = gtk_widget_pick (view, x, y, GTK_PICK_DEFAULT);

  while (row != NULL && row != view && !g_str_equal (gtk_widget_get_css_name (row), "row"))
    row = gtk_widget_get_parent (row);
  if (row == NULL || row == view)
    return;
  if ((gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED) == 0)
    gtk_widget_activate_action (row, "listitem.select", "(bb)", FALSE, FALSE);
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  open_menu (view, menu, x, y);
}

static gboolean
menu_key_cb (GtkWidget *view, GVariant *arguments, gpointer menu)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (view));
  double x = 0, y = 0;

  if (focus != NULL)
    gtk_widget_translate_coordinates (focus, view, 0, gtk_widget_get_height (focus), &x, &y);
  open_menu (view, menu, MAX (x, 0), y);
  return TRUE;
}

void
hbx_rows_attach_menu (gpointer view, GMenuModel *menu)
{
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  g_signal_connect (click, "pressed", G_CALLBACK (menu_pressed_cb), menu);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (
          gtk_shortcut_trigger_parse_string ("Menu|<Shift>F10"),
          gtk_callback_action_new (menu_key_cb, g_object_ref (menu), g_object_unref)));
  gtk_widget_add_controller (view, click);
  gtk_widget_add_controller (view, keys);
}
