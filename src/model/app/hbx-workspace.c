#include "hbx-workspace.h"

#include "hbx-object.h"

struct _HbxWorkspace {
  GObject parent_instance;

  HbxGameData *data;
  GPtrArray *documents;
  GPtrArray *setups; /* weak */
};

G_DEFINE_FINAL_TYPE (HbxWorkspace, hbx_workspace, G_TYPE_OBJECT)

static guint changed_signal;

static void
emit_changed (HbxWorkspace *self)
{
  g_signal_emit (self, changed_signal, 0);
}

HbxWorkspace *
hbx_workspace_new (HbxGameData *data)
{
  HbxWorkspace *self = g_object_new (HBX_TYPE_WORKSPACE, NULL);

  self->data = g_object_ref (data);
  return self;
}

HbxGameData *
hbx_workspace_get_game_data (HbxWorkspace *self)
{
  return self->data;
}

static void
setup_gone_cb (gpointer self, GObject *setup)
{
  g_ptr_array_remove (HBX_WORKSPACE (self)->setups, setup);
}

void
hbx_workspace_note_setup (HbxWorkspace *self, HbxOpenSetup *setup)
{
  g_ptr_array_add (self->setups, setup);
  g_object_weak_ref (G_OBJECT (setup), setup_gone_cb, self);
}

HbxOpenSetup *
hbx_workspace_find_setup (HbxWorkspace *self, const char *path)
{
  for (guint i = path != NULL ? self->setups->len : 0; i-- > 0;)
    if (hbx_data_tree_holds (hbx_setup_get_tree (hbx_open_setup_get_setup (self->setups->pdata[i])),
                             path))
      return self->setups->pdata[i];
  return NULL;
}

void
hbx_workspace_add (HbxWorkspace *self, HbxDocument *document)
{
  g_ptr_array_add (self->documents, g_object_ref (document));
  HBX_CONNECT (document, "changed", emit_changed, self);
  HBX_CONNECT (document, "notify::title", emit_changed, self);
  if (HBX_IS_PLUGIN_DOCUMENT (document)) {
    hbx_plugin_document_set_game_data (HBX_PLUGIN_DOCUMENT (document), self->data);
    HBX_CONNECT (hbx_plugin_document_get_context (HBX_PLUGIN_DOCUMENT (document)), "changed",
                 emit_changed, self);
  }
  emit_changed (self);
}

void
hbx_workspace_remove (HbxWorkspace *self, HbxDocument *document)
{
  g_signal_handlers_disconnect_by_data (document, self);
  if (HBX_IS_PLUGIN_DOCUMENT (document))
    g_signal_handlers_disconnect_by_data (
        hbx_plugin_document_get_context (HBX_PLUGIN_DOCUMENT (document)), self);
  g_ptr_array_remove (self->documents, document);
  emit_changed (self);
}

GPtrArray *
hbx_workspace_list_plugins (HbxWorkspace *self, HbxGame game, HbxPluginDocument *except)
{
  GPtrArray *plugins = g_ptr_array_new ();

  for (guint i = 0; self != NULL && i < self->documents->len; i++) {
    gpointer document = self->documents->pdata[i];

    if (HBX_IS_PLUGIN_DOCUMENT (document) && document != except &&
        hbx_game_get_family (hbx_plugin_document_get_text_context (document).format) ==
            hbx_game_get_family (game))
      g_ptr_array_add (plugins, document);
  }
  return plugins;
}

GStrv
hbx_workspace_list_paths (HbxWorkspace *self, gboolean unsaved)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; self != NULL && i < self->documents->len; i++) {
    HbxDocument *document = self->documents->pdata[i];

    if (hbx_document_get_path (document) != NULL &&
        (!unsaved || hbx_document_get_modified (document) || hbx_document_get_saving (document)))
      g_strv_builder_add (paths, hbx_document_get_path (document));
  }
  return g_strv_builder_end (paths);
}

static void
hbx_workspace_finalize (GObject *object)
{
  GPtrArray *setups = HBX_WORKSPACE (object)->setups;

  for (guint i = 0; i < setups->len; i++)
    g_object_weak_unref (setups->pdata[i], setup_gone_cb, object);
  g_ptr_array_unref (setups);
  g_object_unref (HBX_WORKSPACE (object)->data);
  g_ptr_array_unref (HBX_WORKSPACE (object)->documents);
  G_OBJECT_CLASS (hbx_workspace_parent_class)->finalize (object);
}

static void
hbx_workspace_class_init (HbxWorkspaceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_workspace_finalize;
  changed_signal = HBX_SIGNAL (klass, "changed");
}

static void
hbx_workspace_init (HbxWorkspace *self)
{
  self->setups = g_ptr_array_new ();
  self->documents = g_ptr_array_new_with_free_func (g_object_unref);
}
