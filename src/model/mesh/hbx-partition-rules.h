/* The rules for dismemberment partitions that need only the mesh. */
#pragma once

#include "hbx-finding.h"
#include "hbx-partitions.h"

/* Adds to @findings, each with its shape as its "block". With @by_names, a limb is judged by the
 * names of its bones, for want of a skeleton and a record. */
void hbx_partitions_check (const HbxPartitions *partitions, gboolean by_names, GArray *findings);

/* "partition 5 (Right Arm 1) of “Glove”". */
char *hbx_partition_describe (const HbxPartition *partition);
