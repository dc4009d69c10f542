#include "hbx-select.h"

#include <math.h>

gboolean
hbx_condition_is_pattern (const HbxOperation *condition)
{
  return condition->op <= HBX_OP_NOT_EQUAL &&
         (condition->field->kind == HBX_FIELD_TEXT || strchr (condition->text, '*') != NULL);
}

/* A listed value of a mesh goes by its name, and one of a plugin also as it is shown. What a mesh
 * lacks counts as empty text, and what a plugin lacks fits only the empty pattern. */
static gboolean
fits_pattern (const HbxItem *item, const HbxField *field, const char *pattern)
{
  const char *name = hbx_item_get_name (item, field);
  g_autofree char *text = item->record != NULL || field->get_name == NULL
                              ? hbx_item_format (item, field)
                              : g_strdup (name);

  if (text == NULL)
    return item->record != NULL ? *pattern == '\0' : hbx_text_matches (pattern, "");
  return hbx_text_matches (pattern, text) || (name != NULL && hbx_text_matches (pattern, name));
}

/* A body in a packfile is shown under its collision object's block, which therefore names it too.
 */
static gboolean
names_block_of (const HbxOperation *condition, const HbxFilterSite *site)
{
  return site != NULL && hbx_body_field (condition->field)->source == HBX_SOURCE_BLOCK &&
         condition->op <= HBX_OP_NOT_EQUAL &&
         (condition->number == site->block || condition->number == hbx_site_get_shown_block (site));
}

static gboolean
holds (const HbxOperation *condition, const HbxItem *item)
{
  double wanted = condition->number, number;

  if (hbx_condition_is_pattern (condition))
    return fits_pattern (item, condition->field, condition->text) ==
           (condition->op == HBX_OP_EQUAL);
  if (item->shape == NULL && names_block_of (condition, item->site))
    return condition->op == HBX_OP_EQUAL;
  /* An optional form ID that is absent means none. */
  if (!hbx_item_get_number (item, condition->field, &number) && !condition->field->optional)
    number = NAN;
  if (condition->field->kind == HBX_FIELD_FLOAT) {
    number = (float) number;
    wanted = (float) wanted;
  }
  return (gboolean[]){ number == wanted, number != wanted,
                       number<wanted, number <= wanted, number> wanted,
                       number >= wanted }[condition->op];
}

typedef struct {
  const GArray *conditions;
  gboolean places_shapes; /* "block" and "index" may mean a shape's. */
  gboolean with_shapes;
  gboolean keeps_all; /* Only shapes are tested. */
  GHashTable *seen;   /* HbxShapeSite */
  GArray *selected;
} Selecting;

static gboolean
is_about_shapes (const Selecting *self, const HbxField *field)
{
  return field->owner == HBX_OWNER_SHAPE ||
         (self->places_shapes && field->owner == HBX_OWNER_FILTER &&
          hbx_body_field_places_shape (field) && hbx_body_field (field)->source != HBX_SOURCE_BODY);
}

/* A body's own block number goes on meaning the body, with all its shapes. */
static gboolean
shape_fits (const Selecting *self, const HbxItem *holder, const HbxItem *shape)
{
  for (guint i = 0; i < self->conditions->len; i++) {
    const HbxOperation *condition = &g_array_index (self->conditions, HbxOperation, i);

    if (is_about_shapes (self, condition->field) &&
        !holds (condition, names_block_of (condition, holder->site) ? holder : shape))
      return FALSE;
  }
  return TRUE;
}

/* Returns whether any fits, also one that was added before. */
static gboolean
add_shapes (const Selecting *self, const HbxItem *holder)
{
  g_autoptr (GPtrArray) shapes = hbx_mesh_list_shapes (holder->mesh, holder->site);
  gboolean any = FALSE;

  for (guint i = 0; i < shapes->len; i++) {
    HbxItem shape = hbx_item_for_shape (holder->mesh, shapes->pdata[i], holder->context.game);

    if (!shape_fits (self, holder, &shape))
      continue;
    any = TRUE;
    if (g_hash_table_add (self->seen, shapes->pdata[i]))
      g_array_append_val (self->selected, shape);
  }
  return any;
}

static void
consider (const Selecting *self, const HbxItem *item)
{
  gboolean needs_shape = FALSE;

  for (guint i = 0; !self->keeps_all && i < self->conditions->len; i++) {
    const HbxOperation *condition = &g_array_index (self->conditions, HbxOperation, i);

    if (is_about_shapes (self, condition->field))
      needs_shape = TRUE;
    else if (!holds (condition, item))
      return;
  }
  g_array_append_vals (self->selected, item, 1);
  if (self->with_shapes && item->site != NULL && !add_shapes (self, item) && needs_shape)
    g_array_set_size (self->selected, self->selected->len - 1);
}

static gboolean
is_candidate (const HbxItem *item, HbxNamedKeys named)
{
  if (item->record == NULL)
    return named.slot || item->site->slot == HBX_SLOT_BODY;
  return !hbx_bptd_is_deleted (item->record) &&
         (item->part != HBX_NO_PART ||
          (item->record->n_parts == 0 && !hbx_named_keys_have (named, HBX_OWNER_PART)));
}

GArray *
hbx_select_items (const HbxContents *contents, const GArray *conditions, HbxNamedKeys named,
                  gboolean with_shapes)
{
  g_autoptr (GArray) items = hbx_contents_list_items (contents);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  gboolean names_shape = hbx_named_keys_have (named, HBX_OWNER_SHAPE);
  Selecting self = {
    conditions,      names_shape && !named.slot, names_shape || with_shapes, FALSE, seen,
    hbx_items_new ()
  };

  for (guint i = 0; i < items->len; i++)
    if (is_candidate (&g_array_index (items, HbxItem, i), named))
      consider (&self, &g_array_index (items, HbxItem, i));
  if (contents->mesh != NULL && contents->mesh->n_bodies == 0 &&
      (named.owners & ~(1U << HBX_OWNER_MESH)) == 0) {
    HbxItem whole = hbx_item_for_mesh (contents->mesh, contents->context.game);

    consider (&self, &whole);
  }
  return self.selected;
}

GArray *
hbx_select_shapes (const GArray *items, const GArray *conditions)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Selecting self = { conditions, FALSE, TRUE, TRUE, seen, hbx_items_new () };

  for (guint i = 0; i < items->len; i++)
    consider (&self, &g_array_index (items, HbxItem, i));
  return self.selected;
}
