#include "hbx-field-model.h"

#include "hbx-body-fields.h"
#include "hbx-bptd-field.h"
#include "hbx-part-fields.h"

G_DEFINE_ABSTRACT_TYPE (HbxFieldModel, hbx_field_model, G_TYPE_OBJECT)

void
hbx_field_state_add (HbxFieldState *self, const HbxItem *item, const HbxField *field)
{
  HbxGame naming = hbx_item_get_naming (item, field);
  double number = 0;

  if (field->kind != HBX_FIELD_TEXT)
    hbx_item_get_number (item, field, &number);
  if (self->count++ > 0) {
    self->mixed |= number != self->number;
    self->naming = naming == self->naming ? naming : HBX_GAME_DETECT;
    return;
  }
  self->number = number;
  self->naming = naming;
  self->text = hbx_item_format (item, field);
  self->offered = self->text != NULL ||
                  (item->record != NULL && hbx_field_exists_in (field, item->context.format));
  if (item->record != NULL)
    hbx_field_check_editable (field, item->record, item->part, &self->locked);
}

void
hbx_field_state_clear (HbxFieldState *self)
{
  g_clear_pointer (&self->text, g_free);
  g_clear_error (&self->locked);
}

const HbxField *
hbx_field_model_find_field (const char *key)
{
  const HbxField *field = hbx_bptd_find_field (key);

  return field != NULL && field->label != NULL ? field : hbx_body_find_field (key);
}

void
hbx_field_model_read (HbxFieldModel *self, const HbxField *field, HbxFieldState *state)
{
  HBX_FIELD_MODEL_GET_CLASS (self)->read (self, field, state);
}

gboolean
hbx_field_model_set_text (HbxFieldModel *self, const HbxField *field, const char *text,
                          GError **error)
{
  g_autoptr (HbxEdit) edit = hbx_edit_new ();

  hbx_edit_add_typed (edit, field, text);
  return HBX_FIELD_MODEL_GET_CLASS (self)->write (self, field, edit, error);
}

gboolean
hbx_field_model_set_number (HbxFieldModel *self, const HbxField *field, double number,
                            GError **error)
{
  g_autofree char *text = hbx_field_format_number (field, number, HBX_GAME_DETECT);

  return hbx_field_model_set_text (self, field, text, error);
}

static const HbxField *
get_field (GObject *object, guint id)
{
  return HBX_FIELD_MODEL_GET_CLASS (object)->fields->pdata[id - 1];
}

static void
hbx_field_model_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_auto (HbxFieldState) state = { 0 };

  hbx_field_model_read (HBX_FIELD_MODEL (object), get_field (object, id), &state);
  if (G_VALUE_HOLDS_STRING (value))
    g_value_set_string (value, state.text);
  else if (G_VALUE_HOLDS_BOOLEAN (value))
    g_value_set_boolean (value, state.number != 0);
  else if (G_VALUE_HOLDS_INT (value))
    g_value_set_int (value, (int) state.number);
  else if (G_VALUE_HOLDS_UINT (value))
    g_value_set_uint (value, (guint) state.number);
  else
    g_value_set_double (value, state.number);
}

/* A refusal notifies, so that whatever is bound shows the old value again. */
static void
hbx_field_model_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HbxFieldModel *self = HBX_FIELD_MODEL (object);
  g_auto (GValue) number = G_VALUE_INIT;
  gboolean taken;

  g_value_init (&number, G_TYPE_DOUBLE);
  if (G_VALUE_HOLDS_STRING (value))
    taken =
        hbx_field_model_set_text (self, get_field (object, id), g_value_get_string (value), NULL);
  else
    taken = hbx_field_model_set_number (self, get_field (object, id),
                                        g_value_transform (value, &number)
                                            ? g_value_get_double (&number)
                                            : g_value_get_boolean (value),
                                        NULL);
  if (!taken)
    g_object_notify_by_pspec (object, pspec);
}

static GParamSpec *
describe_field (const HbxField *field)
{
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_EXPLICIT_NOTIFY |
                      (field->read_only == NULL ? G_PARAM_WRITABLE : 0);

  if (field->kind == HBX_FIELD_TEXT)
    return g_param_spec_string (field->key, NULL, NULL, NULL, flags);
  if (field->kind == HBX_FIELD_FLAG)
    return g_param_spec_boolean (field->key, NULL, NULL, FALSE, flags);
  if (field->kind == HBX_FIELD_FLOAT)
    return g_param_spec_double (field->key, NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, flags);
  if (field->max > G_MAXINT)
    return g_param_spec_uint (field->key, NULL, NULL, 0, field->max, 0, flags);
  return g_param_spec_int (field->key, NULL, NULL, field->min, field->max, 0, flags);
}

void
hbx_field_model_class_install (HbxFieldModelClass *klass, HbxFileKind kind, HbxFieldOwner first,
                               HbxFieldOwner last)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = hbx_field_model_get_property;
  object_class->set_property = hbx_field_model_set_property;
  klass->fields = g_ptr_array_new ();
  for (const HbxField *const *field = hbx_kind_get_fields (kind); *field != NULL; field++) {
    /* What has no label is in no form. */
    if ((*field)->label != NULL && (*field)->owner >= first && (*field)->owner <= last) {
      g_ptr_array_add (klass->fields, (gpointer) *field);
      g_object_class_install_property (object_class, klass->fields->len, describe_field (*field));
    }
  }
}

static void
hbx_field_model_class_init (HbxFieldModelClass *klass)
{
}

static void
hbx_field_model_init (HbxFieldModel *self)
{
}
