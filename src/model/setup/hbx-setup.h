/* A game's folder or a Mod Organizer 2 profile, as it was read: its active plugins in load order,
 * their records, and the files that the game would see. Reading changes nothing on the disk. It
 * never changes, and threads may share it. */
#pragma once

#include "hbx-listed-record.h"

#define HBX_SETUP_ERROR (hbx_setup_error_quark ())

typedef enum {
  HBX_SETUP_ERROR_NO_GAME, /* The instance's game was not found: give its folder. */
} HbxSetupError;

GQuark hbx_setup_error_quark (void);

/* All but @folder may be NULL, and are then found or done without. */
typedef struct {
  char *folder; /* of the game or its Data, or of an instance, its ini or one of its profiles */
  char *profile;
  char *game_folder;
  char *local;     /* the folder with plugins.txt */
  char *documents; /* the folder with the game's ini */
  char *patch;     /* The plugin of this name is left out, so that it is not its own source. */
  HbxGame game;
  HbxTextChoice text;
  gboolean has_own_mod; /* The patch is looked for or proposed, and its mod lies over the others. */
} HbxSetupOptions;

#define HBX_SETUP_OPTIONS(path)                                                                    \
  ((HbxSetupOptions){ (char *) (path), .game = HBX_GAME_DETECT, HBX_NO_TEXT_CHOICE })

void hbx_setup_options_copy (HbxSetupOptions *self, const HbxSetupOptions *from);
void hbx_setup_options_clear (HbxSetupOptions *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxSetupOptions, hbx_setup_options_clear)

typedef struct {
  /* As given, but with the game's or the instance's own folder, the profile that was read and, with
   * @has_own_mod, the path that the patch has or would have. */
  HbxSetupOptions options;
  HbxGame game;
  char *title;
  GStrv profiles; /* NULL for a game's folder */
  char *data;     /* the game's own Data */
  char *own_mod;  /* with @has_own_mod, where changed meshes go: a mod's folder, or Data */
  gboolean own_mod_enabled, patch_active;
  gboolean has_list; /* Its plugins.txt was found. */

  HbxTextContext context;
  HbxDataCache *cache; /* with its tree */
  HbxLoadOrder *order; /* A plugin that cannot be read has no records, and its error. */
  GPtrArray *records;  /* HbxListedRecord */
  GArray *findings;    /* HbxFinding, about its lists and plugins */

  /*< private >*/
  GHashTable *stamps; /* HbxFileStamp, by the path of each list and plugin that was read */
} HbxSetup;

/* It waits on the disk. The error names the folder. */
HbxSetup *hbx_setup_read (const HbxSetupOptions *options, GCancellable *cancellable,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;
HbxSetup *hbx_setup_ref (HbxSetup *self);
void hbx_setup_unref (HbxSetup *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxSetup, hbx_setup_unref)

static inline HbxDataTree *
hbx_setup_get_tree (const HbxSetup *self)
{
  return hbx_data_cache_get_tree (self->cache);
}

/* Whether one of its lists or plugins has changed since. It waits on the disk. */
gboolean hbx_setup_is_stale (const HbxSetup *self);

/* Whether Hitbox reads Body Part Data in its game. If not, @error says why. */
gboolean hbx_setup_has_records (const HbxSetup *self, GError **error);
/* An empty patch for it, which has no file. */
HbxPluginDocument *hbx_setup_new_patch (const HbxSetup *self);
