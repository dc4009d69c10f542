#include "hbx-open.h"

#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-mesh-document.h"
#include "hbx-platform.h"
#include "hbx-plugin-document.h"

static HbxDocument *
read_document (HbxSource *source, const char *name, gboolean hold, HbxGame game,
               GCancellable *cancellable, GError **error)
{
  HbxFileKind kind = hbx_file_kind_detect_editable (source, error);
  HbxFingerprint fingerprint;
  HbxDocument *document;
  HbxOrigin *origin;

  /* The fingerprint comes first: if the file changes while it is parsed, a save will see that. */
  if (kind == HBX_FILE_NONE || !hbx_fingerprint_take (&fingerprint, source, cancellable, error))
    return NULL;
  if (kind == HBX_FILE_MESH)
    document = HBX_DOCUMENT (hbx_mesh_document_new (source, game, error));
  else
    document = HBX_DOCUMENT (hbx_plugin_document_new (source, name, game, error));
  if (document == NULL)
    return NULL;

  origin = hbx_document_get_origin (document);
  origin->fingerprint = fingerprint;
  origin->held = hold ? hbx_source_ref (source) : NULL;
  return document;
}

static HbxDocument *
read_input (const HbxInput *input, HbxGame game, GCancellable *cancellable, GError **error)
{
  g_autoptr (HbxSource) file = hbx_input_open (input, error);
  g_autoptr (HbxSource) memory = NULL;
  g_autoptr (GBytes) bytes = NULL;

  if (file == NULL)
    return NULL;
  if (hbx_source_get_size (file) > HBX_MAX_HELD_SIZE && input->archive == NULL)
    return read_document (file, input->path, FALSE, game, cancellable, error);

  bytes = hbx_source_read_bytes (file, 0, hbx_source_get_size (file), error);
  if (bytes == NULL)
    return NULL;
  memory = hbx_source_new_for_bytes (bytes);
  return read_document (memory, input->path, TRUE, game, cancellable, error);
}

HbxDocument *
hbx_document_open_input (const HbxInput *input, HbxGame game, GCancellable *cancellable,
                         GError **error)
{
  HbxDocument *document = read_input (input, game, cancellable, error);
  g_autofree char *title = g_filename_display_basename (input->path);
  g_autofree char *absolute = hbx_platform_make_absolute (input->path);

  if (document == NULL) {
    hbx_fail_in_file (error, input->path);
  } else if (input->archive == NULL) {
    hbx_document_set_path (document, absolute);
  } else {
    hbx_document_get_origin (document)->member =
        g_strdup (hbx_archive_get_name (input->archive, input->member));
    hbx_document_set_title (document, title);
  }
  return document;
}

HbxDocument *
hbx_document_open (const char *path, HbxGame game, GCancellable *cancellable, GError **error)
{
  g_auto (HbxInput) input = { 0 };

  hbx_input_init (&input, path);
  return hbx_document_open_input (&input, game, cancellable, error);
}

HbxDocument *
hbx_document_open_bytes (GBytes *bytes, const char *title, HbxGame game, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (bytes);
  HbxDocument *document = read_document (source, title, TRUE, game, NULL, error);

  if (document != NULL)
    hbx_document_set_title (document, title);
  else
    g_prefix_error (error, "%s: ", title);
  return document;
}

HbxDocument *
hbx_document_open_draft (const HbxDraft *draft, GError **error)
{
  g_autoptr (GBytes) bytes = hbx_draft_assemble (draft, error);
  HbxDocument *document =
      bytes != NULL ? hbx_document_open_bytes (bytes, draft->title, draft->game, error) : NULL;

  if (bytes == NULL)
    g_prefix_error (error, "%s: ", draft->title);
  if (document != NULL)
    hbx_draft_restore (draft, document);
  return document;
}

HbxDocument *
hbx_document_open_with (const HbxInput *input, const HbxReadOptions *options, GError **error)
{
  HbxDocument *document = hbx_document_open_input (input, options->game, NULL, error);

  if (HBX_IS_PLUGIN_DOCUMENT (document)) {
    hbx_document_set_text_choice (document, options->text);
    hbx_plugin_document_set_game_data (HBX_PLUGIN_DOCUMENT (document), options->data);
    hbx_plugin_document_load_strings (HBX_PLUGIN_DOCUMENT (document));
  }
  return document;
}
