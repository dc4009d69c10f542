/* An open plugin. */
#pragma once

#include "hbx-document.h"

#define HBX_TYPE_PLUGIN_DOCUMENT (hbx_plugin_document_get_type ())
G_DECLARE_FINAL_TYPE (HbxPluginDocument, hbx_plugin_document, HBX, PLUGIN_DOCUMENT, HbxDocument)

HbxPluginDocument *hbx_plugin_document_new (HbxSource *source, HbxGame game,
                                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A plugin with no records and no file, whose one master is @game's main master. */
HbxPluginDocument *hbx_plugin_document_new_empty (HbxGame game);
