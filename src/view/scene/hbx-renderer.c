#include "hbx-renderer.h"

#include <epoxy/gl.h>
#include <glib/gi18n.h>

/* The view's one shader program. It needs a current GL context. */

/* As scene.frag reads them. */
enum {
  HBX_PATTERN_SHADED = 1,
  HBX_PATTERN_HOLES = 2,
  HBX_PATTERN_HATCHED = 4,
};

typedef struct {
  GLuint id;
  GLint view, projection, shift, colour, pattern, scale; /* uniforms; the position is attribute 0 */
} HbxShader;

#define LOG_SIZE 512

static void
attach (GLuint program, GLenum kind, const char *preamble, const char *path, char log[LOG_SIZE])
{
  g_autoptr (GBytes) source = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
  GLuint shader = glCreateShader (kind);

  glShaderSource (shader, 2, (const char *[]){ preamble, g_bytes_get_data (source, NULL) }, NULL);
  glCompileShader (shader);
  if (*log == '\0')
    glGetShaderInfoLog (shader, LOG_SIZE, NULL, log);
  glAttachShader (program, shader);
  glDeleteShader (shader);
}

static gboolean
hbx_shader_build (HbxShader *self, GdkGLContext *context, GError **error)
{
  gboolean es = gdk_gl_context_get_use_es (context);
  const char *preamble = es ? "#version 300 es\nprecision highp float;\n" : "#version 150\n";
  char log[LOG_SIZE] = "";
  GLint linked = GL_FALSE;
  GLuint id;

  if (epoxy_gl_version () < (es ? 30 : 32)) {
    g_set_error_literal (error, GDK_GL_ERROR, GDK_GL_ERROR_UNSUPPORTED_PROFILE,
                         _ ("The graphics driver offers neither OpenGL 3.2 nor OpenGL ES 3."));
    return FALSE;
  }
  id = glCreateProgram ();
  attach (id, GL_VERTEX_SHADER, preamble, "/dev/hitbox/Hitbox/scene.vert", log);
  attach (id, GL_FRAGMENT_SHADER, preamble, "/dev/hitbox/Hitbox/scene.frag", log);
  glBindAttribLocation (id, 0, "position");
  glLinkProgram (id);
  glGetProgramiv (id, GL_LINK_STATUS, &linked);
  if (!linked) {
    if (*log == '\0')
      glGetProgramInfoLog (id, LOG_SIZE, NULL, log);
    glDeleteProgram (id);
    g_set_error (error, GDK_GL_ERROR, GDK_GL_ERROR_LINK_FAILED,
                 _ ("The graphics driver refused the shaders: %s"), log);
    return FALSE;
  }
  *self = (HbxShader){ id,
                       glGetUniformLocation (id, "view"),
                       glGetUniformLocation (id, "projection"),
                       glGetUniformLocation (id, "shift"),
                       glGetUniformLocation (id, "colour"),
                       glGetUniformLocation (id, "pattern"),
                       glGetUniformLocation (id, "scale") };
  return TRUE;
}

#define NO_COLOUR 0x9A9A9A
#define GHOST_ALPHA 0.35F
#define TRANSLUCENT_ALPHA 0.2F
/* A line whose lightness is nearer than this to the backdrop's gets a casing. */
#define LEAST_CONTRAST 0.25F
#define OUTLINE_PIXELS 3

enum {
  VERTICES,
  TRIANGLES,
  EDGES,
  GHOST_VERTICES,
  GHOST_TRIANGLES,
  MARGIN_VERTICES,
  MARGIN_EDGES,
  N_BUFFERS
};

struct _HbxRenderer {
  HbxShader program;
  GLuint array;
  GLuint buffers[N_BUFFERS];
  HbxScene *scene; /* the one in the buffers */
  gsize uploaded;
};

/* Neighbouring pieces that look alike, drawn with one call. */
typedef struct {
  guint32 rgb;
  int pattern;
  gboolean lit, translucent;
  guint first_triangle, n_triangles, first_edge, n_edges;
} Run;

typedef struct {
  HbxRenderer *renderer;
  const HbxCamera *camera;
  HbxPalette palette;
  const Run *runs;
  guint n_runs;
} Frame;

HbxRenderer *
hbx_renderer_new (GdkGLContext *context, GError **error)
{
  g_autofree HbxRenderer *self = g_new0 (HbxRenderer, 1);

  if (!hbx_shader_build (&self->program, context, error))
    return NULL;
  glGenVertexArrays (1, &self->array);
  glGenBuffers (N_BUFFERS, self->buffers);
  return g_steal_pointer (&self);
}

void
hbx_renderer_free (HbxRenderer *self)
{
  glDeleteBuffers (N_BUFFERS, self->buffers);
  glDeleteVertexArrays (1, &self->array);
  glDeleteProgram (self->program.id);
  g_clear_pointer (&self->scene, hbx_scene_unref);
  g_free (self);
}

gsize
hbx_renderer_get_uploaded (const HbxRenderer *self)
{
  return self->uploaded;
}

static void
upload (HbxRenderer *self, HbxScene *scene)
{
  GArray *arrays[N_BUFFERS] = { scene->collision.vertices, scene->collision.triangles,
                                scene->collision.edges,    scene->visible.vertices,
                                scene->visible.triangles,  scene->margins.vertices,
                                scene->margins.edges };

  for (int i = 0; i < N_BUFFERS; i++) {
    GLenum target = i == VERTICES || i == GHOST_VERTICES || i == MARGIN_VERTICES
                        ? GL_ARRAY_BUFFER
                        : GL_ELEMENT_ARRAY_BUFFER;
    gsize size = (gsize) arrays[i]->len * g_array_get_element_size (arrays[i]);

    glBindBuffer (target, self->buffers[i]);
    glBufferData (target, (GLsizeiptr) size, arrays[i]->data, GL_STATIC_DRAW);
    self->uploaded += size;
  }
  g_clear_pointer (&self->scene, hbx_scene_unref);
  self->scene = hbx_scene_ref (scene);
}

static GArray *
collect_runs (HbxStage *stage, const HbxScene *scene)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (Run));

  for (guint i = 0; i < scene->pieces->len; i++) {
    const HbxPiece *piece = &g_array_index (scene->pieces, HbxPiece, i);
    int key = hbx_stage_get_key (stage, piece);
    const HbxColour *colour = hbx_stage_get_colour (stage, key);
    guint off = hbx_filter_get (hbx_scene_get_filter (scene, piece), HBX_FILTER_NO_COLLISION);
    Run run = { colour != NULL ? colour->rgb : NO_COLOUR,
                (colour == NULL ? HBX_PATTERN_HATCHED : 0) | (off ? HBX_PATTERN_HOLES : 0),
                hbx_stage_piece_is_lit (stage, piece),
                hbx_stage_piece_is_translucent (stage, piece),
                piece->first_triangle,
                piece->n_triangles,
                piece->first_edge,
                piece->n_edges };
    Run *last = runs->len > 0 ? &g_array_index (runs, Run, runs->len - 1) : NULL;

    if (!hbx_stage_piece_is_shown (stage, piece))
      continue;
    if (last != NULL && last->rgb == run.rgb && last->pattern == run.pattern &&
        last->lit == run.lit && last->translucent == run.translucent &&
        last->first_triangle + last->n_triangles == run.first_triangle) {
      last->n_triangles += run.n_triangles;
      last->n_edges += run.n_edges;
    } else {
      g_array_append_val (runs, run);
    }
  }
  return runs;
}

/* Drawing */

static void
use_buffers (const Frame *frame, int vertices, int indices)
{
  glBindBuffer (GL_ARRAY_BUFFER, frame->renderer->buffers[vertices]);
  glVertexAttribPointer (0, 3, GL_FLOAT, GL_FALSE, sizeof (HbxVector), NULL);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, frame->renderer->buffers[indices]);
}

static void
use_paint (const Frame *frame, GdkRGBA colour, int pattern)
{
  glUniform4f (frame->renderer->program.colour, colour.red, colour.green, colour.blue,
               colour.alpha);
  glUniform1i (frame->renderer->program.pattern, pattern);
}

static void
draw_triangles (const Run *run)
{
  glDrawElements (GL_TRIANGLES, (GLsizei) run->n_triangles * 3, GL_UNSIGNED_INT,
                  GSIZE_TO_POINTER (run->first_triangle * sizeof (HbxTriangle)));
}

static void
draw_edges (const Run *run)
{
  glDrawElements (GL_LINES, (GLsizei) run->n_edges * 2, GL_UNSIGNED_INT,
                  GSIZE_TO_POINTER (run->first_edge * sizeof (HbxEdge)));
}

/* A core profile has no wide lines, so width comes from drawing again a little to each side. */
static void
draw_around (const Frame *frame, const Run *run, void (*draw) (const Run *), float pixels)
{
  static const float sides[][2] = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } };
  GLint shift = frame->renderer->program.shift;

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++) {
    glUniform2f (shift, 2 * pixels * sides[i][0] / frame->camera->width,
                 2 * pixels * sides[i][1] / frame->camera->height);
    draw (run);
  }
  glUniform2f (shift, 0, 0);
}

/* What is translucent comes last, and leaves the depth alone, so that all inside it shows. */
static void
draw_shaded (const Frame *frame, gboolean translucent)
{
  glDepthMask (!translucent);
  glPolygonOffset (1, 2);
  use_buffers (frame, VERTICES, TRIANGLES);
  for (const Run *run = frame->runs; run < frame->runs + frame->n_runs; run++) {
    if (run->translucent != translucent)
      continue;
    use_paint (frame, hbx_palette_to_rgba (run->rgb, translucent ? TRANSLUCENT_ALPHA : 1),
               run->pattern | HBX_PATTERN_SHADED);
    draw_triangles (run);
  }
  use_buffers (frame, VERTICES, EDGES);
  for (const Run *run = frame->runs; run < frame->runs + frame->n_runs; run++) {
    gboolean dark = hbx_palette_get_lightness (hbx_palette_to_rgba (run->rgb, 1)) < 0.15F;

    if (run->translucent != translucent)
      continue;
    use_paint (frame, hbx_palette_to_rgba (dark ? 0xFFFFFF : 0, 0.45F),
               run->pattern & HBX_PATTERN_HOLES);
    draw_edges (run);
  }
  glDepthMask (GL_TRUE);
}

static void
draw_margins (const Frame *frame, HbxStage *stage)
{
  const GArray *pieces = frame->renderer->scene->pieces;

  use_buffers (frame, MARGIN_VERTICES, MARGIN_EDGES);
  use_paint (frame, hbx_palette_to_rgba (frame->palette.ink, 0.8F), HBX_PATTERN_HOLES);
  for (guint i = 0; i < pieces->len; i++) {
    const HbxPiece *piece = &g_array_index (pieces, HbxPiece, i);

    if (piece->n_shells > 0 && hbx_stage_piece_is_shown (stage, piece))
      draw_edges (&(Run){ .first_edge = piece->first_shell, .n_edges = piece->n_shells });
  }
}

static void
draw_wireframe (const Frame *frame)
{
  float backdrop = hbx_palette_get_lightness (hbx_palette_to_rgba (frame->palette.backdrop, 1));

  use_buffers (frame, VERTICES, EDGES);
  for (const Run *run = frame->runs; run < frame->runs + frame->n_runs; run++) {
    GdkRGBA colour = hbx_palette_to_rgba (run->rgb, 1);
    int dashes = run->pattern & HBX_PATTERN_HOLES;

    if (fabsf (hbx_palette_get_lightness (colour) - backdrop) < LEAST_CONTRAST) {
      use_paint (frame, hbx_palette_to_rgba (frame->palette.ink, 0.4F), dashes);
      glDepthMask (GL_FALSE);
      draw_around (frame, run, draw_edges, 1);
      glDepthMask (GL_TRUE);
    }
    use_paint (frame, colour, dashes);
    draw_edges (run);
  }
}

/* Only its nearest surface, and behind any collision that shares that. */
static void
draw_ghost (const Frame *frame)
{
  Run all = { .n_triangles = frame->renderer->scene->visible.triangles->len };

  glPolygonOffset (3, 24);
  use_buffers (frame, GHOST_VERTICES, GHOST_TRIANGLES);
  use_paint (frame, hbx_palette_to_rgba (frame->palette.ghost, 0), 0);
  draw_triangles (&all);
  use_paint (frame, hbx_palette_to_rgba (frame->palette.ghost, GHOST_ALPHA), HBX_PATTERN_SHADED);
  draw_triangles (&all);
}

/* A line around all that is lit, also where other shapes stand before it. */
static void
draw_outline (const Frame *frame)
{
  glDisable (GL_DEPTH_TEST);
  glEnable (GL_STENCIL_TEST);
  glStencilFunc (GL_EQUAL, 0, 0xFF);
  glStencilOp (GL_KEEP, GL_KEEP, GL_INCR);
  use_buffers (frame, VERTICES, TRIANGLES);
  use_paint (frame, hbx_palette_to_rgba (0, 0), 0);
  for (const Run *run = frame->runs; run < frame->runs + frame->n_runs; run++)
    if (run->lit)
      draw_triangles (run);
  use_paint (frame, hbx_palette_to_rgba (frame->palette.lit, 1), 0);
  for (const Run *run = frame->runs; run < frame->runs + frame->n_runs; run++)
    if (run->lit)
      draw_around (frame, run, draw_triangles, OUTLINE_PIXELS);
  glDisable (GL_STENCIL_TEST);
}

static gboolean
is_all_lit (const Frame *frame)
{
  for (guint i = 0; i < frame->n_runs; i++)
    if (!frame->runs[i].lit)
      return FALSE;
  return TRUE;
}

static void
set_up (HbxRenderer *self, const HbxCamera *camera, int scale)
{
  graphene_matrix_t view, projection;
  float values[16];

  glUseProgram (self->program.id);
  hbx_camera_get_matrices (camera, &view, &projection);
  graphene_matrix_to_float (&view, values);
  glUniformMatrix4fv (self->program.view, 1, GL_FALSE, values);
  graphene_matrix_to_float (&projection, values);
  glUniformMatrix4fv (self->program.projection, 1, GL_FALSE, values);
  glUniform1f (self->program.scale, (float) scale);
  glBindVertexArray (self->array);
  glEnableVertexAttribArray (0);
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
  glEnable (GL_POLYGON_OFFSET_FILL);
  glEnable (GL_BLEND);
  glBlendFuncSeparate (GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

void
hbx_renderer_draw (HbxRenderer *self, HbxStage *stage, const HbxCamera *camera, HbxPalette palette,
                   int scale)
{
  GdkRGBA backdrop = hbx_palette_to_rgba (palette.backdrop, 1);
  HbxStageOptions options = hbx_stage_get_options (stage);
  HbxScene *scene = hbx_stage_get_scene (stage);
  g_autoptr (GArray) runs = NULL;
  Frame frame;

  glClearColor (backdrop.red, backdrop.green, backdrop.blue, 1);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  if (scene == NULL)
    return;
  set_up (self, camera, scale);
  if (scene != self->scene)
    upload (self, scene);
  runs = collect_runs (stage, scene);
  frame = (Frame){ self, camera, palette, (const Run *) (gpointer) runs->data, runs->len };

  if (runs->len > 0 && !options.wireframe)
    draw_shaded (&frame, FALSE);
  if (options.margins && !options.wireframe)
    draw_margins (&frame, stage);
  if (options.ghost)
    draw_ghost (&frame);
  if (runs->len > 0 && !options.wireframe)
    draw_shaded (&frame, TRUE);
  if (runs->len > 0 && options.wireframe) {
    glClear (GL_DEPTH_BUFFER_BIT);
    draw_wireframe (&frame);
    if (options.margins)
      draw_margins (&frame, stage);
  }
  /* A line around everything would tell nothing apart. */
  if (!is_all_lit (&frame))
    draw_outline (&frame);
}
