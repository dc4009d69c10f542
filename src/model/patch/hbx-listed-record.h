/* One file's version of a record, in the list of all that a plugin and its masters hold. It is a
 * snapshot, and keeps what it shows alive. */
#pragma once

#include "hbx-plugin-document.h"
#include "hbx-search.h"

typedef enum {
  HBX_LISTED_EDITOR_ID,
  HBX_LISTED_FORM_ID, /* as the plugin numbers it, if it can */
  HBX_LISTED_FILE,
  HBX_LISTED_STATUS, /* who overrides it */
  HBX_LISTED_MODEL,
  HBX_N_LISTED_TEXTS,
} HbxListedText;

#define HBX_TYPE_LISTED_RECORD (hbx_listed_record_get_type ())
G_DECLARE_FINAL_TYPE (HbxListedRecord, hbx_listed_record, HBX, LISTED_RECORD, GObject)

/* HbxListedRecord in the order of the list of masters, ending with @document's as they are now,
 * without deleted ones. @masters may be NULL. */
GPtrArray *hbx_listed_records_new (HbxPluginDocument *document, const HbxLoadOrder *masters);

HbxVersion hbx_listed_record_get_version (HbxListedRecord *self);
const char *hbx_listed_record_get_text (HbxListedRecord *self, HbxListedText which);
/* Whether its texts and its parts' names answer @search. */
gboolean hbx_listed_record_matches (HbxListedRecord *self, const HbxSearch *search);
/* Whether both are the same file's version of the same record. */
gboolean hbx_listed_record_is_same (HbxListedRecord *self, HbxListedRecord *other);
