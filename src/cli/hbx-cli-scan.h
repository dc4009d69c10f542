/* The loop of the commands that only read: every file on every core, printed in order. */
#pragma once

#include "hbx-cli.h"

/* Appends what is to be printed of one file. @items (HbxItem) are those that --where selects, of
 * which there is at least one, or NULL without it. Runs in several threads at once. */
typedef HbxExit (*HbxDescribeFunc) (const HbxArguments *arguments, const HbxInput *input,
                                    HbxContents *contents, const GArray *items, GString *out);

/* Describes each file of the operands, reports those that cannot be read, and returns the worst
 * status. */
HbxExit hbx_cli_scan (const HbxArguments *arguments, HbxDescribeFunc describe);
