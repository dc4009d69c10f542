#include "hbx-start-page.h"

#include "hbx-object.h"
#include "hbx-rows.h"
#include "hbx-samples.h"
#include "hbx-settings.h"
#include "hbx-template.h"

/* A list row with a title and a line of detail, which runs an action. */

#define HBX_TYPE_LAUNCH_ROW (hbx_launch_row_get_type ())
G_DECLARE_FINAL_TYPE (HbxLaunchRow, hbx_launch_row, HBX, LAUNCH_ROW, GtkListBoxRow)

struct _HbxLaunchRow {
  GtkListBoxRow parent_instance;

  GtkLabel *title;
  GtkLabel *detail;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxLaunchRow, hbx_launch_row, GTK_TYPE_LIST_BOX_ROW)

/* Takes a floating @target. */
static HbxLaunchRow *
hbx_launch_row_new (const char *title, const char *detail, const char *action, GVariant *target)
{
  HbxLaunchRow *self = g_object_new (HBX_TYPE_LAUNCH_ROW, NULL);

  gtk_label_set_text (self->title, title);
  gtk_label_set_text (self->detail, detail);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, detail, -1);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (self), target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), action);
  return self;
}

/* For a detail that is a path: keeps it to one line by dropping its start. */
static void
hbx_launch_row_shorten_detail (HbxLaunchRow *self)
{
  gtk_label_set_wrap (self->detail, FALSE);
  gtk_label_set_ellipsize (self->detail, PANGO_ELLIPSIZE_START);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), gtk_label_get_text (self->detail));
}

static void
hbx_launch_row_class_init (HbxLaunchRowClass *klass)
{
  HBX_TEMPLATE (klass, "hbx-launch-row.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxLaunchRow, title, detail);
}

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
  HBX_TEMPLATE (klass, "hbx-recent-list.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxRecentList, list);
}

static void
hbx_recent_list_init (HbxRecentList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  HBX_CONNECT (hbx_settings_get (), "changed::" HBX_RECENT_KEY, fill, self);
  fill (self);
}

struct _HbxStartPage {
  GtkBox parent_instance;

  GtkListBox *samples;
};

G_DEFINE_FINAL_TYPE (HbxStartPage, hbx_start_page, GTK_TYPE_BOX)

static void
hbx_start_page_class_init (HbxStartPageClass *klass)
{
  HBX_TEMPLATE (klass, "hbx-start-page.ui", HBX_TYPE_RECENT_LIST);
  HBX_TEMPLATE_CHILDREN (klass, HbxStartPage, samples);
}

static void
hbx_start_page_init (HbxStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  for (HbxSample sample = 0; sample < HBX_N_SAMPLES; sample++) {
    HbxLaunchRow *row =
        hbx_launch_row_new (hbx_sample_get_file_name (sample), hbx_sample_get_description (sample),
                            "win.open-sample", g_variant_new_int32 (sample));

    gtk_list_box_append (self->samples, GTK_WIDGET (row));
  }
}
