#include "hbx-merge.h"

#include <math.h>

#include "hbx-ownership.h"
#include "hbx-record-copy.h"
#include "hbx-three-way.h"

/* The versions of one record, brought to one numbering and one encoding. */
typedef struct {
  HbxPluginFile *file;
  HbxBptd *bptds[HBX_N_SIDES];
} Record;

static void
clear_record (gpointer data)
{
  Record *record = data;

  hbx_plugin_file_unref (record->file);
  for (int side = 0; side < HBX_N_SIDES; side++)
    g_clear_pointer (&record->bptds[side], hbx_bptd_unref);
}

HbxMerge *
hbx_merge_new (const HbxPairing *pairing)
{
  HbxMerge *self = g_new0 (HbxMerge, 1);

  for (int side = 0; side < 2; side++) {
    self->pairing.plugins[side] = hbx_plugin_file_ref (pairing->plugins[side]);
    if (pairing->masters[side] != NULL)
      self->pairing.masters[side] = hbx_load_order_ref (pairing->masters[side]);
  }
  self->conflicts = g_ptr_array_new_with_free_func (hbx_conflict_free);
  self->baseless = g_ptr_array_new_with_free_func (g_free);
  self->records = hbx_array_new (sizeof (Record), clear_record);
  return self;
}

void
hbx_merge_free (HbxMerge *self)
{
  for (int side = 0; side < 2; side++) {
    hbx_plugin_file_unref (self->pairing.plugins[side]);
    g_clear_pointer (&self->pairing.masters[side], hbx_load_order_unref);
  }
  g_ptr_array_unref (self->conflicts);
  g_ptr_array_unref (self->baseless);
  g_array_unref (self->records);
  g_free (self);
}

static HbxBptd *
merge_record (HbxMerge *self, const Record *record, guint *next)
{
  HbxVersion versions[HBX_N_SIDES];

  for (int side = 0; side < HBX_N_SIDES; side++)
    versions[side] = (HbxVersion){ record->file, record->bptds[side] };
  return hbx_merge_three_way (&self->pairing, versions, self->conflicts, next);
}

/* Whichever games the two plugins are for, merging them asks for both. */
static HbxPluginDocument *
new_patch (HbxMerge *self)
{
  HbxPluginDocument *patch = hbx_copy_new_patch (self->pairing.plugins[HBX_SIDE_MINE]->context);

  hbx_plugin_document_set_mixes_games (patch, TRUE);
  return patch;
}

/* The files that both plugins know come first, and so ahead of whichever plugin is added next. One
 * that cannot be added is refused later, if it is needed. */
static HbxPluginDocument *
new_scratch (HbxMerge *self)
{
  HbxPluginFile *const *plugins = self->pairing.plugins;
  HbxPluginDocument *scratch = new_patch (self);

  hbx_document_begin_step (HBX_DOCUMENT (scratch));
  for (guint i = 0; i <= plugins[0]->masters->len; i++)
    if (hbx_plugin_file_find_owner (plugins[1], hbx_plugin_file_get_owner (plugins[0], i)) >= 0 &&
        !hbx_add_master (scratch, plugins[0], i, NULL))
      break;
  hbx_document_finish_step (HBX_DOCUMENT (scratch), TRUE);
  return scratch;
}

gboolean
hbx_merge_add (HbxMerge *self, const HbxBptd *mine, const HbxBptd *theirs, HbxVersion base,
               GError **error)
{
  const HbxVersion versions[] = { { self->pairing.plugins[HBX_SIDE_MINE], mine },
                                  { self->pairing.plugins[HBX_SIDE_THEIRS], theirs },
                                  base };
  g_autoptr (HbxPluginDocument) scratch = new_scratch (self);
  gboolean has_base = base.bptd != NULL && hbx_copy_override (scratch, &base, 1, NULL);
  guint next = self->conflicts->len;
  Record record = { 0 };

  /* The first round settles the masters, so that no form ID shifts in the second. */
  for (int round = 0; round < 2; round++)
    for (int side = 0; side < (has_base ? HBX_N_SIDES : HBX_SIDE_BASE); side++) {
      HbxPluginRecord *copy;

      if (!hbx_copy_override (scratch, &versions[side], 1, error)) {
        for (int i = 0; i < HBX_N_SIDES; i++)
          g_clear_pointer (&record.bptds[i], hbx_bptd_unref);
        return FALSE;
      }
      copy = hbx_plugin_document_find_record (scratch, hbx_version_get_key (versions[side]));
      if (round == 1)
        record.bptds[side] = hbx_bptd_copy (hbx_plugin_item_get_bptd (HBX_PLUGIN_ITEM (copy)));
    }
  record.file = hbx_plugin_document_dup_file (scratch);
  g_array_append_val (self->records, record);
  if (!has_base)
    g_ptr_array_add (self->baseless, hbx_version_dup_name (versions[HBX_SIDE_MINE], HBX_NO_PART));
  hbx_bptd_unref (merge_record (self, &record, &next));
  return TRUE;
}

guint
hbx_merge_count_undecided (const HbxMerge *self)
{
  guint count = 0;

  for (guint i = 0; i < self->conflicts->len; i++)
    count += ((HbxConflict *) self->conflicts->pdata[i])->choice == HBX_UNDECIDED;
  return count;
}

/* Each comes from its own HbxPluginFile, which alone knows its path. One may be the other's master.
 */
static gboolean
add_plugins (HbxMerge *self, HbxPluginDocument *patch, GError **error)
{
  HbxPluginFile *const *plugins = self->pairing.plugins;
  gboolean theirs_first = hbx_plugin_file_find_owner (
                              plugins[0], hbx_plugin_file_get_owner (plugins[1], G_MAXUINT)) >= 0;

  for (int i = 0; i < 2; i++) {
    HbxPluginFile *plugin = plugins[theirs_first ? 1 - i : i];

    if (plugin->name != NULL && !hbx_copy_add_master (patch, plugin, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
fill_patch (HbxMerge *self, HbxPluginDocument *patch, GError **error)
{
  g_autoptr (GPtrArray) merged = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_bptd_unref);
  g_autofree HbxVersion *versions = g_new (HbxVersion, self->records->len);
  guint next = 0;

  for (guint i = 0; i < self->records->len; i++) {
    const Record *record = &g_array_index (self->records, Record, i);

    g_ptr_array_add (merged, merge_record (self, record, &next));
    hbx_bptd_add_missing_names (merged->pdata[i], record->file->context.format);
    versions[i] = (HbxVersion){ record->file, merged->pdata[i] };
    if (!hbx_bptd_check_parts_apart (versions[i].bptd, error))
      return FALSE;
  }
  return add_plugins (self, patch, error) &&
         hbx_copy_override (patch, versions, self->records->len, error);
}

HbxPluginDocument *
hbx_merge_finish (HbxMerge *self, GError **error)
{
  g_autoptr (HbxPluginDocument) patch = new_patch (self);

  g_return_val_if_fail (hbx_merge_count_undecided (self) == 0, NULL);

  hbx_document_begin_step (HBX_DOCUMENT (patch));
  if (!hbx_document_finish_step (HBX_DOCUMENT (patch), fill_patch (self, patch, error)))
    return NULL;
  hbx_plugin_document_set_mixes_games (patch, FALSE);
  return g_steal_pointer (&patch);
}
