#include "hbx-load-order.h"

#include "hbx-data-path.h"
#include "hbx-error.h"
#include "hbx-ownership.h"

/* Indexing */

static void
add_version (GHashTable *index, HbxVersion version)
{
  HbxFormKey key = hbx_version_get_key (version);
  GArray *versions = g_hash_table_lookup (index, &key);

  if (versions == NULL) {
    versions = g_array_new (FALSE, FALSE, sizeof version);
    g_hash_table_insert (index, g_memdup2 (&key, sizeof key), versions);
  }
  g_array_append_val (versions, version);
}

static HbxVersion
get_last (const GArray *versions)
{
  return versions != NULL ? g_array_index (versions, HbxVersion, versions->len - 1)
                          : (HbxVersion){ 0 };
}

static GHashTable *
index_new (void)
{
  return hbx_form_key_table_new ((GDestroyNotify) g_array_unref);
}

HbxLoadOrder *
hbx_load_order_new (const GPtrArray *files)
{
  HbxLoadOrder *self = g_atomic_rc_box_new0 (HbxLoadOrder);

  self->files = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_plugin_file_unref);
  for (guint i = 0; files != NULL && i < files->len; i++)
    g_ptr_array_add (self->files, hbx_plugin_file_ref (files->pdata[i]));
  return self;
}

HbxLoadOrder *
hbx_load_order_new_for_versions (const HbxVersion *versions, gsize count)
{
  HbxLoadOrder *self = hbx_load_order_new (NULL);

  self->records = index_new ();
  for (gsize i = 0; i < count; i++)
    add_version (self->records, versions[i]);
  return self;
}

static void
clear_load_order (gpointer data)
{
  HbxLoadOrder *self = data;

  g_clear_pointer (&self->records, g_hash_table_unref);
  g_ptr_array_unref (self->files);
}

HBX_DEFINE_SHARED (HbxLoadOrder, hbx_load_order, clear_load_order)

const GArray *
hbx_load_order_get_versions (const HbxLoadOrder *self, HbxFormKey key)
{
  GHashTable **records = &((HbxLoadOrder *) self)->records;

  if (g_once_init_enter (records)) {
    GHashTable *index = index_new ();

    for (guint i = 0; i < self->files->len; i++)
      for (guint j = 0; j < ((HbxPluginFile *) self->files->pdata[i])->records->len; j++)
        add_version (index, hbx_plugin_file_get_version (self->files->pdata[i], j));
    g_once_init_leave (records, index);
  }
  return g_hash_table_lookup (*records, &key);
}

HbxVersion
hbx_load_order_get_winner (const HbxLoadOrder *self, HbxFormKey key)
{
  return get_last (hbx_load_order_get_versions (self, key));
}

gboolean
hbx_load_order_wins (const HbxLoadOrder *self, HbxVersion version)
{
  HbxVersion winner = hbx_load_order_get_winner (self, hbx_version_get_key (version));

  return winner.file == version.file && winner.bptd == version.bptd;
}

/* Sorting */

typedef struct {
  GHashTable *waiting; /* by folded name, a GPtrArray of the plugins that have it */
  GHashTable *entered;
  GPtrArray *sorted;
} Sorting;

static void
add_after_masters (Sorting *sorting, HbxPluginFile *plugin)
{
  if (!g_hash_table_add (sorting->entered, plugin))
    return;
  for (guint i = 0; i < plugin->masters->len; i++) {
    g_autofree char *name = hbx_data_name_fold (plugin->masters->pdata[i]);
    const GPtrArray *named = g_hash_table_lookup (sorting->waiting, name);

    for (guint j = 0; named != NULL && j < named->len; j++)
      add_after_masters (sorting, named->pdata[j]);
  }
  g_ptr_array_add (sorting->sorted, plugin);
}

void
hbx_plugin_files_sort (GPtrArray *files)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) entered = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();

  for (guint i = 0; i < files->len; i++) {
    g_autofree char *name = hbx_data_name_fold (((HbxPluginFile *) files->pdata[i])->title);

    if (!g_hash_table_contains (waiting, name))
      g_hash_table_insert (waiting, g_strdup (name), g_ptr_array_new ());
    g_ptr_array_add (g_hash_table_lookup (waiting, name), files->pdata[i]);
  }
  for (guint i = 0; i < files->len; i++)
    add_after_masters (&(Sorting){ waiting, entered, sorted }, files->pdata[i]);
  for (guint i = 0; i < files->len; i++)
    files->pdata[i] = sorted->pdata[i];
}

/* Masters */

/* A master with no string table of its own is in the plugin's language. Names of files always are.
 */
static HbxTextContext
get_master_context (const HbxPlugin *master, const HbxStrings *strings, HbxTextContext plugin)
{
  HbxTextContext own = hbx_plugin_get_text_context (master, plugin.game, plugin.choice, strings);

  if (strings == NULL && own.format == plugin.format)
    own = plugin;
  own.strings = strings;
  own.code_page = plugin.code_page;
  return own;
}

HbxPluginFile *
hbx_plugin_file_read (HbxSource *source, const char *name, const char *path, HbxDataLookup *lookup,
                      HbxTextContext context, GError **error)
{
  g_autoptr (HbxPlugin) plugin = hbx_plugin_read (source, error);
  GArray *forms = plugin != NULL ? hbx_forms_read (source, context, error) : NULL;
  g_autoptr (HbxStrings) strings = NULL;
  HbxPluginFile *file;

  if (forms == NULL)
    return NULL;
  hbx_plugin_note_name (plugin, name);
  if (plugin->localized && plugin->records->len > 0)
    strings = hbx_data_lookup_load_strings (lookup, name, context);
  file = hbx_plugin_file_new (plugin, plugin->records, path,
                              get_master_context (plugin, strings, context));
  file->forms = forms;
  /* It goes by the name that the plugin lists, whatever its letter case on the disk. */
  g_free (file->name);
  g_free (file->title);
  file->name = g_strdup (name);
  file->title = g_strdup (name);
  return file;
}

typedef struct {
  const char *name, *path;
  HbxDataLookup *lookup;
  HbxTextContext context;
} Reading;

static HbxPluginFile *
read_cb (gpointer user_data)
{
  const Reading *reading = user_data;
  GError *error = NULL;
  g_autoptr (HbxSource) source = hbx_source_new_for_path (reading->path, &error);
  HbxPluginFile *file = source != NULL
                            ? hbx_plugin_file_read (source, reading->name, reading->path,
                                                    reading->lookup, reading->context, &error)
                            : NULL;

  return file != NULL ? file : hbx_plugin_file_new_unread (reading->name, reading->path, error);
}

/* @paths are those of the masters so far. */
static HbxPluginFile *
read_master (GHashTable *paths, const char *name, HbxDataLookup *lookup, HbxTextContext context,
             GCancellable *cancellable)
{
  g_autofree char *ghost = g_strconcat (name, ".ghost", NULL);
  g_autofree char *path = NULL;
  g_autofree char *key = NULL;
  GError *error = NULL;

  if (g_cancellable_set_error_if_cancelled (cancellable, &error))
    return hbx_plugin_file_new_unread (name, NULL, error);
  path = hbx_data_lookup_find_loose (lookup, name);
  if (path == NULL)
    path = hbx_data_lookup_find_loose (lookup, ghost);
  if (path == NULL)
    g_set_error_literal (&error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("not found in the data folders"));
  else if (!g_hash_table_add (paths, g_strdup (path)))
    g_set_error_literal (&error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _ ("it is listed as a master twice"));
  if (error != NULL)
    return hbx_plugin_file_new_unread (name, path, error);
  /* Plugins share a master if they read it alike. */
  key = g_strdup_printf ("%d %d %d %d %d %d %d %s\n%s", context.game, context.format,
                         context.encoding, context.code_page, context.language,
                         context.choice.encoding, context.choice.language, name, path);
  return hbx_data_cache_dup_master (hbx_data_lookup_get_cache (lookup), key, read_cb,
                                    &(Reading){ name, path, lookup, context });
}

/* A plugin that holds other records cannot change its masters, so the forms on the disk are
 * numbered as an open document's are. */
static HbxPluginFile *
complete_plugin (const HbxPluginFile *plugin, HbxDataLookup *lookup)
{
  g_autoptr (HbxStrings) strings =
      plugin->localized && plugin->name != NULL
          ? hbx_data_lookup_load_strings (lookup, plugin->name, plugin->context)
          : NULL;
  HbxPluginFile *own = hbx_plugin_file_dup_with_strings (plugin, strings);
  g_autoptr (HbxSource) source =
      own->path != NULL ? hbx_source_new_for_path (own->path, &own->error) : NULL;

  if (source != NULL)
    own->forms = hbx_forms_read (source, own->context, &own->error);
  return own;
}

HbxLoadOrder *
hbx_load_order_read_masters (const HbxPluginFile *plugin, HbxDataLookup *lookup,
                             GCancellable *cancellable)
{
  HbxLoadOrder *self = hbx_load_order_new (NULL);
  HbxPluginFile *own = complete_plugin (plugin, lookup);
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < MIN (own->masters->len, G_MAXUINT8); i++)
    g_ptr_array_add (self->files, read_master (paths, own->masters->pdata[i], lookup, own->context,
                                               cancellable));
  g_ptr_array_add (self->files, own);
  return self;
}

HbxPluginFile *
hbx_load_order_get_owner (const HbxLoadOrder *self, guint32 form_id)
{
  return self->files
      ->pdata[MIN (hbx_form_id_get_index (form_id), hbx_load_order_count_masters (self))];
}

const HbxForm *
hbx_load_order_get_live_form (const HbxLoadOrder *self, HbxFormKey key)
{
  const HbxForm *form = NULL;

  for (guint i = self->files->len; form == NULL && i-- > 0;)
    form = hbx_plugin_file_find_form (self->files->pdata[i], key);
  return form != NULL && !form->deleted ? form : NULL;
}

const HbxForm *
hbx_load_order_find_form (const HbxLoadOrder *self, guint32 form_id)
{
  HbxFormKey key = hbx_plugin_file_resolve (hbx_load_order_get_owner (self, G_MAXUINT32), form_id);

  return hbx_load_order_get_live_form (self, key);
}

static int
compare_forms (gconstpointer a, gconstpointer b)
{
  guint32 left = ((const HbxForm *) a)->form_id, right = ((const HbxForm *) b)->form_id;

  return (left > right) - (left < right);
}

GArray *
hbx_load_order_list_forms (const HbxLoadOrder *self, const char *type)
{
  const HbxPluginFile *plugin = hbx_load_order_get_owner (self, G_MAXUINT32);
  GArray *forms = g_array_new (FALSE, FALSE, sizeof (HbxForm));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint i = self->files->len; i-- > 0;) {
    const HbxPluginFile *file = self->files->pdata[i];

    for (guint j = file->forms != NULL ? file->forms->len : 0; j-- > 0;) {
      HbxForm form = g_array_index (file->forms, HbxForm, j);

      /* A record whose owner is not among the plugin's masters is out of its reach. */
      if (hbx_plugin_file_find_form_id (plugin, hbx_plugin_file_resolve (file, form.form_id),
                                        &form.form_id) &&
          g_hash_table_add (seen, GUINT_TO_POINTER (form.form_id)) && !form.deleted &&
          g_str_equal (form.type, type))
        g_array_append_val (forms, form);
    }
  }
  g_array_sort (forms, compare_forms);
  return forms;
}

gboolean
hbx_load_order_find_editor_id (const HbxLoadOrder *self, const char *type, const char *name,
                               guint32 *form_id, GError **error)
{
  g_autoptr (GArray) forms = hbx_load_order_list_forms (self, type);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  const HbxForm *found = NULL;
  const char *nearest;

  for (guint i = 0; i < forms->len; i++) {
    const HbxForm *form = &g_array_index (forms, HbxForm, i);

    g_ptr_array_add (names, form->editor_id);
    if (g_ascii_strcasecmp (form->editor_id, name) != 0)
      continue;
    if (found != NULL)
      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("both %08X and %08X have the editor ID “%s”; give the form ID"),
                       found->form_id, form->form_id, name);
    found = form;
  }
  if (found != NULL) {
    *form_id = found->form_id;
    return TRUE;
  }
  for (guint i = 0; i < self->files->len; i++) {
    const HbxPluginFile *file = self->files->pdata[i];

    if (file->error != NULL)
      return hbx_fail (
          error, HBX_ERROR_VALUE,
          _ ("“%s” is not a form ID, and could not be looked up as an editor ID. %s: %s"), name,
          file->title, file->error->message);
  }
  nearest = hbx_text_nearest (name, (const char *const *) names->pdata, names->len, TRUE);
  if (nearest != NULL)
    return hbx_fail (
        error, HBX_ERROR_VALUE,
        _ ("“%s” is not a form ID, nor the editor ID of any %s record; did you mean “%s”?"), name,
        type, nearest);
  return hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("“%s” is not a form ID, nor the editor ID of any %s record"), name, type);
}
