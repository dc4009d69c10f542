#include "hbx-listed-record.h"

#include "hbx-bptd-field.h"
#include "hbx-part-fields.h"

#include <glib/gi18n.h>

struct _HbxListedRecord {
  GObject parent_instance;

  HbxPluginFile *file;
  const HbxBptd *bptd; /* one of that file's */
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
  return hbx_field_format (hbx_bptd_find_field (key), self->bptd, part, self->file->context);
}

static char *
describe (HbxListedRecord *self, HbxVersion winner, const HbxPluginFile *own)
{
  const char *where = winner.file == own ? _ ("this plugin") : winner.file->title;

  if (winner.bptd != self->bptd)
    return g_strdup_printf (
        hbx_bptd_is_deleted (winner.bptd) ? _ ("Deleted in %s") : _ ("Overridden in %s"), where);
  if (self->bptd->header.form_id >> 24 < self->file->masters->len)
    return g_strdup_printf (_ ("Overrides %s"), get_key (self).file);
  return g_strdup ("");
}

static HbxListedRecord *
new_record (const HbxLoadOrder *order, HbxVersion version)
{
  HbxListedRecord *self = g_object_new (HBX_TYPE_LISTED_RECORD, NULL);
  const HbxPluginFile *own = hbx_load_order_get_owner (order, G_MAXUINT32);
  guint32 form_id;

  self->file = hbx_plugin_file_ref (version.file);
  self->bptd = version.bptd;
  if (!hbx_plugin_file_find_form_id (own, get_key (self), &form_id))
    form_id = version.bptd->header.form_id;
  self->texts[HBX_LISTED_EDITOR_ID] = format (self, "editor_id", HBX_NO_PART);
  self->texts[HBX_LISTED_FORM_ID] = g_strdup_printf ("%08X", form_id);
  self->texts[HBX_LISTED_FILE] = g_strdup (version.file->title);
  self->texts[HBX_LISTED_STATUS] =
      describe (self, hbx_load_order_get_winner (order, get_key (self)), own);
  self->texts[HBX_LISTED_MODEL] = format (self, "model", HBX_NO_PART);
  return self;
}

GPtrArray *
hbx_listed_records_new (HbxPluginDocument *document, const HbxLoadOrder *masters)
{
  g_autoptr (HbxPluginFile) own = hbx_plugin_document_dup_file (document);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autoptr (HbxLoadOrder) order = NULL;
  GPtrArray *listed = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; masters != NULL && i < hbx_load_order_count_masters (masters); i++)
    g_ptr_array_add (files, masters->files->pdata[i]);
  g_ptr_array_add (files, own);
  order = hbx_load_order_new (files);
  for (guint i = 0; i < files->len; i++) {
    HbxPluginFile *file = files->pdata[i];

    for (guint j = 0; j < file->records->len; j++)
      if (!hbx_bptd_is_deleted (file->records->pdata[j]))
        g_ptr_array_add (listed, new_record (order, hbx_plugin_file_get_version (file, j)));
  }
  return listed;
}

const char *
hbx_listed_record_get_text (HbxListedRecord *self, HbxListedText which)
{
  return self->texts[which];
}

gboolean
hbx_listed_record_matches (HbxListedRecord *self, const HbxSearch *search)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int i = 0; i < HBX_N_LISTED_TEXTS; i++)
    hbx_search_take_text (text, g_strdup (self->texts[i]));
  for (int i = 0; i < self->bptd->n_parts; i++)
    hbx_search_take_text (text, format (self, "name", i));
  return hbx_search_matches (search, text->str, NULL);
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
