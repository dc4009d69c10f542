/* The directory of a BSA archive of version 103, 104 or 105. */
#pragma once

#include "hbx-directory.h"

/* Adds to @directory, whose lists exist. Any other file is refused with the reason. */
gboolean hbx_bsa_read (HbxDirectory *directory, const HbxSource *source,
                       GError **error) G_GNUC_WARN_UNUSED_RESULT;
