/* What the commands share: options, exit statuses and output. */
#pragma once

#include <glib/gi18n.h>

#include "hbx-batch.h"
#include "hbx-setup-report.h"

/* In rising order, so that the worst of several is their maximum. */
typedef enum {
  HBX_EXIT_DONE,
  HBX_EXIT_FINDINGS, /* check found a problem, or --where matched nothing */
  HBX_EXIT_FAILED,
} HbxExit;

typedef enum {
  HBX_OPTION_GAME = 1 << 0,
  HBX_OPTION_JSON = 1 << 1,
  HBX_OPTION_WHERE = 1 << 2,
  HBX_OPTION_SET = 1 << 3,
  HBX_OPTION_OUTPUT = 1 << 4,
  HBX_OPTION_IN_PLACE = 1 << 5,
  HBX_OPTION_DRY_RUN = 1 << 7,
  HBX_OPTION_DATA = 1 << 6,
  HBX_OPTION_PRESET = 1 << 15,
  HBX_OPTION_FIX = 1 << 8,
  HBX_OPTION_LIKE = 1 << 9,
  HBX_OPTION_SETUP = 1 << 10,
  HBX_OPTION_MERGE = 1 << 11,
  HBX_OPTION_CONFLICTS = 1 << 12,
  HBX_OPTION_WITH_SETUPS = 1 << 13,
  HBX_OPTION_CSV = 1 << 14,
  HBX_OPTION_TARGET = HBX_OPTION_IN_PLACE | HBX_OPTION_DRY_RUN, /* the other choices than -o */
} HbxOption;

typedef struct {
  GStrv operands;      /* never NULL */
  HbxReadOptions read; /* from --game, --language, --encoding and --data */
  gboolean json, csv;
  GStrv where;
  GStrv set;
  char *preset;
  char *like, *like_body, *like_groups;
  GStrv data;
  GStrv fix;
  char *output;
  gboolean in_place;
  gboolean dry_run;
  gboolean merge, conflicts, with_setups;
  HbxSetupOptions setup_options;
  HbxSetup *setup;   /* or NULL */
  guint sheet_games; /* with --csv: see hbx_sheet_new() */
} HbxArguments;

typedef struct {
  const char *name;
  const char *usage;                /* what follows the name */
  const char *summary;              /* untranslated */
  const char *examples;             /* one a line, each without "hitbox-cli" */
  guint options;                    /* HbxOption */
  guint min_operands, max_operands; /* With --setup, none are needed. */
  HbxExit (*run) (const HbxArguments *arguments);
} HbxCommand;

extern const HbxCommand hbx_command_decode;
extern const HbxCommand hbx_command_encode;
extern const HbxCommand hbx_command_list;
extern const HbxCommand hbx_command_edit;
extern const HbxCommand hbx_command_apply;
extern const HbxCommand hbx_command_check;
extern const HbxCommand hbx_command_shapes;
extern const HbxCommand hbx_command_override;
extern const HbxCommand hbx_command_zones;
extern const HbxCommand hbx_command_generate;
extern const HbxCommand hbx_command_undo;
extern const HbxCommand hbx_command_samples;

/* Parses @args, whose first is the command's name, and runs it or prints its help. */
HbxExit hbx_cli_run (const HbxCommand *command, GStrv *args);

/* The HbxInput that the operands stand for. With --setup, they are paths inside Data. */
GArray *hbx_cli_collect (const HbxArguments *arguments);
/* Whether the command is about a setup's winning records. */
static inline gboolean
hbx_cli_wants_winners (const HbxArguments *arguments)
{
  return arguments->setup != NULL && arguments->operands[0] == NULL;
}
/* Refuses keys that records do not have, for such a command. */
gboolean hbx_cli_check_record_keys (const HbxEdit *edit, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Whether -o is given, and is neither a folder nor spelt as one. */
gboolean hbx_cli_output_is_file (const HbxArguments *arguments);
/* Puts the records that @edit selects into the patch that -o names, and edits them there. If it
 * @extends that patch, the records that it has already count as the winners. */
HbxExit hbx_cli_override (const HbxArguments *arguments, const HbxEdit *edit, gboolean extends);

/* As `list` prints it: the record of the item @next, with those of its parts that follow in @items.
 */
void hbx_cli_append_record (GString *out, const GArray *items, guint *next);

/* Output is UTF-8 in any locale. */
void hbx_cli_write (const char *text);
/* One line. Control characters are shown, not obeyed, since names come from strangers' files. */
void hbx_cli_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
void hbx_cli_append_plain (GString *out, const char *text);

/* One line on standard error. Both return HBX_EXIT_FAILED. @path may be NULL. */
HbxExit hbx_cli_fail (const char *format, ...) G_GNUC_PRINTF (1, 2);
HbxExit hbx_cli_report (const char *path, const GError *error);

/* One line on standard error that counts the files done. It appears only on a terminal, and only
 * once the work has gone on for a while. It goes when @done reaches @total. Call it from one thread
 * at a time. */
void hbx_cli_progress (guint done, guint total);

/* The loop of the commands that only read: every file on every core, printed in order. */

/* Appends what is to be printed of one file. @items (HbxItem) are those that --where selects, of
 * which there is at least one, or NULL without it. Runs in several threads at once. */
typedef HbxExit (*HbxDescribeFunc) (const HbxArguments *arguments, const HbxInput *input,
                                    HbxContents *contents, const GArray *items, GString *out);

/* Describes each file of the operands, reports those that cannot be read, and returns the worst
 * status. */
HbxExit hbx_cli_scan (const HbxArguments *arguments, HbxDescribeFunc describe);

/* The same for plugins alone. A mesh that is named is refused, and one that is found passed over.
 */
HbxExit hbx_cli_scan_plugins (const HbxArguments *arguments, HbxDescribeFunc describe);

/* The commands that write: a batch whose TARGET is one of -o OUT, --in-place and --dry-run. */

/* As the "edit" of an HbxBatchJob. It may add what is to be printed, and an HbxExit, to the
 * outcome. */
typedef HbxDocument *(*HbxCliEditFunc) (const HbxArguments *arguments, HbxBatchOutcome *outcome,
                                        gconstpointer data, GError **error);

/* Edits and writes @inputs, says what happened to each, and returns the worst status. @any, which
 * may be NULL, says whether @edit gave any document. */
HbxExit hbx_cli_run_batch (const HbxArguments *arguments, GArray *inputs, HbxCliEditFunc edit,
                           gconstpointer data, gboolean *any);

/* A batch that words its own outcomes. */
typedef struct {
  const HbxArguments *arguments;
  HbxCliEditFunc edit;
  /* Tells of a file that was written, or would be. */
  void (*say) (const HbxArguments *arguments, const HbxBatchOutcome *outcome, gconstpointer data);
  gconstpointer data;
  gboolean any; /* is set if any file was taken */
} HbxCliBatch;

/* Runs it over @inputs, or with NULL undoes @journal, which it takes. After Ctrl+C it stops between
 * two files, and ends the process. */
HbxExit hbx_cli_batch_run (HbxCliBatch *self, GArray *inputs, HbxJournal *journal);

/* Says how far the last batch got, if it was interrupted and that has not been said. */
void hbx_cli_mention_interrupted (void);
