#include "hbx-preview.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-body-fields.h"
#include "hbx-bptd-field.h"
#include "hbx-item.h"
#include "hbx-part-fields.h"
#include "hbx-physics.h"

#define MAX_LINES 500000

typedef struct {
  GArray *lines;
  const HbxMesh *meshes[2]; /* before and after */
  HbxGame game;
  guint8 *told; /* a mesh's bytes before, with each change that is in the list made */
} Comparing;

void
hbx_preview_line_clear (HbxPreviewLine *self)
{
  g_clear_pointer (&self->subject, g_free);
  g_clear_pointer (&self->field, g_free);
  g_clear_pointer (&self->before, g_free);
  g_clear_pointer (&self->after, g_free);
}

/* Takes @before and @after. */
static void
add_line (Comparing *self, const char *subject, const char *field, char *before, char *after)
{
  if (self->lines->len < MAX_LINES) {
    g_array_append_vals (
        self->lines, &(HbxPreviewLine){ g_strdup (subject), g_strdup (field), before, after }, 1);
    return;
  }
  g_free (before);
  g_free (after);
  if (self->lines->len == MAX_LINES)
    g_array_append_vals (self->lines,
                         &(HbxPreviewLine){ g_strdup (_ ("Further changes are not listed")),
                                            g_strdup ("…"), g_strdup ("…"), g_strdup ("…") },
                         1);
}

/* Whether these bytes have a change that is not yet listed, which the caller must then list. */
static gboolean
claim (Comparing *self, guint32 offset, gsize size)
{
  const guint8 *after = self->meshes[1]->nif->data + offset;
  gboolean changed = memcmp (self->told + offset, after, size) != 0;

  memcpy (self->told + offset, after, size);
  return changed;
}

/* A size is stored more than once, or in the places of a capsule's ends. */
static gboolean
claim_size (Comparing *self, const HbxItem items[2], const HbxField *field)
{
  const HbxShapeSite *shape = items[1].shape;
  HbxBodySource source = hbx_body_field (field)->source;
  double before, after;

  if (!hbx_item_get_number (&items[0], field, &before) ||
      !hbx_item_get_number (&items[1], field, &after) || before == after || isnan (after))
    return FALSE;
  for (guint end = 0; shape->ends != 0 && end < 2; end++) {
    guint32 at = shape->ends + end * HBX_END_STRIDE;

    if (source == HBX_SOURCE_LENGTH)
      claim (self, at, HBX_END_RADIUS);
    else
      claim (self, at + HBX_END_RADIUS, sizeof (float));
  }
  if (source == HBX_SOURCE_EXTENT)
    claim (self, shape->extents + HBX_N_AXES * sizeof (float), sizeof (float));
  if (source != HBX_SOURCE_LENGTH)
    claim (self, hbx_body_field_locate (field, items[1].mesh, NULL, shape), sizeof (float));
  return TRUE;
}

/* Of a filter, only the fields in @bits count. A single flag comes after the number that holds it,
 * which has then been listed. */
static gboolean
differs (Comparing *self, const HbxItem items[2], const HbxField *field, guint32 bits)
{
  guint32 offset;

  if (self->meshes[1] == NULL)
    return !hbx_field_equal (field, items[0].record, items[0].part, items[1].record, items[1].part);
  if (hbx_body_field (field)->source == HBX_SOURCE_BITS)
    return hbx_filter_get (items[0].filter ^ items[1].filter, hbx_body_field (field)->which) != 0 &&
           hbx_filter_get (bits, hbx_body_field (field)->which) != 0;
  if (hbx_body_field_is_size (field))
    return !field->is_vector && claim_size (self, items, field);
  offset = hbx_body_field_locate (field, items[1].mesh, items[1].body, items[1].shape);
  return offset != 0 && claim (self, offset, hbx_body_field_get_width (field));
}

static char *
format_field (const HbxItem *item, const HbxField *field)
{
  g_autofree char *text = hbx_item_format (item, field);

  if (text == NULL)
    return g_strdup (_ ("(absent)"));
  return field->kind == HBX_FIELD_TEXT ? g_strdup_printf (_ ("“%s”"), text)
                                       : g_steal_pointer (&text);
}

static void
add_item (Comparing *self, const char *subject, const HbxItem items[2], guint32 bits)
{
  const HbxField *const *field =
      items[0].mesh != NULL ? hbx_body_fields () : hbx_item_get_fields (&items[0]);

  for (; *field != NULL; field++)
    if (!(*field)->derived && hbx_item_owns (&items[0], *field) &&
        differs (self, items, *field, bits))
      add_line (self, subject, (*field)->key, format_field (&items[0], *field),
                format_field (&items[1], *field));
}

/* Plugins */

static char *
name_part (const HbxBptd *record, int part, HbxTextContext context)
{
  g_autofree char *id = hbx_field_format (hbx_bptd_find_field ("editor_id"), record, part, context);
  g_autofree char *name = NULL;

  if (*id == '\0') {
    g_free (id);
    id = hbx_field_format (hbx_bptd_find_field ("form_id"), record, part, context);
  }
  hbx_text_shorten (id);
  if (part == HBX_NO_PART)
    return g_steal_pointer (&id);
  name = hbx_text_shorten (hbx_field_format (hbx_bptd_find_field ("name"), record, part, context));
  return *name != '\0' ? g_strdup_printf (_ ("%s, %s (part %d)"), id, name, part)
                       : g_strdup_printf (_ ("%s, part %d"), id, part);
}

static char *
format_size (GBytes *data)
{
  guint size = data != NULL ? g_bytes_get_size (data) : 0;

  return g_strdup_printf (ngettext ("%u byte", "%u bytes", size), size);
}

/* A new limb model empties the hashes that describe the old one. */
static void
add_hashes (Comparing *self, const char *subject, const HbxItem items[2])
{
  for (const HbxSubrecordRow *row = items[0].record->schema->rows[HBX_OWNER_PART];
       row->signature != NULL; row++) {
    GBytes *data[2] = { NULL };

    for (int i = 0; row->empties != NULL && i < 2; i++)
      data[i] = hbx_bptd_get_subrecord (items[i].record, items[i].part, row->empties);
    if (data[0] != NULL && data[1] != NULL && !g_bytes_equal (data[0], data[1]))
      add_line (self, subject, "texture_hashes", format_size (data[0]), format_size (data[1]));
  }
}

static void
add_plugin (Comparing *self, const HbxPluginFile *before, const HbxPluginFile *after)
{
  char old[G_ASCII_DTOSTR_BUF_SIZE], new[G_ASCII_DTOSTR_BUF_SIZE];

  if (!g_str_equal (hbx_format_float (old, before->version),
                    hbx_format_float (new, after->version)))
    add_line (self, _ ("file header"), "version", g_strdup (old), g_strdup (new));
  for (guint i = 0; i < MIN (before->records->len, after->records->len); i++) {
    HbxItem items[] = { { after->context, .record = before->records->pdata[i] },
                        { after->context, .record = after->records->pdata[i] } };

    for (int part = HBX_NO_PART; items[0].record != items[1].record &&
                                 part < MIN (items[0].record->n_parts, items[1].record->n_parts);
         part++) {
      g_autofree char *subject = name_part (items[0].record, part, after->context);

      items[0].part = items[1].part = part;
      add_item (self, subject, items, 0);
      add_hashes (self, subject, items);
    }
  }
}

/* Meshes */

char *
hbx_preview_name_body (const HbxBody *body)
{
  if (body->node == NULL || *body->node == '\0')
    return g_strdup_printf (_ ("Block %u"), body->block);
  return g_strdup_printf (_ ("%s (block %u)"), body->node, body->block);
}

/* A field that changes just as it does at @twin, which may be NULL, is left out. */
static void
add_filter (Comparing *self, const char *subject, const HbxFilterSite *site,
            const HbxFilterSite *twin)
{
  const HbxItem items[] = { hbx_item_for_site (self->meshes[0], site, self->game),
                            hbx_item_for_site (self->meshes[1], site, self->game) };
  guint32 unlike = twin == NULL
                       ? G_MAXUINT32
                       : (items[0].filter ^ hbx_mesh_get_filter (self->meshes[0], twin)) |
                             (items[1].filter ^ hbx_mesh_get_filter (self->meshes[1], twin));

  add_item (self, subject, items, claim (self, site->offset, sizeof (HbxFilter)) ? unlike : 0);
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
  gboolean changed = FALSE;

  for (guint row = 0; row < rows; row++)
    changed |= claim (self, offset + row * HBX_INERTIA_STRIDE, columns * sizeof (float));
  if (changed)
    add_line (self, subject, key,
              format_floats (self->meshes[0]->nif->data + offset, rows, columns),
              format_floats (self->meshes[1]->nif->data + offset, rows, columns));
}

/* These are not in the field table, since no edit gives their numbers. */
static void
add_side_effects (Comparing *self, const char *subject, const HbxBody *body)
{
  guint32 target = hbx_body_locate_target (body);
  HbxPhysics physics;

  if (body->object_flags != 0 && claim (self, target, sizeof target))
    add_line (self, subject, "target",
              g_strdup_printf ("%d", hbx_load_i32 (self->meshes[0]->nif->data + target)),
              g_strdup_printf ("%d", hbx_load_i32 (self->meshes[1]->nif->data + target)));
  if (!hbx_mesh_get_physics (self->meshes[1], body, &physics))
    return;
  add_floats (self, subject, "inertia", physics.inertia_offset, 3, 3);
  add_floats (self, subject, "centre", physics.centre_offset, 1, 3);
}

static void
add_body (Comparing *self, const HbxBody *body)
{
  g_autofree char *name = hbx_preview_name_body (body);
  g_autofree char *copy = g_strdup_printf (_ ("%s, second copy"), name);

  add_filter (self, name, body->filter, NULL);
  if (body->copy != NULL)
    add_filter (self, copy, body->copy, body->filter);
  add_side_effects (self, name, body);
  for (guint i = 0; i < body->n_shape_sites; i++)
    add_shape_filter (self, name, hbx_mesh_get_shape_site (self->meshes[1], body, i));
}

static gboolean
has_untold_change (const Comparing *self, guint32 block)
{
  const HbxNif *after = self->meshes[1]->nif;
  HbxNifBlock place = after->blocks[block];

  return memcmp (self->told + place.offset, after->data + place.offset, place.size) != 0;
}

static void
add_shape (Comparing *self, const HbxShapeSite *shape)
{
  const HbxItem items[] = { hbx_item_for_shape (self->meshes[0], shape, self->game),
                            hbx_item_for_shape (self->meshes[1], shape, self->game) };
  g_autofree char *body = shape->body != NULL ? hbx_preview_name_body (shape->body) : NULL;
  g_autofree char *subject =
      body != NULL
          ? g_strdup_printf (_ ("%s, shape %u of block %u"), body, shape->index, shape->block)
          : g_strdup_printf (_ ("Shape %u of block %u"), shape->index, shape->block);

  add_item (self, subject, items, 0);
}

static void
add_shapes_and_bsx (Comparing *self)
{
  const HbxMesh *mesh = self->meshes[1];
  const HbxShapeList *shapes = hbx_mesh_get_shapes (mesh);
  g_autofree char *subject =
      mesh->bsx_offset != 0 ? hbx_nif_describe_block (mesh->nif, mesh->bsx_block) : NULL;
  gboolean changed = FALSE;

  for (const HbxShapeSite *shape = shapes->sites; shape < shapes->sites + shapes->count; shape++) {
    if (shape->index == 0)
      changed = has_untold_change (self, shape->holder);
    if (changed)
      add_shape (self, shape);
  }
  add_item (self, subject,
            (HbxItem[]){ hbx_item_for_mesh (self->meshes[0], self->game),
                         hbx_item_for_mesh (mesh, self->game) },
            0);
}

/* Four bytes at a time, counted from the block's end: only a name at its start has an odd size. */
static void
add_rest (Comparing *self, guint32 block)
{
  HbxNifBlock place = self->meshes[1]->nif->blocks[block];
  g_autofree char *subject = NULL;

  if (!has_untold_change (self, block))
    return;
  subject = hbx_nif_describe_block (self->meshes[1]->nif, block);
  for (guint32 at = place.offset + place.size % 4; at < place.offset + place.size; at += 4) {
    g_autofree char *field = g_strdup_printf (_ ("offset %u"), at);

    add_floats (self, subject, field, at, 1, 1);
  }
}

GArray *
hbx_preview_list (const HbxContents *before, const HbxContents *after)
{
  const HbxMesh *mesh = after->mesh;
  g_autofree guint8 *told =
      mesh != NULL ? g_memdup2 (before->mesh->nif->data, before->mesh->nif->size) : NULL;
  Comparing self = { g_array_new (FALSE, FALSE, sizeof (HbxPreviewLine)),
                     { before->mesh, mesh },
                     after->context.game,
                     told };

  g_array_set_clear_func (self.lines, (GDestroyNotify) hbx_preview_line_clear);
  if (mesh == NULL) {
    add_plugin (&self, before->plugin, after->plugin);
    return self.lines;
  }
  for (guint i = 0; i < mesh->n_bodies; i++)
    add_body (&self, &mesh->bodies[i]);
  for (guint i = 0; i < mesh->n_sites; i++)
    if (mesh->sites[i].body == NULL)
      add_shape_filter (&self, NULL, &mesh->sites[i]);
  add_shapes_and_bsx (&self);
  for (guint i = 0; i < mesh->nif->n_blocks; i++)
    add_rest (&self, i);
  return self.lines;
}
