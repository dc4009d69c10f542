
#include <glib/gi18n.h>

#include "hbx-cli-progress.h"
#include "hbx-cli-scan.h"
#include "hbx-cli-target.h"
#include "hbx-export.h"
#include "hbx-mesh-fixes.h"
#include "hbx-mesh-rules.h"
#include "hbx-plugin-rules.h"

static char *
describe_place (const HbxContents *contents, const HbxFinding *finding)
{
  g_autofree char *place = NULL;

  if (contents->mesh != NULL)
    place = hbx_finding_describe_body (finding, contents->mesh);
  else if (finding->record >= 0)
    place = hbx_finding_describe_part (finding, contents->plugin->records, contents->context);
  else
    return g_strdup ("");
  return g_strconcat (place, ": ", NULL);
}

static void
append_text (GString *out, const char *path, const HbxContents *contents, const GArray *findings)
{
  for (guint i = 0; i < findings->len; i++) {
    const HbxFinding *finding = &g_array_index (findings, HbxFinding, i);
    g_autofree char *place = describe_place (contents, finding);
    g_autofree char *line =
        g_strdup_printf ("%s: %s: %s%s [%s]", path, _ (hbx_severity_get_name (finding->severity)),
                         place, finding->message, hbx_rule_get_name (finding->rule));

    hbx_cli_append_plain (out, line);
    g_string_append_c (out, '\n');
  }
}

static HbxExit
check_cb (const HbxArguments *arguments, const HbxInput *input, const HbxContents *contents,
          GString *out)
{
  g_autoptr (GArray) findings = NULL;

  if (contents->plugin != NULL)
    findings = hbx_plugin_check_file (contents->plugin, input->path, contents->context,
                                      (const char *const *) arguments->data);
  else
    findings = hbx_mesh_check (contents->mesh, contents->game);

  if (arguments->json) {
    hbx_export_begin (out, input->path, contents);
    hbx_findings_append_json (out, findings);
    hbx_export_end (out);
  } else {
    append_text (out, input->path, contents, findings);
  }
  for (guint i = 0; i < findings->len; i++)
    if (g_array_index (findings, HbxFinding, i).severity <= HBX_SEVERITY_WARNING)
      return HBX_EXIT_FINDINGS;
  return HBX_EXIT_DONE;
}

/* Mends and writes one mesh, which then takes the place of the one in @contents. */
static HbxExit
fix_mesh (const HbxArguments *arguments, const gboolean *chosen, HbxTarget *target,
          const HbxInput *input, HbxContents *contents)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxDocument) document = hbx_cli_open (arguments, input, &error);

  if (document == NULL)
    return hbx_cli_report (NULL, error);
  if (!HBX_IS_MESH_DOCUMENT (document))
    return hbx_cli_fail (_ ("%s: the file changed while it was being checked"), input->path);
  /* In the rules' own order, since the later ones go by the filter that the first leaves. */
  for (HbxRule rule = 0; rule < HBX_N_RULES; rule++)
    if (chosen[rule])
      hbx_mesh_document_fix (HBX_MESH_DOCUMENT (document), rule, HBX_FIX_FIRST, NULL);
  if ((input->named || hbx_document_get_modified (document)) &&
      hbx_target_write (target, input, document) != HBX_EXIT_DONE)
    return HBX_EXIT_FAILED;
  hbx_mesh_unref (contents->mesh);
  contents->mesh = hbx_mesh_ref (hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document)));
  return HBX_EXIT_DONE;
}

static HbxExit
fix_file (const HbxArguments *arguments, const gboolean *chosen, HbxTarget *target,
          const HbxInput *input)
{
  g_autoptr (GString) out = g_string_new (NULL);
  g_auto (HbxContents) contents = { 0 };
  g_autoptr (GError) error = NULL;
  HbxExit written = HBX_EXIT_DONE, found;

  if (!hbx_target_wants (target, input))
    return HBX_EXIT_DONE;

  if (hbx_cli_read (arguments, input, &contents, &error)) {
    if (contents.mesh != NULL)
      written = fix_mesh (arguments, chosen, target, input, &contents);
    found = check_cb (arguments, input, &contents, out);
  } else if (hbx_input_is_passed_over (input, error)) {
    found = HBX_EXIT_DONE;
  } else {
    found = hbx_cli_report (input->path, error);
    if (arguments->json)
      hbx_export_error (out, input->path, error);
  }
  hbx_cli_write (out->str);
  return MAX (written, found);
}

static HbxExit
run_fixes (const HbxArguments *arguments)
{
  gboolean chosen[HBX_N_RULES] = { FALSE };
  g_autoptr (GArray) inputs = NULL;
  g_autoptr (HbxTarget) target = NULL;
  HbxExit worst = HBX_EXIT_DONE;

  for (GStrv name = arguments->fix; *name != NULL; name++) {
    g_autoptr (GError) error = NULL;
    HbxRule rule;

    if (!hbx_rule_parse (*name, &rule, &error) || !hbx_rule_has_fix (rule, &error))
      return hbx_cli_report (NULL, error);
    chosen[rule] = TRUE;
  }
  inputs = hbx_inputs_collect ((const char *const *) arguments->operands, NULL);
  target = hbx_target_new (arguments, inputs);
  if (target == NULL)
    return HBX_EXIT_FAILED;
  for (guint i = 0; i < inputs->len; i++) {
    HbxExit status = fix_file (arguments, chosen, target, &g_array_index (inputs, HbxInput, i));

    worst = MAX (worst, status);
    hbx_cli_progress (i + 1, inputs->len);
  }
  return worst;
}

static HbxExit
run (const HbxArguments *arguments)
{
  if (arguments->fix != NULL)
    return run_fixes (arguments);
  if (arguments->output != NULL || arguments->in_place || arguments->dry_run)
    return hbx_cli_fail ("%s", _ ("nothing to write; give --fix RULE"));
  return hbx_cli_scan (arguments, check_cb);
}

const HbxCommand hbx_command_check = {
  .name = "check",
  .usage = "PATH… [--fix RULE… (-o OUT | --in-place | --dry-run)]",
  .summary = N_ ("Look for mistakes in meshes and plugins"),
  .examples = "check sample-parts.esp --data .\n"
              "check sample-skeleton.nif --fix copies-differ --dry-run",
  .options = HBX_OPTION_GAME | HBX_OPTION_JSON | HBX_OPTION_DATA | HBX_OPTION_FIX |
             HBX_OPTION_OUTPUT | HBX_OPTION_TARGET,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
