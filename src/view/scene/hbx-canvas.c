#include "hbx-canvas.h"

#include <glib/gi18n.h>

#include "hbx-filter-text.h"
#include "hbx-gl-context.h"
#include "hbx-object.h"
#include "hbx-overlay.h"
#include "hbx-renderer.h"
#include "hbx-template.h"

#define DEGREES_PER_PIXEL 0.45F
#define ZOOM_STEP 1.2F
#define KEY_PIXELS 30
#define CLICK_PIXELS 4

struct _HbxCanvas {
  GtkGLArea parent_instance;

  HbxStage *stage;
  HbxRenderer *renderer;
  HbxCamera camera;
  HbxBounds framed;
  gboolean has_scene;
  gboolean keeps_frame; /* through a resize, until the user moves the camera */

  graphene_point_t pointer, pressed, dragged;
  guint button;
  gboolean dragging;
};

G_DEFINE_FINAL_TYPE (HbxCanvas, hbx_canvas, GTK_TYPE_GL_AREA)

static guint hovered_signal;

HbxStage *
hbx_canvas_get_stage (HbxCanvas *self)
{
  return self->stage;
}

const HbxCamera *
hbx_canvas_get_camera (HbxCanvas *self)
{
  return &self->camera;
}

gsize
hbx_canvas_get_uploaded (HbxCanvas *self)
{
  return self->renderer != NULL ? hbx_renderer_get_uploaded (self->renderer) : 0;
}

/* The camera */

static void
camera_changed (HbxCanvas *self, gboolean keeps_frame)
{
  self->keeps_frame = keeps_frame;
  if (keeps_frame)
    hbx_camera_frame (&self->camera, &self->framed);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
hbx_canvas_frame (HbxCanvas *self, gboolean only_lit)
{
  self->framed = hbx_stage_get_bounds (self->stage, only_lit);
  if (hbx_bounds_is_empty (&self->framed))
    self->framed = hbx_stage_get_bounds (self->stage, FALSE);
  camera_changed (self, TRUE);
}

void
hbx_canvas_look (HbxCanvas *self, float yaw, float pitch)
{
  self->camera.yaw = yaw;
  self->camera.pitch = pitch;
  self->camera.orthographic = TRUE;
  camera_changed (self, TRUE);
}

/* A scene that is built again after an edit leaves the camera where it is. */
static void
loaded_cb (HbxCanvas *self)
{
  HbxScene *scene = hbx_stage_get_scene (self->stage);
  /* An actor faces +Y. */
  gboolean actor = hbx_stage_is_skeleton (self->stage), again = self->has_scene;

  self->has_scene = scene != NULL;
  if (scene == NULL)
    return;
  self->camera.world = scene->collision.bounds;
  hbx_bounds_merge (&self->camera.world, &scene->visible.bounds);
  if (again)
    return;
  self->camera.yaw = actor ? 155 : 25;
  self->camera.pitch = actor ? 12 : 28;
  self->camera.orthographic = FALSE;
  hbx_canvas_frame (self, FALSE);
}

/* The pointer */

static const HbxPiece *
find_piece (HbxCanvas *self, graphene_point_t at)
{
  HbxVector origin, direction;

  hbx_camera_get_ray (&self->camera, at.x, at.y, &origin, &direction);
  return hbx_stage_cast_ray (self->stage, origin, direction);
}

static char *
describe_piece (HbxCanvas *self, const HbxPiece *piece)
{
  HbxFilter filter = hbx_scene_get_filter (hbx_stage_get_scene (self->stage), piece);
  HbxGame game = hbx_stage_get_game (self->stage);
  g_autofree char *node = hbx_describe_body (piece->body);
  const HbxMesh *mesh = hbx_stage_get_scene (self->stage)->mesh;
  g_autofree char *layer = hbx_describe_layer (mesh->layer_names, filter, game);
  g_autofree char *part = hbx_describe_part (filter, game);
  g_autofree char *material =
      piece->shape != NULL
          ? hbx_describe_material (hbx_mesh_get_material (mesh, piece->shape), mesh->nif->game)
          : NULL;
  const HbxPaint *paint = hbx_stage_get_paint (self->stage, hbx_stage_get_key (self->stage, piece));
  GString *text = g_string_new (NULL);

  if (paint != NULL) {
    g_string_printf (text, "%s · %s", node, paint->name);
    return g_string_free (text, FALSE);
  }
  g_string_printf (text, "%s · %s", node, layer);
  if (*part != '\0')
    g_string_append_printf (text, " · %s", part);
  if (material != NULL)
    g_string_append_printf (text, " · %s", material);
  if (hbx_filter_get (filter, HBX_FILTER_NO_COLLISION))
    g_string_append_printf (text, " · %s", _ ("No collision"));
  return g_string_free (text, FALSE);
}

static gboolean
picks_bones (HbxCanvas *self)
{
  return g_signal_has_handler_pending (self->stage, g_signal_lookup ("bone-picked", HBX_TYPE_STAGE),
                                       0, FALSE);
}

/* Where both are under the pointer, what a click would pick. */
static const HbxBone *
find_target (HbxCanvas *self, graphene_point_t at, const HbxPiece **piece)
{
  *piece = find_piece (self, at);
  return *piece == NULL || picks_bones (self)
             ? hbx_overlay_find_bone (self->stage, &self->camera, at.x, at.y)
             : NULL;
}

static void
motion_cb (HbxCanvas *self, double x, double y)
{
  g_autofree char *text = NULL;
  const HbxPiece *piece = NULL;
  const HbxBone *bone;

  graphene_point_init (&self->pointer, (float) x, (float) y);
  bone = self->dragging ? NULL : find_target (self, self->pointer, &piece);
  if (bone != NULL || piece != NULL)
    text = bone != NULL ? g_strdup (bone->name) : describe_piece (self, piece);
  g_signal_emit (self, hovered_signal, 0, text);
}

static void
leave_cb (HbxCanvas *self)
{
  g_signal_emit (self, hovered_signal, 0, NULL);
}

static gboolean
is_held (gpointer controller, GdkModifierType key)
{
  return (gtk_event_controller_get_current_event_state (controller) & key) != 0;
}

static void
move (HbxCanvas *self, gboolean pan, float x, float y)
{
  if (pan)
    hbx_camera_pan (&self->camera, x, y);
  else
    hbx_camera_orbit (&self->camera, -x * DEGREES_PER_PIXEL, y * DEGREES_PER_PIXEL);
  camera_changed (self, FALSE);
}

/* On a busy machine GTK may cancel the gesture of a quick click, and has then forgotten its button
 * and its place by the time it ends. */
static void
drag_begin_cb (HbxCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
  self->button = gtk_gesture_single_get_current_button (gesture);
  graphene_point_init (&self->pressed, (float) x, (float) y);
}

static void
drag_update_cb (HbxCanvas *self, double x, double y, GtkGestureSingle *gesture)
{
  if (!self->dragging && hypot (x, y) < CLICK_PIXELS)
    return;
  move (self, self->button != GDK_BUTTON_PRIMARY || is_held (gesture, GDK_SHIFT_MASK),
        (float) x - self->dragged.x, (float) y - self->dragged.y);
  graphene_point_init (&self->dragged, (float) x, (float) y);
  self->dragging = TRUE;
}

static void
click (HbxCanvas *self, graphene_point_t at, gboolean extend)
{
  const HbxPiece *piece;
  const HbxBone *bone = find_target (self, at, &piece);
  const char *name = bone != NULL ? bone->name : piece != NULL ? piece->body->node : NULL;

  if (piece != NULL)
    g_signal_emit_by_name (self->stage, "piece-picked", piece, extend);
  if (name != NULL)
    g_signal_emit_by_name (self->stage, "bone-picked", name);
}

static void
drag_end_cb (HbxCanvas *self, double x, double y, GtkGestureDrag *gesture)
{
  if (!self->dragging && self->button == GDK_BUTTON_PRIMARY)
    click (self, self->pressed, is_held (gesture, GDK_CONTROL_MASK | GDK_SHIFT_MASK));
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->dragged = GRAPHENE_POINT_INIT_ZERO;
  self->dragging = FALSE;
}

static gboolean
scroll_cb (HbxCanvas *self, double x, double y, GtkEventControllerScroll *controller)
{
  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE)
    y /= KEY_PIXELS;
  hbx_camera_zoom (&self->camera, powf (ZOOM_STEP, (float) -y), self->pointer.x, self->pointer.y);
  camera_changed (self, FALSE);
  return GDK_EVENT_STOP;
}

static gboolean
key_pressed_cb (HbxCanvas *self, guint key, guint code, GdkModifierType state)
{
  int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
  int nearer = (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add) -
               (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract);

  if (across != 0 || down != 0) {
    move (self, (state & GDK_SHIFT_MASK) != 0, (float) across * KEY_PIXELS,
          (float) down * KEY_PIXELS);
  } else if (nearer != 0) {
    hbx_camera_zoom (&self->camera, powf (ZOOM_STEP, (float) nearer), self->camera.width / 2,
                     self->camera.height / 2);
    camera_changed (self, FALSE);
  }
  return across != 0 || down != 0 || nearer != 0;
}

/* Drawing */

static HbxPalette
get_palette (HbxCanvas *self)
{
  GdkRGBA text;

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (self)), &text);
  return hbx_palette_get (hbx_palette_get_lightness (text) > 0.5F);
}

static gboolean
hbx_canvas_render (GtkGLArea *area, GdkGLContext *context)
{
  HbxCanvas *self = HBX_CANVAS (area);

  hbx_renderer_draw (self->renderer, self->stage, &self->camera, get_palette (self),
                     gtk_widget_get_scale_factor (GTK_WIDGET (self)));
  return TRUE;
}

static void
hbx_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  HbxCanvas *self = HBX_CANVAS (widget);

  if (self->renderer == NULL)
    return;
  GTK_WIDGET_CLASS (hbx_canvas_parent_class)->snapshot (widget, snapshot);
  hbx_overlay_snapshot (snapshot, widget, self->stage, &self->camera, get_palette (self));
}

GdkTexture *
hbx_canvas_capture (HbxCanvas *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  float scale = (float) gtk_widget_get_scale_factor (widget);
  g_autoptr (GskRenderNode) node = NULL;
  GtkSnapshot *snapshot;

  if (self->renderer == NULL || gtk_widget_get_width (widget) == 0)
    return NULL;
  snapshot = gtk_snapshot_new ();
  gtk_snapshot_scale (snapshot, scale, scale);
  hbx_canvas_snapshot (widget, snapshot);
  node = gtk_snapshot_free_to_node (snapshot);
  return gsk_renderer_render_texture (gtk_native_get_renderer (gtk_widget_get_native (widget)),
                                      node, NULL);
}

static void
hbx_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  HbxCanvas *self = HBX_CANVAS (widget);

  GTK_WIDGET_CLASS (hbx_canvas_parent_class)->size_allocate (widget, width, height, baseline);
  self->camera.width = (float) MAX (width, 1);
  self->camera.height = (float) MAX (height, 1);
  if (self->keeps_frame)
    hbx_camera_frame (&self->camera, &self->framed);
}

/* The display's context, not the window's. On Windows the two can differ in pixel format, and GTK
 * 4.8 then cannot make the window's current, so that the first OpenGL call would crash. */
static GdkGLContext *
hbx_canvas_create_context (GtkGLArea *area)
{
  g_autoptr (GError) error = NULL;
  GdkGLContext *context = hbx_gl_context_open (gtk_widget_get_display (GTK_WIDGET (area)), &error);

  /* For a failure without an error, GtkGLArea has a message of its own. */
  gtk_gl_area_set_error (area, error);
  return context;
}

static void
hbx_canvas_realize (GtkWidget *widget)
{
  GtkGLArea *area = GTK_GL_AREA (widget);
  g_autoptr (GError) error = NULL;

  GTK_WIDGET_CLASS (hbx_canvas_parent_class)->realize (widget);
  if (gtk_gl_area_get_error (area) != NULL)
    return;
  gtk_gl_area_make_current (area);
  HBX_CANVAS (widget)->renderer = hbx_renderer_new (gtk_gl_area_get_context (area), &error);
  gtk_gl_area_set_error (area, error);
}

static void
hbx_canvas_unrealize (GtkWidget *widget)
{
  HbxCanvas *self = HBX_CANVAS (widget);

  if (self->renderer != NULL)
    gtk_gl_area_make_current (GTK_GL_AREA (self));
  g_clear_pointer (&self->renderer, hbx_renderer_free);
  GTK_WIDGET_CLASS (hbx_canvas_parent_class)->unrealize (widget);
}

static void
hbx_canvas_finalize (GObject *object)
{
  g_clear_object (&HBX_CANVAS (object)->stage);
  G_OBJECT_CLASS (hbx_canvas_parent_class)->finalize (object);
}

static void
hbx_canvas_class_init (HbxCanvasClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hbx_canvas_finalize;
  widget_class->realize = hbx_canvas_realize;
  widget_class->unrealize = hbx_canvas_unrealize;
  widget_class->size_allocate = hbx_canvas_size_allocate;
  widget_class->snapshot = hbx_canvas_snapshot;
  GTK_GL_AREA_CLASS (klass)->create_context = hbx_canvas_create_context;
  GTK_GL_AREA_CLASS (klass)->render = hbx_canvas_render;
  hovered_signal = HBX_SIGNAL (klass, "hovered", G_TYPE_STRING);
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  HBX_TEMPLATE (klass, "hbx-canvas.ui");
  HBX_TEMPLATE_CALLBACKS (klass, motion_cb, leave_cb, drag_begin_cb, drag_update_cb, drag_end_cb,
                          scroll_cb, key_pressed_cb);
}

static void
hbx_canvas_init (HbxCanvas *self)
{
  self->stage = g_object_new (HBX_TYPE_STAGE, NULL);
  self->framed = HBX_BOUNDS_EMPTY;
  self->camera = (HbxCamera){ .extent = 1, .width = 1, .height = 1, .world = HBX_BOUNDS_EMPTY };
  gtk_widget_init_template (GTK_WIDGET (self));
  HBX_CONNECT (self->stage, "loaded", loaded_cb, self);
  HBX_CONNECT (self->stage, "changed", gtk_widget_queue_draw, self);
}
