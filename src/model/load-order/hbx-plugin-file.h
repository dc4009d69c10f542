/* Where a record comes from: all that is needed to read its form IDs and text elsewhere.
 *
 * It is an immutable snapshot. A document's IDs shift when it gains a master, so take a document's
 * file and its records (hbx_bptd_copy(), to keep them) at the same moment. */
#pragma once

#include "hbx-load-order.h"
#include "hbx-plugin-document.h"

typedef struct {
  char *name;         /* as other plugins list it; NULL for a document that has no file yet */
  char *title;        /* for people; never NULL */
  char *path;         /* or NULL */
  GPtrArray *masters; /* char *, UTF-8 */
  GPtrArray *stored_masters; /* the same, as the file spells them */
  HbxTextContext context;    /* with its string table, which the file keeps alive */
  gboolean light;
  gboolean low_ids; /* see hbx_plugin_has_low_ids() */
  guint document;   /* tells open documents apart; 0 for a file that is not open */
} HbxPluginFile;

HbxPluginFile *hbx_plugin_document_dup_file (HbxPluginDocument *document);
/* @master has been read. @context is that of the plugin whose master it is. */
HbxPluginFile *hbx_plugin_file_new_for_master (const HbxMaster *master, HbxTextContext context);
HbxPluginFile *hbx_plugin_file_ref (HbxPluginFile *self);
void hbx_plugin_file_unref (HbxPluginFile *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxPluginFile, hbx_plugin_file_unref)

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
/* The form ID that means @key here. FALSE if its file is neither this one nor a master. */
gboolean hbx_plugin_file_find_form_id (const HbxPluginFile *self, HbxFormKey key, guint32 *form_id);

/* The master with @index or, from their number on, the file itself; as a key with no object. */
HbxFormKey hbx_plugin_file_get_owner (const HbxPluginFile *self, guint index);
/* The index of @key's file, or -1. */
int hbx_plugin_file_find_owner (const HbxPluginFile *self, HbxFormKey key);

/* A record with its file. Both are borrowed. */
typedef struct {
  HbxPluginFile *file;
  const HbxBptd *bptd;
} HbxVersion;

/* The record that this is a version of. */
HbxFormKey hbx_version_get_key (HbxVersion version);
/* A text field as UTF-8, a localized name from its table. NULL when absent or not in the table. */
char *hbx_version_dup_text (HbxVersion version, int part, const HbxField *field);
/* Whether a field means the same in both: the same file and object, text, or bits. */
gboolean hbx_version_field_equal (const HbxField *field, HbxVersion a, int a_part, HbxVersion b,
                                  int b_part);
