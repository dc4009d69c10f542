#include "hbx-plugin-item.h"

#include "hbx-plugin-private.h"

#include <glib/gi18n.h>

#include "hbx-error.h"

typedef struct {
  HbxPluginRecord *record;
  int part;
} HbxPluginItemPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HbxPluginItem, hbx_plugin_item, G_TYPE_OBJECT)

static guint changed_signal;

#define PRIVATE(self) ((HbxPluginItemPrivate *) hbx_plugin_item_get_instance_private (self))

void
hbx_plugin_item_place (HbxPluginItem *self, HbxPluginRecord *record, int part)
{
  *PRIVATE (self) = (HbxPluginItemPrivate){ record, part };
}

const HbxBptd *
hbx_plugin_item_get_bptd (HbxPluginItem *self)
{
  HbxPluginRecord *record = PRIVATE (self)->record;

  return record != NULL ? hbx_plugin_record_get_bptd (record) : NULL;
}

HbxPluginItem *
hbx_plugin_item_get_record (HbxPluginItem *self)
{
  return HBX_PLUGIN_ITEM (PRIVATE (self)->record);
}

int
hbx_plugin_item_get_part (HbxPluginItem *self)
{
  return PRIVATE (self)->part;
}

HbxTextContext
hbx_plugin_item_get_text_context (HbxPluginItem *self)
{
  HbxPluginRecord *record = PRIVATE (self)->record;

  return record != NULL ? hbx_plugin_record_get_text_context (record) : (HbxTextContext){ 0 };
}

char *
hbx_plugin_item_format (HbxPluginItem *self, const HbxField *field)
{
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (self);

  if (bptd == NULL || !hbx_field_is_present (field, bptd, PRIVATE (self)->part))
    return NULL;
  return hbx_field_format (field, bptd, PRIVATE (self)->part,
                           hbx_plugin_item_get_text_context (self));
}

HbxPluginRecord *
hbx_plugin_item_get_editable_record (HbxPluginItem *self, GError **error)
{
  HbxPluginRecord *record = PRIVATE (self)->record;

  if (record == NULL)
    hbx_fail (error, HBX_ERROR_VALUE, _ ("the part is no longer in its record"));
  return record != NULL && hbx_plugin_record_check_editable (record, error) ? record : NULL;
}

static HbxBptd *
begin_edit (HbxPluginItem *self, const HbxField *field, GError **error)
{
  g_return_val_if_fail (field->of_record || HBX_IS_PART (self), NULL);

  if (hbx_plugin_item_get_editable_record (self, error) == NULL)
    return NULL;
  return hbx_bptd_copy (hbx_plugin_item_get_bptd (self));
}

gboolean
hbx_plugin_item_set_text (HbxPluginItem *self, const HbxField *field, const char *text,
                          GError **error)
{
  g_autoptr (HbxBptd) edited = begin_edit (self, field, error);

  if (edited == NULL ||
      !hbx_field_parse (field, edited, PRIVATE (self)->part, text,
                        hbx_plugin_item_get_text_context (self), error) ||
      !hbx_plugin_record_check_edit (PRIVATE (self)->record, edited, error))
    return FALSE;
  hbx_plugin_record_apply (PRIVATE (self)->record, g_steal_pointer (&edited), self);
  return TRUE;
}

gboolean
hbx_plugin_item_set_number (HbxPluginItem *self, const HbxField *field, double value,
                            GError **error)
{
  g_autoptr (HbxBptd) edited = begin_edit (self, field, error);

  if (edited == NULL || !hbx_field_set_number (field, edited, PRIVATE (self)->part, value, error))
    return FALSE;
  hbx_plugin_record_apply (PRIVATE (self)->record, g_steal_pointer (&edited), self);
  return TRUE;
}

static void
announce (HbxPluginItem *self, const HbxField *field, gboolean value_changed)
{
  if (value_changed)
    g_object_notify (G_OBJECT (self), field->key);
  g_signal_emit (self, changed_signal, g_quark_from_static_string (field->key));
}

void
hbx_plugin_item_notify_edit (HbxPluginItem *self, const HbxBptd *old)
{
  const HbxPluginItemClass *klass = HBX_PLUGIN_ITEM_GET_CLASS (self);
  int part = PRIVATE (self)->part;

  for (gsize i = 0; i < klass->n_fields; i++)
    if (!hbx_field_equal (&klass->fields[i], old, part, hbx_plugin_item_get_bptd (self), part))
      announce (self, &klass->fields[i], TRUE);
}

static gboolean
reads_differently (HbxPluginItem *self, const HbxField *field, HbxTextContext other)
{
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (self);
  int part = PRIVATE (self)->part;
  g_autofree char *now =
      hbx_field_dup_text (field, bptd, part, hbx_plugin_item_get_text_context (self));
  g_autofree char *then = hbx_field_dup_text (field, bptd, part, other);

  return g_strcmp0 (now, then) != 0;
}

void
hbx_plugin_item_notify_context (HbxPluginItem *self, HbxTextContext old)
{
  const HbxPluginItemClass *klass = HBX_PLUGIN_ITEM_GET_CLASS (self);

  for (gsize i = 0; i < klass->n_fields; i++) {
    const HbxField *field = &klass->fields[i];

    if (field->kind == HBX_FIELD_TEXT && reads_differently (self, field, old))
      announce (self, field, TRUE);
    else if (field->get_name != NULL ||
             hbx_field_exists_in (field, old.format) !=
                 hbx_field_exists_in (field, hbx_plugin_item_get_text_context (self).format))
      announce (self, field, FALSE);
  }
}

static void
hbx_plugin_item_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  HbxPluginItem *self = HBX_PLUGIN_ITEM (object);
  const HbxField *field = &HBX_PLUGIN_ITEM_GET_CLASS (self)->fields[id - 1];
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (self);
  int part = PRIVATE (self)->part;
  double number;

  if (bptd == NULL)
    return;
  if (field->kind == HBX_FIELD_TEXT) {
    g_value_take_string (
        value, hbx_field_dup_text (field, bptd, part, hbx_plugin_item_get_text_context (self)));
    return;
  }
  number = hbx_field_get_number (field, bptd, part);
  if (field->kind == HBX_FIELD_FLAG)
    g_value_set_boolean (value, number != 0);
  else if (field->kind == HBX_FIELD_INTEGER)
    g_value_set_int (value, (int) number);
  else if (field->kind == HBX_FIELD_FORM_ID)
    g_value_set_uint (value, (guint) number);
  else
    g_value_set_double (value, number);
}

static GParamSpec *
describe_field (const HbxField *field)
{
  const char *key = field->key;

  switch (field->kind) {
  case HBX_FIELD_TEXT:
    return g_param_spec_string (key, NULL, NULL, NULL, G_PARAM_READABLE);
  case HBX_FIELD_FLAG:
    return g_param_spec_boolean (key, NULL, NULL, FALSE, G_PARAM_READABLE);
  case HBX_FIELD_INTEGER:
    return g_param_spec_int (key, NULL, NULL, field->min, field->max, 0, G_PARAM_READABLE);
  case HBX_FIELD_FORM_ID:
    return g_param_spec_uint (key, NULL, NULL, 0, G_MAXUINT32, 0, G_PARAM_READABLE);
  case HBX_FIELD_FLOAT:
  default:
    return g_param_spec_double (key, NULL, NULL, -G_MAXDOUBLE, G_MAXDOUBLE, 0, G_PARAM_READABLE);
  }
}

void
hbx_plugin_item_class_install_fields (HbxPluginItemClass *klass,
                                      const HbxField *(*get_fields) (gsize *count))
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  klass->fields = get_fields (&klass->n_fields);
  object_class->get_property = hbx_plugin_item_get_property;
  for (guint i = 0; i < klass->n_fields; i++)
    g_object_class_install_property (object_class, i + 1, describe_field (&klass->fields[i]));
}

static void
hbx_plugin_item_class_init (HbxPluginItemClass *klass)
{
  changed_signal =
      g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED, 0,
                    NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
hbx_plugin_item_init (HbxPluginItem *self)
{
}
