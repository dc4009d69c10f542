/* One numbered entry of an HbxChooser. It never changes. */
#pragma once

#include <gio/gio.h>

#include "hbx-layers.h"
#include "hbx-parse.h"

#define HBX_TYPE_CHOICE (hbx_choice_get_type ())
G_DECLARE_FINAL_TYPE (HbxChoice, hbx_choice, HBX, CHOICE, GObject)

struct _HbxChoice {
  GObject parent_instance;
  gint64 value;
  char *label, *detail;
  const HbxColour *colour;
};

/* How well a choice answers a search, from worst to best. */
typedef enum {
  HBX_MATCH_NONE,
  HBX_MATCH_DETAIL,
  HBX_MATCH_INSIDE,
  HBX_MATCH_WORD_START,
  HBX_MATCH_WORD,
  HBX_MATCH_MEANT, /* the command line would take the search for this choice */
} HbxMatch;

/* @label is shown as it is, so it should hold the number: "8 Biped". @detail, shown dimly after it,
 * and @colour may be NULL. */
HbxChoice *hbx_choice_new (gint64 value, const char *label, const char *detail,
                           const HbxColour *colour);
/* The bare number, marked as having no name. */
HbxChoice *hbx_choice_new_unnamed (gint64 value, const HbxColour *colour);
/* "8 Biped" from one of @game's tables, or as above when it has no name there. */
HbxChoice *hbx_choice_new_named (HbxNameFunc get_name, HbxGame game, int value,
                                 const HbxColour *colour);

/* @query is a search as it was typed. */
HbxMatch hbx_choice_match (HbxChoice *self, const char *query);
