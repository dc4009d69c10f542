#include "hbx-plugin-file.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-data-path.h"
#include "hbx-ownership.h"

HbxPluginFile *
hbx_plugin_file_new (const HbxPlugin *plugin, const GPtrArray *records, const char *path,
                     HbxTextContext context)
{
  HbxPluginFile *self = g_atomic_rc_box_new (HbxPluginFile);

  *self = (HbxPluginFile){
    .name = path != NULL ? hbx_plugin_name_from_path (path) : NULL,
    .path = g_strdup (path),
    .masters = g_ptr_array_new_with_free_func (g_free),
    .stored_masters = g_ptr_array_ref (plugin->masters),
    .records = g_ptr_array_new_full (records->len, (GDestroyNotify) hbx_bptd_unref),
    .context = context,
    .version = hbx_plugin_get_version (plugin),
    .master = plugin->master,
    .light = plugin->light || (path != NULL && hbx_plugin_name_is_light (path)),
    .localized = plugin->localized,
    .low_ids = hbx_plugin_has_low_ids (plugin),
    .held = g_ptr_array_ref (plugin->held),
  };
  self->title = g_strdup (self->name);
  for (guint i = 0; i < plugin->masters->len; i++)
    g_ptr_array_add (self->masters,
                     hbx_text_decode (plugin->masters->pdata[i], strlen (plugin->masters->pdata[i]),
                                      context.code_page));
  for (guint i = 0; i < records->len; i++)
    g_ptr_array_add (self->records, hbx_bptd_ref (records->pdata[i]));
  if (context.strings != NULL)
    hbx_strings_ref ((HbxStrings *) context.strings);
  return self;
}

HbxPluginFile *
hbx_plugin_file_new_unread (const char *name, const char *path, GError *error)
{
  HbxPluginFile *self = g_atomic_rc_box_new (HbxPluginFile);

  *self = (HbxPluginFile){ g_strdup (name),    g_strdup (name),    g_strdup (path),   error,
                           g_ptr_array_new (), g_ptr_array_new (), g_ptr_array_new () };
  return self;
}

HbxPluginFile *
hbx_plugin_file_dup_with_strings (const HbxPluginFile *self, const HbxStrings *strings)
{
  HbxPluginFile *copy = g_atomic_rc_box_dup (sizeof *self, (HbxPluginFile *) self);

  g_assert (self->error == NULL);
  copy->forms = copy->actors = NULL;
  copy->actors_error = NULL;
  copy->source = self->source != NULL ? hbx_source_ref (self->source) : NULL;
  g_ptr_array_ref (copy->held);
  copy->owners = copy->record_places = copy->form_places = NULL;
  copy->name = g_strdup (self->name);
  copy->title = g_strdup (self->title);
  copy->path = g_strdup (self->path);
  g_ptr_array_ref (copy->masters);
  g_ptr_array_ref (copy->stored_masters);
  g_ptr_array_ref (copy->records);
  copy->context =
      hbx_text_context_new (self->context.game, self->context.format, self->context.choice,
                            strings != NULL ? hbx_strings_ref ((HbxStrings *) strings) : NULL);
  return copy;
}

static void
clear_file (gpointer data)
{
  HbxPluginFile *self = data;

  g_free (self->name);
  g_free (self->title);
  g_free (self->path);
  g_ptr_array_unref (self->masters);
  g_ptr_array_unref (self->stored_masters);
  g_ptr_array_unref (self->records);
  g_clear_pointer (&self->forms, g_array_unref);
  g_clear_pointer (&self->source, hbx_source_unref);
  g_clear_pointer (&self->held, g_ptr_array_unref);
  g_clear_pointer (&self->actors, g_array_unref);
  g_clear_error (&self->actors_error);
  g_clear_pointer (&self->owners, g_hash_table_unref);
  g_clear_pointer (&self->record_places, g_hash_table_unref);
  g_clear_pointer (&self->form_places, g_hash_table_unref);
  g_clear_error (&self->error);
  if (self->context.strings != NULL)
    hbx_strings_unref ((HbxStrings *) self->context.strings);
}

HBX_DEFINE_SHARED (HbxPluginFile, hbx_plugin_file, clear_file)

static gboolean
read_actors (const HbxPluginFile *self, GArray *actors, GError **error)
{
  g_autoptr (HbxSource) source = self->source != NULL ? hbx_source_ref (self->source)
                                                      : hbx_source_new_for_path (self->path, error);
  gboolean read =
      source != NULL && hbx_actors_read (actors, source, self->context, self->localized, error);

  for (guint i = 0; i < self->held->len; i++)
    read &= hbx_actors_read_group (actors, self->held->pdata[i], self->context, self->localized,
                                   read ? error : NULL);
  return read;
}

const GArray *
hbx_plugin_file_get_actors (const HbxPluginFile *self, const GError **error)
{
  HbxPluginFile *file = (HbxPluginFile *) self;

  if (g_once_init_enter (&file->actors)) {
    GArray *actors = hbx_actors_new ();

    if (self->error == NULL && (self->source != NULL || self->path != NULL))
      read_actors (self, actors, &file->actors_error);
    g_once_init_leave (&file->actors, actors);
  }
  *error = self->error != NULL ? self->error : self->actors_error;
  return self->actors;
}

HbxFormKey
hbx_plugin_file_get_owner (const HbxPluginFile *self, guint index)
{
  if (index < self->masters->len)
    return (HbxFormKey){ self->masters->pdata[index],
                         .stored = self->stored_masters->pdata[index] };
  return (HbxFormKey){ self->name, self->document };
}

HbxFormKey
hbx_plugin_file_resolve (const HbxPluginFile *self, guint32 form_id)
{
  gboolean builtin =
      form_id < HBX_FIRST_OBJECT_ID || (hbx_form_id_is_low (form_id) && !self->low_ids);
  HbxFormKey key = hbx_plugin_file_get_owner (self, builtin ? 0 : hbx_form_id_get_index (form_id));

  key.object = hbx_form_id_get_object (form_id);
  key.builtin = builtin;
  return form_id != 0 ? key : (HbxFormKey){ 0 };
}

static gboolean
is_same_file (HbxFormKey a, HbxFormKey b)
{
  if (a.document == b.document && (a.document != 0 || a.file == b.file))
    return TRUE;
  /* Two tabs may read the same bytes in different code pages. */
  if (a.stored != NULL && b.stored != NULL && g_ascii_strcasecmp (a.stored, b.stored) == 0)
    return TRUE;
  return a.file != NULL && b.file != NULL && hbx_data_name_equal (a.file, b.file);
}

gboolean
hbx_form_key_equal (HbxFormKey a, HbxFormKey b)
{
  return a.object == b.object && a.builtin == b.builtin && (a.builtin || is_same_file (a, b));
}

/* Only ASCII counts, which is all that every spelling of a name has in common. */
static guint
hash_file (HbxFormKey key)
{
  guint hash = 0;

  for (const char *at = key.file; at != NULL && *at != '\0'; at++)
    if ((guchar) *at < 0x80)
      hash = hash * 31 + (*at | 0x20);
  return hash;
}

static guint
hash_key (gconstpointer data)
{
  HbxFormKey key = *(const HbxFormKey *) data;

  return key.builtin ? key.object : key.object + hash_file (key) * 0x9E3779B1U;
}

static gboolean
keys_equal (gconstpointer a, gconstpointer b)
{
  return hbx_form_key_equal (*(const HbxFormKey *) a, *(const HbxFormKey *) b);
}

GHashTable *
hbx_form_key_table_new (GDestroyNotify value_free)
{
  return g_hash_table_new_full (hash_key, keys_equal, g_free, value_free);
}

char *
hbx_form_key_format (HbxFormKey key)
{
  return g_strdup_printf ("%s:%06X", key.file != NULL ? key.file : _ ("this plugin"), key.object);
}

/* By the hash of a name, one more than the index of the first master that has it. */
static GHashTable *
get_owners (const HbxPluginFile *self)
{
  GHashTable **owners = &((HbxPluginFile *) self)->owners;

  if (g_once_init_enter (owners)) {
    GHashTable *table = g_hash_table_new (NULL, NULL);

    for (guint i = self->masters->len; i > 0; i--)
      g_hash_table_insert (table,
                           GUINT_TO_POINTER (hash_file (hbx_plugin_file_get_owner (self, i - 1))),
                           GUINT_TO_POINTER (i));
    g_once_init_leave (owners, table);
  }
  return *owners;
}

int
hbx_plugin_file_find_owner (const HbxPluginFile *self, HbxFormKey key)
{
  guint count = self->masters->len, first;

  if (key.document != 0 && key.document == self->document)
    return (int) count;
  first = GPOINTER_TO_UINT (
      g_hash_table_lookup (get_owners (self), GUINT_TO_POINTER (hash_file (key))));
  for (guint i = first > 0 ? first - 1 : count; i <= count; i++)
    if (is_same_file (hbx_plugin_file_get_owner (self, i), key))
      return (int) i;
  return -1;
}

gboolean
hbx_plugin_file_find_form_id (const HbxPluginFile *self, HbxFormKey key, guint32 *form_id)
{
  int index = key.builtin || hbx_form_key_equal (key, (HbxFormKey){ 0 })
                  ? 0
                  : hbx_plugin_file_find_owner (self, key);

  if (index < 0 || index > G_MAXUINT8)
    return FALSE;
  *form_id = hbx_form_id_join (index, key.object);
  return TRUE;
}

static guint32
get_form_id (const HbxPluginFile *self, gboolean of_form, guint index)
{
  return of_form ? g_array_index (self->forms, HbxForm, index).form_id
                 : ((const HbxBptd *) self->records->pdata[index])->header.form_id;
}

/* Several form IDs can mean one object, so each is filed under the one that a search arrives at. */
static GHashTable *
index_places (const HbxPluginFile *self, gboolean of_form)
{
  GHashTable *places = g_hash_table_new (NULL, NULL);
  guint32 usual;

  for (guint i = 0; i < (of_form ? self->forms->len : self->records->len); i++)
    if (hbx_plugin_file_find_form_id (
            self, hbx_plugin_file_resolve (self, get_form_id (self, of_form, i)), &usual))
      g_hash_table_insert (places, GUINT_TO_POINTER (usual), GUINT_TO_POINTER (i + 1));
  return places;
}

static int
find_place (const HbxPluginFile *self, gboolean of_form, HbxFormKey key)
{
  GHashTable **places = (GHashTable **) (of_form ? &self->form_places : &self->record_places);
  guint32 form_id;
  int place;

  if (!hbx_plugin_file_find_form_id (self, key, &form_id))
    return -1;
  if (g_once_init_enter (places))
    g_once_init_leave (places, index_places (self, of_form));
  place = GPOINTER_TO_INT (g_hash_table_lookup (*places, GUINT_TO_POINTER (form_id))) - 1;
  return place >= 0 && hbx_form_key_equal (
                           hbx_plugin_file_resolve (self, get_form_id (self, of_form, place)), key)
             ? place
             : -1;
}

int
hbx_plugin_file_find_record (const HbxPluginFile *self, HbxFormKey key)
{
  return find_place (self, FALSE, key);
}

const HbxForm *
hbx_plugin_file_find_form (const HbxPluginFile *self, HbxFormKey key)
{
  int place = self->forms != NULL && self->forms->len > 0 ? find_place (self, TRUE, key) : -1;

  return place >= 0 ? &g_array_index (self->forms, HbxForm, place) : NULL;
}

static void
clear_version (gpointer version)
{
  hbx_plugin_file_unref (((HbxVersion *) version)->file);
}

GArray *
hbx_versions_new (const HbxVersion *versions, gsize count)
{
  GArray *array = hbx_array_new (sizeof (HbxVersion), clear_version);

  for (gsize i = 0; i < count; i++)
    hbx_versions_add (array, versions[i]);
  return array;
}

void
hbx_versions_add (GArray *versions, HbxVersion version)
{
  hbx_plugin_file_ref (version.file);
  g_array_append_val (versions, version);
}

HbxFormKey
hbx_version_get_key (HbxVersion version)
{
  return hbx_plugin_file_resolve (version.file, version.bptd != NULL ? version.bptd->header.form_id
                                                                     : version.form->form_id);
}

char *
hbx_version_dup_text (HbxVersion version, int part, const HbxField *field)
{
  guint32 id;

  if (hbx_field_get_string_id (field, version.bptd, part, &id) && id == 0)
    return g_strdup ("");
  return hbx_field_dup_text (field, version.bptd, part, version.file->context);
}

static HbxFormKey
resolve_field (const HbxField *field, HbxVersion version, int part)
{
  return hbx_plugin_file_resolve (version.file,
                                  (guint32) hbx_field_get_number (field, version.bptd, part));
}

gboolean
hbx_version_field_equal (const HbxField *field, HbxVersion a, int a_part, HbxVersion b, int b_part)
{
  g_autofree char *a_text = NULL;
  g_autofree char *b_text = NULL;

  if (field->kind == HBX_FIELD_FORM_ID)
    return hbx_form_key_equal (resolve_field (field, a, a_part), resolve_field (field, b, b_part));
  if (field->kind != HBX_FIELD_TEXT || !hbx_field_is_present (field, a.bptd, a_part) ||
      !hbx_field_is_present (field, b.bptd, b_part))
    return hbx_field_equal (field, a.bptd, a_part, b.bptd, b_part);

  a_text = hbx_version_dup_text (a, a_part, field);
  b_text = hbx_version_dup_text (b, b_part, field);
  if (a_text != NULL || b_text != NULL)
    return g_strcmp0 (a_text, b_text) == 0;
  /* A string ID means something only within its own file. */
  return is_same_file (hbx_plugin_file_get_owner (a.file, G_MAXUINT),
                       hbx_plugin_file_get_owner (b.file, G_MAXUINT)) &&
         hbx_field_equal (field, a.bptd, a_part, b.bptd, b_part);
}

char *
hbx_plugin_name_from_path (const char *path)
{
  char *name = g_filename_display_basename (path);

  if (hbx_text_matches ("*.ghost", name))
    *strrchr (name, '.') = '\0';
  return name;
}

const char *
hbx_plugin_file_describe (const HbxPluginFile *self)
{
  return self->name != NULL ? self->name : _ ("this plugin");
}
