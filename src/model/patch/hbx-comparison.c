#include "hbx-comparison.h"

#include <glib/gi18n.h>

#include "hbx-alignment.h"

HbxComparisonLine *
hbx_comparison_line_ref (HbxComparisonLine *self)
{
  return g_rc_box_acquire (self);
}

static void
clear_line (gpointer data)
{
  HbxComparisonLine *self = data;

  g_free (self->label);
  g_free (self->values[0]);
  g_free (self->values[1]);
}

void
hbx_comparison_line_unref (gpointer self)
{
  g_rc_box_release_full (self, clear_line);
}

gboolean
hbx_comparison_line_equal (const HbxComparisonLine *a, const HbxComparisonLine *b)
{
  return a->differs == b->differs && a->field == b->field &&
         memcmp (a->parts, b->parts, sizeof a->parts) == 0 && g_str_equal (a->label, b->label) &&
         g_str_equal (a->values[0], b->values[0]) && g_str_equal (a->values[1], b->values[1]);
}

static HbxComparisonLine *
add_line (GPtrArray *lines, const int parts[2])
{
  HbxComparisonLine *line = g_rc_box_new0 (HbxComparisonLine);

  memcpy (line->parts, parts, sizeof line->parts);
  g_ptr_array_add (lines, line);
  return line;
}

/* Returns the number of differences. */
static guint
add_section (GPtrArray *lines, const HbxPairing *pairing, const HbxVersion versions[2], int mine,
             int theirs)
{
  const int parts[] = { mine, theirs };
  HbxSide present = mine != HBX_ABSENT ? HBX_SIDE_MINE : HBX_SIDE_THEIRS;
  HbxComparisonLine *heading = add_line (lines, parts);
  g_autoptr (GArray) keys = NULL;
  guint count = 0;

  heading->heading = heading->differs = TRUE;
  heading->label = mine == HBX_NO_PART
                       ? g_strdup (_ ("Record"))
                       : hbx_version_dup_part_type (versions[present], parts[present]);
  for (int side = 0; side < 2; side++)
    heading->values[side] = parts[side] == HBX_ABSENT
                                ? g_strdup (_ ("(no such part)"))
                                : hbx_version_dup_name (versions[side], parts[side]);
  if (mine == HBX_ABSENT || theirs == HBX_ABSENT)
    return 1;

  keys =
      hbx_compare_keys_list ((const HbxBptd *[]){ versions[0].bptd, versions[1].bptd }, parts, 2);
  for (guint i = 0; i < keys->len; i++) {
    const HbxCompareKey *key = &g_array_index (keys, HbxCompareKey, i);
    HbxComparisonLine *line = add_line (lines, parts);

    line->field = key->field;
    line->label = hbx_compare_key_dup_label (key);
    line->differs = !hbx_compare_key_equal (key, versions[0], mine, versions[1], theirs);
    for (int side = 0; side < 2; side++)
      line->values[side] = hbx_pairing_describe (pairing, key, versions[side], parts[side]);
    count += line->differs;
  }
  heading->differs = count > 0;
  return count;
}

GPtrArray *
hbx_compare (const HbxPairing *pairing, HbxVersion mine, HbxVersion theirs, guint *n_differences)
{
  const HbxVersion versions[] = { mine, theirs };
  GPtrArray *lines = g_ptr_array_new_with_free_func (hbx_comparison_line_unref);
  g_autofree int *partners = hbx_align_parts (mine, NULL, theirs, NULL);
  g_autofree gboolean *paired = g_new0 (gboolean, theirs.bptd->n_parts + 1);

  *n_differences = add_section (lines, pairing, versions, HBX_NO_PART, HBX_NO_PART);
  for (int i = 0; i < mine.bptd->n_parts; i++) {
    *n_differences += add_section (lines, pairing, versions, i, partners[i]);
    if (partners[i] != HBX_ABSENT)
      paired[partners[i]] = TRUE;
  }
  for (int i = 0; i < theirs.bptd->n_parts; i++)
    if (!paired[i])
      *n_differences += add_section (lines, pairing, versions, HBX_ABSENT, i);
  return lines;
}
