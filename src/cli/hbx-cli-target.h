/* TARGET: where a command's edited files go. One of -o OUT, --in-place and --dry-run. */
#pragma once

#include "hbx-cli.h"
#include "hbx-document.h"
#include "hbx-inputs.h"

typedef struct _HbxTarget HbxTarget;

/* NULL, after a message, unless @arguments choose exactly one. @inputs must outlive it. */
HbxTarget *hbx_target_new (const HbxArguments *arguments, const GArray *inputs);
void hbx_target_free (HbxTarget *self);

/* FALSE for an input that is reached a second time, or is found in the folder written to. */
gboolean hbx_target_wants (HbxTarget *self, const HbxInput *input);
/* Writes @document, which was opened from @input, and says what happened.
 * A dry run lists each change. */
HbxExit hbx_target_write (HbxTarget *self, const HbxInput *input, HbxDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxTarget, hbx_target_free)

/* Saves, with a warning if the version replaced cannot be kept: nobody can be asked, and a script
 * must still work where there is no home folder. */
gboolean hbx_cli_save (HbxDocument *document, const char *output,
                       GError **error) G_GNUC_WARN_UNUSED_RESULT;
