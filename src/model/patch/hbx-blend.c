/* The parts of the versions are lined up first. Then each compare key of the record and of each
 * part is decided alone: the versions that differ from the base win if they agree, and clash if
 * they do not. A part that was added or deleted is decided whole in the same way, and so is the
 * order of the parts. No question depends on the answer to another. */
#include "hbx-blend.h"

#include <glib/gi18n.h>

#include "hbx-alignment.h"
#include "hbx-ownership.h"

#define BASE 0

typedef struct {
  const HbxLoadOrder *names;
  const HbxVersion *versions;
  const char *const *titles;
  guint count;
  gboolean has_base;
  GPtrArray *clashes;
  guint next;
  GArray *rows;
  GArray *sides;    /* guint: the versions that are merged */
  HbxBptd **blends; /* by version, a copy that takes the keys of the rows which it leads */
} Merger;

/* One thing to decide, in a row of the alignment. */
typedef struct Topic {
  const int *row;
  const char *label;        /* or NULL */
  const HbxCompareKey *key; /* or NULL */
  gboolean (*agree) (const Merger *self, const struct Topic *topic, guint a, guint b);
  char *(*describe) (const Merger *self, const struct Topic *topic, guint side);
} Topic;

static void
clear_option (gpointer option)
{
  g_free (((HbxAlternative *) option)->value);
  g_free (((HbxAlternative *) option)->plugins);
}

static void
clash_free (gpointer data)
{
  HbxClash *clash = data;

  g_free (clash->subject);
  g_free (clash->original);
  g_array_unref (clash->options);
  g_free (clash);
}

GPtrArray *
hbx_clashes_new (void)
{
  return g_ptr_array_new_with_free_func (clash_free);
}

static GArray *
sides_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (guint));
}

static guint
get_side (const GArray *sides, guint index)
{
  return g_array_index (sides, guint, index);
}

static char *
describe_subject (const Merger *self, const Topic *topic)
{
  guint side = 1;
  g_autofree char *record = NULL;
  g_autofree char *part = NULL;

  while (side + 1 < self->count &&
         (topic->row[side] == HBX_ABSENT || hbx_bptd_is_deleted (self->versions[side].bptd)))
    side++;
  record = hbx_version_dup_name (self->versions[side], HBX_NO_PART);
  part = hbx_version_dup_name (self->versions[side], topic->row[side]);
  return topic->row[side] == HBX_NO_PART ? g_strjoin (" › ", record, topic->label, NULL)
                                         : g_strjoin (" › ", record, part, topic->label, NULL);
}

/* @options has one of @sides for each value, and @leaders that one for each of @sides. */
static HbxClash *
clash_new (const Merger *self, const Topic *topic, const GArray *sides, const GArray *options,
           const guint *leaders)
{
  HbxClash clash = { describe_subject (self, topic),
                     self->has_base ? topic->describe (self, topic, BASE)
                                    : g_strdup (_ ("(not known)")),
                     hbx_array_new (sizeof (HbxAlternative), clear_option), HBX_UNDECIDED };

  for (guint i = 0; i < options->len; i++) {
    GString *plugins = g_string_new (NULL);
    HbxAlternative option = { topic->describe (self, topic, get_side (options, i)), NULL,
                              get_side (options, i) };

    for (guint j = 0; j < sides->len; j++)
      if (leaders[j] == option.version)
        g_string_append_printf (plugins, "%s%s", plugins->len > 0 ? ", " : "",
                                self->titles[get_side (sides, j)]);
    option.plugins = g_string_free (plugins, FALSE);
    g_array_append_val (clash.options, option);
  }
  return g_memdup2 (&clash, sizeof clash);
}

/* The base or that one of @options which agrees with @side, or else @side. */
static guint
find_leader (const Merger *self, const Topic *topic, guint side, const GArray *options)
{
  if (self->has_base && topic->agree (self, topic, side, BASE))
    return BASE;
  for (guint i = 0; i < options->len; i++)
    if (topic->agree (self, topic, side, get_side (options, i)))
      return get_side (options, i);
  return side;
}

/* Which of @sides has its way. If none differs from the base, that is the first. A clash that is
 * listed already is known by its second value. */
static guint
decide (Merger *self, const Topic *topic, const GArray *sides)
{
  g_autoptr (GArray) options = sides_new ();
  g_autofree guint *leaders = g_new0 (guint, sides->len);
  gboolean listed = self->next < self->clashes->len;
  const HbxClash *clash;

  for (guint i = sides->len; i-- > 0 && !(listed && options->len > 1);) {
    leaders[i] = find_leader (self, topic, get_side (sides, i), options);
    if (leaders[i] == get_side (sides, i))
      g_array_prepend_val (options, leaders[i]);
  }
  if (options->len < 2)
    return get_side (options->len == 0 || leaders[0] == get_side (options, 0) ? sides : options, 0);
  if (!listed)
    g_ptr_array_add (self->clashes, clash_new (self, topic, sides, options, leaders));
  clash = self->clashes->pdata[self->next++];
  return hbx_clash_get_option (clash, MAX (clash->choice, 0))->version;
}

/* Keys */

static gboolean
keys_agree (const Merger *self, const Topic *topic, guint a, guint b)
{
  return topic->row[a] != HBX_ABSENT && topic->row[b] != HBX_ABSENT &&
         hbx_compare_key_equal (topic->key, self->versions[a], topic->row[a], self->versions[b],
                                topic->row[b]);
}

static char *
describe_key (const Merger *self, const Topic *topic, guint side)
{
  return hbx_version_describe (self->names, topic->key, self->versions[side], topic->row[side]);
}

/* Into the blend of the first of @holders. */
static void
merge_keys (Merger *self, const int *row, const GArray *holders)
{
  g_autoptr (GArray) keys = NULL;
  guint lead = get_side (holders, 0);
  gboolean agree = TRUE;

  for (guint i = 1; agree && i < holders->len; i++)
    agree = hbx_parts_equal (self->versions[lead], row[lead], self->versions[get_side (holders, i)],
                             row[get_side (holders, i)]);
  if (agree)
    return;
  keys = hbx_alignment_list_keys (self->versions, row, self->count);
  for (guint i = 0; i < keys->len; i++) {
    const HbxCompareKey *key = &g_array_index (keys, HbxCompareKey, i);
    g_autofree char *label = hbx_compare_key_dup_label (key);
    guint side = decide (self, &(Topic){ row, label, key, keys_agree, describe_key }, holders);

    if (side != lead)
      hbx_compare_key_copy (key, self->blends[lead], row[lead], self->versions[side].bptd,
                            row[side]);
  }
}

/* Parts */

static gboolean
parts_agree (const Merger *self, const Topic *topic, guint a, guint b)
{
  return hbx_parts_equal (self->versions[a], topic->row[a], self->versions[b], topic->row[b]);
}

/* The versions that change a part agree with one another here, since their keys are merged. */
static gboolean
presences_agree (const Merger *self, const Topic *topic, guint a, guint b)
{
  return b == BASE ? parts_agree (self, topic, a, b)
                   : (topic->row[a] == HBX_ABSENT) == (topic->row[b] == HBX_ABSENT);
}

/* A line for each key in which @side's part is unlike the first other version that has one. */
static char *
describe_part (const Merger *self, const Topic *topic, guint side)
{
  const int *row = topic->row;
  g_autoptr (GArray) keys = hbx_alignment_list_keys (self->versions, row, self->count);
  guint other = 0;
  GString *text;

  if (row[side] == HBX_ABSENT)
    return g_strdup (row[BASE] != HBX_ABSENT ? _ ("Deleted") : _ ("(no such part)"));
  while (other < self->count &&
         (row[other] == HBX_ABSENT || parts_agree (self, topic, side, other)))
    other++;
  if (other == self->count)
    return hbx_version_dup_part_type (self->versions[side], row[side]);
  text = g_string_new (NULL);
  for (guint i = 0; i < keys->len; i++) {
    const Topic key = { row, .key = &g_array_index (keys, HbxCompareKey, i) };
    g_autofree char *label = hbx_compare_key_dup_label (key.key);
    g_autofree char *value = describe_key (self, &key, side);

    if (!keys_agree (self, &key, side, other))
      g_string_append_printf (text, "%s%s: %s", text->len > 0 ? "\n" : "", label, value);
  }
  return g_string_free (text, FALSE);
}

/* The version whose blend has the row's part for the result, or lacks it. */
static guint
merge_row (Merger *self, const int *row)
{
  g_autoptr (GArray) holders = sides_new ();
  guint side;

  if (self->has_base && row[BASE] == HBX_ABSENT)
    return decide (self, &(Topic){ row, NULL, NULL, parts_agree, describe_part }, self->sides);
  for (guint i = 0; i < self->sides->len; i++)
    if (row[get_side (self->sides, i)] != HBX_ABSENT)
      g_array_append_vals (holders, &g_array_index (self->sides, guint, i), 1);
  side = decide (self, &(Topic){ row, NULL, NULL, presences_agree, describe_part }, self->sides);
  if (holders->len > 1)
    merge_keys (self, row, holders);
  return row[side] == HBX_ABSENT ? side : get_side (holders, 0);
}

/* The order of the parts */

typedef struct {
  const int *row;
  guint source;
} Placed;

static int
compare_places (gconstpointer first, gconstpointer second, gpointer side)
{
  guint a = ((const Placed *) first)->row[GPOINTER_TO_UINT (side)];
  guint b = ((const Placed *) second)->row[GPOINTER_TO_UINT (side)];

  return (a > b) - (a < b);
}

/* Whether the parts that both have are in the same order. */
static gboolean
orders_agree (const Merger *self, const Topic *topic, guint a, guint b)
{
  g_autofree int *places = g_new0 (int, self->versions[a].bptd->n_parts + 1);
  int last = -1;

  for (guint i = 1; i < self->rows->len; i++) {
    const int *row = hbx_alignment_get_row (self->rows, i);

    if (row[a] != HBX_ABSENT)
      places[row[a]] = row[b];
  }
  for (int i = 0; i < self->versions[a].bptd->n_parts; i++) {
    if (places[i] != HBX_ABSENT && places[i] < last)
      return FALSE;
    last = MAX (last, places[i]);
  }
  return TRUE;
}

static char *
describe_parts (const Merger *self, const Topic *topic, guint side)
{
  HbxVersion version = self->versions[side];
  GString *text;

  if (hbx_bptd_is_deleted (version.bptd))
    return g_strdup (_ ("Deleted"));
  text = g_string_new (version.bptd->n_parts == 0 ? _ ("No parts") : "");
  for (int i = 0; i < version.bptd->n_parts; i++) {
    g_autofree char *name = hbx_version_dup_name (version, i);

    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", name);
  }
  return g_string_free (text, FALSE);
}

static HbxBptd *
assemble (Merger *self, GArray *parts)
{
  guint lead = decide (self,
                       &(Topic){ hbx_alignment_get_row (self->rows, 0), _ ("Order of the parts"),
                                 NULL, orders_agree, describe_parts },
                       self->sides);
  HbxBptd *result = hbx_bptd_copy (self->blends[get_side (self->sides, 0)]);

  /* The sort is stable, and puts last what a version lacks. */
  for (guint i = self->sides->len; i-- > 0;)
    g_array_sort_with_data (parts, compare_places, GUINT_TO_POINTER (get_side (self->sides, i)));
  g_array_sort_with_data (parts, compare_places, GUINT_TO_POINTER (lead));
  while (result->n_parts > 0)
    hbx_bptd_remove_part (result, result->n_parts - 1);
  for (guint i = 0; i < parts->len; i++) {
    const Placed *placed = &g_array_index (parts, Placed, i);
    const HbxBptd *from = self->blends[placed->source];
    int part = placed->row[placed->source], index = result->n_parts;

    if (part == HBX_ABSENT)
      continue;
    if (placed->row[lead] == HBX_ABSENT && hbx_bptd_part_has_name (from, part))
      index = hbx_bptd_get_new_part_index (result);
    hbx_bptd_insert_part_copy (result, index, from, part);
  }
  return result;
}

/* The whole record */

static HbxBptd *
merge_sides (Merger *self)
{
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (Placed));

  if (self->sides->len == 1)
    return hbx_bptd_copy (self->versions[get_side (self->sides, 0)].bptd);
  merge_keys (self, hbx_alignment_get_row (self->rows, 0), self->sides);
  for (guint i = 1; i < self->rows->len; i++) {
    const int *row = hbx_alignment_get_row (self->rows, i);

    g_array_append_vals (parts, &(Placed){ row, merge_row (self, row) }, 1);
  }
  return assemble (self, parts);
}

static gboolean
deletions_agree (const Merger *self, const Topic *topic, guint a, guint b)
{
  return b != BASE && hbx_bptd_is_deleted (self->versions[a].bptd) ==
                          hbx_bptd_is_deleted (self->versions[b].bptd);
}

static HbxBptd *
merge (Merger *self)
{
  g_autoptr (GArray) changed = sides_new ();
  g_autoptr (HbxBptd) merged = NULL;
  guint side;

  for (side = 1; side < self->count; side++) {
    if (self->has_base && hbx_bptd_equal (self->versions[side].bptd, self->versions[BASE].bptd))
      continue;
    g_array_append_val (changed, side);
    if (!hbx_bptd_is_deleted (self->versions[side].bptd))
      g_array_append_val (self->sides, side);
  }
  if (changed->len == 0)
    return hbx_bptd_copy (self->versions[1].bptd);
  side = decide (self,
                 &(Topic){ hbx_alignment_get_row (self->rows, 0), _ ("Whole record"), NULL,
                           deletions_agree, describe_parts },
                 changed);
  merged = self->sides->len > 0 ? merge_sides (self) : NULL;
  return hbx_bptd_is_deleted (self->versions[side].bptd) ? hbx_bptd_copy (self->versions[side].bptd)
                                                         : g_steal_pointer (&merged);
}

HbxBptd *
hbx_blend (const HbxLoadOrder *names, const HbxVersion *versions, const char *const *titles,
           guint count, GPtrArray *clashes, guint *next)
{
  g_autoptr (GArray) rows = hbx_align_versions (versions, count);
  g_autoptr (GArray) sides = sides_new ();
  g_autofree HbxBptd **blends = g_new0 (HbxBptd *, count);
  Merger merger = { names,   versions, titles, count, versions[BASE].bptd != NULL,
                    clashes, *next,    rows,   sides, blends };
  HbxBptd *result;

  for (guint i = 1; i < count; i++)
    blends[i] = hbx_bptd_copy (versions[i].bptd);
  result = merge (&merger);
  for (guint i = 1; i < count; i++)
    hbx_bptd_unref (blends[i]);
  *next = merger.next;
  return result;
}
