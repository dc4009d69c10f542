#include "hbx-slots.h"

GArray *
hbx_slots_list (const HbxVersion versions[HBX_N_SIDES])
{
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (HbxSlot));
  g_autofree gboolean *my_taken = g_new0 (gboolean, versions[HBX_SIDE_MINE].bptd->n_parts + 1);
  g_autofree gboolean *their_taken = g_new0 (gboolean, versions[HBX_SIDE_THEIRS].bptd->n_parts + 1);
  g_autofree int *added = NULL;

  if (versions[HBX_SIDE_BASE].bptd != NULL) {
    g_autofree int *mine =
        hbx_align_parts (versions[HBX_SIDE_BASE], NULL, versions[HBX_SIDE_MINE], NULL);
    g_autofree int *theirs =
        hbx_align_parts (versions[HBX_SIDE_BASE], NULL, versions[HBX_SIDE_THEIRS], NULL);

    for (int i = 0; i < versions[HBX_SIDE_BASE].bptd->n_parts; i++) {
      g_array_append_vals (slots, &(HbxSlot){ { mine[i], theirs[i], i } }, 1);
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
      g_array_append_vals (slots, &(HbxSlot){ { i, added[i], HBX_ABSENT } }, 1);
    if (added[i] != HBX_ABSENT)
      their_taken[added[i]] = TRUE;
  }
  for (int i = 0; i < versions[HBX_SIDE_THEIRS].bptd->n_parts; i++)
    if (!their_taken[i])
      g_array_append_vals (slots, &(HbxSlot){ { HBX_ABSENT, i, HBX_ABSENT } }, 1);
  return slots;
}

static int
compare_slots (gconstpointer first, gconstpointer second, gpointer side)
{
  guint a = ((const HbxSlot *) first)->parts[GPOINTER_TO_INT (side)];
  guint b = ((const HbxSlot *) second)->parts[GPOINTER_TO_INT (side)];

  return (a > b) - (a < b);
}

void
hbx_slots_sort (GArray *slots, HbxSide side)
{
  g_array_sort_with_data (slots, compare_slots, GINT_TO_POINTER (side));
}

gboolean
hbx_slots_agree_in_order (GArray *slots, HbxSide a, HbxSide b)
{
  int last = -1;

  hbx_slots_sort (slots, a);
  for (guint i = 0; i < slots->len; i++) {
    const int *parts = g_array_index (slots, HbxSlot, i).parts;

    if (parts[a] == HBX_ABSENT || parts[b] == HBX_ABSENT)
      continue;
    if (parts[b] < last)
      return FALSE;
    last = parts[b];
  }
  return TRUE;
}
