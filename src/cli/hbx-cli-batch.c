#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>

#include "hbx-cli.h"

typedef struct {
  HbxCliBatch *batch;
  GCancellable *cancellable;
  guint done, total;
  HbxExit worst;
} Run;

static volatile sig_atomic_t interruption;

/* A second Ctrl+C ends the process at once. A closed pipe signals at every write. */
static void
interrupted_cb (int number)
{
  interruption = number;
  signal (number, number == SIGINT ? SIG_DFL : interrupted_cb);
}

static void
catch_interruptions (void)
{
  static const int numbers[] = { SIGINT, SIGTERM,
#ifdef SIGPIPE
                                 SIGHUP, SIGPIPE
#endif
  };
  static gsize caught;

  if (!g_once_init_enter (&caught))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (signal (numbers[i], interrupted_cb) == SIG_IGN)
      signal (numbers[i], SIG_IGN);
  g_once_init_leave (&caught, 1);
}

/* Signals are caught only from the first file on, so that one still ends a wait for the input. */
static void
heed_interruptions (const Run *run)
{
  if (run->batch->arguments->dry_run)
    return;
  catch_interruptions ();
  if (interruption != 0)
    g_cancellable_cancel (run->cancellable);
}

static HbxDocument *
edit_cb (HbxBatchOutcome *outcome, gpointer data, GError **error)
{
  const Run *run = data;
  HbxDocument *document =
      run->batch->edit (run->batch->arguments, outcome, run->batch->data, error);

  heed_interruptions (run);
  return document;
}

static void
report_cb (const HbxBatchOutcome *outcome, gpointer data)
{
  Run *run = data;

  if (outcome->error != NULL)
    run->worst = hbx_cli_report (NULL, outcome->error);
  else if (outcome->taken)
    run->batch->say (run->batch->arguments, outcome, run->batch->data);
  hbx_cli_write ((outcome->error != NULL && outcome->text_if_failed != NULL
                      ? outcome->text_if_failed
                      : outcome->text)
                     ->str);
  if (!run->batch->arguments->dry_run)
    fflush (stdout);
  run->worst = MAX (run->worst, (HbxExit) outcome->status);
  run->batch->any |= outcome->taken;
  hbx_cli_progress (++run->done, run->total);
  heed_interruptions (run);
}

static void
warn_cb (const char *message, gpointer data)
{
  hbx_cli_fail (_ ("warning: %s"), message);
}

gboolean
hbx_cli_output_is_file (const HbxArguments *arguments)
{
  const char *output = arguments->output;

  return output != NULL && *output != '\0' && !G_IS_DIR_SEPARATOR (output[strlen (output) - 1]) &&
         !g_file_test (output, G_FILE_TEST_IS_DIR);
}

static gboolean
writes_to_file (const HbxArguments *arguments, const GArray *inputs)
{
  /* With a setup it is a mod's folder, unless it is named as a mesh or a plugin. */
  return hbx_cli_output_is_file (arguments) &&
         (arguments->setup == NULL ||
          hbx_file_kind_from_name (arguments->output) != HBX_FILE_NONE) &&
         inputs->len == 1 && g_array_index (inputs, HbxInput, 0).named;
}

HbxExit
hbx_cli_batch_run (HbxCliBatch *self, GArray *inputs, HbxJournal *journal)
{
  const char *output = self->arguments->output;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Run run = { self, cancellable, 0, (journal != NULL ? journal->entries : inputs)->len };
  HbxBatchJob job = { edit_cb, report_cb,
                      &run,    NULL,
                      output,  journal == NULL && writes_to_file (self->arguments, inputs),
                      warn_cb };
  g_autoptr (HbxBatch) batch =
      journal == NULL ? hbx_batch_new (inputs, &job) : hbx_batch_new_undo (journal, &job);

  if (journal != NULL)
    heed_interruptions (&run);
  hbx_batch_run (batch, self->arguments->dry_run ? HBX_BATCH_PLAN : HBX_BATCH_WRITE, cancellable);
  if (interruption == 0)
    return run.worst;
  if (run.done < run.total)
    hbx_cli_fail (journal != NULL ? _ ("stopped after %u of %u files; “hitbox-cli undo” goes on")
                  : hbx_batch_get_report (batch)->written->len > 0
                      ? _ ("stopped after %u of %u files; “hitbox-cli undo” takes them back")
                      : _ ("stopped after %u of %u files, and nothing was written"),
                  run.done, run.total);
  /* A shell ends its loop only if the command dies of the signal. */
  signal (interruption, SIG_DFL);
  raise (interruption);
  return HBX_EXIT_FAILED;
}

static void
say_outcome (const HbxArguments *arguments, const HbxBatchOutcome *outcome, gconstpointer data)
{
  const char *path = outcome->input->path;

  if (arguments->json)
    return;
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

HbxExit
hbx_cli_run_batch (const HbxArguments *arguments, GArray *inputs, HbxCliEditFunc edit,
                   gconstpointer data, gboolean *any)
{
  const char *output = arguments->output;
  HbxCliBatch batch = { arguments, edit, say_outcome, data };
  HbxExit status;

  if ((output != NULL) + arguments->in_place + arguments->dry_run != 1 ||
      (output != NULL && *output == '\0'))
    return hbx_cli_fail ("%s",
                         _ ("say where to write, with one of -o OUT, --in-place and --dry-run"));
  status = hbx_cli_batch_run (&batch, inputs, NULL);
  if (any != NULL)
    *any = batch.any;
  return status;
}
