#include "hbx-reload-flow.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-open.h"
#include "hbx-window.h"

typedef struct {
  HbxTab *tab;
  HbxDocument *old;
  gboolean overtaken; /* by an edit or a save, which the reload would lose */
} Flow;

static void
fail (HbxTab *tab, const char *message)
{
  g_autofree char *heading = g_strdup_printf (_ ("“%s” was not reloaded"), hbx_tab_get_title (tab));

  hbx_dialog_show_error (GTK_WIDGET (tab), heading, message);
}

static void
overtaken_cb (Flow *flow)
{
  flow->overtaken = TRUE;
}

static void
replace (HbxTab *tab, HbxDocument *old, HbxDocument *document)
{
  hbx_document_set_text_choice (document, hbx_document_get_text_choice (old));
  hbx_tab_set_document (tab, document);
}

static void
loaded_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autofree Flow *flow = user_data;
  g_autoptr (HbxTab) tab = flow->tab;
  g_autoptr (HbxDocument) old = flow->old;
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxOpened) opened = hbx_opened_load_finish (result, &error);

  g_signal_handlers_disconnect_by_data (old, flow);
  if (hbx_window_from_tab (tab) == NULL || hbx_tab_get_document (tab) != old)
    return;
  if (opened == NULL)
    fail (tab, error->message);
  else if (opened->document == NULL || opened->archive != NULL)
    fail (tab, _ ("It is no longer a mesh or a plugin."));
  else if (flow->overtaken)
    fail (tab, _ ("It was edited or saved while it was being read."));
  else
    replace (tab, old, opened->document);
}

void
hbx_reload_flow_reload (HbxTab *tab)
{
  HbxDocument *old = hbx_tab_get_document (tab);
  Flow *flow;

  g_return_if_fail (old != NULL && hbx_document_get_path (old) != NULL);

  flow = g_new (Flow, 1);
  *flow = (Flow){ g_object_ref (tab), g_object_ref (old), hbx_document_get_saving (old) };
  g_signal_connect_swapped (old, "changed", G_CALLBACK (overtaken_cb), flow);
  g_signal_connect_swapped (old, "notify::saving", G_CALLBACK (overtaken_cb), flow);
  hbx_opened_load_async (hbx_document_get_path (old), NULL, hbx_document_get_chosen_game (old),
                         NULL, loaded_cb, flow);
}
