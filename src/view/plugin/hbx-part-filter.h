/* Lets through the parts (HbxPart) of some type that hold some words. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-game.h"

#define HBX_ANY_PART_TYPE (-1)

#define HBX_TYPE_PART_FILTER (hbx_part_filter_get_type ())
G_DECLARE_FINAL_TYPE (HbxPartFilter, hbx_part_filter, HBX, PART_FILTER, GtkFilter)

/* HbxChoice: any type, each of @game's, and each run of numbered ones, as Head 1 and Head 2. */
GListModel *hbx_part_filter_list_types (HbxGame game);

/* @type is a part type or the value of such a choice. It searches the part's
 * name, type, node or actor value, and its record's editor ID or form ID. Call it again after
 * an edit. */
void hbx_part_filter_set (HbxPartFilter *self, int type, const char *search);
