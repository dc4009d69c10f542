#include "hbx-folder-preview.h"

#include <glib/gi18n.h>

#include "hbx-folder-file.h"
#include "hbx-template.h"
#include "hbx-viewport.h"

struct _HbxFolderPreview {
  GtkBox parent_instance;

  GtkStack *stack;
  GtkLabel *notice;
  HbxViewport *viewport;
  GtkLabel *name;
  GtkLabel *messages;

  HbxFolderFile *file;
  HbxMesh *mesh; /* of that file, once it is read */
  GArray *blocks;
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (HbxFolderPreview, hbx_folder_preview, GTK_TYPE_BOX)

static void
show_notice (HbxFolderPreview *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gtk_label_set_text (self->notice, valid);
  gtk_stack_set_visible_child_name (self->stack, "notice");
}

static void
light_bodies (HbxFolderPreview *self)
{
  HbxStage *stage = hbx_viewport_get_stage (self->viewport);

  hbx_stage_clear_lit (stage);
  for (guint i = 0; self->mesh != NULL && i < self->blocks->len; i++) {
    const HbxBody *body = hbx_mesh_find_body (self->mesh, g_array_index (self->blocks, guint32, i));

    if (body != NULL)
      hbx_stage_light_site (stage, body->filter);
  }
  hbx_stage_changed (stage);
}

static void
read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  HbxMesh *mesh = hbx_folder_file_read_mesh_finish (result, &error);
  HbxFolderPreview *self = user_data;

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (mesh == NULL) {
    show_notice (self, error->message);
    return;
  }
  self->mesh = mesh;
  hbx_viewport_set_subject (self->viewport, self->file->input.path);
  hbx_stage_load (hbx_viewport_get_stage (self->viewport), mesh, self->file->game);
  gtk_stack_set_visible_child_name (self->stack, "mesh");
  light_bodies (self);
}

static void
drop_file (HbxFolderPreview *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_pointer (&self->file, hbx_folder_file_unref);
  g_clear_pointer (&self->mesh, hbx_mesh_unref);
}

static void
load_file (HbxFolderPreview *self, HbxFolderFile *file)
{
  drop_file (self);
  hbx_stage_load (hbx_viewport_get_stage (self->viewport), NULL, HBX_GAME_OBLIVION);
  if (file == NULL) {
    show_notice (self, _ ("Select a row to see its mesh. Double-click it, or press Enter, to open "
                          "the mesh at that body."));
    return;
  }
  self->file = hbx_folder_file_ref (file);
  if (file->game == HBX_GAME_DETECT) {
    show_notice (self, hbx_body_row_has (file->rows, HBX_MARK_UNREADABLE)
                           ? _ ("This file cannot be read.")
                           : _ ("This mesh is too old to hold Havok collision."));
    return;
  }
  self->cancellable = g_cancellable_new ();
  hbx_folder_file_read_mesh_async (file, self->cancellable, read_cb, self);
}

void
hbx_folder_preview_show (HbxFolderPreview *self, GPtrArray *rows)
{
  const HbxBodyRow *first = rows->len > 0 ? rows->pdata[0] : NULL;
  HbxFolderFile *file = first != NULL ? first->file : NULL;
  const char *messages = first == NULL                  ? ""
                         : first->messages != NULL      ? first->messages
                         : hbx_body_row_is_body (first) ? _ ("No problems with this body.")
                                                        : _ ("This mesh has no collision.");
  g_autoptr (GString) spaced = g_string_new (messages);

  g_string_replace (spaced, "\n", "\n\n", 0);
  gtk_label_set_text (self->name, file != NULL ? file->name : "");
  gtk_label_set_text (self->messages, spaced->str);
  g_array_set_size (self->blocks, 0);
  for (guint i = 0; first != NULL && i < rows->len; i++) {
    const HbxBodyRow *row = rows->pdata[i];

    if (row->file == file)
      g_array_append_val (self->blocks, row->block);
  }
  if (file != self->file)
    load_file (self, file);
  else
    light_bodies (self);
}

static void
hbx_folder_preview_dispose (GObject *object)
{
  drop_file (HBX_FOLDER_PREVIEW (object));
  g_clear_pointer (&HBX_FOLDER_PREVIEW (object)->blocks, g_array_unref);
  G_OBJECT_CLASS (hbx_folder_preview_parent_class)->dispose (object);
}

static void
hbx_folder_preview_class_init (HbxFolderPreviewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_folder_preview_dispose;
  HBX_TEMPLATE (klass, "hbx-folder-preview.ui", HBX_TYPE_VIEWPORT);
  HBX_TEMPLATE_CHILDREN (klass, HbxFolderPreview, stack, notice, viewport, name, messages);
}

static void
hbx_folder_preview_init (HbxFolderPreview *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->blocks = g_array_new (FALSE, FALSE, sizeof (guint32));
  load_file (self, NULL);
}
