/* Values as people type them, in the window and on the command line alike. Spaces around a value
 * are ignored, and so is the locale. A refusal is HBX_ERROR_VALUE, and leaves the result alone. */
#pragma once

#include "hbx-game.h"

/* The name of @value in one of @game's tables, or NULL when it has none. */
typedef const char *(*HbxNameFunc) (HbxGame game, int value);

/* Decimal, or hexadecimal after 0x. */
gboolean hbx_parse_integer (const char *text, gint64 min, gint64 max, gint64 *value,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* With a decimal point or comma. Refuses what a 32-bit float cannot hold, NaN and infinity. */
gboolean hbx_parse_real (const char *text, double *value, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* true, yes, on or 1; false, no, off or 0. */
gboolean hbx_parse_boolean (const char *text, gboolean *value,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Up to eight hexadecimal digits, with or without 0x, or xEdit's "Name [DEBR:0001B2BF]".
 * "none", "null" and nothing are 0. */
gboolean hbx_parse_form_id (const char *text, guint32 *value,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A mesh's path as a record holds it. A full path, which may be in quotation marks, and one that
 * starts with Meshes or Data lose all up to the Meshes folder. Any other stays as it is. */
char *hbx_parse_model (const char *text, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A number, a name in any case and spacing (also with NifSkope's prefix, as in OL_ANIM_STATIC), or
 * both as Hitbox shows them ("8 Biped"). An unknown name gets a suggestion. */
gboolean hbx_parse_named (const char *text, HbxNameFunc get_name, HbxGame game, int min, int max,
                          gint64 *value, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Whether @text is one of those spellings of @value, whose @name may be NULL. */
gboolean hbx_parse_means (const char *text, gint64 value, const char *name);

/* Refuses @text as none of @names, suggesting the nearest when one is close. Returns FALSE. */
gboolean hbx_parse_fail_unknown (GError **error, const char *text, const char *const *names,
                                 gsize count);

/* The shortest decimal that reads back as @value: "0.1", "2". Returns @buffer. */
const char *hbx_format_float (char buffer[G_ASCII_DTOSTR_BUF_SIZE], float value);

/* "8 Biped", or the bare number when it has no name. */
char *hbx_format_named (HbxNameFunc get_name, HbxGame game, int value);
