#include "hbx-scan.h"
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

int
main (int argc, char **argv)
{
  hbx_test_init (&argc, &argv);
  g_test_add_func ("/scan/order", test_order);
  g_test_add_func ("/scan/cancel", test_cancel);
  return g_test_run ();
}
