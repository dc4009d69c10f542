/* A part of a page that shows one model for its whole life. A template binds the property "model"
 * to the parent's document or selection. The pane then follows that model's signal "changed". */
#pragma once

#include <gtk/gtk.h>

#define HBX_TYPE_PANE (hbx_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (HbxPane, hbx_pane, HBX, PANE, GtkBox)

struct _HbxPaneClass {
  GtkBoxClass parent_class;

  /* Where the instance's struct has a pointer for the model. */
  gsize model_offset;

  /* Optional. The model has come. The pane keeps it alive, and disconnects its own handlers from it
   * in the end. */
  void (*bind) (HbxPane *self, gpointer model);
  /* Optional. It is called after that, and after each change. */
  GCallback update;
};
