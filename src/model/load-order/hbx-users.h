/* The creatures and races of a load order, and the Body Part Data that each uses. Every link leads
 * to the winning version of its record. It never changes, and threads may share it. */
#pragma once

#include "hbx-data-lookup.h"

typedef struct {
  const HbxPluginFile *file; /* whose version wins */
  const HbxActor *actor;
  const HbxActor *model;   /* the same, or the template that gives it its skeleton and record */
  const char *name;        /* what the player sees, or NULL */
  const GPtrArray *meshes; /* char *: its body, relative to Meshes */
} HbxUser;

typedef struct {
  GArray *all;      /* HbxUser: every creature and race, with its templates not followed */
  char *gap;        /* why some may be missing, or NULL */
  gboolean damaged; /* A plugin that was read has some that could not be. */

  /*< private >*/
  GPtrArray *files, *owned;
  GStringChunk *names;
  GHashTable *by_record;
} HbxUsers;

/* @files (HbxPluginFile) are in load order. It waits on the disk. */
HbxUsers *hbx_users_read (const GPtrArray *files, HbxDataLookup *lookup);

HbxUsers *hbx_users_ref (HbxUsers *self);
void hbx_users_unref (HbxUsers *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxUsers, hbx_users_unref)

/* The HbxUser of the record @key, with @count: those that name it, and then those whose templates
 * do. @self may be NULL. */
const HbxUser *hbx_users_find (const HbxUsers *self, HbxFormKey key, guint *count);

HbxFormKey hbx_user_get_key (const HbxUser *self);

/* Its editor ID, or else its key. */
char *hbx_user_dup_id (const HbxUser *self);

/* For people: "Corpse Fly (PNxSCorpseFly)", or what there is of that. */
char *hbx_user_describe (const HbxUser *self);
