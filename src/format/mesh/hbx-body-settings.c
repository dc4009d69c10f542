#include "hbx-body-settings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-text.h"

static const char *const group_ids[HBX_N_GROUPS] = { "layer", "physics",  "mass", "flags",
                                                     "bits",  "material", "bsx" };

/* In a packfile, the object's flags do not go with the motion as they do elsewhere. */
guint
hbx_settings_groups_list_usable (HbxGame game)
{
  return hbx_games[game].packfiles
             ? 1U << HBX_GROUP_LAYER | 1U << HBX_GROUP_BITS | 1U << HBX_GROUP_BSX
             : (1U << HBX_N_GROUPS) - 1;
}

void
hbx_body_settings_read (HbxBodySettings *self, const HbxMesh *mesh, const HbxBody *body)
{
  g_autoptr (GPtrArray) shapes = hbx_mesh_list_shapes (mesh, body->filter);
  g_autoptr (GArray) materials = hbx_mesh_count_materials (mesh, shapes);
  const HbxShapeSite *shape = materials->len == 1 ? shapes->pdata[0] : NULL;
  const HbxField *const *fields = hbx_body_fields ();
  guint rigid = hbx_mesh_find_value (mesh, body, HBX_NIF_MOTION) != 0;

  *self = (HbxBodySettings){ mesh->nif->game, hbx_mesh_get_filter (mesh, body->filter) };
  self->groups = 1U << HBX_GROUP_LAYER | 1U << HBX_GROUP_BITS | rigid << HBX_GROUP_PHYSICS |
                 rigid << HBX_GROUP_MASS | (guint) (body->object_flags != 0) << HBX_GROUP_FLAGS |
                 (guint) (shape != NULL) << HBX_GROUP_MATERIAL |
                 (guint) (mesh->bsx_offset != 0) << HBX_GROUP_BSX;
  self->groups &= hbx_settings_groups_list_usable (mesh->nif->game);
  for (guint i = 0; fields[i] != NULL; i++) {
    guint32 offset = hbx_body_field_locate (fields[i], mesh, body, shape);

    g_assert (i < HBX_MAX_BODY_FIELDS);
    self->values[i] = offset != 0 ? hbx_body_field_load (fields[i], mesh, offset) : NAN;
  }
}

double
hbx_body_settings_get (const HbxBodySettings *self, const HbxField *field)
{
  return self->values[hbx_body_field (field) - hbx_body_field (hbx_body_fields ()[0])];
}

const char *
hbx_settings_group_get_id (HbxSettingsGroup group)
{
  return group_ids[group];
}

const char *
hbx_settings_group_get_title (HbxSettingsGroup group)
{
  static const char *const titles[HBX_N_GROUPS] = {
    N_ ("Layer"),    N_ ("Physics"),  N_ ("Mass"), N_ ("Object flags"), N_ ("Part, bits and group"),
    N_ ("Material"), N_ ("BSXFlags"),
  };

  return _ (titles[group]);
}

gboolean
hbx_settings_groups_parse (const char *text, guint *groups, GError **error)
{
  g_auto (GStrv) words = g_strsplit (*text != '\0' ? text : " ", ",", -1);

  *groups = 0;
  for (GStrv word = words; *word != NULL; word++) {
    HbxSettingsGroup group = 0;

    while (group < HBX_N_GROUPS && !hbx_text_same_name (g_strstrip (*word), group_ids[group]))
      group++;
    if (group == HBX_N_GROUPS)
      return hbx_parse_fail_unknown (error, *word, group_ids, HBX_N_GROUPS);
    *groups |= 1U << group;
  }
  return TRUE;
}
