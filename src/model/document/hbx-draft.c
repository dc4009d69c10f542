#include "hbx-draft.h"

#include <glib/gi18n.h>

#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-open.h"
#include "hbx-plugin-document.h"
#include "hbx-plugin-private.h"

static void
clear_extent (gpointer data)
{
  g_bytes_unref (((HbxExtent *) data)->bytes);
}

HbxDraft *
hbx_draft_new (void)
{
  HbxDraft *self = g_new0 (HbxDraft, 1);

  self->game = HBX_GAME_DETECT;
  self->text = HBX_NO_TEXT_CHOICE;
  self->extents = g_array_new (FALSE, FALSE, sizeof (HbxExtent));
  g_array_set_clear_func (self->extents, clear_extent);
  return self;
}

void
hbx_draft_free (HbxDraft *self)
{
  g_free (self->title);
  g_free (self->path);
  g_free (self->archive);
  g_free (self->member);
  g_array_unref (self->extents);
  g_clear_pointer (&self->held, hbx_source_unref);
  g_free (self);
}

void
hbx_draft_add (HbxDraft *self, GBytes *bytes, guint64 offset, guint64 size)
{
  HbxExtent extent = { .offset = offset, .size = size };

  if (bytes != NULL)
    extent.bytes = g_bytes_new_from_bytes (bytes, offset, size);
  g_array_append_val (self->extents, extent);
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
      hbx_draft_add (self, extent->bytes,
                     (extent->bytes != NULL ? 0 : extent->offset) + from - start, to - from);
    start += extent->size;
  }
}

static gboolean
add_plugin (HbxDraft *self, HbxPluginDocument *document, GError **error)
{
  const HbxOrigin *origin = hbx_document_get_origin (HBX_DOCUMENT (document));
  gboolean by_recipe = origin->recipe != NULL && origin->held != NULL &&
                       hbx_source_get_size (origin->held) > HBX_MAX_HELD_SIZE;
  g_autoptr (GArray) layout = hbx_plugin_document_lay_out (document, error);

  if (layout == NULL)
    return FALSE;
  for (guint i = 0; i < layout->len; i++) {
    const HbxExtent *extent = &g_array_index (layout, HbxExtent, i);

    if (extent->bytes != NULL)
      hbx_draft_add (self, extent->bytes, 0, g_bytes_get_size (extent->bytes));
    else if (by_recipe)
      add_through (self, origin->recipe, extent->offset, extent->size);
    else
      hbx_draft_add (self, NULL, extent->offset, extent->size);
  }
  self->text = hbx_plugin_document_get_text_context (document).choice;
  if (origin->held != NULL && !by_recipe)
    self->held = hbx_source_ref (origin->held);
  return TRUE;
}

static gboolean
add_whole (HbxDraft *self, HbxDocument *document, GError **error)
{
  g_autoptr (GBytes) bytes = hbx_document_dup_bytes (document, error);

  if (bytes != NULL)
    hbx_draft_add (self, bytes, 0, g_bytes_get_size (bytes));
  return bytes != NULL;
}

HbxDraft *
hbx_draft_take (HbxDocument *document, const char *archive, GError **error)
{
  g_autoptr (HbxDraft) self = hbx_draft_new ();

  self->title = g_strdup (hbx_document_get_title (document));
  self->path = g_strdup (hbx_document_get_path (document));
  self->archive = g_strdup (archive);
  self->member = g_strdup (hbx_document_get_member (document));
  self->game = hbx_document_get_game (document);
  self->fingerprint = hbx_document_get_origin (document)->fingerprint;
  if (HBX_IS_PLUGIN_DOCUMENT (document) ? add_plugin (self, HBX_PLUGIN_DOCUMENT (document), error)
                                        : add_whole (self, document, error))
    return g_steal_pointer (&self);
  return NULL;
}

static gboolean
copy_cb (const guint8 *data, gsize size, gpointer user_data, GError **error)
{
  guint8 **end = user_data;

  memcpy (*end, data, size);
  *end += size;
  return TRUE;
}

static GBytes *
assemble (const HbxDraft *self, GError **error)
{
  g_autoptr (HbxExtents) extents = hbx_extents_new_for_array (self->extents);
  g_autoptr (HbxSource) file = NULL;
  g_autofree guint8 *data = g_try_malloc (MAX (hbx_extents_get_size (extents), 1));
  guint8 *end = data;

  if (data == NULL) {
    hbx_fail (error, HBX_ERROR_LIMIT, _ ("there is not enough memory to read the file"));
    return NULL;
  }
  if (self->held == NULL && hbx_extents_has_ranges (extents)) {
    file = hbx_source_new_for_path (self->path, error);
    if (file == NULL || !hbx_fingerprint_check (&self->fingerprint, file, NULL, error))
      return NULL;
  }
  if (!hbx_extents_stream (extents, file != NULL ? file : self->held, copy_cb, &end, error))
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&data), hbx_extents_get_size (extents));
}

HbxDocument *
hbx_draft_open (const HbxDraft *self, GError **error)
{
  g_autoptr (GBytes) bytes = assemble (self, error);
  HbxDocument *document;
  HbxOrigin *origin;

  if (bytes == NULL) {
    g_prefix_error (error, "%s: ", self->title);
    return NULL;
  }
  document = hbx_document_open_bytes (bytes, self->title, self->game, error);
  if (document == NULL)
    return NULL;
  origin = hbx_document_get_origin (document);
  origin->fingerprint = self->fingerprint;
  origin->member = g_strdup (self->member);
  if (self->held == NULL && g_bytes_get_size (bytes) > HBX_MAX_HELD_SIZE)
    origin->recipe = g_array_ref (self->extents);
  if (self->path != NULL)
    hbx_document_set_path (document, self->path);
  if (HBX_IS_PLUGIN_DOCUMENT (document))
    hbx_plugin_document_set_text_choice (HBX_PLUGIN_DOCUMENT (document), self->text);
  hbx_document_set_saved_state (document, G_MAXUINT64);
  return document;
}
