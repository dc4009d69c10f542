/* Which skeleton stands for a record: its own, or one of its users'. */
#pragma once

#include "hbx-plugin-context.h"

typedef struct {
  char *model;           /* NULL if none is named */
  HbxSkeleton *skeleton; /* borrowed from the context; NULL likewise, and while it loads */
  const HbxUser *user;   /* whose it is, or NULL for the record's own */
} HbxShownSkeleton;

/* It is that of the user who was @chosen, which may be NULL. Otherwise it is the first that can be
 * read of the record's own and its users'. */
HbxShownSkeleton hbx_shown_skeleton_find (HbxPluginContext *context, HbxVersion version,
                                          const HbxUser *chosen, gboolean female);
void hbx_shown_skeleton_clear (HbxShownSkeleton *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxShownSkeleton, hbx_shown_skeleton_clear)

/* Those of @user's body meshes (HbxMesh) that have been read. @user may be NULL. */
GPtrArray *hbx_user_dup_ghosts (const HbxUser *user, HbxPluginContext *context, guint *n_missing);
