/* Bringing records, parts and fields from any plugin into an open one, which may be the same.
 *
 * Each call is one undo step (none if nothing changes), or is refused and changes nothing. To make
 * several into one, put them between hbx_document_begin_step() and hbx_document_finish_step().
 *
 * Form IDs are re-indexed and text is re-encoded. A localized name becomes the text in its table.
 * Masters are added as needed, and @target's form IDs shift with them: its records and parts keep
 * their identity, but an HbxBptd or a file taken from it earlier is out of date.
 *
 * Refusals: HbxCopyError; HBX_ERROR_LIMIT for too many masters; and
 * HBX_ERROR_VALUE for another family of games, text that cannot be carried over, or an object of
 * a document that has no file yet. */
#pragma once

#include "hbx-add-master.h"

/* A plugin with no records and no file, called "Patch.esp", with @context's format and encoding. */
HbxPluginDocument *hbx_copy_new_patch (HbxTextContext context);

/* Adds an override of each, or replaces the one that @target has. Of two versions of one record,
 * the later wins. Each source that has a file becomes a master, so that @target loads after it. */
gboolean hbx_copy_override (HbxPluginDocument *target, const HbxVersion *versions, gsize count,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Makes @source a master of @target although nothing refers to it, as for a merged plugin. */
gboolean hbx_copy_add_master (HbxPluginDocument *target, HbxPluginFile *source,
                              GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* These add only the masters that are referred to. @record, @part and @item are in @target. */

/* Adds a new record that is a copy of @from, with a fresh form ID and editor ID. Borrowed. */
HbxPluginRecord *hbx_copy_as_new (HbxPluginDocument *target, HbxVersion from,
                                  GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Replaces @form_id of @source with the one that means the same in @target. Call it within a step.
 */
gboolean hbx_copy_form_id (HbxPluginDocument *target, HbxPluginFile *source, guint32 *form_id,
                           GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Adds it at its usual place. Borrowed. */
HbxPart *hbx_copy_insert_part (HbxPluginDocument *target, HbxPluginRecord *record, HbxVersion from,
                               int from_part, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* @part keeps its identity and its place. */
gboolean hbx_copy_replace_part (HbxPluginDocument *target, HbxPart *part, HbxVersion from,
                                int from_part, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* @item is a part, or for a record's own field either. An absent optional field is removed. */
gboolean hbx_copy_field (HbxPluginDocument *target, HbxPluginItem *item, const HbxField *field,
                         HbxVersion from, int from_part, GError **error) G_GNUC_WARN_UNUSED_RESULT;
