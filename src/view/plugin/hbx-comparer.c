#include "hbx-comparer.h"

struct _HbxComparer {
  GtkBox parent_instance;
};

G_DEFINE_FINAL_TYPE (HbxComparer, hbx_comparer, GTK_TYPE_BOX)

void
hbx_comparer_bind (HbxComparer *self, HbxPluginDocument *document)
{
}

void
hbx_comparer_show_record (HbxComparer *self, HbxPluginRecord *record)
{
}

static void
hbx_comparer_class_init (HbxComparerClass *klass)
{
}

static void
hbx_comparer_init (HbxComparer *self)
{
}
