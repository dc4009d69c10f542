/* Where a record comes from: all that is needed to read its form IDs and text elsewhere.
 *
 * It is an immutable snapshot. A document's IDs shift when it gains a master, so take a document's
 * provenance and its records (hbx_bptd_copy(), to keep them) at the same moment. */
#pragma once

#include "hbx-masters.h"
#include "hbx-plugin-document.h"

typedef struct {
  char *name;         /* as other plugins list it; NULL for a document that has no file yet */
  char *title;        /* for people; never NULL */
  char *path;         /* or NULL */
  GPtrArray *masters; /* char *, UTF-8 */
  GPtrArray *stored_masters; /* the same, as the file spells them */
  HbxDialect dialect;        /* with its string table, which the provenance keeps alive */
  gboolean light;
  gboolean low_ids; /* see hbx_plugin_has_low_ids() */
  guint document;   /* tells open documents apart; 0 for a file that is not open */
} HbxProvenance;

HbxProvenance *hbx_provenance_new_for_document (HbxPluginDocument *document);
/* @master has been read. @dialect is that of the plugin whose master it is. */
HbxProvenance *hbx_provenance_new_for_master (const HbxMaster *master, HbxDialect dialect);
HbxProvenance *hbx_provenance_ref (HbxProvenance *self);
void hbx_provenance_unref (HbxProvenance *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxProvenance, hbx_provenance_unref)

/* What a form ID means, in any file. All zero for no reference. */
typedef struct {
  const char *file; /* borrowed from the provenance; NULL also for a document with no file */
  guint document;   /* the provenance's, if the object is its own */
  guint32 object;
  const char *stored; /* @file as a list of masters spells it, or NULL */
  gboolean builtin;   /* an object of the engine, which is the main master's in every file */
} HbxFormKey;

HbxFormKey hbx_provenance_resolve (const HbxProvenance *self, guint32 form_id);
gboolean hbx_form_key_equal (HbxFormKey a, HbxFormKey b);
/* The form ID that means @key here. FALSE if its file is neither this one nor a master. */
gboolean hbx_provenance_find_form_id (const HbxProvenance *self, HbxFormKey key, guint32 *form_id);

/* The master with @index or, from their number on, the file itself; as a key with no object. */
HbxFormKey hbx_provenance_get_file (const HbxProvenance *self, guint index);
/* The index of @key's file, or -1. */
int hbx_provenance_find_file (const HbxProvenance *self, HbxFormKey key);

/* A record with its provenance. Both are borrowed. */
typedef struct {
  HbxProvenance *provenance;
  const HbxBptd *bptd;
} HbxVersion;

/* The record that this is a version of. */
HbxFormKey hbx_version_get_key (HbxVersion version);
/* A text field as UTF-8, a localized name from its table. NULL when absent or not in the table. */
char *hbx_version_dup_text (HbxVersion version, int part, const HbxField *field);
/* Whether a field means the same in both: the same file and object, text, or bits. */
gboolean hbx_version_field_equal (const HbxField *field, HbxVersion a, int a_part, HbxVersion b,
                                  int b_part);
