#include "hbx-skeleton.h"

#include "hbx-data-path.h"
#include "hbx-nodes.h"
#include "hbx-ownership.h"

HbxSkeleton *
hbx_skeleton_new (HbxMesh *mesh)
{
  HbxSkeleton *self = g_atomic_rc_box_new0 (HbxSkeleton);
  g_auto (HbxNodes) nodes = { 0 };

  self->bones = g_ptr_array_new_with_free_func (g_free);
  self->blocks = g_array_new (FALSE, FALSE, sizeof (guint32));
  if (mesh == NULL)
    return self;

  self->mesh = hbx_mesh_ref (mesh);
  hbx_nodes_init (&nodes, mesh->nif);
  for (guint i = 0; i < nodes.nodes->len; i++) {
    const HbxNode *node = &g_array_index (nodes.nodes, HbxNode, i);
    g_autofree char *name = hbx_nif_dup_string (mesh->nif, node->name);

    if (hbx_nif_get_role (mesh->nif, node->block) == HBX_BLOCK_NODE && name != NULL &&
        *name != '\0') {
      g_ptr_array_add (self->bones, g_steal_pointer (&name));
      g_array_append_val (self->blocks, node->block);
    }
  }
  return self;
}

HbxSkeleton *
hbx_skeleton_load (HbxDataLookup *data, const char *model)
{
  g_autofree char *relative = g_strconcat ("meshes/", model, NULL);
  GError *error = NULL;
  char *path = NULL;
  g_autoptr (HbxSource) source = hbx_data_lookup_open (data, relative, &path, &error);
  g_autoptr (HbxMesh) mesh = source != NULL ? hbx_mesh_read (source, &error) : NULL;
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
  g_array_unref (self->blocks);
}

HBX_DEFINE_SHARED (HbxSkeleton, hbx_skeleton, clear_skeleton)

guint32
hbx_skeleton_find_bone (const HbxSkeleton *self, const char *name)
{
  for (guint i = 0; i < self->bones->len; i++)
    if (hbx_data_name_equal (self->bones->pdata[i], name))
      return g_array_index (self->blocks, guint32, i);
  return HBX_NO_BLOCK;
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
