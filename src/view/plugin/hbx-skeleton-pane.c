#include "hbx-skeleton-pane.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-dialogs.h"
#include "hbx-object.h"
#include "hbx-part-fields.h"
#include "hbx-rows.h"
#include "hbx-samples.h"
#include "hbx-template.h"
#include "hbx-viewport.h"
#include "hbx-widget.h"

struct _HbxSkeletonPane {
  GtkBox parent_instance;

  HbxSkeleton *skeleton;
  HbxPluginItem *part;
  GtkToggleButton *armed;

  GtkWidget *fields; /* a button for each, whose widget name is its key */
  HbxViewport *viewport;
  GtkLabel *prompt;
};

G_DEFINE_FINAL_TYPE (HbxSkeletonPane, hbx_skeleton_pane, GTK_TYPE_BOX)

static const HbxField *
get_field (gpointer button)
{
  return hbx_bptd_find_field (gtk_widget_get_name (button));
}

static gboolean
disarm (HbxSkeletonPane *self)
{
  if (self->armed == NULL)
    return FALSE;
  gtk_toggle_button_set_active (self->armed, FALSE);
  return TRUE;
}

static void
toggled_cb (HbxSkeletonPane *self, GtkToggleButton *button)
{
  gboolean active = gtk_toggle_button_get_active (button);
  g_autofree char *prompt = g_strdup_printf (_ ("Click a bone to set “%s”. Esc cancels."),
                                             gtk_button_get_label (GTK_BUTTON (button)));

  if (active) {
    disarm (self);
    g_object_set (hbx_viewport_get_stage (self->viewport), "bones", TRUE, NULL);
  }
  self->armed = active ? button : NULL;
  hbx_label_set_line (self->prompt, prompt);
  gtk_widget_set_visible (GTK_WIDGET (self->prompt), active);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->viewport), active ? "crosshair" : NULL);
}

static void
bone_picked_cb (HbxSkeletonPane *self, const char *name)
{
  const HbxField *field = self->armed != NULL ? get_field (self->armed) : NULL;
  g_autoptr (GError) error = NULL;

  if (disarm (self) &&
      !hbx_field_model_set_text (HBX_FIELD_MODEL (self->part), field, name, &error))
    hbx_dialog_show_error (GTK_WIDGET (self), _ ("The Bone Was Not Set"), error->message);
}

static gboolean
cancel_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  return disarm (HBX_SKELETON_PANE (widget));
}

static void
open_cb (HbxSkeletonPane *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.open-skeleton", "^ay",
                              self->skeleton->path != NULL ? self->skeleton->path : "");
}

static void
show_part (HbxSkeletonPane *self, HbxStage *stage)
{
  const HbxBptd *bptd = self->part != NULL ? hbx_plugin_item_get_bptd (self->part) : NULL;

  hbx_stage_clear_lit (stage);
  for (GtkWidget *button = gtk_widget_get_first_child (self->fields); button != NULL;
       button = gtk_widget_get_next_sibling (button)) {
    const HbxField *field = get_field (button);
    g_autofree char *name = bptd != NULL ? hbx_plugin_item_format (self->part, field) : NULL;

    if (!hbx_bone_name_is_none (name))
      hbx_stage_light_bone (stage, name, gtk_button_get_label (GTK_BUTTON (button)));
    gtk_widget_set_sensitive (
        button, bptd != NULL && hbx_field_check_editable (
                                    field, bptd, hbx_plugin_item_get_part (self->part), NULL));
  }
}

void
hbx_skeleton_pane_show (HbxSkeletonPane *self, HbxSkeleton *skeleton, HbxGame game,
                        HbxPluginItem *part)
{
  HbxStage *stage = hbx_viewport_get_stage (self->viewport);
  g_autoptr (HbxSkeleton) old = g_steal_pointer (&self->skeleton);
  HbxMesh *mesh = skeleton != NULL ? skeleton->mesh : NULL;

  if (mesh != NULL) {
    self->skeleton = hbx_skeleton_ref (skeleton);
    hbx_viewport_set_subject (self->viewport, skeleton->path != NULL
                                                  ? skeleton->path
                                                  : hbx_sample_get_file_name (HBX_SAMPLE_SKELETON));
  }
  if (g_set_object (&self->part, part) || old != self->skeleton)
    disarm (self);
  show_part (self, stage);
  hbx_stage_load (stage, mesh, game);
  gtk_widget_set_visible (GTK_WIDGET (self), mesh != NULL);
}

/* Even a mesh that does not look like a skeleton is one here. */
static void
loaded_cb (HbxStage *stage)
{
  g_object_set (stage, "bones", TRUE, NULL);
}

/* A button must not be found still pressed on coming back. */
static void
hbx_skeleton_pane_unmap (GtkWidget *widget)
{
  disarm (HBX_SKELETON_PANE (widget));
  GTK_WIDGET_CLASS (hbx_skeleton_pane_parent_class)->unmap (widget);
}

static void
hbx_skeleton_pane_dispose (GObject *object)
{
  g_clear_pointer (&HBX_SKELETON_PANE (object)->skeleton, hbx_skeleton_unref);
  g_clear_object (&HBX_SKELETON_PANE (object)->part);
  G_OBJECT_CLASS (hbx_skeleton_pane_parent_class)->dispose (object);
}

static void
hbx_skeleton_pane_class_init (HbxSkeletonPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hbx_skeleton_pane_dispose;
  widget_class->unmap = hbx_skeleton_pane_unmap;
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, cancel_cb, NULL);
  gtk_widget_class_set_css_name (widget_class, "skeletonpane");
  HBX_TEMPLATE (klass, "hbx-skeleton-pane.ui", HBX_TYPE_VIEWPORT);
  HBX_TEMPLATE_CHILDREN (klass, HbxSkeletonPane, fields, viewport, prompt);
  HBX_TEMPLATE_CALLBACKS (klass, toggled_cb, open_cb, disarm);
}

static void
hbx_skeleton_pane_init (HbxSkeletonPane *self)
{
  HbxStage *stage;

  gtk_widget_init_template (GTK_WIDGET (self));
  stage = hbx_viewport_get_stage (self->viewport);
  g_signal_connect (stage, "loaded", G_CALLBACK (loaded_cb), NULL);
  HBX_CONNECT (stage, "bone-picked", bone_picked_cb, self);
}
