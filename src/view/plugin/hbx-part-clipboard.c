#include "hbx-part-clipboard.h"

#include "hbx-part-clip.h"
#include "hbx-patch-flow.h"

typedef struct {
  HbxPartClip *clip;
  HbxPluginDocument *document;
  GPtrArray *records;
} Paste;

static HbxPluginDocument *
get_document (const GPtrArray *items)
{
  return HBX_PLUGIN_DOCUMENT (hbx_plugin_record_get_document (
      HBX_PLUGIN_RECORD (hbx_plugin_item_get_record (items->pdata[0]))));
}

void
hbx_part_clipboard_copy (GtkWidget *widget, const GPtrArray *parts)
{
  g_autoptr (HbxPartClip) clip = hbx_part_clip_new (get_document (parts), parts);
  g_autofree char *text = hbx_part_clip_dup_text (clip);
  GdkContentProvider *forms[] = {
    gdk_content_provider_new_typed (HBX_TYPE_PART_CLIP, clip),
    gdk_content_provider_new_typed (G_TYPE_STRING, text),
  };
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_union (forms, G_N_ELEMENTS (forms));

  gdk_clipboard_set_content (gtk_widget_get_clipboard (widget), content);
}

static HbxPartClip *
dup_clip (GtkWidget *widget)
{
  GdkContentProvider *content = gdk_clipboard_get_content (gtk_widget_get_clipboard (widget));
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, HBX_TYPE_PART_CLIP);
  if (content == NULL || !gdk_content_provider_get_value (content, &value, NULL))
    return NULL;
  return g_value_dup_object (&value);
}

gboolean
hbx_part_clipboard_has_parts (GtkWidget *widget)
{
  return gdk_content_formats_contain_gtype (
      gdk_clipboard_get_formats (gtk_widget_get_clipboard (widget)), HBX_TYPE_PART_CLIP);
}

static gboolean
paste_cb (HbxPluginDocument *target, gpointer data, GError **error)
{
  Paste *paste = data;

  return hbx_part_clip_paste (paste->clip, target, paste->records, error);
}

static gboolean
paste_in_patch_cb (HbxPluginDocument *patch, gpointer data, GError **error)
{
  Paste *paste = data;

  return hbx_part_clip_paste_in_patch (paste->clip, paste->document, paste->records, patch, error);
}

static void
paste_free (gpointer data)
{
  Paste *paste = data;

  g_object_unref (paste->clip);
  g_ptr_array_unref (paste->records);
  g_object_unref (paste->document);
  g_free (paste);
}

void
hbx_part_clipboard_paste (GtkWidget *widget, GPtrArray *records)
{
  HbxPluginDocument *document = get_document (records);
  HbxPartClip *clip = dup_clip (widget);
  HbxPatchJob job = { .func = paste_cb,
                      .patch_func = paste_in_patch_cb,
                      .destroy = paste_free,
                      .context = hbx_plugin_document_get_text_context (document) };

  if (clip == NULL)
    return;
  job.data = g_memdup2 (&(Paste){ clip, g_object_ref (document), g_ptr_array_ref (records) },
                        sizeof (Paste));
  hbx_patch_flow_run (widget, document, &job);
}
