#include "hbx-setup-terms.h"

#include "hbx-error.h"
#include "hbx-parse.h"
#include "hbx-part-fields.h"
#include "hbx-reindex.h"

typedef struct {
  guint32 form_id;
  gboolean found;
} Sought;

static guint32
look_cb (guint32 form_id, gpointer data)
{
  Sought *sought = data;

  sought->found |= form_id == sought->form_id;
  return form_id;
}

/* For a @field that is the record's own ID, only those count. */
static gboolean
has_form_id (HbxVersion version, const HbxField *field, guint32 form_id)
{
  g_autoptr (HbxBptd) copy = field->target != NULL ? hbx_bptd_copy (version.bptd) : NULL;
  Sought sought = { form_id };

  if (copy == NULL)
    return version.bptd->header.form_id == form_id;
  return hbx_bptd_map_form_ids (copy, look_cb, &sought, NULL) && sought.found;
}

/* Leaves @key as it is if no winner has @form_id. */
static gboolean
find_meaning (const GPtrArray *listed, const HbxField *field, guint32 form_id, HbxFormKey *key,
              GError **error)
{
  for (guint i = 0; i < listed->len; i++) {
    HbxVersion winner = hbx_listed_record_get_winner (listed->pdata[i]);
    HbxFormKey meant = hbx_plugin_file_resolve (winner.file, form_id);

    if (!has_form_id (winner, field, form_id))
      continue;
    if (key->file != NULL && !hbx_form_key_equal (*key, meant)) {
      g_autofree char *first = hbx_form_key_format (*key);
      g_autofree char *second = hbx_form_key_format (meant);

      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("%08X means both %s and %s; write it as one of those"), form_id, first,
                       second);
    }
    *key = meant;
  }
  return TRUE;
}

/* An editor ID stays as it is, and so does a form ID of the main master. */
static char *
renumber (const char *text, const HbxField *field, const GPtrArray *listed,
          const HbxPluginFile *view, GError **error)
{
  const char *colon = strchr (text, '[') == NULL ? strrchr (text, ':') : NULL;
  g_autofree char *name = colon != NULL ? g_strstrip (g_strndup (text, colon - text)) : NULL;
  HbxFormKey key = { name };
  guint32 form_id;

  if (!hbx_parse_form_id (colon != NULL ? colon + 1 : text, &form_id, NULL) ||
      (name == NULL && form_id == hbx_form_id_get_object (form_id)))
    return g_strdup (text);
  if (name == NULL && !find_meaning (listed, field, form_id, &key, error))
    return NULL;
  key.object = hbx_form_id_get_object (form_id);
  if (key.file != NULL && hbx_plugin_file_find_form_id (view, key, &form_id))
    return g_strdup_printf ("%08X", form_id);
  hbx_fail (error, HBX_ERROR_VALUE,
            _ ("it is not known which active plugin “%s” belongs to; write it as Mod.esp:000801"),
            text);
  return NULL;
}

static gboolean
add_terms (HbxEdit *edit, const GArray *terms, const GPtrArray *listed, const HbxPluginFile *view,
           GError **error)
{
  for (guint i = 0; i < terms->len; i++) {
    const HbxTerm *term = &g_array_index (terms, HbxTerm, i);
    const HbxField *field = hbx_bptd_find_field (term->key);
    g_autofree char *value = field != NULL && field->kind == HBX_FIELD_FORM_ID
                                 ? renumber (term->value, field, listed, view, error)
                                 : g_strdup (term->value);

    if (value == NULL)
      return FALSE;
    hbx_edit_add (edit, term->key, term->op, value);
  }
  return TRUE;
}

HbxEdit *
hbx_setup_terms_renumber (const HbxEdit *edit, const GPtrArray *listed, HbxPluginDocument *view,
                          GError **error)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (view);
  g_autoptr (HbxEdit) copy = hbx_edit_new ();

  if (!add_terms (copy, edit->conditions, listed, file, error) ||
      !add_terms (copy, edit->operations, listed, file, error))
    return NULL;
  return g_steal_pointer (&copy);
}
