/* Edits a table's cell in place: after a double click, F2 or a letter, a form's row lies over it.
 * That row belongs to no cell, so it is not disturbed when the table sorts or reuses those. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-field.h"

#define HBX_TYPE_CELL_EDITOR (hbx_cell_editor_get_type ())
G_DECLARE_FINAL_TYPE (HbxCellEditor, hbx_cell_editor, HBX, CELL_EDITOR, GtkBox)

/* Call it once. @self must be an overlay of the GtkOverlay that holds @view, whose cells are
 * hbx_field_cells. Only the fields of parts are edited. */
void hbx_cell_editor_attach (HbxCellEditor *self, GtkColumnView *view);

/* The column that F2 edits, until a cell of another is clicked. */
void hbx_cell_editor_set_field (HbxCellEditor *self, const HbxField *field);

/* Whether a change of the document comes from a cell. Its row should then stay where it is, since
 * the user is already aiming at the next. */
gboolean hbx_cell_editor_is_editing (HbxCellEditor *self);
