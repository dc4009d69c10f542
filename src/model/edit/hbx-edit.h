/* An edit: conditions that select items, and operations on them. The command line, the forms, the
 * batches and JSON import only build one, and this file interprets it for meshes and plugins alike.
 *
 * Its values stay text, since a name such as "Stairs" is another number in each file's game.
 * docs/command-line.md describes the language. */
#pragma once

#include "hbx-document.h"

typedef struct {
  char *key; /* in lower case, without spaces around it; NULL for a fix and a paste */
  HbxOperator op;
  char *value; /* as typed; NULL removes the field */
  HbxRule rule;
  HbxFix fix;
  HbxBodySettings *settings;
} HbxTerm;

typedef struct {
  GArray *conditions; /* HbxTerm; all must hold */
  GArray *operations; /* HbxTerm; applied in order */
} HbxEdit;

HbxEdit *hbx_edit_new (void);
/* From the terms of --where and of --set. Either list may be NULL. */
HbxEdit *hbx_edit_parse (const char *const *where, const char *const *set,
                         GError **error) G_GNUC_WARN_UNUSED_RESULT;
HbxEdit *hbx_edit_ref (HbxEdit *self);
void hbx_edit_unref (HbxEdit *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxEdit, hbx_edit_unref)

/* Adds a condition or an operation, as @op says. */
void hbx_edit_add (HbxEdit *self, const char *key, HbxOperator op, const char *value);
/* What was typed into @field's entry: a value, or for a quantity also "*1.5" or "+=2". */
void hbx_edit_add_typed (HbxEdit *self, const HbxField *field, const char *text);
void hbx_edit_add_fix (HbxEdit *self, HbxRule rule, HbxFix fix);
/* Pastes those of @groups that @settings hold. Bit N stands for HbxSettingsGroup N. */
void hbx_edit_add_paste (HbxEdit *self, const HbxBodySettings *settings, guint groups);

/* Refuses an unknown key, and keys of meshes beside keys of plugins. */
gboolean hbx_edit_check_keys (const HbxEdit *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Refuses a kind of file that lacks one of the keys. */
gboolean hbx_edit_check_kind (const HbxEdit *self, HbxFileKind kind, GError **error);
/* Whether a search for files to edit should open those of @kind. The two kinds share a few keys,
 * but can set none in common. */
gboolean hbx_edit_seeks (const HbxEdit *self, HbxFileKind kind);

/* The HbxItem that the conditions select, in the file's order. In a mesh those are bodies, unless a
 * condition names the slot, and each is followed by its shapes that fit. A mesh without bodies is
 * itself selected if only its own keys are named. In a plugin they are parts, and also records
 * without parts if only a record's keys are named. Deleted records are never selected. */
GArray *hbx_edit_select (const HbxEdit *self, HbxContents *contents,
                         GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Applies it as one undo step, or on an error not at all. Where @run names the items, the only
 * conditions that count are those that choose among their shapes. */
gboolean hbx_edit_apply (const HbxEdit *self, HbxDocument *document, HbxEditRun *run,
                         GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The same with one of @edits (HbxEdit) for each of @run's items, which are in a plugin or are
 * shapes. */
gboolean hbx_edit_apply_each (const GPtrArray *edits, HbxDocument *document, HbxEditRun *run,
                              GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Applies its operations to a filter that is in no file. */
gboolean hbx_edit_apply_to_filter (const HbxEdit *self, HbxFilter *filter, HbxGame game,
                                   HbxBlame blame, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* What @text means for a form ID @field of the plugin in @contents: a form ID, or else an editor
 * ID. */
gboolean hbx_edit_parse_form_id (HbxContents *contents, const HbxField *field, const char *text,
                                 guint32 *form_id, GError **error) G_GNUC_WARN_UNUSED_RESULT;
