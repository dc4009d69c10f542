#include "hbx-assign.h"

#include "hbx-error.h"
#include "hbx-plugin-private.h"

typedef struct {
  HbxChange change;
  GPtrArray *held;
} Exchange;

static void
exchange_swap (HbxChange *change, HbxDocument *document)
{
  HbxPlugin *plugin = hbx_plugin_document_alter_plugin (HBX_PLUGIN_DOCUMENT (document));
  GPtrArray *live = plugin->held;

  plugin->held = ((Exchange *) change)->held;
  ((Exchange *) change)->held = live;
}

static void
exchange_free (gpointer data)
{
  g_ptr_array_unref (((Exchange *) data)->held);
  g_free (data);
}

gboolean
hbx_assign_check (HbxDocument *document, const HbxUser *user, GError **error)
{
  g_autoptr (HbxPluginFile) own = hbx_plugin_document_dup_file (HBX_PLUGIN_DOCUMENT (document));
  g_autofree char *name = hbx_user_describe (user);

  if (user->actor->implied)
    return hbx_fail (
        error, HBX_ERROR_VALUE,
        _ ("%s is a race, and in Fallout 3 and New Vegas races name no Body Part Data. People seem "
           "always to use DefaultBodyPartData, so override that record."),
        name);
  if (user->actor->model_template != 0)
    return hbx_fail (
        error, HBX_ERROR_VALUE,
        _ ("%s takes its model from a template, and with it the Body Part Data. Assign "
           "the record to that template, or clear Use Model/Animation in xEdit or the "
           "GECK."),
        name);
  if (own->path == NULL && hbx_plugin_document_get_tree (HBX_PLUGIN_DOCUMENT (document)) != NULL)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("A setup’s patch gets only Body Part Data here. %s is in %s. Once a plugin "
                        "of yours holds both it and the record, open that in a tab of its own and "
                        "assign it there."),
                     name, user->file->title);
  return user->file->document == own->document ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("%s is in %s, and Hitbox changes only what the open plugin holds. Save this "
                      "plugin, copy that record into it with xEdit’s “Copy as override into…”, and "
                      "assign it then. Or override the Body Part Data that it uses now."),
                   name, user->file->title);
}

gboolean
hbx_assign (HbxPluginRecord *record, const HbxUser *user, GError **error)
{
  HbxDocument *document = hbx_plugin_record_get_document (record);
  g_autoptr (GPtrArray) held = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  const GPtrArray *old;
  gboolean changed = FALSE;

  if (!hbx_plugin_record_check_editable (record, error) ||
      !hbx_assign_check (document, user, error) ||
      !hbx_plugin_document_hold_actors (HBX_PLUGIN_DOCUMENT (document), error))
    return FALSE;
  old = hbx_plugin_document_get_plugin (HBX_PLUGIN_DOCUMENT (document))->held;
  for (guint i = 0; i < old->len; i++) {
    GBytes *group = hbx_actors_assign (old->pdata[i], user->actor->form.form_id,
                                       hbx_plugin_record_get_bptd (record)->header.form_id, error);

    if (group == NULL)
      return FALSE;
    g_ptr_array_add (held, group);
    changed |= !g_bytes_equal (group, old->pdata[i]);
  }
  if (changed)
    hbx_document_apply (document, g_memdup2 (&(Exchange){ { exchange_swap, exchange_free },
                                                          g_ptr_array_ref (held) },
                                             sizeof (Exchange)));
  return TRUE;
}
