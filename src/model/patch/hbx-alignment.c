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

static guint
count_differences (HbxVersion a, int a_part, HbxVersion b, int b_part, guint enough)
{
  g_autoptr (GArray) keys =
      hbx_compare_keys_list ((const HbxBptd *[]){ a.bptd, b.bptd }, (int[]){ a_part, b_part }, 2);
  guint count = 0;

  for (guint i = 0; i < keys->len && count < enough; i++)
    count += !hbx_compare_key_equal (&g_array_index (keys, HbxCompareKey, i), a, a_part, b, b_part);
  return count;
}

typedef struct {
  const HbxPluginFile *a, *b;
  gboolean alike;
} Numbering;

static guint32
check_numbering_cb (guint32 form_id, gpointer data)
{
  Numbering *numbering = data;

  numbering->alike &= hbx_form_key_equal (hbx_plugin_file_resolve (numbering->a, form_id),
                                          hbx_plugin_file_resolve (numbering->b, form_id));
  return form_id;
}

/* Most parts of an override are their master's, byte for byte, and need no look at each key. */
static gboolean
is_copied (HbxVersion a, int a_part, HbxVersion b, int b_part)
{
  Numbering numbering = { a.file, b.file, TRUE };
  guint a_end, i = hbx_bptd_find_run (a.bptd, a_part, &a_end);
  guint b_end, j = hbx_bptd_find_run (b.bptd, b_part, &b_end);

  if (a_part == HBX_NO_PART || a_end - i != b_end - j || a.bptd->localized || b.bptd->localized ||
      a.file->context.encoding != b.file->context.encoding)
    return FALSE;
  for (; numbering.alike && i < a_end; i++, j++) {
    HbxSubrecord left = g_array_index (a.bptd->subrecords, HbxSubrecord, i);
    const HbxSubrecord *right = &g_array_index (b.bptd->subrecords, HbxSubrecord, j);

    if (left.part != a_part || right->part != b_part ||
        !hbx_signature_is (left.signature, right->signature) ||
        !g_bytes_equal (left.data, right->data))
      return FALSE;
    g_bytes_ref (left.data);
    hbx_subrecord_map_form_ids (&left, a.bptd->schema, check_numbering_cb, &numbering);
    g_bytes_unref (left.data);
  }
  return numbering.alike;
}

gboolean
hbx_parts_equal (HbxVersion a, int a_part, HbxVersion b, int b_part)
{
  if (a_part == HBX_ABSENT || b_part == HBX_ABSENT)
    return a_part == b_part;
  return is_copied (a, a_part, b, b_part) || count_differences (a, a_part, b, b_part, 1) == 0;
}

gboolean
hbx_versions_equal (HbxVersion a, HbxVersion b)
{
  gboolean equal = a.bptd->n_parts == b.bptd->n_parts;

  for (int part = a.bptd->n_parts - 1; equal && part >= HBX_NO_PART; part--)
    equal = hbx_parts_equal (a, part, b, part);
  return equal;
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

/* How alike two parts are matters only where one of them has another candidate. */
static void
rate_candidates (GArray *candidates, HbxVersion a, HbxVersion b)
{
  g_autofree guint *uses = g_new0 (guint, a.bptd->n_parts + b.bptd->n_parts + 1);
  Candidate *pairs = (Candidate *) candidates->data;
  guint *b_uses = uses + a.bptd->n_parts;

  for (guint i = 0; i < candidates->len; i++) {
    uses[pairs[i].a]++;
    b_uses[pairs[i].b]++;
  }
  for (guint i = 0; i < candidates->len; i++)
    if (uses[pairs[i].a] > 1 || b_uses[pairs[i].b] > 1)
      pairs[i].differences = count_differences (a, pairs[i].a, b, pairs[i].b, G_MAXUINT);
}

/* For each part of @a, its partner in @b or HBX_ABSENT. Those that are taken stay single. */
static int *
align_parts (HbxVersion a, const gboolean *a_taken, HbxVersion b, const gboolean *b_taken)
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

      if (a_taken[i] || b_taken[j] ||
          !(pair.by_node ? hbx_version_field_equal (node, a, i, b, j) : a_types[i] == b_types[j]))
        continue;
      g_array_append_val (candidates, pair);
    }
  }
  rate_candidates (candidates, a, b);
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

/* Pairs the parts of version @later with the rows from @start to @end, which @earlier began. */
static void
join_rows (GArray *rows, guint start, guint end, const HbxVersion *versions, guint earlier,
           guint later, gboolean *taken)
{
  g_autofree gboolean *elsewhere = g_new0 (gboolean, versions[earlier].bptd->n_parts + 1);
  g_autofree int *partners = NULL;

  for (int i = 0; i < versions[earlier].bptd->n_parts; i++)
    elsewhere[i] = TRUE;
  for (guint i = start; i < end; i++)
    elsewhere[hbx_alignment_get_row (rows, i)[earlier]] = FALSE;
  partners = align_parts (versions[earlier], elsewhere, versions[later], taken);
  for (guint i = start; i < end; i++) {
    int *row = hbx_alignment_get_row (rows, i);

    row[later] = partners[row[earlier]];
    if (row[later] != HBX_ABSENT)
      taken[row[later]] = TRUE;
  }
}

static int *
add_row (GArray *rows, guint count)
{
  guint index = rows->len;
  int *row = hbx_alignment_get_row (g_array_set_size (rows, index + 1), index);

  for (guint i = 0; i < count; i++)
    row[i] = HBX_ABSENT;
  return row;
}

GArray *
hbx_align_versions (const HbxVersion *versions, guint count)
{
  GArray *rows = g_array_new (FALSE, FALSE, count * sizeof (int));
  g_autofree guint *starts = g_new (guint, count + 1);

  add_row (rows, count);
  for (guint i = 0; i < count; i++) {
    const HbxBptd *record = versions[i].bptd;
    g_autofree gboolean *taken = record != NULL ? g_new0 (gboolean, record->n_parts + 1) : NULL;

    starts[i] = rows->len;
    if (record == NULL)
      continue;
    hbx_alignment_get_row (rows, 0)[i] = HBX_NO_PART;
    for (guint earlier = 0; earlier < i; earlier++)
      if (starts[earlier] < starts[earlier + 1])
        join_rows (rows, starts[earlier], starts[earlier + 1], versions, earlier, i, taken);
    for (int part = 0; part < record->n_parts; part++)
      if (!taken[part])
        add_row (rows, count)[i] = part;
  }
  return rows;
}

GArray *
hbx_alignment_list_keys (const HbxVersion *versions, const int *row, guint count)
{
  g_autofree const HbxBptd **records = g_new (const HbxBptd *, count);
  g_autofree int *parts = g_new (int, count);
  int present = 0;

  for (guint i = 0; i < count; i++) {
    records[present] = versions[i].bptd;
    parts[present] = row[i];
    present += row[i] != HBX_ABSENT;
  }
  return hbx_compare_keys_list (records, parts, present);
}
