/* The list in a dropdown: the choices that match a search, of which one may be highlighted.
 *
 * The signal "picked" (HbxChoice *) follows a click on a row, or hbx_choice_list_pick(). */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_CHOICE_LIST (hbx_choice_list_get_type ())
G_DECLARE_FINAL_TYPE (HbxChoiceList, hbx_choice_list, HBX, CHOICE_LIST, GtkBox)

/* Lists those of @choices that match @query, a search as it was typed, and returns their
 * number. None is highlighted. A choice with the value at @current, if that is given, is ticked. */
guint hbx_choice_list_fill (HbxChoiceList *self, const GPtrArray *choices, const char *query,
                            const gint64 *current, gboolean swatches);
/* The best match, or without a search the ticked choice. */
void hbx_choice_list_highlight_best (HbxChoiceList *self);
/* Moves the highlight for an arrow or page key. FALSE for any other. */
gboolean hbx_choice_list_move (HbxChoiceList *self, guint key);
void hbx_choice_list_focus_highlight (HbxChoiceList *self);
/* Picks the highlighted choice. FALSE if there is none. */
gboolean hbx_choice_list_pick (HbxChoiceList *self);
