/* The winning records of a load order and its patch, as one document for forms and tables to edit.
 *
 * That document is only a view. It has no file, and its own history is never used: each step in it
 * becomes one step of the patch, which first gains a copy of each record that the step altered.
 * Whatever else changes the patch, such as an undo, shows in the view at once. Deleting a record
 * takes it out of the patch.
 *
 * The signal "refused" (const GError *) follows a step that the patch could not take, and that was
 * therefore taken back. The signal "changed" follows any change of the records. */
#pragma once

#include "hbx-listed-record.h"

#define HBX_TYPE_WINNERS (hbx_winners_get_type ())
G_DECLARE_FINAL_TYPE (HbxWinners, hbx_winners, HBX, WINNERS, GObject)

/* @listed (HbxListedRecord) are the records of @order, which does not have @patch. The view gets
 * the patch's game data. It may run in any thread, while no other uses @patch. */
HbxWinners *hbx_winners_new (const HbxLoadOrder *order, GPtrArray *listed,
                             HbxPluginDocument *patch);
/* The load order has been read again. */
void hbx_winners_set_records (HbxWinners *self, GPtrArray *listed);

HbxPluginDocument *hbx_winners_get_view (HbxWinners *self);
/* HbxListedRecord, with the patch as their last plugin. Good until that changes. */
GPtrArray *hbx_winners_get_records (HbxWinners *self);
/* A sentence (char *) for each record that the view lacks, since it could not be copied. */
const GPtrArray *hbx_winners_get_failures (HbxWinners *self);
/* Fails with the first of those, if there is any. */
gboolean hbx_winners_check_complete (HbxWinners *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
