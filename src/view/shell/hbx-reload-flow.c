#include "hbx-reload-flow.h"

#include <glib/gi18n.h>

#include "hbx-carry.h"
#include "hbx-dialogs.h"
#include "hbx-open.h"
#include "hbx-setup-flow.h"

typedef struct {
  HbxTab *tab;
  HbxDocument *old;
  gboolean overtaken; /* by an edit or a save, which the reload would lose */
  gboolean carries;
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

void
hbx_reload_flow_show_notes (GtkWidget *parent, GPtrArray *notes)
{
  g_autofree char *text = notes->len > 0 ? g_strjoinv ("\n", (GStrv) notes->pdata) : NULL;

  if (text != NULL)
    hbx_dialog_show_list (parent, _ ("Check These Records"), text, NULL, NULL, NULL);
}

static void
replace (HbxTab *tab, HbxDocument *old, HbxDocument *document, gboolean carries)
{
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  HbxOpenSetup *setup =
      hbx_workspace_find_setup (hbx_host_get_workspace (GTK_WIDGET (tab)), hbx_tab_get_path (tab));
  gboolean is_patch = hbx_tab_get_setup (tab) != NULL;
  g_autoptr (GError) error = NULL;

  hbx_document_set_text_choice (document, hbx_document_get_text_choice (old));
  if ((carries || is_patch) && !HBX_IS_PLUGIN_DOCUMENT (document)) {
    fail (tab, _ ("It is no longer a plugin."));
  } else if (carries && !hbx_carry_to_file (HBX_PLUGIN_DOCUMENT (old),
                                            HBX_PLUGIN_DOCUMENT (document), notes, &error)) {
    fail (tab, error->message);
  } else if (is_patch) {
    hbx_setup_flow_replace_patch (tab, HBX_PLUGIN_DOCUMENT (document));
  } else {
    if (setup != NULL)
      hbx_open_setup_adopt (setup, document);
    hbx_tab_set_document (tab, document);
    hbx_reload_flow_show_notes (GTK_WIDGET (tab), notes);
  }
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
    replace (tab, old, opened->document, flow->carries);
}

static void
start (HbxTab *tab, gboolean carries)
{
  HbxDocument *old = hbx_tab_get_document (tab);
  Flow *flow;

  g_return_if_fail (old != NULL && hbx_document_get_path (old) != NULL);

  flow = g_new (Flow, 1);
  *flow = (Flow){ g_object_ref (tab), g_object_ref (old), hbx_document_get_saving (old), carries };
  g_signal_connect_swapped (old, "changed", G_CALLBACK (overtaken_cb), flow);
  g_signal_connect_swapped (old, "notify::saving", G_CALLBACK (overtaken_cb), flow);
  hbx_opened_load_async (hbx_document_get_path (old), NULL, hbx_document_get_chosen_game (old),
                         NULL, loaded_cb, flow);
}

void
hbx_reload_flow_reload (HbxTab *tab)
{
  start (tab, FALSE);
}

void
hbx_reload_flow_carry (HbxTab *tab)
{
  start (tab, TRUE);
}
