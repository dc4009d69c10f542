/* Text in aligned columns, with colour swatches on a terminal unless NO_COLOR is set. */
#pragma once

#include "hbx-game.h"

typedef struct _HbxTable HbxTable;

HbxTable *hbx_table_new (guint n_columns);
void hbx_table_free (HbxTable *self);

/* Each adds the next cell; a row ends when it is full. */
void hbx_table_add (HbxTable *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Takes @text, which may be NULL for an empty cell. */
void hbx_table_take (HbxTable *self, char *text);
void hbx_table_add_layer (HbxTable *self, const GPtrArray *names, HbxGame game, int layer);

void hbx_table_append_to (const HbxTable *self, GString *out, const char *indent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxTable, hbx_table_free)
