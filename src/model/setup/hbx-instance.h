/* An instance of Mod Organizer 2, as its ModOrganizer.ini and its folders describe it. */
#pragma once

#include "hbx-finding.h"
#include "hbx-game.h"

#define HBX_INSTANCE_INI "ModOrganizer.ini"

typedef struct {
  HbxGame game;     /* HBX_GAME_DETECT if the ini does not say, or there is none */
  gboolean variant; /* It is for a game that is built on that one, such as Enderal. */
  char *game_path;  /* as written, or NULL */
  char *selected;   /* profile */
  char *mods, *profiles, *overwrite; /* folders here, which need not exist */
  GStrv hidden_suffixes, hidden_folders;
  gboolean local_inis; /* for a profile that does not say */
  GPtrArray *prefixes; /* see hbx_places_list_prefixes() */
} HbxInstance;

/* Whether @folder has the ini, or at least profiles. */
gboolean hbx_instance_exists (const char *folder);
/* Another game's instance is refused by name. A damaged ini is added to @findings, if that is not
 * NULL, and the usual folders are assumed. */
HbxInstance *hbx_instance_read (const char *folder, GArray *findings,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_instance_free (HbxInstance *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxInstance, hbx_instance_free)

/* The names of its profiles, in order. */
GStrv hbx_instance_list_profiles (const HbxInstance *self);
/* Whether the game's ini files are the copies in the folder @profile. */
gboolean hbx_instance_has_local_inis (const HbxInstance *self, const char *profile);
/* The folders (char *) of the mods that @lines of a modlist.txt enable, the winners first. */
GPtrArray *hbx_instance_list_mods (const HbxInstance *self, const char *const *lines);
