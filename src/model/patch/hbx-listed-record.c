#include "hbx-listed-record.h"

#include <glib/gi18n.h>

#include "hbx-alignment.h"
#include "hbx-bptd-field.h"
#include "hbx-part-fields.h"

enum {
  VERDICT_DROPPED = 1 << 0,
  VERDICT_IDENTICAL = 1 << 1,
  VERDICT_RIVAL = 1 << 2,
};

struct _HbxListedRecord {
  GObject parent_instance;

  GArray *versions;
  gboolean patched;
  guint8 *verdicts; /* by version; made when first needed */
};

G_DEFINE_FINAL_TYPE (HbxListedRecord, hbx_listed_record, G_TYPE_OBJECT)

static HbxVersion
get_version (HbxListedRecord *self, guint index)
{
  return g_array_index (self->versions, HbxVersion, index);
}

const GArray *
hbx_listed_record_get_versions (HbxListedRecord *self)
{
  return self->versions;
}

HbxVersion
hbx_listed_record_get_winner (HbxListedRecord *self)
{
  return get_version (self, self->versions->len - 1);
}

HbxFormKey
hbx_listed_record_get_key (HbxListedRecord *self)
{
  return hbx_version_get_key (hbx_listed_record_get_winner (self));
}

/* Listing */

/* A record that is already listed is extended, or with @shared replaced by an extended copy. */
static void
add_file (GPtrArray *listed, GHashTable *places, HbxPluginFile *file, gboolean shared,
          gboolean is_patch)
{
  for (guint i = 0; i < file->records->len; i++) {
    HbxVersion version = hbx_plugin_file_get_version (file, i);
    HbxFormKey key = hbx_version_get_key (version);
    guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, &key));
    g_autoptr (HbxListedRecord) old = NULL;
    HbxListedRecord *record;

    if (hbx_plugin_file_find_record (file, key) > (int) i)
      continue;
    if (place == 0) {
      g_ptr_array_add (listed, g_object_new (HBX_TYPE_LISTED_RECORD, NULL));
      place = listed->len;
      g_hash_table_insert (places, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (place));
    } else if (shared) {
      old = listed->pdata[place - 1];
      listed->pdata[place - 1] = g_object_new (HBX_TYPE_LISTED_RECORD, NULL);
    }
    record = listed->pdata[place - 1];
    for (guint j = 0; old != NULL && j < old->versions->len; j++)
      hbx_versions_add (record->versions, get_version (old, j));
    hbx_versions_add (record->versions, version);
    record->patched = is_patch;
  }
}

GPtrArray *
hbx_listed_records_new (HbxPluginFile *const *files, guint count)
{
  GPtrArray *listed = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GHashTable) places = hbx_form_key_table_new (NULL);

  for (guint i = 0; i < count; i++)
    add_file (listed, places, files[i], FALSE, FALSE);
  return listed;
}

GPtrArray *
hbx_listed_records_dup_with (const GPtrArray *listed, HbxPluginFile *last, gboolean is_patch)
{
  GPtrArray *longer = g_ptr_array_new_full (listed->len, g_object_unref);
  g_autoptr (GHashTable) places = hbx_form_key_table_new (NULL);

  for (guint i = 0; i < listed->len; i++) {
    HbxFormKey key = hbx_listed_record_get_key (listed->pdata[i]);

    g_ptr_array_add (longer, g_object_ref (listed->pdata[i]));
    g_hash_table_insert (places, g_memdup2 (&key, sizeof key), GUINT_TO_POINTER (i + 1));
  }
  add_file (longer, places, last, TRUE, is_patch);
  return longer;
}

/* Judging */

static gboolean
has_master (const HbxPluginFile *file, const HbxPluginFile *master)
{
  return hbx_plugin_file_find_owner (file, hbx_plugin_file_get_owner (master, G_MAXUINT)) >= 0;
}

/* @trio is the original, a later version and the winner. A change that is @settled counts as
 * dropped only where the original is back. */
static gboolean
drops_in_row (const HbxVersion trio[3], const int row[3], gboolean settled)
{
  g_autoptr (GArray) keys = NULL;

  if (hbx_parts_equal (trio[0], row[0], trio[1], row[1]))
    return FALSE;
  if (row[0] == HBX_ABSENT || row[1] == HBX_ABSENT || row[2] == HBX_ABSENT)
    return settled ? hbx_parts_equal (trio[0], row[0], trio[2], row[2])
                   : !hbx_parts_equal (trio[1], row[1], trio[2], row[2]);
  keys = hbx_alignment_list_keys (trio, row, 3);
  for (guint i = 0; i < keys->len; i++) {
    const HbxCompareKey *key = &g_array_index (keys, HbxCompareKey, i);

    if (!hbx_compare_key_equal (key, trio[0], row[0], trio[1], row[1]) &&
        (settled ? hbx_compare_key_equal (key, trio[0], row[0], trio[2], row[2])
                 : !hbx_compare_key_equal (key, trio[1], row[1], trio[2], row[2])))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_dropped_by (HbxListedRecord *self, GArray *rows, guint index, guint last, gboolean settled)
{
  const HbxVersion trio[] = { get_version (self, 0), get_version (self, index),
                              get_version (self, last) };

  if (hbx_bptd_is_deleted (trio[1].bptd))
    return !settled && !hbx_bptd_is_deleted (trio[2].bptd);
  for (guint i = 0; i < rows->len; i++) {
    const int *row = hbx_alignment_get_row (rows, i);

    if (drops_in_row (trio, (int[]){ row[0], row[index], row[last] }, settled))
      return TRUE;
  }
  return FALSE;
}

/* A patch knew of a change if it has that plugin as a master, or the former winner which kept it.
 */
static gboolean
find_drop (HbxListedRecord *self, GArray *rows, guint index)
{
  guint last = self->versions->len - 1;
  const HbxPluginFile *winner = get_version (self, last).file;
  gboolean settled = self->patched && (has_master (winner, get_version (self, index).file) ||
                                       (has_master (winner, get_version (self, last - 1).file) &&
                                        !is_dropped_by (self, rows, index, last - 1, FALSE)));

  return is_dropped_by (self, rows, index, last, settled);
}

static gboolean
equals_master (HbxListedRecord *self, guint index)
{
  for (guint i = index; i-- > 0;)
    if (has_master (get_version (self, index).file, get_version (self, i).file))
      return hbx_versions_equal (get_version (self, i), get_version (self, index));
  return FALSE;
}

/* The first version is the original only if its own plugin has it. */
static gboolean
has_original (HbxListedRecord *self)
{
  HbxVersion first = get_version (self, 0);

  return hbx_plugin_file_find_owner (first.file, hbx_version_get_key (first)) ==
         (int) first.file->masters->len;
}

/* Without the original, nothing tells what the first version changed. A winner that differs from it
 * may drop that, unless it was made with that plugin as a master. */
static gboolean
first_is_rival (HbxListedRecord *self)
{
  guint last = self->versions->len - 1;
  HbxVersion first = get_version (self, 0), winner = get_version (self, last);

  return last > 0 && !has_original (self) && !has_master (winner.file, first.file) &&
         !(self->patched && has_master (get_version (self, last - 1).file, first.file)) &&
         !hbx_versions_equal (first, winner);
}

static guint8
get_verdict (HbxListedRecord *self, guint index)
{
  if (g_once_init_enter (&self->verdicts)) {
    guint count = self->versions->len;
    guint8 *verdicts = g_malloc0 (count);
    g_autoptr (GArray) rows =
        count > 2 ? hbx_align_versions ((HbxVersion *) self->versions->data, count) : NULL;

    verdicts[0] = first_is_rival (self) ? VERDICT_RIVAL : 0;
    for (guint i = 1; i < count; i++)
      verdicts[i] = (i + 1 < count && find_drop (self, rows, i) ? VERDICT_DROPPED : 0) |
                    (equals_master (self, i) ? VERDICT_IDENTICAL : 0);
    g_once_init_leave (&self->verdicts, verdicts);
  }
  return self->verdicts[index];
}

gboolean
hbx_listed_record_drops (HbxListedRecord *self, guint index)
{
  return (get_verdict (self, index) & VERDICT_DROPPED) != 0;
}

gboolean
hbx_listed_record_has_conflict (HbxListedRecord *self)
{
  for (guint i = 1; i < self->versions->len; i++)
    if (hbx_listed_record_drops (self, i))
      return TRUE;
  return FALSE;
}

gboolean
hbx_listed_record_needs_merge (HbxListedRecord *self)
{
  return (get_verdict (self, 0) & VERDICT_RIVAL) != 0 || hbx_listed_record_has_conflict (self);
}

gboolean
hbx_listed_record_is_identical (HbxListedRecord *self, guint index)
{
  return (get_verdict (self, index) & VERDICT_IDENTICAL) != 0;
}

/* In words */

const char *
hbx_listed_text_get_title (HbxListedText which)
{
  static const char *const titles[HBX_N_LISTED_TEXTS] = { N_ ("Editor ID"), N_ ("Form ID"),
                                                          N_ ("Winner"), N_ ("Plugins"),
                                                          N_ ("Status") };

  return _ (titles[which]);
}

char *
hbx_listed_record_name_plugins (HbxListedRecord *self,
                                gboolean (*holds) (HbxListedRecord *self, guint index))
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->versions->len; i++)
    if (holds == NULL || holds (self, i))
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "",
                              get_version (self, i).file->title);
  return g_string_free (text, text->len == 0);
}

static char *
describe (HbxListedRecord *self)
{
  g_autofree char *dropped = hbx_listed_record_name_plugins (self, hbx_listed_record_drops);
  g_autofree char *identical =
      hbx_listed_record_name_plugins (self, hbx_listed_record_is_identical);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  if (dropped != NULL)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Conflict: drops changes of %s"), dropped));
  else if (hbx_listed_record_needs_merge (self))
    g_ptr_array_add (notes, g_strdup_printf (_ ("No original: may drop changes of %s"),
                                             get_version (self, 0).file->title));
  if (hbx_bptd_is_deleted (hbx_listed_record_get_winner (self).bptd))
    g_ptr_array_add (notes, g_strdup (_ ("Deleted")));
  if (self->patched)
    g_ptr_array_add (notes, g_strdup (_ ("In the patch")));
  if (identical != NULL)
    g_ptr_array_add (notes, g_strdup_printf (_ ("Identical to master in %s"), identical));
  if (notes->len == 0 && self->versions->len > 1)
    g_ptr_array_add (notes, g_strdup (_ ("Overridden")));
  return g_strjoinv (" · ", (GStrv) notes->pdata);
}

char *
hbx_listed_record_dup_text (HbxListedRecord *self, HbxListedText which)
{
  HbxVersion winner = hbx_listed_record_get_winner (self);

  switch (which) {
  case HBX_LISTED_EDITOR_ID:
    return hbx_version_dup_name (hbx_bptd_is_deleted (winner.bptd) ? get_version (self, 0) : winner,
                                 HBX_NO_PART);
  case HBX_LISTED_ID:
    return hbx_form_key_format (hbx_version_get_key (get_version (self, 0)));
  case HBX_LISTED_WINNER:
    return g_strdup (winner.file->title);
  case HBX_LISTED_PLUGINS:
    return hbx_listed_record_name_plugins (self, NULL);
  default:
    return describe (self);
  }
}

static void
add_words (GString *text, HbxVersion version, const char *key, int part)
{
  hbx_search_take_text (text, hbx_field_format (hbx_bptd_find_field (key), version.bptd, part,
                                                version.file->context));
}

gboolean
hbx_listed_record_matches (HbxListedRecord *self, const HbxSearch *search)
{
  HbxVersion winner = hbx_listed_record_get_winner (self);
  g_autoptr (GString) text = g_string_new (NULL);

  if (hbx_search_is_empty (search))
    return TRUE;
  for (int i = 0; i < HBX_N_LISTED_TEXTS; i++)
    hbx_search_take_text (text, hbx_listed_record_dup_text (self, i));
  add_words (text, winner, "form_id", HBX_NO_PART);
  add_words (text, winner, "model", HBX_NO_PART);
  for (int i = 0; i < winner.bptd->n_parts; i++)
    add_words (text, winner, "name", i);
  return hbx_search_matches (search, text->str, NULL);
}

/* Whether the other versions started from the first: it is the original, or a master of them all.
 */
static gboolean
has_common_base (HbxListedRecord *self)
{
  for (guint i = 1; !has_original (self) && i < self->versions->len - self->patched; i++)
    if (!has_master (get_version (self, i).file, get_version (self, 0).file))
      return FALSE;
  return has_original (self) || !first_is_rival (self);
}

/* An override that changes nothing is left out, unless it wins: then the patch must load after it.
 */
static gboolean
add_to_merge (HbxListedRecord *self, HbxMerge *merge, GError **error)
{
  HbxVersion first = get_version (self, 0);
  gboolean has_base = has_common_base (self);
  g_autoptr (GArray) changed = hbx_versions_new (NULL, 0);

  for (guint i = 0; i < self->versions->len; i++)
    if (!has_base || i + 1 == self->versions->len ||
        (i > 0 && !hbx_versions_equal (first, get_version (self, i))))
      hbx_versions_add (changed, get_version (self, i));
  return hbx_merge_add (merge, has_base ? first : (HbxVersion){ 0 }, (HbxVersion *) changed->data,
                        changed->len, error);
}

HbxMerge *
hbx_listed_records_merge (const GPtrArray *listed, HbxLoadOrder *names, HbxTextContext context,
                          GError **error)
{
  g_autoptr (HbxMerge) merge = hbx_merge_new (names, context);

  for (guint i = 0; i < listed->len; i++)
    if (hbx_listed_record_needs_merge (listed->pdata[i]) &&
        !add_to_merge (listed->pdata[i], merge, error))
      return NULL;
  return g_steal_pointer (&merge);
}

static void
hbx_listed_record_finalize (GObject *object)
{
  g_array_unref (HBX_LISTED_RECORD (object)->versions);
  g_free (HBX_LISTED_RECORD (object)->verdicts);
  G_OBJECT_CLASS (hbx_listed_record_parent_class)->finalize (object);
}

static void
hbx_listed_record_class_init (HbxListedRecordClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_listed_record_finalize;
}

static void
hbx_listed_record_init (HbxListedRecord *self)
{
  self->versions = hbx_versions_new (NULL, 0);
}
