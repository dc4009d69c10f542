#include "hbx-nif-builder.h"

#include "hbx-nif-layout.h"

typedef struct {
  guint16 type;
  guint32 start;
} Block;

struct _HbxNifBuilder {
  HbxGame game;
  guint32 material;
  GPtrArray *types;
  GPtrArray *strings;
  GArray *blocks;
  GByteArray *bytes; /* of all blocks */
};

HbxNifBuilder *
hbx_nif_builder_new (HbxGame game)
{
  HbxNifBuilder *self = g_new0 (HbxNifBuilder, 1);

  self->game = game;
  self->types = g_ptr_array_new_with_free_func (g_free);
  self->strings = g_ptr_array_new_with_free_func (g_free);
  self->blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  self->bytes = g_byte_array_new ();
  return self;
}

void
hbx_nif_builder_free (HbxNifBuilder *self)
{
  g_ptr_array_unref (self->types);
  g_ptr_array_unref (self->strings);
  g_array_unref (self->blocks);
  g_byte_array_unref (self->bytes);
  g_free (self);
}

HbxGame
hbx_nif_builder_get_game (HbxNifBuilder *self)
{
  return self->game;
}

void
hbx_nif_builder_set_material (HbxNifBuilder *self, guint32 material)
{
  self->material = material;
}

guint32
hbx_nif_builder_peek (HbxNifBuilder *self)
{
  return self->blocks->len;
}

static guint
intern (GPtrArray *texts, const char *text)
{
  guint index = texts->len;

  if (!g_ptr_array_find_with_equal_func (texts, text, g_str_equal, &index))
    g_ptr_array_add (texts, g_strdup (text));
  return index;
}

static void
append_text (GByteArray *out, const char *text)
{
  hbx_append_u32 (out, strlen (text));
  g_byte_array_append (out, (const guint8 *) text, strlen (text));
}

static void
append_values (HbxNifBuilder *self, const char *format, va_list args)
{
  for (const char *at = format; *at != '\0'; at++) {
    if (g_ascii_isdigit (*at)) {
      char *end;

      for (guint64 count = g_ascii_strtoull (at, &end, 10); count > 0; count--)
        hbx_append_u8 (self->bytes, 0);
      at = end - 1;
    } else if (*at == 'f' || *at == 'u') {
      double unit = *at == 'u' ? hbx_games[self->game].havok_unit : 1;

      hbx_append_f32 (self->bytes, (float) (va_arg (args, double) / unit));
    } else if (*at == 's' && self->game == HBX_GAME_OBLIVION) {
      append_text (self->bytes, va_arg (args, const char *));
    } else if (*at == 's') {
      hbx_append_u32 (self->bytes, intern (self->strings, va_arg (args, const char *)));
    } else if (*at == 'm') {
      hbx_append_u32 (self->bytes, self->material);
    } else if (*at != ' ') {
      guint8 number[4];

      hbx_store_u32 (number, va_arg (args, guint));
      g_byte_array_append (self->bytes, number, *at == 'b' ? 1 : *at == 'h' ? 2 : 4);
    }
  }
}

guint32
hbx_nif_builder_add (HbxNifBuilder *self, const char *type, const char *format, ...)
{
  Block block = { intern (self->types, type), self->bytes->len };
  va_list args;

  g_array_append_val (self->blocks, block);
  va_start (args, format);
  append_values (self, format, args);
  va_end (args);
  return self->blocks->len - 1;
}

void
hbx_nif_builder_append (HbxNifBuilder *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  append_values (self, format, args);
  va_end (args);
}

void
hbx_nif_builder_append_links (HbxNifBuilder *self, const guint32 *links, guint count)
{
  hbx_append_u32 (self->bytes, count);
  for (guint i = 0; i < count; i++)
    hbx_append_u32 (self->bytes, links[i]);
}

static void
append_versions (HbxNifBuilder *self, GByteArray *out)
{

  static const guint8 exporter[] = "\7Hitbox\0\1\0\1";
  gboolean old = self->game == HBX_GAME_OBLIVION;
  const char *line =
      old ? "Gamebryo File Format, Version 20.0.0.5\n" : "Gamebryo File Format, Version 20.2.0.7\n";

  g_byte_array_append (out, (const guint8 *) line, strlen (line));
  hbx_append_u32 (out, old ? HBX_NIF_VERSION (20, 0, 0, 5) : HBX_NIF_VERSION (20, 2, 0, 7));
  hbx_append_u8 (out, 1);
  hbx_append_u32 (out, hbx_game_get_family (self->game) == HBX_FAMILY_SKYRIM ? 12 : 11);
  hbx_append_u32 (out, self->blocks->len);
  hbx_append_u32 (out, hbx_games[self->game].bs_version);
  g_byte_array_append (out, exporter, sizeof exporter);
}

static void
append_sizes_and_strings (HbxNifBuilder *self, GByteArray *out)
{
  const Block *blocks = &g_array_index (self->blocks, Block, 0);
  gsize longest = 0;

  for (guint i = 0; i < self->blocks->len; i++)
    hbx_append_u32 (out, (i + 1 < self->blocks->len ? blocks[i + 1].start : self->bytes->len) -
                             blocks[i].start);
  for (guint i = 0; i < self->strings->len; i++)
    longest = MAX (longest, strlen (self->strings->pdata[i]));
  hbx_append_u32 (out, self->strings->len);
  hbx_append_u32 (out, longest);
  for (guint i = 0; i < self->strings->len; i++)
    append_text (out, self->strings->pdata[i]);
}

GBytes *
hbx_nif_builder_finish (HbxNifBuilder *self)
{
  GByteArray *out = g_byte_array_new ();

  append_versions (self, out);
  hbx_append_u16 (out, self->types->len);
  for (guint i = 0; i < self->types->len; i++)
    append_text (out, self->types->pdata[i]);
  for (guint i = 0; i < self->blocks->len; i++)
    hbx_append_u16 (out, g_array_index (self->blocks, Block, i).type);
  if (self->game != HBX_GAME_OBLIVION)
    append_sizes_and_strings (self, out);
  hbx_append_u32 (out, 0); /* groups */

  g_byte_array_append (out, self->bytes->data, self->bytes->len);
  hbx_append_u32 (out, 1);
  hbx_append_u32 (out, self->blocks->len - 1);
  return g_byte_array_free_to_bytes (out);
}
