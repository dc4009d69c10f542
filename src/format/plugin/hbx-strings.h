/* A localized plugin's .STRINGS table. Immutable, and safe to share between threads. */
#pragma once

#include "hbx-language.h"
#include "hbx-source.h"

#define HBX_STRINGS_MAX_SIZE ((guint64) 64 * 1024 * 1024)

typedef struct _HbxStrings HbxStrings;

HbxStrings *hbx_strings_read (const HbxSource *source, HbxLanguage language,
                              GError **error) G_GNUC_WARN_UNUSED_RESULT;
HbxStrings *hbx_strings_ref (HbxStrings *self);
void hbx_strings_unref (HbxStrings *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxStrings, hbx_strings_unref)

/* A table does not name its language, so this is the one that it was read as. */
HbxLanguage hbx_strings_get_language (const HbxStrings *self);
/* UTF-8, or NULL when the table has no such ID. */
char *hbx_strings_dup_text (const HbxStrings *self, guint32 id, HbxEncoding encoding);
