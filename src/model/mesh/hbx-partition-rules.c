#include "hbx-partition-rules.h"

#include <glib/gi18n.h>

#include "hbx-bone-names.h"
#include "hbx-part-names.h"

static const char *
get_type_name (const HbxPartition *partition)
{
  return hbx_part_type_get_name (HBX_GAME_FALLOUT3, partition->part_type);
}

char *
hbx_partition_describe (const HbxPartition *partition)
{
  if (partition->kind == HBX_PARTITION_UNKNOWN)
    return g_strdup_printf (_ ("partition %u of “%s”"), partition->number, partition->shape);
  return g_strdup_printf (_ ("partition %u (%s) of “%s”"), partition->number,
                          get_type_name (partition), partition->shape);
}

/* A part type is only a slot, so a stinger may be an arm. But no limb lies wholly on the other
 * side. */
static gboolean
is_on_other_side (const HbxPartition *partition)
{
  HbxBodySide side = hbx_bone_place_from_name (get_type_name (partition)).side;

  for (guint i = 0; i < partition->bones->len; i++) {
    HbxBodySide other = hbx_bone_place_from_name (partition->bones->pdata[i]).side;

    if (other == side || other == HBX_BODY_MIDDLE)
      return FALSE;
  }
  return side != HBX_BODY_MIDDLE && partition->bones->len > 0;
}

static void
report (GArray *findings, HbxRule rule, const HbxPartition *partition, const char *fault)
{
  g_autofree char *name = hbx_partition_describe (partition);

  hbx_findings_add (findings, rule, HBX_SEVERITY_WARNING, "%s: %s", name, fault)->block =
      partition->block;
}

void
hbx_partitions_check (const HbxPartitions *partitions, gboolean by_names, GArray *findings)
{
  HBX_PARTITIONS_FOREACH (each, partitions) {
    gboolean visible = (each->flags & HBX_PARTITION_VISIBLE) != 0;

    if (each->kind == HBX_PARTITION_UNKNOWN)
      report (findings, HBX_RULE_UNKNOWN_PARTITION, each,
              _ ("Fallout 3 and New Vegas have no such number"));
    else if (visible == hbx_partition_is_cap (each))
      report (findings, HBX_RULE_PARTITION_VISIBILITY, each,
              visible ? _ ("it is a cap, but is visible") : _ ("it is no cap, but is hidden"));
    if (each->index == 0 && (each->flags & HBX_PARTITION_STARTS_BONES) == 0)
      report (findings, HBX_RULE_PARTITION_START_FLAG, each,
              _ ("it is the first, but lacks the flag 0x100"));
    if (by_names && each->kind == HBX_PARTITION_LIMB && is_on_other_side (each))
      report (findings, HBX_RULE_PARTITION_WITHOUT_WEIGHT, each,
              _ ("all of its weight is on bones of the other side"));
  }
}
