#include "hbx-language.h"

#include <glib/gi18n.h>

#include "hbx-parse.h"

static const struct {
  const char *id;
  const char *title;
  HbxEncoding encoding; /* where the game does not have UTF-8 */
  const char *code;     /* NULL for a language that Fallout 4 does not come in */
} languages[HBX_N_LANGUAGES] = {
  [HBX_LANGUAGE_ENGLISH] = { "english", N_ ("English"), HBX_ENCODING_1252, "en" },
  [HBX_LANGUAGE_GERMAN] = { "german", N_ ("German"), HBX_ENCODING_1252, "de" },
  [HBX_LANGUAGE_FRENCH] = { "french", N_ ("French"), HBX_ENCODING_1252, "fr" },
  [HBX_LANGUAGE_ITALIAN] = { "italian", N_ ("Italian"), HBX_ENCODING_1252, "it" },
  [HBX_LANGUAGE_SPANISH] = { "spanish", N_ ("Spanish"), HBX_ENCODING_1252, "es" },
  [HBX_LANGUAGE_POLISH] = { "polish", N_ ("Polish"), HBX_ENCODING_1250, "pl" },
  [HBX_LANGUAGE_CZECH] = { "czech", N_ ("Czech"), HBX_ENCODING_1250 },
  [HBX_LANGUAGE_HUNGARIAN] = { "hungarian", N_ ("Hungarian"), HBX_ENCODING_1250 },
  [HBX_LANGUAGE_RUSSIAN] = { "russian", N_ ("Russian"), HBX_ENCODING_1251, "ru" },
  [HBX_LANGUAGE_JAPANESE] = { "japanese", N_ ("Japanese"), HBX_ENCODING_UTF8, "ja" },
  [HBX_LANGUAGE_CHINESE] = { "chinese", N_ ("Chinese"), HBX_ENCODING_UTF8, "cn" },
  [HBX_LANGUAGE_MEXICAN] = { "mexican", N_ ("Mexican Spanish"), HBX_ENCODING_1252, "esmx" },
  [HBX_LANGUAGE_PORTUGUESE] = { "portuguese", N_ ("Portuguese"), HBX_ENCODING_1252, "ptbr" },
};

const char *
hbx_language_get_id (HbxLanguage language)
{
  return languages[language].id;
}

const char *
hbx_language_get_suffix (HbxLanguage language, HbxGame game)
{
  return hbx_games[game].language_codes && languages[language].code != NULL
             ? languages[language].code
             : languages[language].id;
}

const char *
hbx_language_get_title (HbxLanguage language)
{
  return _ (languages[language].title);
}

gboolean
hbx_language_parse (const char *text, HbxLanguage *language, GError **error)
{
  const char *ids[HBX_N_LANGUAGES];

  for (HbxLanguage each = 0; each < HBX_N_LANGUAGES; each++) {
    ids[each] = languages[each].id;
    if (hbx_text_same_name (text, ids[each]) ||
        (languages[each].code != NULL && hbx_text_same_name (text, languages[each].code))) {
      *language = each;
      return TRUE;
    }
  }
  return hbx_parse_fail_unknown (error, text, ids, HBX_N_LANGUAGES);
}

HbxEncoding
hbx_language_get_encoding (HbxLanguage language, HbxGame game)
{
  return hbx_games[game].utf8 || (hbx_games[game].utf8_abroad && language != HBX_LANGUAGE_ENGLISH)
             ? HBX_ENCODING_UTF8
             : languages[language].encoding;
}

HbxEncoding
hbx_language_get_code_page (HbxLanguage language)
{
  HbxEncoding encoding = languages[language].encoding;

  return encoding != HBX_ENCODING_UTF8 ? encoding : HBX_ENCODING_1252;
}
