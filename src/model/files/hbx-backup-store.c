#include "hbx-backup-store.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "hbx-error.h"
#include "hbx-lock.h"
#include "hbx-ownership.h"
#include "hbx-platform.h"
#include "hbx-task.h"
#include "hbx-temporary.h"

/* For a version's folder, its label and its last block. */
#define OVERHEAD ((guint64) 12 * 1024)
#define USAGE_DIGITS 20
#define MAX_NAMED 3

struct _HbxBackupStore {
  char *root;
  char *folder, *pending; /* of the version that is not yet settled */
  guint64 pending_cost;
  guint64 usage; /* as last seen */

  guint64 wanted; /* the cost of all that was kept or planned here */
  guint n_wanted;
  gboolean told_too_much;
  GPtrArray *lost; /* the names of the files that lost their only version */
  guint64 lost_to; /* the budget that took them */
};

G_DEFINE_QUARK (hbx_backup_store_error, hbx_backup_store_error)

HbxBackupStore *
hbx_backup_store_new (void)
{
  HbxBackupStore self = { hbx_backups_dup_root (),
                          .lost = g_ptr_array_new_with_free_func (g_free) };

  return g_memdup2 (&self, sizeof self);
}

void
hbx_backup_store_free (HbxBackupStore *self)
{
  hbx_backup_store_settle (self, FALSE);
  g_ptr_array_unref (self->lost);
  g_free (self->root);
  g_free (self);
}

/* Counting */

static guint64
get_cost (const HbxBackup *version)
{
  return version->fingerprint.size + OVERHEAD;
}

/* The versions leave at least as much room on their disk as they take. */
static guint64
get_budget (HbxBackupStore *self, guint64 usage)
{
  return MIN (HBX_KEPT_BYTES, usage / 2 + hbx_temporary_get_room (self->root) / 2);
}

/* The order in which versions go. */
typedef enum {
  RANK_BETWEEN,
  RANK_NEWEST,
  RANK_OLDEST, /* By its turn, it is the only one. */
} Rank;

typedef struct {
  HbxBackup version;
  Rank rank;
} Ranked;

static void
clear_ranked (gpointer data)
{
  g_free (((Ranked *) data)->version.path);
}

static int
compare_ranked (gconstpointer first, gconstpointer second)
{
  const Ranked *a = first, *b = second;

  if (a->rank != b->rank)
    return (int) a->rank - (int) b->rank;
  return (a->version.replaced > b->version.replaced) - (a->version.replaced < b->version.replaced);
}

/* Every version as a Ranked, with the first to go first. */
static GArray *
list_all (HbxBackupStore *self, HbxBackupTotals *totals)
{
  g_autoptr (GPtrArray) folders = hbx_backups_list_folders ();
  GArray *all = hbx_array_new (sizeof (Ranked), clear_ranked);

  *totals = (HbxBackupTotals){ 0 };
  for (guint i = 0; i < folders->len; i++) {
    g_autoptr (GArray) versions = hbx_backups_list (folders->pdata[i]);

    totals->n_files += versions->len > 0;
    for (guint j = 0; j < versions->len; j++) {
      HbxBackup *version = &g_array_index (versions, HbxBackup, j);
      Rank rank = j == versions->len - 1 ? RANK_OLDEST : j == 0 ? RANK_NEWEST : RANK_BETWEEN;

      totals->size += get_cost (version);
      g_array_append_vals (all, &(Ranked){ *version, rank }, 1);
      version->path = NULL;
    }
  }
  totals->n_versions = all->len;
  totals->budget = get_budget (self, totals->size);
  g_array_sort (all, compare_ranked);
  return all;
}

static HbxBackupTotals
count_all (HbxBackupStore *self)
{
  HbxBackupTotals totals;

  g_array_unref (list_all (self, &totals));
  return totals;
}

static char *
dup_usage_path (HbxBackupStore *self)
{
  return g_build_filename (self->root, "usage", NULL);
}

/* Adds @change to the total that all processes share, and notes the sum. One that keeps the total
 * locked, as a suspended one may, is not waited for: its file is removed, and the total is counted
 * afresh. */
static void
add_usage (HbxBackupStore *self, gint64 change)
{
  g_autofree char *path = dup_usage_path (self);
  int fd = hbx_lock_briefly (path);
  char text[USAGE_DIGITS + 1] = "";
  guint64 usage;

  if (fd < 0 && errno == EAGAIN && g_unlink (path) == 0)
    fd = hbx_platform_lock_path (path);
  if (fd >= 0 && hbx_platform_read_at (fd, text, USAGE_DIGITS, 0) == USAGE_DIGITS &&
      g_ascii_string_to_unsigned (text, 10, 0, G_MAXINT64 / 2, &usage, NULL))
    self->usage = MAX ((gint64) usage + change, 0);
  else
    self->usage = count_all (self).size + MAX (change, 0);
  if (fd < 0)
    return;
  g_snprintf (text, sizeof text, "%0*" G_GUINT64_FORMAT, USAGE_DIGITS, self->usage);
  if (!hbx_platform_seek (fd, 0) || !hbx_platform_write_all (fd, text, USAGE_DIGITS))
    g_unlink (path);
  g_close (fd, NULL);
}

static void
forget_usage (HbxBackupStore *self)
{
  g_autofree char *path = dup_usage_path (self);

  g_unlink (path);
}

/* Keeping */

static void
discard (HbxBackupStore *self, const HbxBackup *version)
{
  if (g_unlink (version->path) == 0)
    add_usage (self, -(gint64) get_cost (version));
}

static gboolean
put_away (HbxBackupStore *self, const char *resolved, GError **error)
{
  g_autofree char *incoming = NULL;

  if (!hbx_backups_create (self->folder, resolved, error))
    return FALSE;
  /* A file with other names, as mod managers deploy them, could still be changed through those. */
  if (hbx_platform_stamp (resolved).n_names == 1 && hbx_platform_link (resolved, self->pending))
    return TRUE;
  incoming = g_build_filename (self->root, "incoming", NULL);
  g_mkdir (incoming, 0700);
  /* Another process may have just removed the folder, for being empty. */
  return hbx_backups_create (self->folder, resolved, error) &&
         hbx_temporary_copy (resolved, incoming, self->pending, error);
}

const char *
hbx_backup_store_keep (HbxBackupStore *self, const char *resolved, HbxFingerprint contents,
                       GError **error)
{
  g_autoptr (GArray) versions = NULL;
  g_autoptr (GError) cause = NULL;
  g_autofree char *name = NULL;
  gint64 now = g_get_real_time ();

  self->folder = hbx_backups_locate (resolved);
  versions = hbx_backups_list (self->folder);
  for (guint i = 0; i < versions->len; i++) {
    const HbxBackup *version = &g_array_index (versions, HbxBackup, i);

    /* The order must hold when the clock is set back. */
    now = MAX (now, version->replaced + 1);
    if (hbx_backup_is_live (version, resolved))
      discard (self, version);
  }
  self->pending = hbx_backups_name_version (self->folder, now, contents);
  self->pending_cost = contents.size + OVERHEAD;
  if (g_mkdir_with_parents (self->root, 0700) != 0) {
    hbx_fail_errno (&cause, errno, _ ("cannot make the folder"));
  } else {
    /* Counted first, so that a process that dies leaves the count too high and never too low. */
    add_usage (self, (gint64) self->pending_cost);
    if (put_away (self, resolved, &cause))
      return self->pending;
  }
  hbx_backup_store_settle (self, FALSE);
  name = g_filename_display_name (self->root);
  if (g_error_matches (cause, HBX_ERROR, HBX_ERROR_CHANGED))
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error (error, HBX_BACKUP_ERROR, 0, _ ("cannot keep the earlier version in %s: %s"), name,
                 cause->message);
  return NULL;
}

/* Making room */

static gboolean
evict (HbxBackupStore *self, const Ranked *each)
{
  g_autofree char *folder = g_path_get_dirname (each->version.path);

  if (g_unlink (each->version.path) != 0)
    return errno == ENOENT;
  if (each->rank == RANK_OLDEST) {
    g_ptr_array_add (self->lost, hbx_backups_dup_owner (folder));
    hbx_backups_remove_if_empty (folder);
  }
  return TRUE;
}

/* A rank is touched only if all before it were not enough. It then gives up an eighth more, which
 * spares a batch from counting every folder after each file. The file that was just saved keeps its
 * oldest and its newest. */
static void
enforce_budget (HbxBackupStore *self)
{
  HbxBackupTotals totals;
  g_autoptr (GArray) all = list_all (self, &totals);
  Rank reached = RANK_BETWEEN;
  gboolean over = totals.size > totals.budget;

  for (guint i = 0; over && i < all->len && totals.size > totals.budget / 8 * 7; i++) {
    const Ranked *each = &g_array_index (all, Ranked, i);

    if (each->rank > reached && totals.size <= totals.budget)
      break;
    reached = each->rank;
    if ((each->rank == RANK_BETWEEN || !g_str_has_prefix (each->version.path, self->folder)) &&
        evict (self, each))
      totals.size -= get_cost (&each->version);
  }
  if (reached == RANK_OLDEST)
    self->lost_to = totals.budget;
  forget_usage (self);
  add_usage (self, 0);
}

void
hbx_backup_store_settle (HbxBackupStore *self, gboolean replaced)
{
  if (self->pending == NULL)
    return;
  if (replaced) {
    g_autoptr (GArray) versions = hbx_backups_list (self->folder);

    for (guint i = HBX_KEPT_FOR_EACH_FILE - 1; i + 1 < versions->len; i++)
      discard (self, &g_array_index (versions, HbxBackup, i));
    if (self->usage > get_budget (self, self->usage))
      enforce_budget (self);
    hbx_backup_store_plan (self, self->pending_cost - OVERHEAD);
  } else {
    g_unlink (self->pending);
    hbx_backups_remove_if_empty (self->folder);
  }
  g_clear_pointer (&self->pending, g_free);
  g_clear_pointer (&self->folder, g_free);
}

/* Telling the user */

void
hbx_backup_store_plan (HbxBackupStore *self, guint64 size)
{
  self->wanted += size + OVERHEAD;
  self->n_wanted++;
}

static char *
format_size (guint64 size)
{
  return g_format_size_full (size, G_FORMAT_SIZE_IEC_UNITS);
}

static char *
describe_losses (HbxBackupStore *self)
{
  g_autofree char *budget = format_size (self->lost_to);
  g_autoptr (GString) names = g_string_new (NULL);
  guint count = self->lost->len;

  for (guint i = 0; i < MIN (count, MAX_NAMED); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", (char *) self->lost->pdata[i]);
  if (count > MAX_NAMED)
    g_string_append (names, ", …");
  return g_strdup_printf (
      ngettext ("Kept versions may take %s, so %u file lost its only earlier version: %s",
                "Kept versions may take %s, so %u files lost their only earlier version: %s",
                count),
      budget, count, names->str);
}

void
hbx_backup_store_take_warnings (HbxBackupStore *self, GPtrArray *warnings)
{
  if (self->n_wanted > 1 && !self->told_too_much) {
    guint64 budget;

    if (self->usage == 0)
      add_usage (self, 0);
    budget = get_budget (self, self->usage);
    self->told_too_much = self->wanted > budget;
    if (self->told_too_much) {
      g_autofree char *size = format_size (budget);

      g_ptr_array_add (
          warnings,
          g_strdup_printf (_ ("This batch does not fit the %s that kept versions may take, so some "
                              "of its files keep none. It can still be undone as a whole."),
                           size));
    }
  }
  if (self->lost->len > 0)
    g_ptr_array_add (warnings, describe_losses (self));
  g_ptr_array_set_size (self->lost, 0);
}

gboolean
hbx_backup_store_blame (GError **error, const char *folder)
{
  g_autoptr (HbxBackupStore) self = NULL;
  g_autofree char *name = NULL;
  g_autofree char *size = NULL;
  g_autofree char *cause = NULL;

  if (error == NULL || !g_error_matches (*error, G_FILE_ERROR, G_FILE_ERROR_NOSPC))
    return FALSE;
  self = hbx_backup_store_new ();
  if (hbx_platform_stamp (self->root).device == hbx_platform_stamp (folder).device)
    add_usage (self, 0);
  if (self->usage == 0)
    return FALSE;
  name = g_filename_display_name (self->root);
  size = format_size (self->usage);
  cause = (*error)->message;
  (*error)->message = g_strdup_printf (_ ("%s; kept versions take %s of that disk: empty them from "
                                          "the editor’s menu, or delete the folder %s"),
                                       cause, size, name);
  return FALSE;
}

static void
count_in_thread (GTask *task, gpointer object, gpointer empty, GCancellable *cancellable)
{
  g_autoptr (HbxBackupStore) self = hbx_backup_store_new ();
  HbxBackupTotals totals;
  g_autoptr (GArray) all = list_all (self, &totals);

  if (empty != NULL) {
    for (guint i = 0; i < all->len; i++)
      evict (self, &g_array_index (all, Ranked, i));
    forget_usage (self);
    totals = count_all (self);
  }
  g_task_return_pointer (task, g_memdup2 (&totals, sizeof totals), g_free);
}

void
hbx_backup_store_count_async (gboolean empty, GAsyncReadyCallback callback, gpointer user_data)
{
  hbx_task_run (NULL, NULL, count_in_thread, GINT_TO_POINTER (empty), NULL, callback, user_data);
}

HbxBackupTotals
hbx_backup_store_count_finish (GAsyncResult *result)
{
  g_autofree HbxBackupTotals *totals = g_task_propagate_pointer (G_TASK (result), NULL);

  return *totals;
}
