/* What loading and saving need of a document, and nothing else does. */
#pragma once

#include "hbx-document.h"
#include "hbx-fingerprint.h"

typedef struct {
  char *path;                 /* NULL for a document with no file */
  char *member;               /* its name in the archive that it came from, or NULL */
  HbxFingerprint fingerprint; /* of the bytes last read or saved */
  HbxSource *held;            /* those bytes, unless the file is too large to hold */
  GArray *recipe;    /* HbxExtent: how a large recovered plugin's held bytes come from its file */
  int save_permille; /* atomic */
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
