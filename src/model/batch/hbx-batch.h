/* The one runner for edits of many files, in both programs. It plans and writes, or it undoes.
 *
 * The stages take time, and may run in any thread, one at a time. Files are read again when they
 * are needed, and few are held at once. A cancelled stage stops between two files. */
#pragma once

#include "hbx-document.h"
#include "hbx-journal.h"
#include "hbx-preview.h"

#define HBX_TYPE_BATCH (hbx_batch_get_type ())
G_DECLARE_FINAL_TYPE (HbxBatch, hbx_batch, HBX, BATCH, GObject)

/* What a stage came to for one file. Messages name the file. */
typedef struct {
  const HbxInput *input;
  guint index;

  /* The job may fill in these. */
  GPtrArray *skipped;      /* a sentence for each body that was passed over */
  GString *text;           /* to print afterwards, as is the status */
  GString *text_if_failed; /* takes its place if the file cannot be written; may be NULL */
  int status;

  gboolean taken; /* The job gave a document. */
  gboolean modified;
  gboolean removes; /* An undo removes the file, since the batch made it. */
  char *output;  /* where it was written, or when planning what it would replace; NULL in place */
  GArray *lines; /* HbxPreviewLine, when planning */
  GError *error;
} HbxBatchOutcome;

typedef struct {
  /* Opens the input and edits it. It returns NULL to write nothing, with or without an error.
   * It is called in several threads at once. */
  HbxDocument *(*edit) (HbxBatchOutcome *outcome, gpointer data, GError **error);
  /* If this is set, the batch is unattended, as on the command line: each outcome goes here at
   * once, in the files' order, and not to the report. An unchanged document is copied too, and
   * neither a kept version nor the journal is insisted on. */
  void (*report) (const HbxBatchOutcome *outcome, gpointer data);
  gpointer data;
  GDestroyNotify destroy; /* optional */

  const char *output; /* a folder below which files keep their places, or NULL for in place */
  gboolean to_file;   /* There is one input, and @output is its new path. */

  /* An unattended batch says here that it waits, and whatever else is no file's outcome. */
  void (*warn) (const char *message, gpointer data);
} HbxBatchJob;

typedef struct {
  const char *file; /* its path below the scanned folder or archive, for showing */
  HbxPreviewLine line;
} HbxBatchChange;

/* What the latest stage came to. The lists are null-terminated. */
typedef struct {
  GArray *changes;     /* HbxBatchChange, as planned */
  guint n_files;       /* that they are in */
  GPtrArray *replaced; /* planned: the paths in the folder that exist already, for showing */
  GPtrArray *written;  /* the paths that were written, restored or removed */
  GPtrArray *skipped;  /* a sentence for each file or body that was passed over */
  GPtrArray *warnings; /* sentences about the kept versions */
} HbxBatchReport;

typedef enum {
  HBX_BATCH_PLAN,  /* Lists the changes, and writes nothing. */
  HBX_BATCH_WRITE, /* After a plan, it leaves out a file if that or the one it replaces has changed
                      since. */
} HbxBatchStage;

/* Keeps a reference to @inputs (HbxInput), and copies @job. */
HbxBatch *hbx_batch_new (GArray *inputs, const HbxBatchJob *job);
/* One whose writing restores or removes each file of @journal that is still what was written. It
 * takes @journal, and runs one stage. Of @job, which may be NULL, only the reporting counts. */
HbxBatch *hbx_batch_new_undo (HbxJournal *journal, const HbxBatchJob *job);

const char *hbx_batch_get_folder (HbxBatch *self);
/* The paths of files with unsaved edits elsewhere, which the following stages leave alone. */
void hbx_batch_set_unsaved (HbxBatch *self, const char *const *paths);

void hbx_batch_run (HbxBatch *self, HbxBatchStage stage, GCancellable *cancellable);
/* The same in a thread. The report is ready when @callback is called, even after a cancel. */
void hbx_batch_run_async (HbxBatch *self, HbxBatchStage stage, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);

/* These two are the only calls that are allowed during a stage. The first is from 0 to 1, and the
 * second is whether it is waiting for another process. */
double hbx_batch_get_progress (HbxBatch *self);
gboolean hbx_batch_get_waiting (HbxBatch *self);
/* How many of @paths lead to a file that the latest stage wrote. */
guint hbx_batch_count_written (HbxBatch *self, const char *const *paths);
const HbxBatchReport *hbx_batch_get_report (HbxBatch *self);
