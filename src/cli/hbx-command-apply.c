
#include <glib/gi18n.h>

#include "hbx-apply.h"
#include "hbx-cli-target.h"

#if HBX_HAVE_JSON
static HbxExit
apply (const HbxArguments *arguments, const HbxInput *input, HbxTarget *target)
{
  const char *source = g_str_equal (arguments->operands[1], "-") ? NULL : arguments->operands[1];
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxDocument) document = hbx_cli_open (arguments, input, &error);
  g_autoptr (HbxJsonListing) listing = NULL;

  if (document == NULL)
    return hbx_cli_report (NULL, error);
  listing = hbx_json_listing_read (source, input->path, &error);
  if (listing == NULL || !hbx_document_apply_listing (document, listing, &error))
    return hbx_cli_report (source != NULL ? source : _ ("standard input"), error);
  return hbx_target_write (target, input, document);
}

static HbxExit
run (const HbxArguments *arguments)
{
  const char *const paths[] = { arguments->operands[0], NULL };
  g_autoptr (GArray) inputs = hbx_inputs_collect (paths, NULL);
  const HbxInput *input = inputs->len == 1 ? &g_array_index (inputs, HbxInput, 0) : NULL;
  g_autoptr (HbxTarget) target = NULL;

  if (input != NULL && input->error != NULL)
    return hbx_cli_report (input->path, input->error);
  if (input == NULL || !input->named)
    return hbx_cli_fail (_ ("%s: apply takes one mesh or plugin, not a folder or an archive"),
                         paths[0]);
  target = hbx_target_new (arguments, inputs);
  return target != NULL ? apply (arguments, input, target) : HBX_EXIT_FAILED;
}
#else
static HbxExit
run (const HbxArguments *arguments)
{
  return hbx_cli_fail ("%s", _ ("this build cannot read JSON, since it was made without json-glib; "
                                "use “hitbox-cli edit”"));
}
#endif

const HbxCommand hbx_command_apply = {
  .name = "apply",
  .usage = "FILE EDITS.json (-o OUT | --in-place | --dry-run)",
  .summary = N_ ("Write the values that were edited in the output of list --json"),
  .examples = "apply sample-parts.esp edits.json -o edited.esp",
  .options = HBX_OPTION_GAME | HBX_OPTION_OUTPUT | HBX_OPTION_TARGET | HBX_OPTION_DATA,
  .min_operands = 2,
  .max_operands = 2,
  .run = run,
};
