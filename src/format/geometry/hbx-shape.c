#include "hbx-shape.h"

#define NO_OWNER G_MAXUINT32
#define CHUNK_STEPS 1000.0F
#define NO_CHUNK G_MAXUINT16
/* References let a small file stand for many triangles, each of which takes two bytes or more. */
#define MAX_REPEATED_BYTES ((guint64) 2 * HBX_SURFACE_MAX_TRIANGLES)
#define VERTEX_HAS_POSITION(format) ((format)[5] & 0x10)
#define VERTEX_SIZE(format) (((format)[0] & 0x0F) * 4)

void
hbx_shape_init (HbxShape *self)
{
  hbx_surface_init (&self->surface);
  self->owners = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->n_broken = self->n_unknown = 0;
  self->repeated = 0;
}

void
hbx_shape_clear (HbxShape *self)
{
  hbx_surface_clear (&self->surface);
  g_array_unref (self->owners);
}

void
hbx_shape_reset (HbxShape *self)
{
  hbx_surface_reset (&self->surface);
  g_array_set_size (self->owners, 0);
  self->n_broken = self->n_unknown = 0;
  self->repeated = 0;
}

HbxTransform
hbx_transform_load_pose (const guint8 *translation, const guint8 *rotation)
{
  HbxVector q = hbx_vector_load (rotation);
  float w = hbx_load_f32 (rotation + 12), norm = hbx_vector_dot (q, q) + w * w;
  float s = norm != 0 ? 2 / norm : 0;

  return (HbxTransform){
    { 1 - s * (q.y * q.y + q.z * q.z), s * (q.x * q.y + q.z * w), s * (q.x * q.z - q.y * w) },
    { s * (q.x * q.y - q.z * w), 1 - s * (q.x * q.x + q.z * q.z), s * (q.y * q.z + q.x * w) },
    { s * (q.x * q.z + q.y * w), s * (q.y * q.z - q.x * w), 1 - s * (q.x * q.x + q.y * q.y) },
    hbx_vector_load (translation),
  };
}

static float
load_half (const guint8 *at)
{
  guint bits = hbx_load_u16 (at), exponent = bits >> 10 & 0x1F, fraction = bits & 0x3FF;
  float size = exponent == 0x1F ? INFINITY
                                : ldexpf ((float) (exponent > 0 ? fraction | 0x400 : fraction << 1),
                                          (int) exponent - 25);

  return bits & 0x8000 ? -size : size;
}

HbxVector
hbx_vector_load_half (const guint8 *at)
{
  return (HbxVector){ load_half (at), load_half (at + 2), load_half (at + 4) };
}

/* Three 16-bit indices into the vertices from @base on. */
static void
add_face (HbxShape *self, const guint8 *indices, guint32 base, gboolean flip, guint32 owner)
{
  guint32 a = hbx_load_u16 (indices), b = hbx_load_u16 (indices + 2),
          c = hbx_load_u16 (indices + 4);

  if (base + MAX (a, MAX (b, c)) >= self->surface.vertices->len) {
    self->n_broken++;
    return;
  }
  hbx_surface_add_triangle (&self->surface, base + a, base + (flip ? c : b), base + (flip ? b : c));
  if (owner != NO_OWNER && self->owners->len < self->surface.triangles->len)
    g_array_append_val (self->owners, owner);
}

/* Returns how many of the indices the strips take. */
static guint
add_strips (HbxShape *self, const HbxNifFields *fields, guint32 base, guint32 owner)
{
  HbxNifSpan indices = fields->of[HBX_NIF_STRIPS], lengths = fields->of[HBX_NIF_LENGTHS];
  guint start = 0;

  for (guint strip = 0; strip < lengths.count; strip++) {
    guint length = MIN (hbx_load_u16 (hbx_nif_span_get (lengths, strip)), indices.count - start);

    for (guint i = 0; i + 2 < length; i++)
      add_face (self, hbx_nif_span_get (indices, start + i), base, i % 2 == 1, owner);
    start += length;
  }
  return start;
}

static void
add_vertices (HbxShape *self, HbxNifSpan vertices)
{
  for (guint i = 0; vertices.stride >= 12 && i < vertices.count; i++)
    hbx_surface_add_vertex (&self->surface, hbx_vector_load (hbx_nif_span_get (vertices, i)));
}

static void
add_halves (HbxShape *self, HbxNifSpan halves)
{
  for (guint i = 0; halves.stride >= 6 && i < halves.count; i++)
    hbx_surface_add_vertex (&self->surface, hbx_vector_load_half (hbx_nif_span_get (halves, i)));
}

static void
add_list (HbxShape *self, HbxNifSpan triangles)
{
  for (guint i = 0; i < triangles.count; i++)
    add_face (self, hbx_nif_span_get (triangles, i), 0, FALSE, NO_OWNER);
}

/* A dynamic shape keeps its positions apart from the rest of its vertices. */
static void
add_positions (HbxShape *self, const HbxNifFields *shape, HbxNifSpan vertices, const guint8 *format)
{
  if (shape->of[HBX_NIF_POINTS].count > 0) {
    add_vertices (self, shape->of[HBX_NIF_POINTS]);
  } else if (format == NULL || VERTEX_HAS_POSITION (format)) {
    add_vertices (self, vertices);
    add_halves (self, shape->of[HBX_NIF_HALVES]);
  }
}

void
hbx_shape_add_triangles (HbxShape *self, const HbxNifFields *fields)
{
  add_positions (self, fields, fields->of[HBX_NIF_VERTICES], fields->of[HBX_NIF_FORMAT].at);
  add_list (self, fields->of[HBX_NIF_TRIANGLES]);
  add_strips (self, fields, 0, NO_OWNER);
}

/* Steps through the "chunks" of a block that has been read, and so cannot run past its end. */
static HbxReader
open_chunks (const HbxNif *nif, const HbxNifFields *fields)
{
  const guint8 *at = fields->of[HBX_NIF_CHUNKS].at;

  return hbx_reader_init (at, nif->data + nif->size - at, 0);
}

void
hbx_shape_add_partition (HbxShape *self, const HbxNif *nif, const HbxNifFields *fields,
                         const HbxNifFields *shape)
{
  const guint8 *format = fields->of[HBX_NIF_FORMAT].at;
  HbxNifSpan bytes = fields->of[HBX_NIF_VERTICES];
  HbxReader reader = open_chunks (nif, fields);
  guint size = format != NULL ? VERTEX_SIZE (format) : 0;

  if (size == 0)
    return;
  add_positions (self, shape, (HbxNifSpan){ bytes.at, bytes.count / size, size }, format);
  for (guint i = 0; i < fields->of[HBX_NIF_CHUNKS].count; i++) {
    HbxNifFields partition = { 0 };

    hbx_nif_layouts_walk (nif->layouts, hbx_nif_type_find ("Partition"), &reader, &partition);
    add_list (self, partition.of[HBX_NIF_TRIANGLES]);
  }
}

void
hbx_shape_add_packed (HbxShape *self, const HbxNifFields *fields, HbxNifSpan sub_shapes)
{
  HbxNifSpan triangles = fields->of[HBX_NIF_TRIANGLES];
  g_autofree guint32 *owners = NULL;
  guint count, vertex = 0;

  add_vertices (self, fields->of[HBX_NIF_VERTICES]);
  add_halves (self, fields->of[HBX_NIF_HALVES]);

  /* Vertices that no sub-shape claims get an index past the last, which stands for the body. */
  count = self->surface.vertices->len;
  owners = g_new (guint32, count);
  for (guint i = 0; i <= sub_shapes.count; i++) {
    guint32 share =
        i < sub_shapes.count ? hbx_load_u32 (hbx_nif_span_get (sub_shapes, i) + 4) : count;

    for (; share > 0 && vertex < count; share--)
      owners[vertex++] = i;
  }
  for (guint i = 0; i < triangles.count; i++) {
    const guint8 *indices = hbx_nif_span_get (triangles, i);

    add_face (self, indices, 0, FALSE,
              hbx_load_u16 (indices) < vertex ? owners[hbx_load_u16 (indices)] : 0);
  }
}

static guint32
load_material (const guint8 *at, const HbxNifFields *data)
{
  return MIN (hbx_load_u32 (at), data->of[HBX_NIF_MATERIALS].count);
}

/* Adds the triangles of @chunk, with the material and the transform of @user. */
static void
add_chunk (HbxShape *self, const HbxNifFields *chunk, const HbxNifFields *user,
           const HbxNifFields *data)
{
  HbxNifSpan vertices = chunk->of[HBX_NIF_VERTICES], indices = chunk->of[HBX_NIF_STRIPS];
  HbxNifSpan transforms = data->of[HBX_NIF_TRANSFORMS];
  HbxVector origin = hbx_vector_load (chunk->of[HBX_NIF_TRANSLATION].at);
  guint32 base = self->surface.vertices->len,
          material = load_material (user->of[HBX_NIF_VALUE].at, data);
  guint choice = hbx_load_u16 (user->of[HBX_NIF_TRANSFORM].at);
  HbxTransform transform = HBX_IDENTITY;

  if (choice < transforms.count)
    transform = hbx_transform_load_pose (hbx_nif_span_get (transforms, choice),
                                         hbx_nif_span_get (transforms, choice) + 16);
  for (guint i = 0; i < vertices.count; i++) {
    const guint8 *at = hbx_nif_span_get (vertices, i);
    HbxVector steps = { hbx_load_u16 (at), hbx_load_u16 (at + 2), hbx_load_u16 (at + 4) };

    hbx_surface_add_vertex (
        &self->surface,
        hbx_transform_point (&transform,
                             hbx_vector_add (origin, hbx_vector_scale (steps, 1 / CHUNK_STEPS))));
  }
  for (guint i = add_strips (self, chunk, base, material); i + 2 < indices.count; i += 3)
    add_face (self, hbx_nif_span_get (indices, i), base, FALSE, material);
}

/* Reads the chunk that @reader is at, and returns its size. */
static gsize
read_chunk (const HbxNif *nif, HbxReader *reader, HbxNifFields *chunk)
{
  gsize start = reader->position;

  *chunk = (HbxNifFields){ 0 };
  hbx_nif_layouts_walk (nif->layouts, hbx_nif_type_find ("Chunk"), reader, chunk);
  return reader->position - start;
}

/* A chunk with no vertices may refer to another, whose triangles it places a second time. */
static void
add_chunks (HbxShape *self, const HbxNif *nif, const HbxNifFields *fields)
{
  guint count = fields->of[HBX_NIF_CHUNKS].count;
  g_autofree gsize *starts = g_new (gsize, count);
  HbxReader reader = open_chunks (nif, fields);
  HbxNifFields user, chunk;

  for (guint i = 0; i < count; i++) {
    starts[i] = reader.position;
    read_chunk (nif, &reader, &chunk);
  }

  for (guint i = 0; i < count; i++) {
    guint reference;

    reader.position = starts[i];
    read_chunk (nif, &reader, &user);
    reference = hbx_load_u16 (user.of[HBX_NIF_REFERENCE].at);
    if (reference == NO_CHUNK || user.of[HBX_NIF_VERTICES].count > 0) {
      add_chunk (self, &user, &user, fields);
    } else if (reference >= count || self->repeated > MAX_REPEATED_BYTES) {
      self->n_broken++;
    } else {
      reader.position = starts[reference];
      self->repeated += read_chunk (nif, &reader, &chunk);
      self->n_broken += chunk.of[HBX_NIF_VERTICES].count == 0 && reference != i;
      add_chunk (self, &chunk, &user, fields);
    }
  }
}

void
hbx_shape_add_compressed (HbxShape *self, const HbxNif *nif, const HbxNifFields *fields)
{
  HbxNifSpan big = fields->of[HBX_NIF_TRIANGLES];

  add_vertices (self, fields->of[HBX_NIF_POINTS]);
  for (guint i = 0; i < big.count; i++)
    add_face (self, hbx_nif_span_get (big, i), 0, FALSE,
              load_material (hbx_nif_span_get (big, i) + 6, fields));
  add_chunks (self, nif, fields);
}

/* Triangle meshes in packfiles */

#define NO_VERTEX G_MAXUINT32

/* Each of a section's last three is a count in the low byte, and above that the first index into
 * one of the mesh's arrays. The first of them counts packed vertices, but indexes shared ones. */
enum {
  SECTION_ORIGIN = 0x30,
  SECTION_STEP = 0x3C,
  SECTION_FIRST_PACKED = 0x48,
  SECTION_SHARED = 0x4C,
  SECTION_FACES = 0x50,
  SECTION_RUNS = 0x54,
};

/* Element @index of those that the section's number at @range stands for, or NULL. */
static const guint8 *
get_in_range (HbxNifSpan array, const guint8 *range, guint index)
{
  index += hbx_load_u32 (range) >> 8;
  return index < array.count ? hbx_nif_span_get (array, index) : NULL;
}

/* @bits holds x and y in @width bits each, and then z. */
static HbxVector
unpack_vertex (guint64 bits, guint width, HbxVector origin, HbxVector step)
{
  guint64 mask = ((guint64) 1 << width) - 1;

  return hbx_vector_add (origin, (HbxVector){ (float) (bits & mask) * step.x,
                                              (float) (bits >> width & mask) * step.y,
                                              (float) (bits >> 2 * width) * step.z });
}

/* A packed vertex is counted in its section's steps, and a shared one spans the mesh's bounds. */
static guint32
add_section_vertex (HbxShape *self, const HbxNifSpan *of, const guint8 *section, guint index)
{
  guint n_packed = section[SECTION_SHARED];
  guint64 packed = (guint64) hbx_load_u32 (section + SECTION_FIRST_PACKED) + index;
  const guint8 *shared =
      index >= n_packed
          ? get_in_range (of[HBX_NIF_INDICES], section + SECTION_SHARED, index - n_packed)
          : NULL;

  if (index < n_packed && packed < of[HBX_NIF_VERTICES].count) {
    hbx_surface_add_vertex (
        &self->surface,
        unpack_vertex (hbx_load_u32 (hbx_nif_span_get (of[HBX_NIF_VERTICES], packed)), 11,
                       hbx_vector_load (section + SECTION_ORIGIN),
                       hbx_vector_load (section + SECTION_STEP)));
  } else if (shared != NULL && hbx_load_u16 (shared) < of[HBX_NIF_POINTS].count) {
    HbxVector low = hbx_vector_load (of[HBX_NIF_EXTENTS].at);
    HbxVector size = hbx_vector_subtract (hbx_vector_load (of[HBX_NIF_EXTENTS].at + 16), low);

    hbx_surface_add_vertex (
        &self->surface,
        unpack_vertex (hbx_load_u64 (hbx_nif_span_get (of[HBX_NIF_POINTS], hbx_load_u16 (shared))),
                       21, low,
                       (HbxVector){ size.x / 0x1FFFFF, size.y / 0x1FFFFF, size.z / 0x3FFFFF }));
  } else {
    return NO_VERTEX;
  }
  return self->surface.vertices->len - 1;
}

/* A run is a piece's index in 16 bits, then a first face and a count. A face in none gets the index
 * past the last, which stands for the body. */
static void
find_owners (const HbxNifSpan *of, const guint8 *section, guint n_pieces, guint32 *owners)
{
  guint n_faces = section[SECTION_FACES], face = 0;

  for (guint i = 0; i < n_faces; i++)
    owners[i] = n_pieces > 1 ? n_pieces : 0;
  for (guint i = 0; n_pieces > 1 && i < section[SECTION_RUNS]; i++) {
    const guint8 *run = get_in_range (of[HBX_NIF_LENGTHS], section + SECTION_RUNS, i);

    if (run == NULL)
      return;
    for (face = MAX (face, run[2]); face < MIN ((guint) run[2] + run[3], n_faces); face++)
      owners[face] = MIN (hbx_load_u16 (run), n_pieces);
  }
}

/* A face has four corners, and is a triangle if the last two are one. Any other repeat makes it a
 * kind that is not known. */
static void
add_section (HbxShape *self, const HbxNifSpan *of, const guint8 *section, guint n_pieces)
{
  guint32 added[G_MAXUINT8 + 1], owners[G_MAXUINT8 + 1];

  memset (added, 0xFF, sizeof added);
  find_owners (of, section, n_pieces, owners);
  for (guint i = 0; i < section[SECTION_FACES]; i++) {
    const guint8 *face = get_in_range (of[HBX_NIF_TRIANGLES], section + SECTION_FACES, i);
    gboolean whole = face != NULL;

    if (whole && (face[0] == face[1] || face[1] == face[2] || face[0] == face[2] ||
                  face[3] == face[0] || face[3] == face[1])) {
      self->n_unknown++;
      continue;
    }
    for (gsize corner = 0; whole && corner < 4; corner++) {
      if (added[face[corner]] == NO_VERTEX)
        added[face[corner]] = add_section_vertex (self, of, section, face[corner]);
      whole = added[face[corner]] != NO_VERTEX;
    }
    self->n_broken += !whole;
    for (gsize last = 2; whole && last < 4; last++)
      hbx_surface_add_triangle (&self->surface, added[face[0]], added[face[last - 1]],
                                added[face[last]]);
    while (self->owners->len < self->surface.triangles->len)
      g_array_append_val (self->owners, owners[i]);
  }
}

void
hbx_shape_add_sections (HbxShape *self, const HbxNifFields *fields, guint n_pieces)
{
  HbxNifSpan sections = fields->of[HBX_NIF_CHUNKS];

  for (guint i = 0; i < sections.count && self->surface.triangles->len <= HBX_SURFACE_MAX_TRIANGLES;
       i++)
    add_section (self, fields->of, hbx_nif_span_get (sections, i), n_pieces);
}
