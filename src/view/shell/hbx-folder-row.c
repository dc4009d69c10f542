#include "hbx-folder-row.h"

#include <glib/gi18n.h>

struct _HbxFolderRow {
  GtkListBoxRow parent_instance;

  GtkLabel *name;
  GtkWidget *missing;
  GtkWidget *accept;
  char *path;
};

G_DEFINE_FINAL_TYPE (HbxFolderRow, hbx_folder_row, GTK_TYPE_LIST_BOX_ROW)

GtkWidget *
hbx_folder_row_new (const char *path)
{
  HbxFolderRow *self = g_object_new (HBX_TYPE_FOLDER_ROW, NULL);
  g_autofree char *name = g_filename_display_name (path);

  self->path = g_strdup (path);
  gtk_label_set_text (self->name, name);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return GTK_WIDGET (self);
}

GtkWidget *
hbx_folder_row_new_offer (const char *path)
{
  HbxFolderRow *self = HBX_FOLDER_ROW (hbx_folder_row_new (path));

  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->accept), "^ay", path);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->accept), "folders.accept");
  gtk_widget_set_visible (self->accept, TRUE);
  gtk_widget_set_focusable (GTK_WIDGET (self), FALSE);
  return GTK_WIDGET (self);
}

void
hbx_folder_row_mark_missing (HbxFolderRow *self, const char *const *missing)
{
  gboolean gone = g_strv_contains (missing, self->path);

  gtk_widget_set_visible (self->missing, gone);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  gone ? _ ("Not found") : "", -1);
}

static void
hbx_folder_row_finalize (GObject *object)
{
  g_free (HBX_FOLDER_ROW (object)->path);
  G_OBJECT_CLASS (hbx_folder_row_parent_class)->finalize (object);
}

static void
hbx_folder_row_class_init (HbxFolderRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hbx_folder_row_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-folder-row.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxFolderRow, name);
  gtk_widget_class_bind_template_child (widget_class, HbxFolderRow, missing);
  gtk_widget_class_bind_template_child (widget_class, HbxFolderRow, accept);
}

static void
hbx_folder_row_init (HbxFolderRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
