/* Vertices, with triangles and lines between them. */
#pragma once

#include "hbx-vector.h"

/* In a scene's collision, and again in its visible geometry. What is past it is not drawn. */
#define HBX_SURFACE_MAX_TRIANGLES 4000000

typedef struct {
  guint32 corners[3];
} HbxTriangle;

typedef struct {
  guint32 ends[2];
} HbxEdge;

/* Laid out to be uploaded as it is. A triangle mesh has its file's winding, which may be either. */
typedef struct {
  GArray *vertices;  /* HbxVector, all finite */
  GArray *triangles; /* HbxTriangle */
  GArray *edges;     /* HbxEdge: the lines of a wireframe */
  HbxBounds bounds;
} HbxSurface;

void hbx_surface_init (HbxSurface *self);
void hbx_surface_clear (HbxSurface *self);
/* Empties it, keeping its memory. */
void hbx_surface_reset (HbxSurface *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxSurface, hbx_surface_clear)

static inline HbxVector
hbx_surface_get_vertex (const HbxSurface *self, guint index)
{
  return g_array_index (self->vertices, HbxVector, index);
}

static inline void
hbx_surface_add_vertex (HbxSurface *self, HbxVector vertex)
{
  g_array_append_val (self->vertices, vertex);
}

static inline void
hbx_surface_add_edge (HbxSurface *self, guint32 a, guint32 b)
{
  g_array_append_vals (self->edges, &(HbxEdge){ { a, b } }, 1);
}

/* Passes over one that repeats a corner, as strips do to join up. */
static inline void
hbx_surface_add_triangle (HbxSurface *self, guint32 a, guint32 b, guint32 c)
{
  if (a != b && b != c && a != c)
    g_array_append_vals (self->triangles, &(HbxTriangle){ { a, b, c } }, 1);
}

/* Adds the sides of the triangles from @first on as edges, most of the shared ones once. */
void hbx_surface_outline (HbxSurface *self, guint first);
