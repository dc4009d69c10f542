#include "hbx-bptd-private.h"

#include <glib/gi18n.h>

#include "hbx-error.h"

enum {
  RANK_BPTN,
  RANK_PNAM,
  RANK_BPNN,
  RANK_BPNT,
  RANK_BPNI,
  RANK_BPND
};

/* @seen has a bit for each rank that the part being read already holds. */
static gboolean
opens_part (int rank, guint seen)
{
  if (seen == 0 || rank == RANK_BPTN)
    return TRUE;
  return rank <= RANK_BPNN && (seen & (1U << rank | 1U << RANK_BPNN | 1U << RANK_BPND)) != 0;
}

/* An unknown subrecord belongs with the one before it. */
static void
assign_parts (HbxBptd *self)
{
  int owner = HBX_NO_PART;
  guint seen = 0;

  for (guint i = 0; i < self->subrecords->len; i++) {
    HbxSubrecord *subrecord = subrecord_at (self, i);
    int rank = hbx_signature_find (subrecord->signature, PART_ORDER);

    if (rank >= 0) {
      if (opens_part (rank, seen)) {
        self->n_parts++;
        seen = 0;
      }
      seen |= 1U << rank;
      owner = self->n_parts - 1;
    } else if (hbx_signature_find (subrecord->signature, RECORD_ORDER) >= 0) {
      owner = HBX_NO_PART;
    }
    subrecord->part = owner;
  }
}

HbxBptd *
hbx_bptd_new (HbxGame game, gboolean localized, guint32 form_id)
{
  HbxBptd *self = g_new (HbxBptd, 1);

  *self = (HbxBptd){ .header = hbx_record_header_new ("BPTD", game, form_id),
                     .localized = localized,
                     .subrecords = hbx_subrecords_new (),
                     .group = -1 };
  hbx_subrecords_add (self->subrecords, "EDID", "", 1);
  hbx_subrecords_add (self->subrecords, "MODL", "", 1);
  return self;
}

HbxBptd *
hbx_bptd_decode (const HbxRecordHeader *header, GBytes *stored, guint64 offset, gboolean localized,
                 GError **error)
{
  g_autoptr (HbxBptd) self = g_new (HbxBptd, 1);
  g_autofree char *place = g_strdup_printf (_ ("BPTD record %08X"), header->form_id);

  *self = (HbxBptd){
    .header = *header, .localized = localized, .group = -1, .stored = g_bytes_ref (stored)
  };
  offset += HBX_HEADER_SIZE;
  if ((header->flags & HBX_RECORD_COMPRESSED) != 0 && g_bytes_get_size (stored) > 0) {
    self->plain = hbx_record_inflate (stored, place, offset, error);
    if (self->plain == NULL)
      return NULL;
    g_free (place);
    place = g_strdup_printf (_ ("inflated data of BPTD record %08X"), header->form_id);
    offset = 0;
  } else {
    self->plain = g_bytes_ref (stored);
  }
  self->subrecords = hbx_subrecords_decode (self->plain, place, offset, error);
  if (self->subrecords == NULL)
    return NULL;
  assign_parts (self);
  return g_steal_pointer (&self);
}

HbxBptd *
hbx_bptd_copy (const HbxBptd *self)
{
  HbxBptd *copy = g_memdup2 (self, sizeof *self);

  copy->subrecords =
      g_array_append_vals (hbx_subrecords_new (), self->subrecords->data, self->subrecords->len);
  for (guint i = 0; i < copy->subrecords->len; i++)
    g_bytes_ref (subrecord_at (copy, i)->data);
  if (copy->stored != NULL) {
    g_bytes_ref (copy->stored);
    g_bytes_ref (copy->plain);
  }
  return copy;
}

HbxBptd *
hbx_bptd_duplicate (const HbxBptd *self, guint32 form_id)
{
  HbxBptd *copy = hbx_bptd_copy (self);

  copy->header.form_id = form_id;
  copy->header.flags &= ~(guint32) HBX_RECORD_DELETED;
  copy->header.revision = 0;
  copy->header.revision_extra = 0;
  copy->group = -1;
  return copy;
}

void
hbx_bptd_free (HbxBptd *self)
{
  g_clear_pointer (&self->subrecords, g_array_unref);
  g_clear_pointer (&self->stored, g_bytes_unref);
  g_clear_pointer (&self->plain, g_bytes_unref);
  g_free (self);
}

void
hbx_bptd_encode (const HbxBptd *self, GByteArray *out)
{
  g_autoptr (GBytes) plain = hbx_subrecords_encode (self->subrecords);
  g_autoptr (GBytes) stored = NULL;

  if (self->plain != NULL && g_bytes_equal (plain, self->plain))
    stored = g_bytes_ref (self->stored);
  else if ((self->header.flags & HBX_RECORD_COMPRESSED) != 0)
    stored = hbx_record_deflate (plain);
  else
    stored = g_bytes_ref (plain);
  hbx_record_append (out, &self->header, stored);
}

gboolean
hbx_bptd_check_parts_apart (const HbxBptd *self, GError **error)
{
  g_autoptr (HbxBptd) reread = hbx_bptd_copy (self);

  reread->n_parts = 0;
  assign_parts (reread);
  for (guint i = 0; i < self->subrecords->len; i++)
    if (subrecord_at (self, i)->part != subrecord_at (reread, i)->part &&
        hbx_signature_find (subrecord_at (self, i)->signature, PART_ORDER) >= 0)
      return hbx_fail (
          error, HBX_ERROR_VALUE,
          _ ("record %08X, part %d: nothing would mark where this part starts; give it a name"),
          self->header.form_id, subrecord_at (self, i)->part);
  return TRUE;
}

gboolean
hbx_bptd_equal (const HbxBptd *a, const HbxBptd *b)
{
  if (a->header.form_id != b->header.form_id || a->header.flags != b->header.flags ||
      a->subrecords->len != b->subrecords->len)
    return FALSE;
  for (guint i = 0; i < a->subrecords->len; i++) {
    const HbxSubrecord *left = subrecord_at (a, i), *right = subrecord_at (b, i);

    if (!hbx_signature_is (left->signature, right->signature) ||
        !g_bytes_equal (left->data, right->data))
      return FALSE;
  }
  return TRUE;
}

gboolean
hbx_bptd_is_deleted (const HbxBptd *self)
{
  return (self->header.flags & HBX_RECORD_DELETED) != 0;
}
