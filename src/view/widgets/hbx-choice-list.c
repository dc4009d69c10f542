#include "hbx-choice-list.h"

#include "hbx-choice-view.h"
#include "hbx-object.h"
#include "hbx-rows.h"
#include "hbx-template.h"

#define ROWS_IN_A_PAGE 10

struct _HbxChoiceList {
  GtkBox parent_instance;

  gint64 current;
  gboolean has_current;
  gboolean swatches;
  guint best;

  GtkWidget *scroller;
  GtkWidget *list;
  GtkSingleSelection *highlight;
  GListStore *shown;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxChoiceList, hbx_choice_list, GTK_TYPE_BOX)

static guint picked_signal;

static gboolean
is_current (HbxChoiceList *self, HbxChoice *choice)
{
  return self->has_current && choice->value == self->current;
}

guint
hbx_choice_list_fill (HbxChoiceList *self, const GPtrArray *choices, const char *query,
                      const gint64 *current, gboolean swatches)
{
  g_autoptr (GPtrArray) matches = g_ptr_array_new ();
  HbxMatch best = HBX_MATCH_NONE;

  self->has_current = current != NULL;
  self->current = current != NULL ? *current : 0;
  self->swatches = swatches;
  for (guint i = 0; i < choices->len; i++) {
    HbxChoice *choice = choices->pdata[i];
    HbxMatch match = *query != '\0' ? hbx_choice_match (choice, query) : HBX_MATCH_INSIDE;

    if (match == HBX_MATCH_NONE)
      continue;
    if (match > best || (*query == '\0' && is_current (self, choice))) {
      best = match;
      self->best = matches->len;
    }
    g_ptr_array_add (matches, choice);
  }
  /* In two steps, so that every row is bound again and gets its tick right. */
  g_list_store_remove_all (self->shown);
  g_list_store_splice (self->shown, 0, 0, matches->pdata, matches->len);
  gtk_widget_set_visible (self->scroller, matches->len > 0);
  return matches->len;
}

/* A list that has never been laid out cannot scroll. */
static gboolean
scroll_tick_cb (GtkWidget *list, GdkFrameClock *clock, gpointer highlight)
{
  guint position = gtk_single_selection_get_selected (highlight);

  if (gtk_widget_get_mapped (list) && gtk_widget_get_height (list) == 0)
    return G_SOURCE_CONTINUE;
  if (position != GTK_INVALID_LIST_POSITION)
    hbx_rows_scroll_to (list, position);
  return G_SOURCE_REMOVE;
}

static void
highlight (HbxChoiceList *self, gint64 position)
{
  gint64 last = (gint64) g_list_model_get_n_items (G_LIST_MODEL (self->shown)) - 1;
  guint clamped = (guint) CLAMP (position, 0, last);

  if (last < 0)
    return;
  gtk_single_selection_set_selected (self->highlight, clamped);
  hbx_rows_scroll_to (self->list, clamped);
  if (gtk_widget_get_height (self->list) == 0)
    gtk_widget_add_tick_callback (self->list, scroll_tick_cb, self->highlight, NULL);
}

void
hbx_choice_list_highlight_best (HbxChoiceList *self)
{
  highlight (self, self->best);
}

static int
get_step (guint key)
{
  if (key == GDK_KEY_Up || key == GDK_KEY_KP_Up)
    return -1;
  if (key == GDK_KEY_Down || key == GDK_KEY_KP_Down)
    return 1;
  if (key == GDK_KEY_Page_Up || key == GDK_KEY_KP_Page_Up)
    return -ROWS_IN_A_PAGE;
  return key == GDK_KEY_Page_Down || key == GDK_KEY_KP_Page_Down ? ROWS_IN_A_PAGE : 0;
}

gboolean
hbx_choice_list_move (HbxChoiceList *self, guint key)
{
  gint64 position = gtk_single_selection_get_selected (self->highlight);
  int step = get_step (key);

  if (step != 0)
    highlight (self, position == GTK_INVALID_LIST_POSITION ? self->best : position + step);
  return step != 0;
}

void
hbx_choice_list_focus_highlight (HbxChoiceList *self)
{
  for (GtkWidget *row = gtk_widget_get_first_child (self->list); row != NULL;
       row = gtk_widget_get_next_sibling (row)) {
    if ((gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED) != 0)
      gtk_widget_grab_focus (row);
  }
}

static gboolean
pick (HbxChoiceList *self, HbxChoice *choice)
{
  if (choice != NULL)
    g_signal_emit (self, picked_signal, 0, choice);
  return choice != NULL;
}

gboolean
hbx_choice_list_pick (HbxChoiceList *self)
{
  return pick (self, gtk_single_selection_get_selected_item (self->highlight));
}

/* Not the list's own single-click mode, in which a resting pointer takes the highlight. */
static void
row_released_cb (HbxChoiceList *self, int n_press, double x, double y, GtkGesture *gesture)
{
  GtkWidget *view = gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture));

  if (gtk_widget_contains (view, x, y))
    pick (self, hbx_choice_view_get_choice (HBX_CHOICE_VIEW (view)));
}

/* Or else the row would take the focus from the text that is being typed. */
static void
row_pressed_cb (GtkGesture *gesture)
{
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
setup_row_cb (HbxChoiceList *self, GtkListItem *item)
{
  GtkWidget *view = g_object_new (HBX_TYPE_CHOICE_VIEW, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect (click, "pressed", G_CALLBACK (row_pressed_cb), NULL);
  g_signal_connect_swapped (click, "released", G_CALLBACK (row_released_cb), self);
  gtk_widget_add_controller (view, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, view);
}

static void
bind_row_cb (HbxChoiceList *self, GtkListItem *item)
{
  HbxChoiceView *view = HBX_CHOICE_VIEW (gtk_list_item_get_child (item));
  HbxChoice *choice = gtk_list_item_get_item (item);

  hbx_choice_view_set_choice (view, choice, self->swatches);
  hbx_choice_view_set_ticked (view, is_current (self, choice));
}

static void
hbx_choice_list_class_init (HbxChoiceListClass *klass)
{
  picked_signal = HBX_SIGNAL (klass, "picked", HBX_TYPE_CHOICE);
  HBX_TEMPLATE (klass, "hbx-choice-list.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxChoiceList, scroller, list, highlight, shown);
  HBX_TEMPLATE_CALLBACKS (klass, setup_row_cb, bind_row_cb);
}
