/* A mesh's bodies and their shape filters, as a tree that sorts, searches and selects. Its model is
 * an HbxMeshDocument, whose first body it selects.
 *
 * The order and the search follow edits.
 * The signal "selection-changed" follows anything that may have changed the selected rows. */
#pragma once

#include "hbx-pane.h"

#define HBX_TYPE_BODY_TABLE (hbx_body_table_get_type ())
G_DECLARE_FINAL_TYPE (HbxBodyTable, hbx_body_table, HBX, BODY_TABLE, HbxPane)

/* HbxFilterRow, in the order shown. */
GPtrArray *hbx_body_table_dup_selected (HbxBodyTable *self);
/* Selects exactly @rows and scrolls to the first, expanding bodies and ending the search where
 * they hide one. */
void hbx_body_table_select (HbxBodyTable *self, GPtrArray *rows);
