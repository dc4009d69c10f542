/* Reading and writing the fields of a Body Part Data record, through its schema.
 *
 * A function that takes @record and @part reads a part's field from the part with that index, and
 * ignores @part for a record's own field. */
#pragma once

#include "hbx-bptd.h"
#include "hbx-text-context.h"

/* Reading */

/* Whether the records of @game have this field at all. */
gboolean hbx_field_exists_in (const HbxField *self, HbxGame game);
/* FALSE when the subrecord is absent or, for a number, has the wrong size. */
gboolean hbx_field_is_present (const HbxField *self, const HbxBptd *record, int part);
/* Whether this is a localized part's name, which is a string ID. @id may be NULL. */
gboolean hbx_field_get_string_id (const HbxField *self, const HbxBptd *record, int part,
                                  guint32 *id);
/* A text field as UTF-8. NULL when absent, or localized and not in the table. */
char *hbx_field_dup_text (const HbxField *self, const HbxBptd *record, int part,
                          HbxTextContext context);
/* Any other field; a flag is 0 or 1. 0 when not present. */
double hbx_field_get_number (const HbxField *self, const HbxBptd *record, int part);
/* For people: "0.75", "true", "1 Head 1", "0001B2BF", and for a localized name that no table
 * resolves "[string 0000012A]". "" when not present. */
char *hbx_field_format (const HbxField *self, const HbxBptd *record, int part,
                        HbxTextContext context);
/* Whether both hold the same bits, or the same text up to its terminator, or are both absent. */
gboolean hbx_field_equal (const HbxField *self, const HbxBptd *a, int a_part, const HbxBptd *b,
                          int b_part);

/* Writing. A refusal is HBX_ERROR_VALUE and changes nothing. Setting what a field already shows
 * succeeds and leaves its bytes alone; hbx_bptd_equal() tells whether anything changed. */

/* FALSE with the reason (@error may be NULL) for a record's form ID, a localized name, a number
 * in a BPND that is absent or of another size, and anything in a deleted record. */
gboolean hbx_field_check_editable (const HbxField *self, const HbxBptd *record, int part,
                                   GError **error);
/* From typed text. NULL removes an optional subrecord, as does its form ID of none. A field that
 * the file's game lacks can only be removed, which empty text does too. Only a part's name may hold
 * control characters. A mesh's path is read by hbx_parse_model().
 *
 * A new limb model empties the part's texture hashes. A new skeleton keeps the record's other model
 * data, since skeletons have no textures for it to describe. */
gboolean hbx_field_parse (const HbxField *self, HbxBptd *record, int part, const char *text,
                          HbxTextContext context, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Stores @text in an editable text field, even where it is absent and @text is empty. */
gboolean hbx_field_set_text (const HbxField *self, HbxBptd *record, int part, const char *text,
                             HbxTextContext context, GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_field_set_number (const HbxField *self, HbxBptd *record, int part, double value,
                               GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* Adds a part with each field's initial value, which is Skyrim's usual one. */
void hbx_bptd_add_part (HbxBptd *record, int index);
/* Bit for bit, from a part of the same or another record. */
gboolean hbx_field_copy (const HbxField *self, HbxBptd *record, int part, const HbxBptd *from,
                         int from_part, GError **error) G_GNUC_WARN_UNUSED_RESULT;
