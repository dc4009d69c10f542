#include "hbx-alignment.h"

#include "hbx-bptd-field.h"
#include "hbx-part-fields.h"
#include "hbx-reindex.h"

/* Bounds the search for the best partners in a record that repeats one type very often. */
#define MAX_CANDIDATES 16

static guint32
lift_cb (guint32 form_id, gpointer ids)
{
  g_array_append_val (ids, form_id);
  return G_MAXUINT32;
}

/* @data with its form IDs masked and moved to @ids. Unchanged if it has none that can be found. */
static GBytes *
lift_form_ids (const HbxCompareKey *key, const HbxSchema *schema, GBytes *data, GArray *ids)
{
  HbxSubrecord subrecord = { .data = g_bytes_ref (data) };

  memcpy (subrecord.signature, key->signature, HBX_SIGNATURE_SIZE);
  if (hbx_subrecord_map_form_ids (&subrecord, schema, lift_cb, ids))
    return subrecord.data;
  g_bytes_unref (subrecord.data);
  g_array_set_size (ids, 0);
  return g_bytes_ref (data);
}

static gboolean
subrecords_equal (const HbxCompareKey *key, HbxVersion a, GBytes *a_data, HbxVersion b,
                  GBytes *b_data)
{
  g_autoptr (GArray) a_ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) b_ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GBytes) left = lift_form_ids (key, a.bptd->schema, a_data, a_ids);
  g_autoptr (GBytes) right = lift_form_ids (key, b.bptd->schema, b_data, b_ids);
  gboolean equal = a_ids->len == b_ids->len && g_bytes_equal (left, right);

  for (guint i = 0; equal && i < a_ids->len; i++)
    equal =
        hbx_form_key_equal (hbx_plugin_file_resolve (a.file, g_array_index (a_ids, guint32, i)),
                            hbx_plugin_file_resolve (b.file, g_array_index (b_ids, guint32, i)));
  return equal;
}

gboolean
hbx_compare_key_equal (const HbxCompareKey *key, HbxVersion a, int a_part, HbxVersion b, int b_part)
{
  g_autoptr (GPtrArray) left = NULL;
  g_autoptr (GPtrArray) right = NULL;
  gboolean equal;

  if (key->field != NULL)
    return hbx_version_field_equal (key->field, a, a_part, b, b_part);
  left = hbx_compare_key_dup_data (key, a.bptd, a_part);
  right = hbx_compare_key_dup_data (key, b.bptd, b_part);
  equal = left->len == right->len;
  for (guint i = 0; equal && i < left->len; i++)
    equal = key->kind == HBX_COMPARE_SUBRECORD
                ? subrecords_equal (key, a, left->pdata[i], b, right->pdata[i])
                : g_bytes_equal (left->pdata[i], right->pdata[i]);
  return equal;
}

guint
hbx_count_differences (HbxVersion a, int a_part, HbxVersion b, int b_part)
{
  g_autoptr (GArray) keys =
      hbx_compare_keys_list ((const HbxBptd *[]){ a.bptd, b.bptd }, (int[]){ a_part, b_part }, 2);
  guint count = 0;

  for (guint i = 0; i < keys->len; i++)
    count += !hbx_compare_key_equal (&g_array_index (keys, HbxCompareKey, i), a, a_part, b, b_part);
  return count;
}

typedef struct {
  int a, b;
  gboolean by_node;
  guint differences;
} Candidate;

static int
compare_candidates (gconstpointer first, gconstpointer second)
{
  const Candidate *a = first, *b = second;

  return a->by_node != b->by_node ? a->by_node - b->by_node
                                  : (int) a->differences - (int) b->differences;
}

/* -1 for each that cannot be read. */
static int *
list_types (const HbxBptd *record)
{
  const HbxField *type = hbx_bptd_find_field ("part_type");
  int *types = g_new0 (int, record->n_parts + 1);

  for (int i = 0; i < record->n_parts; i++)
    types[i] =
        hbx_field_is_present (type, record, i) ? (int) hbx_field_get_number (type, record, i) : -1;
  return types;
}

int *
hbx_align_parts (HbxVersion a, const gboolean *a_taken, HbxVersion b, const gboolean *b_taken)
{
  const HbxField *node = hbx_bptd_find_field ("node");
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autofree gboolean *paired = g_new0 (gboolean, b.bptd->n_parts + 1);
  g_autofree int *a_types = list_types (a.bptd);
  g_autofree int *b_types = list_types (b.bptd);
  int *partners = g_new0 (int, a.bptd->n_parts + 1);

  for (int i = 0; i < a.bptd->n_parts; i++) {
    guint limit = candidates->len + MAX_CANDIDATES;

    partners[i] = HBX_ABSENT;
    for (int step = 0; step < b.bptd->n_parts && candidates->len < limit; step++) {
      int j = (i + step) % b.bptd->n_parts;
      Candidate pair = { i, j, a_types[i] < 0 || b_types[j] < 0 };

      if ((a_taken != NULL && a_taken[i]) || (b_taken != NULL && b_taken[j]) ||
          !(pair.by_node ? hbx_version_field_equal (node, a, i, b, j) : a_types[i] == b_types[j]))
        continue;
      pair.differences = hbx_count_differences (a, i, b, j);
      g_array_append_val (candidates, pair);
    }
  }
  g_array_sort (candidates, compare_candidates);
  for (guint i = 0; i < candidates->len; i++) {
    const Candidate *pair = &g_array_index (candidates, Candidate, i);

    if (partners[pair->a] == HBX_ABSENT && !paired[pair->b]) {
      partners[pair->a] = pair->b;
      paired[pair->b] = TRUE;
    }
  }
  return partners;
}
