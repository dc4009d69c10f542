/* What a plugin's masters, and the plugin itself, hold that its Body Part Data can use. Of each
 * file only five groups are read. Immutable, and safe to share between threads. */
#pragma once

#include "hbx-data-lookup.h"
#include "hbx-forms.h"
#include "hbx-strings.h"

typedef struct {
  char *name;          /* UTF-8, as the plugin lists it */
  char *path;          /* NULL when it was not found */
  GError *error;       /* why the rest is NULL */
  HbxPlugin *plugin;   /* its own masters, and its Body Part Data */
  GArray *forms;       /* HbxForm */
  HbxStrings *strings; /* NULL unless it is localized and has a table */
} HbxMaster;

/* A record, as the plugin sees it. */
typedef struct {
  guint32 form_id;     /* as the plugin must write it */
  const HbxForm *form; /* from the last file that has it */
  const HbxMaster *owner;
} HbxReference;

typedef struct {
  HbxMaster *files; /* by a form ID's top byte: the masters, then the plugin itself */
  guint n_masters;
  GArray *references; /* HbxReference, by form ID, without deleted records */
} HbxMasters;

/* @names (char *, UTF-8) are the plugin's masters now. @path is its file, whose own records are
 * read too; with NULL it has none. Never NULL: a file that is missing or unreadable has its error.
 * The string table in @context is not used. */
HbxMasters *hbx_masters_load (HbxDataLookup *data, const GPtrArray *names, const char *path,
                              HbxTextContext context, GCancellable *cancellable);
HbxMasters *hbx_masters_ref (HbxMasters *self);
void hbx_masters_unref (HbxMasters *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxMasters, hbx_masters_unref)

/* The file that @form_id belongs to. */
const HbxMaster *hbx_masters_get_owner (const HbxMasters *self, guint32 form_id);
/* NULL when no file that could be read has such a DEBR, EXPL, IPDS or RGDL record. */
const HbxReference *hbx_masters_find (const HbxMasters *self, guint32 form_id);

/* The name that other plugins know a file by: without its folder, and without ".ghost". */
char *hbx_plugin_name_from_path (const char *path);
/* The game's files as the plugin at @path sees them. @path and @folders may be NULL. */
HbxDataLookup *hbx_data_new_for_plugin (const HbxPlugin *plugin, const char *path,
                                        HbxTextContext context, const char *const *folders);
/* The string table of a plugin on the disk, from its own folder and @folders, which may be NULL. It
 * is in the language that @context chooses, or else in the first that has one. NULL too when the
 * plugin has no use for one. */
HbxStrings *hbx_strings_load_for (const HbxPlugin *plugin, const char *path, HbxTextContext context,
                                  const char *const *folders);
