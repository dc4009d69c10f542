/* The languages that the games come in, and the text encoding that each implies. */
#pragma once

#include "hbx-game.h"
#include "hbx-text.h"

/* In the order in which string tables are looked for. */
typedef enum {
  HBX_LANGUAGE_ANY = -1, /* as an argument: go by the string table that is found */
  HBX_LANGUAGE_ENGLISH,
  HBX_LANGUAGE_GERMAN,
  HBX_LANGUAGE_FRENCH,
  HBX_LANGUAGE_ITALIAN,
  HBX_LANGUAGE_SPANISH,
  HBX_LANGUAGE_POLISH,
  HBX_LANGUAGE_CZECH,
  HBX_LANGUAGE_HUNGARIAN,
  HBX_LANGUAGE_RUSSIAN,
  HBX_LANGUAGE_JAPANESE,
  HBX_LANGUAGE_CHINESE,
  HBX_LANGUAGE_MEXICAN,
  HBX_LANGUAGE_PORTUGUESE,
  HBX_N_LANGUAGES,
} HbxLanguage;

/* The word on the command line: "german". */
const char *hbx_language_get_id (HbxLanguage language);
/* The word in the names of @game's string tables: "german" or "de". */
const char *hbx_language_get_suffix (HbxLanguage language, HbxGame game);
/* Translated: "German". */
const char *hbx_language_get_title (HbxLanguage language);
/* Takes an ID or a short code in any case. An unknown one gets a suggestion. */
gboolean hbx_language_parse (const char *text, HbxLanguage *language,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The encoding of @game's plugins and string tables in @language. */
HbxEncoding hbx_language_get_encoding (HbxLanguage language, HbxGame game);
/* The encoding of the names of files, which is never UTF-8. */
HbxEncoding hbx_language_get_code_page (HbxLanguage language);
