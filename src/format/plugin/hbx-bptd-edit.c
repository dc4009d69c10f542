/* Finding and changing the subrecords and parts of a record. */
#include "hbx-bptd-private.h"

#include "hbx-field.h"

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

  while (low < high) {
    guint middle = low + (high - low) / 2, at = middle;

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
  const char *order = part == HBX_NO_PART ? RECORD_ORDER : PART_ORDER;
  int rank = hbx_signature_find (signature, order);

  if (hbx_signature_is (signature, "RAGA"))
    return self->subrecords->len;
  for (guint i = self->subrecords->len; i > 0; i--) {
    const HbxSubrecord *subrecord = subrecord_at (self, i - 1);
    int other = hbx_signature_find (subrecord->signature, order);

    if (subrecord->part == part && other >= 0 && (other < rank || rank < 0))
      return i;
  }
  return part == HBX_NO_PART ? 0 : find_subrecord (self, part, NULL);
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
    g_array_insert_val (self->subrecords, find_usual_place (self, part, signature), subrecord);
  }
}

int
hbx_bptd_get_new_part_index (const HbxBptd *self)
{
  int index = self->n_parts;

  while (index > 0 && hbx_bptd_get_subrecord (self, index - 1, "BPTN") == NULL)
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
  return find_subrecord (self, HBX_NO_PART, "RAGA");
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
insert_subrecords (HbxBptd *self, int index, const GArray *subrecords)
{
  guint place = find_part_place (self, index);

  renumber_parts (self, index, 1);
  g_array_insert_vals (self->subrecords, place, subrecords->data, subrecords->len);
  for (guint i = place; i < place + subrecords->len; i++) {
    subrecord_at (self, i)->part = index;
    g_bytes_ref (subrecord_at (self, i)->data);
  }
}

static GArray *
dup_part (const HbxBptd *self, int part)
{
  GArray *subrecords = hbx_subrecords_new ();

  for (guint i = 0; i < self->subrecords->len; i++) {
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

  hbx_bptd_set_subrecord (self, part, "BPTN", name);
}

static int
count_parts_to_name (const HbxBptd *self, HbxGame game)
{
  return game == HBX_GAME_FALLOUTNV ? hbx_bptd_get_new_part_index (self) : self->n_parts;
}

int
hbx_bptd_count_missing_names (const HbxBptd *self, HbxGame game)
{
  int missing = count_parts_to_name (self, game);

  for (int part = missing - 1; part >= 0; part--)
    missing -= hbx_bptd_get_subrecord (self, part, "BPTN") != NULL;
  return missing;
}

void
hbx_bptd_add_missing_names (HbxBptd *self, HbxGame game)
{
  for (int part = count_parts_to_name (self, game) - 1; part >= 0; part--)
    if (hbx_bptd_get_subrecord (self, part, "BPTN") == NULL)
      set_empty_name (self, part);
}

void
hbx_bptd_insert_part (HbxBptd *self, int index)
{
  g_autoptr (GArray) subrecords = hbx_subrecords_new ();
  g_autoptr (GBytes) data = hbx_part_fields_new_data ();

  hbx_subrecords_add (subrecords, "BPNN", "", 1);
  hbx_subrecords_add (subrecords, "BPNT", "", 1);
  hbx_subrecords_add (subrecords, "BPNI", "", 1);
  hbx_subrecords_add (subrecords, "BPND", g_bytes_get_data (data, NULL), HBX_BPND_SIZE);
  hbx_subrecords_add (subrecords, "NAM1", "", 1);
  hbx_subrecords_add (subrecords, "NAM4", "", 1);
  hbx_subrecords_add (subrecords, "NAM5", NULL, 0);
  insert_subrecords (self, index, subrecords);
  set_empty_name (self, index);
}

void
hbx_bptd_insert_part_copy (HbxBptd *self, int index, const HbxBptd *from, int part)
{
  g_autoptr (GArray) subrecords = dup_part (from, part);

  insert_subrecords (self, index, subrecords);
  /* A string ID is no text, and text is no string ID. */
  if (self->localized != from->localized && hbx_bptd_get_subrecord (self, index, "BPTN") != NULL)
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
