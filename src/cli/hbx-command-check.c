#include "hbx-cli-scan.h"
#include "hbx-export.h"
#include "hbx-plugin-rules.h"

static char *
describe_place (const HbxContents *contents, const HbxFinding *finding)
{
  g_autofree char *place = NULL;

  if (contents->plugin == NULL || finding->record < 0)
    return g_strdup ("");
  place = hbx_finding_describe_part (finding, contents->plugin->records, contents->dialect);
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
    findings = hbx_plugin_check_file (contents->plugin, input->path, contents->dialect,
                                      (const char *const *) arguments->data);
  else
    findings = hbx_findings_new ();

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

static HbxExit
run (const HbxArguments *arguments)
{
  return hbx_cli_scan (arguments, check_cb);
}

const HbxCommand hbx_command_check = {
  .name = "check",
  .usage = "PATH…",
  .summary = N_ ("Look for mistakes in meshes and plugins"),
  .examples = "check sample-parts.esp --data .",
  .options = HBX_OPTION_GAME | HBX_OPTION_JSON | HBX_OPTION_DATA,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
