/* Making a record's form IDs and text mean in one plugin what they did in another. Masters may
 * be added: call these within a step, and drop that on an error. */
#pragma once

#include "hbx-plugin-document.h"

gboolean hbx_translate_check_game (HbxPluginDocument *target, const HbxPluginFile *source,
                                   GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Changes @bptd, a copy of what is in @source. */
gboolean hbx_translate_bptd (HbxPluginDocument *target, HbxPluginFile *source, HbxBptd *bptd,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A translated copy of @version, without its version control data. */
HbxBptd *hbx_translate_dup_override (HbxPluginDocument *target, HbxVersion version,
                                     GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A text field that is present, as UTF-8. Refuses a localized name that no table holds. */
char *hbx_translate_dup_text (HbxVersion from, int part, const HbxField *field,
                              GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Only adds the masters that translating @bptd would. Once that is done for several records, none
 * of them shifts the form IDs of another. */
gboolean hbx_translate_add_masters (HbxPluginDocument *target, HbxPluginFile *source,
                                    const HbxBptd *bptd, GError **error) G_GNUC_WARN_UNUSED_RESULT;
