/* What every search box does. A row matches if it holds each word, and none of those that start
 * with '-'. Letter case, spaces and the direction of slashes do not count, so "anim static" finds
 * AnimStatic and "leftarm" finds Left Arm. */
#pragma once

#include <gio/gio.h>

typedef struct _HbxSearch HbxSearch;

HbxSearch *hbx_search_new (const char *typed);
void hbx_search_free (HbxSearch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxSearch, hbx_search_free)

/* Whether every row matches. */
gboolean hbx_search_is_empty (const HbxSearch *self);
/* Whether a row with these texts matches. Both are folded, and @more may be NULL. */
gboolean hbx_search_matches (const HbxSearch *self, const char *text, const char *more);
/* Whether @text, which is folded, holds a word that is ruled out. */
gboolean hbx_search_excludes (const HbxSearch *self, const char *text);
/* The words that are looked for, run together. */
char *hbx_search_dup_wanted (const HbxSearch *self);

/* @text as a search compares it. */
char *hbx_search_fold (const char *text);
/* Takes @text, which may be NULL, and appends it to @row, folded and on a line of its own. */
void hbx_search_take_text (GString *row, char *text);
