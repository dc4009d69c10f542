#include "hbx-counterpart.h"

#include <glib/gi18n.h>

#include "hbx-choice.h"
#include "hbx-plugin-context.h"

HbxCounterpart *
hbx_counterpart_new (HbxPluginDocument *document)
{
  HbxCounterpart *self = g_new (HbxCounterpart, 1);
  HbxMasters *masters = hbx_plugin_context_get_masters (hbx_plugin_context_get (document));
  GListModel *records = hbx_plugin_document_get_records (document);

  *self =
      (HbxCounterpart){ hbx_plugin_document_dup_file (document), g_object_ref (document),
                        masters != NULL ? hbx_masters_ref (masters) : NULL, g_ptr_array_new () };
  for (guint i = 0; i < g_list_model_get_n_items (records); i++) {
    g_autoptr (HbxPluginItem) record = g_list_model_get_item (records, i);

    g_ptr_array_add (self->records, (gpointer) hbx_plugin_item_get_bptd (record));
  }
  return self;
}

void
hbx_counterpart_free (HbxCounterpart *self)
{
  hbx_plugin_file_unref (self->file);
  g_ptr_array_unref (self->records);
  g_clear_object (&self->document);
  g_clear_pointer (&self->masters, hbx_masters_unref);
  g_free (self);
}

static void
add_other (const HbxCounterpart *self, GPtrArray *others, HbxCounterpart *other)
{
  if (other->records->len > 0 && hbx_game_get_family (other->file->context.format) ==
                                     hbx_game_get_family (self->file->context.format))
    g_ptr_array_add (others, other);
  else
    hbx_counterpart_free (other);
}

GPtrArray *
hbx_counterpart_list_others (const HbxCounterpart *self, HbxWindow *window)
{
  GPtrArray *others = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_counterpart_free);
  HbxTab *tab;

  for (guint i = 0; self->masters != NULL && i < self->masters->n_masters; i++) {
    const HbxMaster *master = &self->masters->files[i];

    if (master->plugin != NULL) {
      HbxCounterpart other = { hbx_plugin_file_new_for_master (master, self->file->context), NULL,
                               hbx_masters_ref (self->masters),
                               g_ptr_array_ref (master->plugin->records) };

      add_other (self, others, g_memdup2 (&other, sizeof other));
    }
  }
  for (int i = 0; window != NULL && (tab = hbx_window_get_tab (window, i)) != NULL; i++) {
    gpointer document = hbx_tab_get_document (tab);

    if (HBX_IS_PLUGIN_DOCUMENT (document) && document != self->document)
      add_other (self, others, hbx_counterpart_new (document));
  }
  return others;
}

char *
hbx_counterpart_dup_id (const HbxCounterpart *self)
{
  return g_strdup_printf ("%u/%s", self->file->document,
                          self->document == NULL ? self->file->title : "");
}

HbxVersion
hbx_counterpart_get_version (const HbxCounterpart *self, guint index)
{
  return (HbxVersion){ self->file, self->records->pdata[index] };
}

int
hbx_counterpart_find (const HbxCounterpart *self, HbxFormKey key)
{
  for (guint i = self->records->len; i > 0; i--)
    if (hbx_form_key_equal (hbx_version_get_key (hbx_counterpart_get_version (self, i - 1)), key))
      return (int) i - 1;
  return -1;
}

int
hbx_counterpart_find_shared (const HbxCounterpart *mine, int index, const HbxCounterpart *theirs)
{
  HbxFormKey key = hbx_version_get_key (hbx_counterpart_get_version (mine, index));

  return hbx_counterpart_find (mine, key) == index ? hbx_counterpart_find (theirs, key) : -1;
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
  int first = hbx_counterpart_find (self, same);

  for (int i = 0; i < (int) self->records->len; i++) {
    HbxVersion version = hbx_counterpart_get_version (self, i);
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
    g_autoptr (HbxChoice) choice = hbx_choice_new (
        i, other->file->title,
        kinds[other->document != NULL][hbx_counterpart_find (other, key) < 0], NULL);

    g_list_store_append (choices, choice);
  }
  return G_LIST_MODEL (choices);
}
