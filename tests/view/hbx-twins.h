/* Every view agrees with its document.
 *
 * A tab in a real window takes seeded random moves. After each step its bytes are opened anew in a
 * second window, that twin is given the same searches, order and selection, and both must show the
 * same. Run with "-m slow" for ten times as many seeds. */
#pragma once

#include "hbx-view-test.h"

typedef struct {
  GRand *random;
  HbxTab *tab;
  GString *log; /* the moves so far */
  /* How the page's main table was sorted, which GTK 4.8 does not tell. */
  guint column; /* or GTK_INVALID_LIST_POSITION */
  GtkSortType order;
} HbxTwins;

typedef struct {
  const char *name; /* NULL ends a list */
  void (*make) (HbxTwins *self, GtkWidget *page, const char *name);
  guint weight;
  gboolean edits; /* it must have changed the bytes at least once by the end */
} HbxMove;

typedef struct {
  const char *file;
  /* Writes @file and whatever it needs into @folder, below the scratch folder. */
  void (*write) (const char *folder);
  /* Undo, redo, save and reload are added to these. */
  const HbxMove *moves;
  /* Makes @twin like @page, and calls hbx_twins_assert_same() for each view. */
  void (*compare) (HbxTwins *self, GtkWidget *page, GtkWidget *twin);
  guint seeds;
} HbxTwinsPlan;

/* A test function for g_test_add_data_func(), with an HbxTwinsPlan. */
void hbx_twins_play (gconstpointer data);

/* From 0 to @count - 1, or 0. */
guint hbx_twins_pick (HbxTwins *self, guint count);
/* One of the texts between the bars of @options. */
const char *hbx_twins_pick_text (HbxTwins *self, const char *options);
/* Selects one row of the list or column view @view, or some rows if it allows that. */
void hbx_twins_select (HbxTwins *self, GtkWidget *view);
/* Sorts by some column that can be. */
void hbx_twins_sort (HbxTwins *self, GtkColumnView *view);

/* The widget at the end of @path, which is template IDs between slashes. */
gpointer hbx_twins_find (gpointer root, const char *path);
/* These copy the state of the widget at @path. */
void hbx_twins_copy_text (GtkWidget *page, GtkWidget *twin, const char *path);
void hbx_twins_copy_selection (GtkWidget *page, GtkWidget *twin, const char *path);
void hbx_twins_copy_order (HbxTwins *self, GtkWidget *twin, const char *path);

/* Compares the labels, entries, ticks and 3D scenes on show in the two. */
void hbx_twins_assert_same (HbxTwins *self, GtkWidget *page, GtkWidget *twin);
