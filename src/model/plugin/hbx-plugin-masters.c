/* Adds and removes an open plugin's masters, which renumbers its form IDs. */
#include "hbx-plugin-private.h"

#include "hbx-error.h"
#include "hbx-object.h"
#include "hbx-reindex.h"

typedef struct {
  HbxChange change;
  HbxPluginHeader *header;
} Exchange;

typedef struct {
  guint first; /* the first owner that moves */
  int step;
  guint n_masters; /* before the change */
} Shift;

static void
exchange_swap (HbxChange *change, HbxDocument *document)
{
  hbx_plugin_header_swap (((Exchange *) change)->header,
                          hbx_plugin_document_alter_plugin (HBX_PLUGIN_DOCUMENT (document)));
}

static void
exchange_free (gpointer data)
{
  hbx_plugin_header_free (((Exchange *) data)->header);
  g_free (data);
}

static guint32
shift_cb (guint32 form_id, gpointer data)
{
  const Shift *shift = data;
  guint owner = MIN (hbx_form_id_get_index (form_id), shift->n_masters);

  if (form_id < HBX_FIRST_OBJECT_ID)
    return form_id;
  return hbx_form_id_join (owner >= shift->first ? owner + shift->step : owner,
                           hbx_form_id_get_object (form_id));
}

/* Takes @header. */
static void
exchange_header (HbxPluginDocument *self, HbxPluginHeader *header)
{
  Exchange exchange = { { exchange_swap, exchange_free }, header };

  hbx_document_apply (HBX_DOCUMENT (self), g_memdup2 (&exchange, sizeof exchange));
}

static gboolean
shift_records (HbxPluginDocument *self, Shift shift, GError **error)
{
  GListModel *records = hbx_plugin_document_get_records (self);

  for (guint i = 0; i < g_list_model_get_n_items (records); i++) {
    HbxPluginRecord *record = hbx_list_peek (records, i);
    g_autoptr (HbxBptd) shifted = hbx_bptd_copy (hbx_plugin_record_get_bptd (record));

    if (!hbx_bptd_map_form_ids (shifted, shift_cb, &shift, error))
      return FALSE;
    hbx_plugin_record_replace (record, g_steal_pointer (&shifted));
  }
  return TRUE;
}

gboolean
hbx_plugin_document_insert_master (HbxPluginDocument *self, guint index, const char *name,
                                   GError **error)
{
  const HbxPlugin *plugin = hbx_plugin_document_get_plugin (self);
  Shift shift = { index, 1, plugin->masters->len };

  exchange_header (self, hbx_plugin_header_new_with_master (plugin, index, name));
  return shift_records (self, shift, error);
}

static guint32
note_owner_cb (guint32 form_id, gpointer used)
{
  ((gboolean *) used)[hbx_form_id_get_index (form_id)] = TRUE;
  return form_id;
}

GArray *
hbx_plugin_document_find_unused_masters (HbxPluginDocument *self)
{
  const HbxPlugin *plugin = hbx_plugin_document_get_plugin (self);
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (self);
  GArray *unused = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean used[G_MAXUINT8 + 1] = { FALSE };
  gboolean known = plugin->only_bptds && plugin->masters->len <= G_MAXUINT8;

  for (guint i = 0; known && i < file->records->len; i++) {
    g_autoptr (HbxBptd) copy = hbx_bptd_copy (file->records->pdata[i]);

    known = hbx_bptd_map_form_ids (copy, note_owner_cb, used, NULL);
  }
  for (guint i = 1; known && i < plugin->masters->len; i++)
    if (!used[i])
      g_array_append_val (unused, i);
  return unused;
}

gboolean
hbx_plugin_document_remove_master (HbxPluginDocument *self, guint index, GError **error)
{
  const HbxPlugin *plugin = hbx_plugin_document_get_plugin (self);
  g_autoptr (GArray) unused = hbx_plugin_document_find_unused_masters (self);
  Shift shift = { index + 1, -1, plugin->masters->len };
  gboolean is_unused = FALSE;

  for (guint i = 0; i < unused->len; i++)
    is_unused |= g_array_index (unused, guint, i) == index;
  if (!is_unused)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("that master may be in use"));

  hbx_document_begin_step (HBX_DOCUMENT (self));
  exchange_header (self, hbx_plugin_header_new_without_master (plugin, index));
  return hbx_document_finish_step (HBX_DOCUMENT (self), shift_records (self, shift, error));
}

gboolean
hbx_plugin_document_admit_form_id (HbxPluginDocument *self, guint32 form_id)
{
  const HbxPlugin *plugin = hbx_plugin_document_get_plugin (self);

  if (!hbx_form_id_is_low (form_id) || hbx_plugin_has_low_ids (plugin))
    return TRUE;
  if (!hbx_games[hbx_plugin_document_get_text_context (self).format].light_plugins)
    return FALSE;
  exchange_header (self, hbx_plugin_header_new_with_low_ids (plugin));
  return TRUE;
}
