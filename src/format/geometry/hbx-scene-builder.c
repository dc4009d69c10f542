#include "hbx-scene-builder.h"

#include <glib/gi18n.h>

#include "hbx-hull.h"

/* Shapes may be shared, so a small file can name one any number of times. A unit of work is
 * a vertex made, or eight bytes read. */
#define MAX_WORK ((guint64) HBX_SURFACE_MAX_TRIANGLES * 8)
#define LEAST_SHARE 4096
#define WORK_OF_A_VISIT 64
#define MAX_COORDINATE 1e12F
#define MAX_OMISSIONS 1000

void
hbx_scene_builder_omit (HbxSceneBuilder *self, guint32 block, const char *reason)
{
  GArray *omissions = self->scene != NULL ? self->scene->omissions : NULL;
  g_autofree char *place = NULL;
  HbxOmission omission = { self->body };

  if (omissions == NULL) {
    self->spent = TRUE;
    return;
  }
  self->work += WORK_OF_A_VISIT;
  /* Past the cap, a body is still listed once. */
  if (omissions->len >= MAX_OMISSIONS &&
      g_array_index (omissions, HbxOmission, omissions->len - 1).body == self->body)
    return;
  place = hbx_nif_describe_block (self->nif, block);
  omission.reason = self->origin != NULL && self->origin->at != NULL
                        ? g_strdup_printf ("%s, %s: %s", place, self->origin->type, reason)
                        : g_strdup_printf ("%s: %s", place, reason);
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
      (self->scene == NULL ||
       get_target (self)->triangles->len + self->shape.surface.triangles->len <=
           HBX_SURFACE_MAX_TRIANGLES))
    return TRUE;
  self->spent = TRUE;
  hbx_scene_builder_omit (self, block, _ ("the mesh has more geometry than can be drawn"));
  return FALSE;
}

gboolean
hbx_scene_builder_begin (HbxSceneBuilder *self, guint32 block, guint64 size)
{
  if (self->scene != NULL)
    hbx_shape_reset (&self->shape);
  self->work += WORK_OF_A_VISIT + size / 8;
  return check_limit (self, block);
}

gboolean
hbx_scene_builder_read (HbxSceneBuilder *self, guint32 block, HbxNifFields *fields)
{
  if (!hbx_scene_builder_begin (self, block, self->nif->blocks[block].size))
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
           const HbxFilterSite *site, const HbxShapeSite *shape)
{
  HbxSurface *target = get_target (self);
  GArray *edges = self->shape.surface.edges, *pieces = self->scene->pieces;
  HbxPiece piece = { self->body,         site, target->triangles->len, count,
                     target->edges->len, 0,    HBX_BOUNDS_EMPTY,       shape };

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

/* The filter number @owner of the shape in hand, or NULL. */
static const HbxFilterSite *
find_filter (const HbxSceneBuilder *self, guint32 owner_block, guint owner)
{
  const HbxMesh *mesh = self->scene->mesh;

  if (self->origin == NULL)
    return hbx_mesh_find_site (mesh, owner_block, owner);
  return owner < self->origin->pieces.count ? &mesh->sites[self->origin->first_site + owner] : NULL;
}

/* The same for its material. */
static const HbxShapeSite *
find_material (const HbxSceneBuilder *self, guint32 owner_block, guint owner)
{
  const HbxMesh *mesh = self->scene->mesh;

  if (self->origin == NULL)
    return hbx_mesh_find_shape (mesh, owner_block, owner);
  return owner < hbx_system_shape_count_materials (self->origin)
             ? hbx_mesh_find_shape (mesh, self->body->block, self->origin->first_material + owner)
             : NULL;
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
    const HbxFilterSite *own = find_filter (self, owner_block, owner);

    if (ends[owner] > start)
      add_piece (self, sorted + start, ends[owner] - start, base, own != NULL ? own : site,
                 find_material (self, owner_block, owner));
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
  if (self->shape.n_unknown > 0)
    hbx_scene_builder_omit (self, block, _ ("some of its faces are of an unknown kind"));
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
               base, site, self->body != NULL ? find_material (self, owner_block, 0) : NULL);
}

void
hbx_scene_builder_add_margin (HbxSceneBuilder *self, float margin)
{
  HbxPiece *piece = &g_array_index (self->scene->pieces, HbxPiece, self->scene->pieces->len - 1);
  HbxSurface *shell = &self->shape.surface, *margins = &self->scene->margins;
  const HbxSurface *solid = &self->scene->collision;
  guint32 base = margins->vertices->len;

  if (!(margin > 0 && margin < MAX_COORDINATE))
    return;
  hbx_surface_reset (shell);
  for (guint i = 0; i < piece->n_triangles; i++) {
    const guint32 *corners =
        g_array_index (solid->triangles, HbxTriangle, piece->first_triangle + i).corners;
    HbxVector a = hbx_surface_get_vertex (solid, corners[0]);
    HbxVector normal =
        hbx_vector_cross (hbx_vector_subtract (hbx_surface_get_vertex (solid, corners[1]), a),
                          hbx_vector_subtract (hbx_surface_get_vertex (solid, corners[2]), a));
    float factor = margin / hbx_vector_length (normal);

    /* Both ways, since the shape may be mirrored or flat. */
    for (int j = 0; j < 6 && isnormal (factor); j++)
      hbx_surface_add_vertex (shell,
                              hbx_vector_add (hbx_surface_get_vertex (solid, corners[j / 2]),
                                              hbx_vector_scale (normal, j % 2 ? factor : -factor)));
  }
  if (!hbx_surface_wrap_hull (shell, &self->work))
    return;
  piece->first_shell = margins->edges->len;
  piece->n_shells = shell->edges->len;
  g_array_append_vals (margins->vertices, shell->vertices->data, shell->vertices->len);
  for (guint i = 0; i < shell->edges->len; i++)
    hbx_surface_add_edge (margins, base + g_array_index (shell->edges, HbxEdge, i).ends[0],
                          base + g_array_index (shell->edges, HbxEdge, i).ends[1]);
}

/* A box around @point, which reaches @reach to each side. */
static void
measure_point (HbxSceneBuilder *self, const HbxTransform *world, HbxVector point, HbxVector reach)
{
  HbxVector centre = hbx_transform_point (world, point);
  HbxVector x = hbx_vector_scale (world->x, reach.x), y = hbx_vector_scale (world->y, reach.y),
            z = hbx_vector_scale (world->z, reach.z);
  HbxVector half = { fabsf (x.x) + fabsf (y.x) + fabsf (z.x),
                     fabsf (x.y) + fabsf (y.y) + fabsf (z.y),
                     fabsf (x.z) + fabsf (y.z) + fabsf (z.z) };

  hbx_bounds_add (&self->bounds, hbx_vector_subtract (centre, half));
  hbx_bounds_add (&self->bounds, hbx_vector_add (centre, half));
}

/* A box has half extents, and a compressed mesh states its lowest and highest corner. */
void
hbx_scene_builder_measure (HbxSceneBuilder *self, const HbxTransform *world,
                           const HbxNifFields *fields)
{
  const HbxNifSpan *of = fields->of;
  const guint8 *extents = of[HBX_NIF_EXTENTS].at, *ends = of[HBX_NIF_POINTS].at;
  HbxNifSpan points = of[of[HBX_NIF_POINTS].stride > 0 ? HBX_NIF_POINTS : HBX_NIF_VERTICES];
  HbxNifSpan halves = of[HBX_NIF_HALVES];
  float radius = of[HBX_NIF_RADIUS].at != NULL ? hbx_load_f32 (of[HBX_NIF_RADIUS].at) : 0;

  if (extents != NULL && of[HBX_NIF_CHUNKS].at != NULL) {
    HbxVector low = hbx_vector_load (extents);
    HbxVector half =
        hbx_vector_scale (hbx_vector_subtract (hbx_vector_load (extents + 16), low), 0.5F);

    measure_point (self, world, hbx_vector_add (low, half), half);
  } else if (extents != NULL) {
    measure_point (self, world, (HbxVector){ 0 }, hbx_vector_load (extents));
  } else if (of[HBX_NIF_RADIUS].at != NULL) {
    for (gsize end = 0; end < 2; end++)
      measure_point (self, world,
                     ends != NULL ? hbx_vector_load (ends + end * 16) : (HbxVector){ 0 },
                     (HbxVector){ radius, radius, radius });
  } else if (points.stride >= sizeof (HbxVector)) {
    for (guint i = 0; i < points.count; i += points.count / self->samples + 1)
      hbx_bounds_add (&self->bounds,
                      hbx_transform_point (world, hbx_vector_load (hbx_nif_span_get (points, i))));
  } else if (self->body == NULL && halves.stride >= 3 * sizeof (guint16)) {
    for (guint i = 0; i < halves.count; i += halves.count / self->samples + 1)
      hbx_bounds_add (
          &self->bounds,
          hbx_transform_point (world, hbx_vector_load_half (hbx_nif_span_get (halves, i))));
  } else {
    self->spent |= self->body != NULL;
  }
}
