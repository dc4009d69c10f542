#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "hbx-scan.h"
#include "hbx-test-meshes.h"
#include "hbx-test.h"

typedef struct {
  GCancellable *cancellable;
  guint cancel_at;
  int worked;
  guint delivered, next;
} Tally;

static gpointer
work_cb (const HbxInput *input, gpointer user_data)
{
  Tally *tally = user_data;

  /* A slow file lets the other threads run ahead as far as they may. */
  if (input->member % 700 == 0)
    g_usleep (2000);
  if (input->member == tally->cancel_at)
    g_cancellable_cancel (tally->cancellable);
  g_atomic_int_inc (&tally->worked);
  return GUINT_TO_POINTER (input->member);
}

static void
deliver_cb (const HbxInput *input, gpointer result, gpointer user_data)
{
  Tally *tally = user_data;

  g_assert_cmpuint (GPOINTER_TO_UINT (result), ==, input->member);
  g_assert_cmpuint (input->member, >=, tally->next);
  tally->next = input->member + 1;
  tally->delivered++;
}

static guint
count_delivered (guint count, guint cancel_at)
{
  g_autoptr (GArray) inputs = g_array_new (FALSE, FALSE, sizeof (HbxInput));
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Tally tally = { cancellable, cancel_at };

  for (guint i = 0; i < count; i++)
    g_array_append_vals (inputs, &(HbxInput){ .member = i }, 1);
  hbx_scan (inputs, work_cb, deliver_cb, cancellable, &tally);
  g_assert_cmpuint (tally.delivered, ==, tally.worked);
  return tally.delivered;
}

static void
test_order (void)
{
  static const guint counts[] = { 0, 1, 2, 17, 129, 5001 };

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++)
    g_assert_cmpuint (count_delivered (counts[i], G_MAXUINT), ==, counts[i]);
}

static void
test_cancel (void)
{
  g_assert_cmpuint (count_delivered (50000, 700), <, 5000);
}

/* The first file vanishes once it is listed, and the second shrinks once it is open. */
static gpointer
spoil_and_read_cb (const HbxInput *input, gpointer user_data)
{
  g_autoptr (HbxSource) source = NULL;
  g_autoptr (HbxMesh) mesh = NULL;
  GError *error = NULL;

  if (g_str_equal (input->relative, "a.nif"))
    g_assert_no_errno (g_remove (input->path));
  source = hbx_input_open (input, &error);
  if (g_str_equal (input->relative, "b.nif")) {
    int fd = g_open (input->path, O_WRONLY, 0);

    g_assert_no_errno (ftruncate (fd, 100));
    g_assert_true (g_close (fd, NULL));
  }
  if (source != NULL)
    mesh = hbx_mesh_read (source, &error);
  g_assert_true ((mesh == NULL) == (error != NULL));
  return error;
}

static void
log_cb (const HbxInput *input, gpointer result, gpointer log)
{
  g_autoptr (GError) error = result;

  g_string_append_printf (log, "%s: %s\n", input->relative,
                          error != NULL ? error->message : "read");
}

static void
test_files_change (void)
{
  g_autoptr (GBytes) bytes = hbx_test_build_round_hull (10);
  g_autofree char *first = hbx_test_write ("a.nif", bytes);
  g_autofree char *folder = g_path_get_dirname (first);
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (GArray) inputs = NULL;

  g_free (hbx_test_write ("b.nif", bytes));
  g_free (hbx_test_write ("c.nif", bytes));
  inputs = hbx_inputs_collect ((const char *[]){ folder, NULL }, NULL);
  hbx_scan (inputs, spoil_and_read_cb, log_cb, NULL, log);
  g_assert_cmpstr (log->str, ==,
                   "a.nif: cannot open the file: No such file or directory\n"
                   "b.nif: the file shrank while it was being read\n"
                   "c.nif: read\n");
}

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/scan/order", test_order);
  g_test_add_func ("/scan/cancel", test_cancel);
  g_test_add_func ("/scan/files-change", test_files_change);
  return g_test_run ();
}
