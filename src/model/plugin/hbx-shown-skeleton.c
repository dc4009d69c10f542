#include "hbx-shown-skeleton.h"

#include "hbx-zones.h"

#define MAX_GHOSTS 32

void
hbx_shown_skeleton_clear (HbxShownSkeleton *self)
{
  g_clear_pointer (&self->model, g_free);
}

HbxShownSkeleton
hbx_shown_skeleton_find (HbxPluginContext *context, HbxVersion version, const HbxUser *chosen,
                         gboolean female)
{
  const char *model = chosen != NULL ? chosen->model->skeletons[female] : NULL;
  g_autoptr (GArray) uses = NULL;
  HbxShownSkeleton self = { NULL };

  if (model != NULL && *model != '\0')
    return (HbxShownSkeleton){ g_strdup (model), hbx_plugin_context_get_skeleton (context, model),
                               chosen };
  if (version.bptd == NULL)
    return self;
  uses = hbx_zones_list_skeletons (version, hbx_plugin_context_get_users (context));
  for (guint i = 0; i < uses->len; i++) {
    const HbxSkeletonUse *use = &g_array_index (uses, HbxSkeletonUse, i);
    HbxSkeleton *skeleton = hbx_plugin_context_get_skeleton (context, use->model);
    gboolean is_missing = skeleton != NULL && skeleton->mesh == NULL;

    if (i == 0 || !is_missing) {
      g_free (self.model);
      self = (HbxShownSkeleton){ g_strdup (use->model), skeleton,
                                 chosen != NULL ? chosen : use->user };
    }
    if (!is_missing)
      break;
  }
  return self;
}

GPtrArray *
hbx_user_dup_ghosts (const HbxUser *user, HbxPluginContext *context, guint *n_missing)
{
  GPtrArray *ghosts = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_mesh_unref);

  *n_missing = 0;
  for (guint i = 0; user != NULL && i < MIN (user->meshes->len, MAX_GHOSTS); i++) {
    const HbxSkeleton *read = hbx_plugin_context_get_skeleton (context, user->meshes->pdata[i]);

    if (read != NULL && read->mesh != NULL)
      g_ptr_array_add (ghosts, hbx_mesh_ref (read->mesh));
    *n_missing += read != NULL && read->mesh == NULL;
  }
  return ghosts;
}
