
#include <glib/gi18n.h>

#include "hbx-cli.h"

typedef struct {
  const HbxArguments *arguments;
  HbxCliEditFunc edit;
  gconstpointer data;
  guint total;
  HbxExit worst;
  gboolean any;
} Run;

void
hbx_cli_warn_unkept (const GError *warning)
{
  if (warning != NULL)
    hbx_cli_fail (_ ("warning: %s; saved all the same"), warning->message);
}

static HbxDocument *
edit_cb (HbxBatchOutcome *outcome, gpointer data, GError **error)
{
  const Run *run = data;

  return run->edit (run->arguments, outcome, run->data, error);
}

static void
say_outcome (const HbxArguments *arguments, const HbxBatchOutcome *outcome)
{
  const char *path = outcome->input->path;

  if (outcome->output != NULL)
    hbx_cli_say (outcome->modified ? _ ("%s: written to %s") : _ ("%s: copied unchanged to %s"),
                 path, outcome->output);
  else if (!outcome->modified)
    hbx_cli_say (_ ("%s: nothing to change"), path);
  else
    hbx_cli_say (arguments->dry_run ? _ ("%s: would change") : _ ("%s: changed"), path);
  for (guint i = 0; outcome->lines != NULL && i < outcome->lines->len; i++) {
    const HbxPreviewLine *line = &g_array_index (outcome->lines, HbxPreviewLine, i);

    hbx_cli_say ("  %s: %s: %s → %s", line->subject, line->field, line->before, line->after);
  }
}

static void
report_cb (const HbxBatchOutcome *outcome, gpointer data)
{
  Run *run = data;

  hbx_cli_warn_unkept (outcome->warning);
  if (outcome->error != NULL)
    run->worst = hbx_cli_report (NULL, outcome->error);
  else if (outcome->taken && !run->arguments->json)
    say_outcome (run->arguments, outcome);
  hbx_cli_write ((outcome->error != NULL && outcome->text_if_failed != NULL
                      ? outcome->text_if_failed
                      : outcome->text)
                     ->str);
  run->worst = MAX (run->worst, (HbxExit) outcome->status);
  run->any |= outcome->taken;
  hbx_cli_progress (outcome->index + 1, run->total);
}

HbxExit
hbx_cli_run_batch (const HbxArguments *arguments, GArray *inputs, HbxCliEditFunc edit,
                   gconstpointer data, gboolean *any)
{
  const char *output = arguments->output;
  Run run = { arguments, edit, data, inputs->len };
  HbxBatchJob job = { edit_cb, report_cb, &run, NULL, output };
  g_autoptr (HbxBatch) batch = NULL;

  if ((output != NULL) + arguments->in_place + arguments->dry_run != 1 ||
      (output != NULL && *output == '\0'))
    return hbx_cli_fail ("%s",
                         _ ("say where to write, with one of -o OUT, --in-place and --dry-run"));
  job.to_file = output != NULL && inputs->len == 1 && g_array_index (inputs, HbxInput, 0).named &&
                !g_file_test (output, G_FILE_TEST_IS_DIR) &&
                !G_IS_DIR_SEPARATOR (output[strlen (output) - 1]);
  batch = hbx_batch_new (inputs, &job);
  hbx_batch_run (batch, arguments->dry_run ? HBX_BATCH_PLAN : HBX_BATCH_WRITE, NULL);
  if (any != NULL)
    *any = run.any;
  return run.worst;
}
