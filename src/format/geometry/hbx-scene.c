#include "hbx-scene.h"

#include "hbx-chain.h"
#include "hbx-nodes.h"
#include "hbx-ownership.h"
#include "hbx-scene-builder.h"

static gboolean
follow (HbxSceneBuilder *builder, HbxNifSpan link, HbxBlockRole role, HbxNifFields *fields)
{
  guint32 block = hbx_nif_get_link (builder->nif, link, 0);

  return hbx_nif_get_role (builder->nif, block) == role &&
         hbx_scene_builder_read (builder, block, fields);
}

static gboolean
read_visible (HbxSceneBuilder *builder, const HbxNode *node, HbxNifFields *fields)
{
  HbxBlockRole role = hbx_nif_get_role (builder->nif, node->block);

  return (role == HBX_BLOCK_TRI_SHAPE || role == HBX_BLOCK_BS_TRI_SHAPE) && !node->hidden &&
         hbx_scene_builder_read (builder, node->block, fields);
}

/* Fallout 4's skins have an origin of their own, and each bone says how that lies to it. */
static HbxTransform
find_world (HbxSceneBuilder *builder, const HbxNodes *nodes, const HbxNode *node,
            const HbxNifFields *shape)
{
  HbxNifFields skin, data;
  HbxTransform world;
  guint32 bone;

  if (!follow (builder, shape->of[HBX_NIF_SKIN], HBX_BLOCK_BS_SKIN_INSTANCE, &skin) ||
      !follow (builder, skin.of[HBX_NIF_DATA], HBX_BLOCK_BS_SKIN_DATA, &data))
    return node->world;
  bone = hbx_nif_get_link (builder->nif, skin.of[HBX_NIF_BONES], 0);
  world = hbx_nodes_get_world (nodes, bone);
  return bone != HBX_NO_BLOCK && data.of[HBX_NIF_SCALE].at != NULL
             ? hbx_transform_combine (&world, hbx_transform_read (&data))
             : node->world;
}

/* Skinned geometry is shown as it was modelled, without its bones' pull. */
static void
add_visible (HbxSceneBuilder *builder, const HbxNodes *nodes, const HbxNode *node)
{
  HbxNifFields shape, data;
  HbxTransform world;

  if (!read_visible (builder, node, &shape))
    return;
  world = find_world (builder, nodes, node, &shape);
  if (shape.of[HBX_NIF_TRIANGLES].count > 0)
    hbx_shape_add_triangles (&builder->shape, &shape);
  else if (follow (builder, shape.of[HBX_NIF_DATA], HBX_BLOCK_TRIANGLES_DATA, &data))
    hbx_shape_add_triangles (&builder->shape, &data);
  else if (follow (builder, shape.of[HBX_NIF_SKIN], HBX_BLOCK_SKIN_INSTANCE, &data) &&
           follow (builder, data.of[HBX_NIF_PARTITION], HBX_BLOCK_SKIN_PARTITION, &data))
    hbx_shape_add_partition (&builder->shape, builder->nif, &data, &shape);
  hbx_scene_builder_place (builder, node->block, &world, NULL, HBX_NO_BLOCK);
}

static void
add_all_visible (HbxScene *self, const HbxNif *nif, const HbxNodes *nodes)
{
  HbxSceneBuilder builder = { self, nif };

  hbx_shape_init (&builder.shape);
  for (guint i = 0; i < nodes->nodes->len; i++)
    add_visible (&builder, nodes, &g_array_index (nodes->nodes, HbxNode, i));
  hbx_shape_clear (&builder.shape);
}

void
hbx_scene_add_visible (HbxScene *self, const HbxMesh *mesh)
{
  g_auto (HbxNodes) nodes = { 0 };

  hbx_nodes_init (&nodes, mesh->nif);
  add_all_visible (self, mesh->nif, &nodes);
}

static void
add_bones (HbxScene *self, const GArray *nodes)
{
  g_autofree int *bone_of_node = g_new (int, nodes->len);

  for (guint i = 0; i < nodes->len; i++) {
    const HbxNode *node = &g_array_index (nodes, HbxNode, i);
    HbxBone bone = { node->parent >= 0 ? bone_of_node[node->parent] : -1, NULL,
                     node->world.origin };

    bone_of_node[i] = (int) self->bones->len;
    if (hbx_nif_get_role (self->mesh->nif, node->block) != HBX_BLOCK_NODE)
      continue;
    if (!isfinite (hbx_vector_length (bone.position)))
      bone.position = (HbxVector){ 0 };
    bone.name = hbx_nif_dup_string (self->mesh->nif, node->name);
    g_array_append_val (self->bones, bone);
  }
}

static void
add_ties (HbxScene *self)
{
  g_autoptr (GArray) joints = hbx_mesh_list_joints (self->mesh);
  g_autofree HbxBounds *bounds = g_new (HbxBounds, self->mesh->n_bodies);

  for (guint i = 0; i < self->mesh->n_bodies; i++)
    bounds[i] = HBX_BOUNDS_EMPTY;
  for (guint i = 0; i < self->pieces->len; i++) {
    const HbxPiece *piece = &g_array_index (self->pieces, HbxPiece, i);

    hbx_bounds_merge (&bounds[piece->body - self->mesh->bodies], &piece->bounds);
  }
  for (guint i = 0; i < joints->len; i++) {
    HbxJoint joint = g_array_index (joints, HbxJoint, i);
    const HbxBounds *child = &bounds[joint.child - self->mesh->bodies],
                    *parent = &bounds[joint.parent - self->mesh->bodies];
    HbxTie tie = { { joint.child, joint.parent },
                   { hbx_bounds_get_centre (child), hbx_bounds_get_centre (parent) } };

    if (!hbx_bounds_is_empty (child) && !hbx_bounds_is_empty (parent))
      g_array_append_val (self->ties, tie);
  }
}

static void
clear_bone (gpointer data)
{
  g_free (((HbxBone *) data)->name);
}

static void
clear_omission (gpointer data)
{
  g_free (((HbxOmission *) data)->reason);
}

static HbxScene *
new_empty (HbxMesh *mesh)
{
  HbxScene *self = g_atomic_rc_box_new0 (HbxScene);

  self->mesh = hbx_mesh_ref (mesh);
  hbx_surface_init (&self->collision);
  hbx_surface_init (&self->visible);
  hbx_surface_init (&self->margins);
  self->ties = g_array_new (FALSE, FALSE, sizeof (HbxTie));
  self->pieces = g_array_new (FALSE, FALSE, sizeof (HbxPiece));
  self->bones = hbx_array_new (sizeof (HbxBone), clear_bone);
  self->omissions = hbx_array_new (sizeof (HbxOmission), clear_omission);
  return self;
}

HbxScene *
hbx_scene_new_for_shape (HbxMesh *mesh, const HbxBody *body)
{
  HbxSceneBuilder builder = { new_empty (mesh), mesh->nif, body };

  hbx_shape_init (&builder.shape);
  hbx_scene_builder_share_limit (&builder, mesh->n_bodies);
  hbx_scene_builder_add_bare_shape (&builder);
  hbx_shape_clear (&builder.shape);
  return builder.scene;
}

HbxScene *
hbx_scene_new (HbxMesh *mesh, HbxSceneParts parts)
{
  HbxScene *self = new_empty (mesh);
  HbxSceneBuilder builder = { self, mesh->nif, .with_margins = (parts & HBX_SCENE_MARGINS) != 0 };
  g_auto (HbxNodes) nodes = { 0 };

  hbx_nodes_init (&nodes, mesh->nif);
  hbx_shape_init (&builder.shape);
  for (guint i = 0; (parts & HBX_SCENE_COLLISION) && i < mesh->n_bodies; i++) {
    HbxTransform world = hbx_nodes_get_world (&nodes, mesh->bodies[i].node_block);

    builder.body = &mesh->bodies[i];
    hbx_scene_builder_add_body (&builder, &world);
  }
  add_ties (self);
  hbx_shape_clear (&builder.shape);
  if (parts & HBX_SCENE_VISIBLE)
    add_all_visible (self, mesh->nif, &nodes);
  if (parts & HBX_SCENE_BONES)
    add_bones (self, nodes.nodes);
  return self;
}

static HbxBounds
finish_measuring (const HbxSceneBuilder *builder)
{
  return !builder->spent && isfinite (hbx_bounds_get_diagonal (&builder->bounds))
             ? builder->bounds
             : HBX_BOUNDS_EMPTY;
}

HbxBounds
hbx_scene_measure_body (const HbxMesh *mesh, const HbxBody *body, const HbxTransform *world,
                        guint samples)
{
  HbxSceneBuilder builder = { NULL, mesh->nif, body, .samples = samples, HBX_BOUNDS_EMPTY };

  hbx_scene_builder_share_limit (&builder, mesh->n_bodies);
  if (world != NULL)
    hbx_scene_builder_add_body (&builder, world);
  else
    hbx_scene_builder_add_bare_shape (&builder);
  return finish_measuring (&builder);
}

HbxBounds
hbx_scene_measure_visible (const HbxMesh *mesh, const HbxNodes *nodes, guint samples)
{
  HbxSceneBuilder builder = { NULL, mesh->nif, .samples = samples, HBX_BOUNDS_EMPTY };

  for (guint i = 0; i < nodes->nodes->len && !builder.spent; i++) {
    const HbxNode *node = &g_array_index (nodes->nodes, HbxNode, i);
    HbxNifFields fields;

    if (!read_visible (&builder, node, &fields))
      continue;
    builder.spent = hbx_nif_get_link (mesh->nif, fields.of[HBX_NIF_SKIN], 0) != HBX_NO_BLOCK;
    if (fields.of[HBX_NIF_DATA].at == NULL ||
        follow (&builder, fields.of[HBX_NIF_DATA], HBX_BLOCK_TRIANGLES_DATA, &fields))
      hbx_scene_builder_measure (&builder, &node->world, &fields);
  }
  return finish_measuring (&builder);
}

static void
clear_scene (gpointer data)
{
  HbxScene *self = data;

  hbx_surface_clear (&self->collision);
  hbx_surface_clear (&self->visible);
  hbx_surface_clear (&self->margins);
  g_array_unref (self->ties);
  g_array_unref (self->pieces);
  g_array_unref (self->bones);
  g_array_unref (self->omissions);
  hbx_mesh_unref (self->mesh);
}

HBX_DEFINE_SHARED (HbxScene, hbx_scene, clear_scene)

HbxFilter
hbx_scene_get_filter (const HbxScene *self, const HbxPiece *piece)
{
  HbxFilter body = hbx_mesh_get_filter (self->mesh, piece->body->filter);
  HbxFilter own = hbx_mesh_get_filter (self->mesh, piece->site);
  guint32 from_own = hbx_filter_mask (HBX_FILTER_LAYER),
          from_body = hbx_filter_mask (HBX_FILTER_GROUP);

  if (hbx_mesh_site_inherits (self->mesh, piece->site))
    return body;
  if (hbx_filter_get (own, HBX_FILTER_PART) != 0)
    from_own |= hbx_filter_mask (HBX_FILTER_PART);
  return (own & ~from_body) | (body & ~from_own);
}

/* Möller and Trumbore's test, from either side. */
static float
meet_triangle (const HbxSurface *surface, const guint32 *corners, HbxVector origin,
               HbxVector direction)
{
  HbxVector a = hbx_surface_get_vertex (surface, corners[0]);
  HbxVector ab = hbx_vector_subtract (hbx_surface_get_vertex (surface, corners[1]), a);
  HbxVector ac = hbx_vector_subtract (hbx_surface_get_vertex (surface, corners[2]), a);
  HbxVector from_a = hbx_vector_subtract (origin, a);
  HbxVector p = hbx_vector_cross (direction, ac), q = hbx_vector_cross (from_a, ab);
  float determinant = hbx_vector_dot (ab, p), u, v, distance;

  if (determinant == 0)
    return INFINITY;
  u = hbx_vector_dot (from_a, p) / determinant;
  v = hbx_vector_dot (direction, q) / determinant;
  distance = hbx_vector_dot (ac, q) / determinant;
  return u >= 0 && v >= 0 && u + v <= 1 && distance >= 0 ? distance : INFINITY;
}

float
hbx_scene_cast_ray (const HbxScene *self, const HbxPiece *piece, HbxVector origin,
                    HbxVector direction)
{
  const HbxTriangle *triangles =
      &g_array_index (self->collision.triangles, HbxTriangle, piece->first_triangle);
  float nearest = INFINITY;

  for (guint i = 0; i < piece->n_triangles; i++)
    nearest =
        fminf (nearest, meet_triangle (&self->collision, triangles[i].corners, origin, direction));
  return nearest;
}
