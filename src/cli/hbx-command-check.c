
#include <glib/gi18n.h>

#include "hbx-cli.h"
#include "hbx-edit.h"
#include "hbx-listing.h"
#include "hbx-mesh-rules.h"
#include "hbx-open.h"
#include "hbx-plugin-rules.h"

static char *
describe_place (const HbxContents *contents, const HbxFinding *finding)
{
  g_autofree char *place = NULL;

  if (contents != NULL && contents->mesh != NULL)
    place = hbx_finding_describe_body (finding, contents->mesh);
  else if (contents != NULL && finding->record >= 0)
    place = hbx_finding_describe_part (finding, contents->plugin);
  else
    return g_strdup ("");
  return g_strconcat (place, ": ", NULL);
}

/* @contents is NULL for a setup. */
static void
append_text (GString *out, const char *path, const HbxContents *contents, const GArray *findings)
{
  for (guint i = 0; i < findings->len; i++) {
    const HbxFinding *finding = &g_array_index (findings, HbxFinding, i);
    g_autofree char *place = describe_place (contents, finding);
    g_autofree char *line =
        g_strdup_printf ("%s: %s: %s%s [%s]", finding->plugin != NULL ? finding->plugin : path,
                         _ (hbx_severity_get_name (finding->severity)), place, finding->message,
                         hbx_rule_get_name (finding->rule));

    hbx_cli_append_plain (out, line);
    g_string_append_c (out, '\n');
  }
}

static HbxExit
judge (const GArray *findings)
{
  for (guint i = 0; i < findings->len; i++)
    if (g_array_index (findings, HbxFinding, i).severity <= HBX_SEVERITY_WARNING)
      return HBX_EXIT_FINDINGS;
  return HBX_EXIT_DONE;
}

static HbxExit
check_setup (const HbxArguments *arguments)
{
  g_autoptr (GArray) findings = hbx_setup_check (arguments->setup);
  g_autoptr (GString) out = g_string_new (NULL);

  if (arguments->json)
    hbx_setup_append_json (out, arguments->setup, NULL, findings);
  else
    append_text (out, arguments->setup->options.folder, NULL, findings);
  hbx_cli_write (out->str);
  return judge (findings);
}

static gboolean
names_own_record (const HbxPluginFile *plugin)
{
  const GArray *actors = hbx_plugin_file_get_actors (plugin, &(const GError *){ NULL });

  for (guint i = 0; i < actors->len; i++)
    if (hbx_form_id_get_index (g_array_index (actors, HbxActor, i).body_part_data) >=
        plugin->masters->len)
      return TRUE;
  return FALSE;
}

/* A plugin is worth the reading of its masters only if it has Body Part Data, or should have. */
static GArray *
check_plugin (const HbxContents *contents)
{
  g_autoptr (HbxPluginContext) context = NULL;

  if (contents->plugin->records->len == 0 && !names_own_record (contents->plugin))
    return hbx_findings_new ();
  context = hbx_contents_dup_context (contents);
  return hbx_plugin_check (contents->plugin, context);
}

static HbxExit
check_cb (const HbxArguments *arguments, const HbxInput *input, HbxContents *contents,
          const GArray *items, GString *out)
{
  g_autoptr (GArray) findings = NULL;

  if (contents->plugin != NULL)
    findings = check_plugin (contents);
  else
    findings = hbx_mesh_check (contents->mesh, contents->context.game,
                               hbx_game_data_get_layers (arguments->read.data));

  if (arguments->json) {
    hbx_listing_begin (out, input->path, contents);
    hbx_findings_append_json (out, findings);
    hbx_listing_end (out);
  } else {
    append_text (out, input->path, contents, findings);
  }
  return judge (findings);
}

/* Mends a mesh, and reports what is left. A plugin is only checked. */
static HbxDocument *
fix_cb (const HbxArguments *arguments, HbxBatchOutcome *outcome, gconstpointer edit, GError **error)
{
  const HbxInput *input = outcome->input;
  g_autoptr (HbxDocument) document = NULL;
  g_auto (HbxContents) contents = { 0 };
  g_auto (HbxContents) mended = { 0 };
  g_autoptr (GError) cause = NULL;

  if (!hbx_contents_read (&contents, input, &arguments->read, &cause)) {
    if (hbx_input_is_passed_over (input, cause))
      return NULL;
    if (arguments->json)
      hbx_listing_error (outcome->text, input->path, cause);
    g_propagate_prefixed_error (error, g_steal_pointer (&cause), "%s: ", input->path);
    return NULL;
  }
  if (contents.mesh != NULL)
    document = hbx_document_open_with (input, &arguments->read, error);
  if (document != NULL && !hbx_edit_apply (edit, document, &(HbxEditRun){ 0 }, error))
    g_clear_object (&document);
  if (document != NULL)
    hbx_document_get_contents (document, &mended);
  mended.input = input;
  outcome->status =
      check_cb (arguments, input, document != NULL ? &mended : &contents, NULL, outcome->text);
  if (document == NULL || !(input->named || hbx_document_get_modified (document)))
    return NULL;
  outcome->text_if_failed = g_string_new (NULL);
  check_cb (arguments, input, &contents, NULL, outcome->text_if_failed);
  return g_steal_pointer (&document);
}

static HbxExit
run_fixes (const HbxArguments *arguments)
{
  gboolean chosen[HBX_N_RULES] = { FALSE };
  g_autoptr (GArray) inputs = NULL;
  g_autoptr (HbxEdit) edit = hbx_edit_new ();

  for (GStrv name = arguments->fix; *name != NULL; name++) {
    g_autoptr (GError) error = NULL;
    HbxRule rule;

    if (!hbx_rule_parse (*name, &rule, &error) || !hbx_rule_has_fix (rule, &error))
      return hbx_cli_report (NULL, error);
    chosen[rule] = TRUE;
  }
  /* In the rules' own order, since the later ones go by the filter that the first leaves. */
  for (HbxRule rule = 0; rule < HBX_N_RULES; rule++)
    if (chosen[rule])
      hbx_edit_add_fix (edit, rule, HBX_FIX_FIRST);
  inputs = hbx_cli_collect (arguments);
  return hbx_cli_run_batch (arguments, inputs, fix_cb, edit, NULL);
}

static HbxExit
run (const HbxArguments *arguments)
{
  if (arguments->fix != NULL && hbx_cli_wants_winners (arguments))
    return hbx_cli_fail ("%s", _ ("--fix mends meshes; give a path inside Data, such as meshes"));
  if (arguments->fix != NULL)
    return run_fixes (arguments);
  if (arguments->output != NULL || arguments->in_place || arguments->dry_run)
    return hbx_cli_fail ("%s", _ ("nothing to write; give --fix RULE"));
  return hbx_cli_wants_winners (arguments) ? check_setup (arguments)
                                           : hbx_cli_scan (arguments, check_cb);
}

const HbxCommand hbx_command_check = {
  .name = "check",
  .usage = "PATH… [--fix RULE… (-o OUT | --in-place | --dry-run)]",
  .summary = N_ ("Look for mistakes in meshes and plugins"),
  .examples = "check sample-parts.esp --data .\n"
              "check sample-skeleton.nif --fix copies-differ --dry-run\n"
              "check --setup sample-setup",
  .options = HBX_OPTION_GAME | HBX_OPTION_JSON | HBX_OPTION_DATA | HBX_OPTION_FIX |
             HBX_OPTION_OUTPUT | HBX_OPTION_TARGET | HBX_OPTION_SETUP,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
