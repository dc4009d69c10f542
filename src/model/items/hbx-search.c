#include "hbx-search.h"

struct _HbxSearch {
  GStrv wanted, excluded;
};

char *
hbx_search_fold (const char *text)
{
  char *folded = g_str_is_ascii (text) ? g_ascii_strdown (text, -1) : g_utf8_casefold (text, -1);
  char *end = g_strdelimit (folded, "\\", '/');

  for (const char *at = folded; *at != '\0'; at++)
    if (*at != ' ')
      *end++ = *at;
  *end = '\0';
  return folded;
}

void
hbx_search_take_text (GString *row, char *text)
{
  g_autofree char *folded = hbx_search_fold (text != NULL ? text : "");

  g_string_append_c (g_string_append (row, folded), '\n');
  g_free (text);
}

HbxSearch *
hbx_search_new (const char *typed)
{
  g_auto (GStrv) words = g_strsplit (typed != NULL ? typed : "", " ", -1);
  g_autoptr (GStrvBuilder) wanted = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) excluded = g_strv_builder_new ();

  for (GStrv word = words; *word != NULL; word++) {
    gboolean excludes = **word == '-';
    g_autofree char *folded = hbx_search_fold (*word + excludes);

    /* A lone '-' is the start of a word that is still being typed. */
    if (*folded != '\0')
      g_strv_builder_add (excludes ? excluded : wanted, folded);
  }
  return g_memdup2 (&(HbxSearch){ g_strv_builder_end (wanted), g_strv_builder_end (excluded) },
                    sizeof (HbxSearch));
}

void
hbx_search_free (HbxSearch *self)
{
  g_strfreev (self->wanted);
  g_strfreev (self->excluded);
  g_free (self);
}

gboolean
hbx_search_is_empty (const HbxSearch *self)
{
  return self->wanted[0] == NULL && self->excluded[0] == NULL;
}

gboolean
hbx_search_excludes (const HbxSearch *self, const char *text)
{
  for (GStrv word = self->excluded; *word != NULL; word++)
    if (strstr (text, *word) != NULL)
      return TRUE;
  return FALSE;
}

gboolean
hbx_search_matches (const HbxSearch *self, const char *text, const char *more)
{
  for (GStrv word = self->wanted; *word != NULL; word++)
    if (strstr (text, *word) == NULL && (more == NULL || strstr (more, *word) == NULL))
      return FALSE;
  return !hbx_search_excludes (self, text) && (more == NULL || !hbx_search_excludes (self, more));
}

char *
hbx_search_dup_wanted (const HbxSearch *self)
{
  return g_strjoinv ("", self->wanted);
}
