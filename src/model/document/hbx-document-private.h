/* What loading and saving need of a document, and nothing else does. */
#pragma once

#include "hbx-document.h"
#include "hbx-safe-write.h"

typedef struct {
  char *path;                 /* NULL for a document with no file */
  char *member;               /* its name in the archive that it came from, or NULL */
  HbxFingerprint fingerprint; /* of the bytes last read or saved */
  HbxSource *held;            /* those bytes, unless the file is too large to hold */
  GArray *recipe; /* HbxExtent: how a large recovered plugin's held bytes come from its file */
  int save_permille, save_waiting; /* atomic */
  char *save_warning;
} HbxOrigin;

/* A file up to this size is held in memory, so that it can be saved even if the original is
 * changed or deleted. A larger plugin is streamed from the disk. */
#define HBX_MAX_HELD_SIZE ((guint64) 32 * 1024 * 1024)

HbxOrigin *hbx_document_get_origin (HbxDocument *self);
void hbx_document_set_path (HbxDocument *self, const char *path);
void hbx_document_set_saving (HbxDocument *self, gboolean saving);

/* A number for the present undo position, which no other state of the document ever has. */
guint64 hbx_document_get_state (HbxDocument *self);
void hbx_document_set_saved_state (HbxDocument *self, guint64 state);

/* Makes @net the one for a single save or restore of the document. @keeps is whether it has a
 * store. */
void hbx_document_spread_net (HbxDocument *self, HbxSafetyNet *net, gboolean keeps);
/* Takes its warnings over and clears it, in the document's thread. */
void hbx_document_fold_net (HbxDocument *self, HbxSafetyNet *net);

/* A save in steps, for a batch: see hbx_safe_write_start_flush(). Staging writes the new file
 * beside the old one. Freeing without a commit removes it again. */
typedef struct _HbxSave HbxSave;

HbxSave *hbx_save_stage (HbxDocument *document, const char *path, HbxSafetyNet *net,
                         GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_save_start_flush (HbxSave *self);
gboolean hbx_save_announce (HbxSave *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_save_commit (HbxSave *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
guint64 hbx_save_get_size (HbxSave *self);
void hbx_save_free (HbxSave *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxSave, hbx_save_free)
