/* Giving a creature or a race its Body Part Data. */
#pragma once

#include "hbx-plugin-record.h"
#include "hbx-users.h"

/* Whether @user can be given a record of @document. If not, @error says in whole sentences what to
 * do. */
gboolean hbx_assign_check (HbxDocument *document, const HbxUser *user, GError **error);

/* Makes @user name @record, as one undo step. Only that reference changes. */
gboolean hbx_assign (HbxPluginRecord *record, const HbxUser *user,
                     GError **error) G_GNUC_WARN_UNUSED_RESULT;
