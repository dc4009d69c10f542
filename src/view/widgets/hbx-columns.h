/* The one way in which a table's columns are built. */
#pragma once

#include <gtk/gtk.h>

/* What a column's cells are. Each function is given the column's data. */
typedef struct {
  /* Either this, for a label that shows a line of text, */
  char *(*dup_text) (gpointer row, gpointer data);
  /* or these, for another widget. @row is NULL while a cell is not in use. */
  GtkWidget *(*create) (GtkListItem *item, gpointer data);
  void (*show) (GtkWidget *cell, gpointer row, gpointer data);
  /* Optional. It makes the column sortable. */
  GCompareDataFunc compare;
} HbxCellType;

/* Appends a column. One that @expands takes spare room. Its labels may be shortened, as may those
 * of one with a fixed width. @type is not copied. Borrowed. */
GtkColumnViewColumn *hbx_columns_add (GtkColumnView *view, const char *title, gboolean expands,
                                      const HbxCellType *type, gconstpointer data);
/* The same for a column that a template made. */
void hbx_columns_fill (GtkColumnViewColumn *column, const HbxCellType *type, gconstpointer data);
