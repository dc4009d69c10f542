/* The 3D view's own colours, as 0xRRGGBB, for a light or a dark theme. */
#pragma once

#include <gdk/gdk.h>
#include <gtk/gtk.h>

typedef struct {
  guint32 backdrop;
  guint32 ink; /* stands out against the backdrop */
  guint32 ghost;
  guint32 lit;
  guint32 tie;
} HbxPalette;

static inline HbxPalette
hbx_palette_get (gboolean dark)
{
  return dark ? (HbxPalette){ 0x23262B, 0xE6E9EE, 0xAAB4C3, 0x8CC8FF, 0xFF8AD8 }
              : (HbxPalette){ 0xDDE1E7, 0x20242A, 0x6B7686, 0x0B4FC0, 0xB3127A };
}

static inline GdkRGBA
hbx_palette_to_rgba (guint32 rgb, float alpha)
{
  return (GdkRGBA){ (float) (rgb >> 16 & 0xFF) / 255, (float) (rgb >> 8 & 0xFF) / 255,
                    (float) (rgb & 0xFF) / 255, alpha };
}

/* From 0 for black to 1 for white. */
static inline float
hbx_palette_get_lightness (GdkRGBA colour)
{
  return 0.3F * colour.red + 0.59F * colour.green + 0.11F * colour.blue;
}
