#include "hbx-scene-builder.h"

#include <glib/gi18n.h>

#include "hbx-surface.h"

/* Shapes may be shared, so a small file can name one any number of times. A unit of work is
 * a vertex made, or eight bytes read. */
#define MAX_WORK ((guint64) HBX_SCENE_MAX_TRIANGLES * 8)
#define LEAST_SHARE 4096
#define WORK_OF_A_VISIT 64
#define MAX_COORDINATE 1e12F
#define MAX_OMISSIONS 1000

void
hbx_scene_builder_omit (HbxSceneBuilder *self, guint32 block, const char *reason)
{
  GArray *omissions = self->scene->omissions;
  g_autofree char *place = NULL;
  HbxOmission omission = { self->body, block };

  self->work += WORK_OF_A_VISIT;
  /* Past the cap, a body is still listed once. */
  if (omissions->len >= MAX_OMISSIONS &&
      g_array_index (omissions, HbxOmission, omissions->len - 1).body == self->body)
    return;
  place = hbx_nif_describe_block (self->nif, block);
  omission.reason = g_strdup_printf ("%s: %s", place, reason);
  g_array_append_val (omissions, omission);
}

void
hbx_scene_builder_share_limit (HbxSceneBuilder *self, guint n_sharers)
{
  self->work = MAX_WORK - MAX (MAX_WORK / n_sharers, LEAST_SHARE);
}

static HbxSurface *
get_target (HbxSceneBuilder *self)
{
  return self->body != NULL ? &self->scene->collision : &self->scene->visible;
}

static gboolean
check_limit (HbxSceneBuilder *self, guint32 block)
{
  if (!self->spent && self->work <= MAX_WORK &&
      get_target (self)->triangles->len + self->shape.surface.triangles->len <=
          HBX_SCENE_MAX_TRIANGLES)
    return TRUE;
  self->spent = TRUE;
  hbx_scene_builder_omit (self, block, _ ("the mesh has more geometry than can be drawn"));
  return FALSE;
}

gboolean
hbx_scene_builder_read (HbxSceneBuilder *self, guint32 block, HbxNifFields *fields)
{
  hbx_shape_reset (&self->shape);
  self->work += WORK_OF_A_VISIT + self->nif->blocks[block].size / 8;
  if (!check_limit (self, block))
    return FALSE;
  if (hbx_nif_read_block (self->nif, block, fields, NULL))
    return TRUE;
  hbx_scene_builder_omit (self, block, _ ("it is cut short or damaged"));
  return FALSE;
}

gboolean
hbx_scene_builder_check_finite (HbxSceneBuilder *self, guint32 block)
{
  for (guint i = 0; i < self->shape.surface.vertices->len; i++) {
    HbxVector at = hbx_surface_get_vertex (&self->shape.surface, i);

    if (!(fabsf (at.x) + fabsf (at.y) + fabsf (at.z) < MAX_COORDINATE)) {
      hbx_scene_builder_omit (self, block,
                              _ ("its coordinates are not numbers, or out of all range"));
      return FALSE;
    }
  }
  return TRUE;
}

/* Adds @count of the shape's triangles, whose vertices start at @base in the scene. */
static void
add_piece (HbxSceneBuilder *self, const HbxTriangle *triangles, guint count, guint32 base,
           const HbxFilterSite *site)
{
  HbxSurface *target = get_target (self);
  GArray *edges = self->shape.surface.edges, *pieces = self->scene->pieces;
  HbxPiece piece = { self->body,         site, target->triangles->len, count,
                     target->edges->len, 0,    HBX_BOUNDS_EMPTY };

  g_array_append_vals (target->triangles, triangles, count);
  for (guint i = 0; i < count; i++) {
    guint32 *corners =
        g_array_index (target->triangles, HbxTriangle, piece.first_triangle + i).corners;

    for (int corner = 0; corner < 3; corner++) {
      corners[corner] += base;
      hbx_bounds_add (&piece.bounds, hbx_surface_get_vertex (target, corners[corner]));
    }
  }
  hbx_bounds_merge (&target->bounds, &piece.bounds);
  if (self->body == NULL)
    return;

  for (guint i = 0; i < edges->len; i++)
    hbx_surface_add_edge (target, base + g_array_index (edges, HbxEdge, i).ends[0],
                          base + g_array_index (edges, HbxEdge, i).ends[1]);
  if (edges->len == 0)
    hbx_surface_outline (target, piece.first_triangle);
  piece.n_edges = target->edges->len - piece.first_edge;
  g_array_append_val (pieces, piece);
}

/* A counting sort by owner, then a piece for each. */
static void
add_owned_pieces (HbxSceneBuilder *self, guint32 base, const HbxFilterSite *site,
                  guint32 owner_block)
{
  const guint32 *owners = &g_array_index (self->shape.owners, guint32, 0);
  guint count = self->shape.owners->len, n_owners = 0;
  g_autofree HbxTriangle *sorted = g_new (HbxTriangle, count);
  g_autofree guint *ends = NULL;

  for (guint i = 0; i < count; i++)
    n_owners = MAX (n_owners, owners[i] + 1);
  ends = g_new0 (guint, n_owners + 1);
  for (guint i = 0; i < count; i++)
    ends[owners[i] + 1]++;
  for (guint owner = 0; owner < n_owners; owner++)
    ends[owner + 1] += ends[owner];
  for (guint i = 0; i < count; i++)
    sorted[ends[owners[i]]++] = g_array_index (self->shape.surface.triangles, HbxTriangle, i);

  for (guint owner = 0, start = 0; owner < n_owners; start = ends[owner++]) {
    const HbxFilterSite *own = hbx_mesh_find_site (self->scene->mesh, owner_block, owner);

    if (ends[owner] > start)
      add_piece (self, sorted + start, ends[owner] - start, base, own != NULL ? own : site);
  }
}

static gboolean
is_flattened (const HbxTransform *world)
{
  return hbx_vector_length (world->x) == 0 || hbx_vector_length (world->y) == 0 ||
         hbx_vector_length (world->z) == 0;
}

void
hbx_scene_builder_place (HbxSceneBuilder *self, guint32 block, const HbxTransform *world,
                         const HbxFilterSite *site, guint32 owner_block)
{
  HbxSurface *surface = &self->shape.surface, *target = get_target (self);
  guint32 base = target->vertices->len;

  self->work += surface->vertices->len + self->shape.repeated / 8;
  if (self->shape.n_broken > 0) {
    g_autofree char *reason = g_strdup_printf (
        ngettext ("%u triangle uses a vertex that does not exist",
                  "%u triangles use a vertex that does not exist", self->shape.n_broken),
        self->shape.n_broken);

    hbx_scene_builder_omit (self, block, reason);
  }
  /* Visible geometry is often empty or shrunk to nothing on purpose, until it is animated. */
  if (surface->triangles->len == 0 || is_flattened (world)) {
    if (self->body != NULL && self->shape.n_broken == 0)
      hbx_scene_builder_omit (
          self, block, surface->triangles->len == 0 ? _ ("it is empty") : _ ("its scale is zero"));
    return;
  }

  for (guint i = 0; i < surface->vertices->len; i++)
    g_array_index (surface->vertices, HbxVector, i) =
        hbx_transform_point (world, hbx_surface_get_vertex (surface, i));
  if (!hbx_scene_builder_check_finite (self, block) || !check_limit (self, block))
    return;
  g_array_append_vals (target->vertices, surface->vertices->data, surface->vertices->len);
  if (self->shape.owners->len > 0)
    add_owned_pieces (self, base, site, owner_block);
  else
    add_piece (self, &g_array_index (surface->triangles, HbxTriangle, 0), surface->triangles->len,
               base, site);
}
