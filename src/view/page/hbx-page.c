#include "hbx-page.h"

typedef struct {
  HbxDocument *document;
  gboolean busy;
} HbxPagePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HbxPage, hbx_page, GTK_TYPE_WIDGET)

enum {
  PROP_DOCUMENT = 1,
  PROP_BUSY,
};

HbxDocument *
hbx_page_get_document (HbxPage *self)
{
  HbxPagePrivate *priv = hbx_page_get_instance_private (self);

  return priv->document;
}

static gboolean
focus_search (GtkWidget *widget)
{
  if (GTK_IS_SEARCH_ENTRY (widget)) {
    gtk_widget_grab_focus (widget);
    gtk_editable_select_region (GTK_EDITABLE (widget), 0, -1);
    return TRUE;
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_mapped (child) && focus_search (child))
      return TRUE;
  return FALSE;
}

void
hbx_page_find (HbxPage *self)
{
  focus_search (GTK_WIDGET (self));
}

void
hbx_page_files_written (HbxPage *self, const char *const *paths)
{
  if (HBX_PAGE_GET_CLASS (self)->files_written != NULL)
    HBX_PAGE_GET_CLASS (self)->files_written (self, paths);
}

void
hbx_page_check_files (HbxPage *self)
{
  if (HBX_PAGE_GET_CLASS (self)->check_files != NULL)
    HBX_PAGE_GET_CLASS (self)->check_files (self);
}

static gboolean
view_key_cb (GtkWidget *widget, GVariant *position, gpointer stack)
{
  g_autoptr (GtkSelectionModel) pages = gtk_stack_get_pages (stack);

  return gtk_selection_model_select_item (pages, g_variant_get_uint32 (position), TRUE);
}

void
hbx_page_add_view_keys (HbxPage *self, GtkStackSwitcher *switcher)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();
  guint position = 0, key = GDK_KEY_1;

  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (switcher)); button != NULL;
       button = gtk_widget_get_next_sibling (button), position++) {
    g_autofree char *label = gtk_accelerator_get_label (key, GDK_ALT_MASK);

    if (!gtk_widget_get_visible (button))
      continue;
    gtk_widget_set_tooltip_text (button, label);
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (keys),
        gtk_shortcut_new_with_arguments (
            gtk_keyval_trigger_new (key++, GDK_ALT_MASK),
            gtk_callback_action_new (view_key_cb, gtk_stack_switcher_get_stack (switcher), NULL),
            "u", position));
  }
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

gboolean
hbx_page_get_busy (HbxPage *self)
{
  HbxPagePrivate *priv = hbx_page_get_instance_private (self);

  return priv->busy;
}

static void
hbx_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_BUSY)
    g_value_set_boolean (value, hbx_page_get_busy (HBX_PAGE (object)));
  else
    g_value_set_object (value, hbx_page_get_document (HBX_PAGE (object)));
}

static void
hbx_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HbxPagePrivate *priv = hbx_page_get_instance_private (HBX_PAGE (object));

  if (id == PROP_BUSY)
    priv->busy = g_value_get_boolean (value);
  else
    priv->document = g_value_dup_object (value);
}

static void
hbx_page_dispose (GObject *object)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (object))) != NULL)
    gtk_widget_unparent (child);
  G_OBJECT_CLASS (hbx_page_parent_class)->dispose (object);
}

static void
hbx_page_finalize (GObject *object)
{
  HbxPagePrivate *priv = hbx_page_get_instance_private (HBX_PAGE (object));

  g_clear_object (&priv->document);
  G_OBJECT_CLASS (hbx_page_parent_class)->finalize (object);
}

static void
hbx_page_class_init (HbxPageClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = hbx_page_get_property;
  object_class->set_property = hbx_page_set_property;
  object_class->dispose = hbx_page_dispose;
  object_class->finalize = hbx_page_finalize;
  g_object_class_install_property (
      object_class, PROP_DOCUMENT,
      g_param_spec_object ("document", NULL, NULL, HBX_TYPE_DOCUMENT,
                           G_PARAM_READWRITE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (
      object_class, PROP_BUSY, g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READWRITE));
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), GTK_TYPE_BIN_LAYOUT);
}

static void
hbx_page_init (HbxPage *self)
{
}

G_DEFINE_INTERFACE (HbxHost, hbx_host, GTK_TYPE_WINDOW)

static void
hbx_host_default_init (HbxHostInterface *iface)
{
}

HbxWorkspace *
hbx_host_get_workspace (GtkWidget *widget)
{
  gpointer root = gtk_widget_get_root (widget);

  return HBX_IS_HOST (root) ? HBX_HOST_GET_IFACE (root)->get_workspace (root) : NULL;
}

HbxPage *
hbx_host_show_document (GtkWidget *widget, HbxDocument *document)
{
  HbxHost *self = HBX_HOST (gtk_widget_get_root (widget));

  return HBX_HOST_GET_IFACE (self)->show_document (self, document);
}
