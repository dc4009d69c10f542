#include "hbx-batch-lines.h"

#define CHANGE_KEY "hbx-change"

struct _HbxBatchLines {
  GObject parent_instance;

  HbxBatch *batch;
};

static GArray *
get_changes (GListModel *model)
{
  return hbx_batch_get_report (HBX_BATCH_LINES (model)->batch)->changes;
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return get_changes (model)->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GObject *item = position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;

  if (item != NULL)
    g_object_set_data (item, CHANGE_KEY,
                       &g_array_index (get_changes (model), HbxBatchChange, position));
  return item;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (HbxBatchLines, hbx_batch_lines, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

GListModel *
hbx_batch_lines_new (HbxBatch *batch)
{
  HbxBatchLines *self = g_object_new (HBX_TYPE_BATCH_LINES, NULL);

  self->batch = g_object_ref (batch);
  return G_LIST_MODEL (self);
}

const HbxBatchChange *
hbx_batch_lines_get_change (GObject *item)
{
  return g_object_get_data (item, CHANGE_KEY);
}

static void
hbx_batch_lines_finalize (GObject *object)
{
  g_object_unref (HBX_BATCH_LINES (object)->batch);
  G_OBJECT_CLASS (hbx_batch_lines_parent_class)->finalize (object);
}

static void
hbx_batch_lines_class_init (HbxBatchLinesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_batch_lines_finalize;
}

static void
hbx_batch_lines_init (HbxBatchLines *self)
{
}
