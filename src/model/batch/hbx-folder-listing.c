#include "hbx-folder-listing.h"

#include <math.h>

#include "hbx-ownership.h"
#include "hbx-physics.h"
#include "hbx-search.h"

static void
consider_row (HbxFolderListing *self, HbxBodyRow *row, const HbxQuery *query)
{
  gboolean is_body = hbx_body_row_is_body (row);
  gboolean layer =
      query->layer_key == HBX_QUERY_ANY || (is_body && (int) row->layer_key == query->layer_key);
  gboolean game = query->game == HBX_QUERY_ANY || row->file->game == query->game;
  gboolean marked = query->mark == HBX_QUERY_ANY || hbx_body_row_has (row, query->mark);

  if (row->file->layer_names != NULL)
    self->layer_names = row->file->layer_names;
  if (game && marked && is_body)
    self->layers[row->layer_key]++;
  if (layer && marked && row->file->game != HBX_GAME_DETECT)
    self->games[row->file->game]++;
  for (int mark = 0; layer && game && row->marks != 0 && mark < HBX_N_MARKS; mark++)
    self->marks[mark] += hbx_body_row_has (row, mark);
  if (layer && game && marked) {
    g_ptr_array_add (self->rows, row);
    self->n_bodies += is_body;
  }
}

static double
get_rank (const HbxBodyRow *row, HbxColumn column)
{
  if (column == HBX_COLUMN_GAME)
    return row->file->game != HBX_GAME_DETECT ? row->file->game : HBX_N_GAMES;
  if (column == HBX_COLUMN_HIDES)
    return row->file->input.hidden != NULL ? -(double) row->file->input.hidden->len : 0;
  if (column == HBX_COLUMN_PROBLEMS)
    return row->severity * 128 + (row->marks != 0 ? __builtin_ctzll (row->marks) : 64);
  if (!hbx_body_row_is_body (row))
    return INFINITY;
  if (column == HBX_COLUMN_MASS)
    return row->motion >= 0 && !isnan (row->mass) ? row->mass : -INFINITY;
  if (column == HBX_COLUMN_MOTION)
    return hbx_motion_get_mobility (row->file->format, row->motion) * 256 + row->motion;
  if (column == HBX_COLUMN_LAYER)
    return row->layer_key;
  if (column == HBX_COLUMN_PART)
    return hbx_filter_get (row->filter, HBX_FILTER_PART);
  return column == HBX_COLUMN_BITS ? row->filter : 0;
}

static int
compare_column (const HbxBodyRow *a, const HbxBodyRow *b, HbxColumn column)
{
  double first, second;

  if (column == HBX_COLUMN_FILE)
    return strcmp (a->file->words, b->file->words);
  if (column == HBX_COLUMN_PROVIDER)
    return g_strcmp0 (a->file->input.provider, b->file->input.provider);
  first = get_rank (a, column);
  second = get_rank (b, column);
  if (first != second)
    return first < second ? -1 : 1;
  if (column == HBX_COLUMN_NODE) {
    gsize length = MAX (strcspn (a->words, "\n"), strcspn (b->words, "\n"));

    return strncmp (a->words, b->words, length);
  }
  if (column == HBX_COLUMN_MATERIAL)
    return g_strcmp0 (a->material, b->material);
  return column == HBX_COLUMN_SHAPE ? strcmp (a->shape, b->shape) : 0;
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const HbxQuery *query = user_data;
  int order = compare_column (*(HbxBodyRow *const *) a, *(HbxBodyRow *const *) b, query->column);

  return query->descending ? -order : order;
}

HbxFolderListing *
hbx_folder_listing_new (GPtrArray *files, const HbxQuery *query)
{
  HbxFolderListing *self = g_atomic_rc_box_new0 (HbxFolderListing);
  g_autoptr (HbxSearch) search = hbx_search_new (query->search);

  self->files = g_ptr_array_ref (files);
  self->rows = g_ptr_array_new ();
  for (guint i = 0; i < files->len; i++) {
    HbxFolderFile *file = files->pdata[i];
    guint before = self->rows->len;

    for (HbxBodyRow *row = file->rows; row < file->rows + file->n_rows; row++) {
      self->n_all_bodies += hbx_body_row_is_body (row);
      self->n_unreadable += hbx_body_row_has (row, HBX_MARK_UNREADABLE);
      if (hbx_search_matches (search, file->words, row->words))
        consider_row (self, row, query);
    }
    self->n_files += self->rows->len > before;
  }
  g_ptr_array_sort_with_data (self->rows, compare_rows, (gpointer) query);
  return self;
}

static void
clear_listing (gpointer data)
{
  g_ptr_array_unref (((HbxFolderListing *) data)->rows);
  g_ptr_array_unref (((HbxFolderListing *) data)->files);
}

HBX_DEFINE_SHARED (HbxFolderListing, hbx_folder_listing, clear_listing)
