/* How a plugin's document, records and parts keep one another up to date. */
#pragma once

#include "hbx-plugin-document.h"

/* @record is not referenced: it passes NULL when it lets go of the item. */
void hbx_plugin_item_place (HbxPluginItem *self, HbxPluginRecord *record, int part);
/* Its record, borrowed. NULL with the reason if it has left that, or that cannot be edited. */
HbxPluginRecord *hbx_plugin_item_get_editable_record (HbxPluginItem *self, GError **error);
/* Notifies the fields that differ from what they were in @old. */
void hbx_plugin_item_notify_edit (HbxPluginItem *self, const HbxBptd *old);
/* Announces the text and names that read differently in @old. */
void hbx_plugin_item_notify_context (HbxPluginItem *self, HbxTextContext old);

/* Takes @bptd. */
HbxPluginRecord *hbx_plugin_record_new (HbxBptd *bptd, HbxTextContext context);
/* @document is not referenced: it passes NULL when it lets go of the record. */
void hbx_plugin_record_set_document (HbxPluginRecord *self, HbxPluginDocument *document,
                                     guint position);
guint hbx_plugin_record_get_position (HbxPluginRecord *self);
const HbxBptd *hbx_plugin_record_get_bptd (HbxPluginRecord *self);
HbxTextContext hbx_plugin_record_get_text_context (HbxPluginRecord *self);
/* Takes @edited, in which only @item's fields or the record's own may differ. With an @item of
 * NULL, those of any part may. */
void hbx_plugin_record_apply (HbxPluginRecord *self, HbxBptd *edited, HbxPluginItem *item);

/* The document's "edit" method. An editor ID that another record has is refused. */
gboolean hbx_plugin_edit (HbxDocument *document, const GArray *items, const GArray *operations,
                          HbxEditRun *run, GError **error);

/* Takes @edited, which has one more part, at @index. */
HbxPart *hbx_plugin_record_insert_part (HbxPluginRecord *self, HbxBptd *edited, int index);
/* A part of @type, with the game's usual name and numbers for it. */
HbxPart *hbx_plugin_record_add_part_of_type (HbxPluginRecord *self, int type);

/* Takes @bptd, which may differ in any way. Parts keep their identity by their index. */
void hbx_plugin_record_replace (HbxPluginRecord *self, HbxBptd *bptd);

/* A form ID of the plugin's own that nothing in it has. */
gboolean hbx_plugin_document_allocate_form_id (HbxPluginDocument *self, guint32 *form_id,
                                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Takes @bptd, whose form ID and text are already the plugin's. */
void hbx_plugin_document_append_record (HbxPluginDocument *self, HbxBptd *bptd);
/* Adds a new record that is a copy of @bptd, whose text and references are already the plugin's. A
 * @position past the end is the end. */
HbxPluginRecord *hbx_plugin_document_insert_copy (HbxPluginDocument *self, const HbxBptd *bptd,
                                                  guint position,
                                                  GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Its plugin, for an HbxChange that exchanges the header or the held groups. */
HbxPlugin *hbx_plugin_document_alter_plugin (HbxPluginDocument *self);

/* Makes the plugin hold the groups of its creatures or races. This changes no byte. */
gboolean hbx_plugin_document_hold_actors (HbxPluginDocument *self,
                                          GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Whether a record has been assigned since the plugin was last read or saved. */
gboolean hbx_plugin_document_has_new_users (HbxPluginDocument *self);

/* Adds @name (as it is to be stored) and shifts the records' form IDs, in a plugin that holds
 * nothing else. Call it within a step, and drop that on an error. */
gboolean hbx_plugin_document_insert_master (HbxPluginDocument *self, guint index, const char *name,
                                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Before a low @form_id is written, raises the header's version so that the ID keeps its owner.
 * FALSE if the game has no such version. */
gboolean hbx_plugin_document_admit_form_id (HbxPluginDocument *self, guint32 form_id);

/* From now on, the form IDs that @self has of its own mean those of @other. Call it again
 * when that has another name. */
void hbx_plugin_document_stand_for (HbxPluginDocument *self, HbxPluginDocument *other);

/* A record has been exchanged for another version, in which @item differs. */
void hbx_plugin_document_note_edit (HbxPluginDocument *self, HbxPluginItem *item);
