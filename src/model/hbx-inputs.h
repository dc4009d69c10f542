/* The files that a list of paths stands for. */
#pragma once

#include <gio/gio.h>

#include "hbx-source.h"

typedef struct {
  char *path;           /* as typed, followed by the way down from a folder */
  const char *relative; /* the end of @path: from that folder, or else the file's name */
  gboolean named;       /* given itself, and not found in a folder */
  GError *error;        /* for a folder that cannot be searched */
} HbxInput;

/* An array of HbxInput. A folder is searched to any depth for meshes and plugins, in byte order of
 * their names. Links are followed, but no folder is entered twice in one search. */
GArray *hbx_inputs_collect (const char *const *paths, GCancellable *cancellable);

/* The error does not name the file. */
HbxSource *hbx_input_open (const HbxInput *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
