/* A list under an HbxValueEntry that follows what is typed there. The entry keeps the focus.
 *
 * Down, or the entry's arrow, lists every choice. Nothing is taken unless it is clicked, or is
 * highlighted when Enter or Tab is pressed; its text is then committed as if typed. */
#pragma once

#include "hbx-choice.h"
#include "hbx-value-entry.h"

#define HBX_TYPE_COMPLETION (hbx_completion_get_type ())
G_DECLARE_FINAL_TYPE (HbxCompletion, hbx_completion, HBX, COMPLETION, GtkPopover)

typedef struct {
  /* A new array of HbxChoice. It is asked for when first needed. */
  GPtrArray *(*list) (gpointer data, const char *query);
  /* What a choice puts in the entry. */
  char *(*spell) (HbxChoice *choice);
  /* Whether typed text can be stored as it is. If not, the best match is highlighted. NULL if any
   * text can. */
  gboolean (*is_complete) (const char *text);
  /* There are too many to list, so each query gets a list of its own. */
  gboolean searches;
} HbxCompleter;

/* Give it a parent that holds @entry and has a layout manager. @completer is not copied. */
HbxCompletion *hbx_completion_new (HbxValueEntry *entry, const HbxCompleter *completer,
                                   gpointer data);
/* Forgets the choices. */
void hbx_completion_invalidate (HbxCompletion *self);
/* Opens the list after all, if its choices were still loading and the entry has the focus. */
void hbx_completion_update (HbxCompletion *self);
/* Closes the list. Unless it is @enabled it stays closed, and the entry has no arrow. @current is
 * the value of the choice to tick. */
void hbx_completion_reset (HbxCompletion *self, gboolean enabled, gint64 current);
