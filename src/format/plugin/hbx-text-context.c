#include "hbx-text-context.h"

HbxTextContext
hbx_text_context_new (HbxGame game, HbxGame format, HbxTextChoice choice, const HbxStrings *strings)
{
  HbxTextContext self = { game,           format, choice, strings, choice.language, choice.encoding,
                          choice.encoding };

  if (self.language == HBX_LANGUAGE_ANY)
    self.language = strings != NULL ? hbx_strings_get_language (strings) : HBX_LANGUAGE_ENGLISH;
  if (self.encoding == HBX_ENCODING_USUAL)
    self.encoding = hbx_language_get_encoding (self.language, format);
  if (self.code_page == HBX_ENCODING_USUAL || self.code_page == HBX_ENCODING_UTF8)
    self.code_page = hbx_language_get_code_page (self.language);
  return self;
}

HbxTextContext
hbx_text_context_for_game (HbxGame game)
{
  return hbx_text_context_new (game, game, HBX_NO_TEXT_CHOICE, NULL);
}
