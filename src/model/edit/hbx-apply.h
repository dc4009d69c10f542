/* Importing edited JSON into a document. docs/json.md has the rules. */
#pragma once

#include "hbx-document.h"
#include "hbx-json-listing.h"

/* Writes the values of @listing that differ, as one undo step. A refusal changes nothing, and
 * starts with the key's path. */
gboolean hbx_document_apply_listing (HbxDocument *self, const HbxJsonListing *listing,
                                     GError **error) G_GNUC_WARN_UNUSED_RESULT;
