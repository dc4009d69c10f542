#include <glib/gi18n.h>

#include "hbx-cli.h"

void
hbx_cli_mention_interrupted (void)
{
  g_autoptr (HbxJournal) journal = hbx_journal_open_interrupted (TRUE);
  g_autofree char *description = journal != NULL ? hbx_journal_describe (journal) : NULL;

  if (journal == NULL)
    return;
  hbx_cli_fail (_ ("%s “hitbox-cli undo” takes it back."), description);
  hbx_journal_close (journal, HBX_JOURNAL_MENTIONED);
}

static void
say_cb (const HbxArguments *arguments, const HbxBatchOutcome *outcome, gconstpointer data)
{
  const char *path = outcome->input->path;

  if (!outcome->modified)
    hbx_cli_say (_ ("%s: nothing to change"), path);
  else if (outcome->removes)
    hbx_cli_say (arguments->dry_run ? _ ("%s: would be removed") : _ ("%s: removed"), path);
  else
    hbx_cli_say (arguments->dry_run ? _ ("%s: would be restored") : _ ("%s: restored"), path);
}

/* An interrupted batch may lie below the one that was undone. */
static void
mention_earlier (void)
{
  g_autoptr (HbxJournal) journal = hbx_journal_open_interrupted (FALSE);
  g_autofree char *description = journal != NULL ? hbx_journal_describe (journal) : NULL;

  if (journal != NULL)
    hbx_cli_fail (_ ("%s Another “hitbox-cli undo” takes that back too."), description);
}

static HbxExit
run (const HbxArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  HbxJournal *journal = hbx_journal_open_last (&error);
  g_autofree char *description = journal != NULL ? hbx_journal_describe (journal) : NULL;
  HbxExit status;

  if (journal == NULL) {
    status = hbx_cli_report (NULL, error);
    return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ? HBX_EXIT_FINDINGS : status;
  }
  hbx_cli_say ("%s", description);
  status = hbx_cli_batch_run (&(HbxCliBatch){ arguments, NULL, say_cb }, NULL, journal);
  if (!arguments->dry_run)
    mention_earlier ();
  return status;
}

const HbxCommand hbx_command_undo = {
  .name = "undo",
  .usage = "[--dry-run]",
  .summary = N_ ("Take back the last batch that wrote files, from either program"),
  .examples = "undo --dry-run",
  .options = HBX_OPTION_DRY_RUN,
  .run = run,
};
