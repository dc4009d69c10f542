#include "hbx-folder-offer.h"

#include <glib/gi18n.h>

#include "hbx-choice.h"
#include "hbx-chooser.h"
#include "hbx-object.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxFolderOffer {
  GtkBox parent_instance;

  GtkLabel *text;
  HbxChooser *plugins;
  GtkWidget *setup;

  GPtrArray *paths; /* of the plugins on offer */
};

HBX_DEFINE_TEMPLATE_TYPE (HbxFolderOffer, hbx_folder_offer, GTK_TYPE_BOX)

void
hbx_folder_offer_show_setup (HbxFolderOffer *self, const char *path, const char *description)
{
  g_autofree char *text = g_strdup_printf (_ ("This is a game setup: %s."), description);

  hbx_label_set_line (self->text, text);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self->setup), "(^ay^ay^ay)", path, "", "");
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->setup), "win.open-setup");
  gtk_widget_set_visible (self->setup, TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

/* Two mods may have a plugin of one name, so each is shown with its folder. */
static HbxChoice *
new_choice (guint index, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *place = g_filename_display_basename (folder);

  return hbx_choice_new (index, name, place, NULL);
}

void
hbx_folder_offer_show_plugins (HbxFolderOffer *self, HbxFolder *folder)
{
  GPtrArray *paths = hbx_folder_get_plugins (folder);
  gboolean is_setup = gtk_widget_get_visible (self->setup);
  g_autoptr (GListStore) choices = NULL;
  g_autofree char *text = NULL;

  if (paths == self->paths)
    return;
  g_clear_pointer (&self->paths, g_ptr_array_unref);
  self->paths = g_ptr_array_ref (paths);
  choices = g_list_store_new (HBX_TYPE_CHOICE);
  for (guint i = 0; i < paths->len; i++)
    hbx_list_take (choices, new_choice (i, paths->pdata[i]));
  hbx_chooser_set_choices (self->plugins, G_LIST_MODEL (choices));
  hbx_chooser_set_prompt (self->plugins, _ ("Open a plugin"));
  text = g_strdup_printf (ngettext ("This folder holds %u plugin too.",
                                    "This folder holds %u plugins too.", paths->len),
                          paths->len);
  if (!is_setup)
    gtk_label_set_text (self->text, text);
  gtk_widget_set_visible (GTK_WIDGET (self->plugins), paths->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self), is_setup || paths->len > 0);
}

static void
picked_cb (HbxFolderOffer *self, gint64 index)
{
  if (index < self->paths->len)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.open-path", "^ay",
                                self->paths->pdata[index]);
}

static void
hbx_folder_offer_finalize (GObject *object)
{
  g_clear_pointer (&HBX_FOLDER_OFFER (object)->paths, g_ptr_array_unref);
  G_OBJECT_CLASS (hbx_folder_offer_parent_class)->finalize (object);
}

static void
hbx_folder_offer_class_init (HbxFolderOfferClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_folder_offer_finalize;
  HBX_TEMPLATE (klass, "hbx-folder-offer.ui", HBX_TYPE_CHOOSER);
  HBX_TEMPLATE_CHILDREN (klass, HbxFolderOffer, text, plugins, setup);
  HBX_TEMPLATE_CALLBACKS (klass, picked_cb);
}
