#include "hbx-plugins-view.h"

#include <glib/gi18n.h>

#include "hbx-columns.h"
#include "hbx-template.h"

#define ROWS_IN_A_STEP 32

struct _HbxPluginsView {
  GtkBox parent_instance;

  GtkColumnView *view;
  HbxSetup *setup;
  GtkStringList *rows; /* which the view owns */
  guint fill_source;
};

G_DEFINE_FINAL_TYPE (HbxPluginsView, hbx_plugins_view, GTK_TYPE_BOX)

/* A row is its cells' texts, between line breaks. */
static char *
dup_text (gpointer row, gpointer column)
{
  g_auto (GStrv) cells = g_strsplit (gtk_string_object_get_string (row), "\n", -1);

  return g_strdup (cells[GPOINTER_TO_INT (column)]);
}

static char *
describe (const HbxSetup *setup, guint index)
{
  const HbxPluginFile *file = setup->order->files->pdata[index];
  g_autofree char *name = hbx_text_flatten (file->name);
  g_autofree char *provider =
      hbx_text_flatten (hbx_data_tree_find_top (hbx_setup_get_tree (setup), file->name)->provider);
  g_autofree char *count =
      file->records->len > 0 ? g_strdup_printf ("%u", file->records->len) : g_strdup ("");

  return g_strdup_printf ("%u\n%s\n%s\n%s\n%s", index + 1, name, provider,
                          file->light    ? _ ("Light")
                          : file->master ? _ ("Master")
                                         : "",
                          file->error != NULL ? _ ("Unreadable") : count);
}

static gboolean
add_rows_cb (gpointer user_data)
{
  HbxPluginsView *self = user_data;
  guint next = g_list_model_get_n_items (G_LIST_MODEL (self->rows));
  guint count = self->setup->order->files->len;

  for (guint i = next; i < MIN (count, next + ROWS_IN_A_STEP); i++)
    gtk_string_list_take (self->rows, describe (self->setup, i));
  if (next >= count)
    self->fill_source = 0;
  return next < count;
}

/* The rows are made when they are first seen, a few in each turn of the main loop. */
static void
fill (HbxPluginsView *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && self->fill_source == 0)
    self->fill_source = g_idle_add (add_rows_cb, self);
}

void
hbx_plugins_view_show (HbxPluginsView *self, HbxSetup *setup)
{
  g_autoptr (HbxSetup) old G_GNUC_UNUSED = self->setup;
  g_autoptr (GtkSingleSelection) selection = NULL;

  self->setup = hbx_setup_ref (setup);
  self->rows = gtk_string_list_new (NULL);
  selection = gtk_single_selection_new (G_LIST_MODEL (self->rows));
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (selection));
  fill (self);
}

static void
activate_cb (HbxPluginsView *self, guint position)
{
  gtk_widget_activate_action (
      GTK_WIDGET (self), "win.open-path", "^ay",
      ((const HbxPluginFile *) self->setup->order->files->pdata[position])->path);
}

static void
hbx_plugins_view_dispose (GObject *object)
{
  g_clear_handle_id (&HBX_PLUGINS_VIEW (object)->fill_source, g_source_remove);
  g_clear_pointer (&HBX_PLUGINS_VIEW (object)->setup, hbx_setup_unref);
  G_OBJECT_CLASS (hbx_plugins_view_parent_class)->dispose (object);
}

static void
hbx_plugins_view_class_init (HbxPluginsViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_plugins_view_dispose;
  HBX_TEMPLATE (klass, "hbx-plugins-view.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxPluginsView, view);
  HBX_TEMPLATE_CALLBACKS (klass, fill, activate_cb);
}

static void
hbx_plugins_view_init (HbxPluginsView *self)
{
  static const HbxCellType cells = { dup_text };
  const char *const titles[] = { _ ("Order"), _ ("Plugin"), _ ("Provided By"), _ ("Type"),
                                 _ ("Body Part Data") };

  gtk_widget_init_template (GTK_WIDGET (self));
  for (gsize i = 0; i < G_N_ELEMENTS (titles); i++)
    hbx_columns_add (self->view, titles[i], i == 1 || i == 2, &cells, GINT_TO_POINTER (i));
}
