/* Setting or multiplying one field in many parts at once. */
#pragma once

#include "hbx-plugin-document.h"

typedef struct {
  const HbxField *field; /* a part's */
  gboolean multiply;
  const char *text; /* the value or the factor, as typed */
} HbxPartBatch;

/* Whether @field is a quantity: no text, flag, form ID or choice from a list. */
gboolean hbx_part_batch_can_multiply (const HbxField *field);
/* A typed factor for @field, which must be one. */
gboolean hbx_part_batch_parse_factor (const HbxField *field, const char *text, double *factor,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* What multiplying @part's @field by @factor gives, without setting it.
 *
 * The number is taken as it is shown, so 0.7 times 10 is 7. An integer is rounded to the nearest,
 * and a half away from zero: 25 times 0.5 is 13. Zero stays as it is. HBX_ERROR_VALUE for a field
 * that is no quantity or cannot be edited, a value that is not finite, and a product that the
 * field cannot hold: none is clamped, and no float vanishes into zero. */
gboolean hbx_part_batch_get_product (const HbxField *field, HbxPluginItem *part, double factor,
                                     double *product, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Counts those of @parts (HbxPart) that would change. Fails if any would refuse, naming the first
 * unless the text is at fault. */
gboolean hbx_part_batch_preview (const HbxPartBatch *self, HbxPluginDocument *document,
                                 const GPtrArray *parts, guint *n_changed,
                                 GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same, and then changes them as one undo step. A refusal changes nothing. */
gboolean hbx_part_batch_apply (const HbxPartBatch *self, HbxPluginDocument *document,
                               const GPtrArray *parts, guint *n_changed,
                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
