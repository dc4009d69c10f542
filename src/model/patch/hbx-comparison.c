#include "hbx-comparison.h"

#include <glib/gi18n.h>

#include "hbx-ownership.h"

static HbxVersion
get_version (const HbxComparison *self, guint index)
{
  return g_array_index (self->versions, HbxVersion, index);
}

static gboolean
agree (const HbxComparison *self, const HbxComparisonLine *line, guint a, guint b)
{
  if (line->heading || line->parts[a] == HBX_ABSENT || line->parts[b] == HBX_ABSENT)
    return (line->parts[a] == HBX_ABSENT) == (line->parts[b] == HBX_ABSENT);
  return hbx_compare_key_equal (&line->key, get_version (self, a), line->parts[a],
                                get_version (self, b), line->parts[b]);
}

static void
add_section (HbxComparison *self, const int *row, guint first)
{
  guint count = self->versions->len, heading = self->lines->len, before = self->n_differences;
  g_autoptr (GArray) keys =
      hbx_alignment_list_keys ((HbxVersion *) self->versions->data, row, count);
  g_autoptr (GArray) unlike = g_array_new (FALSE, FALSE, sizeof (guint));
  guint lead = count, n_holders = 0;

  for (guint i = first; i < count; i++) {
    if (row[i] == HBX_ABSENT)
      continue;
    if (n_holders++ == 0)
      lead = i;
    else if (!hbx_parts_equal (get_version (self, lead), row[lead], get_version (self, i), row[i]))
      g_array_append_val (unlike, i);
  }
  if (n_holders == 0)
    return;
  self->n_differences += n_holders < count - first;
  g_array_append_vals (self->lines, &(HbxComparisonLine){ TRUE, .parts = row }, 1);
  for (guint i = 0; i < keys->len; i++) {
    HbxComparisonLine line = { FALSE, FALSE, g_array_index (keys, HbxCompareKey, i), row };

    for (guint j = 0; !line.differs && j < unlike->len; j++)
      line.differs = !agree (self, &line, lead, g_array_index (unlike, guint, j));
    self->n_differences += line.differs;
    g_array_append_val (self->lines, line);
  }
  g_array_index (self->lines, HbxComparisonLine, heading).differs = self->n_differences > before;
}

HbxComparison *
hbx_comparison_new (HbxLoadOrder *names, const HbxVersion *versions, guint count, guint first)
{
  HbxComparison *self = g_atomic_rc_box_new (HbxComparison);

  *self = (HbxComparison){ hbx_versions_new (versions, count),
                           g_array_new (FALSE, FALSE, sizeof (HbxComparisonLine)), 0,
                           names != NULL ? hbx_load_order_ref (names) : NULL,
                           hbx_align_versions (versions, count) };
  for (guint i = 0; i < self->rows->len; i++)
    add_section (self, hbx_alignment_get_row (self->rows, i), first);
  return self;
}

static void
clear_comparison (gpointer data)
{
  HbxComparison *self = data;

  g_array_unref (self->versions);
  g_array_unref (self->lines);
  g_clear_pointer (&self->names, hbx_load_order_unref);
  g_array_unref (self->rows);
}

HBX_DEFINE_SHARED (HbxComparison, hbx_comparison, clear_comparison)

char *
hbx_comparison_dup_label (const HbxComparison *self, const HbxComparisonLine *line)
{
  guint holder = self->versions->len - 1;

  while (line->parts[holder] == HBX_ABSENT)
    holder--;
  if (!line->heading)
    return hbx_compare_key_dup_label (&line->key);
  if (line->parts[holder] == HBX_NO_PART)
    return g_strdup (_ ("Record"));
  return hbx_version_dup_part_type (get_version (self, holder), line->parts[holder]);
}

char *
hbx_comparison_dup_value (const HbxComparison *self, const HbxComparisonLine *line, guint version)
{
  int part = line->parts[version];

  if (part == HBX_ABSENT)
    return g_strdup (line->heading ? _ ("(no such part)") : "");
  if (line->heading)
    return hbx_version_dup_name (get_version (self, version), part);
  return hbx_version_describe (self->names, &line->key, get_version (self, version), part);
}

HbxFate
hbx_comparison_get_fate (const HbxComparison *self, const HbxComparisonLine *line, guint version)
{
  if (!line->differs || agree (self, line, version, 0))
    return HBX_FATE_UNCHANGED;
  return agree (self, line, version, self->versions->len - 1) ? HBX_FATE_KEPT : HBX_FATE_DROPPED;
}
