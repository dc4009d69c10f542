#include "hbx-recent-list.h"

#include "hbx-launch-row.h"
#include "hbx-recent.h"
#include "hbx-rows.h"
#include "hbx-settings.h"

struct _HbxRecentList {
  GtkBox parent_instance;

  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (HbxRecentList, hbx_recent_list, GTK_TYPE_BOX)

static void
fill (HbxRecentList *self)
{
  g_auto (GStrv) paths = hbx_recent_dup_paths ();

  hbx_rows_clear (self->list);
  for (gsize i = 0; paths[i] != NULL; i++) {
    g_autofree char *name = g_filename_display_basename (paths[i]);
    g_autofree char *folder = hbx_recent_describe_folder (paths[i]);
    HbxLaunchRow *row =
        hbx_launch_row_new (name, folder, "win.open-path", g_variant_new_bytestring (paths[i]));

    hbx_launch_row_shorten_detail (row);
    gtk_list_box_append (self->list, GTK_WIDGET (row));
  }
}

static void
hbx_recent_list_class_init (HbxRecentListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-recent-list.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxRecentList, list);
}

static void
hbx_recent_list_init (HbxRecentList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (hbx_settings_get (), "changed::" HBX_RECENT_KEY, G_CALLBACK (fill), self,
                           G_CONNECT_SWAPPED);
  fill (self);
}
