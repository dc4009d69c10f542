/* A widget that is bound to one field of a model.
 *
 * Properties: "key" (construct-only), the field's key; and "model", an HbxFieldModel or NULL. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-field-model.h"

#define HBX_TYPE_FIELD_VIEW (hbx_field_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (HbxFieldView, hbx_field_view, HBX, FIELD_VIEW, GtkWidget)

struct _HbxFieldViewClass {
  GtkWidgetClass parent_class;

  /* The child that shows the value, and the name of the property that takes it. */
  GObject *(*get_target) (HbxFieldView *self, const char **property);
  /* Shows what there is to say around the value, and puts that into @value. FALSE leaves the
   * property alone. */
  gboolean (*show) (HbxFieldView *self, const HbxFieldState *state, GValue *value);
};

const HbxField *hbx_field_view_get_field (HbxFieldView *self);
HbxFieldModel *hbx_field_view_get_model (HbxFieldView *self);
/* Shows the model's value again, dropping any typing. */
void hbx_field_view_refresh (HbxFieldView *self);

/* Takes the focus if it can, and scrolls into sight once it has been laid out. */
void hbx_field_view_reveal (HbxFieldView *self);

/* The first view of @field at or below @widget, or NULL. */
HbxFieldView *hbx_field_view_find (GtkWidget *widget, const HbxField *field);
/* Gives @model, an HbxFieldModel or NULL, to every field view at or below @widget. */
void hbx_field_view_aim_all (GtkWidget *widget, gpointer model);
