#include "hbx-load-order.h"

#include <glib/gi18n.h>

#include "hbx-data-path.h"
#include "hbx-field.h"

HbxDataLookup *
hbx_data_new_for_plugin (const HbxPlugin *plugin, const char *path, HbxTextContext context,
                         const char *const *folders)
{
  g_autoptr (GPtrArray) names = hbx_plugin_dup_master_names (plugin, context);
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;

  if (path != NULL)
    g_ptr_array_add (names, hbx_plugin_name_from_path (path));
  return hbx_data_lookup_new (folders, folder, names, context.format);
}

/* The table of the plugin called @name in the @chosen language, or else the first that has one. */
static HbxStrings *
load_strings (HbxDataLookup *data, const char *name, HbxLanguage chosen)
{
  const char *dot = strrchr (name, '.');
  g_autofree char *stem = dot != NULL ? g_strndup (name, dot - name) : g_strdup (name);
  HbxLanguage last = chosen != HBX_LANGUAGE_ANY ? chosen : HBX_N_LANGUAGES - 1;

  for (HbxLanguage language = MAX (chosen, 0); language <= last; language++) {
    g_autofree char *relative =
        g_strdup_printf ("strings/%s_%s.strings", stem, hbx_language_get_id (language));
    g_autofree char *path = NULL;
    g_autoptr (HbxSource) source = hbx_data_lookup_open (data, relative, &path, NULL);
    HbxStrings *strings = source != NULL ? hbx_strings_read (source, language, NULL) : NULL;

    if (strings != NULL)
      return strings;
  }
  return NULL;
}

HbxStrings *
hbx_strings_load_for (const HbxPlugin *plugin, const char *path, HbxTextContext context,
                      const char *const *folders)
{
  g_autofree char *name = hbx_plugin_name_from_path (path);
  g_autoptr (HbxDataLookup) data = NULL;

  if (!plugin->localized || plugin->records->len == 0)
    return NULL;
  data = hbx_data_new_for_plugin (plugin, path, context, folders);
  return load_strings (data, name, context.choice.language);
}

static void
read_file (HbxMaster *file, HbxDataLookup *data, HbxTextContext context)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_path (file->path, &file->error);
  g_autoptr (HbxPlugin) plugin = source != NULL ? hbx_plugin_read (source, &file->error) : NULL;

  file->forms =
      plugin != NULL ? hbx_forms_read (plugin, source, context.encoding, &file->error) : NULL;
  if (file->forms == NULL)
    return;
  hbx_plugin_note_name (plugin, file->name);
  file->strings =
      plugin->localized ? load_strings (data, file->name, context.choice.language) : NULL;
  file->plugin = g_steal_pointer (&plugin);
}

static gboolean
is_repeated (const HbxMaster *first, const HbxMaster *file)
{
  for (; first < file; first++)
    if (g_strcmp0 (first->path, file->path) == 0)
      return TRUE;
  return FALSE;
}

static void
load_master (const HbxMaster *first, HbxMaster *file, HbxDataLookup *data, HbxTextContext context,
             GCancellable *cancellable)
{
  g_autofree char *ghost = g_strconcat (file->name, ".ghost", NULL);

  if (g_cancellable_set_error_if_cancelled (cancellable, &file->error))
    return;
  file->path = hbx_data_lookup_find_loose (data, file->name);
  if (file->path == NULL)
    file->path = hbx_data_lookup_find_loose (data, ghost);
  if (file->path != NULL && is_repeated (first, file))
    g_set_error_literal (&file->error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _ ("it is listed as a master twice"));
  else if (file->path != NULL)
    read_file (file, data, context);
  else
    g_set_error_literal (&file->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                         _ ("not found in the data folders"));
}

static int
find_file (const HbxMasters *self, const char *name)
{
  for (guint i = 0; i < self->n_masters; i++)
    if (hbx_data_name_equal (self->files[i].name, name))
      return (int) i;
  return -1;
}

/* A record whose owner is not among the plugin's masters is out of its reach. */
static void
add_references (HbxMasters *self, guint index, HbxTextContext context)
{
  const HbxMaster *file = &self->files[index];
  g_autoptr (GPtrArray) names = hbx_plugin_dup_master_names (file->plugin, context);
  int owners[256];

  for (guint i = 0; i < G_N_ELEMENTS (owners); i++)
    owners[i] = i < names->len ? find_file (self, names->pdata[i]) : (int) index;
  for (guint i = 0; i < file->forms->len; i++) {
    const HbxForm *form = &g_array_index (file->forms, HbxForm, i);
    int owner = owners[form->form_id >> 24];

    if (owner >= 0 && owner <= G_MAXUINT8)
      g_array_append_vals (
          self->references,
          &(HbxReference){ (guint32) owner << 24 | hbx_form_id_get_object (form->form_id), form,
                           &self->files[owner] },
          1);
  }
}

static int
compare_references (gconstpointer a, gconstpointer b)
{
  guint32 left = ((const HbxReference *) a)->form_id, right = ((const HbxReference *) b)->form_id;

  return (left > right) - (left < right);
}

/* The sort is stable, so the last of each run is the override that wins. */
static void
keep_winners (GArray *references)
{
  HbxReference *all;
  guint kept = 0;

  g_array_sort (references, compare_references);
  all = (HbxReference *) references->data;
  for (guint i = 0; i < references->len; i++)
    if ((i + 1 == references->len || all[i + 1].form_id != all[i].form_id) && !all[i].form->deleted)
      all[kept++] = all[i];
  g_array_set_size (references, kept);
}

HbxMasters *
hbx_masters_load (HbxDataLookup *data, const GPtrArray *names, const char *path,
                  HbxTextContext context, GCancellable *cancellable)
{
  HbxMasters *self = g_atomic_rc_box_new0 (HbxMasters);
  HbxMaster *own;

  self->n_masters = MIN (names->len, G_MAXUINT8);
  self->files = g_new0 (HbxMaster, self->n_masters + 1);
  self->references = g_array_new (FALSE, FALSE, sizeof (HbxReference));
  for (guint i = 0; i < self->n_masters; i++) {
    self->files[i].name = g_strdup (names->pdata[i]);
    load_master (self->files, &self->files[i], data, context, cancellable);
  }
  own = &self->files[self->n_masters];
  own->name = path != NULL ? hbx_plugin_name_from_path (path) : g_strdup (_ ("this plugin"));
  own->path = g_strdup (path);
  if (path != NULL)
    read_file (own, data, context);

  for (guint i = 0; i <= self->n_masters; i++)
    if (self->files[i].plugin != NULL)
      add_references (self, i, context);
  keep_winners (self->references);
  return self;
}

char *
hbx_plugin_name_from_path (const char *path)
{
  char *name = g_filename_display_basename (path);

  if (hbx_text_matches ("*.ghost", name))
    *strrchr (name, '.') = '\0';
  return name;
}

HbxMasters *
hbx_masters_ref (HbxMasters *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_masters (gpointer data)
{
  HbxMasters *self = data;

  for (HbxMaster *file = self->files; file <= self->files + self->n_masters; file++) {
    g_free (file->name);
    g_free (file->path);
    g_clear_error (&file->error);
    g_clear_pointer (&file->plugin, hbx_plugin_free);
    g_clear_pointer (&file->forms, g_array_unref);
    g_clear_pointer (&file->strings, hbx_strings_unref);
  }
  g_free (self->files);
  g_array_unref (self->references);
}

void
hbx_masters_unref (HbxMasters *self)
{
  g_atomic_rc_box_release_full (self, clear_masters);
}

const HbxMaster *
hbx_masters_get_owner (const HbxMasters *self, guint32 form_id)
{
  return &self->files[MIN (form_id >> 24, self->n_masters)];
}

const HbxReference *
hbx_masters_find (const HbxMasters *self, guint32 form_id)
{
  HbxReference key = { MIN (form_id >> 24, self->n_masters) << 24 |
                       hbx_form_id_get_object (form_id) };
  guint index;

  if (!g_array_binary_search (self->references, &key, compare_references, &index))
    return NULL;
  return &g_array_index (self->references, HbxReference, index);
}
