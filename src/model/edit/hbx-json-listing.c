#include "hbx-json-listing.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-task.h"

static char *
fold_path (const char *path)
{
  g_autofree char *valid = g_strdelimit (g_utf8_make_valid (path, -1), "\\", '/');
  g_autofree char *rooted = g_canonicalize_filename (valid, "/");

  return g_utf8_casefold (rooted, -1);
}

/* 0 if @object is another file's. */
static gsize
rate (const HbxJsonValue *object, const char *path)
{
  const HbxJsonValue *member = hbx_json_find_member (object, "path");
  const char *listed = member != NULL && member->type == HBX_JSON_TEXT ? member->text : NULL;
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

static const HbxJsonValue *
choose (const HbxJsonValue *root, const char *path, GError **error)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new ();
  const HbxJsonValue *chosen = NULL;
  gsize best = 0;

  if (!collect (root, objects) || objects->len == 0) {
    hbx_fail (error, HBX_ERROR_VALUE, _ ("this is not what “list --json” prints"));
    return NULL;
  }
  if (objects->len == 1)
    return objects->pdata[0];
  for (guint i = 0; i < objects->len; i++) {
    gsize rating = rate (objects->pdata[i], path);

    if (rating >= best)
      chosen = rating > best ? objects->pdata[i] : NULL;
    best = MAX (best, rating);
  }
  if (chosen == NULL)
    hbx_fail (error, HBX_ERROR_VALUE,
              best == 0 ? _ ("path: none of the %u files listed is %s")
                        : _ ("path: more than one of the %u files listed could be %s"),
              objects->len, path);
  return chosen;
}

/* Takes @text. */
static HbxJsonListing *
parse (GBytes *text, const char *path, GError **error)
{
  g_autoptr (HbxJsonListing) self = g_new0 (HbxJsonListing, 1);

  if (g_bytes_get_size (text) > HBX_JSON_LISTING_MAX_SIZE) {
    g_bytes_unref (text);
    hbx_fail (error, HBX_ERROR_LIMIT, _ ("the text is larger than %u MB; list fewer files"),
              (guint) (HBX_JSON_LISTING_MAX_SIZE >> 20));
    return NULL;
  }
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

HbxJsonListing *
hbx_json_listing_new (GBytes *text, const char *path, GError **error)
{
  return parse (g_bytes_ref (text), path, error);
}

HbxJsonListing *
hbx_json_listing_read (const char *source, const char *path, GError **error)
{
  FILE *file = source != NULL ? g_fopen (source, "rb") : stdin;
  g_autoptr (GBytes) text = NULL;
  GByteArray *data;
  gboolean read;

  if (file == NULL) {
    hbx_fail_errno (error, errno, _ ("cannot open the file"));
    return NULL;
  }
  data = g_byte_array_new ();
  while (data->len <= HBX_JSON_LISTING_MAX_SIZE && !feof (file) && !ferror (file)) {
    guint8 buffer[16384];

    g_byte_array_append (data, buffer, fread (buffer, 1, sizeof buffer, file));
  }
  read = !ferror (file) || hbx_fail_errno (error, errno, _ ("cannot read the file"));
  if (source != NULL)
    fclose (file);
  text = g_byte_array_free_to_bytes (data);
  return read ? parse (g_steal_pointer (&text), path, error) : NULL;
}

void
hbx_json_listing_free (HbxJsonListing *self)
{
  hbx_json_clear (&self->json);
  g_free (self);
}

static void
read_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  GStrv paths = data;
  GError *error = NULL;
  HbxJsonListing *self = hbx_json_listing_read (paths[0], paths[1], &error);

  hbx_task_end_with (task, self, (GDestroyNotify) hbx_json_listing_free, error);
}

void
hbx_json_listing_read_async (const char *source, const char *path, GAsyncReadyCallback callback,
                             gpointer user_data)
{
  hbx_task_run (NULL, NULL, read_in_thread,
                g_strdupv ((GStrv) (const char *[]){ source, path, NULL }),
                (GDestroyNotify) g_strfreev, callback, user_data);
}

HbxJsonListing *
hbx_json_listing_read_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
