/* Telling files apart: by content for a named file, by name while searching a folder. */
#pragma once

#include "hbx-source.h"

typedef enum {
  HBX_FILE_NONE,
  HBX_FILE_MESH,
  HBX_FILE_PLUGIN,
  HBX_FILE_ARCHIVE,
} HbxFileKind;

/* Returns HBX_FILE_NONE with @error set for anything else. Other games' files count as their
 * kind, so that their codecs can name the game. */
HbxFileKind hbx_file_kind_detect (const HbxSource *source, GError **error);

/* The same, where only a mesh or a plugin will do. */
HbxFileKind hbx_file_kind_detect_editable (const HbxSource *source, GError **error);
/* The first for a path, with no error. */
HbxFileKind hbx_file_kind_of_path (const char *path);

/* By .nif, .esp, .esm, .esl, .bsa or .ba2 in any letter case. A plugin may then have .ghost. */
HbxFileKind hbx_file_kind_from_name (const char *name);

/* @path, with an extension added if it has none; the end of "Patch v1.2" is not one. That is .nif
 * or .esp, but a plugin whose name was @former stays an .esm or .esl. */
char *hbx_file_kind_complete_name (HbxFileKind kind, const char *path, const char *former);
