/* The files that a list of paths stands for. */
#pragma once

#include <gio/gio.h>

#include "hbx-archive.h"

typedef struct {
  char *path;           /* as typed, followed by the way down from a folder */
  const char *relative; /* the end of @path: from that folder or archive, or else the file's name */
  gboolean named;       /* given itself, and not found in a folder */
  GError *error;        /* for a folder or archive that cannot be searched */
  HbxArchive *archive;  /* NULL for a loose file */
  guint member;
} HbxInput;

/* An array of HbxInput. A folder is searched to any depth for meshes and plugins, in byte order of
 * their names. Links are followed, but no folder is entered twice in one search.
 * An archive that is named gives its meshes, as "ARCHIVE.bsa/folder/name.nif", and such a path
 * names that member. */
GArray *hbx_inputs_collect (const char *const *paths, GCancellable *cancellable);

/* One input for @path, which may name a member, without searching a folder or an archive. */
void hbx_input_init (HbxInput *self, const char *path);
/* The same with the archive and the name apart, where a ".." in it cannot lead to another file. */
void hbx_input_init_member (HbxInput *self, const char *archive, const char *name);
void hbx_input_copy (HbxInput *self, const HbxInput *from);
void hbx_input_clear (HbxInput *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxInput, hbx_input_clear)

/* The error does not name the file. */
HbxSource *hbx_input_open (const HbxInput *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Whether @error, from reading it, only says that a file which a search found holds nothing for
 * Hitbox. A file that was named is never passed over. */
gboolean hbx_input_is_passed_over (const HbxInput *self, const GError *error);
