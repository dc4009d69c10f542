#include "hbx-json-flow.h"

#include "hbx-dialogs.h"
#include "hbx-error.h"
#include "hbx-json-import.h"
#include "hbx-window.h"

static void
written_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (HbxTab) tab = user_data;
  g_autoptr (GError) error = NULL;

  if (!hbx_document_export_finish (result, &error) && hbx_window_from_tab (tab) != NULL)
    hbx_dialog_show_error (GTK_WIDGET (tab), _ ("The JSON was not exported"), error->message);
  g_application_release (g_application_get_default ());
}

static void
target_chosen_cb (const char *path, gpointer user_data)
{
  g_autoptr (HbxTab) tab = user_data;

  if (path == NULL || hbx_window_from_tab (tab) == NULL)
    return;
  g_application_hold (g_application_get_default ());
  hbx_document_export_async (hbx_tab_get_document (tab), path, written_cb, g_object_ref (tab));
}

void
hbx_json_flow_export (HbxTab *tab)
{
  g_autofree char *name = g_strconcat (hbx_tab_get_title (tab), ".json", NULL);

  hbx_dialog_choose_target (GTK_WIDGET (tab), HBX_FILE_NONE, hbx_tab_get_origin (tab), name,
                            target_chosen_cb, g_object_ref (tab));
}

typedef struct {
  HbxTab *tab;
  char *path;
} Import;

static void
changed_cb (HbxDocument *document, gboolean *changed)
{
  *changed = TRUE;
}

static void
read_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Import *import = user_data;
  g_autoptr (HbxTab) tab = import->tab;
  g_autofree char *path = import->path;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxJsonListing) listing = hbx_json_listing_read_finish (result, &error);
  HbxDocument *document = hbx_tab_get_document (tab);
  gboolean changed = FALSE;

  if (hbx_window_from_tab (tab) == NULL)
    return;
  g_signal_connect (document, "changed", G_CALLBACK (changed_cb), &changed);
  if (listing == NULL || !hbx_json_import (listing, document, &error)) {
    hbx_fail_in_file (&error, path);
    hbx_dialog_show_error (GTK_WIDGET (tab), _ ("Nothing was imported"), error->message);
  } else if (!changed) {
    hbx_dialog_show_error (GTK_WIDGET (tab), _ ("Nothing to import"),
                           _ ("Every value in the JSON is the same as in this file."));
  }
  g_signal_handlers_disconnect_by_func (document, changed_cb, &changed);
}

static void
source_chosen_cb (const char *path, gpointer user_data)
{
  g_autoptr (HbxTab) tab = user_data;

  if (path != NULL && hbx_window_from_tab (tab) != NULL)
    hbx_json_listing_read_async (
        path, hbx_document_get_listed_path (hbx_tab_get_document (tab)), read_cb,
        g_memdup2 (&(Import){ g_object_ref (tab), g_strdup (path) }, sizeof (Import)));
}

void
hbx_json_flow_import (HbxTab *tab)
{
  hbx_dialog_choose_json (GTK_WIDGET (tab), hbx_tab_get_origin (tab), source_chosen_cb,
                          g_object_ref (tab));
}
