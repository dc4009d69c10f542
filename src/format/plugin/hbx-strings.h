/* A localized plugin's .STRINGS table. Immutable, and safe to share between threads. */
#pragma once

#include "hbx-source.h"
#include "hbx-text.h"

#define HBX_STRINGS_MAX_SIZE ((guint64) 64 * 1024 * 1024)

typedef struct _HbxStrings HbxStrings;

HbxStrings *hbx_strings_read (const HbxSource *source, GError **error) G_GNUC_WARN_UNUSED_RESULT;
HbxStrings *hbx_strings_ref (HbxStrings *self);
void hbx_strings_unref (HbxStrings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxStrings, hbx_strings_unref)

/* UTF-8, or NULL when the table has no such ID. */
char *hbx_strings_dup_text (const HbxStrings *self, guint32 id, HbxEncoding encoding);
