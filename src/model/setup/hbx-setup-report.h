/* A game setup as `list` and `check` give it. */
#pragma once

#include "hbx-edit.h"
#include "hbx-setup.h"

/* For each of the setup's records, a GArray of the winner's HbxItem that @where selects. It may be
 * NULL to select all. Its form IDs are as for hbx_setup_terms_renumber(). */
GPtrArray *hbx_setup_select (const HbxSetup *self, const HbxEdit *where, HbxGameData *data,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The creatures and races of all its plugins. NULL if it has no records for them to use. */
HbxUsers *hbx_setup_read_users (const HbxSetup *self);

/* The setup's own findings, then a note on each conflict and identical override, and then what the
 * rules for plugins find in the winners. */
GArray *hbx_setup_check (const HbxSetup *self);

/* One line of JSON. @selected is as from hbx_setup_select(), or NULL for no records. */
void hbx_setup_append_json (GString *out, const HbxSetup *self, const GPtrArray *selected,
                            const GArray *findings);
