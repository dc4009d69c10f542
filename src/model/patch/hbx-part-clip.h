/* Copied parts, with every subrecord and the meaning of their form IDs. A clip never changes, and
 * outlives its document. */
#pragma once

#include "hbx-plugin-document.h"

#define HBX_TYPE_PART_CLIP (hbx_part_clip_get_type ())
G_DECLARE_FINAL_TYPE (HbxPartClip, hbx_part_clip, HBX, PART_CLIP, GObject)

/* @parts holds HbxPart, from any of @document's records. */
HbxPartClip *hbx_part_clip_new (HbxPluginDocument *document, const GPtrArray *parts);

/* A heading of field keys and a line for each part, between tabs. */
char *hbx_part_clip_dup_text (HbxPartClip *self);

/* Adds the parts to each of @records (HbxPluginRecord), which are @document's, as one undo step or
 * not at all. Refusals are those of hbx-record-copy.h. */
gboolean hbx_part_clip_paste (HbxPartClip *self, HbxPluginDocument *document,
                              const GPtrArray *records, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same, into overrides of @records that it first makes in @patch. */
gboolean hbx_part_clip_paste_in_patch (HbxPartClip *self, HbxPluginDocument *document,
                                       const GPtrArray *records, HbxPluginDocument *patch,
                                       GError **error) G_GNUC_WARN_UNUSED_RESULT;
