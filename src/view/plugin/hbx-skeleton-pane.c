#include "hbx-skeleton-pane.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-dialogs.h"
#include "hbx-generate.h"
#include "hbx-object.h"
#include "hbx-part-fields.h"
#include "hbx-samples.h"
#include "hbx-template.h"
#include "hbx-viewport.h"
#include "hbx-widget.h"
#include "hbx-zone-paint.h"
#include "hbx-zones.h"

struct _HbxSkeletonPane {
  GtkBox parent_instance;

  HbxSkeleton *skeleton;
  HbxPluginItem *item;
  int *zones; /* of those two */
  GtkToggleButton *armed;
  gboolean is_new; /* The skeleton has yet to be drawn. */

  GtkWidget *colourings, *panel;
  GtkWidget *fields; /* a button for each, whose widget name is its key in each schema */
  HbxViewport *viewport;
  GtkLabel *prompt;
};

G_DEFINE_FINAL_TYPE (HbxSkeletonPane, hbx_skeleton_pane, GTK_TYPE_BOX)

static guint part_picked_signal;

static const HbxField *
get_field (HbxSkeletonPane *self, gpointer button)
{
  const HbxSchema *schema = hbx_plugin_item_get_bptd (self->item)->schema;
  g_auto (GStrv) keys = g_strsplit (gtk_widget_get_name (button), " ", -1);
  char **key = keys;

  while (key[1] != NULL && !hbx_schema_lists (schema, hbx_bptd_find_field (*key)))
    key++;
  return hbx_bptd_find_field (*key);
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
pick_part (HbxSkeletonPane *self, int bone)
{
  int part = hbx_zones_get_part (self->zones, bone);

  if (part != HBX_NO_PART)
    g_signal_emit (self, part_picked_signal, 0, part);
}

static void
piece_picked_cb (HbxSkeletonPane *self, const HbxPiece *piece)
{
  if (self->armed == NULL)
    pick_part (self, hbx_skeleton_get_bone (self->skeleton, piece->body));
}

static void
bone_picked_cb (HbxSkeletonPane *self, const char *name)
{
  const HbxField *field = self->armed != NULL ? get_field (self, self->armed) : NULL;
  g_autoptr (GError) error = NULL;

  if (!disarm (self))
    pick_part (self, hbx_skeleton_find_bone (self->skeleton, name));
  else if (!hbx_part_set_with_suggestions (HBX_PART (self->item), field, name, &error))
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
light_part (HbxSkeletonPane *self, HbxStage *stage)
{
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (self->item);
  const HbxMesh *mesh = self->skeleton->mesh;
  int part = hbx_plugin_item_get_part (self->item);

  hbx_stage_clear_lit (stage);
  for (guint i = 0; part != HBX_NO_PART && i < mesh->n_bodies; i++)
    if (hbx_zones_get_body_part (self->zones, self->skeleton, &mesh->bodies[i]) == part)
      hbx_stage_light_site (stage, mesh->bodies[i].filter);
  for (GtkWidget *button = gtk_widget_get_first_child (self->fields); button != NULL;
       button = gtk_widget_get_next_sibling (button)) {
    const HbxField *field = get_field (self, button);
    g_autofree char *name = part != HBX_NO_PART ? hbx_plugin_item_format (self->item, field) : NULL;

    if (!hbx_bone_name_is_none (name))
      hbx_stage_light_bone (stage, name, gtk_button_get_label (GTK_BUTTON (button)));
    gtk_widget_set_sensitive (button, part != HBX_NO_PART &&
                                          hbx_field_check_editable (field, bptd, part, NULL));
  }
}

static void
paint (HbxSkeletonPane *self)
{
  HbxStage *stage = hbx_viewport_get_stage (self->viewport);

  if (self->skeleton == NULL)
    return;
  hbx_zones_paint (stage, self->skeleton, self->zones, hbx_plugin_item_get_record (self->item));
  hbx_stage_changed (stage);
}

void
hbx_skeleton_pane_show (HbxSkeletonPane *self, HbxSkeleton *skeleton, GPtrArray *ghosts,
                        HbxPluginItem *item)
{
  HbxStage *stage = hbx_viewport_get_stage (self->viewport);
  g_autoptr (HbxSkeleton) old = g_steal_pointer (&self->skeleton);
  HbxMesh *mesh = skeleton != NULL ? skeleton->mesh : NULL;
  HbxItem plain = mesh != NULL ? hbx_plugin_item_get_item (item) : (HbxItem){ 0 };

  if (g_set_object (&self->item, item) || old != skeleton)
    disarm (self);
  self->is_new |= old != skeleton;
  g_clear_pointer (&self->zones, g_free);
  gtk_widget_set_visible (GTK_WIDGET (self), mesh != NULL);
  hbx_stage_set_ghosts (stage, ghosts);
  hbx_stage_load (stage, mesh, plain.context.game);
  if (mesh == NULL)
    return;
  self->skeleton = hbx_skeleton_ref (skeleton);
  self->zones = hbx_zones_map (skeleton, plain.record, plain.context);
  hbx_viewport_set_subject (self->viewport, skeleton->path != NULL
                                                ? skeleton->path
                                                : hbx_sample_get_file_name (HBX_SAMPLE_SKELETON));
  light_part (self, stage);
  paint (self);
}

/* Bones would clutter the zones, so they start hidden unless there is nothing else to see. */
static void
loaded_cb (HbxSkeletonPane *self, HbxStage *stage)
{
  const HbxScene *scene = hbx_stage_get_scene (stage);

  if (scene == NULL || !self->is_new)
    return;
  self->is_new = FALSE;
  g_object_set (stage, "bones", scene->pieces->len == 0 || self->armed != NULL, NULL);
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
  g_clear_pointer (&HBX_SKELETON_PANE (object)->zones, g_free);
  g_clear_object (&HBX_SKELETON_PANE (object)->item);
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
  part_picked_signal = HBX_SIGNAL (klass, "part-picked", G_TYPE_INT);
  HBX_TEMPLATE (klass, "hbx-skeleton-pane.ui", HBX_TYPE_VIEWPORT);
  HBX_TEMPLATE_CHILDREN (klass, HbxSkeletonPane, colourings, panel, fields, viewport, prompt);
  HBX_TEMPLATE_CALLBACKS (klass, toggled_cb, open_cb, disarm);
}

static void
hbx_skeleton_pane_init (HbxSkeletonPane *self)
{
  HbxStage *stage;

  gtk_widget_init_template (GTK_WIDGET (self));
  stage = hbx_viewport_get_stage (self->viewport);
  hbx_viewport_extend (self->viewport, self->colourings, self->panel);
  g_object_set (stage, "colouring", "zone", "ties", FALSE, NULL);
  HBX_CONNECT (stage, "loaded", loaded_cb, self);
  HBX_CONNECT (stage, "notify::colouring", paint, self);
  HBX_CONNECT (stage, "piece-picked", piece_picked_cb, self);
  HBX_CONNECT (stage, "bone-picked", bone_picked_cb, self);
}
