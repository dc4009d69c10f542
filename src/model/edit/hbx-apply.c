#include "hbx-apply.h"

#include <glib/gi18n.h>

#include "hbx-error.h"
#include "hbx-export.h"
#include "hbx-mesh-apply.h"
#include "hbx-plugin-apply.h"

#define NAME_SUFFIX "_name"

static GArray *
find_differences (HbxDocument *self, const HbxJsonListing *listing, GError **error)
{
  g_autofree char *present = hbx_export_document (self);

  return hbx_json_listing_compare (listing, present, error);
}

/* Whether it is a key such as layer_name, which spells out the number in another. */
static gboolean
is_derived (const HbxDifference *difference)
{
  return g_str_has_suffix (difference->key, NAME_SUFFIX) &&
         hbx_field_find (difference->key) == NULL;
}

/* A name may stay as it was while its number is edited. An @edited one must have come true. */
static gboolean
check_names (HbxDocument *self, const HbxJsonListing *listing, GHashTable *edited, GError **error)
{
  g_autoptr (GArray) left = find_differences (self, listing, error);

  for (guint i = 0; left != NULL && i < left->len; i++) {
    const HbxDifference *name = &g_array_index (left, HbxDifference, i);

    if (g_hash_table_contains (edited, name->path)) {
      g_autofree char *key = g_strndup (name->key, strlen (name->key) - strlen (NAME_SUFFIX));

      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("%s: this only spells out %s, which means “%s”, not “%s”; edit that, or "
                          "leave this key out"),
                       name->path, key, name->present != NULL ? name->present : "null",
                       name->text != NULL ? name->text : "null");
    }
  }
  return left != NULL;
}

static gboolean
apply (HbxDocument *self, const HbxJsonListing *listing, const GArray *differences, GError **error)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) edits = g_ptr_array_new ();

  for (guint i = 0; i < differences->len; i++) {
    HbxDifference *difference = &g_array_index (differences, HbxDifference, i);

    if (is_derived (difference))
      g_hash_table_add (names, difference->path);
    else
      g_ptr_array_add (edits, difference);
  }

  if (HBX_IS_MESH_DOCUMENT (self)
          ? !hbx_mesh_document_apply_differences (HBX_MESH_DOCUMENT (self), edits, error)
          : !hbx_plugin_document_apply_differences (HBX_PLUGIN_DOCUMENT (self), edits, error))
    return FALSE;
  return g_hash_table_size (names) == 0 || check_names (self, listing, names, error);
}

gboolean
hbx_document_apply_listing (HbxDocument *self, const HbxJsonListing *listing, GError **error)
{
  g_autoptr (GArray) differences = find_differences (self, listing, error);

  if (differences == NULL)
    return FALSE;
  hbx_document_begin_step (self);
  return hbx_document_finish_step (self, apply (self, listing, differences, error));
}
