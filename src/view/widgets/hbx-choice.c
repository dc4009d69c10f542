#include "hbx-choice.h"

#include <glib/gi18n.h>

#include "hbx-search.h"

G_DEFINE_FINAL_TYPE (HbxChoice, hbx_choice, G_TYPE_OBJECT)

HbxChoice *
hbx_choice_new (gint64 value, const char *label, const char *detail, const HbxColour *colour)
{
  HbxChoice *self = g_object_new (HBX_TYPE_CHOICE, NULL);

  self->value = value;
  self->label = g_strdup (label);
  self->detail = g_strdup (detail);
  self->colour = colour;
  return self;
}

HbxChoice *
hbx_choice_new_unnamed (gint64 value, const HbxColour *colour)
{
  g_autofree char *label = g_strdup_printf ("%" G_GINT64_FORMAT, value);

  return hbx_choice_new (value, label, _ ("unnamed"), colour);
}

HbxChoice *
hbx_choice_new_named (HbxNameFunc get_name, HbxGame game, int value, const HbxColour *colour)
{
  g_autofree char *label = hbx_format_named (get_name, game, value);

  if (get_name (game, value) == NULL)
    return hbx_choice_new_unnamed (value, colour);
  return hbx_choice_new (value, label, NULL, colour);
}

/* For a label that is known to hold @query. */
static HbxMatch
match_words (const char *label, const char *query)
{
  g_autofree char *folded = g_utf8_casefold (label, -1);
  g_auto (GStrv) words = g_strsplit (folded, " ", -1);

  if (g_strv_contains ((const char *const *) words, query))
    return HBX_MATCH_WORD;
  for (char **word = words; *word != NULL; word++) {
    if (g_str_has_prefix (*word, query))
      return HBX_MATCH_WORD_START;
  }
  return HBX_MATCH_INSIDE;
}

/* Only where the label is "8 Biped" or "200": other values are mere positions. */
static gboolean
is_meant (HbxChoice *self, const char *query)
{
  char *rest = NULL;

  return g_ascii_strtoll (self->label, &rest, 10) == self->value && rest != self->label &&
         (*rest == ' ' || *rest == '\0') &&
         hbx_parse_means (query, self->value, *rest != '\0' ? rest : NULL);
}

HbxMatch
hbx_choice_match (HbxChoice *self, const char *query)
{
  g_autoptr (HbxSearch) search = hbx_search_new (query);
  g_autofree char *wanted = hbx_search_dup_wanted (search);
  g_autofree char *label = hbx_search_fold (self->label);
  g_autofree char *detail = hbx_search_fold (self->detail != NULL ? self->detail : "");

  /* In a list of numbers, "-1" is one of them. */
  if (is_meant (self, query) && (self->value < 0 || !hbx_search_excludes (search, label)))
    return HBX_MATCH_MEANT;
  if (!hbx_search_matches (search, label, detail))
    return HBX_MATCH_NONE;
  if (g_strcmp0 (self->detail, query) == 0)
    return HBX_MATCH_WORD;
  return hbx_search_matches (search, label, NULL) ? match_words (self->label, wanted)
                                                  : HBX_MATCH_DETAIL;
}

static void
hbx_choice_finalize (GObject *object)
{
  HbxChoice *self = HBX_CHOICE (object);

  g_free (self->label);
  g_free (self->detail);
  G_OBJECT_CLASS (hbx_choice_parent_class)->finalize (object);
}

static void
hbx_choice_class_init (HbxChoiceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_choice_finalize;
}

static void
hbx_choice_init (HbxChoice *self)
{
}
