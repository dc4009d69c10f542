/* An open mesh or plugin: where it came from, its game, and its undo history.
 *
 * Properties, all read-only: "path" (NULL until first saved), "title", "game" (HbxGame),
 * "modified" and "saving". The signal "changed" follows each finished step,
 * undo and redo, and a change of game. "history-moved" comes just before it after an undo or a
 * redo. */
#pragma once

#include "hbx-contents.h"
#include "hbx-extents.h"
#include "hbx-item.h"

#define HBX_TYPE_DOCUMENT (hbx_document_get_type ())
G_DECLARE_DERIVABLE_TYPE (HbxDocument, hbx_document, HBX, DOCUMENT, GObject)

struct _HbxDocumentClass {
  GObjectClass parent_class;

  HbxFileKind kind;

  /* The file as it now stands. Its ranges refer to the bytes last read or saved. */
  HbxExtents *(*snapshot) (HbxDocument *self, GError **error);
  /* Parses freshly written bytes before they replace a file. May run in any thread. */
  gboolean (*verify) (HbxSource *source, HbxGame game, GError **error);
  /* Optional. A save to @path starts, and may be refused. */
  gboolean (*prepare_save) (HbxDocument *self, const char *path, GError **error);
  /* Optional. That save has written its file. May run in any thread. */
  void (*written) (HbxDocument *self, const char *path);
  /* Optional. The latest snapshot is now the file that ranges refer to. */
  void (*saved) (HbxDocument *self);
  /* A file keeps the time of the one that it replaces, and a copy has its original's. */
  gboolean keeps_time;

  /* The document as it is now, or with @original as it was opened. */
  void (*get_contents) (HbxDocument *self, gboolean original, HbxContents *contents);
  /* Carries out @operations (HbxOperation) on @items (HbxItem), within a step. Only
   * hbx_edit_apply() calls it. */
  gboolean (*edit) (HbxDocument *self, const GArray *items, const GArray *operations,
                    HbxEditRun *run, GError **error);
};

/* For subclasses, once, on construction. A @game of HBX_GAME_DETECT means @detected. */
void hbx_document_init_game (HbxDocument *self, HbxGame detected, HbxGame game);

const char *hbx_document_get_path (HbxDocument *self);
/* For a document from an archive, until it is first saved: its path within that. Otherwise NULL. */
const char *hbx_document_get_member (HbxDocument *self);
/* The file's name, or the name given to a document that has no file. */
const char *hbx_document_get_title (HbxDocument *self);
void hbx_document_set_title (HbxDocument *self, const char *title);
HbxFileKind hbx_document_get_kind (HbxDocument *self);

/* The game only chooses names, colours and defaults. Changing it changes no byte. */
HbxGame hbx_document_get_game (HbxDocument *self);
HbxGame hbx_document_get_detected_game (HbxDocument *self);
/* HBX_GAME_DETECT unless another game than the detected one was chosen. */
HbxGame hbx_document_get_chosen_game (HbxDocument *self);
void hbx_document_set_game (HbxDocument *self, HbxGame game);

/* How text is read. This changes no byte either, and "changed" follows. */
HbxTextChoice hbx_document_get_text_choice (HbxDocument *self);
void hbx_document_set_text_choice (HbxDocument *self, HbxTextChoice choice);

/* The document as it now stands. Clear @contents afterwards. */
void hbx_document_get_contents (HbxDocument *self, HbxContents *contents);
/* An HbxPreviewLine for each value that differs from the file as it was opened. */
GArray *hbx_document_list_changes (HbxDocument *self);
/* What `list --json` would print for it, unsaved edits included. */
char *hbx_document_dup_listing (HbxDocument *self);
/* Its "path" there: its file's, its place in an archive, or else its title. */
const char *hbx_document_get_listed_path (HbxDocument *self);

/* Changes and undo */

typedef struct _HbxChange HbxChange;

/* The first member of a struct that holds some state of a document. */
struct _HbxChange {
  /* Exchanges the held state with the live one, and so is its own undo and redo. */
  void (*swap) (HbxChange *change, HbxDocument *document);
  GDestroyNotify free;
};

/* Takes @change, swaps it in and records it: as part of the open step, or else as one of its own.
 * Do not apply a change that changes nothing. */
void hbx_document_apply (HbxDocument *self, HbxChange *change);

/* The changes that are in effect, oldest first, or NULL past the last. */
const HbxChange *hbx_document_get_change (HbxDocument *self, guint index);
/* Groups changes into one undo step. Steps nest, and one without changes leaves no trace. */
void hbx_document_begin_step (HbxDocument *self);
void hbx_document_end_step (HbxDocument *self);
/* Ends the innermost step, keeping its changes only if @keep. Returns @keep. */
gboolean hbx_document_finish_step (HbxDocument *self, gboolean keep);

gboolean hbx_document_get_modified (HbxDocument *self);
gboolean hbx_document_get_can_undo (HbxDocument *self);
gboolean hbx_document_get_can_redo (HbxDocument *self);
void hbx_document_undo (HbxDocument *self);
void hbx_document_redo (HbxDocument *self);

/* Saving. Errors name the file. A failure leaves the disk and the document as they were. */

typedef enum {
  HBX_SAVE_NONE = 0,
  /* Replace the file even though another program changed it. Without this, HBX_ERROR_CHANGED. */
  HBX_SAVE_OVERWRITE_CHANGED = 1 << 0,
  /* Keep no earlier version. Without this, HBX_BACKUP_ERROR if it cannot be kept. */
  HBX_SAVE_KEEP_NOTHING = 1 << 1,
} HbxSaveFlags;

/* Writes to @path, which becomes the document's, or with NULL to its own. One save at a time. */
gboolean hbx_document_save (HbxDocument *self, const char *path, HbxSaveFlags flags,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* The document may be edited meanwhile, and is then still modified afterwards. */
void hbx_document_save_async (HbxDocument *self, const char *path, HbxSaveFlags flags,
                              GCancellable *cancellable, GAsyncReadyCallback callback,
                              gpointer user_data);
gboolean hbx_document_save_finish (HbxDocument *self, GAsyncResult *result, GError **error);

gboolean hbx_document_get_saving (HbxDocument *self);
/* From 0 to 1 while saving. It does not notify: poll it. */
double hbx_document_get_save_progress (HbxDocument *self);
/* Whether the save is waiting for another process. Poll this too. */
gboolean hbx_document_get_save_waiting (HbxDocument *self);
/* What the latest save cost other files in kept versions, or NULL. */
const char *hbx_document_get_save_warning (HbxDocument *self);
/* Whether it is too large to hold, so that a save needs its file to be as it was read. */
gboolean hbx_document_needs_file (HbxDocument *self);

/* The bytes that a save would write, in memory. */
GBytes *hbx_document_dup_bytes (HbxDocument *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
