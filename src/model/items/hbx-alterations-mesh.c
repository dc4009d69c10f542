#include "hbx-alterations-private.h"

#include <glib/gi18n.h>

#include "hbx-layers.h"
#include "hbx-parse.h"
#include "hbx-physics.h"

typedef struct {
  GArray *list;
  const HbxMesh *meshes[2]; /* before and after */
  HbxGame game;
  guint8 *told; /* the bytes before, with each change that is in the list made */
} Comparing;

char *
hbx_alteration_name_body (const HbxBody *body)
{
  if (body->node == NULL || *body->node == '\0')
    return g_strdup_printf (_ ("Block %u"), body->block);
  return g_strdup_printf (_ ("%s (block %u)"), body->node, body->block);
}

/* Whether these bytes have a change that is not yet listed, which the caller must then list. */
static gboolean
claim (Comparing *self, guint32 offset, gsize size)
{
  const guint8 *after = self->meshes[1]->nif->data + offset;
  gboolean differs = memcmp (self->told + offset, after, size) != 0;

  memcpy (self->told + offset, after, size);
  return differs;
}

static char *
format_field (HbxFilter filter, HbxFilterField field, HbxGame game)
{
  guint value = hbx_filter_get (filter, field);

  if (field == HBX_FILTER_LAYER)
    return hbx_format_named (hbx_layer_get_name, game, (int) value);
  if (field == HBX_FILTER_PART)
    return hbx_filter_format_part (filter, game);
  if (hbx_filter_fields[field].width == 1)
    return g_strdup (value != 0 ? "true" : "false");
  return g_strdup_printf ("%u", value);
}

/* A field that changes just as it does at @twin, which may be NULL, is left out. */
static void
add_filter (Comparing *self, const char *subject, const HbxFilterSite *site,
            const HbxFilterSite *twin)
{
  HbxFilter before = hbx_mesh_get_filter (self->meshes[0], site);
  HbxFilter after = hbx_mesh_get_filter (self->meshes[1], site);
  guint32 unlike = twin == NULL ? G_MAXUINT32
                                : (before ^ hbx_mesh_get_filter (self->meshes[0], twin)) |
                                      (after ^ hbx_mesh_get_filter (self->meshes[1], twin));

  if (!claim (self, site->offset, sizeof (HbxFilter)))
    return;
  for (HbxFilterField field = 0; field < HBX_N_FILTER_FIELDS; field++)
    if (hbx_filter_get (before ^ after, field) != 0 && hbx_filter_get (unlike, field) != 0)
      hbx_alterations_add (self->list, subject, hbx_filter_fields[field].key,
                           format_field (before, field, self->game),
                           format_field (after, field, self->game));
}

static void
add_shape_filter (Comparing *self, const char *body, const HbxFilterSite *site)
{
  g_autofree char *subject =
      body != NULL
          ? g_strdup_printf (_ ("%s, piece %u of block %u"), body, site->index, site->block)
          : g_strdup_printf (_ ("Piece %u of block %u"), site->index, site->block);

  add_filter (self, subject, site, NULL);
}

/* @rows of @columns floats each. */
static char *
format_floats (const guint8 *at, guint rows, guint columns)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < rows * columns; i++) {
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];
    float value = hbx_load_f32 (at + (gsize) (i / columns) * HBX_INERTIA_STRIDE +
                                (i % columns) * sizeof (float));

    if (i > 0)
      g_string_append (text, i % columns == 0 ? "; " : " ");
    g_string_append (text, hbx_format_float (buffer, value));
  }
  return g_string_free (text, FALSE);
}

static void
add_floats (Comparing *self, const char *subject, const char *key, guint32 offset, guint rows,
            guint columns)
{
  gboolean differs = FALSE;

  for (guint row = 0; row < rows; row++)
    differs |= claim (self, offset + row * HBX_INERTIA_STRIDE, columns * sizeof (float));
  if (differs)
    hbx_alterations_add (self->list, subject, key,
                         format_floats (self->meshes[0]->nif->data + offset, rows, columns),
                         format_floats (self->meshes[1]->nif->data + offset, rows, columns));
}

static const char *
get_no_name (HbxGame game, int value)
{
  return NULL;
}

static void
add_byte (Comparing *self, const char *subject, const char *key, guint32 offset,
          HbxNameFunc get_name)
{
  const HbxNif *before = self->meshes[0]->nif, *after = self->meshes[1]->nif;

  if (claim (self, offset, 1))
    hbx_alterations_add (self->list, subject, key,
                         hbx_format_named (get_name, after->game, before->data[offset]),
                         hbx_format_named (get_name, after->game, after->data[offset]));
}

static void
add_settings (Comparing *self, const char *subject, const HbxBody *body)
{
  const HbxNif *before = self->meshes[0]->nif, *after = self->meshes[1]->nif;
  guint32 flags = hbx_mesh_find_object_flags (self->meshes[1], body);
  HbxNifFields fields;

  if (flags != 0 && claim (self, flags, 2))
    hbx_alterations_add (self->list, subject, "object_flags",
                         g_strdup_printf ("0x%X", hbx_load_u16 (before->data + flags)),
                         g_strdup_printf ("0x%X", hbx_load_u16 (after->data + flags)));
  if (!hbx_nif_read_block (after, body->block, &fields, NULL))
    return;
  for (const HbxBodySetting *setting = hbx_body_settings; setting->key != NULL; setting++) {
    const guint8 *at = fields.of[setting->field].at;

    if (at != NULL && setting->size == 1)
      add_byte (self, subject, setting->key, at - after->data, get_no_name);
    else if (at != NULL)
      add_floats (self, subject, setting->key, at - after->data, 1, 1);
  }
}

static void
add_physics (Comparing *self, const char *subject, const HbxBody *body)
{
  static const struct {
    const char *key;
    HbxNameFunc get_name;
  } bytes[] = { { "motion", hbx_motion_get_name },
                { "deactivator", get_no_name },
                { "solver", get_no_name },
                { "quality", hbx_quality_get_name } };
  HbxPhysics physics;

  if (!hbx_mesh_get_physics (self->meshes[1], body, &physics))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (bytes); i++)
    add_byte (self, subject, bytes[i].key, physics.motion_offset + i, bytes[i].get_name);
  add_floats (self, subject, "mass", physics.mass_offset, 1, 1);
  add_floats (self, subject, "inertia", physics.inertia_offset, 3, 3);
  add_floats (self, subject, "centre", physics.centre_offset, 1, 3);
  add_settings (self, subject, body);
}

static void
add_body (Comparing *self, const HbxBody *body)
{
  g_autofree char *name = hbx_alteration_name_body (body);
  g_autofree char *copy = g_strdup_printf (_ ("%s, second copy"), name);

  add_filter (self, name, body->filter, NULL);
  if (body->copy != NULL)
    add_filter (self, copy, body->copy, body->filter);
  add_physics (self, name, body);
  for (guint i = 0; i < body->n_shape_sites; i++)
    add_shape_filter (self, name, hbx_mesh_get_shape_site (self->meshes[1], body, i));
}

/* Four bytes at a time, counted from the block's end: only a name at its start has an odd size. */
static void
add_rest (Comparing *self, guint32 block)
{
  const HbxNif *before = self->meshes[0]->nif, *after = self->meshes[1]->nif;
  HbxNifBlock place = after->blocks[block];
  HbxBlockRole role = hbx_nif_get_role (after, block);
  g_autofree char *subject = NULL;

  if (memcmp (self->told + place.offset, after->data + place.offset, place.size) == 0)
    return;
  subject = hbx_nif_describe_block (after, block);
  for (guint32 at = place.offset + place.size % 4; at < place.offset + place.size; at += 4) {
    g_autofree char *field = g_strdup_printf (_ ("offset %u"), at);

    if (role == HBX_BLOCK_BSX_FLAGS && claim (self, at, 4))
      hbx_alterations_add (self->list, subject, "flags",
                           g_strdup_printf ("0x%X", hbx_load_u32 (before->data + at)),
                           g_strdup_printf ("0x%X", hbx_load_u32 (after->data + at)));
    else
      add_floats (self, subject, field, at, 1, 1);
  }
}

void
hbx_alterations_add_mesh (GArray *list, const HbxMesh *before, const HbxMesh *after, HbxGame game)
{
  g_autofree guint8 *told = g_memdup2 (before->nif->data, before->nif->size);
  Comparing self = { list, { before, after }, game, told };

  for (guint i = 0; i < after->n_bodies; i++)
    add_body (&self, &after->bodies[i]);
  for (guint i = 0; i < after->n_sites; i++)
    if (after->sites[i].body == NULL)
      add_shape_filter (&self, NULL, &after->sites[i]);
  for (guint i = 0; i < after->nif->n_blocks; i++)
    add_rest (&self, i);
}
