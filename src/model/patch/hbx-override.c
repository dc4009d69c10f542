#include "hbx-override.h"

#include "hbx-comparison.h"
#include "hbx-data-path.h"

HbxTextContext
hbx_override_choose_context (const HbxVersion *versions, gsize count)
{
  HbxTextContext context = versions[0].file->context;

  for (gsize i = 1; i < count; i++) {
    HbxTextContext other = versions[i].file->context;

    if (hbx_game_get_family (other.format) != hbx_game_get_family (context.format))
      continue;
    context = hbx_text_context_new (
        MAX (context.format, other.format), MAX (context.format, other.format), context.choice,
        context.language != HBX_LANGUAGE_ENGLISH ? context.strings : other.strings);
  }
  return context;
}

typedef struct {
  GHashTable *waiting; /* by folded name, a GPtrArray of the plugins that have it */
  GHashTable *entered;
  GPtrArray *sorted;
} Sorting;

static void
add_after_masters (Sorting *sorting, HbxPluginFile *plugin)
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
    g_autofree char *name = hbx_data_name_fold (((HbxPluginFile *) plugins->pdata[i])->title);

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
  const HbxPairing pairing = { { mine.file, theirs.file } };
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
  g_autoptr (HbxPluginFile) own = hbx_plugin_document_dup_file (target);
  g_autoptr (GHashTable) winners = g_hash_table_new (NULL, NULL);
  GListModel *records = hbx_plugin_document_get_records (target);
  GPtrArray *losses = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = 0; i < count; i++)
    g_hash_table_insert (
        winners, hbx_plugin_document_find_record (target, hbx_version_get_key (versions[i])),
        (gpointer) &versions[i]);
  for (guint i = 0; i < g_list_model_get_n_items (records); i++) {
    g_autoptr (HbxPluginItem) record = g_list_model_get_item (records, i);
    const HbxVersion *winner = g_hash_table_lookup (winners, record);

    if (winner != NULL)
      add_losses (losses, (HbxVersion){ own, hbx_plugin_item_get_bptd (record) }, *winner);
  }
  return losses;
}
