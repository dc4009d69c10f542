/* What the list of records and the table of parts do alike. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-plugin-item.h"

/* Makes the selection of @view, a list or column view, follow edits and their undoing: an item
 * that appears is selected, and when the selected one goes, the one before it is. */
void hbx_selection_follow_edits (GtkSingleSelection *selection, GtkWidget *view);
/* Selects @item. FALSE if it is not listed. */
gboolean hbx_selection_select_item (GtkSingleSelection *selection, gpointer item);
/* For a change that is no edit, such as a search. */
void hbx_selection_set_following (GtkSingleSelection *selection, gboolean following);

/* Asks the page, by its action "page.reveal", to show @item with the focus in the field @key. */
void hbx_selection_reveal (GtkWidget *widget, HbxPluginItem *item, const char *key);

/* Lets a key, as in "<Control>d", run @action while the focus is in @view. */
void hbx_selection_add_shortcut (GtkWidget *view, const char *key, const char *action);
/* The same wherever the focus is, while @view is shown and nothing else takes the key. */
void hbx_selection_add_fallback_shortcut (GtkWidget *view, const char *key, const char *action);
