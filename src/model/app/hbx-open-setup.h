/* A game setup that is open: its latest reading, and one patch with the winners over it.
 *
 * The signal "changed" follows a new reading, and "failed" (const GError *) one that failed, after
 * which the last one stands. */
#pragma once

#include "hbx-setup.h"
#include "hbx-winners.h"

#define HBX_TYPE_OPEN_SETUP (hbx_open_setup_get_type ())
G_DECLARE_FINAL_TYPE (HbxOpenSetup, hbx_open_setup, HBX, OPEN_SETUP, GObject)

/* Reads it in the background, with the patch that it has or an empty one. */
void hbx_open_setup_load_async (const HbxSetupOptions *options, GCancellable *cancellable,
                                GAsyncReadyCallback callback, gpointer user_data);
HbxOpenSetup *hbx_open_setup_load_finish (GAsyncResult *result, GError **error);
/* @patch, which has no game data yet, is NULL for a game without Body Part Data. */
HbxOpenSetup *hbx_open_setup_new (HbxSetup *setup, HbxPluginDocument *patch);

/* Good until the next "changed". */
HbxSetup *hbx_open_setup_get_setup (HbxOpenSetup *self);
/* Both are NULL for a game without Body Part Data. */
HbxPluginDocument *hbx_open_setup_get_patch (HbxOpenSetup *self);
HbxWinners *hbx_open_setup_get_winners (HbxOpenSetup *self);

/* Reads it again, in the background. A @local that is not NULL is the folder with plugins.txt from
 * now on. */
void hbx_open_setup_reload (HbxOpenSetup *self, const char *local);
/* The same, but only if one of its lists or plugins has changed. */
void hbx_open_setup_refresh (HbxOpenSetup *self);

/* Makes @document, which is one of its files, use it for masters, skeletons and layers. */
void hbx_open_setup_adopt (HbxOpenSetup *self, HbxDocument *document);

/* Merges its conflicts in the background. If they change meanwhile, the end merges them again. */
void hbx_open_setup_merge_async (HbxOpenSetup *self, GAsyncReadyCallback callback,
                                 gpointer user_data);
HbxMerge *hbx_open_setup_merge_finish (HbxOpenSetup *self, GAsyncResult *result,
                                       GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* HbxFinding: the setup's, and one for each record that cannot be edited. */
GArray *hbx_open_setup_dup_findings (HbxOpenSetup *self);
/* What the user has to tick before the game loads the saved patch, or with @meshes the meshes in
 * its mod. NULL if that is nothing. */
char *hbx_open_setup_dup_advice (HbxOpenSetup *self, gboolean meshes);
