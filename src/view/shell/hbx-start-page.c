#include "hbx-start-page.h"

#include "hbx-installs.h"
#include "hbx-object.h"
#include "hbx-recent-setups.h"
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

  GtkListBox *samples, *setups;
  GStrv found; /* as hbx_installs_find() gives them */
  GCancellable *search;
};

G_DEFINE_FINAL_TYPE (HbxStartPage, hbx_start_page, GTK_TYPE_BOX)

static void
add_setup (HbxStartPage *self, const char *title, const char *folder, const char *profile)
{
  g_autofree char *place = hbx_recent_describe_path (folder);
  HbxLaunchRow *row = hbx_launch_row_new (
      title, place, "win.open-setup",
      g_variant_new ("(^ay^ay^ay)", folder, profile != NULL ? profile : "", ""));

  hbx_launch_row_shorten_detail (row);
  gtk_list_box_append (self->setups, GTK_WIDGET (row));
}

/* Those that were opened come first. */
static void
list_setups (HbxStartPage *self)
{
  g_autoptr (GArray) recent = hbx_recent_setups_dup ();
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  hbx_rows_clear (self->setups);
  for (guint i = 0; i < recent->len; i++) {
    const HbxRecentSetup *setup = &g_array_index (recent, HbxRecentSetup, i);

    add_setup (self, setup->title, setup->options.folder, setup->options.profile);
    g_hash_table_add (listed, setup->options.folder);
  }
  for (GStrv found = self->found; found != NULL && *found != NULL; found += 2)
    if (!g_hash_table_contains (listed, found[0]))
      add_setup (self, found[1], found[0], NULL);
}

/* After a cancel, @user_data may be gone. */
static void
found_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  GStrv found = hbx_installs_find_finish (result);
  HbxStartPage *self = user_data;

  if (found == NULL)
    return;
  self->found = found;
  if (*found != NULL)
    list_setups (self);
}

static void
hbx_start_page_dispose (GObject *object)
{
  HbxStartPage *self = HBX_START_PAGE (object);

  g_cancellable_cancel (self->search);
  g_clear_object (&self->search);
  g_clear_pointer (&self->found, g_strfreev);
  G_OBJECT_CLASS (hbx_start_page_parent_class)->dispose (object);
}

static void
hbx_start_page_class_init (HbxStartPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_start_page_dispose;
  HBX_TEMPLATE (klass, "hbx-start-page.ui", HBX_TYPE_RECENT_LIST);
  HBX_TEMPLATE_CHILDREN (klass, HbxStartPage, samples, setups);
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
  for (HbxSampleSetup sample = 0; sample < HBX_N_SAMPLE_SETUPS; sample++)
    gtk_list_box_append (
        self->samples,
        GTK_WIDGET (hbx_launch_row_new (hbx_sample_setup_get_name (sample),
                                        hbx_sample_setup_get_description (sample),
                                        "win.open-sample-setup", g_variant_new_int32 (sample))));
  HBX_CONNECT (hbx_settings_get (), "changed::" HBX_SETUPS_KEY, list_setups, self);
  list_setups (self);
  self->search = g_cancellable_new ();
  hbx_installs_find_async (self->search, found_cb, self);
}
