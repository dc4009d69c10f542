#include "hbx-restore-flow.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-reload-flow.h"
#include "hbx-restore.h"

typedef struct {
  HbxTab *tab;
  char *path;
  GArray *versions;
  const HbxBackup *chosen;
} Flow;

static void
finish (Flow *flow)
{
  g_object_unref (flow->tab);
  g_free (flow->path);
  g_clear_pointer (&flow->versions, g_array_unref);
  g_free (flow);
  g_application_release (g_application_get_default ());
}

static gboolean
can_go_on (Flow *flow)
{
  return hbx_window_from_tab (flow->tab) != NULL && hbx_tab_get_document (flow->tab) != NULL &&
         !hbx_tab_get_saving (flow->tab) &&
         g_strcmp0 (hbx_tab_get_path (flow->tab), flow->path) == 0;
}

static void
restored_cb (GObject *document, GAsyncResult *result, gpointer user_data)
{
  Flow *flow = user_data;
  g_autoptr (GError) error = NULL;
  gboolean restored = hbx_restore_finish (HBX_DOCUMENT (document), result, &error);
  g_autofree char *heading =
      g_strdup_printf (_ ("“%s” was not restored"), hbx_tab_get_title (flow->tab));

  gtk_widget_set_sensitive (GTK_WIDGET (flow->tab), TRUE);
  if (hbx_window_from_tab (flow->tab) != NULL && restored) {
    hbx_window_files_written (hbx_window_from_tab (flow->tab),
                              (const char *[]){ flow->path, NULL });
    if (hbx_document_get_save_warning (HBX_DOCUMENT (document)) != NULL)
      hbx_dialog_tell (GTK_WIDGET (flow->tab), _ ("Earlier versions were removed"),
                       hbx_document_get_save_warning (HBX_DOCUMENT (document)), NULL, NULL, NULL);
    hbx_reload_flow_reload (flow->tab);
  } else if (hbx_window_from_tab (flow->tab) != NULL) {
    hbx_dialog_show_error (GTK_WIDGET (flow->tab), heading, error->message);
  }
  finish (flow);
}

static void
confirmed_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (answer == HBX_DIALOG_CANCELLED || !can_go_on (flow)) {
    finish (flow);
    return;
  }
  /* The reload would drop an edit made meanwhile. */
  gtk_widget_set_sensitive (GTK_WIDGET (flow->tab), FALSE);
  hbx_restore_async (hbx_tab_get_document (flow->tab), flow->chosen, restored_cb, flow);
}

static void
picked_cb (int answer, gpointer user_data)
{
  const HbxDialogButton buttons[] = { { _ ("_Discard and Restore"), HBX_BUTTON_DESTRUCTIVE },
                                      { NULL } };
  Flow *flow = user_data;
  g_autofree char *heading = NULL;

  if (answer != HBX_DIALOG_CANCELLED)
    flow->chosen = &g_array_index (flow->versions, HbxBackup, answer);
  if (flow->chosen == NULL || !can_go_on (flow) || !hbx_tab_get_modified (flow->tab)) {
    confirmed_cb (answer, flow);
    return;
  }
  heading = g_strdup_printf (_ ("“%s” has unsaved changes"), hbx_tab_get_title (flow->tab));
  hbx_dialog_ask (GTK_WIDGET (flow->tab), heading,
                  _ ("Restoring discards them. To keep them as a version, save first."), buttons,
                  confirmed_cb, flow);
}

static char *
describe (const HbxBackup *version)
{
  g_autofree char *date = hbx_text_format_time (version->replaced);
  g_autofree char *size = g_format_size (version->fingerprint.size);

  /* Translators: a date, and the size of a file. */
  return g_strdup_printf (_ ("Replaced %s (%s)"), date, size);
}

static void
offer (Flow *flow)
{
  g_autoptr (GPtrArray) options = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  g_autofree char *body = g_strdup_printf (_ ("Each is “%s” as it was before a save, the newest "
                                              "first. What the file holds now is kept too."),
                                           hbx_tab_get_title (flow->tab));

  for (guint i = 0; i < flow->versions->len; i++)
    g_ptr_array_add (options, describe (&g_array_index (flow->versions, HbxBackup, i)));
  hbx_dialog_pick (GTK_WIDGET (flow->tab), _ ("Restore Earlier Version"), body,
                   (const char *const *) options->pdata, _ ("_Restore"), picked_cb, flow);
}

static void
listed_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  Flow *flow = user_data;

  flow->versions = hbx_restore_list_finish (result);
  if (can_go_on (flow) && flow->versions->len > 0) {
    offer (flow);
    return;
  }
  if (can_go_on (flow))
    hbx_dialog_show_error (GTK_WIDGET (flow->tab), _ ("No earlier version of this file is kept"),
                           _ ("Hitbox keeps one each time it saves over a file."));
  finish (flow);
}

void
hbx_restore_flow_choose (HbxTab *tab)
{
  Flow *flow = g_new (Flow, 1);

  *flow = (Flow){ g_object_ref (tab), g_strdup (hbx_tab_get_path (tab)) };
  g_application_hold (g_application_get_default ());
  hbx_restore_list_async (flow->path, listed_cb, flow);
}

/* All kept versions. Each step has the window as a GWeakRef, and passes that on or frees it. */

static void counted_cb (GObject *source, GAsyncResult *result, gpointer user_data);

static void
free_weak (GWeakRef *window)
{
  g_weak_ref_clear (window);
  g_free (window);
}

static void
store_answered_cb (int answer, gpointer window)
{
  if (answer == HBX_DIALOG_CANCELLED)
    free_weak (window);
  else
    hbx_backup_store_count_async (TRUE, counted_cb, window);
}

static char *
describe_store (HbxBackupTotals totals)
{
  g_autofree char *root = hbx_backups_dup_root ();
  g_autofree char *folder = g_filename_display_name (root);
  g_autofree char *size = g_format_size_full (totals.size, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *budget = g_format_size_full (totals.budget, G_FORMAT_SIZE_IEC_UNITS);
  g_autofree char *files =
      g_strdup_printf (ngettext ("%u file", "%u files", totals.n_files), totals.n_files);
  g_autofree char *count = g_strdup_printf (
      ngettext ("%u earlier version of %s takes %s, out of %s.",
                "%u earlier versions of %s take %s, out of %s.", totals.n_versions),
      totals.n_versions, files, size, budget);

  if (totals.n_versions == 0)
    return g_strconcat (_ ("No earlier version is kept."), "\n\n", folder, NULL);
  return g_strconcat (count, " ",
                      _ ("Once they are removed, none can be restored. The last batch can still be "
                         "undone."),
                      "\n\n", folder, NULL);
}

static void
counted_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  const HbxDialogButton buttons[] = { { _ ("_Remove All"), HBX_BUTTON_DESTRUCTIVE }, { NULL } };
  HbxBackupTotals totals = hbx_backup_store_count_finish (result);
  g_autoptr (GtkWidget) window = g_weak_ref_get (user_data);
  g_autofree char *body = describe_store (totals);

  if (window != NULL)
    hbx_dialog_tell (window, _ ("Kept Versions"), body, totals.n_versions > 0 ? buttons : NULL,
                     store_answered_cb, user_data);
  else
    free_weak (user_data);
}

void
hbx_restore_flow_show_store (HbxWindow *window)
{
  GWeakRef *weak = g_new (GWeakRef, 1);

  g_weak_ref_init (weak, window);
  hbx_backup_store_count_async (FALSE, counted_cb, weak);
}
