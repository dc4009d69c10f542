#include "hbx-skeleton.h"

#include "hbx-data-path.h"
#include "hbx-nodes.h"
#include "hbx-ownership.h"

/* Takes @name. */
static int
add_bone (HbxSkeleton *self, char *name, HbxBoneLink link)
{
  int bone = (int) self->bones->len;

  if (hbx_skeleton_find_bone (self, name) == HBX_NO_BONE)
    g_hash_table_insert (self->by_name, hbx_data_name_fold (name), GINT_TO_POINTER (bone + 1));
  g_ptr_array_add (self->bones, name);
  g_array_append_val (self->links, link);
  return bone;
}

HbxSkeleton *
hbx_skeleton_new (HbxMesh *mesh)
{
  HbxSkeleton *self = g_atomic_rc_box_new0 (HbxSkeleton);
  g_auto (HbxNodes) nodes = { 0 };

  self->bones = g_ptr_array_new_with_free_func (g_free);
  self->links = g_array_new (FALSE, FALSE, sizeof (HbxBoneLink));
  self->by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (mesh == NULL)
    return self;
  self->mesh = hbx_mesh_ref (mesh);
  self->by_block = g_new (int, mesh->nif->n_blocks);
  for (guint i = 0; i < mesh->nif->n_blocks; i++)
    self->by_block[i] = HBX_NO_BONE;
  hbx_nodes_init (&nodes, mesh->nif);
  for (guint i = 0; i < nodes.nodes->len; i++) {
    const HbxNode *node = &g_array_index (nodes.nodes, HbxNode, i);
    g_autofree char *name = hbx_nif_dup_string (mesh->nif, node->name);
    int bone = node->parent >= 0
                   ? self->by_block[g_array_index (nodes.nodes, HbxNode, node->parent).block]
                   : HBX_NO_BONE;

    if (hbx_nif_get_role (mesh->nif, node->block) == HBX_BLOCK_NODE && name != NULL &&
        *name != '\0')
      bone = add_bone (self, g_steal_pointer (&name),
                       (HbxBoneLink){ node->block, bone, node->world.origin.z });
    self->by_block[node->block] = bone;
  }
  return self;
}

static HbxMesh *
read_model (HbxDataLookup *data, const char *model, char **path, GError **error)
{
  g_autofree char *relative = g_strconcat ("meshes/", model, NULL);
  g_autoptr (HbxSource) source = hbx_data_lookup_open (data, relative, path, error);

  return source != NULL ? hbx_mesh_read (source, error) : NULL;
}

HbxSkeleton *
hbx_skeleton_load (HbxDataLookup *data, const char *model)
{
  GError *error = NULL;
  char *path = NULL;
  g_autoptr (HbxMesh) mesh = read_model (data, model, &path, &error);
  HbxSkeleton *self = hbx_skeleton_new (mesh);

  self->path = path;
  self->error = error;
  return self;
}

static void
clear_skeleton (gpointer data)
{
  HbxSkeleton *self = data;

  g_free (self->path);
  g_clear_pointer (&self->mesh, hbx_mesh_unref);
  g_clear_error (&self->error);
  g_ptr_array_unref (self->bones);
  g_array_unref (self->links);
  g_hash_table_unref (self->by_name);
  g_free (self->by_block);
}

HBX_DEFINE_SHARED (HbxSkeleton, hbx_skeleton, clear_skeleton)

int
hbx_skeleton_find_bone (const HbxSkeleton *self, const char *name)
{
  g_autofree char *key = hbx_data_name_fold (name);

  return GPOINTER_TO_INT (g_hash_table_lookup (self->by_name, key)) - 1;
}

int
hbx_skeleton_get_bone (const HbxSkeleton *self, const HbxBody *body)
{
  return body->node_block != HBX_NO_BLOCK ? self->by_block[body->node_block] : HBX_NO_BONE;
}

const char *
hbx_skeleton_get_nearest (const HbxSkeleton *self, const char *name)
{
  return hbx_text_nearest (name, (const char *const *) self->bones->pdata, self->bones->len, FALSE);
}

gboolean
hbx_bone_name_is_none (const char *name)
{
  return name == NULL || *name == '\0' || g_str_equal (name, "_") ||
         hbx_text_matches ("BASE Meshes*", name);
}

gboolean
hbx_bone_name_is_attached (const char *name)
{
  const char *bar = strrchr (name, '|');

  return bar != NULL && g_ascii_isdigit (bar[1]);
}

HbxSkin *
hbx_skin_load (HbxDataLookup *data, const char *model)
{
  g_autofree char *path = NULL;
  g_autoptr (HbxMesh) mesh = read_model (data, model, &path, NULL);
  HbxSkin skin = { path != NULL, mesh != NULL,
                   mesh != NULL ? hbx_partitions_read (mesh->nif) : NULL };

  return g_memdup2 (&skin, sizeof skin);
}

void
hbx_skin_free (HbxSkin *self)
{
  g_clear_pointer (&self->partitions, hbx_partitions_free);
  g_free (self);
}
