/* Which plugins are active, and in which order they load. */
#pragma once

#include "hbx-finding.h"
#include "hbx-list-rules.h"

/* What the setup's files say. Each list may be NULL. */
typedef struct {
  HbxGame game;
  HbxDataTree *tree;
  GHashTable *ini; /* see hbx_game_ini_new() */
  GStrv listed;    /* plugins.txt */
  GStrv sorted;    /* loadorder.txt */
  GStrv club;
  gboolean managed; /* The lists are Mod Organizer's, so @sorted gives the order. */
  gboolean variant; /* as in HbxInstance */
  HbxEncoding code_page;
} HbxLists;

typedef struct {
  const HbxTopFile *file;
  GPtrArray *masters; /* char *, UTF-8 */
  GError *error;      /* why its header cannot be read, or NULL */
  gboolean light;

  /*< private >*/
  char *key;
  gboolean active, master;
  gint64 time;
  int built_in, first_line, last_line, sorted_line; /* G_MAXINT where it has none */
} HbxListedPlugin;

typedef struct {
  GPtrArray *active; /* HbxListedPlugin, in load order */

  /*< private >*/
  const HbxLists *lists;
  GHashTable *known;
} HbxPluginList;

/* @lists must outlive it. What is wrong with the plugins and their masters goes to @findings. */
HbxPluginList *hbx_plugin_list_new (const HbxLists *lists, GArray *findings);
void hbx_plugin_list_free (HbxPluginList *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxPluginList, hbx_plugin_list_free)

/* Adds a note for each case on which modding tools disagree, if it decides who wins one of @records
 * (HbxListedRecord). */
void hbx_plugin_list_report_doubts (const HbxPluginList *self, const GPtrArray *records,
                                    GArray *findings);
