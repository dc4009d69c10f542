/* Fallout's dismemberment partitions, which tie a skinned mesh's triangles to body parts. Skyrim
 * uses the same block for armour slots, so its meshes have none. */
#pragma once

#include "hbx-nif.h"

#define HBX_PARTITION_VISIBLE 0x1
#define HBX_PARTITION_STARTS_BONES 0x100

/* The last part type that partitions have a number for. */
#define HBX_LAST_PARTITION_TYPE 13

typedef enum {
  HBX_PARTITION_UNKNOWN,
  HBX_PARTITION_TORSO,
  HBX_PARTITION_LIMB,
  HBX_PARTITION_SECTION_CAP, /* the wound on the severed limb */
  HBX_PARTITION_TORSO_CAP,   /* the wound on the stump */
  HBX_PARTITION_TORSO_SECTION,
} HbxPartitionKind;

typedef struct {
  guint32 block;     /* of its shape */
  const char *shape; /* that one's name */
  guint index;       /* among the shape's */
  guint flags, number;
  HbxPartitionKind kind; /* These two follow from the number. */
  int part_type;
  guint n_triangles;
  GPtrArray *bones; /* const char *: the names of those that have any weight in it */
} HbxPartition;

typedef struct {
  GArray *list; /* HbxPartition, in the order of their shapes */

  /*< private >*/
  GHashTable *names;
} HbxPartitions;

/* NULL if there are none. What is damaged is left out. */
HbxPartitions *hbx_partitions_read (const HbxNif *nif);
void hbx_partitions_free (HbxPartitions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxPartitions, hbx_partitions_free)

#define HBX_PARTITIONS_FOREACH(each, partitions)                                                   \
  for (const HbxPartition *(each) = (const HbxPartition *) (gpointer) (partitions)->list->data;    \
       (each) < &g_array_index ((partitions)->list, HbxPartition, (partitions)->list->len);        \
       (each)++)

static inline gboolean
hbx_partition_is_cap (const HbxPartition *self)
{
  return self->kind == HBX_PARTITION_SECTION_CAP || self->kind == HBX_PARTITION_TORSO_CAP;
}
