#include "hbx-part-clip.h"

#include "hbx-record-copy.h"

struct _HbxPartClip {
  GObject parent_instance;

  HbxPluginFile *file;
  GArray *items; /* HbxItem, of that file's records */
};

G_DEFINE_FINAL_TYPE (HbxPartClip, hbx_part_clip, G_TYPE_OBJECT)

HbxPartClip *
hbx_part_clip_new (HbxPluginDocument *document, const GPtrArray *parts)
{
  HbxPartClip *self = g_object_new (HBX_TYPE_PART_CLIP, NULL);

  self->file = hbx_plugin_document_dup_file (document);
  for (guint i = 0; i < parts->len; i++) {
    HbxItem item = hbx_plugin_item_get_item (parts->pdata[i]);

    g_array_append_val (self->items, item);
  }
  return self;
}

char *
hbx_part_clip_dup_text (HbxPartClip *self)
{
  const HbxField *const *fields =
      hbx_schema_get (self->file->context.format)->fields[HBX_OWNER_PART];
  GString *text = g_string_new (NULL);

  for (const HbxField *const *field = fields; *field != NULL; field++)
    g_string_append_printf (text, "%s%c", (*field)->key, field[1] != NULL ? '\t' : '\n');
  for (guint i = 0; i < self->items->len; i++) {
    for (const HbxField *const *field = fields; *field != NULL; field++) {
      g_autofree char *value = hbx_item_format (&g_array_index (self->items, HbxItem, i), *field);

      g_string_append (text, value != NULL ? g_strdelimit (value, "\t\r\n", ' ') : "");
      g_string_append_c (text, field[1] != NULL ? '\t' : '\n');
    }
  }
  return g_string_free (text, FALSE);
}

static gboolean
paste_into (HbxPartClip *self, HbxPluginDocument *document, HbxPluginRecord *record, GError **error)
{
  for (guint i = 0; i < self->items->len; i++) {
    const HbxItem *item = &g_array_index (self->items, HbxItem, i);
    HbxVersion from = { self->file, item->record };

    if (hbx_copy_insert_part (document, record, from, item->part, error) == NULL)
      return FALSE;
  }
  return TRUE;
}

gboolean
hbx_part_clip_paste (HbxPartClip *self, HbxPluginDocument *document, const GPtrArray *records,
                     GError **error)
{
  gboolean done = TRUE;

  hbx_document_begin_step (HBX_DOCUMENT (document));
  for (guint i = 0; done && i < records->len; i++)
    done = paste_into (self, document, records->pdata[i], error);
  return hbx_document_finish_step (HBX_DOCUMENT (document), done);
}

gboolean
hbx_part_clip_paste_in_patch (HbxPartClip *self, HbxPluginDocument *document,
                              const GPtrArray *records, HbxPluginDocument *patch, GError **error)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (document);
  gboolean done = TRUE;

  hbx_document_begin_step (HBX_DOCUMENT (patch));
  for (guint i = 0; done && i < records->len; i++) {
    HbxVersion version = { file, hbx_plugin_item_get_bptd (records->pdata[i]) };

    done =
        hbx_copy_override (patch, &version, 1, error) &&
        paste_into (self, patch,
                    hbx_plugin_document_find_record (patch, hbx_version_get_key (version)), error);
  }
  return hbx_document_finish_step (HBX_DOCUMENT (patch), done);
}

static void
hbx_part_clip_finalize (GObject *object)
{
  HbxPartClip *self = HBX_PART_CLIP (object);

  g_array_unref (self->items);
  hbx_plugin_file_unref (self->file);
  G_OBJECT_CLASS (hbx_part_clip_parent_class)->finalize (object);
}

static void
hbx_part_clip_class_init (HbxPartClipClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_part_clip_finalize;
}

static void
hbx_part_clip_init (HbxPartClip *self)
{
  self->items = hbx_items_new ();
}
