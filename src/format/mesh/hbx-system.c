#include "hbx-system.h"

#include <glib/gi18n.h>

#include "hbx-error.h"

/* Sizes and offsets, by the object that they belong to. */
enum {
  ROOT_SIZE = 0x60,
  ROOT_SURFACES = 0x10,
  ROOT_SETTINGS = 0x20,
  ROOT_MOTIONS = 0x30,
  ROOT_BODIES = 0x40,
  ROOT_CONSTRAINTS = 0x50,

  SURFACE_SIZE = 0x50,
  SETTINGS_SIZE = 0x40,
  MOTION_SIZE = 0x70,
  MOTION_INVERSE_MASS = 0x04,
  BODY_SIZE = 0x60,
  BODY_MOTION = 0x0C,
  BODY_SURFACE = 0x12,
  CONSTRAINT_SIZE = 0x18,
  CONSTRAINT_BODIES = 0x08,

  SHAPE_RADIUS = 0x14,
  SHAPE_MATERIAL = 0x18,
  SHAPE_PROPERTIES = 0x20,
  CONVEX_VERTICES = 0x30,
  VERTEX_SIZE = 0x10,
  CAPSULE_ENDS = 0x50,
  COMPOUND_INSTANCES = 0x60,
  INSTANCE_SIZE = 0x80,
  INSTANCE_SHAPE = 0x50,
  MESH_DATA = 0x60,
  DATA_SIZE = 0xB0,
  DATA_BOUNDS = 0x20,

  ARRAY_SIZE = 0x10,
  PROPERTY_SIZE = 0x10,
  MATERIALS_PIECES = 0x10,
  PIECE_SIZE = 0x18,
};

/* Fallout 3's numbers. */
enum {
  MOTION_MOVING = 1,
  MOTION_ANIMATED = 6,
  MOTION_FIXED = 7,
};

/* Each with as many of its bytes as are read. */
static const struct {
  const char *name;
  HbxBlockRole role;
  guint size;
} classes[] = {
  { "hknpSphereShape", HBX_BLOCK_SPHERE, 0x34 },
  { "hknpCapsuleShape", HBX_BLOCK_CAPSULE, 0x70 },
  { "hknpConvexPolytopeShape", HBX_BLOCK_HULL, 0x34 },
  { "hknpDynamicCompoundShape", HBX_BLOCK_LIST, 0x70 },
  { "hknpCompressedMeshShape", HBX_BLOCK_COMPRESSED_MESH, 0x68 },
};

typedef struct {
  HbxSystem *system;
  const HbxPackfile *file;
  const char *place;
  gint64 budget;
  guint n_materials; /* of the body in hand, so far */
} Reading;

static gboolean
fail_damaged (const Reading *self, const guint8 *at, GError **error)
{
  return hbx_fail_at (error, self->place,
                      self->file->objects.origin + (at - self->file->objects.data),
                      _ ("an object in the Havok packfile is cut short or damaged"));
}

static gboolean
read_array (const Reading *self, const guint8 *at, guint32 stride, HbxNifSpan *array,
            GError **error)
{
  return (hbx_packfile_take (self->file, at, ARRAY_SIZE) != NULL &&
          hbx_packfile_get_array (self->file, at, stride, array)) ||
         fail_damaged (self, at, error);
}

/* Filters are written to, so these arrays must be what they seem. */
static gboolean
read_filtered (const Reading *self, const guint8 *at, guint32 stride, HbxNifSpan *array,
               GError **error)
{
  return read_array (self, at, stride, array, error) &&
         (!hbx_packfile_overruns (self->file, *array) || fail_damaged (self, at, error));
}

/* A triangle mesh's filters are in one of its properties. */
static gboolean
find_pieces (Reading *self, HbxSystemShape *shape, GError **error)
{
  const guint8 *list = hbx_packfile_follow (self->file, shape->at + SHAPE_PROPERTIES);
  HbxNifSpan properties = { 0 };

  if (list != NULL && !read_array (self, list, PROPERTY_SIZE, &properties, error))
    return FALSE;
  for (guint i = 0; i < properties.count && --self->budget >= 0; i++) {
    const guint8 *property = hbx_packfile_follow (self->file, hbx_nif_span_get (properties, i));

    if (!g_str_equal (hbx_packfile_get_class (self->file, property), "hknpBSMaterialProperties"))
      continue;
    return hbx_packfile_take (self->file, property, MATERIALS_PIECES) != NULL
               ? read_filtered (self, property + MATERIALS_PIECES, PIECE_SIZE, &shape->pieces,
                                error)
               : fail_damaged (self, property, error);
  }
  return TRUE;
}

static gboolean
add_shape (Reading *self, const guint8 *pointer, const guint8 *instance, guint depth,
           GError **error)
{
  const guint8 *at = hbx_packfile_follow (self->file, pointer);
  HbxSystemShape shape = { HBX_BLOCK_OTHER, hbx_packfile_get_class (self->file, at), at, instance,
                           depth,           .first_material = self->n_materials };
  HbxNifSpan instances = { 0 };

  if (depth > HBX_SYSTEM_MAX_DEPTH)
    return hbx_fail (error, HBX_ERROR_LIMIT,
                     _ ("%s: a shape holds itself, or is nested deeper than the limit of %d"),
                     self->place, HBX_SYSTEM_MAX_DEPTH);
  if (at != NULL && *shape.type == '\0')
    return fail_damaged (self, at, error);
  for (gsize i = 0; at != NULL && i < G_N_ELEMENTS (classes); i++) {
    if (!g_str_equal (shape.type, classes[i].name))
      continue;
    if (hbx_packfile_take (self->file, at, classes[i].size) == NULL)
      return fail_damaged (self, at, error);
    shape.role = classes[i].role;
  }
  if ((shape.role == HBX_BLOCK_COMPRESSED_MESH && !find_pieces (self, &shape, error)) ||
      (shape.role == HBX_BLOCK_LIST &&
       !read_array (self, at + COMPOUND_INSTANCES, INSTANCE_SIZE, &instances, error)))
    return FALSE;
  g_array_append_val (self->system->shapes, shape);
  self->budget -= 1 + (gint64) shape.pieces.count;
  self->n_materials += hbx_system_shape_count_materials (&shape);
  for (guint i = 0; i < instances.count && self->budget >= 0; i++)
    if (!add_shape (self, hbx_nif_span_get (instances, i) + INSTANCE_SHAPE,
                    hbx_nif_span_get (instances, i), depth + 1, error))
      return FALSE;
  return TRUE;
}

/* An index past the end means none. */
static const guint8 *
get_element (HbxNifSpan array, guint32 index)
{
  return index < array.count ? hbx_nif_span_get (array, index) : NULL;
}

static gboolean
read_bodies (Reading *self, const guint8 *root, GError **error)
{
  HbxSystem *system = self->system;
  HbxNifSpan surfaces = { 0 }, settings = { 0 }, motions = { 0 }, bodies = { 0 };

  if (!read_array (self, root + ROOT_SURFACES, SURFACE_SIZE, &surfaces, error) ||
      !read_array (self, root + ROOT_SETTINGS, SETTINGS_SIZE, &settings, error) ||
      !read_array (self, root + ROOT_MOTIONS, MOTION_SIZE, &motions, error) ||
      !read_filtered (self, root + ROOT_BODIES, BODY_SIZE, &bodies, error))
    return FALSE;
  hbx_packfile_get_array (self->file, root + ROOT_CONSTRAINTS, CONSTRAINT_SIZE,
                          &system->constraints);
  self->budget -= bodies.count;
  system->bodies = g_new (HbxSystemBody, self->budget >= 0 ? bodies.count : 0);
  for (; system->n_bodies < bodies.count && self->budget >= 0; system->n_bodies++) {
    const guint8 *at = hbx_nif_span_get (bodies, system->n_bodies);
    const guint8 *motion = get_element (motions, hbx_load_u32 (at + BODY_MOTION));
    HbxSystemBody *body = &system->bodies[system->n_bodies];

    *body = (HbxSystemBody){ system,
                             at,
                             get_element (surfaces, hbx_load_u16 (at + BODY_SURFACE)),
                             motion,
                             motion != NULL ? get_element (settings, hbx_load_u16 (motion)) : NULL,
                             system->shapes->len,
                             .object = HBX_NO_BLOCK };
    self->n_materials = 0;
    if (!add_shape (self, at, NULL, 0, error))
      return FALSE;
    body->n_shapes = system->shapes->len - body->first_shape;
  }
  return TRUE;
}

static gboolean
read_root (Reading *self, GError **error)
{
  const guint8 *root = self->file->objects.data;
  const char *type = hbx_packfile_get_class (self->file, root);

  if (*type == '\0' || hbx_packfile_take (self->file, root, ROOT_SIZE) == NULL)
    return fail_damaged (self, root, error);
  self->system->is_ragdoll = g_str_equal (type, "hknpRagdollData");
  if (!self->system->is_ragdoll && !g_str_equal (type, "hknpPhysicsSystemData"))
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                     _ ("%s: the Havok packfile holds the unknown class %s, so its filters cannot "
                        "be found"),
                     self->place, type);
  return read_bodies (self, root, error);
}

HbxSystem *
hbx_system_read (const HbxNif *nif, guint32 block, gint64 *budget, GError **error)
{
  g_autoptr (HbxSystem) self = g_new0 (HbxSystem, 1);
  g_autofree char *place = hbx_nif_describe_block (nif, block);
  Reading reading = { self, &self->file, place, *budget };
  HbxNifFields fields;
  HbxNifSpan bytes;

  self->block = block;
  self->shapes = g_array_sized_new (FALSE, FALSE, sizeof (HbxSystemShape), 4);
  if (!hbx_nif_read_block (nif, block, &fields, error))
    return NULL;
  bytes = fields.of[HBX_NIF_DATA];
  if (!hbx_packfile_init (&self->file,
                          hbx_reader_init (bytes.at, bytes.count, bytes.at - nif->data), place,
                          error) ||
      !read_root (&reading, error))
    return NULL;
  *budget = reading.budget;
  return g_steal_pointer (&self);
}

void
hbx_system_free (HbxSystem *self)
{
  hbx_packfile_clear (&self->file);
  g_array_unref (self->shapes);
  g_free (self->bodies);
  g_free (self);
}

const HbxSystemBody *
hbx_system_get_joined (const HbxSystem *self, guint constraint, guint end)
{
  guint32 index = hbx_load_u32 (hbx_nif_span_get (self->constraints, constraint) +
                                CONSTRAINT_BODIES + end * sizeof index);

  return index < self->n_bodies ? &self->bodies[index] : NULL;
}

/* Physics */

/* One over it is stored, and that only roughly: 18 kg comes back as 17.999999. */
static double
get_mass (const HbxSystemBody *self)
{
  float inverse = self->motion != NULL ? hbx_load_f32 (self->motion + MOTION_INVERSE_MASS) : 0;
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (inverse == 0)
    return 0;
  return (float) g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.6g", 1 / inverse), NULL);
}

/* As in the earlier games, a ragdoll's limbs count as animated. */
static int
get_motion (const HbxSystemBody *self)
{
  if (self->motion == NULL)
    return MOTION_FIXED;
  return self->system->is_ragdoll || hbx_load_f32 (self->motion + MOTION_INVERSE_MASS) == 0
             ? MOTION_ANIMATED
             : MOTION_MOVING;
}

/* A surface stores only the upper half of each float. */
static float
load_upper_half (const guint8 *at)
{
  return hbx_load_f32 ((const guint8[]){ 0, 0, at[0], at[1] });
}

gboolean
hbx_system_body_get_value (const HbxSystemBody *self, const char *key, double *value)
{
  static const struct {
    const char *key;
    gboolean of_surface;
    guint offset;
  } places[] = {
    { "friction", TRUE, 0x12 },
    { "restitution", TRUE, 0x16 },
    { "gravity_factor", FALSE, 0x08 },
    { "max_linear_velocity", FALSE, 0x10 },
    { "max_angular_velocity", FALSE, 0x14 },
    { "linear_damping", FALSE, 0x18 },
    { "angular_damping", FALSE, 0x1C },
  };

  *value = 0;
  if (g_str_equal (key, "motion") || g_str_equal (key, "mass")) {
    *value = g_str_equal (key, "mass") ? get_mass (self) : get_motion (self);
    return TRUE;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (places); i++) {
    const guint8 *at = places[i].of_surface ? self->surface : self->settings;

    if (at != NULL && g_str_equal (key, places[i].key)) {
      *value = (places[i].of_surface ? load_upper_half : hbx_load_f32) (at + places[i].offset);
      return TRUE;
    }
  }
  return FALSE;
}

/* Shapes */

/* A triangle mesh has a material of its own too, which is seldom that of any of its triangles. */
guint
hbx_system_shape_count_materials (const HbxSystemShape *self)
{
  return MAX (self->pieces.count, self->role != HBX_BLOCK_OTHER && self->role != HBX_BLOCK_LIST);
}

const guint8 *
hbx_system_shape_get_material (const HbxSystemShape *self, guint index)
{
  return self->pieces.count > 0 ? hbx_nif_span_get (self->pieces, index) + HBX_SYSTEM_PIECE_MATERIAL
                                : self->at + SHAPE_MATERIAL;
}

static gboolean
read_triangles (const HbxPackfile *file, const guint8 *shape, HbxNifSpan *of)
{
  static const struct {
    HbxNifField field;
    guint offset, stride;
  } arrays[] = {
    { HBX_NIF_CHUNKS, 0x50, 0x60 }, { HBX_NIF_TRIANGLES, 0x60, 4 }, { HBX_NIF_INDICES, 0x70, 2 },
    { HBX_NIF_VERTICES, 0x80, 4 },  { HBX_NIF_POINTS, 0x90, 8 },
  };
  const guint8 *data =
      hbx_packfile_take (file, hbx_packfile_follow (file, shape + MESH_DATA), DATA_SIZE);

  if (data == NULL)
    return FALSE;
  of[HBX_NIF_EXTENTS] = (HbxNifSpan){ data + DATA_BOUNDS, 1 };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    if (!hbx_packfile_get_array (file, data + arrays[i].offset, arrays[i].stride,
                                 &of[arrays[i].field]))
      return FALSE;
  /* Without the runs, the faces are still drawn, as their body's. */
  hbx_packfile_get_array (file, data + DATA_SIZE - ARRAY_SIZE, 4, &of[HBX_NIF_LENGTHS]);
  return of[HBX_NIF_CHUNKS].count > 0;
}

gboolean
hbx_system_read_shape (const HbxSystem *self, const HbxSystemShape *shape, HbxNifFields *fields)
{
  HbxNifSpan *of = memset (fields->of, 0, sizeof fields->of);

  if (shape->role == HBX_BLOCK_OTHER || shape->role == HBX_BLOCK_LIST)
    return TRUE;
  if (shape->role == HBX_BLOCK_COMPRESSED_MESH)
    return read_triangles (&self->file, shape->at, of);
  of[shape->role == HBX_BLOCK_HULL ? HBX_NIF_MARGIN : HBX_NIF_RADIUS] =
      (HbxNifSpan){ shape->at + SHAPE_RADIUS, 1 };
  if (shape->role == HBX_BLOCK_CAPSULE) {
    of[HBX_NIF_POINTS] = (HbxNifSpan){ shape->at + CAPSULE_ENDS, 1 };
    return TRUE;
  }
  return hbx_packfile_get_short_array (&self->file, shape->at + CONVEX_VERTICES, VERTEX_SIZE,
                                       &of[HBX_NIF_VERTICES]) &&
         of[HBX_NIF_VERTICES].count > 0;
}
