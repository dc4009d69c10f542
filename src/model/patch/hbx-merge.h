/* Merging several plugins' versions of some records into a patch. It holds copies, so the plugins
 * may be edited or closed while clashes are being decided. */
#pragma once

#include "hbx-blend.h"
#include "hbx-plugin-document.h"

typedef struct {
  GPtrArray *clashes;  /* HbxClash: set each one's choice */
  GPtrArray *baseless; /* char *: the records whose original could not be had */
  GPtrArray *plugins;  /* HbxPluginFile: those that are merged */
  GArray *records;     /* private, but for its length */

  /*< private >*/
  HbxLoadOrder *names;
  HbxTextContext context;
} HbxMerge;

/* @names is as for hbx_version_describe(), and @context is that of the patch. */
HbxMerge *hbx_merge_new (HbxLoadOrder *names, HbxTextContext context);
void hbx_merge_free (HbxMerge *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxMerge, hbx_merge_free)

/* Adds one or more @versions of a record, which started from @base. That may be all NULL. Refusals
 * are those of hbx-record-copy.h. */
gboolean hbx_merge_add (HbxMerge *self, HbxVersion base, const HbxVersion *versions, guint count,
                        GError **error) G_GNUC_WARN_UNUSED_RESULT;
guint hbx_merge_count_undecided (const HbxMerge *self);
/* Decides every clash as the game does now: the plugin that loads later wins. */
void hbx_merge_prefer_later (HbxMerge *self);

/* Puts the records into @patch, which gains the plugins as masters. It is one undo step, and every
 * clash must have been decided. */
gboolean hbx_merge_apply (HbxMerge *self, HbxPluginDocument *patch,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same into a new patch. */
HbxPluginDocument *hbx_merge_finish (HbxMerge *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
