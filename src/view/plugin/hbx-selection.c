#include "hbx-selection.h"

#include "hbx-object.h"
#include "hbx-rows.h"

#define FOLLOWER "hbx-follower"

typedef struct {
  guint selected; /* as last notified, which is after any change to the items */
  gboolean following;
} Follower;

static void
selected_cb (GtkSingleSelection *selection, GParamSpec *pspec, Follower *follower)
{
  follower->selected = gtk_single_selection_get_selected (selection);
}

static void
items_changed_cb (GtkSingleSelection *selection, guint position, guint removed, guint added,
                  GtkWidget *list)
{
  Follower *follower = g_object_get_data (G_OBJECT (selection), FOLLOWER);
  guint selected;

  if (!follower->following)
    return;
  /* When the selected item goes, GTK counts its successor as removed and added too. */
  if (removed == 0 && added == 1)
    gtk_single_selection_set_selected (selection, position);
  else if (removed == added + 1 && position == follower->selected && position > 0)
    gtk_single_selection_set_selected (selection, position - 1);

  selected = gtk_single_selection_get_selected (selection);
  if (selected != GTK_INVALID_LIST_POSITION && gtk_widget_get_mapped (list))
    hbx_rows_scroll_to (list, selected);
}

void
hbx_selection_follow_edits (GtkSingleSelection *selection, GtkWidget *view)
{
  Follower *follower = g_new (Follower, 1);

  *follower = (Follower){ gtk_single_selection_get_selected (selection), TRUE };
  g_object_set_data_full (G_OBJECT (selection), FOLLOWER, follower, g_free);
  g_signal_connect (selection, "notify::selected", G_CALLBACK (selected_cb), follower);
  g_signal_connect_object (selection, "items-changed", G_CALLBACK (items_changed_cb), view,
                           G_CONNECT_AFTER);
}

gboolean
hbx_selection_select_item (GtkSingleSelection *selection, gpointer item)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (selection)); i++) {
    if (hbx_list_peek (selection, i) == item) {
      gtk_single_selection_set_selected (selection, i);
      return TRUE;
    }
  }
  return FALSE;
}

void
hbx_selection_set_following (GtkSingleSelection *selection, gboolean following)
{
  Follower *follower = g_object_get_data (G_OBJECT (selection), FOLLOWER);

  follower->following = following;
}

void
hbx_selection_reveal (GtkWidget *widget, HbxPluginItem *item, const char *key)
{
  HbxItem place = hbx_plugin_item_get_item (item);

  gtk_widget_activate_action (widget, "page.reveal", "(uis)", place.index, place.part, key);
}

static GtkEventController *
add_controller (GtkWidget *view, const char *key, const char *action)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (key), gtk_named_action_new (action)));
  gtk_widget_add_controller (view, controller);
  return controller;
}

void
hbx_selection_add_shortcut (GtkWidget *view, const char *key, const char *action)
{
  gtk_event_controller_set_propagation_phase (add_controller (view, key, action),
                                              GTK_PHASE_CAPTURE);
}

void
hbx_selection_add_fallback_shortcut (GtkWidget *view, const char *key, const char *action)
{
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (add_controller (view, key, action)),
                                     GTK_SHORTCUT_SCOPE_MANAGED);
}
