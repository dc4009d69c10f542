#include "hbx-plugin-file.h"

#include "hbx-data-path.h"

#define OWNER_SHIFT 24

/* @plugin was read from @path. The table in @context is its own, or NULL. */
static HbxPluginFile *
new_for_plugin (const HbxPlugin *plugin, const char *path, HbxTextContext context)
{
  HbxPluginFile *self = g_atomic_rc_box_new0 (HbxPluginFile);

  self->name = path != NULL ? hbx_plugin_name_from_path (path) : NULL;
  self->title = g_strdup (self->name);
  self->path = g_strdup (path);
  self->masters = hbx_plugin_dup_master_names (plugin, context);
  self->stored_masters = g_ptr_array_ref (plugin->masters);
  self->low_ids = hbx_plugin_has_low_ids (plugin);
  self->context = context;
  if (context.strings != NULL)
    hbx_strings_ref ((HbxStrings *) context.strings);
  self->light = plugin->light || (path != NULL && hbx_plugin_name_is_light (path));
  return self;
}

HbxPluginFile *
hbx_plugin_file_new_for_master (const HbxMaster *master, HbxTextContext context)
{
  HbxTextContext own =
      hbx_plugin_get_text_context (master->plugin, context.game, context.choice, master->strings);

  /* A master with no table of its own is in the plugin's language. Names of files always are. */
  if (master->strings == NULL && own.format == context.format)
    own = context;
  own.strings = master->strings;
  own.code_page = context.code_page;
  return new_for_plugin (master->plugin, master->path, own);
}

HbxPluginFile *
hbx_plugin_document_dup_file (HbxPluginDocument *document)
{
  static int last_number;
  HbxPluginFile *self = new_for_plugin (hbx_plugin_document_get_plugin (document),
                                        hbx_document_get_path (HBX_DOCUMENT (document)),
                                        hbx_plugin_document_get_text_context (document));

  if (self->title == NULL)
    self->title = g_strdup (hbx_document_get_title (HBX_DOCUMENT (document)));
  if (self->title == NULL)
    self->title = g_strdup ("");
  self->document = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (document), "hbx-number"));
  if (self->document == 0) {
    self->document = g_atomic_int_add (&last_number, 1) + 1;
    g_object_set_data (G_OBJECT (document), "hbx-number", GUINT_TO_POINTER (self->document));
  }
  return self;
}

HbxPluginFile *
hbx_plugin_file_ref (HbxPluginFile *self)
{
  return g_atomic_rc_box_acquire (self);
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
  if (self->context.strings != NULL)
    hbx_strings_unref ((HbxStrings *) self->context.strings);
}

void
hbx_plugin_file_unref (HbxPluginFile *self)
{
  g_atomic_rc_box_release_full (self, clear_file);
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
  HbxFormKey key = hbx_plugin_file_get_owner (self, builtin ? 0 : form_id >> OWNER_SHIFT);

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

int
hbx_plugin_file_find_owner (const HbxPluginFile *self, HbxFormKey key)
{
  if (key.document != 0 && key.document == self->document)
    return (int) self->masters->len;
  for (guint i = 0; i <= self->masters->len; i++)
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
  *form_id = (guint32) index << OWNER_SHIFT | key.object;
  return TRUE;
}

HbxFormKey
hbx_version_get_key (HbxVersion version)
{
  return hbx_plugin_file_resolve (version.file, version.bptd->header.form_id);
}

char *
hbx_version_dup_text (HbxVersion version, int part, const HbxField *field)
{
  HbxTextContext context = version.file->context;
  guint32 id;

  if (!hbx_field_get_string_id (field, version.bptd, part, &id))
    return hbx_field_dup_text (field, version.bptd, part, context);
  if (id == 0)
    return g_strdup ("");
  return context.strings != NULL ? hbx_strings_dup_text (context.strings, id, context.encoding)
                                 : NULL;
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
