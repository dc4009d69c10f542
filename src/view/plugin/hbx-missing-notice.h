/* Says calmly which of the game's files could not be read, and offers the data folders. It is
 * hidden while there is nothing to say. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-plugin-document.h"
#include "hbx-skeleton.h"

#define HBX_TYPE_MISSING_NOTICE (hbx_missing_notice_get_type ())
G_DECLARE_FINAL_TYPE (HbxMissingNotice, hbx_missing_notice, HBX, MISSING_NOTICE, GtkBox)

void hbx_missing_notice_show_masters (HbxMissingNotice *self, HbxPluginDocument *document);
/* @skeleton may be NULL. */
void hbx_missing_notice_show_skeleton (HbxMissingNotice *self, HbxPluginDocument *document,
                                       const HbxSkeleton *skeleton);
