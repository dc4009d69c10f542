/* Plugins in the order in which they load, and the one place that decides which version of a record
 * wins: the last. It never changes, and threads may share it. */
#pragma once

#include "hbx-data-lookup.h"

typedef struct {
  GPtrArray *files; /* HbxPluginFile */

  /*< private >*/
  GHashTable *records; /* made when first needed */
} HbxLoadOrder;

/* Keeps a reference to each of @files. */
HbxLoadOrder *hbx_load_order_new (const GPtrArray *files);
/* Holds only @versions, which it borrows, and no files. */
HbxLoadOrder *hbx_load_order_new_for_versions (const HbxVersion *versions, gsize count);
HbxLoadOrder *hbx_load_order_ref (HbxLoadOrder *self);
void hbx_load_order_unref (HbxLoadOrder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxLoadOrder, hbx_load_order_unref)

/* Each HbxVersion of the Body Part Data @key, earliest first, or NULL. */
const GArray *hbx_load_order_get_versions (const HbxLoadOrder *self, HbxFormKey key);
/* The last of those, which may be marked as deleted. It is all NULL if there is none. */
HbxVersion hbx_load_order_get_winner (const HbxLoadOrder *self, HbxFormKey key);
gboolean hbx_load_order_wins (const HbxLoadOrder *self, HbxVersion version);
/* The winning version of a record of another type, or NULL if there is none or it is deleted. */
const HbxForm *hbx_load_order_get_live_form (const HbxLoadOrder *self, HbxFormKey key);

/* Reads a file for a load order, with its forms and its string table. It is called @name, and
 * @context is that of the plugin or the setup that it belongs to. */
HbxPluginFile *hbx_plugin_file_read (HbxSource *source, const char *name, const char *path,
                                     HbxDataLookup *lookup, HbxTextContext context,
                                     GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* Reorders @files (HbxPluginFile) as little as it takes for each to follow its masters. */
void hbx_plugin_files_sort (GPtrArray *files);

/* A plugin's masters are a small load order that ends with the plugin itself. The rest of this file
 * is for those, and numbers form IDs as that plugin does. */

/* Reads the masters of @plugin, and its own forms and string table. A file that is missing or
 * unreadable is listed with its error. */
HbxLoadOrder *hbx_load_order_read_masters (const HbxPluginFile *plugin, HbxDataLookup *lookup,
                                           GCancellable *cancellable);

static inline guint
hbx_load_order_count_masters (const HbxLoadOrder *self)
{
  return self->files->len - 1;
}

/* The file that @form_id belongs to. With G_MAXUINT32, that is the plugin itself. */
HbxPluginFile *hbx_load_order_get_owner (const HbxLoadOrder *self, guint32 form_id);
/* The winning record of a type that hbx_forms_read() reads. NULL if there is none, or if it is
 * deleted. */
const HbxForm *hbx_load_order_find_form (const HbxLoadOrder *self, guint32 form_id);
/* Those of @type that the plugin can refer to, as HbxForm in order of form ID. Their names are
 * borrowed. */
GArray *hbx_load_order_list_forms (const HbxLoadOrder *self, const char *type);
/* The one of those whose editor ID is @name in any letter case. */
gboolean hbx_load_order_find_editor_id (const HbxLoadOrder *self, const char *type,
                                        const char *name, guint32 *form_id,
                                        GError **error) G_GNUC_WARN_UNUSED_RESULT;
