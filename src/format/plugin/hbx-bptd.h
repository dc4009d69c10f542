/* One Body Part Data record, as a value. It is the record's subrecords in file order, so nothing
 * is lost: not order, unknown or repeated subrecords, nor the bytes after a string's end. A record
 * that others hold is never changed: edit a copy, which shares its bytes and is cheap. Fields are
 * read and written through hbx-bptd-field.h. */
#pragma once

#include "hbx-record.h"
#include "hbx-schema.h"

/* In place of a part's index: the record itself. */
#define HBX_NO_PART (-1)

typedef struct {
  HbxRecordHeader header;
  const HbxSchema *schema; /* that of its plugin's game, as detected */
  gboolean localized;      /* its plugin's part names are string IDs */
  int n_parts;

  /*< private >*/
  GArray *subrecords; /* HbxSubrecord */
  gboolean scattered; /* The record's own may lie between those of parts. */
  int group;          /* which of its plugin's BPTD groups it was read from, or -1 */
  GBytes *stored;     /* the data as read, compressed or not, or NULL */
  GBytes *plain;      /* the same, inflated */
} HbxBptd;

/* With an empty editor ID and skeleton, and no parts. */
HbxBptd *hbx_bptd_new (HbxGame game, gboolean localized, guint32 form_id);
/* @stored is the data that follows @header, which is at @offset in its file. */
HbxBptd *hbx_bptd_decode (const HbxRecordHeader *header, GBytes *stored, guint64 offset,
                          HbxGame game, gboolean localized,
                          GError **error) G_GNUC_WARN_UNUSED_RESULT;
HbxBptd *hbx_bptd_copy (const HbxBptd *self);
/* A copy that is a new record: it has @form_id, no version control data, and is not deleted. */
HbxBptd *hbx_bptd_duplicate (const HbxBptd *self, guint32 form_id);
HbxBptd *hbx_bptd_ref (const HbxBptd *self);
void hbx_bptd_unref (HbxBptd *self);

/* Appends the header and data. Content that is as it was read gives the bytes that were read. */
void hbx_bptd_encode (const HbxBptd *self, GByteArray *out);
/* Fails if the bytes would read back as other parts, as when one that lacks its first subrecords
 * has been moved behind another. */
gboolean hbx_bptd_check_parts_apart (const HbxBptd *self, GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_bptd_equal (const HbxBptd *a, const HbxBptd *b);
/* A deleted record is a marker, and cannot be edited. */
gboolean hbx_bptd_is_deleted (const HbxBptd *self);

/* The stored fields of a part, or with HBX_NO_PART the record's own. */
static inline const HbxField *const *
hbx_bptd_get_fields (const HbxBptd *self, int part)
{
  return self->schema->fields[part == HBX_NO_PART];
}

/* Parts */

gboolean hbx_bptd_part_has_name (const HbxBptd *self, int part);

/* Where a new named part belongs: after the last named one. */
int hbx_bptd_get_new_part_index (const HbxBptd *self);
/* How many parts lack a name that other tools need. New Vegas and Fallout 4 have unnamed parts,
 * which come last: Wrye Bash would give one the name of the next. */
int hbx_bptd_count_missing_names (const HbxBptd *self, HbxGame game);
/* Gives each of those an empty name. */
void hbx_bptd_add_missing_names (HbxBptd *self, HbxGame game);
/* A part whose numbers are 0 and whose strings are empty, its name among them. */
void hbx_bptd_insert_part (HbxBptd *self, int index);
/* Copies part @part of @from, which may be @self. Form IDs are copied as they are. */
void hbx_bptd_insert_part_copy (HbxBptd *self, int index, const HbxBptd *from, int part);
void hbx_bptd_remove_part (HbxBptd *self, int part);
/* Afterwards the part's index is @to. */
void hbx_bptd_move_part (HbxBptd *self, int from, int to);

/* Subrecords of a part, or of HBX_NO_PART. Of a repeated one, the first counts. */

/* The first index of a stretch of the subrecords that holds all of @part's, and its @end. */
guint hbx_bptd_find_run (const HbxBptd *self, int part, guint *end);
/* NULL when absent. */
GBytes *hbx_bptd_get_subrecord (const HbxBptd *self, int part, const char *signature);
/* Replaces it, adds it at its usual place, or with a @data of NULL removes it. */
void hbx_bptd_set_subrecord (HbxBptd *self, int part, const char *signature, GBytes *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxBptd, hbx_bptd_unref)
