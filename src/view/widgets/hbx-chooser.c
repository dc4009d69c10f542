#include "hbx-chooser.h"

#include <glib/gi18n.h>

#include "hbx-choice-list.h"
#include "hbx-choice-view.h"
#include "hbx-object.h"
#include "hbx-template.h"
#include "hbx-widget.h"

#define MAX_BUTTON_DETAIL 10

struct _HbxChooser {
  GtkWidget parent_instance;

  GListModel *choices;
  gint64 min, max;
  gint64 value;
  gboolean mixed;
  const char *prompt; /* in place of "Mixed"; or NULL */
  gboolean swatches;

  GtkWidget *button;
  HbxChoiceView *current;
  GtkPopover *popover;
  GtkWidget *search;
  HbxChoiceList *matches;
};

G_DEFINE_FINAL_TYPE (HbxChooser, hbx_chooser, GTK_TYPE_WIDGET)

enum {
  PROP_SEARCHABLE = 1,
  PROP_SWATCHES,
  PROP_VALUE,
};

static guint picked_signal;

static HbxChoice *
find_choice (HbxChooser *self, gint64 value)
{
  for (guint i = 0; i < g_list_model_get_n_items (self->choices); i++)
    if (HBX_CHOICE (hbx_list_peek (self->choices, i))->value == value)
      return g_list_model_get_item (self->choices, i);
  return NULL;
}

static void
update_button (HbxChooser *self)
{
  g_autoptr (HbxChoice) choice =
      self->mixed
          ? hbx_choice_new (0, self->prompt != NULL ? self->prompt : _ ("Mixed"), NULL, NULL)
          : find_choice (self, self->value);
  g_autoptr (HbxChoice) shown = NULL;

  if (choice == NULL)
    choice = hbx_choice_new_unnamed (self->value, NULL);
  /* On the button, a long detail would take the room of the name. */
  shown = hbx_choice_new (choice->value, choice->label,
                          choice->detail != NULL &&
                                  g_utf8_strlen (choice->detail, -1) <= MAX_BUTTON_DETAIL
                              ? choice->detail
                              : NULL,
                          choice->colour);
  hbx_choice_view_set_choice (self->current, shown, self->swatches && !self->mixed);
  hbx_widget_set_accessible_name (self->button, choice->label);
  hbx_widget_set_style (self->current, "mixed", self->mixed && self->prompt == NULL);
}

void
hbx_chooser_set_choices (HbxChooser *self, GListModel *choices)
{
  g_set_object (&self->choices, choices);
  update_button (self);
}

void
hbx_chooser_set_game_choices (HbxChooser *self)
{
  g_autoptr (GListStore) games = g_list_store_new (HBX_TYPE_CHOICE);

  for (HbxGame game = 0; game < HBX_N_GAMES; game++)
    hbx_list_take (games, hbx_choice_new (game, hbx_game_get_title (game), NULL, NULL));
  hbx_chooser_set_choices (self, G_LIST_MODEL (games));
}

void
hbx_chooser_set_range (HbxChooser *self, gint64 min, gint64 max)
{
  self->min = min;
  self->max = max;
}

gint64
hbx_chooser_get_value (HbxChooser *self)
{
  return self->value;
}

void
hbx_chooser_set_value (HbxChooser *self, gint64 value)
{
  if (!self->mixed && self->value == value)
    return;
  self->mixed = FALSE;
  self->value = value;
  update_button (self);
}

void
hbx_chooser_set_mixed (HbxChooser *self)
{
  if (self->mixed)
    return;
  self->mixed = TRUE;
  update_button (self);
}

void
hbx_chooser_set_prompt (HbxChooser *self, const char *prompt)
{
  self->prompt = prompt;
  hbx_chooser_set_mixed (self);
}

/* The list */

static void
add_if_unlisted (HbxChooser *self, GPtrArray *candidates, gint64 value)
{
  g_autoptr (HbxChoice) listed = find_choice (self, value);

  if (listed == NULL)
    g_ptr_array_add (candidates, hbx_choice_new_unnamed (value, NULL));
}

/* The choices, then the current value and a typed number where no choice has them. */
static GPtrArray *
list_candidates (HbxChooser *self, const char *query)
{
  GPtrArray *candidates = g_ptr_array_new_with_free_func (g_object_unref);
  gint64 typed = 0;

  for (guint i = 0; i < g_list_model_get_n_items (self->choices); i++)
    g_ptr_array_add (candidates, g_list_model_get_item (self->choices, i));
  if (!self->mixed)
    add_if_unlisted (self, candidates, self->value);
  if (self->min < self->max && hbx_parse_integer (query, self->min, self->max, &typed, NULL) &&
      (self->mixed || typed != self->value))
    add_if_unlisted (self, candidates, typed);
  return candidates;
}

/* Without a search box the focus follows the highlight, so that a screen reader does too. */
static void
follow_highlight (HbxChooser *self)
{
  if (!gtk_widget_get_visible (self->search))
    hbx_choice_list_focus_highlight (self->matches);
}

static void
refill (HbxChooser *self)
{
  const char *query = gtk_editable_get_text (GTK_EDITABLE (self->search));
  g_autoptr (GPtrArray) candidates = list_candidates (self, query);

  hbx_choice_list_fill (self->matches, candidates, query, self->mixed ? NULL : &self->value,
                        self->swatches);
  hbx_choice_list_highlight_best (self->matches);
}

static void
picked_cb (HbxChooser *self, HbxChoice *choice)
{
  gtk_popover_popdown (self->popover);
  g_signal_emit (self, picked_signal, 0, choice->value);
}

static void
pick_highlighted (HbxChooser *self)
{
  hbx_choice_list_pick (self->matches);
}

static gboolean
key_pressed_cb (HbxChooser *self, guint key)
{
  if (hbx_choice_list_move (self->matches, key))
    follow_highlight (self);
  else if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter ||
           (key == GDK_KEY_space && !gtk_widget_get_visible (self->search)))
    pick_highlighted (self);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
toggled_cb (HbxChooser *self)
{
  gboolean open = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->button));

  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED, open, -1);
  if (!open) {
    gtk_popover_popdown (self->popover);
    return;
  }
  gtk_widget_set_size_request (GTK_WIDGET (self->popover), gtk_widget_get_width (GTK_WIDGET (self)),
                               -1);
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  refill (self);
  gtk_popover_popup (self->popover);
  /* Only now has the list a height to scroll within. */
  hbx_choice_list_highlight_best (self->matches);
  follow_highlight (self);
}

static void
closed_cb (HbxChooser *self)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->button), FALSE);
  gtk_widget_grab_focus (self->button);
}

/* The widget */

static gboolean
hbx_chooser_mnemonic_activate (GtkWidget *widget, gboolean cycling)
{
  HbxChooser *self = HBX_CHOOSER (widget);

  gtk_widget_grab_focus (self->button);
  if (!cycling)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->button), TRUE);
  return TRUE;
}

static gboolean
hbx_chooser_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (HBX_CHOOSER (widget)->button);
}

static void
hbx_chooser_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HbxChooser *self = HBX_CHOOSER (object);

  if (id == PROP_VALUE) {
    hbx_chooser_set_value (self, g_value_get_int64 (value));
  } else if (id == PROP_SWATCHES) {
    self->swatches = g_value_get_boolean (value);
    update_button (self);
  } else {
    gtk_widget_set_visible (self->search, g_value_get_boolean (value));
  }
}

static void
hbx_chooser_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), HBX_TYPE_CHOOSER);
  g_clear_object (&HBX_CHOOSER (object)->choices);
  G_OBJECT_CLASS (hbx_chooser_parent_class)->dispose (object);
}

static void
hbx_chooser_class_init (HbxChooserClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;

  object_class->set_property = hbx_chooser_set_property;
  object_class->dispose = hbx_chooser_dispose;
  widget_class->mnemonic_activate = hbx_chooser_mnemonic_activate;
  widget_class->grab_focus = hbx_chooser_grab_focus;

  g_object_class_install_property (object_class, PROP_SEARCHABLE,
                                   g_param_spec_boolean ("searchable", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_SWATCHES,
                                   g_param_spec_boolean ("swatches", NULL, NULL, FALSE, flags));
  g_object_class_install_property (
      object_class, PROP_VALUE,
      g_param_spec_int64 ("value", NULL, NULL, G_MININT64, G_MAXINT64, 0, flags));
  picked_signal = HBX_SIGNAL (klass, "picked", G_TYPE_INT64);

  gtk_widget_class_set_css_name (widget_class, "chooser");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_COMBO_BOX);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  HBX_TEMPLATE (klass, "hbx-chooser.ui", HBX_TYPE_CHOICE_LIST, HBX_TYPE_CHOICE_VIEW);
  HBX_TEMPLATE_CHILDREN (klass, HbxChooser, button, current, popover, search, matches);
  HBX_TEMPLATE_CALLBACKS (klass, toggled_cb, closed_cb, key_pressed_cb, picked_cb, refill,
                          pick_highlighted, gtk_popover_popdown);
}

static void
hbx_chooser_init (HbxChooser *self)
{
  self->choices = G_LIST_MODEL (g_list_store_new (HBX_TYPE_CHOICE));
  gtk_widget_init_template (GTK_WIDGET (self));
  update_button (self);
}
