#include "hbx-folder-filters.h"

#include <glib/gi18n.h>

#include "hbx-choice.h"
#include "hbx-chooser.h"
#include "hbx-object.h"
#include "hbx-swatch.h"
#include "hbx-template.h"
#include "hbx-widget.h"

typedef struct {
  GtkToggleButton *button;
  GtkLabel *count;
} Chip;

struct _HbxFolderFilters {
  GtkBox parent_instance;

  GtkEditable *search;
  HbxChooser *game;
  HbxChooser *problem;
  GtkFlowBox *layers;

  int layer_key;
  Chip chips[HBX_N_LAYER_KEYS]; /* made when first needed */
};

G_DEFINE_FINAL_TYPE (HbxFolderFilters, hbx_folder_filters, GTK_TYPE_BOX)

static guint changed_signal;

HbxQuery
hbx_folder_filters_get_query (HbxFolderFilters *self)
{
  return (HbxQuery){ gtk_editable_get_text (self->search), self->layer_key,
                     (int) hbx_chooser_get_value (self->game),
                     (int) hbx_chooser_get_value (self->problem) };
}

GtkWidget *
hbx_folder_filters_get_search (HbxFolderFilters *self)
{
  return GTK_WIDGET (self->search);
}

static void
changed_cb (HbxFolderFilters *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
picked_cb (HbxFolderFilters *self, gint64 value, HbxChooser *chooser)
{
  hbx_chooser_set_value (chooser, value);
  changed_cb (self);
}

static void
set_layer (HbxFolderFilters *self, int key)
{
  if (self->layer_key != HBX_QUERY_ANY)
    gtk_toggle_button_set_active (self->chips[self->layer_key].button, FALSE);
  self->layer_key = key;
  changed_cb (self);
}

void
hbx_folder_filters_clear (HbxFolderFilters *self)
{
  gtk_editable_set_text (self->search, "");
  hbx_chooser_set_value (self->game, HBX_QUERY_ANY);
  hbx_chooser_set_value (self->problem, HBX_QUERY_ANY);
  set_layer (self, HBX_QUERY_ANY);
}

static void
chip_clicked_cb (HbxFolderFilters *self, GtkToggleButton *button)
{
  int key = 0;

  while (self->chips[key].button != button)
    key++;
  set_layer (self, key == self->layer_key ? HBX_QUERY_ANY : key);
}

static void
add_chip (HbxFolderFilters *self, const GPtrArray *names, int key, int position)
{
  HbxGame game = key % HBX_N_GAMES;
  g_autofree char *name = hbx_layer_format (names, game, key / HBX_N_GAMES);
  HbxSwatch *swatch = g_object_new (HBX_TYPE_SWATCH, NULL);
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  Chip *chip = &self->chips[key];

  chip->count = g_object_new (GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 1.0, NULL);
  chip->button = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "tooltip-text",
                               _ ("Show only the bodies on this layer"), NULL);
  hbx_swatch_set_colour (swatch, hbx_layer_get_colour (game, key / HBX_N_GAMES));
  gtk_widget_add_css_class (GTK_WIDGET (chip->count), "heading");
  gtk_box_append (box, GTK_WIDGET (swatch));
  gtk_box_append (box, gtk_label_new (name));
  gtk_box_append (box, GTK_WIDGET (chip->count));
  hbx_widget_set_accessible_name (chip->button, name);
  g_signal_connect_object (chip->button, "clicked", G_CALLBACK (chip_clicked_cb), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_flow_box_insert (
      self->layers,
      g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", chip->button, "focusable", FALSE, NULL),
      position);
}

static void
show_layers (HbxFolderFilters *self, const HbxFolderListing *listing)
{
  for (int key = 0, position = 0; key < HBX_N_LAYER_KEYS; key++) {
    Chip *chip = &self->chips[key];
    char count[16];

    if (chip->button == NULL && listing->layers[key] > 0)
      add_chip (self, listing->layer_names, key, position);
    if (chip->button == NULL)
      continue;
    position++;
    g_snprintf (count, sizeof count, "%u", listing->layers[key]);
    gtk_label_set_text (chip->count, count);
    gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (chip->button)),
                            listing->layers[key] > 0 || key == self->layer_key);
  }
}

/* Lists the values that would leave some rows. */
static void
offer (HbxChooser *chooser, const char *any, const char *(*get_name) (int), const guint *counts,
       int n_values)
{
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);
  g_autoptr (HbxChoice) first = hbx_choice_new (HBX_QUERY_ANY, any, NULL, NULL);

  g_list_store_append (choices, first);
  for (int value = 0; value < n_values; value++) {
    g_autofree char *count = g_strdup_printf ("%u", counts[value]);
    g_autoptr (HbxChoice) choice = hbx_choice_new (value, get_name (value), count, NULL);
    gboolean general = get_name == hbx_mark_get_name && value >= HBX_N_RULES;

    if (counts[value] > 0 || general || value == hbx_chooser_get_value (chooser))
      g_list_store_insert (choices, general ? 1 : g_list_model_get_n_items (G_LIST_MODEL (choices)),
                           choice);
  }
  hbx_chooser_set_choices (chooser, G_LIST_MODEL (choices));
}

static const char *
get_game_title (int game)
{
  return hbx_game_get_title (game);
}

void
hbx_folder_filters_show_counts (HbxFolderFilters *self, const HbxFolderListing *listing)
{
  show_layers (self, listing);
  offer (self->game, _ ("All games"), get_game_title, listing->games, HBX_N_GAMES);
  offer (self->problem, _ ("All rows"), hbx_mark_get_name, listing->marks, HBX_N_MARKS);
}

static void
hbx_folder_filters_class_init (HbxFolderFiltersClass *klass)
{
  changed_signal = HBX_SIGNAL (klass, "changed");
  HBX_TEMPLATE (klass, "hbx-folder-filters.ui", HBX_TYPE_CHOOSER);
  HBX_TEMPLATE_CHILDREN (klass, HbxFolderFilters, search, game, problem, layers);
  HBX_TEMPLATE_CALLBACKS (klass, changed_cb, picked_cb);
}

static void
hbx_folder_filters_init (HbxFolderFilters *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->layer_key = HBX_QUERY_ANY;
  hbx_chooser_set_value (self->game, HBX_QUERY_ANY);
  hbx_chooser_set_value (self->problem, HBX_QUERY_ANY);
}
