/* The file calls that no safe batch can do without, and nothing else: for each file named, a
 * flushed copy beside it, a labelled folder in "kept" with a link to the old file, and the rename.
 * It checks, parses and journals nothing. */
#include <fcntl.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define THREADS 8

static gboolean
put (const char *path, const char *data, gsize size, gboolean flush)
{
  int fd = open (path, O_WRONLY | O_CREAT, 0600);

  return write (fd, data, size) == (gssize) size && (!flush || fsync (fd) == 0) && close (fd) == 0;
}

static void
replace_cb (gpointer path, gpointer user_data)
{
  g_autofree char *temporary = g_strconcat (path, ".tmp", NULL);
  g_autofree char *folder = g_strdup_printf ("kept/%p", path);
  g_autofree char *label = g_build_filename (folder, "path", NULL);
  g_autofree char *version = g_build_filename (folder, "version", NULL);
  g_autofree char *data = NULL;
  gsize size;

  if (!g_file_get_contents (path, &data, &size, NULL) || !put (temporary, data, size, TRUE) ||
      g_mkdir (folder, 0700) != 0 || !put (label, path, strlen (path), FALSE) ||
      link (path, version) != 0 || g_rename (temporary, path) != 0)
    g_error ("%s was not replaced", (char *) path);
}

int
main (int argc, char **argv)
{
  GThreadPool *pool = g_thread_pool_new (replace_cb, NULL, THREADS, TRUE, NULL);

  g_mkdir ("kept", 0700);
  for (int i = 1; i < argc; i++)
    g_thread_pool_push (pool, argv[i], NULL);
  g_thread_pool_free (pool, FALSE, TRUE);
  return 0;
}
