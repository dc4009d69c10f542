#include "hbx-json-listing.h"

#include "hbx-error.h"

static char *
fold_path (const char *path)
{
  g_autofree char *valid = g_strdelimit (g_utf8_make_valid (path, -1), "\\", '/');
  g_autofree char *rooted = g_canonicalize_filename (valid, "/");

  return g_utf8_casefold (rooted, -1);
}

/* 0 if @listed is another file. */
static gsize
rate (const char *listed, const char *path)
{
  g_autofree char *a = NULL;
  g_autofree char *b = NULL;

  if (listed == NULL)
    return 0;
  if (g_str_equal (listed, path))
    return G_MAXSIZE;
  a = fold_path (listed);
  b = fold_path (path);
  if (g_str_equal (a, b))
    return G_MAXSIZE - 1;
  return g_str_has_suffix (a, b) || g_str_has_suffix (b, a) ? MIN (strlen (a), strlen (b)) : 0;
}

/* Listings may also stand in an array, as `jq --slurp` leaves them. */
static gboolean
collect (const HbxJsonValue *value, GPtrArray *objects)
{
  if (value->type == HBX_JSON_OBJECT) {
    g_ptr_array_add (objects, (gpointer) value);
    return TRUE;
  }
  if (value->type != HBX_JSON_ARRAY)
    return FALSE;
  HBX_JSON_FOREACH (each, value)
    if (!collect (each, objects))
      return FALSE;
  return TRUE;
}

int
hbx_listed_paths_choose (const GPtrArray *paths, const char *path, GError **error)
{
  int chosen = -1;
  gsize best = 0;

  for (guint i = 0; i < paths->len; i++) {
    gsize rating = rate (paths->pdata[i], path);

    if (rating >= best)
      chosen = rating > best ? (int) i : -1;
    best = MAX (best, rating);
  }
  if (chosen < 0)
    hbx_fail (error, HBX_ERROR_VALUE,
              best == 0 ? _ ("path: none of the %u files listed is %s")
                        : _ ("path: more than one of the %u files listed could be %s"),
              paths->len, path);
  return chosen;
}

static const HbxJsonValue *
choose (const HbxJsonValue *root, const char *path, GError **error)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  int chosen;

  if (!collect (root, objects) || objects->len == 0) {
    hbx_fail (error, HBX_ERROR_VALUE, _ ("this is not what “list --json” prints"));
    return NULL;
  }
  for (guint i = 0; i < objects->len; i++) {
    const HbxJsonValue *member = hbx_json_find_member (objects->pdata[i], "path");

    g_ptr_array_add (
        paths, member != NULL && member->type == HBX_JSON_TEXT ? (gpointer) member->text : NULL);
  }
  chosen = objects->len > 1 ? hbx_listed_paths_choose (paths, path, error) : 0;
  return chosen >= 0 ? objects->pdata[chosen] : NULL;
}

HbxJsonListing *
hbx_json_listing_new (GBytes *text, const char *path, GError **error)
{
  g_autoptr (HbxJsonListing) self = g_new0 (HbxJsonListing, 1);

  if (hbx_json_parse (&self->json, text, error))
    self->object = choose (self->json.root, path, error);
  if (self->object == NULL)
    return NULL;
  if (hbx_json_find_member (self->object, "error") != NULL) {
    hbx_fail (error, HBX_ERROR_VALUE, _ ("error: the file could not be read when it was listed"));
    return NULL;
  }
  return g_steal_pointer (&self);
}

void
hbx_json_listing_free (HbxJsonListing *self)
{
  hbx_json_clear (&self->json);
  g_free (self);
}
