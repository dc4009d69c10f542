#include "hbx-take-flow.h"

#include "hbx-alignment.h"
#include "hbx-patch-flow.h"
#include "hbx-record-copy.h"

typedef struct {
  HbxPluginRecord *record;
  HbxPluginFile *files[2];
  const HbxBptd *bptds[2]; /* of those files */
  HbxComparisonLine *line;
} Take;

static void
take_free (gpointer data)
{
  Take *take = data;

  for (int side = 0; side < 2; side++)
    hbx_plugin_file_unref (take->files[side]);
  g_object_unref (take->record);
  hbx_comparison_line_unref (take->line);
  g_free (take);
}

static gboolean
take_into (Take *take, HbxPluginDocument *target, HbxPluginRecord *record, GError **error)
{
  HbxVersion from = { take->files[HBX_SIDE_THEIRS], take->bptds[HBX_SIDE_THEIRS] };
  int mine = take->line->parts[HBX_SIDE_MINE], theirs = take->line->parts[HBX_SIDE_THEIRS];
  g_autoptr (HbxPart) part =
      mine >= 0 ? g_list_model_get_item (hbx_plugin_record_get_parts (record), mine) : NULL;

  if (!hbx_plugin_record_check_editable (record, error))
    return FALSE;
  if (take->line->field != NULL)
    return hbx_copy_field (target, part != NULL ? HBX_PLUGIN_ITEM (part) : HBX_PLUGIN_ITEM (record),
                           take->line->field, from, theirs, error);
  if (mine == HBX_ABSENT)
    return hbx_copy_insert_part (target, record, -1, from, theirs, error) != NULL;
  if (theirs != HBX_ABSENT)
    return hbx_copy_replace_part (target, part, from, theirs, error);
  hbx_plugin_record_delete_part (record, part);
  return TRUE;
}

static gboolean
take_cb (HbxPluginDocument *target, gpointer data, GError **error)
{
  return take_into (data, target, ((Take *) data)->record, error);
}

static gboolean
take_in_patch_cb (HbxPluginDocument *patch, gpointer data, GError **error)
{
  Take *take = data;
  HbxVersion mine = { take->files[HBX_SIDE_MINE], take->bptds[HBX_SIDE_MINE] };

  hbx_document_begin_step (HBX_DOCUMENT (patch));
  return hbx_document_finish_step (
      HBX_DOCUMENT (patch),
      hbx_copy_override (patch, &mine, 1, error) &&
          take_into (take, patch,
                     hbx_plugin_document_find_record (patch, hbx_version_get_key (mine)), error));
}

void
hbx_take_flow_run (GtkWidget *widget, HbxPluginDocument *document, HbxPluginRecord *record,
                   HbxVersion from, HbxComparisonLine *line)
{
  Take take = {
    g_object_ref (record),
    { hbx_plugin_document_dup_file (document), hbx_plugin_file_ref (from.file) },
    { hbx_plugin_item_get_bptd (HBX_PLUGIN_ITEM (record)), from.bptd },
    hbx_comparison_line_ref (line),
  };
  HbxPatchJob job = { take_cb, take_in_patch_cb, g_memdup2 (&take, sizeof take), take_free,
                      hbx_plugin_document_get_text_context (document) };

  hbx_patch_flow_run (widget, document, &job);
}
