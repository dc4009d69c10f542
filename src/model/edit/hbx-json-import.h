/* Importing an edited listing into a document. docs/json.md has the rules. */
#pragma once

#include "hbx-document.h"
#include "hbx-json-listing.h"

/* Writes the values of @listing that differ, as one undo step. A refusal changes nothing, and
 * starts with the key's path. */
gboolean hbx_json_import (const HbxJsonListing *listing, HbxDocument *document,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;
