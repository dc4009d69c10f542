/* A widget that shows one field of whichever record or part it is aimed at.
 *
 * Properties: "key" (construct-only), the field's key; and "item", an HbxPluginItem or NULL. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-plugin-item.h"

#define HBX_TYPE_FIELD_VIEW (hbx_field_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (HbxFieldView, hbx_field_view, HBX, FIELD_VIEW, GtkWidget)

struct _HbxFieldViewClass {
  GtkWidgetClass parent_class;

  /* Shows the field of @item, which is NULL when there is nothing to show. */
  void (*refresh) (HbxFieldView *self, const HbxField *field, HbxPluginItem *item);
};

const HbxField *hbx_field_view_get_field (HbxFieldView *self);
HbxPluginItem *hbx_field_view_get_item (HbxFieldView *self);
void hbx_field_view_refresh (HbxFieldView *self);
/* Takes the focus if it can, and scrolls into sight once it has been laid out. */
void hbx_field_view_reveal (HbxFieldView *self);

/* The first view of @field at or below @widget, or NULL. */
HbxFieldView *hbx_field_view_find (GtkWidget *widget, const HbxField *field);
/* Aims every field view at or below @widget at @item, an HbxPluginItem or NULL. */
void hbx_field_view_aim_all (GtkWidget *widget, gpointer item);
