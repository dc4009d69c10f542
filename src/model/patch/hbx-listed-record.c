#include "hbx-listed-record.h"

#include "hbx-data-path.h"

#include <glib/gi18n.h>

struct _HbxListedRecord {
  GObject parent_instance;

  HbxPluginFile *file;
  HbxBptd *bptd;
  char *texts[HBX_N_LISTED_TEXTS];
};

G_DEFINE_FINAL_TYPE (HbxListedRecord, hbx_listed_record, G_TYPE_OBJECT)

HbxVersion
hbx_listed_record_get_version (HbxListedRecord *self)
{
  return (HbxVersion){ self->file, self->bptd };
}

static HbxFormKey
get_key (HbxListedRecord *self)
{
  return hbx_version_get_key (hbx_listed_record_get_version (self));
}

static char *
format (HbxListedRecord *self, const char *key, int part)
{
  return hbx_field_format (hbx_field_find (key), self->bptd, part, self->file->context);
}

static void
add_record (GPtrArray *list, const HbxPluginFile *own, HbxPluginFile *file, const HbxBptd *bptd)
{
  HbxListedRecord *self = g_object_new (HBX_TYPE_LISTED_RECORD, NULL);
  guint32 form_id;

  self->file = hbx_plugin_file_ref (file);
  self->bptd = hbx_bptd_copy (bptd);
  if (!hbx_plugin_file_find_form_id (own, get_key (self), &form_id))
    form_id = bptd->header.form_id;
  self->texts[HBX_LISTED_EDITOR_ID] = format (self, "editor_id", HBX_NO_PART);
  self->texts[HBX_LISTED_FORM_ID] = g_strdup_printf ("%08X", form_id);
  self->texts[HBX_LISTED_FILE] = g_strdup (file->title);
  self->texts[HBX_LISTED_MODEL] = format (self, "model", HBX_NO_PART);
  g_ptr_array_add (list, self);
}

static char *
describe (HbxListedRecord *self, HbxListedRecord *winner, const HbxPluginFile *own)
{
  const char *where = winner->file == own ? _ ("this plugin") : winner->file->title;

  if (winner != self)
    return g_strdup_printf (
        hbx_bptd_is_deleted (winner->bptd) ? _ ("Deleted in %s") : _ ("Overridden in %s"), where);
  if (self->bptd->header.form_id >> 24 < self->file->masters->len)
    return g_strdup_printf (_ ("Overrides %s"), get_key (self).file);
  return g_strdup ("");
}

static char *
dup_identity (HbxListedRecord *self)
{
  HbxFormKey key = get_key (self);
  g_autofree char *file = hbx_data_name_fold (key.file != NULL && !key.builtin ? key.file : "");

  return g_strdup_printf ("%06X%s", key.object, file);
}

GPtrArray *
hbx_listed_records_new (HbxPluginDocument *document, const HbxMasters *masters)
{
  g_autoptr (HbxPluginFile) own = hbx_plugin_document_dup_file (document);
  g_autoptr (GHashTable) winners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func (g_object_unref);
  GPtrArray *listed = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GPtrArray) records = hbx_plugin_document_list_bptds (document);

  for (guint i = 0; masters != NULL && i < masters->n_masters; i++) {
    const HbxMaster *master = &masters->files[i];
    g_autoptr (HbxPluginFile) file =
        master->plugin != NULL ? hbx_plugin_file_new_for_master (master, own->context) : NULL;

    for (guint j = 0; file != NULL && j < master->plugin->records->len; j++)
      add_record (all, own, file, master->plugin->records->pdata[j]);
  }
  for (guint i = 0; i < records->len; i++)
    add_record (all, own, own, records->pdata[i]);

  for (guint i = 0; i < all->len; i++)
    g_hash_table_insert (winners, dup_identity (all->pdata[i]), all->pdata[i]);
  for (guint i = 0; i < all->len; i++) {
    HbxListedRecord *self = all->pdata[i];
    g_autofree char *identity = dup_identity (self);

    self->texts[HBX_LISTED_STATUS] = describe (self, g_hash_table_lookup (winners, identity), own);
    if (!hbx_bptd_is_deleted (self->bptd))
      g_ptr_array_add (listed, g_object_ref (self));
  }
  return listed;
}

const char *
hbx_listed_record_get_text (HbxListedRecord *self, HbxListedText which)
{
  return self->texts[which];
}

static gboolean
has_text (HbxListedRecord *self, const char *pattern)
{
  for (int i = 0; i < HBX_N_LISTED_TEXTS; i++)
    if (hbx_text_matches (pattern, self->texts[i]))
      return TRUE;
  for (int i = 0; i < self->bptd->n_parts; i++) {
    g_autofree char *name = format (self, "name", i);

    if (hbx_text_matches (pattern, name))
      return TRUE;
  }
  return FALSE;
}

gboolean
hbx_listed_record_matches (HbxListedRecord *self, const char *search)
{
  g_auto (GStrv) words = g_strsplit (search, " ", -1);

  for (GStrv word = words; *word != NULL; word++) {
    g_autofree char *pattern = g_strconcat ("*", *word, "*", NULL);

    if (!has_text (self, pattern))
      return FALSE;
  }
  return TRUE;
}

gboolean
hbx_listed_record_is_same (HbxListedRecord *self, HbxListedRecord *other)
{
  return hbx_form_key_equal (get_key (self), get_key (other)) &&
         g_str_equal (self->file->title, other->file->title);
}

static void
hbx_listed_record_finalize (GObject *object)
{
  HbxListedRecord *self = HBX_LISTED_RECORD (object);

  hbx_plugin_file_unref (self->file);
  hbx_bptd_free (self->bptd);
  for (int i = 0; i < HBX_N_LISTED_TEXTS; i++)
    g_free (self->texts[i]);
  G_OBJECT_CLASS (hbx_listed_record_parent_class)->finalize (object);
}

static void
hbx_listed_record_class_init (HbxListedRecordClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_listed_record_finalize;
}

static void
hbx_listed_record_init (HbxListedRecord *self)
{
}
