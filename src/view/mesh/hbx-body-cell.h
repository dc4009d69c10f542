/* One cell of the table of bodies. It follows its row and the document. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-document.h"
#include "hbx-filter-row.h"

typedef enum {
  HBX_BODY_COLUMN_NODE, /* with the expander, the swatch and the mark for findings */
  HBX_BODY_COLUMN_SHAPE,
  HBX_BODY_COLUMN_LAYER,
  HBX_BODY_COLUMN_PART,
  HBX_BODY_COLUMN_MATERIAL,
  HBX_BODY_COLUMN_MASS,
  HBX_BODY_COLUMN_BITS,
  HBX_N_BODY_COLUMNS,
} HbxBodyColumn;

#define HBX_TYPE_BODY_CELL (hbx_body_cell_get_type ())
G_DECLARE_FINAL_TYPE (HbxBodyCell, hbx_body_cell, HBX, BODY_CELL, GtkBox)

GtkWidget *hbx_body_cell_new (HbxDocument *document, HbxBodyColumn column);
/* @tree_row holds an HbxFilterRow, and is NULL while the cell is not in use. */
void hbx_body_cell_set_row (HbxBodyCell *self, GtkTreeListRow *tree_row);

char *hbx_body_column_dup_text (HbxBodyColumn column, HbxFilterRow *row, HbxGame game);
int hbx_body_column_compare (HbxBodyColumn column, HbxFilterRow *a, HbxFilterRow *b);
