#include "hbx-pairing.h"

static gboolean
knows_file (const HbxPluginFile *plugin, const char *name)
{
  guint32 form_id;

  return name != NULL &&
         hbx_plugin_file_find_form_id (plugin, (HbxFormKey){ name, 0, 1 }, &form_id);
}

static HbxVersion
find_base_in (const HbxPairing *self, HbxSide side, HbxFormKey key)
{
  const HbxLoadOrder *masters = self->masters[side];
  const GArray *versions = masters != NULL ? hbx_load_order_get_versions (masters, key) : NULL;

  for (guint i = versions != NULL ? hbx_load_order_count_masters (masters) : 0; i-- > 0;) {
    const HbxPluginFile *master = masters->files->pdata[i];

    if (!knows_file (self->plugins[!side], master->name))
      continue;
    if (master->error != NULL)
      break;
    for (guint j = versions->len; j-- > 0;)
      if (g_array_index (versions, HbxVersion, j).file == master)
        return g_array_index (versions, HbxVersion, j);
  }
  return (HbxVersion){ 0 };
}

HbxVersion
hbx_pairing_find_base (const HbxPairing *self, HbxFormKey key)
{
  HbxVersion base;

  for (HbxSide side = HBX_SIDE_MINE; side <= HBX_SIDE_THEIRS; side++)
    if (knows_file (self->plugins[side], self->plugins[!side]->name))
      return find_base_in (self, side, key);
  base = find_base_in (self, HBX_SIDE_MINE, key);
  return base.bptd != NULL ? base : find_base_in (self, HBX_SIDE_THEIRS, key);
}

HbxLoadOrder *
hbx_pairing_dup_names (const HbxPairing *self)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (int side = HBX_SIDE_THEIRS; side >= HBX_SIDE_MINE; side--)
    if (self->masters[side] != NULL)
      g_ptr_array_extend (files, self->masters[side]->files, NULL, NULL);
  return hbx_load_order_new (files);
}
