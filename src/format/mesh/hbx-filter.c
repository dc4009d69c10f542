#include "hbx-filter.h"

#include "hbx-layers.h"
#include "hbx-parse.h"

const HbxFilterFieldInfo hbx_filter_fields[HBX_N_FILTER_FIELDS] = {
  [HBX_FILTER_LAYER] = { "layer", 0, 8 },
  [HBX_FILTER_LINK] = { "link", 15, 1 },
  [HBX_FILTER_NO_COLLISION] = { "no_collision", 14, 1 },
  [HBX_FILTER_SCALED] = { "scaled", 13, 1 },
  [HBX_FILTER_PART] = { "part", 8, 5 },
  [HBX_FILTER_GROUP] = { "group", 16, 16 },
};

void
hbx_filter_edit_set (HbxFilterEdit *edit, HbxFilterField field, guint value)
{
  HbxFilterEdit one = { hbx_filter_mask (field), value << hbx_filter_fields[field].shift };

  edit->mask |= one.mask;
  edit->bits = hbx_filter_apply (edit->bits, one);
}

gboolean
hbx_filter_parse_field (HbxFilterField field, HbxGame game, const char *text, guint *value,
                        GError **error)
{
  int max = (int) hbx_filter_get (G_MAXUINT32, field);
  gboolean parsed, set = FALSE;
  gint64 number = 0;

  if (field == HBX_FILTER_LAYER) {
    parsed = hbx_parse_named (text, hbx_layer_get_name, game, 0, max, &number, error);
  } else if (field == HBX_FILTER_PART) {
    parsed = hbx_parse_named (text, hbx_biped_part_get_name, game, 0, max, &number, error);
  } else if (max == 1) {
    parsed = hbx_parse_boolean (text, &set, error);
    number = set;
  } else {
    parsed = hbx_parse_integer (text, 0, max, &number, error);
  }
  if (parsed)
    *value = (guint) number;
  return parsed;
}

gboolean
hbx_filter_parse (const char *text, HbxFilter *filter, GError **error)
{
  gint64 number;

  if (!hbx_parse_integer (text, 0, G_MAXUINT32, &number, error))
    return FALSE;
  *filter = (HbxFilter) number;
  return TRUE;
}

char *
hbx_filter_format (HbxFilter filter)
{
  return g_strdup_printf ("0x%0*X", hbx_filter_get (filter, HBX_FILTER_GROUP) != 0 ? 8 : 4, filter);
}

const char *
hbx_filter_get_part_name (HbxFilter filter, HbxGame game)
{
  if (!hbx_layer_is_biped (game, (int) hbx_filter_get (filter, HBX_FILTER_LAYER)))
    return NULL;
  return hbx_biped_part_get_name (game, (int) hbx_filter_get (filter, HBX_FILTER_PART));
}

char *
hbx_filter_format_part (HbxFilter filter, HbxGame game)
{
  int part = (int) hbx_filter_get (filter, HBX_FILTER_PART);

  return hbx_filter_get_part_name (filter, game) != NULL
             ? hbx_format_named (hbx_biped_part_get_name, game, part)
             : g_strdup_printf ("%d", part);
}
