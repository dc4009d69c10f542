#include "hbx-counterpart.h"

#include <glib/gi18n.h>

#include "hbx-choice.h"
#include "hbx-object.h"
#include "hbx-version-text.h"

/* Takes @file. */
static HbxCounterpart *
new_counterpart (HbxPluginFile *file, HbxPluginDocument *document, HbxLoadOrder *masters)
{
  HbxCounterpart self = { file, document != NULL ? g_object_ref (document) : NULL,
                          masters != NULL ? hbx_load_order_ref (masters) : NULL };

  return g_memdup2 (&self, sizeof self);
}

HbxCounterpart *
hbx_counterpart_new (HbxPluginDocument *document)
{
  return new_counterpart (
      hbx_plugin_document_dup_file (document), document,
      hbx_plugin_context_get_masters (hbx_plugin_document_get_context (document)));
}

void
hbx_counterpart_free (HbxCounterpart *self)
{
  hbx_plugin_file_unref (self->file);
  g_clear_object (&self->document);
  g_clear_pointer (&self->masters, hbx_load_order_unref);
  g_free (self);
}

static void
add_other (const HbxCounterpart *self, GPtrArray *others, HbxCounterpart *other)
{
  if (other->file->records->len > 0 && hbx_game_get_family (other->file->context.format) ==
                                           hbx_game_get_family (self->file->context.format))
    g_ptr_array_add (others, other);
  else
    hbx_counterpart_free (other);
}

GPtrArray *
hbx_counterpart_list_others (const HbxCounterpart *self, HbxWorkspace *workspace)
{
  GPtrArray *others = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_counterpart_free);
  g_autoptr (GPtrArray) open =
      hbx_workspace_list_plugins (workspace, self->file->context.format, self->document);

  for (guint i = 0; self->masters != NULL && i < hbx_load_order_count_masters (self->masters); i++)
    add_other (self, others,
               new_counterpart (hbx_plugin_file_ref (self->masters->files->pdata[i]), NULL,
                                self->masters));
  for (guint i = 0; i < open->len; i++)
    add_other (self, others, hbx_counterpart_new (open->pdata[i]));
  return others;
}

char *
hbx_counterpart_dup_id (const HbxCounterpart *self)
{
  return g_strdup_printf ("%u/%s", self->file->document,
                          self->document == NULL ? self->file->title : "");
}

int
hbx_counterpart_find_shared (const HbxCounterpart *mine, int index, const HbxCounterpart *theirs)
{
  HbxFormKey key = hbx_version_get_key (hbx_plugin_file_get_version (mine->file, index));

  return hbx_plugin_file_find_record (mine->file, key) == index
             ? hbx_plugin_file_find_record (theirs->file, key)
             : -1;
}

HbxPairing
hbx_counterpart_pair (const HbxCounterpart *mine, const HbxCounterpart *theirs)
{
  return (HbxPairing){ { mine->file, theirs->file },
                       { mine->masters, theirs->document != NULL ? theirs->masters : NULL } };
}

GListModel *
hbx_counterpart_list_records (const HbxCounterpart *self, HbxFormKey same)
{
  GListStore *choices = g_list_store_new (HBX_TYPE_CHOICE);
  int first = hbx_plugin_file_find_record (self->file, same);

  for (int i = 0; i < (int) self->file->records->len; i++) {
    HbxVersion version = hbx_plugin_file_get_version (self->file, i);
    g_autofree char *name = hbx_version_dup_name (version, HBX_NO_PART);
    g_autofree char *form_id = g_strdup_printf ("%08X", version.bptd->header.form_id);
    g_autoptr (HbxChoice) choice =
        hbx_choice_new (i, name, i == first ? _ ("same record") : form_id, NULL);

    g_list_store_insert (choices, i == first ? 0 : i, choice);
  }
  return G_LIST_MODEL (choices);
}

GListModel *
hbx_counterparts_list_choices (const GPtrArray *others, HbxFormKey key)
{
  GListStore *choices = g_list_store_new (HBX_TYPE_CHOICE);

  for (guint i = 0; i < others->len; i++) {
    const HbxCounterpart *other = others->pdata[i];
    const char *kinds[2][2] = { { _ ("master"), _ ("master, lacks this record") },
                                { _ ("open"), _ ("open, lacks this record") } };

    hbx_list_take (
        choices,
        hbx_choice_new (
            i, other->file->title,
            kinds[other->document != NULL][hbx_plugin_file_find_record (other->file, key) < 0],
            NULL));
  }
  return G_LIST_MODEL (choices);
}
