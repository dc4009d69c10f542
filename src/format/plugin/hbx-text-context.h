/* How a plugin's names and text are read and written. */
#pragma once

#include "hbx-strings.h"

/* What the user chose, since a plugin names neither. */
typedef struct {
  HbxEncoding encoding; /* or HBX_ENCODING_USUAL */
  HbxLanguage language; /* or HBX_LANGUAGE_ANY */
} HbxTextChoice;

#define HBX_NO_TEXT_CHOICE ((HbxTextChoice){ HBX_ENCODING_USUAL, HBX_LANGUAGE_ANY })

typedef struct {
  HbxGame game;   /* whose names are shown */
  HbxGame format; /* whose rules the file follows: see hbx_plugin_get_text_context() */
  HbxTextChoice choice;
  const HbxStrings *strings; /* for localized names, or NULL; not a reference */

  /* These follow from the rest. */
  HbxLanguage language;  /* the one chosen, or else the string table's, or else English */
  HbxEncoding encoding;  /* of text */
  HbxEncoding code_page; /* of the masters' names; never UTF-8 */
} HbxTextContext;

HbxTextContext hbx_text_context_new (HbxGame game, HbxGame format, HbxTextChoice choice,
                                     const HbxStrings *strings);
/* For a file of @game, with nothing chosen. */
HbxTextContext hbx_text_context_for_game (HbxGame game);
