/* The colours of hit zones: by part, or by damage multiplier. */
#pragma once

#include "hbx-plugin-item.h"
#include "hbx-skeleton.h"
#include "hbx-stage.h"

/* It goes by the part's place in its record. */
const HbxColour *hbx_zone_get_colour (int part);

/* Paints the bodies of @skeleton, which @stage has loaded, for the colouring that is chosen there.
 * @zones is as hbx_zones_map() gives it for @record. */
void hbx_zones_paint (HbxStage *stage, const HbxSkeleton *skeleton, const int *zones,
                      HbxPluginItem *record);
