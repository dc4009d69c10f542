/* A dropdown over numbered choices. Name it with a label's mnemonic-widget or an accessible label.
 *
 * The properties "searchable" and "swatches" (both FALSE at first) add a search box, and a swatch
 * to each row and to the button.
 *
 * The property "value" is the number that is shown.
 *
 * The signal "picked" (gint64 value) is emitted only when the user picks, also when that is the
 * value already shown. The chooser does not change by itself: set its value from the model. */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_CHOOSER (hbx_chooser_get_type ())
G_DECLARE_FINAL_TYPE (HbxChooser, hbx_chooser, HBX, CHOOSER, GtkWidget)

/* HbxChoice, in the order to show them. Set it again after changing it. */
void hbx_chooser_set_choices (HbxChooser *self, GListModel *choices);
/* Every game, by its title. */
void hbx_chooser_set_game_choices (HbxChooser *self);
/* Lets the user pick any number in this range by typing it into the search box. */
void hbx_chooser_set_range (HbxChooser *self, gint64 min, gint64 max);

gint64 hbx_chooser_get_value (HbxChooser *self);
/* Ends the mixed state. A value that no choice has is shown and listed as unnamed. */
void hbx_chooser_set_value (HbxChooser *self, gint64 value);
/* Shows that there are several values, and ticks none. */
void hbx_chooser_set_mixed (HbxChooser *self);
/* For a chooser that runs a command and has no value: it shows @prompt, which is not copied. */
void hbx_chooser_set_prompt (HbxChooser *self, const char *prompt);
