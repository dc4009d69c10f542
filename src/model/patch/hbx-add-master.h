/* Whether a plugin may gain a master, and where in its list that goes. */
#pragma once

#include "hbx-plugin-document.h"

#define HBX_COPY_ERROR (hbx_copy_error_quark ())

typedef enum {
  /* The target cannot take a master that it would need, but a new patch could. The message says
   * why, in whole sentences. */
  HBX_COPY_ERROR_NEEDS_PATCH,
  /* The target would need a master of another game, which takes the user's word: see
   * hbx_plugin_document_set_mixes_games(). The message is a whole sentence. */
  HBX_COPY_ERROR_OTHER_GAME,
} HbxCopyError;

GQuark hbx_copy_error_quark (void);

/* Makes sure that @target can refer to the file with @index in @source (see
 * hbx_plugin_file_get_owner()). Call it within a step, and drop that on an error. */
gboolean hbx_add_master (HbxPluginDocument *target, const HbxPluginFile *source, guint index,
                         GError **error) G_GNUC_WARN_UNUSED_RESULT;
