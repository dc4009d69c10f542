#include "hbx-accessible-names.h"

#include <glib/gi18n.h>

#define QUEUED_KEY "hbx-names-queued"

static void queue (GtkWidget *widget);

/* Adds what @widget shows to @name, and names @row again when that changes. */
static void
read_labels (GtkWidget *row, GtkWidget *widget, GString *name)
{
  if (GTK_IS_LABEL (widget) || GTK_IS_INSCRIPTION (widget)) {
    gboolean label = GTK_IS_LABEL (widget);
    const char *text = label ? gtk_label_get_text (GTK_LABEL (widget))
                             : gtk_inscription_get_text (GTK_INSCRIPTION (widget));

    g_signal_handlers_disconnect_by_func (widget, queue, row);
    g_signal_connect_object (widget, label ? "notify::label" : "notify::text", G_CALLBACK (queue),
                             row, G_CONNECT_SWAPPED);
    if (text != NULL && *text != '\0' && gtk_widget_is_visible (widget))
      g_string_append_printf (name, "%s%s", name->len > 0 ? ", " : "", text);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    read_labels (row, child, name);
}

static gboolean
is_list_in_table (GtkWidget *widget)
{
  return GTK_IS_LIST_VIEW (widget) && GTK_IS_COLUMN_VIEW (gtk_widget_get_parent (widget));
}

static gboolean
name_cb (gpointer widget)
{
  g_autoptr (GString) name = g_string_new (GTK_IS_PANED (widget) ? _ ("Divider") : "");

  g_object_set_data (widget, QUEUED_KEY, NULL);
  if (is_list_in_table (widget))
    gtk_accessible_update_relation (widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                    gtk_widget_get_parent (widget), NULL, -1);
  else if (name->len == 0)
    read_labels (widget, widget, name);
  if (name->len > 0)
    gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name->str, -1);
  return G_SOURCE_REMOVE;
}

static void
cancel (gpointer source)
{
  g_source_destroy (source);
  g_source_unref (source);
}

/* Drawing comes first. */
static void
queue (GtkWidget *widget)
{
  GSource *source;

  if (g_object_get_data (G_OBJECT (widget), QUEUED_KEY) != NULL)
    return;
  source = g_idle_source_new ();
  g_source_set_callback (source, name_cb, widget, NULL);
  g_source_attach (source, NULL);
  g_object_set_data_full (G_OBJECT (widget), QUEUED_KEY, source, cancel);
}

static gboolean
map_cb (GSignalInvocationHint *hint, guint count, const GValue *values, gpointer user_data)
{
  GtkWidget *widget = g_value_get_object (values);
  GtkWidget *parent = gtk_widget_get_parent (widget);

  if (GTK_IS_PANED (widget) || GTK_IS_LIST_VIEW (parent) || GTK_IS_COLUMN_VIEW (parent))
    queue (widget);
  return TRUE;
}

void
hbx_accessible_names_install (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, map_cb, NULL, NULL);
}
