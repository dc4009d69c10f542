#include "hbx-part-match.h"

#include "hbx-alignment.h"

GArray *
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

void
hbx_part_matches_sort (GArray *matches, HbxSide side)
{
  g_array_sort_with_data (matches, compare_matches, GINT_TO_POINTER (side));
}

gboolean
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
