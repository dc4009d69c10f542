/* An open plugin.
 *
 * The signal "edited" gives the HbxPluginItem that a change, its undo or its redo is altering. */
#pragma once

#include "hbx-plugin-context.h"
#include "hbx-plugin-record.h"

#define HBX_TYPE_PLUGIN_DOCUMENT (hbx_plugin_document_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginDocument, hbx_plugin_document, HBX, PLUGIN_DOCUMENT, HbxDocument)

/* @name is the file's name or path, which may tell its game. */
HbxPluginDocument *hbx_plugin_document_new (HbxSource *source, const char *name, HbxGame game,
                                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A plugin with no records and no file, whose one master is @game's main master. */
HbxPluginDocument *hbx_plugin_document_new_empty (HbxGame game);

/* The header and the masters as they are now. Its records are those first read, without any edit,
 * and numbered by the masters of that time. */
const HbxPlugin *hbx_plugin_document_get_plugin (HbxPluginDocument *self);
/* Its string table is good until the next "changed". */
HbxTextContext hbx_plugin_document_get_text_context (HbxPluginDocument *self);
/* The plugin as it is at this moment. */
HbxPluginFile *hbx_plugin_document_dup_file (HbxPluginDocument *self);
/* The same as it was last read or saved. */
HbxPluginFile *hbx_plugin_document_dup_saved_file (HbxPluginDocument *self);

/* Where its masters, skeletons and string table are looked for: in @data's folders for its game,
 * and then in those that were added for this plugin alone. The first @data stays. */
void hbx_plugin_document_set_game_data (HbxPluginDocument *self, HbxGameData *data);
HbxGameData *hbx_plugin_document_get_game_data (HbxPluginDocument *self);
/* The first counts from the end of the open step, and the second at once. */
void hbx_plugin_document_add_folder (HbxPluginDocument *self, const char *folder);
void hbx_plugin_document_look_in (HbxPluginDocument *self, const char *folder);
/* The Data folder of the game setup that it belongs to, or NULL. */
HbxDataTree *hbx_plugin_document_get_tree (HbxPluginDocument *self);
/* What is found there. The first call starts to read it, in the background. */
HbxPluginContext *hbx_plugin_document_get_context (HbxPluginDocument *self);
/* Reads only the string table, and at once. */
void hbx_plugin_document_load_strings (HbxPluginDocument *self);

/* HbxPluginRecord, in file order. */
GListModel *hbx_plugin_document_get_records (HbxPluginDocument *self);
/* Its version of the record @key, or NULL. Borrowed. */
HbxPluginRecord *hbx_plugin_document_find_record (HbxPluginDocument *self, HbxFormKey key);
/* HbxPart, of all records in file order. The list follows at the end of each step. */
GListModel *hbx_plugin_document_get_parts (HbxPluginDocument *self);

/* Each of these is one undo step. A new record has a fresh form ID and an editor ID that no other
 * Body Part Data of the plugin has. It belongs to the document. */

HbxPluginRecord *hbx_plugin_document_add_record (HbxPluginDocument *self,
                                                 GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The copy follows the original. */
HbxPluginRecord *hbx_plugin_document_duplicate_record (HbxPluginDocument *self,
                                                       HbxPluginRecord *record,
                                                       GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_plugin_document_delete_record (HbxPluginDocument *self, HbxPluginRecord *record);

/* Applies @edit's operations to @parts (HbxPart), or with @trial only counts those that would
 * change. A refusal changes nothing, and names the first part that refuses unless the value is at
 * fault. */
gboolean hbx_plugin_document_edit_parts (HbxPluginDocument *self, const HbxEdit *edit,
                                         const GPtrArray *parts, gboolean trial, guint *n_changed,
                                         GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The indices (guint) of the masters after the first that no form ID refers to. There are none in a
 * plugin that holds other records than Body Part Data, since their form IDs cannot be seen. */
GArray *hbx_plugin_document_find_unused_masters (HbxPluginDocument *self);
/* Removes one of those and renumbers the form IDs, as one undo step. */
gboolean hbx_plugin_document_remove_master (HbxPluginDocument *self, guint index,
                                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* While this is set, an import may add a master of another game: see hbx-add-master.h. */
void hbx_plugin_document_set_mixes_games (HbxPluginDocument *self, gboolean mixes_games);
gboolean hbx_plugin_document_get_mixes_games (HbxPluginDocument *self);
