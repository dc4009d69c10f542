
#include <glib/gi18n.h>

#include "hbx-cli.h"
#include "hbx-import.h"
#include "hbx-open.h"

static HbxDocument *
apply_cb (const HbxArguments *arguments, HbxBatchOutcome *outcome, gconstpointer data,
          GError **error)
{
  const char *source = g_str_equal (arguments->operands[1], "-") ? NULL : arguments->operands[1];
  g_autoptr (HbxDocument) document =
      hbx_document_open_with (outcome->input, &arguments->read, error);
  g_autoptr (HbxImport) import = NULL;

  if (document == NULL)
    return NULL;
  import = hbx_import_read (source, outcome->input->path, error);
  if (import != NULL && hbx_import_apply (import, document, error))
    return g_steal_pointer (&document);
  g_prefix_error (error, "%s: ", source != NULL ? source : _ ("standard input"));
  return NULL;
}

static HbxExit
run (const HbxArguments *arguments)
{
  const char *const paths[] = { arguments->operands[0], NULL };
  g_autoptr (GArray) inputs = hbx_inputs_collect (paths, NULL);
  const HbxInput *input = inputs->len == 1 ? &g_array_index (inputs, HbxInput, 0) : NULL;

  if (input != NULL && input->error != NULL)
    return hbx_cli_report (input->path, input->error);
  if (input == NULL || !input->named)
    return hbx_cli_fail (_ ("%s: apply takes one mesh or plugin, not a folder or an archive"),
                         paths[0]);
  return hbx_cli_run_batch (arguments, inputs, apply_cb, NULL, NULL);
}

const HbxCommand hbx_command_apply = {
  .name = "apply",
  .usage = "FILE (EDITS.json | EDITS.csv) (-o OUT | --in-place | --dry-run)",
  .summary = N_ ("Write the values that were edited in the output of list --json or --csv"),
  .examples = "apply sample-parts.esp edits.json -o edited.esp",
  .options = HBX_OPTION_GAME | HBX_OPTION_OUTPUT | HBX_OPTION_TARGET | HBX_OPTION_DATA,
  .min_operands = 2,
  .max_operands = 2,
  .run = run,
};
