#include "hbx-part-clip.h"

typedef struct {
  HbxBptd *bptd;
  int part;
} Entry;

struct _HbxPartClip {
  GObject parent_instance;

  HbxPluginFile *file;
  GArray *entries;
};

G_DEFINE_FINAL_TYPE (HbxPartClip, hbx_part_clip, G_TYPE_OBJECT)

HbxPartClip *
hbx_part_clip_new (HbxPluginDocument *document, const GPtrArray *parts)
{
  HbxPartClip *self = g_object_new (HBX_TYPE_PART_CLIP, NULL);

  self->file = hbx_plugin_document_dup_file (document);
  for (guint i = 0; i < parts->len; i++) {
    Entry entry = { hbx_bptd_copy (hbx_plugin_item_get_bptd (parts->pdata[i])),
                    hbx_plugin_item_get_part (parts->pdata[i]) };

    g_array_append_val (self->entries, entry);
  }
  return self;
}

char *
hbx_part_clip_dup_text (HbxPartClip *self)
{
  GString *text = g_string_new (NULL);
  gsize count;
  const HbxField *fields = hbx_part_fields (&count);

  for (gsize j = 0; j < count; j++)
    g_string_append_printf (text, "%s%c", fields[j].key, j + 1 < count ? '\t' : '\n');
  for (guint i = 0; i < self->entries->len; i++) {
    const Entry *entry = &g_array_index (self->entries, Entry, i);

    for (gsize j = 0; j < count; j++) {
      g_autofree char *value =
          hbx_field_format (&fields[j], entry->bptd, entry->part, self->file->context);

      g_string_append (text, g_strdelimit (value, "\t\r\n", ' '));
      g_string_append_c (text, j + 1 < count ? '\t' : '\n');
    }
  }
  return g_string_free (text, FALSE);
}

static gboolean
paste_into (HbxPartClip *self, HbxPluginDocument *document, HbxPluginRecord *record, GError **error)
{
  for (guint i = 0; i < self->entries->len; i++) {
    const Entry *entry = &g_array_index (self->entries, Entry, i);
    HbxVersion from = { self->file, entry->bptd };

    if (hbx_copy_insert_part (document, record, -1, from, entry->part, error) == NULL)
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

  for (guint i = 0; i < self->entries->len; i++)
    hbx_bptd_free (g_array_index (self->entries, Entry, i).bptd);
  g_array_unref (self->entries);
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
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
}
