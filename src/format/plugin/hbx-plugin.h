/* A plugin's header and Body Part Data. Of its other groups, only the places are held.
 *
 * An HbxPlugin goes on describing the file as first read, however often it is saved. Edits live
 * in a list of records, which hbx-plugin-layout.h turns into a file: so the list that was read
 * always gives the bytes that were read. Only its header and its held groups can be exchanged: see
 * hbx-reindex.h and hbx_plugin_hold_groups(). */
#pragma once

#include "hbx-bptd.h"
#include "hbx-text-context.h"

/* Of Body Part Data: records and parts together, and subrecords. Each takes far more memory than
 * its few bytes in the file. */
#define HBX_PLUGIN_MAX_ITEMS 160000U
#define HBX_PLUGIN_MAX_SUBRECORDS 1300000U

typedef struct {
  guint n_items, n_subrecords;
} HbxPluginLoad;

/* Counts @record, or with NULL anything else in its group, and refuses it past those limits. */
gboolean hbx_plugin_load_add (HbxPluginLoad *self, const HbxBptd *record, GError **error);

typedef struct {
  HbxGame game;     /* as detected */
  gboolean guessed; /* neither its masters nor its form version told the game */
  gboolean master;  /* by its flag, it loads before the plain plugins */
  gboolean localized;
  gboolean light;      /* by its flag, or by hbx_plugin_note_name() */
  gboolean only_bptds; /* nothing else in it can hold a form ID */
  GPtrArray *masters;  /* char *, as stored */
  GPtrArray *records;  /* HbxBptd, in file order; copy one to edit it */
  GPtrArray *held; /* GBytes: whole groups of other records; the list is exchanged, not changed */
  float read_version; /* of HEDR, as first read */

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

/* What the order of loading depends on. Every game from Oblivion on has these in its header. */
typedef struct {
  gboolean master, light; /* by their flags alone */
  guint form_version;
  GPtrArray *masters; /* char *, as stored */
} HbxPluginOutline;

gboolean hbx_plugin_outline_read (HbxPluginOutline *self, const HbxSource *source,
                                  GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_plugin_outline_clear (HbxPluginOutline *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxPluginOutline, hbx_plugin_outline_clear)

/* Takes in what a file's name or path tells: .esl is a light plugin, and so not the first Skyrim's.
 */
void hbx_plugin_note_name (HbxPlugin *self, const char *name);
gboolean hbx_plugin_name_is_light (const char *name);

/* The text context when @game is chosen. A file keeps its own format against a game of another
 * family, unless its game was only guessed. @strings may be NULL. */
HbxTextContext hbx_plugin_get_text_context (const HbxPlugin *self, HbxGame game,
                                            HbxTextChoice choice, const HbxStrings *strings);

/* The version in HEDR now. */
float hbx_plugin_get_version (const HbxPlugin *self);
/* Whether object IDs below 0x800 can belong to other files than the main master, as they can from
 * HEDR 1.71 in Skyrim SE and from 1.0 in Fallout 4. */
gboolean hbx_plugin_has_low_ids (const HbxPlugin *self);

/* A form ID of this file's own that neither the file nor @records (HbxBptd) uses. The first call
 * walks every record's header in @source, the file as last read or saved, which may be NULL for a
 * plugin from hbx_plugin_new(). HBX_ERROR_LIMIT when none is left. */
gboolean hbx_plugin_allocate_form_id (HbxPlugin *self, const HbxSource *source,
                                      const GPtrArray *records, guint32 *form_id,
                                      GError **error) G_GNUC_WARN_UNUSED_RESULT;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxPlugin, hbx_plugin_free)
