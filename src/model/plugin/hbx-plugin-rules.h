/* The rules for Body Part Data. They read no file. */
#pragma once

#include "hbx-field.h"
#include "hbx-finding.h"
#include "hbx-load-order.h"
#include "hbx-skeleton.h"

typedef struct {
  const HbxPlugin *plugin; /* for its header; its records are not read */
  gboolean light;
  HbxTextContext context;
  const HbxMasters *masters; /* NULL while they load, and references are then passed over */
  /* Not a new reference. NULL while it loads, and bones are then passed over. */
  HbxSkeleton *(*get_skeleton) (gpointer user_data, const char *model);
  gpointer user_data;
} HbxPluginFacts;

/* An array of HbxFinding for @records (HbxBptd), in their order. */
GArray *hbx_plugin_check (const GPtrArray *records, const HbxPluginFacts *facts);

/* The same for a plugin on the disk, reading its masters and skeletons from @folders (which may be
 * NULL) and its own. */
GArray *hbx_plugin_check_file (const HbxPlugin *plugin, const char *path, HbxTextContext context,
                               const char *const *folders);

/* The record and part that @finding is about, by name: "DefaultBodyPartData, Head". */
char *hbx_finding_describe_part (const HbxFinding *finding, const GPtrArray *records,
                                 HbxTextContext context);

/* Whether @field holds the name of a bone. */
gboolean hbx_field_names_bone (const HbxField *field);
