/* The commands that write: a batch whose TARGET is one of -o OUT, --in-place and --dry-run. */
#pragma once

#include "hbx-batch.h"
#include "hbx-cli.h"
#include "hbx-document.h"

/* As the "edit" of an HbxBatchJob. It may add what is to be printed, and an HbxExit, to the
 * outcome. */
typedef HbxDocument *(*HbxCliEditFunc) (const HbxArguments *arguments, HbxBatchOutcome *outcome,
                                        gconstpointer data, GError **error);

/* Edits and writes @inputs, says what happened to each, and returns the worst status. @any, which
 * may be NULL, says whether @edit gave any document. */
HbxExit hbx_cli_run_batch (const HbxArguments *arguments, GArray *inputs, HbxCliEditFunc edit,
                           gconstpointer data, gboolean *any);

/* Says that a save could not keep the version that it replaced. @warning may be NULL. */
void hbx_cli_warn_unkept (const GError *warning);
