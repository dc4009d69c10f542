#include "hbx-scan.h"

/* Each thread holds a whole file, so their number also bounds the memory. */
#define MAX_THREADS 32
/* Files are handed out in batches, so that threads seldom meet at the lock. */
#define MAX_BATCH 16
#define BATCHES_FOR_A_THREAD 4

typedef struct {
  gboolean done;
  guint count;
  gpointer results[MAX_BATCH];
} Batch;

typedef struct {
  const GArray *inputs;
  HbxScanWorkFunc work;
  HbxScanDeliverFunc deliver;
  GCancellable *cancellable;
  gpointer user_data;
  guint batch_size, n_batches, ring_size;

  GMutex mutex;
  GCond room;
  Batch *ring;
  guint claimed, delivered;
  gboolean delivering;
} Scan;

static const HbxInput *
get_input (Scan *scan, guint batch, guint index)
{
  return &g_array_index (scan->inputs, HbxInput, batch * scan->batch_size + index);
}

static void
work_on (Scan *scan, guint number)
{
  Batch *batch = &scan->ring[number % scan->ring_size];
  guint count = MIN (scan->batch_size, scan->inputs->len - number * scan->batch_size);

  for (batch->count = 0; batch->count < count && !g_cancellable_is_cancelled (scan->cancellable);
       batch->count++)
    batch->results[batch->count] =
        scan->work (get_input (scan, number, batch->count), scan->user_data);
}

/* Called and left with the lock held. */
static void
deliver_ready (Scan *scan)
{
  while (!scan->delivering && scan->ring[scan->delivered % scan->ring_size].done) {
    guint number = scan->delivered;
    Batch *batch = &scan->ring[number % scan->ring_size];

    scan->delivering = TRUE;
    g_mutex_unlock (&scan->mutex);
    for (guint i = 0; i < batch->count; i++)
      scan->deliver (get_input (scan, number, i), batch->results[i], scan->user_data);
    g_mutex_lock (&scan->mutex);
    scan->delivering = batch->done = FALSE;
    scan->delivered++;
    g_cond_broadcast (&scan->room);
  }
}

static gpointer
scan_thread (gpointer data)
{
  Scan *scan = data;

  g_mutex_lock (&scan->mutex);
  while (scan->claimed < scan->n_batches && !g_cancellable_is_cancelled (scan->cancellable)) {
    guint number = scan->claimed;

    if (number - scan->delivered == scan->ring_size) {
      g_cond_wait (&scan->room, &scan->mutex);
      continue;
    }
    scan->claimed++;
    g_mutex_unlock (&scan->mutex);
    work_on (scan, number);
    g_mutex_lock (&scan->mutex);
    scan->ring[number % scan->ring_size].done = TRUE;
    deliver_ready (scan);
  }
  g_mutex_unlock (&scan->mutex);
  return NULL;
}

void
hbx_scan (const GArray *inputs, HbxScanWorkFunc work, HbxScanDeliverFunc deliver,
          GCancellable *cancellable, gpointer user_data)
{
  guint n_threads = CLAMP (MIN (g_get_num_processors (), inputs->len), 1, MAX_THREADS);
  Scan scan = { inputs, work, deliver, cancellable, user_data };
  GThread *threads[MAX_THREADS] = { NULL };

  scan.ring_size = n_threads * BATCHES_FOR_A_THREAD;
  scan.batch_size = CLAMP (inputs->len / scan.ring_size, 1, MAX_BATCH);
  scan.n_batches = (inputs->len + scan.batch_size - 1) / scan.batch_size;
  scan.ring = g_new0 (Batch, scan.ring_size);
  g_mutex_init (&scan.mutex);
  g_cond_init (&scan.room);

  /* The caller is one of them, so the work gets done even if no other can be started. */
  for (guint i = 1; i < n_threads; i++)
    threads[i] = g_thread_try_new ("scan", scan_thread, &scan, NULL);
  scan_thread (&scan);
  for (guint i = 1; i < n_threads; i++)
    if (threads[i] != NULL)
      g_thread_join (threads[i]);

  g_cond_clear (&scan.room);
  g_mutex_clear (&scan.mutex);
  g_free (scan.ring);
}
