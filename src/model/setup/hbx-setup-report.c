#include "hbx-setup-report.h"

#include "hbx-error.h"
#include "hbx-json-writer.h"
#include "hbx-listing.h"
#include "hbx-plugin-rules.h"
#include "hbx-setup-terms.h"
#include "hbx-winners.h"

static HbxItem
get_item (const HbxSetup *self, guint index, int part)
{
  HbxVersion winner = hbx_listed_record_get_winner (self->records->pdata[index]);

  return (HbxItem){ winner.file->context, .record = winner.bptd, index, part };
}

/* Without a patch, and unless a record cannot be copied, the view has the setup's records in their
 * order. */
static gboolean
select_in_view (const HbxSetup *self, const HbxEdit *where, HbxGameData *data, GPtrArray *selected,
                GError **error)
{
  g_autoptr (HbxPluginDocument) patch = hbx_setup_new_patch (self);
  g_autoptr (HbxWinners) winners = NULL;
  g_auto (HbxContents) contents = { 0 };
  g_autoptr (HbxEdit) renumbered = NULL;
  g_autoptr (GArray) items = NULL;

  hbx_plugin_document_set_game_data (patch, data);
  winners = hbx_winners_new (self->order, self->records, patch);
  renumbered =
      hbx_setup_terms_renumber (where, self->records, hbx_winners_get_view (winners), error);
  if (renumbered == NULL || !hbx_winners_check_complete (winners, error))
    return FALSE;
  hbx_document_get_contents (HBX_DOCUMENT (hbx_winners_get_view (winners)), &contents);
  items = hbx_edit_select (renumbered, &contents, error);
  for (guint i = 0; items != NULL && i < items->len; i++) {
    const HbxItem *found = &g_array_index (items, HbxItem, i);
    HbxItem item = get_item (self, found->index, found->part);

    g_array_append_val (selected->pdata[found->index], item);
  }
  return items != NULL;
}

GPtrArray *
hbx_setup_select (const HbxSetup *self, const HbxEdit *where, HbxGameData *data, GError **error)
{
  g_autoptr (GPtrArray) selected = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint i = 0; i < self->records->len; i++) {
    HbxItem item = get_item (self, i, HBX_NO_PART);

    g_ptr_array_add (selected, hbx_items_new ());
    for (; where == NULL && item.part < item.record->n_parts; item.part++)
      g_array_append_val (selected->pdata[i], item);
  }
  if (where != NULL && self->records->len > 0 &&
      !select_in_view (self, where, data, selected, error))
    return NULL;
  return g_steal_pointer (&selected);
}

HbxUsers *
hbx_setup_read_users (const HbxSetup *self)
{
  g_autoptr (HbxDataLookup) lookup = hbx_data_lookup_new (NULL, NULL, self->cache);

  return self->records->len > 0 ? hbx_users_read (self->order->files, lookup) : NULL;
}

/* Checking */

static void
locate (HbxFinding *finding, HbxVersion version)
{
  g_autofree char *id = hbx_form_key_format (hbx_version_get_key (version));

  finding->plugin = g_intern_string (version.file->name);
  finding->id = g_intern_string (id);
}

static void
check_versions (HbxListedRecord *record, GArray *findings)
{
  const GArray *versions = hbx_listed_record_get_versions (record);
  HbxVersion winner = hbx_listed_record_get_winner (record);
  g_autofree char *name = hbx_listed_record_dup_text (record, HBX_LISTED_EDITOR_ID);
  g_autofree char *dropped = hbx_listed_record_name_plugins (record, hbx_listed_record_drops);

  if (dropped != NULL)
    locate (hbx_findings_add (findings, HBX_RULE_CONFLICT, HBX_SEVERITY_NOTE,
                              _ ("%s: %s wins, and drops changes of %s"), name, winner.file->name,
                              dropped),
            winner);
  for (guint i = 1; i < versions->len; i++)
    if (hbx_listed_record_is_identical (record, i))
      locate (hbx_findings_add (findings, HBX_RULE_IDENTICAL_TO_MASTER, HBX_SEVERITY_NOTE,
                                _ ("%s: the override is identical to its master’s version"), name),
              g_array_index (versions, HbxVersion, i));
}

static void
check_winners (const HbxSetup *self, HbxPluginFile *file, HbxUsers *users, GArray *findings)
{
  g_autoptr (HbxPluginContext) context =
      hbx_plugin_context_new_waiting (file, NULL, self->cache, users);
  g_autoptr (GArray) found = hbx_plugin_check (file, context);

  for (guint i = 0; i < found->len; i++) {
    const HbxFinding *original = &g_array_index (found, HbxFinding, i);
    g_autofree char *place = NULL;
    HbxFinding finding = *original;

    finding.plugin = g_intern_string (file->name);
    if (finding.record >= 0) {
      HbxVersion version = hbx_plugin_file_get_version (file, finding.record);

      if (!hbx_load_order_wins (self->order, version))
        continue;
      place = hbx_finding_describe_part (original, file);
      locate (&finding, version);
    }
    finding.message = place != NULL ? g_strdup_printf ("%s: %s", place, original->message)
                                    : g_strdup (original->message);
    g_array_append_val (findings, finding);
  }
}

GArray *
hbx_setup_check (const HbxSetup *self)
{
  GArray *findings = hbx_findings_copy (self->findings);
  g_autoptr (GHashTable) winning = g_hash_table_new (NULL, NULL);
  g_autoptr (HbxUsers) users = hbx_setup_read_users (self);

  for (guint i = 0; i < self->records->len; i++) {
    check_versions (self->records->pdata[i], findings);
    g_hash_table_add (winning, hbx_listed_record_get_winner (self->records->pdata[i]).file);
  }
  for (guint i = 0; i < self->order->files->len; i++)
    if (g_hash_table_contains (winning, self->order->files->pdata[i]))
      check_winners (self, self->order->files->pdata[i], users, findings);
  return findings;
}

/* JSON */

static void
append_versions (GString *out, const char *key, HbxListedRecord *record,
                 gboolean (*holds) (HbxListedRecord *self, guint index))
{
  const GArray *versions = hbx_listed_record_get_versions (record);

  hbx_json_begin_array (out, key);
  for (guint i = 0; i < versions->len; i++)
    if (holds == NULL || holds (record, i))
      hbx_json_add_string (out, NULL, g_array_index (versions, HbxVersion, i).file->name);
  hbx_json_end_array (out);
}

static void
append_record (GString *out, HbxListedRecord *record, const GArray *items)
{
  g_autofree char *id = hbx_listed_record_dup_text (record, HBX_LISTED_ID);

  hbx_json_begin_object (out, NULL);
  hbx_json_add_string (out, "id", id);
  append_versions (out, "versions", record, NULL);
  hbx_json_add_boolean (out, "conflict", hbx_listed_record_has_conflict (record));
  append_versions (out, "dropped", record, hbx_listed_record_drops);
  append_versions (out, "identical", record, hbx_listed_record_is_identical);
  hbx_listing_append_record (out, items, &(guint){ 0 });
  hbx_json_end_object (out);
}

static void
append_plugins (GString *out, const HbxSetup *self)
{
  hbx_json_begin_array (out, "plugins");
  for (guint i = 0; i < self->order->files->len; i++) {
    const HbxPluginFile *file = self->order->files->pdata[i];

    hbx_json_begin_object (out, NULL);
    hbx_json_add_string (out, "name", file->name);
    hbx_json_add_string (out, "path", file->path);
    hbx_json_add_string (out, "provider",
                         hbx_data_tree_find_top (hbx_setup_get_tree (self), file->name)->provider);
    hbx_json_add_boolean (out, "light", file->light);
    hbx_json_end_object (out);
  }
  hbx_json_end_array (out);
}

static void
append_layer (GString *out, const HbxLayer *layer)
{
  hbx_json_begin_object (out, NULL);
  hbx_json_add_integer (out, "layer", layer->index);
  hbx_json_add_string (out, "editor_id", layer->name);
  hbx_json_add_string (out, "origin", layer->origin);
  hbx_json_add_string (out, "winner", layer->source);
  hbx_json_add_string (out, "debug_colour", layer->colour.name);
  hbx_json_begin_array (out, "collides_with");
  for (int i = 0; i < HBX_N_LAYERS; i++)
    if (layer->lists[i])
      hbx_json_add_integer (out, NULL, i);
  hbx_json_end_array (out);
  hbx_json_end_object (out);
}

static void
append_contents (GString *out, const HbxSetup *self, const GPtrArray *selected)
{
  const HbxLayerTable *table = hbx_data_tree_get_layers (hbx_setup_get_tree (self));
  g_auto (GStrv) archives = hbx_data_tree_dup_archives (hbx_setup_get_tree (self));

  hbx_json_begin_array (out, "archives");
  for (GStrv path = archives; *path != NULL; path++)
    hbx_json_add_string (out, NULL, *path);
  hbx_json_end_array (out);
  hbx_json_begin_array (out, "layers");
  for (guint i = 0; table != NULL && i < table->layers->len; i++)
    append_layer (out, &g_array_index (table->layers, HbxLayer, i));
  hbx_json_end_array (out);
  hbx_json_begin_array (out, "records");
  for (guint i = 0; i < selected->len; i++)
    if (((const GArray *) selected->pdata[i])->len > 0)
      append_record (out, self->records->pdata[i], selected->pdata[i]);
  hbx_json_end_array (out);
}

void
hbx_setup_append_json (GString *out, const HbxSetup *self, const GPtrArray *selected,
                       const GArray *findings)
{
  hbx_json_begin_object (out, NULL);
  hbx_json_add_integer (out, "schema", HBX_JSON_SCHEMA);
  hbx_json_add_string (out, "path", self->options.folder);
  hbx_json_add_string (out, "kind", "setup");
  hbx_json_add_string (out, "game", hbx_game_get_id (self->game));
  hbx_json_add_string (out, "profile", self->options.profile);
  append_plugins (out, self);
  if (selected != NULL)
    append_contents (out, self, selected);
  hbx_findings_append_json (out, findings);
  hbx_listing_end (out);
}
