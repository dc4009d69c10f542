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

  /* These are for a file of a game setup, whose @relative is its path inside Data. */
  const char *provider; /* the mod or archive that it comes from; interned */
  GPtrArray *hidden;    /* those whose copies it hides, or NULL; interned too */
  gboolean probable;    /* The game may load one of those instead. */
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
/* The input for @member of @archive, which is at @path. */
void hbx_input_init_listed (HbxInput *self, const char *path, HbxArchive *archive, guint member);
void hbx_input_copy (HbxInput *self, const HbxInput *from);
void hbx_input_clear (HbxInput *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxInput, hbx_input_clear)

/* The folder or archive that @relative starts from. */
char *hbx_input_dup_root (const HbxInput *self);
/* For a file of a game setup: its provider, as "Mod" or "Mod (probable)", and those that it hides,
 * between commas. Both are empty for any other file. */
char *hbx_input_describe_provider (const HbxInput *self);
char *hbx_input_describe_hidden (const HbxInput *self);

/* The error does not name the file. */
HbxSource *hbx_input_open (const HbxInput *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Whether @error, from reading it, only says that a file which a search found holds nothing for
 * Hitbox. A file that was named is never passed over. */
gboolean hbx_input_is_passed_over (const HbxInput *self, const GError *error);
