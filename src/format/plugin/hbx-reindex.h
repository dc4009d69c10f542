/* The form IDs in Body Part Data, and the list of masters that gives them meaning. */
#pragma once

#include "hbx-plugin.h"

typedef guint32 (*HbxFormIdFunc) (guint32 form_id, gpointer user_data);

/* Replaces every form ID but 0: in the header, and in each BPND, RAGA and MODS. HBX_ERROR_VALUE,
 * with some already replaced, if one of those has a size that hides where its IDs are. */
gboolean hbx_bptd_map_form_ids (HbxBptd *self, HbxFormIdFunc func, gpointer user_data,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* A plugin's header with another list of masters. */
typedef struct _HbxMasterList HbxMasterList;

/* @plugin's, with @name (in the file's encoding) at @index. All else in the header is kept. */
HbxMasterList *hbx_master_list_new_with (const HbxPlugin *plugin, guint index, const char *name);
/* Exchanges it with @plugin's. Shifting the records' IDs is up to the caller. */
void hbx_master_list_swap (HbxMasterList *self, HbxPlugin *plugin);
void hbx_master_list_free (HbxMasterList *self);
