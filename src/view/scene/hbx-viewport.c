#include "hbx-viewport.h"

#include <glib/gi18n.h>

#include "hbx-canvas.h"
#include "hbx-dialogs.h"
#include "hbx-filter-text.h"
#include "hbx-legend.h"
#include "hbx-object.h"
#include "hbx-safe-write.h"
#include "hbx-template.h"
#include "hbx-widget.h"

#define MAX_OMISSIONS_LISTED 200

struct _HbxViewport {
  GtkBox parent_instance;

  char *subject;

  GtkWidget *tools;
  GtkButton *unhide;
  HbxCanvas *canvas;
  GtkLabel *hover;
  GtkSpinner *spinner;
  GtkWidget *failure;
  GtkLabel *cause;
  GtkExpander *omissions;
  GtkLabel *reasons;
  GtkBox *side;
  HbxLegend *legend;
  GtkMenuButton *view_button;
  GMenuModel *view_menu;
};

G_DEFINE_FINAL_TYPE (HbxViewport, hbx_viewport, GTK_TYPE_BOX)

enum {
  PROP_LEGEND = 1,
};

HbxStage *
hbx_viewport_get_stage (HbxViewport *self)
{
  return hbx_canvas_get_stage (self->canvas);
}

void
hbx_viewport_set_subject (HbxViewport *self, const char *path)
{
  g_free (self->subject);
  self->subject = g_strdup (path);
}

void
hbx_viewport_extend (HbxViewport *self, GtkWidget *tool, GtkWidget *panel)
{
  gtk_box_insert_child_after (GTK_BOX (self->tools), tool, GTK_WIDGET (self->unhide));
  gtk_box_append (self->side, panel);
}

static void
list_omissions (HbxViewport *self, const GArray *omissions)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *heading = g_strdup_printf (
      ngettext ("%u shape cannot be drawn", "%u shapes cannot be drawn", omissions->len),
      omissions->len);

  for (guint i = 0; i < MIN (omissions->len, MAX_OMISSIONS_LISTED); i++) {
    const HbxOmission *omission = &g_array_index (omissions, HbxOmission, i);
    g_autofree char *owner =
        omission->body != NULL ? hbx_describe_body (omission->body) : g_strdup (_ ("Visible mesh"));

    g_string_append_printf (text, "%s%s: %s", i > 0 ? "\n" : "", owner, omission->reason);
  }
  if (omissions->len > MAX_OMISSIONS_LISTED)
    g_string_append (text, "\n…");
  gtk_expander_set_label (self->omissions, heading);
  gtk_label_set_text (self->reasons, text->str);
}

static void
hovered_cb (HbxViewport *self, const char *text)
{
  hbx_label_set_line (self->hover, text);
  gtk_widget_set_opacity (GTK_WIDGET (self->hover), text != NULL);
}

static void
loaded_cb (HbxViewport *self, HbxStage *stage)
{
  HbxScene *scene = hbx_stage_get_scene (stage);

  hovered_cb (self, NULL);
  gtk_spinner_set_spinning (self->spinner, hbx_stage_is_loading (stage));
  gtk_widget_set_visible (GTK_WIDGET (self->omissions), scene != NULL && scene->omissions->len > 0);
  if (scene != NULL)
    list_omissions (self, scene->omissions);
}

static void
stage_changed_cb (HbxViewport *self, HbxStage *stage)
{
  guint count = hbx_stage_count_hidden_bodies (stage);
  g_autofree char *label =
      g_strdup_printf (ngettext ("Show %u Hidden Body", "Show %u Hidden Bodies", count), count);

  gtk_widget_set_visible (GTK_WIDGET (self->unhide), count > 0);
  if (count > 0)
    gtk_button_set_label (self->unhide, label);
}

static void
canvas_realize_cb (HbxViewport *self)
{
  const GError *error = gtk_gl_area_get_error (GTK_GL_AREA (self->canvas));

  if (error != NULL)
    gtk_label_set_text (self->cause, error->message);
  gtk_widget_set_visible (self->failure, error != NULL);
  gtk_widget_set_sensitive (self->tools, error == NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->canvas), error == NULL);
}

/* Starting OpenGL takes a while, so the rest of the page is on the screen first. */
static gboolean
show_canvas_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  HbxViewport *self = HBX_VIEWPORT (widget);

  if (gtk_widget_get_width (widget) == 0)
    return G_SOURCE_CONTINUE;
  gtk_widget_set_visible (GTK_WIDGET (self->canvas), TRUE);
  return G_SOURCE_REMOVE;
}

/* Actions */

static void
frame_cb (GtkWidget *widget, const char *name, GVariant *only_lit)
{
  hbx_canvas_frame (HBX_VIEWPORT (widget)->canvas, g_variant_get_boolean (only_lit));
}

static void
hide_cb (GtkWidget *widget, const char *name, GVariant *hidden)
{
  hbx_stage_hide_bodies (hbx_viewport_get_stage (HBX_VIEWPORT (widget)),
                         g_variant_get_boolean (hidden));
}

static void
look_cb (GtkWidget *widget, const char *name, GVariant *angles)
{
  int yaw, pitch;

  g_variant_get (angles, "(ii)", &yaw, &pitch);
  hbx_canvas_look (HBX_VIEWPORT (widget)->canvas, (float) yaw, (float) pitch);
}

static void
picture_chosen_cb (const char *path, gpointer user_data)
{
  g_autoptr (HbxViewport) self = user_data;
  g_autoptr (GdkTexture) picture = path != NULL ? hbx_canvas_capture (self->canvas) : NULL;
  g_autoptr (GBytes) png = picture != NULL ? gdk_texture_save_to_png_bytes (picture) : NULL;
  g_autoptr (GError) error = NULL;

  if (png != NULL &&
      !hbx_safe_write_export (path, g_bytes_get_data (png, NULL), g_bytes_get_size (png), &error))
    hbx_dialog_show_error (GTK_WIDGET (self), _ ("The Picture Was Not Saved"), error->message);
}

static void
save_picture_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxViewport *self = HBX_VIEWPORT (widget);
  g_autofree char *stem = g_filename_display_basename (self->subject);
  g_autofree char *name = NULL;
  char *dot = strrchr (stem, '.');

  if (dot != NULL)
    *dot = '\0';
  name = g_strconcat (stem, ".png", NULL);
  hbx_dialog_choose_target (widget, HBX_FILE_NONE,
                            g_path_is_absolute (self->subject) ? self->subject : NULL, name,
                            picture_chosen_cb, g_object_ref (self));
}

static void
add_stage_actions (HbxViewport *self, HbxStage *stage)
{
  static const char *const names[] = {
    "wireframe", "colouring", "ghost", "bones", "ties", "margins"
  };
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (GPropertyAction) action = g_property_action_new (names[i], stage, names[i]);

    g_action_map_add_action (G_ACTION_MAP (group), G_ACTION (action));
  }
  gtk_widget_insert_action_group (GTK_WIDGET (self), "stage", G_ACTION_GROUP (group));
}

static void
hbx_viewport_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gtk_widget_set_visible (GTK_WIDGET (HBX_VIEWPORT (object)->side), g_value_get_boolean (value));
}

static void
hbx_viewport_finalize (GObject *object)
{
  g_free (HBX_VIEWPORT (object)->subject);
  G_OBJECT_CLASS (hbx_viewport_parent_class)->finalize (object);
}

static void
hbx_viewport_class_init (HbxViewportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->set_property = hbx_viewport_set_property;
  G_OBJECT_CLASS (klass)->finalize = hbx_viewport_finalize;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_LEGEND,
      g_param_spec_boolean ("legend", NULL, NULL, TRUE, G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  gtk_widget_class_set_css_name (widget_class, "sceneview");
  gtk_widget_class_install_action (widget_class, "view.frame", "b", frame_cb);
  gtk_widget_class_install_action (widget_class, "view.hide", "b", hide_cb);
  gtk_widget_class_install_action (widget_class, "view.look", "(ii)", look_cb);
  gtk_widget_class_install_action (widget_class, "view.save-picture", NULL, save_picture_cb);
  HBX_TEMPLATE (klass, "hbx-viewport.ui", HBX_TYPE_CANVAS, HBX_TYPE_LEGEND);
  HBX_TEMPLATE_CHILDREN (klass, HbxViewport, tools, canvas, hover, spinner, failure, cause,
                         omissions, reasons, side, legend, view_button, view_menu, unhide);
  HBX_TEMPLATE_CALLBACKS (klass, hovered_cb, canvas_realize_cb);
}

static void
hbx_viewport_init (HbxViewport *self)
{
  HbxStage *stage;

  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_menu_button_set_menu (self->view_button, self->view_menu, GTK_ALIGN_FILL);
  self->subject = g_strdup ("collision");
  stage = hbx_viewport_get_stage (self);
  add_stage_actions (self, stage);
  gtk_widget_add_tick_callback (GTK_WIDGET (self), show_canvas_cb, NULL, NULL);
  hbx_legend_bind (self->legend, stage);
  HBX_CONNECT (stage, "loaded", loaded_cb, self);
  HBX_CONNECT (stage, "changed", stage_changed_cb, self);
}
