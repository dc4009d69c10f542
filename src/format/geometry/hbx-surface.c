#include "hbx-surface.h"

#define RECENT_EDGES 4096

void
hbx_surface_init (HbxSurface *self)
{
  self->vertices = g_array_new (FALSE, FALSE, sizeof (HbxVector));
  self->triangles = g_array_new (FALSE, FALSE, sizeof (HbxTriangle));
  self->edges = g_array_new (FALSE, FALSE, sizeof (HbxEdge));
  self->bounds = HBX_BOUNDS_EMPTY;
}

void
hbx_surface_clear (HbxSurface *self)
{
  g_clear_pointer (&self->vertices, g_array_unref);
  g_clear_pointer (&self->triangles, g_array_unref);
  g_clear_pointer (&self->edges, g_array_unref);
}

void
hbx_surface_reset (HbxSurface *self)
{
  g_array_set_size (self->vertices, 0);
  g_array_set_size (self->triangles, 0);
  g_array_set_size (self->edges, 0);
  self->bounds = HBX_BOUNDS_EMPTY;
}

/* Neighbours are near each other in a mesh, so a small cache finds most shared sides in linear
 * time. One that it misses is only drawn twice. */
void
hbx_surface_outline (HbxSurface *self, guint first)
{
  guint n_recent = MIN (RECENT_EDGES, (self->triangles->len - first) * 8 + 1);
  g_autofree HbxEdge *recent = g_new0 (HbxEdge, n_recent);

  for (guint i = first; i < self->triangles->len; i++) {
    const guint32 *corners = g_array_index (self->triangles, HbxTriangle, i).corners;

    for (int side = 0; side < 3; side++) {
      guint32 a = MIN (corners[side], corners[(side + 1) % 3]),
              b = MAX (corners[side], corners[(side + 1) % 3]);
      HbxEdge *slot = &recent[((a * 0x9E3779B1U + b * 0x85EBCA6BU) >> 12) % n_recent];

      if (slot->ends[0] != a || slot->ends[1] != b)
        hbx_surface_add_edge (self, a, b);
      *slot = (HbxEdge){ { a, b } };
    }
  }
}
