#include "hbx-obj.h"

#include "hbx-parse.h"
#include "hbx-surface.h"
#include "hbx-text.h"

/* Nothing from a file may end the comment's line, or continue it onto the next. */
static void
append_comment (GString *out, const char *text)
{
  g_string_append (out, "# ");
  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at)) {
    gunichar character = g_utf8_get_char (at);

    g_string_append_unichar (out, character == '\\' ? '/'
                                  : hbx_text_is_control (character) || g_unichar_isspace (character)
                                      ? ' '
                                      : character);
  }
  g_string_append_c (out, '\n');
}

static void
append_vertex (GString *out, HbxVector at)
{
  char x[G_ASCII_DTOSTR_BUF_SIZE], y[G_ASCII_DTOSTR_BUF_SIZE], z[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_printf (out, "v %s %s %s\n", hbx_format_float (x, at.x),
                          hbx_format_float (y, at.y), hbx_format_float (z, at.z));
}

typedef struct {
  GString *out;
  const HbxSurface *surface;
  guint32 *numbers; /* for each of its vertices: its number in the file, or 0 until it is written */
  guint32 written;
} Writer;

static void
append_piece (Writer *writer, const HbxPiece *piece)
{
  const HbxTriangle *triangles =
      &g_array_index (writer->surface->triangles, HbxTriangle, piece->first_triangle);
  guint32 *numbers = writer->numbers;

  for (guint i = 0; i < piece->n_triangles * 3; i++) {
    guint32 vertex = triangles[i / 3].corners[i % 3];

    if (numbers[vertex] == 0) {
      numbers[vertex] = ++writer->written;
      append_vertex (writer->out, hbx_surface_get_vertex (writer->surface, vertex));
    }
  }
  for (guint i = 0; i < piece->n_triangles; i++)
    g_string_append_printf (writer->out, "f %u %u %u\n", numbers[triangles[i].corners[0]],
                            numbers[triangles[i].corners[1]], numbers[triangles[i].corners[2]]);
}

GString *
hbx_scene_to_obj (const HbxScene *scene)
{
  g_autofree guint32 *numbers = g_new0 (guint32, scene->collision.vertices->len);
  Writer writer = { g_string_new ("# Collision in game units, with Z up\n"), &scene->collision,
                    numbers };
  guint piece = 0, omission = 0;

  for (guint i = 0; i < scene->mesh->n_bodies; i++) {
    const HbxBody *body = &scene->mesh->bodies[i];

    g_string_append_printf (writer.out, "o body_%u\n", body->block);
    if (body->node != NULL)
      append_comment (writer.out, body->node);
    for (; omission < scene->omissions->len &&
           g_array_index (scene->omissions, HbxOmission, omission).body == body;
         omission++)
      append_comment (writer.out, g_array_index (scene->omissions, HbxOmission, omission).reason);
    for (;
         piece < scene->pieces->len && g_array_index (scene->pieces, HbxPiece, piece).body == body;
         piece++)
      append_piece (&writer, &g_array_index (scene->pieces, HbxPiece, piece));
  }
  return writer.out;
}
