#include "hbx-archive-page.h"

#include <glib/gi18n.h>

struct _HbxArchivePage {
  HbxPage parent_instance;

  GtkEditable *search;
  GtkLabel *count;
  GtkWidget *list;
  GtkStringList *meshes;
  GtkStringFilter *filter;
  GListModel *shown;
};

G_DEFINE_FINAL_TYPE (HbxArchivePage, hbx_archive_page, HBX_TYPE_PAGE)

static guint activated_signal;

static void
show_count (HbxArchivePage *self)
{
  guint all = g_list_model_get_n_items (G_LIST_MODEL (self->meshes));
  guint shown = g_list_model_get_n_items (self->shown);
  g_autofree char *text =
      all == 0 ? g_strdup (_ ("This archive holds no meshes"))
      : shown == all
          ? g_strdup_printf (ngettext ("%u mesh", "%u meshes", all), all)
          : g_strdup_printf (ngettext ("%u of %u mesh", "%u of %u meshes", all), shown, all);

  gtk_label_set_text (self->count, text);
}

HbxPage *
hbx_archive_page_new (const char *const *meshes)
{
  HbxArchivePage *self = g_object_new (HBX_TYPE_ARCHIVE_PAGE, NULL);

  gtk_string_list_splice (self->meshes, 0, 0, meshes);
  g_signal_connect_object (self->shown, "items-changed", G_CALLBACK (show_count), self,
                           G_CONNECT_SWAPPED);
  show_count (self);
  return HBX_PAGE (self);
}

static void
search_cb (HbxArchivePage *self)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (self->search));

  gtk_string_filter_set_search (self->filter, g_strdelimit (g_strstrip (text), "\\", '/'));
}

static void
stop_search_cb (HbxArchivePage *self)
{
  gtk_editable_set_text (self->search, "");
}

static void
focus_rows_cb (HbxArchivePage *self)
{
  gtk_widget_child_focus (self->list, GTK_DIR_TAB_FORWARD);
}

static void
activate_cb (HbxArchivePage *self, guint position)
{
  g_autoptr (GtkStringObject) mesh = g_list_model_get_item (self->shown, position);

  if (mesh != NULL)
    g_signal_emit (self, activated_signal, 0, gtk_string_object_get_string (mesh));
}

static void
hbx_archive_page_find (HbxPage *page)
{
  gtk_widget_grab_focus (GTK_WIDGET (HBX_ARCHIVE_PAGE (page)->search));
}

static void
hbx_archive_page_class_init (HbxArchivePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  HBX_PAGE_CLASS (klass)->find = hbx_archive_page_find;
  activated_signal = g_signal_new ("activated", HBX_TYPE_ARCHIVE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-archive-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxArchivePage, search);
  gtk_widget_class_bind_template_child (widget_class, HbxArchivePage, count);
  gtk_widget_class_bind_template_child (widget_class, HbxArchivePage, list);
  gtk_widget_class_bind_template_child (widget_class, HbxArchivePage, meshes);
  gtk_widget_class_bind_template_child (widget_class, HbxArchivePage, filter);
  gtk_widget_class_bind_template_child (widget_class, HbxArchivePage, shown);
  gtk_widget_class_bind_template_callback (widget_class, search_cb);
  gtk_widget_class_bind_template_callback (widget_class, stop_search_cb);
  gtk_widget_class_bind_template_callback (widget_class, focus_rows_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
}

static void
hbx_archive_page_init (HbxArchivePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
