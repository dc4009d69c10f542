/* The one error domain. Messages are translated, and read "file: place: cause". */
#pragma once

#include <glib.h>
/* Every message is translated. */
#include <glib/gi18n.h>

#define HBX_ERROR (hbx_error_quark ())

typedef enum {
  HBX_ERROR_DAMAGED,     /* the bytes contradict the format */
  HBX_ERROR_UNSUPPORTED, /* a sound file of a game or kind that is not handled */
  HBX_ERROR_IRRELEVANT,  /* the same, of a kind that cannot hold what Hitbox edits */
  HBX_ERROR_LIMIT,       /* past a stated cap on size, count or depth */
  HBX_ERROR_VALUE,       /* typed or imported input was refused */
  HBX_ERROR_CHANGED,     /* another program changed the file since it was read */
} HbxError;

GQuark hbx_error_quark (void);

/* Sets @error and returns FALSE, for `return hbx_fail (…)`. */
gboolean hbx_fail (GError **error, HbxError code, const char *format, ...) G_GNUC_PRINTF (3, 4);

/* Sets a G_FILE_ERROR reading "@action: the system's words for @errnum", and returns FALSE. */
gboolean hbx_fail_errno (GError **error, int errnum, const char *action);

/* Puts the name of the file at @path before @error, if that is set, and returns FALSE. */
gboolean hbx_fail_in_file (GError **error, const char *path);
