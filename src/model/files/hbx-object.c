#include "hbx-object.h"

gpointer
hbx_list_peek (gpointer list, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_item (list, position);

  return item;
}

void
hbx_list_take (GListStore *store, gpointer item)
{
  g_list_store_append (store, item);
  g_object_unref (item);
}

void
hbx_list_replace (GListStore *store, const GPtrArray *items, GEqualFunc equal)
{
  guint old_end = g_list_model_get_n_items (G_LIST_MODEL (store));
  guint start = 0, end = items->len;

  while (start < MIN (end, old_end) && equal (hbx_list_peek (store, start), items->pdata[start]))
    start++;
  for (; start < MIN (end, old_end) &&
         equal (hbx_list_peek (store, old_end - 1), items->pdata[end - 1]);
       end--)
    old_end--;
  if (start < MAX (end, old_end))
    g_list_store_splice (store, start, old_end - start, end > start ? items->pdata + start : NULL,
                         end - start);
}
