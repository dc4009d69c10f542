#include "hbx-packfile.h"

#include "hbx-error.h"

#define HEADER_SIZE 0x40
#define SECTION_SIZE 0x40
#define SECTION_START 0x14
#define MAX_CLASS_NAME 128
#define PADDING G_MAXUINT32
#define ALIGNMENT 16

enum {
  NAMES_SECTION,
  TYPES_SECTION,
  DATA_SECTION,
  N_SECTIONS,
};

/* A section is its contents, followed by three tables. */
enum {
  CONTENTS,
  LOCAL_TABLE,
  GLOBAL_TABLE,
  CLASS_TABLE,
  N_STRETCHES,
};

typedef struct {
  guint32 where, target;
} Entry;

/* The parts of the header that decide how everything after it is laid out. */
static const struct {
  guint8 offset, size;
  const char *bytes;
  const char *title;
} header_parts[] = {
  { 0x00, 8, "\x57\xE0\xE0\x57\x10\xC0\xC0\x10", N_ ("signature") },
  { 0x0C, 4, "\x0B\0\0\0", N_ ("version") },
  { 0x28, 15, "hk_2014.1.0-r1", N_ ("version") },
  { 0x10, 4, "\x08\x01\0\x01", N_ ("platform") },
  { 0x14, 12, "\3\0\0\0\2\0\0\0\0\0\0\0", N_ ("list of sections") },
  { 0x3E, 2, "\0\0", N_ ("list of sections") },
};

static gboolean
read_header (HbxReader *reader, const char *place, GError **error)
{
  const guint8 *header = hbx_reader_take (reader, HEADER_SIZE);

  if (header == NULL)
    return hbx_reader_check (reader, error, "%s", place);
  for (gsize i = 0; i < G_N_ELEMENTS (header_parts); i++)
    if (memcmp (header + header_parts[i].offset, header_parts[i].bytes, header_parts[i].size) != 0)
      return hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                       /* Translators: the second %s is a word such as "version". */
                       _ ("%s: the Havok packfile has an unknown header, whose %s is not that of "
                          "Fallout 4 on the PC, so its filters cannot be found"),
                       place, _ (header_parts[i].title));
  return TRUE;
}

/* Cuts the section with @header out of @file, which it leaves at the section's end. So sections
 * cannot overlap, and no edit of an object can reach a table or a name. */
static gboolean
read_section (HbxReader *file, const guint8 *header, HbxReader stretches[N_STRETCHES],
              const char *place, GError **error)
{
  guint64 start = hbx_load_u32 (header + SECTION_START), end = start;

  for (gsize i = 0; i < N_STRETCHES; i++) {
    guint64 from = end;

    end = start + hbx_load_u32 (header + SECTION_START + (i + 1) * sizeof (guint32));
    if (from < file->position || end < from)
      return hbx_fail_at (error, place, hbx_reader_offset (file),
                          _ ("the sections of the Havok packfile overlap"));
    hbx_reader_take (file, from - file->position);
    stretches[i] =
        hbx_reader_init (hbx_reader_take (file, end - from), end - from, file->origin + from);
    if (!hbx_reader_check (file, error, "%s", place))
      return FALSE;
  }
  return TRUE;
}

static gboolean
is_class_name (HbxReader names, guint32 offset)
{
  guint length = 0;
  guint8 letter;

  hbx_reader_take (&names, offset);
  while (g_ascii_isgraph (letter = hbx_reader_u8 (&names)) && length < MAX_CLASS_NAME)
    length++;
  return letter == '\0' && !hbx_reader_failed (&names);
}

/* A global entry and a class's have the number of a section between their two offsets. */
static gboolean
read_table (HbxPackfile *self, HbxReader table, int kind, HbxReader names, const char *place,
            GError **error)
{
  gsize entry_size = (kind == LOCAL_TABLE ? 2 : 3) * sizeof (guint32);

  if (self->pointers->len + self->classes->len + table.size / entry_size > HBX_PACKFILE_MAX_ENTRIES)
    return hbx_fail (
        error, HBX_ERROR_LIMIT,
        _ ("%s: the Havok packfile has more pointers and objects than the limit of %u"), place,
        HBX_PACKFILE_MAX_ENTRIES);
  while (hbx_reader_left (&table) >= entry_size) {
    guint32 where = hbx_reader_u32 (&table);
    guint32 section = kind != LOCAL_TABLE ? hbx_reader_u32 (&table) : DATA_SECTION;
    Entry entry = { where, hbx_reader_u32 (&table) };

    if (where == PADDING)
      continue;
    if (where >= self->objects.size ||
        !(kind == CLASS_TABLE ? section == NAMES_SECTION && is_class_name (names, entry.target)
                              : section == DATA_SECTION && entry.target <= self->objects.size))
      return hbx_fail_at (error, place, hbx_reader_offset (&table) - entry_size,
                          _ ("a table of the Havok packfile points outside its section"));
    g_array_append_val (kind == CLASS_TABLE ? self->classes : self->pointers, entry);
    self->starts[(kind == CLASS_TABLE ? entry.where : entry.target) / ALIGNMENT] = TRUE;
  }
  return TRUE;
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  guint32 left = ((const Entry *) a)->where, right = ((const Entry *) b)->where;

  return (left > right) - (left < right);
}

gboolean
hbx_packfile_init (HbxPackfile *self, HbxReader reader, const char *place, GError **error)
{
  HbxReader names[N_STRETCHES] = { 0 }, data[N_STRETCHES] = { 0 };
  const guint8 *sections;

  *self = (HbxPackfile){ .pointers = g_array_sized_new (FALSE, FALSE, sizeof (Entry), 32),
                         .classes = g_array_sized_new (FALSE, FALSE, sizeof (Entry), 8) };
  if (!read_header (&reader, place, error))
    return FALSE;
  sections = hbx_reader_take (&reader, (gsize) N_SECTIONS * SECTION_SIZE);
  if (sections == NULL)
    return hbx_reader_check (&reader, error, "%s", place);
  if (!read_section (&reader, sections, names, place, error) ||
      !read_section (&reader, sections + (gsize) DATA_SECTION * SECTION_SIZE, data, place, error))
    return FALSE;
  self->objects = data[CONTENTS];
  self->names = (const char *) names[CONTENTS].data;
  self->starts = g_malloc0 (self->objects.size / ALIGNMENT + 1);
  for (int kind = LOCAL_TABLE; kind < N_STRETCHES; kind++)
    if (!read_table (self, data[kind], kind, names[CONTENTS], place, error))
      return FALSE;
  g_array_sort (self->pointers, compare_entries);
  g_array_sort (self->classes, compare_entries);
  return TRUE;
}

void
hbx_packfile_clear (HbxPackfile *self)
{
  g_clear_pointer (&self->pointers, g_array_unref);
  g_clear_pointer (&self->classes, g_array_unref);
  g_clear_pointer (&self->starts, g_free);
}

static const guint8 *
take_after (const HbxPackfile *self, const guint8 *at, guint distance, guint64 size)
{
  HbxReader reader = self->objects;

  if (at == NULL)
    return NULL;
  hbx_reader_take (&reader, (guint64) (at - reader.data) + distance);
  return hbx_reader_take (&reader, size);
}

const guint8 *
hbx_packfile_take (const HbxPackfile *self, const guint8 *at, guint64 size)
{
  return take_after (self, at, 0, size);
}

static const Entry *
find_entry (const HbxPackfile *self, GArray *entries, const guint8 *at)
{
  guint index;

  return at != NULL && g_array_binary_search (entries, &(Entry){ at - self->objects.data },
                                              compare_entries, &index)
             ? &g_array_index (entries, Entry, index)
             : NULL;
}

const guint8 *
hbx_packfile_follow (const HbxPackfile *self, const guint8 *at)
{
  const Entry *entry = find_entry (self, self->pointers, at);

  return entry != NULL ? self->objects.data + entry->target : NULL;
}

const char *
hbx_packfile_get_class (const HbxPackfile *self, const guint8 *at)
{
  const Entry *entry = find_entry (self, self->classes, at);

  return entry != NULL ? self->names + entry->target : "";
}

static gboolean
make_array (const guint8 *first, guint32 count, guint32 stride, HbxNifSpan *array)
{
  *array = (HbxNifSpan){ first, first != NULL ? count : 0, stride };
  return array->count == count;
}

gboolean
hbx_packfile_get_array (const HbxPackfile *self, const guint8 *at, guint32 stride,
                        HbxNifSpan *array)
{
  guint32 count = hbx_load_u32 (at + sizeof (guint64));

  return make_array (
      hbx_packfile_take (self, hbx_packfile_follow (self, at), (guint64) count * stride), count,
      stride, array);
}

gboolean
hbx_packfile_overruns (const HbxPackfile *self, HbxNifSpan array)
{
  gsize start = array.count > 0 ? array.at - self->objects.data : 0;
  gsize first = start / ALIGNMENT + 1,
        end = (start + (gsize) array.count * array.stride) / ALIGNMENT;

  return first < end && memchr (self->starts + first, TRUE, end - first) != NULL;
}

gboolean
hbx_packfile_get_short_array (const HbxPackfile *self, const guint8 *at, guint32 stride,
                              HbxNifSpan *array)
{
  guint32 count = hbx_load_u16 (at);

  return make_array (
      take_after (self, at, hbx_load_u16 (at + sizeof (guint16)), (guint64) count * stride), count,
      stride, array);
}
