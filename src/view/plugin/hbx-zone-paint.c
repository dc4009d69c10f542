#include "hbx-zone-paint.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-ownership.h"
#include "hbx-part-fields.h"
#include "hbx-zones.h"

#define MAX_NAME_CHARS 16

/* Three more keys follow those of the parts: for any further parts, for none, and for bumpers. */
#define MAX_PART_KEYS (HBX_N_KEYS - 3)

/* There is one for each of Fallout's part types. */
static const HbxColour part_colours[] = {
  { NULL, 0xE5484D }, { NULL, 0x3E83F0 }, { NULL, 0xF5C211 }, { NULL, 0x2EB872 },
  { NULL, 0xA857D9 }, { NULL, 0xFF8A2B }, { NULL, 0x2CC7D6 }, { NULL, 0xF58FC8 },
  { NULL, 0x96663B }, { NULL, 0xB5E04A }, { NULL, 0x27418F }, { NULL, 0x147A70 },
  { NULL, 0x8F1D4F }, { NULL, 0xB9B0F5 }, { NULL, 0xF2D2A9 },
};

/* The scale is fixed, so that records can be compared. It has a step for each doubling, from a
 * quarter to four times. */
static const guint32 damage_scale[] = { 0x2B3FA8, 0x4FA8E0, 0xE9E4C8, 0xF58A1F, 0xC4122F };

const HbxColour *
hbx_zone_get_colour (int part)
{
  return &part_colours[(gsize) part % G_N_ELEMENTS (part_colours)];
}

static guint32
mix_damage_colour (double multiplier)
{
  const int last = G_N_ELEMENTS (damage_scale) - 1;
  double place = multiplier > 0 ? CLAMP (log2 (multiplier) + last / 2.0, 0, last) : 0;
  int step = MIN ((int) place, last - 1);
  guint32 rgb = 0;

  for (int shift = 0; shift < 24; shift += 8) {
    double low = damage_scale[step] >> shift & 0xFF, high = damage_scale[step + 1] >> shift & 0xFF;

    rgb |= (guint32) lround (low + (high - low) * (place - step)) << shift;
  }
  return rgb;
}

/* Takes @name. */
static guint8
add_paint (GArray *paints, char *name, gint64 rgb, gboolean hidden)
{
  g_array_append_vals (paints, &(HbxPaint){ name, rgb, hidden }, 1);
  return (guint8) (paints->len - 1);
}

static void
clear_paint (gpointer paint)
{
  g_free (((HbxPaint *) paint)->name);
}

static char *
dup_part_name (const HbxItem *item)
{
  g_autofree char *name = hbx_item_format (item, hbx_bptd_find_field ("name"));
  g_autofree char *node = hbx_item_format (item, hbx_bptd_find_field ("node"));
  g_autofree char *line = hbx_text_flatten (name != NULL && *name != '\0' ? name : node);

  if (g_utf8_strlen (line, -1) <= MAX_NAME_CHARS)
    return g_steal_pointer (&line);
  *g_utf8_offset_to_pointer (line, MAX_NAME_CHARS - 1) = '\0';
  return g_strconcat (line, "…", NULL);
}

typedef struct {
  int part;
  double damage; /* minus infinity where there is no number */
} Owner;

static int
compare_damage (gconstpointer a, gconstpointer b)
{
  double first = ((const Owner *) a)->damage, second = ((const Owner *) b)->damage;

  return (first < second) - (first > second);
}

/* The parts that have a bone: in the record's order, or else with the most damage first. */
static GArray *
list_owners (const HbxSkeleton *skeleton, const int *zones, HbxItem item, gboolean by_damage)
{
  g_autofree gboolean *has_bone = g_new0 (gboolean, item.record->n_parts + 1);
  GArray *owners = g_array_new (FALSE, FALSE, sizeof (Owner));

  for (guint i = 0; i < skeleton->bones->len; i++)
    if (zones[i] != HBX_NO_PART)
      has_bone[zones[i]] = TRUE;
  for (item.part = 0; item.part < item.record->n_parts; item.part++) {
    Owner owner = { item.part };

    if (!hbx_item_get_number (&item, hbx_bptd_find_field ("damage_multiplier"), &owner.damage) ||
        isnan (owner.damage))
      owner.damage = -INFINITY;
    if (has_bone[item.part])
      g_array_append_val (owners, owner);
  }
  if (by_damage)
    g_array_sort (owners, compare_damage);
  return owners;
}

static guint8
add_damage_paint (GArray *paints, const HbxItem *item, double damage)
{
  g_autofree char *number =
      isinf (damage) ? NULL : hbx_item_format (item, hbx_bptd_find_field ("damage_multiplier"));

  return number != NULL ? add_paint (paints, g_strdup_printf (_ ("Damage ×%s"), number),
                                     mix_damage_colour (damage), FALSE)
                        : add_paint (paints, g_strdup (_ ("No number")), HBX_HATCHED, FALSE);
}

/* Returns the key of each part that has a bone. */
static guint8 *
add_part_paints (GArray *paints, const GArray *owners, HbxItem item, gboolean by_damage)
{
  guint8 *keys = g_new0 (guint8, item.record->n_parts + 1);

  for (guint i = 0; i < owners->len; i++) {
    const Owner *owner = &g_array_index (owners, Owner, i);

    item.part = owner->part;
    if (paints->len > MAX_PART_KEYS || (by_damage && i > 0 && owner[-1].damage == owner->damage))
      keys[item.part] = (guint8) (paints->len - 1);
    else if (paints->len == MAX_PART_KEYS)
      keys[item.part] = add_paint (paints, g_strdup (_ ("Other")), HBX_HATCHED, FALSE);
    else if (by_damage)
      keys[item.part] = add_damage_paint (paints, &item, owner->damage);
    else
      keys[item.part] =
          add_paint (paints, dup_part_name (&item), hbx_zone_get_colour (item.part)->rgb, FALSE);
  }
  return keys;
}

void
hbx_zones_paint (HbxStage *stage, const HbxSkeleton *skeleton, const int *zones,
                 HbxPluginItem *record)
{
  g_autoptr (GArray) paints = hbx_array_new (sizeof (HbxPaint), clear_paint);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (guint8));
  g_autoptr (GArray) owners = NULL;
  g_autofree guint8 *part_keys = NULL;
  g_autofree char *colouring = NULL;
  HbxItem item = hbx_plugin_item_get_item (record);
  guint8 no_part, bumper;

  g_object_get (stage, "colouring", &colouring, NULL);
  owners = list_owners (skeleton, zones, item, g_str_equal (colouring, "damage"));
  part_keys = add_part_paints (paints, owners, item, g_str_equal (colouring, "damage"));
  no_part = add_paint (paints, g_strdup (_ ("No part")), HBX_HATCHED, FALSE);
  bumper = add_paint (paints, g_strdup (_ ("Bumpers")), HBX_HATCHED, TRUE);
  for (guint i = 0; i < skeleton->mesh->n_bodies; i++) {
    const HbxBody *body = &skeleton->mesh->bodies[i];
    int part = hbx_zones_get_body_part (zones, skeleton, body);
    guint8 key = part != HBX_NO_PART ? part_keys[part] : no_part;

    g_array_append_vals (keys, hbx_zones_is_bumper (skeleton->mesh, body) ? &bumper : &key, 1);
  }
  hbx_stage_paint (stage, keys, paints);
}
