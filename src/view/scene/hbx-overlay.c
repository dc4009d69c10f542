#include "hbx-overlay.h"

#define MAX_BONES 10000
#define PICK_PIXELS 7
#define RING_PIXELS 3
#define AXIS_PIXELS 22
#define AXES_INSET 38
/* Cairo's coordinates are of fixed size. */
#define MAX_PIXELS 1e6F

typedef struct {
  cairo_t *cr;
  PangoLayout *layout;
  HbxStage *stage;
  const HbxCamera *camera;
  HbxPalette palette;
} Overlay;

static guint
count_bones (HbxStage *stage)
{
  HbxScene *scene = hbx_stage_get_scene (stage);

  return scene != NULL ? MIN (scene->bones->len, MAX_BONES) : 0;
}

/* NULL for a bone that is nowhere near the screen, and for an @index of -1. */
static const HbxBone *
locate (HbxStage *stage, const HbxCamera *camera, int index, graphene_point_t *at)
{
  const HbxBone *bone =
      index >= 0 ? &g_array_index (hbx_stage_get_scene (stage)->bones, HbxBone, index) : NULL;

  return bone != NULL && hbx_camera_project (camera, bone->position, at) &&
                 fabsf (at->x) + fabsf (at->y) < MAX_PIXELS
             ? bone
             : NULL;
}

const HbxBone *
hbx_overlay_find_bone (HbxStage *stage, const HbxCamera *camera, float x, float y)
{
  const HbxBone *found = NULL;
  float nearest = PICK_PIXELS;

  for (guint i = 0; hbx_stage_get_options (stage).bones && i < count_bones (stage); i++) {
    graphene_point_t at;
    const HbxBone *bone = locate (stage, camera, (int) i, &at);

    if (bone != NULL && bone->name != NULL && hypotf (at.x - x, at.y - y) < nearest) {
      nearest = hypotf (at.x - x, at.y - y);
      found = bone;
    }
  }
  return found;
}

static void
use_colour (const Overlay *self, guint32 rgb, float alpha)
{
  GdkRGBA colour = hbx_palette_to_rgba (rgb, alpha);

  gdk_cairo_set_source_rgba (self->cr, &colour);
}

/* With a casing, so that it shows on any colour. */
static void
stroke (const Overlay *self, guint32 rgb, double width)
{
  use_colour (self, self->palette.backdrop, 0.6F);
  cairo_set_line_width (self->cr, width + 1.5);
  cairo_stroke_preserve (self->cr);
  use_colour (self, rgb, 1);
  cairo_set_line_width (self->cr, width);
  cairo_stroke (self->cr);
}

/* Lines from each bone to its parent, or with @joints a dot. */
static void
trace_bones (const Overlay *self, gboolean lit, gboolean joints)
{
  /* The joints that are lit show even while the bones do not. */
  gboolean shown = hbx_stage_get_options (self->stage).bones || (lit && joints);

  for (guint i = 0; shown && i < count_bones (self->stage); i++) {
    graphene_point_t at, from;
    const HbxBone *bone = locate (self->stage, self->camera, (int) i, &at);
    const HbxBone *start =
        bone != NULL ? locate (self->stage, self->camera, joints ? (int) i : bone->parent, &from)
                     : NULL;

    /* The root is only the file's origin. */
    if (start == NULL || (start->parent < 0 && !joints) ||
        (hbx_stage_get_bone_label (self->stage, start->name) != NULL) != lit)
      continue;
    cairo_move_to (self->cr, from.x, from.y);
    cairo_line_to (self->cr, at.x, at.y);
  }
}

static gboolean
locate_end (const Overlay *self, const HbxTie *tie, int end, graphene_point_t *at)
{
  return !hbx_stage_body_is_hidden (self->stage, tie->bodies[end]) &&
         hbx_camera_project (self->camera, tie->ends[end], at) &&
         fabsf (at->x) + fabsf (at->y) < MAX_PIXELS;
}

/* Each has a ring at the body that hangs from the other. */
static void
draw_ties (const Overlay *self, const GArray *ties)
{
  for (guint i = 0; i < MIN (ties->len, MAX_BONES); i++) {
    const HbxTie *tie = &g_array_index (ties, HbxTie, i);
    graphene_point_t child, parent;

    if (!locate_end (self, tie, 0, &child) || !locate_end (self, tie, 1, &parent))
      continue;
    cairo_move_to (self->cr, parent.x, parent.y);
    cairo_line_to (self->cr, child.x, child.y);
    cairo_new_sub_path (self->cr);
    cairo_arc (self->cr, child.x, child.y, RING_PIXELS, 0, 2 * G_PI);
  }
  stroke (self, self->palette.tie, 2);
}

/* Labels stand in a column at the right, since the bones of one part are close together. */
static void
draw_labels (const Overlay *self)
{
  float top = 8;

  pango_layout_set_alignment (self->layout, PANGO_ALIGN_RIGHT);

  for (guint i = count_bones (self->stage); i-- > 0;) {
    graphene_point_t at;
    const char *label = hbx_stage_get_bone_label (
        self->stage, g_array_index (hbx_stage_get_scene (self->stage)->bones, HbxBone, i).name);
    int width, height;
    float left;

    if (label == NULL || *label == '\0' || locate (self->stage, self->camera, (int) i, &at) == NULL)
      continue;
    pango_layout_set_text (self->layout, label, -1);
    pango_layout_get_pixel_size (self->layout, &width, &height);
    left = self->camera->width - (float) width - 8;
    cairo_move_to (self->cr, at.x, at.y);
    cairo_line_to (self->cr, left - 4, top + (float) height / 2);
    stroke (self, self->palette.lit, 1);
    use_colour (self, self->palette.backdrop, 0.85F);
    cairo_rectangle (self->cr, left - 2, top, width + 4, height);
    cairo_fill (self->cr);
    use_colour (self, self->palette.lit, 1);
    cairo_move_to (self->cr, left, top);
    pango_cairo_show_layout (self->cr, self->layout);
    cairo_new_path (self->cr);
    top += (float) height + 4;
  }
}

static void
draw_axes (const Overlay *self)
{
  static const char *const names[] = { "X", "Y", "Z" };
  HbxTransform pose = hbx_camera_get_pose (self->camera);
  const float across[] = { pose.x.x, pose.x.y, pose.x.z }, up[] = { pose.y.x, pose.y.y, pose.y.z };
  double x = AXES_INSET, y = self->camera->height - AXES_INSET;

  for (int axis = 0; axis < 3; axis++) {
    int width, height;

    if (hypotf (across[axis], up[axis]) < 0.2F)
      continue;
    cairo_move_to (self->cr, x, y);
    cairo_rel_line_to (self->cr, across[axis] * AXIS_PIXELS, -up[axis] * AXIS_PIXELS);
    stroke (self, self->palette.ink, 1);
    pango_layout_set_text (self->layout, names[axis], -1);
    pango_layout_get_pixel_size (self->layout, &width, &height);
    cairo_move_to (self->cr, x + across[axis] * (AXIS_PIXELS + 8) - width / 2.0,
                   y - up[axis] * (AXIS_PIXELS + 8) - height / 2.0);
    pango_cairo_show_layout (self->cr, self->layout);
    cairo_new_path (self->cr);
  }
}

void
hbx_overlay_snapshot (GtkSnapshot *snapshot, GtkWidget *widget, HbxStage *stage,
                      const HbxCamera *camera, HbxPalette palette)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, NULL);
  graphene_rect_t area = GRAPHENE_RECT_INIT (0, 0, camera->width, camera->height);
  Overlay self = { gtk_snapshot_append_cairo (snapshot, &area), layout, stage, camera, palette };

  cairo_set_line_cap (self.cr, CAIRO_LINE_CAP_ROUND);
  for (gboolean lit = FALSE; lit <= TRUE; lit++) {
    trace_bones (&self, lit, FALSE);
    stroke (&self, lit ? palette.lit : palette.ink, lit ? 3 : 1);
    trace_bones (&self, lit, TRUE);
    stroke (&self, lit ? palette.lit : palette.ink, lit ? 9 : 4);
  }
  if (hbx_stage_get_scene (stage) != NULL && hbx_stage_get_options (stage).ties)
    draw_ties (&self, hbx_stage_get_scene (stage)->ties);
  draw_labels (&self);
  draw_axes (&self);
  cairo_destroy (self.cr);
}
