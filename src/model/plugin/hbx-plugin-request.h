/* The command line's --where and --set, for plugins. */
#pragma once

#include "hbx-plugin-document.h"
#include "hbx-request.h"

/* Applies @request as one undo step, or on an error not at all. Conditions select parts, by their
 * own keys, their record's, or "part", their index. @matched counts those parts, and also each
 * selected record without parts when the request names only a record's own fields. Deleted
 * records are never selected. */
gboolean hbx_plugin_document_apply_request (HbxPluginDocument *self, const HbxRequest *request,
                                            guint *matched,
                                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The HbxPluginRecord, borrowed and in file order, that @request's conditions select or select a
 * part of. */
GPtrArray *hbx_plugin_document_select_records (HbxPluginDocument *self, const HbxRequest *request,
                                               GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Adds every key that --where or --set accepts for a plugin, as static strings. */
void hbx_plugin_request_add_keys (GPtrArray *keys);
