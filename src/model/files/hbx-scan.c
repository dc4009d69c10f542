#include "hbx-scan.h"

#include "hbx-platform.h"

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
  const HbxInput *inputs;
  guint count;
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
  return &scan->inputs[batch * scan->batch_size + index];
}

/* While the files are not in the cache, the disk is asked for a whole batch at once. A plugin is
 * only read in part. */
static void
work_on (Scan *scan, guint number, guint64 *disk_reads)
{
  Batch *batch = &scan->ring[number % scan->ring_size];
  guint count = MIN (scan->batch_size, scan->count - number * scan->batch_size);
  guint64 before = *disk_reads;

  *disk_reads = hbx_platform_count_disk_reads ();
  for (guint i = 0; *disk_reads != before && i < count; i++) {
    const HbxInput *input = get_input (scan, number, i);

    if (input->archive == NULL && hbx_file_kind_from_name (input->path) == HBX_FILE_MESH)
      hbx_platform_prefetch (input->path);
  }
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
  guint64 disk_reads = hbx_platform_count_disk_reads ();

  g_mutex_lock (&scan->mutex);
  while (scan->claimed < scan->n_batches && !g_cancellable_is_cancelled (scan->cancellable)) {
    guint number = scan->claimed;

    if (number - scan->delivered == scan->ring_size) {
      g_cond_wait (&scan->room, &scan->mutex);
      continue;
    }
    scan->claimed++;
    g_mutex_unlock (&scan->mutex);
    work_on (scan, number, &disk_reads);
    g_mutex_lock (&scan->mutex);
    scan->ring[number % scan->ring_size].done = TRUE;
    deliver_ready (scan);
  }
  g_mutex_unlock (&scan->mutex);
  return NULL;
}

void
hbx_scan_some (const HbxInput *inputs, guint count, HbxScanWorkFunc work,
               HbxScanDeliverFunc deliver, GCancellable *cancellable, gpointer user_data)
{
  guint n_threads = CLAMP (MIN (g_get_num_processors (), count), 1, MAX_THREADS);
  Scan scan = { inputs, count, work, deliver, cancellable, user_data };
  GThread *threads[MAX_THREADS] = { NULL };

  scan.ring_size = n_threads * BATCHES_FOR_A_THREAD;
  scan.batch_size = CLAMP (count / scan.ring_size, 1, MAX_BATCH);
  scan.n_batches = (count + scan.batch_size - 1) / scan.batch_size;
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

void
hbx_scan (const GArray *inputs, HbxScanWorkFunc work, HbxScanDeliverFunc deliver,
          GCancellable *cancellable, gpointer user_data)
{
  hbx_scan_some ((const HbxInput *) inputs->data, inputs->len, work, deliver, cancellable,
                 user_data);
}
