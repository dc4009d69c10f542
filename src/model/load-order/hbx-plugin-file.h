/* A plugin as it was read, or as a document holds it at one moment. It never changes, and threads
 * may share it. A document's form IDs shift when it gains a master, so a record is always read
 * together with the file that it was taken from. */
#pragma once

#include "hbx-actors.h"
#include "hbx-bptd.h"
#include "hbx-plugin.h"

typedef struct {
  char *name;         /* as other plugins list it; NULL for a document that has no file yet */
  char *title;        /* for people; never NULL */
  char *path;         /* or NULL */
  GError *error;      /* why a file of a load order could not be read */
  GPtrArray *masters; /* char *, UTF-8 */
  GPtrArray *stored_masters;         /* the same, as the file spells them */
  GPtrArray *records;                /* HbxBptd, in file order */
  GArray *forms;                     /* HbxForm; NULL unless they were read for a load order */
  HbxTextContext context;            /* with its string table, which the file keeps alive */
  float version;                     /* of HEDR */
  gboolean master, light, localized; /* as in HbxPlugin */
  gboolean low_ids;                  /* see hbx_plugin_has_low_ids() */
  guint document;                    /* tells open documents apart; 0 for a file that is not open */

  HbxSource *source; /* an open document's bytes, to be read in place of @path; or NULL */
  GPtrArray *held;   /* as in HbxPlugin, or NULL */

  /*< private >*/
  GArray *actors;
  GError *actors_error;
  GHashTable *owners, *record_places, *form_places; /* each is made when first needed */
} HbxPluginFile;

/* Has @plugin's header and shares @records (HbxBptd). @path may be NULL. */
HbxPluginFile *hbx_plugin_file_new (const HbxPlugin *plugin, const GPtrArray *records,
                                    const char *path, HbxTextContext context);
/* Stands for a master that could not be read, and takes @error. */
HbxPluginFile *hbx_plugin_file_new_unread (const char *name, const char *path, GError *error);
/* The same file with another string table, which may be NULL, and without its forms. */
HbxPluginFile *hbx_plugin_file_dup_with_strings (const HbxPluginFile *self,
                                                 const HbxStrings *strings);
HbxPluginFile *hbx_plugin_file_ref (HbxPluginFile *self);
void hbx_plugin_file_unref (HbxPluginFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxPluginFile, hbx_plugin_file_unref)

/* The name that other plugins know a file by: without its folder, and without ".ghost". */
char *hbx_plugin_name_from_path (const char *path);
/* Its name, or "this plugin" while it has none. */
const char *hbx_plugin_file_describe (const HbxPluginFile *self);

/* Its HbxActor, which are read on the first call. Of two with one form ID, the later counts. If not
 * all could be read, @error is set to a borrowed reason. */
const GArray *hbx_plugin_file_get_actors (const HbxPluginFile *self, const GError **error);

/* What a form ID means, in any file. All zero for no reference. */
typedef struct {
  const char *file; /* borrowed from the file; NULL also for a document with no file */
  guint document;   /* the file's, if the object is its own */
  guint32 object;
  const char *stored; /* @file as a list of masters spells it, or NULL */
  gboolean builtin;   /* an object of the engine, which is the main master's in every file */
} HbxFormKey;

HbxFormKey hbx_plugin_file_resolve (const HbxPluginFile *self, guint32 form_id);
gboolean hbx_form_key_equal (HbxFormKey a, HbxFormKey b);
/* An empty table whose keys are HbxFormKey *, which it frees. */
GHashTable *hbx_form_key_table_new (GDestroyNotify value_free);
/* "FalloutNV.esm:00001D". */
char *hbx_form_key_format (HbxFormKey key);
/* The form ID that means @key here. FALSE if its file is neither this one nor a master. */
gboolean hbx_plugin_file_find_form_id (const HbxPluginFile *self, HbxFormKey key, guint32 *form_id);

/* The master with @index or, from their number on, the file itself; as a key with no object. */
HbxFormKey hbx_plugin_file_get_owner (const HbxPluginFile *self, guint index);
/* The index of @key's file, or -1. */
int hbx_plugin_file_find_owner (const HbxPluginFile *self, HbxFormKey key);

/* The index of its version of the record @key, or -1. Of two, the later counts. */
int hbx_plugin_file_find_record (const HbxPluginFile *self, HbxFormKey key);
/* The same for its forms. NULL if it has none such. */
const HbxForm *hbx_plugin_file_find_form (const HbxPluginFile *self, HbxFormKey key);

/* A record with its file. Both are borrowed. */
typedef struct {
  HbxPluginFile *file;
  const HbxBptd *bptd;
  const HbxForm *form; /* in place of @bptd, for a record of another type */
} HbxVersion;

static inline HbxVersion
hbx_plugin_file_get_version (HbxPluginFile *self, guint index)
{
  return (HbxVersion){ self, self->records->pdata[index] };
}

/* An array of HbxVersion that keeps their files alive, starting with @count of them. */
GArray *hbx_versions_new (const HbxVersion *versions, gsize count);
void hbx_versions_add (GArray *versions, HbxVersion version);

/* The record that this is a version of. */
HbxFormKey hbx_version_get_key (HbxVersion version);
/* A text field as UTF-8, a localized name from its table. NULL when absent or not in the table. */
char *hbx_version_dup_text (HbxVersion version, int part, const HbxField *field);
/* Whether a field means the same in both: the same file and object, text, or bits. */
gboolean hbx_version_field_equal (const HbxField *field, HbxVersion a, int a_part, HbxVersion b,
                                  int b_part);
