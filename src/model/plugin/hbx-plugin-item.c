#include "hbx-plugin-item.h"

#include "hbx-plugin-private.h"

#include "hbx-bptd-field.h"
#include "hbx-error.h"

typedef struct {
  HbxPluginRecord *record;
  int part;
} HbxPluginItemPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (HbxPluginItem, hbx_plugin_item, HBX_TYPE_FIELD_MODEL)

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

HbxDocument *
hbx_plugin_item_get_document (HbxPluginItem *self)
{
  HbxPluginItem *record = hbx_plugin_item_get_record (self);

  return record != NULL ? hbx_plugin_record_get_document (HBX_PLUGIN_RECORD (record)) : NULL;
}

int
hbx_plugin_item_get_part (HbxPluginItem *self)
{
  return PRIVATE (self)->part;
}

static HbxTextContext
hbx_plugin_item_get_text_context (HbxPluginItem *self)
{
  HbxPluginRecord *record = PRIVATE (self)->record;

  return record != NULL ? hbx_plugin_record_get_text_context (record) : (HbxTextContext){ 0 };
}

HbxItem
hbx_plugin_item_get_item (HbxPluginItem *self)
{
  HbxPluginRecord *record = PRIVATE (self)->record;

  return (HbxItem){ hbx_plugin_item_get_text_context (self),
                    .record = hbx_plugin_item_get_bptd (self),
                    record != NULL ? hbx_plugin_record_get_position (record) : 0,
                    PRIVATE (self)->part };
}

char *
hbx_plugin_item_format (HbxPluginItem *self, const HbxField *field)
{
  HbxItem item = hbx_plugin_item_get_item (self);

  return item.record != NULL ? hbx_item_format (&item, field) : NULL;
}

HbxPluginRecord *
hbx_plugin_item_get_editable_record (HbxPluginItem *self, GError **error)
{
  HbxPluginRecord *record = PRIVATE (self)->record;

  if (record == NULL)
    hbx_fail (error, HBX_ERROR_VALUE, _ ("the part is no longer in its record"));
  return record != NULL && hbx_plugin_record_check_editable (record, error) ? record : NULL;
}

static void
hbx_plugin_item_read (HbxFieldModel *model, const HbxField *field, HbxFieldState *state)
{
  HbxItem item = hbx_plugin_item_get_item (HBX_PLUGIN_ITEM (model));

  if (item.record != NULL)
    hbx_field_state_add (state, &item, field);
}

static gboolean
hbx_plugin_item_write (HbxFieldModel *model, const HbxField *field, const HbxEdit *edit,
                       GError **error)
{
  HbxPluginRecord *record = hbx_plugin_item_get_editable_record (HBX_PLUGIN_ITEM (model), error);
  HbxItem item = hbx_plugin_item_get_item (HBX_PLUGIN_ITEM (model));
  g_autoptr (GArray) items = g_array_append_vals (hbx_items_new (), &item, 1);

  g_return_val_if_fail (field->owner == HBX_OWNER_RECORD || HBX_IS_PART (model), FALSE);
  return record != NULL && hbx_edit_apply (edit, hbx_plugin_record_get_document (record),
                                           &(HbxEditRun){ items, HBX_BLAME_NOTHING }, error);
}

void
hbx_plugin_item_notify_edit (HbxPluginItem *self, const HbxBptd *old)
{
  int part = PRIVATE (self)->part;

  for (const HbxField *const *field = hbx_bptd_get_fields (old, part); *field != NULL; field++)
    if (!hbx_field_equal (*field, old, part, hbx_plugin_item_get_bptd (self), part))
      g_object_notify (G_OBJECT (self), (*field)->key);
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
  HbxItem item = hbx_plugin_item_get_item (self);

  g_return_if_fail (item.record != NULL);
  for (const HbxField *const *each = hbx_bptd_get_fields (item.record, item.part); *each != NULL;
       each++) {
    const HbxField *field = *each;

    if ((field->kind == HBX_FIELD_TEXT && reads_differently (self, field, old)) ||
        (field->get_name != NULL && old.game != item.context.game) ||
        hbx_field_exists_in (field, old.format) != hbx_field_exists_in (field, item.context.format))
      g_object_notify (G_OBJECT (self), field->key);
  }
}

static void
hbx_plugin_item_class_init (HbxPluginItemClass *klass)
{
  HBX_FIELD_MODEL_CLASS (klass)->read = hbx_plugin_item_read;
  HBX_FIELD_MODEL_CLASS (klass)->write = hbx_plugin_item_write;
}

static void
hbx_plugin_item_init (HbxPluginItem *self)
{
}

struct _HbxPart {
  HbxPluginItem parent_instance;
};

G_DEFINE_FINAL_TYPE (HbxPart, hbx_part, HBX_TYPE_PLUGIN_ITEM)

static void
hbx_part_class_init (HbxPartClass *klass)
{
  hbx_field_model_class_install (HBX_FIELD_MODEL_CLASS (klass), HBX_FILE_PLUGIN, HBX_OWNER_PART,
                                 HBX_OWNER_PART);
}

static void
hbx_part_init (HbxPart *self)
{
}
