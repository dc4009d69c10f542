/* A record of a load order with all its versions, and how they stand to one another. It is a
 * snapshot, and keeps what it shows alive. */
#pragma once

#include "hbx-merge.h"
#include "hbx-search.h"

typedef enum {
  HBX_LISTED_EDITOR_ID,
  HBX_LISTED_ID, /* "FalloutNV.esm:00001D" */
  HBX_LISTED_WINNER,
  HBX_LISTED_PLUGINS,
  HBX_LISTED_STATUS,
  HBX_N_LISTED_TEXTS,
} HbxListedText;

/* Translated, as for the top of a column. */
const char *hbx_listed_text_get_title (HbxListedText which);

#define HBX_TYPE_LISTED_RECORD (hbx_listed_record_get_type ())
G_DECLARE_FINAL_TYPE (HbxListedRecord, hbx_listed_record, HBX, LISTED_RECORD, GObject)

/* An HbxListedRecord for each record of @count @files, in the order in which they first load. */
GPtrArray *hbx_listed_records_new (HbxPluginFile *const *files, guint count);
/* The same as @listed, but with @last after its files. If that @is_patch, its values settle the
 * clashes among its masters. */
GPtrArray *hbx_listed_records_dup_with (const GPtrArray *listed, HbxPluginFile *last,
                                        gboolean is_patch);

/* HbxVersion, one for each plugin, starting with the original. */
const GArray *hbx_listed_record_get_versions (HbxListedRecord *self);
HbxVersion hbx_listed_record_get_winner (HbxListedRecord *self);
HbxFormKey hbx_listed_record_get_key (HbxListedRecord *self);
/* Whether the winner drops a change that version @index made to the original. */
gboolean hbx_listed_record_drops (HbxListedRecord *self, guint index);
/* Whether it drops any. */
gboolean hbx_listed_record_has_conflict (HbxListedRecord *self);
/* Whether it drops any, or may: there is no original, and it differs from the first version. */
gboolean hbx_listed_record_needs_merge (HbxListedRecord *self);
/* Whether version @index means the same as that of its last master which has the record. */
gboolean hbx_listed_record_is_identical (HbxListedRecord *self, guint index);
/* The plugins for which @holds is true, or with NULL all, between commas. NULL if there are none.
 */
char *hbx_listed_record_name_plugins (HbxListedRecord *self,
                                      gboolean (*holds) (HbxListedRecord *self, guint index));

char *hbx_listed_record_dup_text (HbxListedRecord *self, HbxListedText which);
/* Whether its texts, its skeleton and its parts' names answer @search. */
gboolean hbx_listed_record_matches (HbxListedRecord *self, const HbxSearch *search);

/* A merge of those of @listed that need one. @names and @context are as for hbx_merge_new().
 */
HbxMerge *hbx_listed_records_merge (const GPtrArray *listed, HbxLoadOrder *names,
                                    HbxTextContext context,
                                    GError **error) G_GNUC_WARN_UNUSED_RESULT;
