#include "hbx-merge.h"

#include "hbx-ownership.h"
#include "hbx-record-copy.h"
#include "hbx-translate.h"

/* The versions of one record, brought to one numbering and one encoding. The base comes first. */
typedef struct {
  HbxPluginFile *file;
  GPtrArray *bptds;
  GPtrArray *titles;
} Record;

static void
clear_record (gpointer data)
{
  Record *record = data;

  hbx_plugin_file_unref (record->file);
  g_ptr_array_unref (record->bptds);
  g_ptr_array_unref (record->titles);
}

HbxMerge *
hbx_merge_new (HbxLoadOrder *names, HbxTextContext context)
{
  HbxMerge self = { hbx_clashes_new (),
                    g_ptr_array_new_with_free_func (g_free),
                    g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_plugin_file_unref),
                    hbx_array_new (sizeof (Record), clear_record),
                    names != NULL ? hbx_load_order_ref (names) : NULL,
                    context };

  self.context.strings = NULL;
  return g_memdup2 (&self, sizeof self);
}

void
hbx_merge_free (HbxMerge *self)
{
  g_ptr_array_unref (self->clashes);
  g_ptr_array_unref (self->baseless);
  g_ptr_array_unref (self->plugins);
  g_array_unref (self->records);
  g_clear_pointer (&self->names, hbx_load_order_unref);
  g_free (self);
}

static HbxBptd *
merge_record (HbxMerge *self, const Record *record, guint *next)
{
  g_autofree HbxVersion *versions = g_new (HbxVersion, record->bptds->len);

  for (guint i = 0; i < record->bptds->len; i++)
    versions[i] = (HbxVersion){ record->file, record->bptds->pdata[i] };
  return hbx_blend (self->names, versions, (const char *const *) record->titles->pdata,
                    record->bptds->len, self->clashes, next);
}

/* Whichever games the plugins are for, merging them asks for all. */
static HbxPluginDocument *
new_patch (HbxMerge *self)
{
  HbxPluginDocument *patch = hbx_copy_new_patch (self->context);

  hbx_plugin_document_set_mixes_games (patch, TRUE);
  return patch;
}

/* The files that both plugins know come first, and so ahead of whichever plugin is added next. One
 * that cannot be added is refused later, if it is needed. */
static void
add_shared_masters (HbxPluginDocument *scratch, const HbxPluginFile *a, const HbxPluginFile *b)
{
  for (guint i = 0; i <= a->masters->len; i++)
    if (hbx_plugin_file_find_owner (b, hbx_plugin_file_get_owner (a, i)) >= 0 &&
        !hbx_add_master (scratch, a, i, NULL))
      break;
}

static void
release_bptd (gpointer bptd)
{
  if (bptd != NULL)
    hbx_bptd_unref (bptd);
}

/* A base that cannot be brought over is done without. */
static GPtrArray *
translate_all (HbxPluginDocument *scratch, HbxVersion base, const HbxVersion *versions, guint count,
               GError **error)
{
  g_autoptr (GPtrArray) bptds = g_ptr_array_new_with_free_func (release_bptd);

  g_ptr_array_add (bptds,
                   base.bptd != NULL ? hbx_translate_dup_override (scratch, base, NULL) : NULL);
  for (guint i = 0; i < count; i++) {
    g_ptr_array_add (bptds, hbx_translate_dup_override (scratch, versions[i], error));
    if (bptds->pdata[i + 1] == NULL) {
      g_autofree char *name = hbx_version_dup_name (versions[i], HBX_NO_PART);

      g_prefix_error (error, "%s: %s: ", versions[i].file->title, name);
      return NULL;
    }
  }
  return g_steal_pointer (&bptds);
}

gboolean
hbx_merge_add (HbxMerge *self, HbxVersion base, const HbxVersion *versions, guint count,
               GError **error)
{
  g_autoptr (HbxPluginDocument) scratch = new_patch (self);
  g_autoptr (GPtrArray) first = NULL;
  guint next = self->clashes->len;
  Record record = { 0 };

  hbx_document_begin_step (HBX_DOCUMENT (scratch));
  add_shared_masters (scratch, versions[0].file, versions[count - 1].file);
  /* The first round settles the masters, so that no form ID shifts in the second. */
  first = translate_all (scratch, base, versions, count, error);
  record.bptds = first != NULL ? translate_all (scratch, base, versions, count, error) : NULL;
  if (!hbx_document_finish_step (HBX_DOCUMENT (scratch), record.bptds != NULL) ||
      record.bptds == NULL)
    return FALSE;

  record.file = hbx_plugin_document_dup_file (scratch);
  record.titles = g_ptr_array_new ();
  g_ptr_array_add (record.titles, NULL);
  for (guint i = 0; i < count; i++) {
    g_ptr_array_add (record.titles, versions[i].file->title);
    if (!g_ptr_array_find (self->plugins, versions[i].file, NULL))
      g_ptr_array_add (self->plugins, hbx_plugin_file_ref (versions[i].file));
  }
  g_array_append_val (self->records, record);
  if (record.bptds->pdata[0] == NULL)
    g_ptr_array_add (self->baseless, hbx_version_dup_name (versions[0], HBX_NO_PART));
  hbx_bptd_unref (merge_record (self, &record, &next));
  return TRUE;
}

guint
hbx_merge_count_undecided (const HbxMerge *self)
{
  guint count = 0;

  for (guint i = 0; i < self->clashes->len; i++)
    count += ((HbxClash *) self->clashes->pdata[i])->choice == HBX_UNDECIDED;
  return count;
}

void
hbx_merge_prefer_later (HbxMerge *self)
{
  for (guint i = 0; i < self->clashes->len; i++) {
    HbxClash *clash = self->clashes->pdata[i];

    clash->choice = (int) clash->options->len - 1;
  }
}

/* Each comes from its own HbxPluginFile, which alone knows its path. */
static gboolean
add_plugins (HbxMerge *self, HbxPluginDocument *patch, GError **error)
{
  g_autoptr (GPtrArray) plugins = g_ptr_array_new ();

  g_ptr_array_extend (plugins, self->plugins, NULL, NULL);
  hbx_plugin_files_sort (plugins);
  for (guint i = 0; i < plugins->len; i++) {
    HbxPluginFile *plugin = plugins->pdata[i];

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

gboolean
hbx_merge_apply (HbxMerge *self, HbxPluginDocument *patch, GError **error)
{
  g_return_val_if_fail (hbx_merge_count_undecided (self) == 0, FALSE);

  hbx_document_begin_step (HBX_DOCUMENT (patch));
  return hbx_document_finish_step (HBX_DOCUMENT (patch), fill_patch (self, patch, error));
}

HbxPluginDocument *
hbx_merge_finish (HbxMerge *self, GError **error)
{
  g_autoptr (HbxPluginDocument) patch = new_patch (self);

  if (!hbx_merge_apply (self, patch, error))
    return NULL;
  hbx_plugin_document_set_mixes_games (patch, FALSE);
  return g_steal_pointer (&patch);
}
