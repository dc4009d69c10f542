#include "hbx-field-section.h"

#include "hbx-body-fields.h"
#include "hbx-field-row.h"
#include "hbx-object.h"
#include "hbx-widget.h"

struct _HbxFieldSection {
  HbxPane parent_instance;

  HbxFieldModel *model;
  GStrv keys;
  gboolean pending;

  GtkExpander *expander;
  GtkBox *rows; /* NULL until it is opened */
};

G_DEFINE_FINAL_TYPE (HbxFieldSection, hbx_field_section, HBX_TYPE_PANE)

enum {
  PROP_LABEL = 1,
  PROP_KEYS,
  PROP_PENDING,
  PROP_EXPANDED,
};

/* The section is hidden while it would be empty. */
static void
update (HbxFieldSection *self)
{
  gboolean any = FALSE;

  for (GStrv key = self->keys; *key != NULL && !any; key++) {
    g_autofree char *first = g_strndup (*key, strcspn (*key, "*"));
    g_auto (HbxFieldState) state = { 0 };

    hbx_field_model_read (self->model, hbx_body_find_field (first), &state);
    any = state.offered;
  }
  gtk_widget_set_visible (GTK_WIDGET (self), any);
}

static void
add_rows (HbxFieldSection *self, const char *key, GtkSizeGroup *column)
{
  g_autofree char *first = g_strndup (key, strcspn (key, "*"));
  const HbxField *const *field = hbx_body_fields ();

  while (!g_str_equal ((*field)->key, first))
    field++;
  do {
    gtk_box_append (self->rows,
                    g_object_new (HBX_TYPE_FIELD_ROW, "key", (*field)->key, "column", column,
                                  "pending", self->pending, "model", self->model, NULL));
  } while (g_str_has_suffix (key, "*") && *++field != NULL && (*field)->kind == HBX_FIELD_FLAG);
}

static void
expanded_cb (HbxFieldSection *self)
{
  if (self->rows == NULL) {
    g_autoptr (GtkSizeGroup) column = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

    self->rows = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
    gtk_widget_add_css_class (GTK_WIDGET (self->rows), "section-rows");
    for (GStrv key = self->keys; *key != NULL; key++)
      add_rows (self, *key, column);
    gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->rows));
  }
  gtk_widget_set_visible (GTK_WIDGET (self->rows), gtk_expander_get_expanded (self->expander));
  g_object_notify (G_OBJECT (self), "expanded");
}

static void
hbx_field_section_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HbxFieldSection *self = HBX_FIELD_SECTION (object);

  if (id == PROP_KEYS)
    self->keys = g_regex_split_simple ("\\s+", g_value_get_string (value), 0, 0);
  else if (id == PROP_PENDING)
    self->pending = g_value_get_boolean (value);
  else
    g_object_set_property (G_OBJECT (self->expander), pspec->name, value);
  if (id == PROP_LABEL)
    hbx_widget_set_accessible_name (self->expander, g_value_get_string (value));
}

static void
hbx_field_section_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, gtk_expander_get_expanded (HBX_FIELD_SECTION (object)->expander));
}

static void
hbx_field_section_finalize (GObject *object)
{
  g_strfreev (HBX_FIELD_SECTION (object)->keys);
  G_OBJECT_CLASS (hbx_field_section_parent_class)->finalize (object);
}

static void
hbx_field_section_class_init (HbxFieldSectionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags once = G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY;

  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxFieldSection, model);
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (update);
  object_class->set_property = hbx_field_section_set_property;
  object_class->get_property = hbx_field_section_get_property;
  object_class->finalize = hbx_field_section_finalize;
  g_object_class_install_property (object_class, PROP_LABEL,
                                   g_param_spec_string ("label", NULL, NULL, NULL, once));
  g_object_class_install_property (object_class, PROP_KEYS,
                                   g_param_spec_string ("keys", NULL, NULL, "", once));
  g_object_class_install_property (object_class, PROP_PENDING,
                                   g_param_spec_boolean ("pending", NULL, NULL, FALSE, once));
  g_object_class_install_property (
      object_class, PROP_EXPANDED,
      g_param_spec_boolean ("expanded", NULL, NULL, FALSE,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));
}

static void
hbx_field_section_init (HbxFieldSection *self)
{
  self->expander = GTK_EXPANDER (gtk_expander_new (NULL));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class (GTK_WIDGET (self->expander), "section");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->expander));
  HBX_CONNECT (self->expander, "notify::expanded", expanded_cb, self);
}
