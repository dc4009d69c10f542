#include "hbx-routes.h"

#include <glib/gstdio.h>

#include "hbx-preview.h"
#include "hbx-test.h"

/* Returns what it printed, or NULL if it refused. */
static char *
run (const char *command, const char *path, const GPtrArray *arguments, const char *target)
{
  g_autofree char *program = g_build_filename (g_getenv ("HBX_BUILD"), "src/cli/hitbox-cli", NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) argv = NULL;
  g_autofree char *output = NULL;
  int status;

  g_strv_builder_add_many (builder, program, command, path, target, NULL);
  for (guint i = 0; i < arguments->len; i++)
    g_strv_builder_add (builder, arguments->pdata[i]);
  argv = g_strv_builder_end (builder);
  g_assert_true (g_spawn_sync (NULL, argv, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &output,
                               NULL, &status, NULL));
  if (g_spawn_check_wait_status (status, &error))
    return g_steal_pointer (&output);
  g_assert_error (error, G_SPAWN_EXIT_ERROR, 2);
  return NULL;
}

static GBytes *
write_copy (const char *command, const char *path, const GPtrArray *arguments)
{
  g_autofree char *copy = hbx_test_scratch_path ("written");
  g_autofree char *target = g_strconcat ("--output=", copy, NULL);
  g_autofree char *output = run (command, path, arguments, target);
  GBytes *bytes = output != NULL ? hbx_test_read (copy) : NULL;

  g_assert_cmpint (g_remove (copy) == 0, ==, output != NULL);
  return bytes;
}

GBytes *
hbx_route_set (const char *path, const GPtrArray *arguments)
{
  return write_copy ("edit", path, arguments);
}

GArray *
hbx_route_dry_run (const char *path, const GPtrArray *arguments)
{
  g_autofree char *output = run ("edit", path, arguments, "--dry-run");
  g_auto (GStrv) lines = g_strsplit (output != NULL ? g_strchomp (output) : "", "\n", -1);
  GArray *list = g_array_new (FALSE, FALSE, sizeof (HbxPreviewLine));

  g_array_set_clear_func (list, (GDestroyNotify) hbx_preview_line_clear);
  for (guint i = 1; i < g_strv_length (lines); i++) {
    g_auto (GStrv) words = g_regex_split_simple (": | → ", g_strchug (lines[i]), 0, 0);
    HbxPreviewLine line;

    g_assert_cmpuint (g_strv_length (words), ==, 4);
    line = (HbxPreviewLine){ g_strdup (words[0]), g_strdup (words[1]), g_strdup (words[2]),
                             g_strdup (words[3]) };
    g_array_append_val (list, line);
  }
  return list;
}

void
hbx_route_assert_apply (const char *path, const char *json, GBytes *expected)
{
  g_autoptr (GBytes) text = g_bytes_new (json, strlen (json));
  g_autoptr (GPtrArray) arguments = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GBytes) written = NULL;

  g_ptr_array_add (arguments, hbx_test_write ("edits.json", text));
  written = write_copy ("apply", path, arguments);
  if (expected != NULL)
    hbx_test_assert_same_bytes (written, expected);
  else
    g_assert_null (written);
}

void
hbx_route_assert_edited (HbxDocument *document, GBytes *expected)
{
  g_autoptr (GBytes) bytes = hbx_document_dup_bytes (document, NULL);

  if (expected != NULL) {
    hbx_test_assert_same_bytes (bytes, expected);
    hbx_document_undo (document);
  }
  g_assert_false (hbx_document_get_can_undo (document));
}

char *
hbx_route_build_array (guint count, guint index, const char *item)
{
  GString *text = g_string_new ("[");

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "," : "", i == index ? item : "{}");
  return g_string_free (g_string_append_c (text, ']'), FALSE);
}

int
hbx_route_find_number (const char *text, const char *word)
{
  const char *found = g_strrstr (text, word);

  return found != NULL ? (int) g_ascii_strtoll (found + strlen (word), NULL, 10) : -1;
}
