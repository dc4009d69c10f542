/* The rows of some scanned files that answer a query, in order, with counts.
 * It never changes, and any thread may make one. */
#pragma once

#include "hbx-folder-file.h"
#include "hbx-layers.h"

#define HBX_N_LAYER_KEYS (HBX_N_LAYERS * HBX_N_GAMES)
#define HBX_QUERY_ANY (-1)

typedef enum {
  HBX_COLUMN_FILE,
  HBX_COLUMN_NODE,
  HBX_COLUMN_SHAPE,
  HBX_COLUMN_LAYER,
  HBX_COLUMN_PART,
  HBX_COLUMN_BITS,
  HBX_COLUMN_GAME,
  HBX_COLUMN_PROBLEMS,
  HBX_COLUMN_MASS,
  HBX_COLUMN_MOTION,
  HBX_COLUMN_MATERIAL,
  HBX_COLUMN_PROVIDER, /* Only a game setup has these two. */
  HBX_COLUMN_HIDES,
  HBX_N_COLUMNS,
} HbxColumn;

typedef struct {
  const char *search; /* as hbx-search.h takes it; may be NULL */
  int layer_key;      /* these three may be HBX_QUERY_ANY */
  int game;
  int mark;
  HbxColumn column; /* to sort by; ties stay in the files' order */
  gboolean descending;
} HbxQuery;

#define HBX_QUERY_ALL ((HbxQuery){ NULL, HBX_QUERY_ANY, HBX_QUERY_ANY, HBX_QUERY_ANY })

typedef struct {
  GPtrArray *files; /* HbxFolderFile, all of them */
  GPtrArray *rows;  /* HbxBodyRow */
  guint n_all_bodies;
  guint n_bodies, n_files;      /* among the rows */
  guint n_unreadable;           /* among all files */
  const GPtrArray *layer_names; /* of the setup that the files are in, or NULL */

  /* How many rows there would be if that part of the query had this value. */
  guint layers[HBX_N_LAYER_KEYS];
  guint games[HBX_N_GAMES];
  guint marks[HBX_N_MARKS];
} HbxFolderListing;

/* Keeps a reference to @files, which must not change afterwards. */
HbxFolderListing *hbx_folder_listing_new (GPtrArray *files, const HbxQuery *query);
HbxFolderListing *hbx_folder_listing_ref (HbxFolderListing *self);
void hbx_folder_listing_unref (HbxFolderListing *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxFolderListing, hbx_folder_listing_unref)
