#include "hbx-close-flow.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-save-flow.h"
#include "hbx-value-entry.h"

/* The window's data under this key is its one flow. */
#define FLOW_KEY "hbx-close-flow"

typedef struct {
  HbxWindow *window;
  HbxTab *only;         /* NULL when the whole window is to close */
  HbxTab *current;      /* the one being asked about or saved */
  GPtrArray *discarded; /* HbxTab */
} Flow;

enum {
  ANSWER_DISCARD,
  ANSWER_SAVE,
};

static void advance (Flow *flow);

static void
stop (Flow *flow)
{
  g_object_set_data (G_OBJECT (flow->window), FLOW_KEY, NULL);
  g_ptr_array_unref (flow->discarded);
  g_free (flow);
}

static void
saved_cb (gboolean saved, gpointer flow)
{
  if (saved)
    advance (flow);
  else
    stop (flow);
}

static void
answered_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (answer == ANSWER_SAVE) {
    hbx_save_flow_save (flow->current, saved_cb, flow);
  } else if (answer == ANSWER_DISCARD) {
    g_ptr_array_add (flow->discarded, flow->current);
    advance (flow);
  } else {
    stop (flow);
  }
}

static void
ask (Flow *flow)
{
  const HbxDialogButton buttons[] = {
    [ANSWER_DISCARD] = { _ ("_Discard"), HBX_BUTTON_DESTRUCTIVE },
    [ANSWER_SAVE] = { _ ("_Save"), HBX_BUTTON_SUGGESTED },
    { NULL },
  };
  g_autofree char *heading =
      g_strdup_printf (_ ("Save the changes to “%s”?"), hbx_tab_get_title (flow->current));

  hbx_window_select_tab (flow->window, flow->current);
  hbx_dialog_ask (GTK_WIDGET (flow->window), heading,
                  _ ("Changes that are not saved are lost when the file is closed."), buttons,
                  answered_cb, flow);
}

static void
refusal_answered_cb (int answer, gpointer user_data)
{
  Flow *flow = user_data;

  if (answer == HBX_DIALOG_CANCELLED) {
    stop (flow);
    return;
  }
  hbx_value_entry_revert_focused (GTK_WINDOW (flow->window));
  advance (flow);
}

static void
ask_about_refusal (Flow *flow)
{
  const HbxDialogButton buttons[] = { { _ ("_Drop It"), HBX_BUTTON_DESTRUCTIVE }, { NULL } };

  hbx_dialog_ask (GTK_WIDGET (flow->window), _ ("A typed value cannot be stored"),
                  _ ("Cancel to correct the marked field, or drop what you typed there and go on "
                     "closing."),
                  buttons, refusal_answered_cb, flow);
}

static void
earlier_save_ended_cb (HbxDocument *document, GParamSpec *pspec, gpointer flow)
{
  g_signal_handlers_disconnect_by_data (document, flow);
  saved_cb (!hbx_document_get_modified (document), flow);
}

static gboolean
is_busy (HbxTab *tab)
{
  return hbx_tab_get_page (tab) != NULL && hbx_page_get_busy (hbx_tab_get_page (tab));
}

static void
page_idle_cb (HbxPage *page, GParamSpec *pspec, gpointer flow)
{
  g_signal_handlers_disconnect_by_data (page, flow);
  /* The page has yet to tell the other tabs what it wrote. */
  g_idle_add_once ((GSourceOnceFunc) advance, flow);
}

static void
wait_for_page (Flow *flow)
{
  hbx_window_select_tab (flow->window, flow->current);
  g_signal_connect (hbx_tab_get_page (flow->current), "notify::busy", G_CALLBACK (page_idle_cb),
                    flow);
}

static HbxTab *
find_unsettled (Flow *flow)
{
  HbxTab *tab;

  for (int i = 0; (tab = hbx_window_get_tab (flow->window, i)) != NULL; i++)
    if ((flow->only == NULL || flow->only == tab) &&
        (hbx_tab_get_saving (tab) || is_busy (tab) ||
         (hbx_tab_get_modified (tab) && !g_ptr_array_find (flow->discarded, tab, NULL))))
      return tab;
  return NULL;
}

static void
close_now (Flow *flow)
{
  HbxWindow *window = flow->window;
  HbxTab *tab = flow->only;

  stop (flow);
  if (tab != NULL) {
    hbx_window_remove_tab (window, tab);
    return;
  }
  while ((tab = hbx_window_get_tab (window, 0)) != NULL)
    hbx_window_remove_tab (window, tab);
  gtk_window_destroy (GTK_WINDOW (window));
}

static void
advance (Flow *flow)
{
  gboolean closes_focus =
      flow->only == NULL || flow->only == hbx_window_get_current_tab (flow->window);

  /* At every step, since typing can go on during a slow save. */
  if (closes_focus && !hbx_value_entry_commit_focused (GTK_WINDOW (flow->window))) {
    ask_about_refusal (flow);
    return;
  }
  flow->current = find_unsettled (flow);
  if (flow->current == NULL)
    close_now (flow);
  else if (is_busy (flow->current))
    wait_for_page (flow);
  else if (hbx_tab_get_saving (flow->current))
    g_signal_connect (hbx_tab_get_document (flow->current), "notify::saving",
                      G_CALLBACK (earlier_save_ended_cb), flow);
  else
    ask (flow);
}

static void
start (HbxWindow *window, HbxTab *only)
{
  Flow *flow;

  if (g_object_get_data (G_OBJECT (window), FLOW_KEY) != NULL)
    return;
  flow = g_new (Flow, 1);
  *flow = (Flow){ window, only, NULL, g_ptr_array_new () };
  g_object_set_data (G_OBJECT (window), FLOW_KEY, flow);
  advance (flow);
}

void
hbx_close_flow_tab (HbxTab *tab)
{
  start (hbx_window_from_tab (tab), tab);
}

void
hbx_close_flow_window (HbxWindow *window)
{
  start (window, NULL);
}
