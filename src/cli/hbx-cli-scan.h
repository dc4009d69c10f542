/* The loop of the commands that only read: every file on every core, printed in order. */
#pragma once

#include "hbx-cli.h"

/* Appends what is to be printed of one file. Runs in several threads at once. */
typedef HbxExit (*HbxDescribeFunc) (const HbxArguments *arguments, const HbxInput *input,
                                    const HbxContents *contents, GString *out);

/* Describes each file of the operands, reports those that cannot be read, and returns the worst
 * status. */
HbxExit hbx_cli_scan (const HbxArguments *arguments, HbxDescribeFunc describe);
