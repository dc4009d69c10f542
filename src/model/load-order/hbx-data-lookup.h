/* A game's files, as an ordered list of data folders shows them.
 *
 * Loose files win over archives. The archives of the plugin come first, then those of its masters
 * from the last, then the rest. Among equals the plugin's own folder wins, and then later folders,
 * as in Mod Organizer; of one folder's archives, the last by name. An archive that cannot be read
 * is passed over. Safe to share between threads, and every call may wait on the disk. */
#pragma once

#include <gio/gio.h>

#include "hbx-game.h"
#include "hbx-source.h"

typedef struct _HbxDataLookup HbxDataLookup;

/* @folders and @own_folder may be NULL. @plugins (char *) names the masters and then the plugin. */
HbxDataLookup *hbx_data_lookup_new (const char *const *folders, const char *own_folder,
                                    const GPtrArray *plugins, HbxGame game);
HbxDataLookup *hbx_data_lookup_ref (HbxDataLookup *self);
void hbx_data_lookup_unref (HbxDataLookup *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxDataLookup, hbx_data_lookup_unref)

/* The winning loose file for @relative, or NULL. */
char *hbx_data_lookup_find_loose (HbxDataLookup *self, const char *relative);

/* Opens the winning file or member; G_IO_ERROR_NOT_FOUND when there is none. @path is set whenever
 * one was found. A member's is "ARCHIVE.bsa/folder/name.nif", which hbx_document_open() takes. */
HbxSource *hbx_data_lookup_open (HbxDataLookup *self, const char *relative, char **path,
                                 GError **error) G_GNUC_WARN_UNUSED_RESULT;
