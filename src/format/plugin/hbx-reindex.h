/* The form IDs in Body Part Data, and the list of masters that gives them meaning. */
#pragma once

#include "hbx-bptd.h"
#include "hbx-plugin.h"

typedef guint32 (*HbxFormIdFunc) (guint32 form_id, gpointer user_data);

/* Replaces every form ID but 0: in the header, and wherever the schema has one. HBX_ERROR_VALUE,
 * with some already replaced, if one of those has a size that hides where its IDs are. */
gboolean hbx_bptd_map_form_ids (HbxBptd *self, HbxFormIdFunc func, gpointer user_data,
                                GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The same for one subrecord. FALSE if its size hides where its IDs are. */
gboolean hbx_subrecord_map_form_ids (HbxSubrecord *self, const HbxSchema *schema,
                                     HbxFormIdFunc func, gpointer user_data);

/* Another version of a plugin's header. Each keeps all that it does not name. */
typedef struct _HbxPluginHeader HbxPluginHeader;

/* With the master @name (as it is to be stored) at @index, or without the one at @index. */
HbxPluginHeader *hbx_plugin_header_new_with_master (const HbxPlugin *plugin, guint index,
                                                    const char *name);
HbxPluginHeader *hbx_plugin_header_new_without_master (const HbxPlugin *plugin, guint index);
/* With the version that hbx_plugin_has_low_ids() asks for. */
HbxPluginHeader *hbx_plugin_header_new_with_low_ids (const HbxPlugin *plugin);
/* Exchanges it with @plugin's. Shifting the records' IDs is up to the caller. */
void hbx_plugin_header_swap (HbxPluginHeader *self, HbxPlugin *plugin);
void hbx_plugin_header_free (HbxPluginHeader *self);
