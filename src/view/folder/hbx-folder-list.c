#include "hbx-folder-list.h"

#include "hbx-object.h"

/* A list view has widgets for about 200 rows, however many are in sight. */
#define ROWS_WITH_WIDGETS 224
#define ROWS_IN_A_STEP 8

struct _HbxFolderList {
  GObject parent_instance;

  HbxFolderListing *listing;
  GtkBitset *selected;
  guint n_items;
  guint step_source;
};

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (HbxFolderList, hbx_folder_list, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_init))

static guint replaced_signal;

static guint
count_rows (HbxFolderList *self)
{
  return self->listing != NULL ? self->listing->rows->len : 0;
}

HbxBodyRow *
hbx_folder_list_get_row (HbxFolderList *self, guint position)
{
  return position < count_rows (self) ? self->listing->rows->pdata[position] : NULL;
}

GPtrArray *
hbx_folder_list_dup_selected (HbxFolderList *self)
{
  GPtrArray *rows = g_ptr_array_new ();
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, self->selected, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    g_ptr_array_add (rows, hbx_folder_list_get_row (self, position));
  return rows;
}

static gboolean
step_cb (gpointer user_data)
{
  HbxFolderList *self = user_data;
  guint old = self->n_items, wanted = count_rows (self), kept;

  if (old == wanted) {
    self->step_source = 0;
    return G_SOURCE_REMOVE;
  }
  if (MIN (old, wanted) >= ROWS_WITH_WIDGETS)
    self->n_items = wanted;
  else if (wanted > old)
    self->n_items = MIN (wanted, old + ROWS_IN_A_STEP);
  else
    self->n_items = MIN (old - MIN (old - wanted, ROWS_IN_A_STEP), ROWS_WITH_WIDGETS);
  kept = MIN (old, self->n_items);
  g_list_model_items_changed (G_LIST_MODEL (self), kept, old - kept, self->n_items - kept);
  return G_SOURCE_CONTINUE;
}

void
hbx_folder_list_set_listing (HbxFolderList *self, HbxFolderListing *listing)
{
  g_autoptr (GPtrArray) before = hbx_folder_list_dup_selected (self);
  g_autoptr (GHashTable) wanted = g_hash_table_new (hbx_body_row_hash, hbx_body_row_equal);
  g_autoptr (HbxFolderListing) old = g_steal_pointer (&self->listing);

  self->listing = hbx_folder_listing_ref (listing);
  gtk_bitset_remove_all (self->selected);
  for (guint i = 0; i < before->len; i++)
    g_hash_table_add (wanted, before->pdata[i]);
  for (guint i = 0; before->len > 0 && i < listing->rows->len; i++)
    if (g_hash_table_contains (wanted, listing->rows->pdata[i]))
      gtk_bitset_add (self->selected, i);
  if (self->step_source == 0)
    self->step_source = g_idle_add (step_cb, self);
  g_signal_emit (self, replaced_signal, 0);
  if (before->len > 0 && self->n_items > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, self->n_items);
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return HBX_FOLDER_LIST (model)->n_items;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return gtk_bitset_contains (HBX_FOLDER_LIST (model)->selected, position);
}

static GtkBitset *
get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items)
{
  return gtk_bitset_copy (HBX_FOLDER_LIST (model)->selected);
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  HbxFolderList *self = HBX_FOLDER_LIST (model);
  g_autoptr (GtkBitset) added = gtk_bitset_copy (selected);

  gtk_bitset_intersect (added, mask);
  gtk_bitset_subtract (self->selected, mask);
  gtk_bitset_union (self->selected, added);
  gtk_bitset_remove_range_closed (self->selected, count_rows (self), G_MAXUINT);
  if (self->n_items > 0)
    gtk_selection_model_selection_changed (model, 0, self->n_items);
  return TRUE;
}

/* These reach the rows that the length has yet to catch up with. */

static gboolean
select_range (GtkSelectionModel *model, guint position, guint n_items, gboolean unselect_rest)
{
  g_autoptr (GtkBitset) range = gtk_bitset_new_range (position, n_items);

  if (unselect_rest)
    gtk_bitset_remove_all (HBX_FOLDER_LIST (model)->selected);
  return set_selection (model, range, range);
}

static gboolean
select_item (GtkSelectionModel *model, guint position, gboolean unselect_rest)
{
  return select_range (model, position, 1, unselect_rest);
}

static gboolean
select_all (GtkSelectionModel *model)
{
  return select_range (model, 0, count_rows (HBX_FOLDER_LIST (model)), TRUE);
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->get_selection_in_range = get_selection_in_range;
  iface->set_selection = set_selection;
  iface->select_range = select_range;
  iface->select_item = select_item;
  iface->select_all = select_all;
}

static void
hbx_folder_list_finalize (GObject *object)
{
  HbxFolderList *self = HBX_FOLDER_LIST (object);

  g_clear_handle_id (&self->step_source, g_source_remove);
  g_clear_pointer (&self->listing, hbx_folder_listing_unref);
  gtk_bitset_unref (self->selected);
  G_OBJECT_CLASS (hbx_folder_list_parent_class)->finalize (object);
}

static void
hbx_folder_list_class_init (HbxFolderListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_folder_list_finalize;
  replaced_signal = HBX_SIGNAL (klass, "replaced");
}

static void
hbx_folder_list_init (HbxFolderList *self)
{
  self->selected = gtk_bitset_new_empty ();
}
