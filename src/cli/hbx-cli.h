/* What the commands share: options, exit statuses and output. */
#pragma once

#include <glib/gi18n.h>

#include "hbx-contents.h"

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
  HBX_OPTION_TARGET = 1 << 5, /* --in-place and --dry-run, as other choices than -o */
  HBX_OPTION_DATA = 1 << 6,
  HBX_OPTION_PRESET = 1 << 12,
  HBX_OPTION_FIX = 1 << 8,
} HbxOption;

typedef struct {
  GStrv operands;      /* never NULL */
  HbxReadOptions read; /* from --game, --language, --encoding and --data */
  gboolean json;
  GStrv where;
  GStrv set;
  char *preset;
  GStrv data;
  GStrv fix;
  char *output;
  gboolean in_place;
  gboolean dry_run;
} HbxArguments;

typedef struct {
  const char *name;
  const char *usage;    /* what follows the name */
  const char *summary;  /* untranslated */
  const char *examples; /* one a line, each without "hitbox-cli" */
  guint options;        /* HbxOption */
  guint min_operands, max_operands;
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
extern const HbxCommand hbx_command_samples;

/* Parses @args, whose first is the command's name, and runs it or prints its help. */
HbxExit hbx_cli_run (const HbxCommand *command, GStrv *args);

/* Output is UTF-8 in any locale. */
void hbx_cli_write (const char *text);
/* One line. Control characters are shown, not obeyed, since names come from strangers' files. */
void hbx_cli_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
void hbx_cli_append_plain (GString *out, const char *text);

/* One line on standard error. Both return HBX_EXIT_FAILED. @path may be NULL. */
HbxExit hbx_cli_fail (const char *format, ...) G_GNUC_PRINTF (1, 2);
HbxExit hbx_cli_report (const char *path, const GError *error);
