/* A game's files, as an ordered list of data folders shows them.
 *
 * Loose files win over archives. The archives of the plugin come first, then those of its masters
 * from the last, then the rest. Among equals the plugin's own folder wins, and then later folders,
 * as in Mod Organizer; of one folder's archives, the last by name. An archive that cannot be read
 * is passed over.
 *
 * If the cache is a game setup's, that setup decides, and only folders outside it are searched
 * besides. Safe to share between threads, and every call may wait on the disk. */
#pragma once

#include <gio/gio.h>

#include "hbx-data-cache.h"

typedef struct _HbxDataLookup HbxDataLookup;

/* The files as @plugin sees them. @folders and @cache may be NULL, and with a setup's cache so may
 * @plugin. */
HbxDataLookup *hbx_data_lookup_new (const HbxPluginFile *plugin, const char *const *folders,
                                    HbxDataCache *cache);
HbxDataLookup *hbx_data_lookup_ref (HbxDataLookup *self);
void hbx_data_lookup_unref (HbxDataLookup *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxDataLookup, hbx_data_lookup_unref)

HbxDataCache *hbx_data_lookup_get_cache (HbxDataLookup *self);

/* The winning loose file for @relative, or NULL. */
char *hbx_data_lookup_find_loose (HbxDataLookup *self, const char *relative);

/* Opens the winning file or member; G_IO_ERROR_NOT_FOUND when there is none. @path is set whenever
 * one was found. A member's is "ARCHIVE.bsa/folder/name.nif", which hbx_input_init() takes. */
HbxSource *hbx_data_lookup_open (HbxDataLookup *self, const char *relative, char **path,
                                 GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The path (char *) of every mesh, as a record would name it: each once, in order. */
GPtrArray *hbx_data_lookup_list_models (HbxDataLookup *self, GCancellable *cancellable);

/* The string table of the plugin called @name, in the language that was chosen or else in the
 * first that has one. NULL if there is none. */
HbxStrings *hbx_data_lookup_load_strings (HbxDataLookup *self, const char *name,
                                          HbxTextContext context);
/* The same for a plugin's own table, from its folder and @folders. NULL too if it has no use for
 * one. */
HbxStrings *hbx_plugin_file_load_strings (const HbxPluginFile *plugin, const char *const *folders,
                                          HbxDataCache *cache);
