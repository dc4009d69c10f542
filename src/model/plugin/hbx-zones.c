#include "hbx-zones.h"

#include "hbx-bptd-field.h"
#include "hbx-data-path.h"
#include "hbx-layers.h"
#include "hbx-ownership.h"
#include "hbx-part-fields.h"

static gboolean
is_marker (const HbxBptd *record, int part, HbxGame format)
{
  return hbx_game_schemas[format].marker_parts &&
         hbx_field_get_number (record->schema->actor_value, record, part) == 0 &&
         hbx_field_get_number (hbx_bptd_find_field ("to_hit_chance"), record, part) == 0;
}

int *
hbx_zones_map (const HbxSkeleton *skeleton, const HbxBptd *record, HbxTextContext context)
{
  int *zones = g_new (int, skeleton->bones->len + 1);

  for (guint i = 0; i < skeleton->bones->len; i++)
    zones[i] = HBX_NO_PART;
  for (int part = record->n_parts; part-- > 0;) {
    g_autofree char *node =
        hbx_field_dup_text (hbx_bptd_find_field ("node"), record, part, context);
    int bone = hbx_bone_name_is_none (node) ? HBX_NO_BONE : hbx_skeleton_find_bone (skeleton, node);

    if (bone != HBX_NO_BONE && !is_marker (record, part, context.format))
      zones[bone] = part;
  }
  for (int i = 0; i < (int) skeleton->bones->len; i++)
    if (zones[i] == HBX_NO_PART)
      zones[i] = hbx_zones_get_part (zones, hbx_skeleton_get_link (skeleton, i)->parent);
  return zones;
}

gboolean
hbx_zones_is_bumper (const HbxMesh *mesh, const HbxBody *body)
{
  const char *layer =
      hbx_layer_get_name (mesh->nif->game, (int) hbx_mesh_get_layer (mesh, body->filter));

  return g_strcmp0 (layer, "CharController") == 0 ||
         (body->node != NULL && (hbx_text_matches ("*bumper*", body->node) ||
                                 hbx_text_matches ("*char*controller*", body->node)));
}

static void
clear_use (gpointer use)
{
  g_free (((HbxSkeletonUse *) use)->model);
}

static void
add_use (GArray *uses, GHashTable *seen, const char *model, const HbxUser *user, gboolean female)
{
  if (model != NULL && *model != '\0' && g_hash_table_add (seen, hbx_data_path_fold (model)))
    g_array_append_vals (uses, &(HbxSkeletonUse){ g_strdup (model), user, female }, 1);
}

GArray *
hbx_zones_list_skeletons (HbxVersion version, const HbxUsers *users)
{
  g_autofree char *own = hbx_version_dup_text (version, HBX_NO_PART, hbx_bptd_find_field ("model"));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *uses = hbx_array_new (sizeof (HbxSkeletonUse), clear_use);
  guint count;
  const HbxUser *list = hbx_users_find (users, hbx_version_get_key (version), &count);

  add_use (uses, seen, own, NULL, FALSE);
  for (gboolean female = FALSE; female <= TRUE; female++)
    for (guint i = 0; i < count; i++)
      add_use (uses, seen, list[i].model->skeletons[female], &list[i], female);
  return uses;
}
