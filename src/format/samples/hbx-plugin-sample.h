/* The sample plugin. */
#pragma once

#include "hbx-bptd.h"

/* What the sample plugin calls the sample skeleton. */
#define HBX_SAMPLE_SKELETON_MODEL "Hitbox\\sample-skeleton.nif"

/* A New Vegas plugin with two records, whose parts name the bones of the sample skeleton. */
GBytes *hbx_sample_build_plugin (void);

typedef enum {
  HBX_SAMPLE_PERSON,
  HBX_SAMPLE_DUMMY,
} HbxSampleRecord;

/* One of those records. */
HbxBptd *hbx_sample_build_record (HbxSampleRecord which, guint32 form_id);
/* @settings are KEY=VALUE, between semicolons. */
void hbx_sample_set_fields (HbxBptd *record, int part, const char *settings);
