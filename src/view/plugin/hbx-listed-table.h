/* The two read-only tables of the Masters view. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-listed-record.h"

/* Columns for a model of HbxListedRecord. */
void hbx_listed_table_add_record_columns (GtkColumnView *view);

void hbx_listed_table_add_part_columns (GtkColumnView *view);
/* Gives such a view the parts of @record, which may be NULL. */
void hbx_listed_table_show_parts (GtkColumnView *view, HbxListedRecord *record);
