#include "hbx-nif-header.h"

#include "hbx-error.h"
#include "hbx-text.h"

#define MAX_FIRST_LINE 128
#define MAX_TYPE_NAME 80
#define SIZED_VERSION HBX_NIF_VERSION (20, 2, 0, 7)
#define FALLOUT4_VERSION 130

static const guint32 oblivion_versions[] = {
  HBX_NIF_VERSION (10, 0, 1, 0),   HBX_NIF_VERSION (10, 0, 1, 2),   HBX_NIF_VERSION (10, 1, 0, 0),
  HBX_NIF_VERSION (10, 1, 0, 101), HBX_NIF_VERSION (10, 1, 0, 106), HBX_NIF_VERSION (10, 2, 0, 0),
  HBX_NIF_VERSION (20, 0, 0, 4),   HBX_NIF_VERSION (20, 0, 0, 5),
};

static gboolean
check (HbxReader *reader, GError **error)
{
  return !hbx_reader_failed (reader) || hbx_reader_check (reader, error, "%s", _ ("header"));
}

/* Whether the first line ends with @version too, so that the number is no accident of damage. */
static gboolean
is_stated (const HbxNif *nif, const char *version)
{
  g_autofree char *ending = g_strconcat (" ", version, "\n", NULL);

  return g_strstr_len ((const char *) nif->data, (gssize) MIN (nif->size, MAX_FIRST_LINE),
                       ending) != NULL;
}

static gboolean
refuse_version (const HbxNif *nif, GError **error)
{
  g_autofree char *version =
      g_strdup_printf ("%u.%u.%u.%u", nif->version >> 24, nif->version >> 16 & 0xFF,
                       nif->version >> 8 & 0xFF, nif->version & 0xFF);

  if (nif->version == HBX_NIF_VERSION (4, 0, 0, 2))
    return hbx_fail (error, HBX_ERROR_IRRELEVANT,
                     _ ("this is a Morrowind mesh (NIF %s), and Morrowind has no Havok collision"),
                     version);
  if (nif->version < oblivion_versions[0] && is_stated (nif, version))
    return hbx_fail (error, HBX_ERROR_IRRELEVANT,
                     _ ("NIF version %s is too old to hold Havok collision"), version);
  return hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                   _ ("header: NIF version %s with Bethesda version %u is not one of Oblivion, "
                      "Fallout 3, New Vegas, Skyrim or Fallout 4"),
                   version, nif->bs_version);
}

static gboolean
is_oblivion_version (guint32 version)
{
  for (gsize i = 0; i < G_N_ELEMENTS (oblivion_versions); i++)
    if (version == oblivion_versions[i])
      return TRUE;
  return FALSE;
}

static gboolean
detect_game (HbxNif *nif, GError **error)
{
  if (nif->version != SIZED_VERSION) {
    nif->game = HBX_GAME_OBLIVION;
    return nif->bs_version <= 16 || refuse_version (nif, error);
  }
  for (const HbxGameInfo *game = hbx_games; nif->bs_version > 0 && game->title != NULL; game++) {
    if (nif->bs_version > game->last_bs_version)
      continue;
    if (game->packfiles && nif->bs_version < game->bs_version)
      break;
    nif->game = game - hbx_games;
    return game->id != NULL ||
           hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                     _ ("this is a %s mesh, which keeps its collision in a form that Hitbox cannot "
                        "read"),
                     game->title);
  }
  return refuse_version (nif, error);
}

static gboolean
read_versions (HbxNif *nif, HbxReader *reader, guint32 *n_blocks, GError **error)
{
  const guint8 *line_end =
      nif->size > 0 ? memchr (nif->data, '\n', MIN (nif->size, MAX_FIRST_LINE)) : NULL;
  guint32 user_version = 0;
  gboolean has_exporter;

  if (line_end == NULL)
    return hbx_fail_at (error, _ ("header"), 0, _ ("the first line has no end"));
  hbx_reader_take (reader, line_end + 1 - nif->data);
  nif->version = hbx_reader_u32 (reader);
  if (!check (reader, error))
    return FALSE;
  if (nif->version != SIZED_VERSION && !is_oblivion_version (nif->version))
    return refuse_version (nif, error);

  if (nif->version >= HBX_NIF_VERSION (20, 0, 0, 4) && hbx_reader_u8 (reader) == 0)
    return check (reader, error) &&
           hbx_fail (error, HBX_ERROR_UNSUPPORTED,
                     _ ("this is a big-endian mesh, made for a console version of the game"));
  if (nif->version >= HBX_NIF_VERSION (10, 1, 0, 0))
    user_version = hbx_reader_u32 (reader);
  *n_blocks = hbx_reader_u32 (reader);

  has_exporter = user_version >= 3 || nif->version == HBX_NIF_VERSION (10, 0, 1, 2);
  if (has_exporter)
    nif->bs_version = hbx_reader_u32 (reader);
  if (!check (reader, error) || !detect_game (nif, error))
    return FALSE;
  /* Fallout 4 added a fourth string about the export, and later put a number in the second's place.
   */
  for (int i = 0; has_exporter && i < (nif->bs_version < FALLOUT4_VERSION ? 3 : 4); i++)
    hbx_reader_take (reader, i == 1 && nif->bs_version > FALLOUT4_VERSION ? sizeof (guint32)
                                                                          : hbx_reader_u8 (reader));
  return TRUE;
}

static void
read_types (HbxNif *nif, HbxReader *reader)
{
  guint count = hbx_reader_u16 (reader);

  if (!hbx_reader_require (reader, (guint64) count * 4))
    return;
  nif->types = g_new0 (HbxNifFileType, count);
  for (; nif->n_types < count; nif->n_types++) {
    HbxNifFileType *type = &nif->types[nif->n_types];
    guint32 length = hbx_reader_u32 (reader);
    const guint8 *text = hbx_reader_take (reader, length);
    char name[MAX_TYPE_NAME + 1];

    if (text == NULL)
      return;
    length = MIN (length, MAX_TYPE_NAME);
    memcpy (name, text, length);
    name[length] = '\0';
    type->known = hbx_nif_type_find (name);
    if (type->known == NULL || !type->known->is_block) {
      type->known = NULL;
      type->unknown_name = hbx_text_decode (name, length, HBX_ENCODING_UTF8);
    }
  }
}

/* A game keeps its collision either in blocks or in packfiles. The other kind is left alone. */
static HbxBlockRole
get_role (const HbxNifType *type, HbxGame game)
{
  HbxBlockRole role = type->role;

  if (!hbx_games[game].packfiles)
    return role == HBX_BLOCK_SYSTEM || role == HBX_BLOCK_SYSTEM_OBJECT ? HBX_BLOCK_OTHER : role;
  if (hbx_block_is_body (role))
    return HBX_BLOCK_UNCONVERTED_BODY;
  return hbx_block_is_shape (role) ||
                 (role >= HBX_BLOCK_COLLISION_OBJECT && role <= HBX_BLOCK_CONSTRAINT_CHAIN)
             ? HBX_BLOCK_OTHER
             : role;
}

static gboolean
read_block_list (HbxNif *nif, HbxReader *reader, guint32 count, GError **error)
{
  if (!hbx_reader_require (reader, (guint64) count * 2))
    return check (reader, error);
  if (count > HBX_NIF_MAX_BLOCKS)
    return hbx_fail (error, HBX_ERROR_LIMIT, _ ("header: %u blocks are more than the limit of %u"),
                     count, HBX_NIF_MAX_BLOCKS);

  nif->blocks = g_new0 (HbxNifBlock, count);
  nif->n_blocks = count;
  for (guint i = 0; i < count; i++) {
    /* The top bit marks PhysX blocks. */
    guint type = hbx_reader_u16 (reader) & 0x7FFF;

    if (type >= nif->n_types)
      return hbx_fail_at (error, _ ("header"), hbx_reader_offset (reader) - 2,
                          _ ("block %u has type number %u, which the file does not list"), i, type);
    nif->blocks[i].type = type;
    if (nif->types[type].known != NULL)
      nif->blocks[i].role = get_role (nif->types[type].known, nif->game);
  }
  for (guint i = 0; hbx_nif_has_sizes (nif) && i < count; i++)
    nif->blocks[i].size = hbx_reader_u32 (reader);
  return TRUE;
}

static void
read_strings (HbxNif *nif, HbxReader *reader)
{
  guint32 count = hbx_reader_u32 (reader);

  hbx_reader_u32 (reader); /* the longest length */
  if (!hbx_reader_require (reader, (guint64) count * 4))
    return;
  nif->strings = g_new (guint32, count);
  for (; nif->n_strings < count && !hbx_reader_failed (reader); nif->n_strings++) {
    nif->strings[nif->n_strings] = reader->position;
    hbx_reader_take (reader, hbx_reader_u32 (reader));
  }
}

gboolean
hbx_nif_read_header (HbxNif *nif, HbxReader *reader, GError **error)
{
  guint32 n_blocks = 0;

  if (!read_versions (nif, reader, &n_blocks, error))
    return FALSE;
  nif->layouts = hbx_nif_layouts_get (nif->version, nif->bs_version);

  read_types (nif, reader);
  if (!read_block_list (nif, reader, n_blocks, error))
    return FALSE;
  if (hbx_nif_has_sizes (nif))
    read_strings (nif, reader);
  hbx_reader_take (reader, (guint64) hbx_reader_u32 (reader) * 4); /* groups */
  return check (reader, error);
}
