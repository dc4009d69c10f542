#include "hbx-bptd.h"

#include "hbx-error.h"

static HbxSubrecord *
subrecord_at (const HbxBptd *self, guint index)
{
  return &g_array_index (self->subrecords, HbxSubrecord, index);
}

/* The schema's row for a subrecord of @part, or NULL. */
static const HbxSubrecordRow *
find_row (const HbxBptd *self, int part, const void *signature)
{
  return hbx_schema_find_row (self->schema->rows[part == HBX_NO_PART], signature);
}

/* An unknown subrecord belongs with the one before it. */
static void
assign_parts (HbxBptd *self)
{
  int owner = HBX_NO_PART;
  guint64 seen = 0; /* a bit for each row that the part being read holds */
  gboolean has_core = FALSE;

  for (guint i = 0; i < self->subrecords->len; i++) {
    HbxSubrecord *subrecord = subrecord_at (self, i);
    const HbxSubrecordRow *row = find_row (self, 0, subrecord->signature);

    if (row != NULL) {
      guint64 bit = (guint64) 1 << (row - self->schema->rows[HBX_OWNER_PART]);

      if (seen == 0 || (row->flags & HBX_SUBRECORD_NAME) ||
          ((row->flags & HBX_SUBRECORD_LEADS) && (has_core || (seen & bit) != 0))) {
        self->n_parts++;
        seen = has_core = 0;
      }
      self->scattered |= owner == HBX_NO_PART && (seen != 0 || self->n_parts > 1);
      seen |= bit;
      has_core |= (row->flags & HBX_SUBRECORD_CORE) != 0;
      owner = self->n_parts - 1;
    } else if (find_row (self, HBX_NO_PART, subrecord->signature) != NULL) {
      owner = HBX_NO_PART;
    }
    subrecord->part = owner;
  }
}

/* The subrecords of a new part or record, all zeros. A text is its terminator alone. */
static GArray *
new_subrecords (const HbxBptd *self, int part)
{
  static const guint8 zeros[G_MAXUINT8 + 1];
  GArray *subrecords = hbx_subrecords_new ();

  for (const HbxSubrecordRow *row = self->schema->rows[part == HBX_NO_PART]; row->signature != NULL;
       row++) {
    gsize size = MAX (row->size, row->empty_size);

    for (const HbxField *const *field = hbx_bptd_get_fields (self, part); *field != NULL; field++)
      if ((*field)->kind == HBX_FIELD_TEXT &&
          hbx_schema_find_place (self->schema, *field)->subrecord == row)
        size = 1;
    if (row->flags & HBX_SUBRECORD_NEW)
      hbx_subrecords_add (subrecords, row->signature, zeros, size);
  }
  return subrecords;
}

HbxBptd *
hbx_bptd_new (HbxGame game, gboolean localized, guint32 form_id)
{
  HbxBptd *self = g_atomic_rc_box_new (HbxBptd);

  *self = (HbxBptd){ hbx_record_header_new ("BPTD", game, form_id), hbx_schema_get (game),
                     localized, .group = -1 };
  self->subrecords = new_subrecords (self, HBX_NO_PART);
  return self;
}

HbxBptd *
hbx_bptd_decode (const HbxRecordHeader *header, GBytes *stored, guint64 offset, HbxGame game,
                 gboolean localized, GError **error)
{
  g_autoptr (HbxBptd) self = g_atomic_rc_box_new (HbxBptd);
  g_autofree char *place = g_strdup_printf (_ ("BPTD record %08X"), header->form_id);

  *self = (HbxBptd){ *header, hbx_schema_get (game), localized, .group = -1,
                     .stored = g_bytes_ref (stored) };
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
  HbxBptd *copy = g_atomic_rc_box_dup (sizeof *self, (HbxBptd *) self);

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

HbxBptd *
hbx_bptd_ref (const HbxBptd *self)
{
  return g_atomic_rc_box_acquire ((HbxBptd *) self);
}

static void
clear_bptd (gpointer data)
{
  HbxBptd *self = data;

  g_clear_pointer (&self->subrecords, g_array_unref);
  g_clear_pointer (&self->stored, g_bytes_unref);
  g_clear_pointer (&self->plain, g_bytes_unref);
}

void
hbx_bptd_unref (HbxBptd *self)
{
  g_atomic_rc_box_release_full (self, clear_bptd);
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
        find_row (self, 0, subrecord_at (self, i)->signature) != NULL)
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
        (left->data != right->data && !g_bytes_equal (left->data, right->data)))
      return FALSE;
  }
  return TRUE;
}

gboolean
hbx_bptd_is_deleted (const HbxBptd *self)
{
  return (self->header.flags & HBX_RECORD_DELETED) != 0;
}

static gboolean
is_in_other_part (const HbxBptd *self, guint index, int part)
{
  return subrecord_at (self, index)->part != part &&
         subrecord_at (self, index)->part != HBX_NO_PART;
}

/* Where the run of @part's subrecords starts, which only the record's own interrupt. FALSE if
 * halving misses it, as it may once an emptied part has been filled again. */
static gboolean
seek_part (const HbxBptd *self, int part, guint *start)
{
  guint low = 0, high = self->subrecords->len;
  /* Parts are of much the same length, so the first guess is usually right. */
  guint middle = part < self->n_parts ? high * (2 * part + 1) / (2 * self->n_parts) : 0;

  for (; low < high; middle = low + (high - low) / 2) {
    guint at = middle;

    while (at < high && subrecord_at (self, at)->part == HBX_NO_PART)
      at++;
    if (at == high || subrecord_at (self, at)->part > part) {
      high = middle;
    } else if (subrecord_at (self, at)->part < part) {
      low = at + 1;
    } else {
      for (*start = at; *start > 0 && !is_in_other_part (self, *start - 1, part);)
        --*start;
      return TRUE;
    }
  }
  return FALSE;
}

guint
hbx_bptd_find_run (const HbxBptd *self, int part, guint *end)
{
  guint start = 0;

  *end = self->subrecords->len;
  if (part == HBX_NO_PART || !seek_part (self, part, &start))
    return 0;
  for (*end = start; *end < self->subrecords->len && !is_in_other_part (self, *end, part);)
    ++*end;
  return start;
}

/* The first subrecord of @part with @signature, or with NULL of any; else the number of them. */
static guint
find_subrecord (const HbxBptd *self, int part, const char *signature)
{
  guint i = 0;
  gboolean in_run = part != HBX_NO_PART && seek_part (self, part, &i);

  for (; i < self->subrecords->len; i++) {
    const HbxSubrecord *subrecord = subrecord_at (self, i);

    if (in_run && is_in_other_part (self, i, part))
      return self->subrecords->len;
    if (part == HBX_NO_PART && subrecord->part != part && !self->scattered) {
      /* The search goes on after the last part. */
      for (i = self->subrecords->len - 1; subrecord_at (self, i)->part == HBX_NO_PART;)
        i--;
      continue;
    }
    if (subrecord->part == part &&
        (signature == NULL || hbx_signature_is (subrecord->signature, signature)))
      break;
  }
  return i;
}

GBytes *
hbx_bptd_get_subrecord (const HbxBptd *self, int part, const char *signature)
{
  guint index = find_subrecord (self, part, signature);

  return index < self->subrecords->len ? subrecord_at (self, index)->data : NULL;
}

/* After the last of @part's subrecords that usually come before @signature. */
static guint
find_usual_place (const HbxBptd *self, int part, const char *signature)
{
  const HbxSubrecordRow *row = find_row (self, part, signature);
  guint end, start = hbx_bptd_find_run (self, part, &end);

  if (row != NULL && (row->flags & HBX_SUBRECORD_AFTER_PARTS))
    return self->subrecords->len;
  for (guint i = end; i > start; i--) {
    const HbxSubrecord *subrecord = subrecord_at (self, i - 1);
    const HbxSubrecordRow *other = find_row (self, part, subrecord->signature);

    if (subrecord->part == part && other != NULL && (row == NULL || other < row))
      return i;
  }
  return part == HBX_NO_PART ? 0 : find_subrecord (self, part, NULL);
}

static void
insert_at (HbxBptd *self, guint place, const HbxSubrecord *subrecords, guint count)
{
  self->scattered |= place > 0 && place == self->subrecords->len &&
                     subrecords->part != HBX_NO_PART &&
                     subrecord_at (self, place - 1)->part == HBX_NO_PART;
  g_array_insert_vals (self->subrecords, place, subrecords, count);
}

void
hbx_bptd_set_subrecord (HbxBptd *self, int part, const char *signature, GBytes *data)
{
  guint index = find_subrecord (self, part, signature);

  if (data == NULL) {
    /* A repeat would otherwise take its place. */
    for (; index < self->subrecords->len; index = find_subrecord (self, part, signature))
      g_array_remove_index (self->subrecords, index);
  } else if (index < self->subrecords->len) {
    GBytes *old = subrecord_at (self, index)->data;

    subrecord_at (self, index)->data = g_bytes_ref (data);
    g_bytes_unref (old);
  } else {
    HbxSubrecord subrecord = { .data = g_bytes_ref (data), .part = part };

    memcpy (subrecord.signature, signature, HBX_SIGNATURE_SIZE);
    insert_at (self, find_usual_place (self, part, signature), &subrecord, 1);
  }
}

gboolean
hbx_bptd_part_has_name (const HbxBptd *self, int part)
{
  return hbx_bptd_get_subrecord (self, part, self->schema->name) != NULL;
}

int
hbx_bptd_get_new_part_index (const HbxBptd *self)
{
  int index = self->n_parts;

  while (index > 0 && !hbx_bptd_part_has_name (self, index - 1))
    index--;
  return index;
}

static guint
find_part_place (const HbxBptd *self, int index)
{
  if (index < self->n_parts)
    return find_subrecord (self, index, NULL);
  for (guint i = self->subrecords->len; i > 0; i--)
    if (subrecord_at (self, i - 1)->part != HBX_NO_PART)
      return i;
  for (guint i = 0; i < self->subrecords->len; i++) {
    const HbxSubrecordRow *row = find_row (self, HBX_NO_PART, subrecord_at (self, i)->signature);

    if (row != NULL && (row->flags & HBX_SUBRECORD_AFTER_PARTS))
      return i;
  }
  return self->subrecords->len;
}

static void
renumber_parts (HbxBptd *self, int first, int step)
{
  for (guint i = 0; i < self->subrecords->len; i++)
    if (subrecord_at (self, i)->part >= first)
      subrecord_at (self, i)->part += step;
  self->n_parts += step;
}

static void
insert_subrecords (HbxBptd *self, int index, GArray *subrecords)
{
  guint place = find_part_place (self, index);

  renumber_parts (self, index, 1);
  for (guint i = 0; i < subrecords->len; i++) {
    g_array_index (subrecords, HbxSubrecord, i).part = index;
    g_bytes_ref (g_array_index (subrecords, HbxSubrecord, i).data);
  }
  if (subrecords->len > 0)
    insert_at (self, place, (const HbxSubrecord *) subrecords->data, subrecords->len);
}

static GArray *
dup_part (const HbxBptd *self, int part)
{
  GArray *subrecords = hbx_subrecords_new ();
  guint end;

  for (guint i = hbx_bptd_find_run (self, part, &end); i < end; i++) {
    if (subrecord_at (self, i)->part == part) {
      g_bytes_ref (subrecord_at (self, i)->data);
      g_array_append_vals (subrecords, subrecord_at (self, i), 1);
    }
  }
  return subrecords;
}

static void
set_empty_name (HbxBptd *self, int part)
{
  static const guint32 zero = 0;
  g_autoptr (GBytes) name = g_bytes_new_static (&zero, self->localized ? sizeof zero : 1);

  hbx_bptd_set_subrecord (self, part, self->schema->name, name);
}

static int
count_parts_to_name (const HbxBptd *self, HbxGame game)
{
  return hbx_game_schemas[game].unnamed_parts ? hbx_bptd_get_new_part_index (self) : self->n_parts;
}

int
hbx_bptd_count_missing_names (const HbxBptd *self, HbxGame game)
{
  int missing = count_parts_to_name (self, game);

  for (int part = missing - 1; part >= 0; part--)
    missing -= hbx_bptd_part_has_name (self, part);
  return missing;
}

void
hbx_bptd_add_missing_names (HbxBptd *self, HbxGame game)
{
  for (int part = count_parts_to_name (self, game) - 1; part >= 0; part--)
    if (!hbx_bptd_part_has_name (self, part))
      set_empty_name (self, part);
}

void
hbx_bptd_insert_part (HbxBptd *self, int index)
{
  g_autoptr (GArray) subrecords = new_subrecords (self, index);

  insert_subrecords (self, index, subrecords);
  set_empty_name (self, index);
}

void
hbx_bptd_insert_part_copy (HbxBptd *self, int index, const HbxBptd *from, int part)
{
  g_autoptr (GArray) subrecords = dup_part (from, part);

  insert_subrecords (self, index, subrecords);
  /* A string ID is no text, and text is no string ID. */
  if (self->localized != from->localized && hbx_bptd_part_has_name (self, index))
    set_empty_name (self, index);
}

void
hbx_bptd_remove_part (HbxBptd *self, int part)
{
  for (guint i = self->subrecords->len; i > 0; i--)
    if (subrecord_at (self, i - 1)->part == part)
      g_array_remove_index (self->subrecords, i - 1);
  renumber_parts (self, part, -1);
}

void
hbx_bptd_move_part (HbxBptd *self, int from, int to)
{
  g_autoptr (GArray) subrecords = NULL;

  if (from == to)
    return;
  subrecords = dup_part (self, from);
  hbx_bptd_remove_part (self, from);
  insert_subrecords (self, to, subrecords);
}
