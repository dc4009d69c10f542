/* Text in game files, which do not name their encoding, and names as people type them. */
#pragma once

#include <glib.h>

typedef enum {
  HBX_ENCODING_USUAL = -1, /* as an argument: go by the game and the language */
  HBX_ENCODING_1252,
  HBX_ENCODING_1250,
  HBX_ENCODING_1251,
  HBX_ENCODING_UTF8,
  HBX_N_ENCODINGS,
} HbxEncoding;

/* Takes "UTF-8", "Windows-1252", or just "1252" or "cp1252", in any case and spacing. */
gboolean hbx_encoding_parse (const char *text, HbxEncoding *encoding,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* "Windows-1252". */
const char *hbx_encoding_get_name (HbxEncoding encoding);

/* UTF-8 for the bytes up to the first zero. Never fails: what is not valid UTF-8 in a UTF-8 file
 * is read as Windows-1252. */
char *hbx_text_decode (const void *data, gsize size, HbxEncoding encoding);

/* A zero-terminated string in @encoding, or NULL with an error that names the first character
 * which the encoding cannot hold. */
char *hbx_text_encode (const char *text, HbxEncoding encoding,
                       GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Whether @character acts rather than shows: a control, a line break or a change of direction. */
gboolean hbx_text_is_control (gunichar character);

/* @text, which is UTF-8, with a space for each of those: one line that reads in its own order. */
char *hbx_text_flatten (const char *text);

/* Cuts a name, in place, to a length that can be repeated on every line of a report. Returns it. */
char *hbx_text_shorten (char *name);

/* A local date and time for people, from microseconds since 1970. */
char *hbx_text_format_time (gint64 time);

/* Equal but for ASCII case, spaces and punctuation: "anim static" and "AnimStatic". */
gboolean hbx_text_same_name (const char *a, const char *b);

/* Whether all of @text fits @pattern in any letter case, where only '*' is special. */
gboolean hbx_text_matches (const char *pattern, const char *text);

/* The candidate with the smallest edit distance from @text, ignoring ASCII case. NULL candidates
 * are passed over. With @only_close, NULL unless it is close enough to be a slip. */
const char *hbx_text_nearest (const char *text, const char *const *candidates, gsize count,
                              gboolean only_close);
