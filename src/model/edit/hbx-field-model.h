/* What a form binds to: an object whose properties are fields, each named by its key.
 *
 * A property is a string (NULL when absent), a boolean, an int, a double, or a uint for a form ID
 * or a whole filter. Of several items it has the first's value. It notifies when the field may read
 * differently. Writing one is an edit; where the reason for a refusal matters, use the setters. */
#pragma once

#include "hbx-edit.h"

/* How a field stands in all of a model's items. */
typedef struct {
  guint count;      /* of the items; with none, the rest is empty */
  gboolean offered; /* The first has the field, or its game allows it. */
  gboolean mixed;   /* They differ. */
  double number;
  char *text;     /* as hbx_item_format() gives it */
  HbxGame naming; /* as hbx_item_get_naming() gives it, if they all agree */
  GError *locked; /* why it cannot be edited, or NULL */
} HbxFieldState;

void hbx_field_state_add (HbxFieldState *self, const HbxItem *item, const HbxField *field);
void hbx_field_state_clear (HbxFieldState *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (HbxFieldState, hbx_field_state_clear)

#define HBX_TYPE_FIELD_MODEL (hbx_field_model_get_type ())
G_DECLARE_DERIVABLE_TYPE (HbxFieldModel, hbx_field_model, HBX, FIELD_MODEL, GObject)

struct _HbxFieldModelClass {
  GObjectClass parent_class;

  GPtrArray *fields; /* HbxField, by property ID minus 1 */

  /* @state starts as all zeros. */
  void (*read) (HbxFieldModel *self, const HbxField *field, HbxFieldState *state);
  /* @edit sets @field and nothing else. */
  gboolean (*write) (HbxFieldModel *self, const HbxField *field, const HbxEdit *edit,
                     GError **error);
};

/* Gives a subclass a property for each field of @kind whose owner is from @first to @last. */
void hbx_field_model_class_install (HbxFieldModelClass *klass, HbxFileKind kind,
                                    HbxFieldOwner first, HbxFieldOwner last);

/* The field of either kind of file that has a property called @key, or NULL. */
const HbxField *hbx_field_model_find_field (const char *key);

/* @state must be all zeros. */
void hbx_field_model_read (HbxFieldModel *self, const HbxField *field, HbxFieldState *state);
/* Each is one undo step, or none if nothing changed. A @text of NULL removes the field, and
 * hbx_edit_add_typed() says what else it may be. */
gboolean hbx_field_model_set_text (HbxFieldModel *self, const HbxField *field, const char *text,
                                   GError **error) G_GNUC_WARN_UNUSED_RESULT;
gboolean hbx_field_model_set_number (HbxFieldModel *self, const HbxField *field, double number,
                                     GError **error) G_GNUC_WARN_UNUSED_RESULT;
