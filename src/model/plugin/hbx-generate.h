/* Proposing parts and their values, so that they need not all be typed. */
#pragma once

#include "hbx-plugin-record.h"
#include "hbx-skeleton.h"

/* Adds to @record a part for the torso, each head and each limb of @skeleton, as one undo step.
 * The parts that it has stay, and nothing is added for a section that one of them covers.
 *
 * @notes gets a sentence (char *) on each thing that was left out. It is refused if the mesh has
 * nothing to go by. */
gboolean hbx_generate_parts (HbxPluginRecord *record, const HbxSkeleton *skeleton, GPtrArray *notes,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* As hbx_field_model_set_text(), with what follows from it in the same step. A part type brings its
 * usual name and actor value, unless the part had others than those of its old type. A node fills
 * an empty VATS target. */
gboolean hbx_part_set_with_suggestions (HbxPart *part, const HbxField *field, const char *text,
                                        GError **error) G_GNUC_WARN_UNUSED_RESULT;
