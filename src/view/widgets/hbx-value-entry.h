/* A text field that shows a model's value and never clamps or rounds it.
 *
 * Typing that changed the text is offered on Enter, or when the focus leaves, through
 *
 *   char *commit (HbxValueEntry *self, const char *text, gpointer user_data)
 *
 * A handler stores the value and returns NULL, or returns a newly allocated reason for refusing
 * it, which is shown under the field. Escape and Ctrl+Z drop the typing.
 *
 * Properties: "value", a text, or NULL for absent; "width-chars"; "label", the
 * accessible name of a field that has no mnemonic label; and "optional", which tells empty from
 * absent and adds both to the field's menu. Only then can
 * @text be NULL, for absent. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_VALUE_ENTRY (hbx_value_entry_get_type ())
G_DECLARE_FINAL_TYPE (HbxValueEntry, hbx_value_entry, HBX, VALUE_ENTRY, GtkWidget)

/* This and setting "value" drop any typing, so do one whenever the field comes to stand for another
 * object. */
void hbx_value_entry_set_mixed (HbxValueEntry *self);

/* The inner entry, which holds what is shown or typed. */
GtkEditable *hbx_value_entry_get_editable (HbxValueEntry *self);
/* Why the typing was refused, or NULL. */
const char *hbx_value_entry_get_refusal (HbxValueEntry *self);

/* Shows that a list can be opened. */
void hbx_value_entry_set_arrow (HbxValueEntry *self, gboolean arrow);

gboolean hbx_value_entry_has_typing (HbxValueEntry *self);
/* As if @text were typed in place of what is there, and Enter pressed. */
void hbx_value_entry_enter (HbxValueEntry *self, const char *text);
/* Offers any typing now. FALSE if it was refused. */
gboolean hbx_value_entry_commit (HbxValueEntry *self);
/* TRUE if there was typing to drop. */
gboolean hbx_value_entry_revert (HbxValueEntry *self);

/* The same for whichever value entry has @window's focus, if one has. Committing also fails while
 * another that is shown holds refused typing, and moves the focus there. */
gboolean hbx_value_entry_commit_focused (GtkWindow *window);
gboolean hbx_value_entry_revert_focused (GtkWindow *window);
