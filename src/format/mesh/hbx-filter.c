#include "hbx-filter.h"

#include "hbx-layers.h"
#include "hbx-parse.h"

const HbxFilterFieldInfo hbx_filter_fields[HBX_N_FILTER_FIELDS] = {
  [HBX_FILTER_LAYER] = { 0, 8 },         [HBX_FILTER_LINK] = { 15, 1 },
  [HBX_FILTER_NO_COLLISION] = { 14, 1 }, [HBX_FILTER_SCALED] = { 13, 1 },
  [HBX_FILTER_PART] = { 8, 5 },          [HBX_FILTER_GROUP] = { 16, 16 },
};

char *
hbx_filter_format (HbxFilter filter)
{
  return g_strdup_printf ("0x%0*X", hbx_filter_get (filter, HBX_FILTER_GROUP) != 0 ? 8 : 4, filter);
}

char *
hbx_filter_format_part (HbxFilter filter, HbxGame game)
{
  int part = (int) hbx_filter_get (filter, HBX_FILTER_PART);

  return hbx_layer_is_biped (game, (int) hbx_filter_get (filter, HBX_FILTER_LAYER))
             ? hbx_format_named (hbx_biped_part_get_name, game, part)
             : g_strdup_printf ("%d", part);
}
