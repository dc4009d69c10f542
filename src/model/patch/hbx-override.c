#include "hbx-override.h"

#include <glib/gi18n.h>

#include "hbx-comparison.h"
#include "hbx-data-path.h"

HbxDialect
hbx_override_choose_dialect (const HbxVersion *versions, gsize count)
{
  HbxDialect dialect = versions[0].provenance->dialect;

  for (gsize i = 1; i < count; i++) {
    HbxDialect other = versions[i].provenance->dialect;

    if (hbx_game_get_family (other.format) != hbx_game_get_family (dialect.format))
      continue;
    dialect = hbx_dialect_new (
        MAX (dialect.format, other.format), MAX (dialect.format, other.format), dialect.choice,
        dialect.language != HBX_LANGUAGE_ENGLISH ? dialect.strings : other.strings);
  }
  return dialect;
}

typedef struct {
  GHashTable *waiting; /* by folded name, a GPtrArray of the plugins that have it */
  GHashTable *entered;
  GPtrArray *sorted;
} Sorting;

static void
add_after_masters (Sorting *sorting, HbxProvenance *plugin)
{
  if (!g_hash_table_add (sorting->entered, plugin))
    return;
  for (guint i = 0; i < plugin->masters->len; i++) {
    g_autofree char *name = hbx_data_name_fold (plugin->masters->pdata[i]);
    const GPtrArray *named = g_hash_table_lookup (sorting->waiting, name);

    for (guint j = 0; named != NULL && j < named->len; j++)
      add_after_masters (sorting, named->pdata[j]);
  }
  g_ptr_array_add (sorting->sorted, plugin);
}

void
hbx_override_sort_plugins (GPtrArray *plugins)
{
  g_autoptr (GHashTable) waiting =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GHashTable) entered = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();

  for (guint i = 0; i < plugins->len; i++) {
    g_autofree char *name = hbx_data_name_fold (((HbxProvenance *) plugins->pdata[i])->title);

    if (!g_hash_table_contains (waiting, name))
      g_hash_table_insert (waiting, g_strdup (name), g_ptr_array_new ());
    g_ptr_array_add (g_hash_table_lookup (waiting, name), plugins->pdata[i]);
  }
  for (guint i = 0; i < plugins->len; i++)
    add_after_masters (&(Sorting){ waiting, entered, sorted }, plugins->pdata[i]);
  for (guint i = 0; i < plugins->len; i++)
    plugins->pdata[i] = sorted->pdata[i];
}

static void
add_losses (GPtrArray *losses, HbxVersion mine, HbxVersion theirs)
{
  const HbxPairing pairing = { { mine.provenance, theirs.provenance } };
  g_autoptr (GPtrArray) lines = hbx_compare (&pairing, mine, theirs, &(guint){ 0 });
  g_autofree char *record = hbx_version_dup_name (mine, HBX_NO_PART);

  for (guint i = 0; i < lines->len; i++) {
    const HbxComparisonLine *line = lines->pdata[i];
    int part = line->parts[HBX_SIDE_MINE];
    gboolean is_unpaired = part == HBX_ABSENT || line->parts[HBX_SIDE_THEIRS] == HBX_ABSENT;
    g_autofree char *name = NULL;
    g_autofree char *place = NULL;

    if (!line->differs || (line->heading && !is_unpaired))
      continue;
    name = part >= 0 && !line->heading ? hbx_version_dup_name (mine, part) : NULL;
    place = g_strjoin (", ", record, name, NULL);
    g_ptr_array_add (losses,
                     g_strdup_printf ("%s: %s: %s → %s", place, line->label,
                                      line->values[HBX_SIDE_MINE], line->values[HBX_SIDE_THEIRS]));
  }
}

GPtrArray *
hbx_override_list_losses (HbxPluginDocument *target, const HbxVersion *versions, gsize count)
{
  g_autoptr (HbxProvenance) own = hbx_provenance_new_for_document (target);
  g_autoptr (GHashTable) winners = g_hash_table_new (NULL, NULL);
  GListModel *records = hbx_plugin_document_get_records (target);
  GPtrArray *losses = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < count; i++)
    g_hash_table_insert (winners,
                         hbx_import_find_record (target, hbx_version_get_key (versions[i])),
                         (gpointer) &versions[i]);
  for (guint i = 0; i < g_list_model_get_n_items (records); i++) {
    g_autoptr (HbxPluginItem) record = g_list_model_get_item (records, i);
    const HbxVersion *winner = g_hash_table_lookup (winners, record);

    if (winner != NULL)
      add_losses (losses, (HbxVersion){ own, hbx_plugin_item_get_bptd (record) }, *winner);
  }
  return losses;
}
