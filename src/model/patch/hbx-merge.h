/* Merging two plugins' versions of some records into a new patch. It holds copies, so the plugins
 * may be edited or closed while conflicts are being decided. */
#pragma once

#include "hbx-pairing.h"
#include "hbx-plugin-document.h"

typedef struct {
  HbxPairing pairing;
  GPtrArray *conflicts; /* HbxConflict: set each one's choice */
  GPtrArray *baseless;  /* char *: the records whose master's version could not be had */
  GArray *records;      /* private, but for its length */
} HbxMerge;

HbxMerge *hbx_merge_new (const HbxPairing *pairing);
void hbx_merge_free (HbxMerge *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxMerge, hbx_merge_free)

/* Two versions of one record, from the pairing's plugins. @base may be all NULL: see
 * hbx_pairing_find_base(). Refusals are those of hbx-record-copy.h. */
gboolean hbx_merge_add (HbxMerge *self, const HbxBptd *mine, const HbxBptd *theirs, HbxVersion base,
                        GError **error) G_GNUC_WARN_UNUSED_RESULT;
guint hbx_merge_count_undecided (const HbxMerge *self);
/* The patch, which has both plugins as masters. Every conflict must have been decided. */
HbxPluginDocument *hbx_merge_finish (HbxMerge *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
