/* The directory of a BA2 archive of version 1, 7 or 8. One of textures counts as empty. */
#pragma once

#include "hbx-directory.h"

#define HBX_BA2_SIGNATURE "BTDX"

/* Adds to @directory, whose lists exist. @source starts with the signature. */
gboolean hbx_ba2_read (HbxDirectory *directory, const HbxSource *source,
                       GError **error) G_GNUC_WARN_UNUSED_RESULT;
