#include "hbx-part.h"

#include "hbx-plugin-private.h"

struct _HbxPart {
  HbxPluginItem parent_instance;
};

G_DEFINE_FINAL_TYPE (HbxPart, hbx_part, HBX_TYPE_PLUGIN_ITEM)

static void
hbx_part_class_init (HbxPartClass *klass)
{
  hbx_plugin_item_class_install_fields (HBX_PLUGIN_ITEM_CLASS (klass), hbx_part_fields);
}

static void
hbx_part_init (HbxPart *self)
{
}
