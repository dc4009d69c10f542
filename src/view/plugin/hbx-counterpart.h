/* A plugin whose records can be compared: a master, or an open document as it is at this moment. */
#pragma once

#include "hbx-pairing.h"
#include "hbx-window.h"

typedef struct {
  HbxPluginFile *file;
  HbxPluginDocument *document; /* NULL for a master */
  HbxMasters *masters;         /* the document's, or those it is one of; NULL while they load */
  GPtrArray *records;          /* HbxBptd, good until the document next changes */
} HbxCounterpart;

HbxCounterpart *hbx_counterpart_new (HbxPluginDocument *document);
void hbx_counterpart_free (HbxCounterpart *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxCounterpart, hbx_counterpart_free)

/* HbxCounterpart: the masters of @self that have Body Part Data, then the other such plugins of its
 * family of games in @window, which may be NULL. */
GPtrArray *hbx_counterpart_list_others (const HbxCounterpart *self, HbxWindow *window);
/* Tells it from the others, also in a later list. */
char *hbx_counterpart_dup_id (const HbxCounterpart *self);
HbxVersion hbx_counterpart_get_version (const HbxCounterpart *self, guint index);
/* The index of its version of the record @key, or -1. */
int hbx_counterpart_find (const HbxCounterpart *self, HbxFormKey key);
/* The index in @theirs of @mine's record @index; -1 also if @mine holds that record again later. */
int hbx_counterpart_find_shared (const HbxCounterpart *mine, int index,
                                 const HbxCounterpart *theirs);
HbxPairing hbx_counterpart_pair (const HbxCounterpart *mine, const HbxCounterpart *theirs);

/* HbxChoice, whose values are indices: of its records, and of a list of counterparts. */
GListModel *hbx_counterpart_list_records (const HbxCounterpart *self, HbxFormKey same);
GListModel *hbx_counterparts_list_choices (const GPtrArray *others, HbxFormKey key);
