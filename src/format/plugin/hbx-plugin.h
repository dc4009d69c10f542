/* A plugin's header and Body Part Data. Of its other groups, only the places are held.
 *
 * An HbxPlugin goes on describing the file as first read, however often it is saved. Edits live
 * in a list of records, which hbx-plugin-layout.h turns into a file: so the list that was read
 * always gives the bytes that were read. Only its masters can be exchanged: see hbx-reindex.h. */
#pragma once

#include "hbx-bptd.h"
#include "hbx-source.h"

typedef struct {
  HbxGame game; /* as detected */
  gboolean localized;
  gboolean light;      /* by its flag; set it for a file named .esl */
  gboolean only_bptds; /* nothing else in it can hold a form ID */
  GPtrArray *masters;  /* char *, in the file's encoding */
  GPtrArray *records;  /* HbxBptd, in file order; copy one to edit it */

  /*< private >*/
  GBytes *header;       /* the whole TES4 record */
  gsize hedr_offset;    /* of HEDR's data within it */
  guint n_read_masters; /* how many the file had, which numbers the records above */
  GArray *spans;        /* HbxSpan: the rest of the file */
  guint8 *used_ids;     /* a bit for each object ID, once one has been allocated */
} HbxPlugin;

/* Another game's plugin is HBX_ERROR_UNSUPPORTED, or HBX_ERROR_IRRELEVANT if that game has no Body
 * Part Data, with a message that names the game. */
HbxPlugin *hbx_plugin_read (HbxSource *source, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* No records, and @game's main master as its one master. Not for Oblivion. */
HbxPlugin *hbx_plugin_new (HbxGame game);
void hbx_plugin_free (HbxPlugin *self);

/* A form ID of this file's own that neither the file nor @records (HbxBptd) uses. The first call
 * walks every record's header in @source, the file as last read or saved, which may be NULL for a
 * plugin from hbx_plugin_new(). HBX_ERROR_LIMIT when none is left. */
gboolean hbx_plugin_allocate_form_id (HbxPlugin *self, const HbxSource *source,
                                      const GPtrArray *records, guint32 *form_id,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxPlugin, hbx_plugin_free)
