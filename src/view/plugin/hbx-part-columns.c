#include "hbx-part-columns.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-field-cells.h"
#include "hbx-part-fields.h"

static const char *const most_used[] = {
  "name",           "part_type",     "node",        "damage_multiplier",
  "health_percent", "to_hit_chance", "actor_value", "actor_value_form",
  "severable",      "explodable",    NULL,
};

#define N_MOST_USED (G_N_ELEMENTS (most_used) - 1)
/* After the columns that say which part this is, and so in sight without scrolling. */
#define WANTED_PLACE 4

const HbxField *
hbx_part_columns_get_field (guint index)
{
  gsize place = N_MOST_USED;

  if (index < N_MOST_USED)
    return hbx_bptd_find_field (most_used[index]);
  for (const HbxField *const *field = hbx_bptd_fields (); *field != NULL; field++)
    if ((*field)->owner == HBX_OWNER_PART && !(*field)->derived &&
        !g_strv_contains (most_used, (*field)->key) && place++ == index)
      return *field;
  return NULL;
}

/* Returns whether it had to be built. */
static gboolean
show_column (GtkColumnView *view, const HbxField *field, const char *title, gboolean shown,
             guint place)
{
  g_autofree char *key = g_strconcat ("hbx-column-", field->key, NULL);
  GtkColumnViewColumn *column = g_object_get_data (G_OBJECT (view), key);
  guint count = g_list_model_get_n_items (gtk_column_view_get_columns (view));

  if (column != NULL)
    gtk_column_view_column_set_visible (column, shown);
  if (column != NULL || !shown)
    return FALSE;
  column =
      hbx_columns_add (view, title, field->kind == HBX_FIELD_TEXT, &hbx_sorted_field_cells, field);
  if (place < count)
    gtk_column_view_insert_column (view, place, column);
  g_object_set_data (G_OBJECT (view), key, column);
  return TRUE;
}

gboolean
hbx_part_columns_show (GtkColumnView *view, const HbxSchema *schema, const HbxField *wanted,
                       gboolean all)
{
  gboolean built = show_column (view, hbx_bptd_find_field ("editor_id"), _ ("Editor ID"), TRUE, 0);
  const HbxField *field;

  for (guint i = 0; !built && (field = hbx_part_columns_get_field (i)) != NULL; i++)
    built = show_column (view, field, _ (field->label),
                         (all || i < N_MOST_USED || field == wanted) &&
                             hbx_schema_lists (schema, field),
                         all || i < N_MOST_USED ? G_MAXUINT : WANTED_PLACE);
  return built || show_column (view, hbx_bptd_find_field ("form_id"), _ ("Record’s form ID"), all,
                               G_MAXUINT);
}
