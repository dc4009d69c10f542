/* Cuts each seed at every length, alters each of its bytes, and replays what the fuzzers found. */
#include "hbx-parsers.h"
#include "hbx-test.h"

#define LARGE_SIZE 1500

typedef struct {
  const HbxParser *parser;
  char *path;
} Case;

static void
free_case (gpointer data)
{
  g_free (((Case *) data)->path);
  g_free (data);
}

/* Every altered file is read. Of a large one, which repeats itself, a quick run goes on to use
 * only one in so many. */
static gsize
get_stride (gsize size)
{
  return size > LARGE_SIZE && !g_test_slow () ? 17 : 1;
}

static void
test_sweep (gconstpointer user_data)
{
  static const guint8 flips[] = { 0xFF, 0x01, 0x80, 0x7F, 0x40 };
  const Case *self = user_data;
  gsize size;
  g_autofree guint8 *data = g_bytes_unref_to_data (hbx_test_read (self->path), &size);
  gsize stride = get_stride (size);
  /* A plugin may end after any group, and text wherever a value does. */
  gboolean may_end_early =
      g_strv_contains ((const char *[]){ "plugin", "json", "csv", NULL }, self->parser->name);

  g_assert_true (hbx_parser_run (self->parser, data, size, TRUE));
  for (gsize at = 0; at < size; at++) {
    guint8 flip = flips[at % G_N_ELEMENTS (flips)];

    if (hbx_parser_run (self->parser, data, at, TRUE) && !may_end_early)
      g_test_fail_printf ("accepted when cut to %" G_GSIZE_FORMAT " bytes", at);
    data[at] ^= flip;
    hbx_parser_run (self->parser, data, size, at % stride == 0);
    data[at] ^= flip;
  }
}

static void
test_replay (gconstpointer user_data)
{
  const Case *self = user_data;
  g_autoptr (GBytes) bytes = hbx_test_read (self->path);

  hbx_parser_run (self->parser, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), TRUE);
}

/* A case for each file in @parser's folder below @root, but not in folders within it. */
static guint
add_cases (GPtrArray *cases, const char *group, const char *root, const HbxParser *parser,
           GTestDataFunc test)
{
  g_autofree char *folder = g_build_filename (root, parser->name, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    g_autofree char *title = g_strjoin ("/", group, parser->name, name, NULL);
    g_autofree char *path = g_build_filename (folder, name, NULL);
    Case *each;

    if (g_file_test (path, G_FILE_TEST_IS_DIR))
      continue;
    each = g_new (Case, 1);
    *each = (Case){ parser, g_steal_pointer (&path) };
    g_ptr_array_add (cases, each);
    g_test_add_data_func (title, each, test);
    count++;
  }
  return count;
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) cases = g_ptr_array_new_with_free_func (free_case);

  hbx_test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 3);
  for (gsize i = 0; i < HBX_N_PARSERS; i++) {
    g_assert_cmpuint (add_cases (cases, "/sweep", argv[1], &hbx_parsers[i], test_sweep), >, 0);
    add_cases (cases, "/replay", argv[2], &hbx_parsers[i], test_replay);
  }
  return g_test_run ();
}
