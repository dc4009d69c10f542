#include "hbx-draft.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-platform.h"
#include "hbx-plugin-layout.h"
#include "hbx-safe-write.h"
#include "hbx-temporary.h"

static HbxDraft *
draft_new (void)
{
  HbxDraft *self = g_new0 (HbxDraft, 1);

  self->game = HBX_GAME_DETECT;
  self->text = HBX_NO_TEXT_CHOICE;
  self->extents = hbx_extents_new ();
  return self;
}

void
hbx_draft_free (HbxDraft *self)
{
  g_free (self->title);
  g_free (self->path);
  g_free (self->archive);
  g_free (self->member);
  hbx_extents_free (self->extents);
  g_clear_pointer (&self->held, hbx_source_unref);
  g_free (self);
}

/* Adds a part of @bytes, or with NULL a range. */
static void
add_extent (HbxDraft *self, GBytes *bytes, guint64 offset, guint64 size)
{
  g_autoptr (GBytes) part = bytes != NULL ? g_bytes_new_from_bytes (bytes, offset, size) : NULL;

  if (part != NULL)
    hbx_extents_add_bytes (self->extents, part);
  else
    hbx_extents_add_range (self->extents, offset, size);
}

/* Adds a range of the bytes that @recipe makes, in the recipe's own terms. */
static void
add_through (HbxDraft *self, const GArray *recipe, guint64 offset, guint64 size)
{
  guint64 start = 0;

  for (guint i = 0; i < recipe->len; i++) {
    const HbxExtent *extent = &g_array_index (recipe, HbxExtent, i);
    guint64 from = MAX (offset, start), to = MIN (offset + size, start + extent->size);

    if (from < to)
      add_extent (self, extent->bytes, (extent->bytes != NULL ? 0 : extent->offset) + from - start,
                  to - from);
    start += extent->size;
  }
}

HbxDraft *
hbx_draft_take (HbxDocument *document, const char *archive, GError **error)
{
  const HbxOrigin *origin = hbx_document_get_origin (document);
  gboolean by_recipe = origin->recipe != NULL && origin->held != NULL &&
                       hbx_source_get_size (origin->held) > HBX_MAX_HELD_SIZE;
  g_autoptr (HbxExtents) snapshot = HBX_DOCUMENT_GET_CLASS (document)->snapshot (document, error);
  HbxDraft *self;

  if (snapshot == NULL)
    return NULL;
  self = draft_new ();
  self->title = g_strdup (hbx_document_get_title (document));
  self->path = g_strdup (hbx_document_get_path (document));
  self->archive = g_strdup (archive);
  self->member = g_strdup (hbx_document_get_member (document));
  self->game = hbx_document_get_game (document);
  self->text = hbx_document_get_text_choice (document);
  self->fingerprint = origin->fingerprint;
  for (guint i = 0; i < snapshot->extents->len; i++) {
    const HbxExtent *extent = &g_array_index (snapshot->extents, HbxExtent, i);

    if (extent->bytes == NULL && by_recipe)
      add_through (self, origin->recipe, extent->offset, extent->size);
    else
      add_extent (self, extent->bytes, extent->offset, extent->size);
  }
  if (origin->held != NULL && !by_recipe)
    self->held = hbx_source_ref (origin->held);
  return self;
}

static gboolean
copy_cb (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  guint8 **end = user_data;

  memcpy (*end, data, size);
  *end += size;
  return TRUE;
}

GBytes *
hbx_draft_assemble (const HbxDraft *self, GError **error)
{
  const HbxExtents *extents = self->extents;
  g_autoptr (HbxSource) file = NULL;
  g_autofree guint8 *data = g_try_malloc (MAX (extents->size, 1));
  guint8 *end = data;

  if (data == NULL) {
    hbx_fail (error, HBX_ERROR_LIMIT, _ ("there is not enough memory to read the file"));
    return NULL;
  }
  if (self->held == NULL && extents->has_ranges) {
    file = hbx_source_new_for_path (self->path, error);
    if (file == NULL || !hbx_fingerprint_check (&self->fingerprint, file, NULL, error))
      return NULL;
  }
  if (!hbx_extents_stream (extents, file != NULL ? file : self->held, copy_cb, &end, error))
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&data), extents->size);
}

void
hbx_draft_restore (const HbxDraft *self, HbxDocument *document)
{
  HbxOrigin *origin = hbx_document_get_origin (document);

  origin->fingerprint = self->fingerprint;
  origin->member = g_strdup (self->member);
  if (self->held == NULL && self->extents->size > HBX_MAX_HELD_SIZE)
    origin->recipe = g_array_ref (self->extents->extents);
  if (self->path != NULL)
    hbx_document_set_path (document, self->path);
  hbx_document_set_text_choice (document, self->text);
  hbx_document_set_saved_state (document, G_MAXUINT64);
}

/* The draft's file */

#define MAGIC "HBXDRAFT"
#define MAGIC_SIZE 8
#define FORMAT_VERSION 2

enum {
  EXTENT_BYTES,
  EXTENT_RANGE,
};

static guint32
get_crc (const guint8 *data, gsize size)
{
  HbxFingerprint fingerprint = { 0 };

  hbx_fingerprint_add (&fingerprint, data, size);
  return fingerprint.crc;
}

static void
append_u64 (GByteArray *out, guint64 value)
{
  hbx_append_u32 (out, (guint32) value);
  hbx_append_u32 (out, (guint32) (value >> 32));
}

static void
append_text (GByteArray *out, const char *text)
{
  gsize length = text != NULL ? strlen (text) : 0;

  hbx_append_u32 (out, length);
  if (length > 0)
    g_byte_array_append (out, (const guint8 *) text, length);
}

static gboolean
append_extent (GByteArray *out, const HbxExtent *extent, const HbxSource *held, GError **error)
{
  g_autoptr (GBytes) bytes = NULL;

  hbx_append_u8 (out, extent->bytes != NULL || held != NULL ? EXTENT_BYTES : EXTENT_RANGE);
  append_u64 (out, extent->size);
  if (extent->bytes == NULL && held == NULL) {
    append_u64 (out, extent->offset);
    return TRUE;
  }
  bytes = extent->bytes != NULL ? g_bytes_ref (extent->bytes)
                                : hbx_source_read_bytes (held, extent->offset, extent->size, error);
  if (bytes != NULL && extent->size > 0)
    g_byte_array_append (out, g_bytes_get_data (bytes, NULL), extent->size);
  return bytes != NULL;
}

static gboolean
write_privately (const char *path, const GByteArray *bytes, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (HbxSafeWrite) write = NULL;

  if (g_mkdir_with_parents (folder, 0700) != 0)
    return hbx_fail_errno (error, errno, _ ("cannot create the folder"));
  write = hbx_safe_write_new (path, NULL, error);
  if (write == NULL)
    return FALSE;
  hbx_safe_write_make_private (write);
  return hbx_safe_write_append (write, bytes->data, bytes->len, error) &&
         hbx_safe_write_commit (write, error);
}

gboolean
hbx_draft_write (const HbxDraft *self, const char *path, GError **error)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();

  g_byte_array_append (out, (const guint8 *) MAGIC, MAGIC_SIZE);
  hbx_append_u32 (out, FORMAT_VERSION);
  append_text (out, self->title);
  append_text (out, self->path);
  append_text (out, self->archive);
  append_text (out, self->member);
  append_text (out, self->game != HBX_GAME_DETECT ? hbx_game_get_id (self->game) : NULL);
  append_text (out, self->text.encoding != HBX_ENCODING_USUAL
                        ? hbx_encoding_get_name (self->text.encoding)
                        : NULL);
  append_text (out, self->text.language != HBX_LANGUAGE_ANY
                        ? hbx_language_get_id (self->text.language)
                        : NULL);
  append_u64 (out, self->fingerprint.size);
  hbx_append_u32 (out, self->fingerprint.crc);
  hbx_append_u32 (out, self->extents->extents->len);
  for (guint i = 0; i < self->extents->extents->len; i++)
    if (!append_extent (out, &g_array_index (self->extents->extents, HbxExtent, i), self->held,
                        error))
      return FALSE;
  hbx_append_u32 (out, get_crc (out->data, out->len));
  return write_privately (path, out, error);
}

static guint64
read_u64 (HbxReader *reader)
{
  guint64 low = hbx_reader_u32 (reader);

  return low | (guint64) hbx_reader_u32 (reader) << 32;
}

static char *
read_text (HbxReader *reader)
{
  guint32 length = hbx_reader_u32 (reader);
  const guint8 *text = hbx_reader_take (reader, length);

  return text != NULL && length > 0 ? g_strndup ((const char *) text, length) : NULL;
}

static gboolean
read_extents (HbxDraft *self, HbxReader *reader, GBytes *bytes)
{
  /* Ranges add up to no more than their file, so a small draft cannot ask for much memory. */
  guint64 unused = self->path != NULL ? MIN (self->fingerprint.size, G_MAXUINT32) : 0;

  for (guint32 left = hbx_reader_u32 (reader); left > 0; left--) {
    guint8 kind = hbx_reader_u8 (reader);
    guint64 size = read_u64 (reader);
    guint64 offset = kind == EXTENT_RANGE ? read_u64 (reader) : hbx_reader_offset (reader);

    if (kind == EXTENT_BYTES && hbx_reader_take (reader, size) != NULL) {
      add_extent (self, bytes, offset, size);
    } else if (kind == EXTENT_RANGE && size <= unused && offset <= self->fingerprint.size - size) {
      add_extent (self, NULL, offset, size);
      unused -= size;
    } else {
      return FALSE;
    }
  }
  return !hbx_reader_failed (reader);
}

static gboolean
read_choices (HbxDraft *self, HbxReader *reader, guint32 version)
{
  g_autofree char *game = read_text (reader);
  g_autofree char *encoding = version >= 2 ? read_text (reader) : NULL;
  g_autofree char *language = version >= 2 ? read_text (reader) : NULL;

  return (game == NULL || (g_str_is_ascii (game) && hbx_game_parse (game, &self->game, NULL))) &&
         (encoding == NULL || hbx_encoding_parse (encoding, &self->text.encoding, NULL)) &&
         (language == NULL || hbx_language_parse (language, &self->text.language, NULL));
}

static gboolean
read_body (HbxDraft *self, HbxReader *reader, GBytes *bytes, guint32 version)
{
  self->title = read_text (reader);
  self->path = read_text (reader);
  self->archive = read_text (reader);
  self->member = read_text (reader);
  if (!read_choices (self, reader, version))
    return FALSE;
  self->fingerprint.size = read_u64 (reader);
  self->fingerprint.crc = hbx_reader_u32 (reader);
  return self->title != NULL && g_utf8_validate (self->title, -1, NULL) &&
         read_extents (self, reader, bytes);
}

static gboolean
parse (HbxDraft *self, GBytes *bytes, GError **error)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  HbxReader reader = hbx_reader_init (data, size, 0);
  const guint8 *magic = hbx_reader_take (&reader, MAGIC_SIZE);
  guint32 version = hbx_reader_u32 (&reader);
  gboolean whole = !hbx_reader_failed (&reader) && memcmp (magic, MAGIC, MAGIC_SIZE) == 0 &&
                   get_crc (data, size - 4) == hbx_load_u32 (data + size - 4);

  if (whole && version > FORMAT_VERSION)
    return hbx_fail (error, HBX_ERROR_UNSUPPORTED, _ ("a later version of Hitbox wrote it"));
  if (!whole || version == 0 || !read_body (self, &reader, bytes, version) ||
      hbx_reader_left (&reader) != 4)
    return hbx_fail (error, HBX_ERROR_DAMAGED, _ ("the recovery file is damaged"));
  return TRUE;
}

HbxDraft *
hbx_draft_read (const char *path, GError **error)
{
  g_autoptr (HbxSource) file = hbx_source_new_for_path (path, error);
  g_autoptr (GBytes) bytes =
      file != NULL ? hbx_source_read_bytes (file, 0, hbx_source_get_size (file), error) : NULL;
  g_autoptr (HbxDraft) self = draft_new ();

  return bytes != NULL && parse (self, bytes, error) ? g_steal_pointer (&self) : NULL;
}

#define SUFFIX ".draft"
#define LOCK_SUFFIX ".lock"

static char *
dup_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "hitbox", "recovery", NULL);
}

/* Claims the slot that the file @name belongs to. The lock is on a file of its own, since each
 * write replaces the draft. Where nothing can be locked, every claim succeeds. */
static HbxDraftSlot *
claim (const char *folder, const char *name)
{
  g_autofree char *id = g_strndup (name, g_strrstr (name, SUFFIX) - name);
  g_autofree char *path = g_strconcat (folder, G_DIR_SEPARATOR_S, id, SUFFIX, NULL);
  g_autofree char *lock_path = g_strconcat (path, LOCK_SUFFIX, NULL);
  HbxDraftSlot slot = { .lock = hbx_platform_lock_path (lock_path) };

  if (slot.lock < 0 && errno == EAGAIN)
    return NULL;
  slot.path = g_steal_pointer (&path);
  return g_memdup2 (&slot, sizeof slot);
}

HbxDraftSlot *
hbx_draft_slot_new (void)
{
  g_autofree char *folder = dup_folder ();
  HbxDraftSlot *self = NULL;

  g_mkdir_with_parents (folder, 0700);
  while (self == NULL) {
    g_autofree char *id = g_uuid_string_random ();
    g_autofree char *name = g_strconcat (id, SUFFIX, NULL);

    self = claim (folder, name);
  }
  return self;
}

void
hbx_draft_slot_free (HbxDraftSlot *self)
{
  g_autofree char *lock_path = g_strconcat (self->path, LOCK_SUFFIX, NULL);

  if (self->lock >= 0) {
    g_unlink (lock_path);
    g_close (self->lock, NULL);
  }
  g_free (self->path);
  g_free (self);
}

GPtrArray *
hbx_draft_slot_claim_orphans (void)
{
  GPtrArray *slots = g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_draft_slot_free);
  g_autofree char *folder = dup_folder ();
  g_autoptr (GArray) entries = hbx_platform_list_folder (folder);

  hbx_temporary_sweep (folder);
  for (guint i = 0; entries != NULL && i < entries->len; i++) {
    const char *name = g_array_index (entries, HbxFolderEntry, i).name;
    gboolean is_draft = g_str_has_suffix (name, SUFFIX);
    g_autoptr (HbxDraftSlot) slot =
        is_draft || g_str_has_suffix (name, SUFFIX LOCK_SUFFIX) ? claim (folder, name) : NULL;

    /* A stale lock's file goes when its slot is freed. */
    if (slot != NULL && is_draft)
      g_ptr_array_add (slots, g_steal_pointer (&slot));
  }
  return slots;
}
