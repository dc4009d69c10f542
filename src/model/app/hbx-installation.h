/* Finding the programs' own files, whether they are installed, were moved after that with their
 * whole prefix, or run where they were built. @root is what hbx_installation_find_root() returned.
 */
#pragma once

#include <gio/gio.h>

/* The build folder that @program, as in argv[0], lies in, or else the folder that holds it. NULL if
 * it cannot be found; the folders that the build was configured with are then used. */
char *hbx_installation_find_root (const char *program);

void hbx_installation_bind_translations (const char *root);

/* The manual's first page, as HTML. */
char *hbx_installation_find_manual (const char *root);

/* The settings live in a key file in the user's configuration folder, so that they need neither a
 * session bus nor the Windows registry. */
GSettings *hbx_installation_open_settings (const char *root,
                                           GError **error) G_GNUC_WARN_UNUSED_RESULT;
