/* A batch's planned changes as a GListModel. Its items are made when they are asked for. */
#pragma once

#include "hbx-batch.h"

#define HBX_TYPE_BATCH_LINES (hbx_batch_lines_get_type ())
G_DECLARE_FINAL_TYPE (HbxBatchLines, hbx_batch_lines, HBX, BATCH_LINES, GObject)

GListModel *hbx_batch_lines_new (HbxBatch *batch);
/* Good for as long as the list that gave @item. */
const HbxBatchChange *hbx_batch_lines_get_change (GObject *item);
