#include "hbx-body-picking.h"

#include "hbx-filter-row.h"

static HbxFilterRow *
choose_row (HbxMeshDocument *document, const HbxPiece *piece, GPtrArray *selected, gboolean extend)
{
  HbxFilterRow *body =
      hbx_filter_row_find (hbx_mesh_document_get_rows (document), piece->body->filter);
  HbxFilterRow *own = hbx_filter_row_find (hbx_filter_row_get_children (body), piece->site);
  gboolean inside = FALSE;

  if (own == NULL || (!extend && selected->len == 1 && selected->pdata[0] == own))
    return body;
  if (hbx_filter_get (hbx_filter_row_get_effective (own) ^ hbx_filter_row_get_filter (body),
                      HBX_FILTER_LAYER) != 0)
    return own;
  for (guint i = 0; i < selected->len; i++)
    inside |= hbx_filter_row_get_body (selected->pdata[i]) == piece->body &&
              !(extend && selected->pdata[i] == body);
  return inside && piece->body->n_shape_sites > 1 ? own : body;
}

GPtrArray *
hbx_body_pick_rows (HbxMeshDocument *document, const HbxPiece *piece, GPtrArray *selected,
                    gboolean extend)
{
  HbxFilterRow *row = choose_row (document, piece, selected, extend);
  GPtrArray *rows = g_ptr_array_new ();

  if (extend)
    g_ptr_array_extend (rows, selected, NULL, NULL);
  if (!g_ptr_array_remove (rows, row))
    g_ptr_array_add (rows, row);
  return rows;
}
