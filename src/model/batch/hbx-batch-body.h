/* A body that a scan found, as a batch edit is given it. */
#pragma once

#include "hbx-filter.h"
#include "hbx-inputs.h"

typedef struct {
  const HbxInput *input; /* the same pointer for every body of one file */
  guint32 block;
  HbxFilter filter;
  HbxGame game;
  guint64 rules; /* bit number N is set if HbxRule N fires on the body */
} HbxBatchBody;
