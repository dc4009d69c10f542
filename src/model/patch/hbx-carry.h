/* Carrying a plugin's unsaved edits elsewhere, for when its file has changed under it.
 *
 * Each adds a sentence (char *) to @notes for whatever did not come over as it was. A record that
 * was added gets a fresh form ID. Refusals are those of hbx-record-copy.h. */
#pragma once

#include "hbx-plugin-document.h"

/* A new patch that overrides the edited records. */
HbxPluginDocument *hbx_carry_to_patch (HbxPluginDocument *from, GPtrArray *notes,
                                       GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Into @target, which is the same file read again, as one undo step. The file's own changes stay,
 * field by field. Where both changed one field, the edit wins. */
gboolean hbx_carry_to_file (HbxPluginDocument *from, HbxPluginDocument *target, GPtrArray *notes,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
