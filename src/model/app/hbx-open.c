#include "hbx-open.h"

#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-installs.h"
#include "hbx-mesh-document.h"
#include "hbx-platform.h"
#include "hbx-plugin-document.h"
#include "hbx-task.h"

/* An open mesh is in memory up to five times over, while it is drawn, saved or previewed. These
 * limits do not stand in the way of recovering a draft. */
#define MAX_EDITED_MESH ((guint64) 128 * 1024 * 1024)
#define MAX_EDITED_BODIES 100000U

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

  if (file == NULL)
    return NULL;
  if (hbx_source_get_size (file) > MAX_EDITED_MESH &&
      hbx_file_kind_detect_editable (file, NULL) == HBX_FILE_MESH) {
    hbx_fail (error, HBX_ERROR_LIMIT, _ ("the mesh is larger than the limit of %u MiB for editing"),
              (guint) (MAX_EDITED_MESH >> 20));
    return NULL;
  }
  if (hbx_source_get_size (file) > HBX_MAX_HELD_SIZE && input->archive == NULL)
    return read_document (file, input->path, FALSE, game, cancellable, error);

  memory = hbx_source_load (file, error);
  if (memory == NULL)
    return NULL;
  return read_document (memory, input->path, TRUE, game, cancellable, error);
}

/* Takes @document, which may be NULL. */
static HbxDocument *
limit_bodies (HbxDocument *document, GError **error)
{
  if (!HBX_IS_MESH_DOCUMENT (document) ||
      hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document))->n_bodies <= MAX_EDITED_BODIES)
    return document;
  hbx_fail (error, HBX_ERROR_LIMIT, _ ("the mesh has more bodies than the limit of %u for editing"),
            MAX_EDITED_BODIES);
  g_object_unref (document);
  return NULL;
}

/* With a @member, the document has no file. */
static HbxDocument *
open_as (const HbxInput *input, const char *member, HbxGame game, GCancellable *cancellable,
         GError **error)
{
  HbxDocument *document = limit_bodies (read_input (input, game, cancellable, error), error);
  g_autofree char *title = g_filename_display_basename (input->path);
  g_autofree char *absolute = hbx_platform_make_absolute (input->path);

  if (document == NULL) {
    hbx_fail_in_file (error, input->path);
  } else if (member == NULL) {
    hbx_document_set_path (document, absolute);
  } else {
    hbx_document_get_origin (document)->member = g_strdup (member);
    hbx_document_set_title (document, title);
  }
  return document;
}

HbxDocument *
hbx_document_open_input (const HbxInput *input, HbxGame game, GCancellable *cancellable,
                         GError **error)
{
  return open_as (
      input, input->archive != NULL ? hbx_archive_get_name (input->archive, input->member) : NULL,
      game, cancellable, error);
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

  if (HBX_IS_MESH_DOCUMENT (document))
    hbx_mesh_document_set_layers (HBX_MESH_DOCUMENT (document),
                                  hbx_game_data_get_layers (options->data));
  if (HBX_IS_PLUGIN_DOCUMENT (document)) {
    hbx_document_set_text_choice (document, options->text);
    hbx_plugin_document_set_game_data (HBX_PLUGIN_DOCUMENT (document), options->data);
    hbx_plugin_document_load_strings (HBX_PLUGIN_DOCUMENT (document));
  }
  return document;
}

typedef struct {
  char *path;
  char *member;
  HbxGame game;
} Request;

static void
request_free (gpointer data)
{
  g_free (((Request *) data)->path);
  g_free (((Request *) data)->member);
  g_free (data);
}

void
hbx_opened_free (HbxOpened *self)
{
  g_clear_object (&self->document);
  g_free (self->archive);
  g_free (self->setup);
  g_free (self);
}

static void
try_archive (const char *path, GError **error)
{
  g_autoptr (HbxArchive) archive = hbx_archive_open (path, error);

  if (archive == NULL)
    hbx_fail_in_file (error, path);
}

static void
load_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Request *request = data;
  g_autoptr (HbxOpened) self = g_new0 (HbxOpened, 1);
  gboolean is_folder = g_file_test (request->path, G_FILE_TEST_IS_DIR);
  g_auto (HbxInput) input = { 0 };
  GError *error = NULL;

  if (request->member == NULL &&
      (is_folder || hbx_file_kind_of_path (request->path) == HBX_FILE_NONE))
    self->setup = hbx_install_describe (request->path);
  if (request->member != NULL && is_folder) {
    input.path = g_build_filename (request->path, request->member, NULL);
    self->document = open_as (&input, request->member, request->game, cancellable, &error);
  } else if (request->member != NULL) {
    hbx_input_init_member (&input, request->path, request->member);
  } else if (hbx_file_kind_of_path (request->path) == HBX_FILE_ARCHIVE) {
    try_archive (request->path, &error);
  } else if (!is_folder && self->setup == NULL) {
    hbx_input_init (&input, request->path);
  }

  if (input.named)
    self->document = hbx_document_open_input (&input, request->game, cancellable, &error);
  if (input.archive != NULL)
    self->archive = hbx_input_dup_root (&input);
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, g_steal_pointer (&self), (GDestroyNotify) hbx_opened_free);
}

void
hbx_opened_load_async (const char *path, const char *member, HbxGame game,
                       GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  Request request = { g_strdup (path), g_strdup (member), game };

  hbx_task_run (NULL, cancellable, load_in_thread, g_memdup2 (&request, sizeof request),
                request_free, callback, user_data);
}

HbxOpened *
hbx_opened_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}
