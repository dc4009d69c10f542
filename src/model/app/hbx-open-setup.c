#include "hbx-open-setup.h"

#include "hbx-error.h"
#include "hbx-mesh-document.h"
#include "hbx-object.h"
#include "hbx-open.h"
#include "hbx-task.h"

struct _HbxOpenSetup {
  GObject parent_instance;

  HbxSetup *setup;
  HbxGameData *data;
  HbxPluginDocument *patch;
  HbxWinners *winners;
  GError *patch_error;   /* why the patch's file could not be opened */
  GCancellable *reading; /* while it is read again */
};

G_DEFINE_FINAL_TYPE (HbxOpenSetup, hbx_open_setup, G_TYPE_OBJECT)

static guint changed_signal, failed_signal;

/* Reading */

typedef struct {
  HbxSetupOptions options;
  HbxSetup *known; /* Unless this is NULL, the reading is done only if it is stale. */
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  hbx_setup_options_clear (&request->options);
  g_clear_pointer (&request->known, hbx_setup_unref);
  g_free (request);
}

static Request *
request_new (const HbxSetupOptions *options)
{
  Request *request = g_new0 (Request, 1);

  hbx_setup_options_copy (&request->options, options);
  request->options.has_own_mod = TRUE;
  return request;
}

/* The records are judged here, so that the window need not. */
static HbxSetup *
read_setup (const Request *request, GCancellable *cancellable, GError **error)
{
  g_autoptr (HbxSetup) setup = hbx_setup_read (&request->options, cancellable, error);

  if (setup == NULL)
    return NULL;
  for (guint i = 0; i < setup->records->len; i++)
    hbx_listed_record_has_conflict (setup->records->pdata[i]);
  return g_steal_pointer (&setup);
}

static HbxPluginDocument *
open_patch (const HbxSetup *setup, GError **error)
{
  g_autoptr (HbxDocument) document = NULL;
  g_auto (HbxInput) input = { 0 };

  if (g_file_test (setup->options.patch, G_FILE_TEST_EXISTS)) {
    hbx_input_init (&input, setup->options.patch);
    document = hbx_document_open_input (&input, setup->game, NULL, error);
  }
  if (HBX_IS_PLUGIN_DOCUMENT (document) &&
      hbx_plugin_document_get_text_context (HBX_PLUGIN_DOCUMENT (document)).format == setup->game)
    return HBX_PLUGIN_DOCUMENT (g_steal_pointer (&document));
  if (document != NULL)
    hbx_fail (error, HBX_ERROR_VALUE, _ ("%s: this is not a plugin for %s"),
              hbx_document_get_title (document), hbx_game_get_title (setup->game));
  return hbx_setup_new_patch (setup);
}

static void
load_in_thread (GTask *task, gpointer object, gpointer request, GCancellable *cancellable)
{
  GError *error = NULL, *patch_error = NULL;
  g_autoptr (HbxSetup) setup = read_setup (request, cancellable, &error);
  g_autoptr (HbxPluginDocument) patch = setup != NULL && hbx_setup_has_records (setup, NULL)
                                            ? open_patch (setup, &patch_error)
                                            : NULL;
  HbxOpenSetup *self = setup != NULL ? hbx_open_setup_new (setup, patch) : NULL;

  if (self != NULL)
    self->patch_error = patch_error;
  hbx_task_end_with (task, self, g_object_unref, error);
}

void
hbx_open_setup_load_async (const HbxSetupOptions *options, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data)
{
  hbx_task_run (NULL, cancellable, load_in_thread, request_new (options), request_free, callback,
                user_data);
}

HbxOpenSetup *
hbx_open_setup_load_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
reread_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  GError *error = NULL;
  HbxSetup *setup = request->known == NULL || hbx_setup_is_stale (request->known)
                        ? read_setup (request, cancellable, &error)
                        : hbx_setup_ref (request->known);

  hbx_task_end_with (task, setup, (GDestroyNotify) hbx_setup_unref, error);
}

/* After a cancel, @user_data may be gone. */
static void
reread_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxSetup) setup = g_task_propagate_pointer (G_TASK (result), &error);
  HbxOpenSetup *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  g_clear_object (&self->reading);
  if (setup == NULL)
    g_signal_emit (self, failed_signal, 0, error);
  if (setup == NULL || setup == self->setup)
    return;
  hbx_setup_unref (self->setup);
  self->setup = g_steal_pointer (&setup);
  hbx_game_data_freeze (self->data, self->setup->cache);
  if (self->winners != NULL)
    hbx_winners_set_records (self->winners, self->setup->records);
  g_signal_emit (self, changed_signal, 0);
}

/* The game stays the one that the patch is for. */
static void
reread (HbxOpenSetup *self, const char *local, gboolean only_if_stale)
{
  const char *patch =
      self->patch != NULL ? hbx_document_get_path (HBX_DOCUMENT (self->patch)) : NULL;
  HbxSetupOptions options = self->setup->options;
  Request *request;

  options.game = self->setup->game;
  options.local = local != NULL ? (char *) local : options.local;
  options.patch = patch != NULL ? (char *) patch : options.patch;
  request = request_new (&options);
  request->known = only_if_stale ? hbx_setup_ref (self->setup) : NULL;
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  self->reading = g_cancellable_new ();
  hbx_task_run (NULL, self->reading, reread_in_thread, request, request_free, reread_cb, self);
}

void
hbx_open_setup_reload (HbxOpenSetup *self, const char *local)
{
  reread (self, local, FALSE);
}

void
hbx_open_setup_refresh (HbxOpenSetup *self)
{
  if (self->reading == NULL)
    reread (self, NULL, TRUE);
}

/* A patch that is saved elsewhere may have another name, and another mod. */
static void
patch_moved_cb (HbxOpenSetup *self)
{
  g_clear_error (&self->patch_error);
  reread (self, NULL,
          g_strcmp0 (hbx_document_get_path (HBX_DOCUMENT (self->patch)),
                     self->setup->options.patch) == 0);
}

HbxOpenSetup *
hbx_open_setup_new (HbxSetup *setup, HbxPluginDocument *patch)
{
  HbxOpenSetup *self = g_object_new (HBX_TYPE_OPEN_SETUP, NULL);

  self->setup = hbx_setup_ref (setup);
  hbx_game_data_freeze (self->data, setup->cache);
  if (patch != NULL) {
    self->patch = g_object_ref (patch);
    hbx_open_setup_adopt (self, HBX_DOCUMENT (patch));
    self->winners = hbx_winners_new (setup->order, setup->records, patch);
    HBX_CONNECT (patch, "notify::path", patch_moved_cb, self);
  }
  return self;
}

HbxSetup *
hbx_open_setup_get_setup (HbxOpenSetup *self)
{
  return self->setup;
}

HbxPluginDocument *
hbx_open_setup_get_patch (HbxOpenSetup *self)
{
  return self->patch;
}

HbxWinners *
hbx_open_setup_get_winners (HbxOpenSetup *self)
{
  return self->winners;
}

void
hbx_open_setup_adopt (HbxOpenSetup *self, HbxDocument *document)
{
  HbxTextChoice chosen = hbx_document_get_text_choice (document);

  if (hbx_game_get_family (hbx_document_get_game (document)) ==
      hbx_game_get_family (self->setup->game))
    hbx_document_set_game (document, self->setup->game);
  if (HBX_IS_MESH_DOCUMENT (document)) {
    hbx_mesh_document_set_layers (HBX_MESH_DOCUMENT (document),
                                  hbx_data_tree_get_layers (hbx_setup_get_tree (self->setup)));
    return;
  }
  if (chosen.language == HBX_LANGUAGE_ANY && chosen.encoding == HBX_ENCODING_USUAL)
    hbx_document_set_text_choice (document, self->setup->context.choice);
  hbx_plugin_document_set_game_data (HBX_PLUGIN_DOCUMENT (document), self->data);
}

typedef struct {
  GPtrArray *records;
  HbxLoadOrder *order;
  HbxTextContext context;
} Merging;

static void
merging_free (gpointer data)
{
  Merging *merging = data;

  g_ptr_array_unref (merging->records);
  hbx_load_order_unref (merging->order);
  g_free (merging);
}

static void
merge_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  const Merging *merging = data;
  GError *error = NULL;
  HbxMerge *merge =
      hbx_listed_records_merge (merging->records, merging->order, merging->context, &error);

  hbx_task_end_with (task, merge, (GDestroyNotify) hbx_merge_free, error);
}

void
hbx_open_setup_merge_async (HbxOpenSetup *self, GAsyncReadyCallback callback, gpointer user_data)
{
  Merging merging = { g_ptr_array_ref (hbx_winners_get_records (self->winners)),
                      hbx_load_order_ref (self->setup->order),
                      hbx_plugin_document_get_text_context (self->patch) };

  hbx_task_run (self, NULL, merge_in_thread, g_memdup2 (&merging, sizeof merging), merging_free,
                callback, user_data);
}

HbxMerge *
hbx_open_setup_merge_finish (HbxOpenSetup *self, GAsyncResult *result, GError **error)
{
  const Merging *merging = g_task_get_task_data (G_TASK (result));

  if (merging->records != hbx_winners_get_records (self->winners))
    return hbx_listed_records_merge (hbx_winners_get_records (self->winners), self->setup->order,
                                     hbx_plugin_document_get_text_context (self->patch), error);
  return g_task_propagate_pointer (G_TASK (result), error);
}

GArray *
hbx_open_setup_dup_findings (HbxOpenSetup *self)
{
  GArray *findings = hbx_findings_copy (self->setup->findings);
  const GPtrArray *failures =
      self->winners != NULL ? hbx_winners_get_failures (self->winners) : NULL;

  if (self->patch_error != NULL)
    hbx_findings_add (findings, HBX_RULE_UNREADABLE_PLUGIN, HBX_SEVERITY_ERROR,
                      _ ("The patch could not be opened, so a new one is begun. %s"),
                      self->patch_error->message);
  for (guint i = 0; failures != NULL && i < failures->len; i++)
    hbx_findings_add (findings, HBX_RULE_UNREADABLE_PLUGIN, HBX_SEVERITY_WARNING, "%s",
                      (const char *) failures->pdata[i]);
  return findings;
}

static char *
advise_on_meshes (const HbxSetup *setup)
{
  g_autofree char *mod = g_filename_display_basename (setup->own_mod);

  return setup->own_mod_enabled ? NULL
                                : g_strdup_printf (_ ("In Mod Organizer, press F5, and tick the "
                                                      "mod “%s” at the end of the left pane."),
                                                   mod);
}

/* The setup may not have been read again since the save, so this goes by the patch's own path. */
char *
hbx_open_setup_dup_advice (HbxOpenSetup *self, gboolean meshes)
{
  const HbxSetup *setup = self->setup;
  const char *path = meshes ? NULL : hbx_document_get_path (HBX_DOCUMENT (self->patch));
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;
  g_autofree char *mod = NULL;

  if (path == NULL)
    return advise_on_meshes (setup);
  if (setup->patch_active && g_str_equal (path, setup->options.patch))
    return NULL;
  if (!hbx_data_tree_holds (hbx_setup_get_tree (setup), folder))
    return g_strdup_printf (_ ("The game loads “%s” only once it is in an enabled mod or in Data. "
                               "Then tick it among the plugins, and keep it last."),
                            name);
  mod = g_str_equal (folder, setup->own_mod) ? advise_on_meshes (setup) : NULL;
  if (mod != NULL)
    return g_strdup_printf (_ ("%s Then tick the plugin “%s” in the right pane, and keep it last."),
                            mod, name);
  return g_strdup_printf (
      _ ("In your mod manager or the game’s launcher, tick the plugin “%s”, and keep it last."),
      name);
}

static void
hbx_open_setup_finalize (GObject *object)
{
  HbxOpenSetup *self = HBX_OPEN_SETUP (object);

  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  g_clear_object (&self->winners);
  g_clear_object (&self->patch);
  g_clear_error (&self->patch_error);
  g_object_unref (self->data);
  hbx_setup_unref (self->setup);
  G_OBJECT_CLASS (hbx_open_setup_parent_class)->finalize (object);
}

static void
hbx_open_setup_class_init (HbxOpenSetupClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_open_setup_finalize;
  changed_signal = HBX_SIGNAL (klass, "changed");
  failed_signal = HBX_SIGNAL (klass, "failed", G_TYPE_POINTER);
}

static void
hbx_open_setup_init (HbxOpenSetup *self)
{
  self->data = hbx_game_data_new ();
}
