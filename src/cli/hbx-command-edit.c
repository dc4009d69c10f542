

#include "hbx-cli.h"
#include "hbx-edit.h"
#include "hbx-error.h"
#include "hbx-open.h"
#include "hbx-physics.h"

static HbxDocument *
edit_cb (const HbxArguments *arguments, HbxBatchOutcome *outcome, gconstpointer edit,
         GError **error)
{
  const HbxInput *input = outcome->input;
  g_autoptr (HbxDocument) document = NULL;
  HbxEditRun run = { 0 };

  if (!input->named && input->error == NULL &&
      !hbx_edit_seeks (edit, hbx_file_kind_from_name (input->path)))
    return NULL;
  document = hbx_document_open_with (input, &arguments->read, error);
  if (document == NULL && hbx_input_is_passed_over (input, *error))
    g_clear_error (error);
  if (document == NULL)
    return NULL;
  if (hbx_edit_check_kind (edit, hbx_document_get_kind (document), error) &&
      hbx_edit_apply (edit, document, &run, error))
    return run.n_matched > 0 ? g_steal_pointer (&document) : NULL;
  hbx_fail_in_file (error, input->path);
  return NULL;
}

static HbxExit
run (const HbxArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxEdit) edit = hbx_edit_parse ((const char *const *) arguments->where,
                                             (const char *const *) arguments->set, &error);
  g_autoptr (GArray) inputs = NULL;
  gboolean matched = FALSE;
  HbxPreset preset;
  HbxExit status;

  if (edit != NULL && arguments->preset != NULL) {
    if (!hbx_preset_parse (arguments->preset, &preset, &error))
      return hbx_cli_report ("--preset", error);
    /* It goes first, so that --set preset=… has the last word. */
    g_array_prepend_vals (
        edit->operations,
        &(HbxTerm){ g_strdup ("preset"), HBX_OP_SET, g_strdup (hbx_preset_get_id (preset)) }, 1);
  }
  if (edit == NULL || !hbx_edit_check_keys (edit, &error))
    return hbx_cli_report (NULL, error);
  if (edit->operations->len == 0)
    return hbx_cli_fail ("%s", _ ("nothing to set; give --set FIELD=VALUE or --preset NAME"));
  inputs = hbx_inputs_collect ((const char *const *) arguments->operands, NULL);
  status = hbx_cli_run_batch (arguments, inputs, edit_cb, edit, &matched);
  if (status != HBX_EXIT_DONE || matched)
    return status;
  hbx_cli_fail ("%s", _ ("nothing matched, and nothing was written"));
  return HBX_EXIT_FINDINGS;
}

const HbxCommand hbx_command_edit = {
  .name = "edit",
  .usage = "PATH… [--set FIELD=VALUE]… [--preset NAME] (-o OUT | --in-place | --dry-run)",
  .summary = N_ ("Change fields of bodies or body parts"),
  .examples =
      "edit sample-scene.nif --where node=Rock --set layer=Props -o rock.nif\n"
      "edit sample-scene.nif --where slot=shape --where layer=Stairs --set layer=1 --dry-run\n"
      "edit sample-scene.nif --where node=Rock --preset clutter --set mass=8 -o loose.nif\n"
      "edit sample-parts.esp --where name=Head --set damage_multiplier=1.5 --in-place",
  .options = HBX_OPTION_GAME | HBX_OPTION_WHERE | HBX_OPTION_SET | HBX_OPTION_PRESET |
             HBX_OPTION_OUTPUT | HBX_OPTION_TARGET | HBX_OPTION_DATA,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
