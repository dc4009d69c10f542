/* The TES4 record, and which game it tells of. */
#include <math.h>

#include "hbx-error.h"
#include "hbx-forms.h"
#include "hbx-plugin-internal.h"
#include "hbx-reader.h"
#include "hbx-schema.h"

#define FLAG_MASTER 0x1
#define FLAG_LOCALIZED 0x80
#define FLAG_LIGHT 0x200
#define OBLIVION_HEADER_SIZE 20
#define MAX_HEADER_SIZE (64 << 20)
#define VERSION_MARGIN 0.002F

typedef struct {
  const GPtrArray *masters;
  guint form_version;
  float version;
} Clues;

static gboolean
has_master (const Clues *clues, const char *name)
{
  for (guint i = 0; i < clues->masters->len; i++)
    if (g_ascii_strcasecmp (g_ptr_array_index (clues->masters, i), name) == 0)
      return TRUE;
  return FALSE;
}

/* Tale of Two Wastelands has both Fallout masters, and is for New Vegas. */
static gboolean
fits_masters (const HbxGameInfo *game, const Clues *clues)
{
  const HbxGameInfo *found = NULL;

  for (const HbxGameInfo *other = hbx_games; other->title != NULL; other++)
    if (other->main_master != NULL && has_master (clues, other->main_master) &&
        (found == NULL ||
         (other->family == found->family && other->preference > found->preference)))
      found = other;
  return found != NULL && g_strcmp0 (found->main_master, game->main_master) == 0;
}

static gboolean
fits_form_version (const HbxGameInfo *game, const Clues *clues)
{
  const HbxGameInfo *first = hbx_games;

  while (first->form_version < clues->form_version)
    first++;
  return clues->form_version != 0 && game->form_version == first->form_version;
}

static gboolean
fits_version (const HbxGameInfo *game, const Clues *clues)
{
  for (gsize i = 0; i < G_N_ELEMENTS (game->header_versions); i++)
    if (game->header_versions[i] != 0 &&
        fabsf (game->header_versions[i] - clues->version) < VERSION_MARGIN)
      return TRUE;
  return FALSE;
}

/* Each kind of clue outweighs all that follow it. */
static guint
score (const HbxGameInfo *game, const Clues *clues)
{
  return fits_masters (game, clues) << 10 | fits_form_version (game, clues) << 9 |
         fits_version (game, clues) << 8 | game->preference;
}

static const HbxGameInfo *
detect (const Clues *clues)
{
  const HbxGameInfo *best = hbx_games;
  guint highest = 0;

  for (const HbxGameInfo *game = hbx_games; game->title != NULL; game++) {
    if (score (game, clues) > highest) {
      highest = score (game, clues);
      best = game;
    }
  }
  return best;
}

static gboolean
fail_unsupported (GError **error, HbxError code, const char *title)
{
  return hbx_fail (error, code,
                   _ ("this is a plugin for %s; Hitbox reads Body Part Data from Fallout 3, "
                      "Fallout: New Vegas, Skyrim and Fallout 4"),
                   title);
}

/* Reads the record's bytes, unless their start shows another game or kind of file. Oblivion's is
 * refused unless @header_size is given, which is then set. */
static GBytes *
read_record (const HbxSource *source, gsize *header_size, GError **error)
{
  guint8 start[HBX_HEADER_SIZE] = { 0 };
  guint64 size = hbx_source_get_size (source);
  HbxReader reader = hbx_reader_init (NULL, MIN (size, G_MAXUINT32), 0);
  gboolean is_oblivions;
  guint64 record_size;

  if (!hbx_source_read (source, 0, start, MIN (size, sizeof start), error))
    return NULL;
  is_oblivions = hbx_signature_is (start + OBLIVION_HEADER_SIZE, "HEDR");
  record_size = is_oblivions ? OBLIVION_HEADER_SIZE : HBX_HEADER_SIZE;
  if (header_size != NULL)
    *header_size = record_size;
  record_size += hbx_record_header_load (start).size;

  if (hbx_signature_is (start, "TES3"))
    fail_unsupported (error, HBX_ERROR_IRRELEVANT, "Morrowind");
  else if (!hbx_signature_is (start, "TES4"))
    hbx_fail_at (error, _ ("file header"), 0, _ ("a plugin starts with TES4"));
  else if (is_oblivions && header_size == NULL)
    fail_unsupported (error, HBX_ERROR_IRRELEVANT, "Oblivion");
  else if (hbx_reader_require (&reader, record_size) && record_size > MAX_HEADER_SIZE)
    hbx_fail_size (error, _ ("file header"), 0, MAX_HEADER_SIZE);
  else if (hbx_reader_check (&reader, error, "%s", _ ("file header")))
    return hbx_source_read_bytes (source, 0, record_size, error);
  return NULL;
}

static gboolean
read_subrecords (HbxPlugin *self, gsize header_size, GError **error)
{
  gsize size;
  const char *start = g_bytes_get_data (self->header, &size);
  g_autoptr (GBytes) data = g_bytes_new_from_bytes (self->header, header_size, size - header_size);
  g_autoptr (GArray) subrecords =
      hbx_subrecords_decode (data, _ ("file header"), header_size, error);

  if (subrecords == NULL)
    return FALSE;
  for (guint i = 0; i < subrecords->len; i++) {
    const HbxSubrecord *subrecord = &g_array_index (subrecords, HbxSubrecord, i);
    const char *at = g_bytes_get_data (subrecord->data, &size);

    if (hbx_signature_is (subrecord->signature, "MAST"))
      g_ptr_array_add (self->masters, g_strndup (size > 0 ? at : "", size));
    else if (hbx_signature_find (subrecord->signature, "ONAMTNAM") >= 0 && size > 0)
      self->only_bptds = FALSE; /* These are lists of form IDs. */
    else if (hbx_signature_is (subrecord->signature, "HEDR") && size >= HBX_HEDR_SIZE &&
             self->hedr_offset == 0)
      self->hedr_offset = at - start;
  }
  return self->hedr_offset != 0 ||
         hbx_fail_at (error, _ ("file header"), header_size, _ ("HEDR is missing or too short"));
}

gboolean
hbx_plugin_outline_read (HbxPluginOutline *self, const HbxSource *source, GError **error)
{
  gsize header_size = 0;
  g_autoptr (GBytes) record = read_record (source, &header_size, error);
  HbxPlugin plugin = { .header = record, .masters = g_ptr_array_new_with_free_func (g_free) };
  HbxRecordHeader header;

  *self = (HbxPluginOutline){ .masters = plugin.masters };
  if (record == NULL || !read_subrecords (&plugin, header_size, error))
    return FALSE;
  header = hbx_record_header_load (g_bytes_get_data (record, NULL));
  self->master = (header.flags & FLAG_MASTER) != 0;
  self->light = (header.flags & FLAG_LIGHT) != 0;
  self->form_version = header_size == HBX_HEADER_SIZE ? header.form_version : 0;
  return TRUE;
}

void
hbx_plugin_outline_clear (HbxPluginOutline *self)
{
  g_clear_pointer (&self->masters, g_ptr_array_unref);
}

gboolean
hbx_plugin_name_is_light (const char *name)
{
  return hbx_text_matches ("*.esl", name) || hbx_text_matches ("*.esl.ghost", name);
}

/* The last game of the plugin's family, which has all that the earlier ones have. */
static const HbxGameInfo *
get_last_edition (const HbxPlugin *self)
{
  const HbxGameInfo *game = &hbx_games[self->game];

  while (game[1].id != NULL && game[1].family == game->family)
    game++;
  return game;
}

void
hbx_plugin_note_name (HbxPlugin *self, const char *name)
{
  if (get_last_edition (self)->light_plugins && hbx_plugin_name_is_light (name)) {
    self->light = TRUE;
    self->game = get_last_edition (self) - hbx_games;
  }
}

float
hbx_plugin_get_version (const HbxPlugin *self)
{
  return hbx_load_f32 ((const guint8 *) g_bytes_get_data (self->header, NULL) + self->hedr_offset);
}

float
hbx_plugin_get_low_ids_version (const HbxPlugin *self)
{
  return get_last_edition (self)->low_ids_version;
}

gboolean
hbx_plugin_has_low_ids (const HbxPlugin *self)
{
  float version = hbx_plugin_get_version (self), first = hbx_plugin_get_low_ids_version (self);

  return first != 0 && version > first - VERSION_MARGIN && version < 2;
}

/* Many plugins for Skyrim SE keep the form version of the original game. */
static gboolean
needs_last_edition (const HbxPlugin *self)
{
  for (guint i = 0; i < self->masters->len; i++)
    if (hbx_plugin_name_is_light (self->masters->pdata[i]))
      return TRUE;
  return self->light || hbx_plugin_has_low_ids (self);
}

gboolean
hbx_plugin_read_header (HbxPlugin *self, const HbxSource *source, GError **error)
{
  HbxRecordHeader header;
  const HbxGameInfo *origin;
  Clues clues;

  self->header = read_record (source, NULL, error);
  if (self->header == NULL || !read_subrecords (self, HBX_HEADER_SIZE, error))
    return FALSE;

  header = hbx_record_header_load (g_bytes_get_data (self->header, NULL));
  self->read_version = hbx_plugin_get_version (self);
  clues = (Clues){ self->masters, header.form_version, self->read_version };
  origin = detect (&clues);
  if (origin->id == NULL)
    return fail_unsupported (error, HBX_ERROR_UNSUPPORTED, origin->title);

  self->game = origin - hbx_games;
  self->guessed = !fits_masters (origin, &clues) && !fits_form_version (origin, &clues);
  self->master = (header.flags & FLAG_MASTER) != 0;
  self->localized = origin->localizes && (header.flags & FLAG_LOCALIZED) != 0;
  if (get_last_edition (self)->light_plugins) {
    self->light = (header.flags & FLAG_LIGHT) != 0;
    if (needs_last_edition (self))
      self->game = get_last_edition (self) - hbx_games;
  }
  return TRUE;
}

HbxTextContext
hbx_plugin_get_text_context (const HbxPlugin *self, HbxGame game, HbxTextChoice choice,
                             const HbxStrings *strings)
{
  gboolean fits = hbx_game_get_family (game) == hbx_game_get_family (self->game) ||
                  (self->guessed && hbx_games[game].main_master != NULL &&
                   hbx_game_schemas[game].places == hbx_game_schemas[self->game].places);

  return hbx_text_context_new (game, fits ? game : self->game, choice, strings);
}

GBytes *
hbx_plugin_build_header (HbxGame game)
{
  static const guint8 master_data[8] = { 0 };
  HbxRecordHeader header = hbx_record_header_new ("TES4", game, 0);
  g_autoptr (GArray) subrecords = hbx_subrecords_new ();
  g_autoptr (GBytes) data = NULL;
  GByteArray *out = g_byte_array_new ();
  guint8 hedr[HBX_HEDR_SIZE] = { 0 };
  const HbxGameInfo *origin = &hbx_games[game];

  hbx_store_f32 (hedr, origin->header_versions[0]);
  hbx_store_u32 (hedr + HBX_HEDR_NEXT_ID, HBX_FIRST_OBJECT_ID);
  hbx_subrecords_add (subrecords, "HEDR", hedr, sizeof hedr);
  hbx_subrecords_add (subrecords, "CNAM", "", 1);
  hbx_subrecords_add (subrecords, "MAST", origin->main_master, strlen (origin->main_master) + 1);
  hbx_subrecords_add (subrecords, "DATA", master_data, sizeof master_data);
  data = hbx_subrecords_encode (subrecords);
  hbx_record_append (out, &header, data);
  return g_byte_array_free_to_bytes (out);
}
