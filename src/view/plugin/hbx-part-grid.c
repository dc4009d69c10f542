#include "hbx-part-grid.h"

struct _HbxPartGrid {
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (HbxPartGrid, hbx_part_grid, GTK_TYPE_BOX)

void
hbx_part_grid_bind (HbxPartGrid *self, HbxPluginDocument *document)
{
}

void
hbx_part_grid_focus_search (HbxPartGrid *self)
{
}

static void
hbx_part_grid_class_init (HbxPartGridClass *klass)
{
}

static void
hbx_part_grid_init (HbxPartGrid *self)
{
}
