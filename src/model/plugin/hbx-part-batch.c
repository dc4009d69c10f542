#include "hbx-part-batch.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-error.h"
#include "hbx-plugin-private.h"

gboolean
hbx_part_batch_can_multiply (const HbxField *field)
{
  return field->kind == HBX_FIELD_FLOAT ||
         (field->kind == HBX_FIELD_INTEGER && field->get_name == NULL);
}

static gboolean
check_quantity (const HbxField *field, GError **error)
{
  return hbx_part_batch_can_multiply (field) ||
         hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not a quantity, and cannot be multiplied"),
                   _ (field->label));
}

gboolean
hbx_part_batch_parse_factor (const HbxField *field, const char *text, double *factor,
                             GError **error)
{
  return check_quantity (field, error) && hbx_parse_real (text, factor, error);
}

gboolean
hbx_part_batch_get_product (const HbxField *field, HbxPluginItem *part, double factor,
                            double *product, GError **error)
{
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (part);
  int index = hbx_plugin_item_get_part (part);
  g_autofree char *shown = NULL;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double old;

  if (!check_quantity (field, error) || hbx_plugin_item_get_editable_record (part, error) == NULL ||
      !hbx_field_check_editable (field, bptd, index, error))
    return FALSE;
  shown = hbx_plugin_item_format (part, field);
  *product = old = hbx_field_get_number (field, bptd, index);
  if (!isfinite (old))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("its value, %s, cannot be multiplied"), shown);
  if (old == 0 || factor == 1)
    return TRUE;

  /* In binary, 45 times 0.7 falls just short of 31.5. Adding 0 turns -0 into 0. */
  g_ascii_formatd (text, sizeof text, "%.15g", g_ascii_strtod (shown, NULL) * factor);
  *product = g_ascii_strtod (text, NULL) + 0.0;
  if (field->kind == HBX_FIELD_FLOAT)
    return (isfinite ((float) *product) && ((float) *product != 0 || factor == 0)) ||
           hbx_fail (error, HBX_ERROR_VALUE, _ ("%s would become %s, which the field cannot hold"),
                     shown, text);
  *product = round (*product) + 0.0;
  return (*product >= field->min && *product <= field->max) ||
         hbx_fail (error, HBX_ERROR_VALUE, _ ("%s would become %s, which is outside %d to %d"),
                   shown, text, field->min, field->max);
}

static void
name_part (HbxPluginItem *part, GError **error)
{
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (part);
  g_autofree char *record = hbx_plugin_item_format (part, hbx_field_find ("editor_id"));
  g_autofree char *name = hbx_plugin_item_format (part, hbx_field_find ("name"));

  if (bptd == NULL)
    return;
  if (record == NULL || *record == '\0') {
    g_free (record);
    record = hbx_plugin_item_format (part, hbx_field_find ("form_id"));
  }
  if (name != NULL && *name != '\0')
    g_prefix_error (error, _ ("“%s” in %s: "), name, record);
  else
    g_prefix_error (error, _ ("part %d in %s: "), hbx_plugin_item_get_part (part), record);
}

/* A value is tried on a blank part, so that a bad one is blamed on no real part. */
static gboolean
parse (const HbxPartBatch *self, HbxTextContext context, double *factor, GError **error)
{
  g_autoptr (HbxBptd) blank = NULL;

  if (self->multiply)
    return hbx_part_batch_parse_factor (self->field, self->text, factor, error);
  if (self->field->kind != HBX_FIELD_TEXT)
    return hbx_field_parse_number (self->field, self->text, context.game, factor, error);
  blank = hbx_bptd_new (context.game, FALSE, 0);
  hbx_bptd_insert_part (blank, 0);
  return hbx_field_parse (self->field, blank, 0, self->text, context, error);
}

/* A copy of @part's record with the change made, or NULL. */
static HbxBptd *
try_part (const HbxPartBatch *self, HbxPluginItem *part, double factor, GError **error)
{
  int index = hbx_plugin_item_get_part (part);
  g_autoptr (HbxBptd) edited = NULL;
  double product = 0;
  gboolean taken;

  if (hbx_plugin_item_get_editable_record (part, error) == NULL)
    return NULL;
  edited = hbx_bptd_copy (hbx_plugin_item_get_bptd (part));
  if (self->multiply)
    taken = hbx_part_batch_get_product (self->field, part, factor, &product, error) &&
            hbx_field_set_number (self->field, edited, index, product, error);
  else
    taken = hbx_field_parse (self->field, edited, index, self->text,
                             hbx_plugin_item_get_text_context (part), error);
  return taken ? g_steal_pointer (&edited) : NULL;
}

static gboolean
run (const HbxPartBatch *self, HbxPluginDocument *document, const GPtrArray *parts, gboolean keep,
     guint *n_changed, GError **error)
{
  double factor = 1;
  guint count = 0;

  *n_changed = 0;
  if (!parse (self, hbx_plugin_document_get_text_context (document), &factor, error))
    return FALSE;
  for (guint i = 0; i < parts->len; i++) {
    HbxPluginItem *part = parts->pdata[i];
    g_autoptr (HbxBptd) edited = try_part (self, part, factor, error);

    if (edited == NULL) {
      name_part (part, error);
      return FALSE;
    }
    count += !hbx_bptd_equal (edited, hbx_plugin_item_get_bptd (part));
    if (keep)
      hbx_plugin_record_apply (HBX_PLUGIN_RECORD (hbx_plugin_item_get_record (part)),
                               g_steal_pointer (&edited), part);
  }
  *n_changed = count;
  return TRUE;
}

gboolean
hbx_part_batch_preview (const HbxPartBatch *self, HbxPluginDocument *document,
                        const GPtrArray *parts, guint *n_changed, GError **error)
{
  return run (self, document, parts, FALSE, n_changed, error);
}

gboolean
hbx_part_batch_apply (const HbxPartBatch *self, HbxPluginDocument *document, const GPtrArray *parts,
                      guint *n_changed, GError **error)
{
  if (!hbx_part_batch_preview (self, document, parts, n_changed, error))
    return FALSE;
  hbx_document_begin_step (HBX_DOCUMENT (document));
  return hbx_document_finish_step (HBX_DOCUMENT (document),
                                   run (self, document, parts, TRUE, n_changed, error));
}
