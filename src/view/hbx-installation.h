/* Finding the program's own files, whether it is installed or runs where it was built.
 * @build is what hbx_installation_find_build() returned. */
#pragma once

#include <gio/gio.h>

/* The build folder that @program, as in argv[0], lies in; NULL for an installed program. */
char *hbx_installation_find_build (const char *program);

void hbx_installation_bind_translations (const char *build);

/* The settings live in a key file in the user's configuration folder, so that they need neither a
 * session bus nor the Windows registry. */
GSettings *hbx_installation_open_settings (const char *build,
                                           GError **error) G_GNUC_WARN_UNUSED_RESULT;
