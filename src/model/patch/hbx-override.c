#include "hbx-override.h"

#include "hbx-comparison.h"
#include "hbx-part-fields.h"
#include "hbx-record-copy.h"

HbxTextContext
hbx_override_choose_context (const HbxVersion *versions, gsize count)
{
  HbxTextContext context = versions[0].file->context;

  for (gsize i = 1; i < count; i++) {
    HbxTextContext other = versions[i].file->context;

    if (hbx_game_get_family (other.format) != hbx_game_get_family (context.format))
      continue;
    context = hbx_text_context_new (
        MAX (context.format, other.format), MAX (context.format, other.format), context.choice,
        context.language != HBX_LANGUAGE_ENGLISH ? context.strings : other.strings);
  }
  return context;
}

static void
add_losses (GPtrArray *losses, HbxVersion mine, HbxVersion theirs)
{
  g_autoptr (HbxComparison) comparison =
      hbx_comparison_new (NULL, (HbxVersion[]){ mine, theirs }, 2, 0);
  g_autofree char *record = hbx_version_dup_name (mine, HBX_NO_PART);

  for (guint i = 0; i < comparison->lines->len; i++) {
    const HbxComparisonLine *line = &g_array_index (comparison->lines, HbxComparisonLine, i);
    gboolean is_unpaired = line->parts[0] == HBX_ABSENT || line->parts[1] == HBX_ABSENT;
    g_autofree char *name = NULL;
    g_autofree char *place = NULL;
    g_autofree char *label = NULL;
    g_autofree char *before = NULL;
    g_autofree char *after = NULL;

    if (!line->differs || (line->heading && !is_unpaired))
      continue;
    name =
        line->parts[0] >= 0 && !line->heading ? hbx_version_dup_name (mine, line->parts[0]) : NULL;
    place = g_strjoin (", ", record, name, NULL);
    label = hbx_comparison_dup_label (comparison, line);
    before = hbx_comparison_dup_value (comparison, line, 0);
    after = hbx_comparison_dup_value (comparison, line, 1);
    g_ptr_array_add (losses, g_strdup_printf ("%s: %s: %s → %s", place, label, before, after));
  }
}

GPtrArray *
hbx_override_list_losses (HbxPluginFile *target, const HbxVersion *versions, gsize count)
{
  g_autoptr (HbxLoadOrder) order = hbx_load_order_new_for_versions (versions, count);
  GPtrArray *losses = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < target->records->len; i++) {
    HbxVersion own = hbx_plugin_file_get_version (target, i);
    HbxVersion winner = hbx_load_order_get_winner (order, hbx_version_get_key (own));

    if (winner.bptd != NULL && winner.bptd != own.bptd &&
        hbx_plugin_file_find_record (target, hbx_version_get_key (own)) == (int) i)
      add_losses (losses, own, winner);
  }
  return losses;
}

/* @edit's operations, with each form ID as @patch numbers it. */
static HbxEdit *
renumber (HbxPluginDocument *patch, const HbxEdit *edit, HbxContents *source, GError **error)
{
  g_autoptr (HbxEdit) renumbered = hbx_edit_new ();

  for (guint i = 0; i < edit->operations->len; i++) {
    const HbxTerm *term = &g_array_index (edit->operations, HbxTerm, i);
    const HbxField *field = hbx_bptd_find_field (term->key);
    g_autofree char *text = NULL;
    guint32 form_id;

    if (field != NULL && field->target != NULL && term->op == HBX_OP_SET) {
      if (!hbx_edit_parse_form_id (source, field, term->value, &form_id, error) ||
          !hbx_copy_form_id (patch, source->plugin, &form_id, error)) {
        g_prefix_error (error, "%s: ", term->key);
        return NULL;
      }
      text = hbx_field_format_number (field, form_id, HBX_GAME_DETECT);
    }
    hbx_edit_add (renumbered, term->key, term->op, text != NULL ? text : term->value);
  }
  return g_steal_pointer (&renumbered);
}

gboolean
hbx_override_edit (HbxPluginDocument *patch, const HbxPluginFile *copied, const HbxEdit *edit,
                   HbxContents *source, const GArray *items, GError **error)
{
  /* The first round settles the masters, so that no form ID shifts in the second. */
  g_autoptr (HbxEdit) first = renumber (patch, edit, source, error);
  g_autoptr (HbxEdit) renumbered = first != NULL ? renumber (patch, edit, source, error) : NULL;
  g_autoptr (GArray) copies = hbx_items_new ();

  for (guint i = 0; renumbered != NULL && i < items->len; i++) {
    const HbxItem *item = &g_array_index (items, HbxItem, i);
    HbxFormKey key = hbx_plugin_file_resolve (source->plugin, item->record->header.form_id);
    guint index = hbx_plugin_file_find_record (copied, key);
    HbxItem copy = { copied->context, .record = copied->records->pdata[index], index, item->part };

    g_array_append_val (copies, copy);
  }
  return renumbered != NULL &&
         hbx_edit_apply (renumbered, HBX_DOCUMENT (patch), &(HbxEditRun){ copies }, error);
}
