/* The columns of a table of parts from several records: the record, and one for each field. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-schema.h"

/* Every field of a part, the most used first. NULL past the last. */
const HbxField *hbx_part_columns_get_field (guint index);

/* Shows the record, the most used fields and @wanted, or with @all every field. A column is built
 * when it is first shown, since GTK makes cells even for hidden ones. It stops after building
 * one and returns TRUE, and must then be called again. */
gboolean hbx_part_columns_show (GtkColumnView *view, const HbxSchema *schema,
                                const HbxField *wanted, gboolean all);
