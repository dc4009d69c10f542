/* A program's arguments, messages and standard streams, all UTF-8 on Windows too. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* main()'s arguments. The first is always there, and on Windows is the program's whole path. There
 * * and ? are expanded, as a shell would, and the standard streams stop changing line ends. */
GStrv hbx_process_start (int argc, char **argv);

/* Respells *@path, a typed path or NULL, if names joined to it would lead elsewhere. */
void hbx_process_mend_path (char **path);

/* As bindtextdomain(). */
void hbx_process_bind_messages (const char *domain, const char *folder);

/* As fputs(). @text holds whole characters. */
void hbx_process_print (FILE *stream, const char *text);
