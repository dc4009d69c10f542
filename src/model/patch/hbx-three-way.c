/* The parts of the three versions are matched first. Then each compare key of
 * the record and of each matched part is decided alone: where only one side differs from the base,
 * that side wins, and where both differ from it and from each other, that is a conflict. A part
 * that one side added or deleted is decided whole in the same way, and so is the order of the
 * parts. */
#include "hbx-three-way.h"

#include <glib/gi18n.h>

#include "hbx-alignment.h"

/* The parts of the three versions in a merge, lined up. */

/* One part in each version, or the record itself. */
typedef struct {
  int parts[HBX_N_SIDES];
  HbxSide source; /* whose part goes into the result: none, if it is absent there */
} HbxPartMatch;

/* HbxPartMatch, in which each part of each version appears once. The base may be all NULL. */
static GArray *
hbx_part_matches_list (const HbxVersion versions[HBX_N_SIDES])
{
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (HbxPartMatch));
  g_autofree gboolean *my_taken = g_new0 (gboolean, versions[HBX_SIDE_MINE].bptd->n_parts + 1);
  g_autofree gboolean *their_taken = g_new0 (gboolean, versions[HBX_SIDE_THEIRS].bptd->n_parts + 1);
  g_autofree int *added = NULL;

  if (versions[HBX_SIDE_BASE].bptd != NULL) {
    g_autofree int *mine =
        hbx_align_parts (versions[HBX_SIDE_BASE], NULL, versions[HBX_SIDE_MINE], NULL);
    g_autofree int *theirs =
        hbx_align_parts (versions[HBX_SIDE_BASE], NULL, versions[HBX_SIDE_THEIRS], NULL);

    for (int i = 0; i < versions[HBX_SIDE_BASE].bptd->n_parts; i++) {
      g_array_append_vals (matches, &(HbxPartMatch){ { mine[i], theirs[i], i } }, 1);
      if (mine[i] != HBX_ABSENT)
        my_taken[mine[i]] = TRUE;
      if (theirs[i] != HBX_ABSENT)
        their_taken[theirs[i]] = TRUE;
    }
  }
  added =
      hbx_align_parts (versions[HBX_SIDE_MINE], my_taken, versions[HBX_SIDE_THEIRS], their_taken);
  for (int i = 0; i < versions[HBX_SIDE_MINE].bptd->n_parts; i++) {
    if (!my_taken[i])
      g_array_append_vals (matches, &(HbxPartMatch){ { i, added[i], HBX_ABSENT } }, 1);
    if (added[i] != HBX_ABSENT)
      their_taken[added[i]] = TRUE;
  }
  for (int i = 0; i < versions[HBX_SIDE_THEIRS].bptd->n_parts; i++)
    if (!their_taken[i])
      g_array_append_vals (matches, &(HbxPartMatch){ { HBX_ABSENT, i, HBX_ABSENT } }, 1);
  return matches;
}

static int
compare_matches (gconstpointer first, gconstpointer second, gpointer side)
{
  guint a = ((const HbxPartMatch *) first)->parts[GPOINTER_TO_INT (side)];
  guint b = ((const HbxPartMatch *) second)->parts[GPOINTER_TO_INT (side)];

  return (a > b) - (a < b);
}

/* Stably, by their place on @side. Those that it lacks come last. */
static void
hbx_part_matches_sort (GArray *matches, HbxSide side)
{
  g_array_sort_with_data (matches, compare_matches, GINT_TO_POINTER (side));
}

/* Whether the parts that both have are in the same order. Sorts by @a. */
static gboolean
hbx_part_matches_agree_in_order (GArray *matches, HbxSide a, HbxSide b)
{
  int last = -1;

  hbx_part_matches_sort (matches, a);
  for (guint i = 0; i < matches->len; i++) {
    const int *parts = g_array_index (matches, HbxPartMatch, i).parts;

    if (parts[a] == HBX_ABSENT || parts[b] == HBX_ABSENT)
      continue;
    if (parts[b] < last)
      return FALSE;
    last = parts[b];
  }
  return TRUE;
}

#define MINE HBX_SIDE_MINE
#define THEIRS HBX_SIDE_THEIRS
#define BASE HBX_SIDE_BASE

typedef struct {
  const HbxPairing *pairing;
  const HbxVersion *versions;
  gboolean has_base;
  GPtrArray *conflicts;
  guint next;
  HbxBptd *blend; /* mine, with what is taken from them in the parts that both have */
} Merger;

void
hbx_conflict_free (gpointer self)
{
  HbxConflict *conflict = self;

  g_free (conflict->subject);
  for (int side = 0; side < HBX_N_SIDES; side++)
    g_free (conflict->values[side]);
  g_free (conflict);
}

/* Takes @values. @topic may be NULL. */
static HbxSide
ask (Merger *self, const HbxPartMatch *match, const char *topic, char *values[HBX_N_SIDES])
{
  HbxSide side = match->parts[MINE] != HBX_ABSENT ? MINE : THEIRS;
  g_autofree char *record = hbx_version_dup_name (self->versions[side], HBX_NO_PART);
  g_autofree char *part = hbx_version_dup_name (self->versions[side], match->parts[side]);
  HbxConflict *conflict = g_new (HbxConflict, 1);

  conflict->subject = match->parts[side] == HBX_NO_PART
                          ? g_strjoin (" › ", record, topic, NULL)
                          : g_strjoin (" › ", record, part, topic, NULL);
  conflict->choice = HBX_UNDECIDED;
  memcpy (conflict->values, values, sizeof conflict->values);
  if (values[BASE] == NULL)
    conflict->values[BASE] = g_strdup (_ ("(not known)"));
  if (self->next == self->conflicts->len)
    g_ptr_array_add (self->conflicts, conflict);
  else
    hbx_conflict_free (conflict);
  conflict = self->conflicts->pdata[self->next++];
  return conflict->choice == THEIRS ? THEIRS : MINE;
}

static GArray *
list_keys (Merger *self, const HbxPartMatch *match)
{
  const HbxBptd *records[HBX_N_SIDES];
  int parts[HBX_N_SIDES], count = 0;

  for (int side = 0; side < HBX_N_SIDES; side++) {
    records[count] = self->versions[side].bptd;
    parts[count] = match->parts[side];
    count += match->parts[side] != HBX_ABSENT;
  }
  return hbx_compare_keys_list (records, parts, count);
}

static gboolean
agree (Merger *self, const HbxPartMatch *match, const HbxCompareKey *key, HbxSide a, HbxSide b)
{
  return match->parts[a] != HBX_ABSENT && match->parts[b] != HBX_ABSENT &&
         hbx_compare_key_equal (key, self->versions[a], match->parts[a], self->versions[b],
                                match->parts[b]);
}

static void
merge_keys (Merger *self, const HbxPartMatch *match)
{
  g_autoptr (GArray) keys = list_keys (self, match);

  for (guint i = 0; i < keys->len; i++) {
    const HbxCompareKey *key = &g_array_index (keys, HbxCompareKey, i);

    if (agree (self, match, key, MINE, THEIRS) || agree (self, match, key, THEIRS, BASE))
      continue;
    if (!agree (self, match, key, MINE, BASE)) {
      g_autofree char *label = hbx_compare_key_dup_label (key);
      char *values[HBX_N_SIDES] = { NULL };

      for (int side = 0; side < (self->has_base ? HBX_N_SIDES : BASE); side++)
        values[side] =
            hbx_pairing_describe (self->pairing, key, self->versions[side], match->parts[side]);
      if (ask (self, match, label, values) == MINE)
        continue;
    }
    hbx_compare_key_copy (key, self->blend, match->parts[MINE], self->versions[THEIRS].bptd,
                          match->parts[THEIRS]);
  }
}

/* A line for each key in which @side's part is unlike another version's. */
static char *
describe_part (Merger *self, const HbxPartMatch *match, HbxSide side)
{
  HbxSide other = match->parts[BASE] != HBX_ABSENT && side != BASE   ? BASE
                  : side != MINE && match->parts[MINE] != HBX_ABSENT ? MINE
                                                                     : THEIRS;
  g_autoptr (GArray) keys = list_keys (self, match);
  GString *text;

  if (side == BASE && !self->has_base)
    return NULL;
  if (match->parts[side] == HBX_ABSENT)
    return g_strdup (match->parts[BASE] != HBX_ABSENT ? _ ("Deleted") : _ ("(no such part)"));
  if (other == side || match->parts[other] == HBX_ABSENT)
    return hbx_version_dup_part_type (self->versions[side], match->parts[side]);
  text = g_string_new (NULL);
  for (guint i = 0; i < keys->len; i++) {
    const HbxCompareKey *key = &g_array_index (keys, HbxCompareKey, i);
    g_autofree char *label = hbx_compare_key_dup_label (key);
    g_autofree char *value =
        hbx_pairing_describe (self->pairing, key, self->versions[side], match->parts[side]);

    if (!agree (self, match, key, side, other))
      g_string_append_printf (text, "%s%s: %s", text->len > 0 ? "\n" : "", label, value);
  }
  return g_string_free (text, FALSE);
}

static gboolean
same_part (Merger *self, const HbxPartMatch *match, HbxSide a, HbxSide b)
{
  if (match->parts[a] == HBX_ABSENT || match->parts[b] == HBX_ABSENT)
    return match->parts[a] == match->parts[b];
  return hbx_count_differences (self->versions[a], match->parts[a], self->versions[b],
                                match->parts[b]) == 0;
}

static HbxSide
merge_match (Merger *self, const HbxPartMatch *match)
{
  char *values[HBX_N_SIDES];

  if (match->parts[MINE] != HBX_ABSENT && match->parts[THEIRS] != HBX_ABSENT &&
      (match->parts[BASE] != HBX_ABSENT || !self->has_base)) {
    merge_keys (self, match);
    return MINE;
  }
  if (same_part (self, match, MINE, THEIRS) ||
      (self->has_base && same_part (self, match, THEIRS, BASE)))
    return MINE;
  if (self->has_base && same_part (self, match, MINE, BASE))
    return THEIRS;
  for (int side = 0; side < HBX_N_SIDES; side++)
    values[side] = describe_part (self, match, side);
  return ask (self, match, NULL, values);
}

static char *
describe_parts (HbxVersion version)
{
  GString *text;

  if (version.bptd == NULL)
    return NULL;
  if (hbx_bptd_is_deleted (version.bptd))
    return g_strdup (_ ("Deleted"));
  text = g_string_new (version.bptd->n_parts == 0 ? _ ("No parts") : "");
  for (int i = 0; i < version.bptd->n_parts; i++) {
    g_autofree char *name = hbx_version_dup_name (version, i);

    g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", name);
  }
  return g_string_free (text, FALSE);
}

static HbxSide
ask_about_record (Merger *self, const char *topic)
{
  char *values[HBX_N_SIDES];

  for (int side = 0; side < HBX_N_SIDES; side++)
    values[side] = describe_parts (self->versions[side]);
  return ask (self, &(HbxPartMatch){ { HBX_NO_PART, HBX_NO_PART, HBX_NO_PART } }, topic, values);
}

static HbxSide
choose_order (Merger *self, GArray *matches)
{
  gboolean mine_kept = self->has_base && hbx_part_matches_agree_in_order (matches, MINE, BASE);
  gboolean theirs_kept = self->has_base && hbx_part_matches_agree_in_order (matches, THEIRS, BASE);

  if (mine_kept && !theirs_kept)
    return THEIRS;
  if (theirs_kept || hbx_part_matches_agree_in_order (matches, MINE, THEIRS))
    return MINE;
  return ask_about_record (self, _ ("Order of the parts"));
}

static HbxBptd *
assemble (Merger *self, GArray *matches)
{
  HbxSide lead = choose_order (self, matches);
  HbxBptd *result = hbx_bptd_copy (self->blend);

  hbx_part_matches_sort (matches, !lead);
  hbx_part_matches_sort (matches, lead);
  while (result->n_parts > 0)
    hbx_bptd_remove_part (result, result->n_parts - 1);
  for (guint i = 0; i < matches->len; i++) {
    const HbxPartMatch *match = &g_array_index (matches, HbxPartMatch, i);
    const HbxBptd *from = match->source == MINE ? self->blend : self->versions[THEIRS].bptd;
    int part = match->parts[match->source], index = result->n_parts;

    if (part == HBX_ABSENT)
      continue;
    if (match->parts[lead] == HBX_ABSENT && hbx_bptd_part_has_name (from, part))
      index = hbx_bptd_get_new_part_index (result);
    hbx_bptd_insert_part_copy (result, index, from, part);
  }
  return result;
}

static gboolean
is_untouched (Merger *self, HbxSide side)
{
  return self->has_base && hbx_bptd_equal (self->versions[side].bptd, self->versions[BASE].bptd);
}

static HbxBptd *
merge (Merger *self)
{
  gboolean mine_deleted = hbx_bptd_is_deleted (self->versions[MINE].bptd);
  gboolean theirs_deleted = hbx_bptd_is_deleted (self->versions[THEIRS].bptd);
  g_autoptr (GArray) matches = NULL;

  if ((mine_deleted && theirs_deleted) || is_untouched (self, THEIRS))
    return hbx_bptd_copy (self->versions[MINE].bptd);
  if (is_untouched (self, MINE))
    return hbx_bptd_copy (self->versions[THEIRS].bptd);
  if (mine_deleted || theirs_deleted)
    return hbx_bptd_copy (self->versions[ask_about_record (self, _ ("Whole record"))].bptd);

  merge_keys (self, &(HbxPartMatch){
                        { HBX_NO_PART, HBX_NO_PART, self->has_base ? HBX_NO_PART : HBX_ABSENT } });
  matches = hbx_part_matches_list (self->versions);
  for (guint i = 0; i < matches->len; i++)
    g_array_index (matches, HbxPartMatch, i).source =
        merge_match (self, &g_array_index (matches, HbxPartMatch, i));
  return assemble (self, matches);
}

HbxBptd *
hbx_merge_three_way (const HbxPairing *pairing, const HbxVersion versions[HBX_N_SIDES],
                     GPtrArray *conflicts, guint *next)
{
  g_autoptr (HbxBptd) blend = hbx_bptd_copy (versions[MINE].bptd);
  Merger merger = { pairing, versions, versions[BASE].bptd != NULL, conflicts, *next, blend };
  HbxBptd *result = merge (&merger);

  *next = merger.next;
  return result;
}
