/* A plugin document gaining a master. */
#include "hbx-plugin-private.h"

#include "hbx-reindex.h"

#define OWNER_STEP (1U << 24)

typedef struct {
  HbxChange change;
  HbxMasterList *list;
} Exchange;

typedef struct {
  guint index;     /* of the new master */
  guint n_masters; /* before it came */
} Shift;

static void
exchange_swap (HbxChange *change, HbxDocument *document)
{
  const HbxPlugin *plugin = hbx_plugin_document_get_plugin (HBX_PLUGIN_DOCUMENT (document));

  hbx_master_list_swap (((Exchange *) change)->list, (HbxPlugin *) plugin);
}

static void
exchange_free (gpointer data)
{
  hbx_master_list_free (((Exchange *) data)->list);
  g_free (data);
}

static guint32
shift_cb (guint32 form_id, gpointer data)
{
  const Shift *shift = data;
  guint owner = MIN (form_id / OWNER_STEP, shift->n_masters);

  return (owner + (owner >= shift->index)) * OWNER_STEP + form_id % OWNER_STEP;
}

gboolean
hbx_plugin_document_insert_master (HbxPluginDocument *self, guint index, const char *name,
                                   GError **error)
{
  const HbxPlugin *plugin = hbx_plugin_document_get_plugin (self);
  GListModel *records = hbx_plugin_document_get_records (self);
  Shift shift = { index, plugin->masters->len };
  Exchange exchange = { { exchange_swap, exchange_free },
                        hbx_master_list_new_with (plugin, index, name) };

  hbx_document_apply (HBX_DOCUMENT (self), g_memdup2 (&exchange, sizeof exchange));
  for (guint i = 0; i < g_list_model_get_n_items (records); i++) {
    g_autoptr (HbxPluginRecord) record = g_list_model_get_item (records, i);
    g_autoptr (HbxBptd) shifted = hbx_bptd_copy (hbx_plugin_record_get_bptd (record));

    if (!hbx_bptd_map_form_ids (shifted, shift_cb, &shift, error))
      return FALSE;
    hbx_plugin_record_replace (record, g_steal_pointer (&shifted));
  }
  return TRUE;
}
