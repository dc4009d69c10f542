/* A plugin whose records can be compared: a master, or an open document as it is at this moment. */
#pragma once

#include "hbx-pairing.h"
#include "hbx-workspace.h"

typedef struct {
  HbxPluginFile *file;
  HbxPluginDocument *document; /* NULL for a master */
  HbxLoadOrder *masters;       /* the document's, or those it is one of; NULL while they load */

} HbxCounterpart;

HbxCounterpart *hbx_counterpart_new (HbxPluginDocument *document);
void hbx_counterpart_free (HbxCounterpart *self);

/* HbxCounterpart: the masters of @self that have Body Part Data, then the other such plugins of its
 * family of games in @workspace, which may be NULL. */
GPtrArray *hbx_counterpart_list_others (const HbxCounterpart *self, HbxWorkspace *workspace);
/* Tells it from the others, also in a later list. */
char *hbx_counterpart_dup_id (const HbxCounterpart *self);
/* The index in @theirs of @mine's record @index; -1 also if @mine holds that record again later. */
int hbx_counterpart_find_shared (const HbxCounterpart *mine, int index,
                                 const HbxCounterpart *theirs);
HbxPairing hbx_counterpart_pair (const HbxCounterpart *mine, const HbxCounterpart *theirs);

/* HbxChoice, whose values are indices: of its records, and of a list of counterparts. */
GListModel *hbx_counterpart_list_records (const HbxCounterpart *self, HbxFormKey same);
GListModel *hbx_counterparts_list_choices (const GPtrArray *others, HbxFormKey key);
