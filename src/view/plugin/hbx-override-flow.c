#include "hbx-override-flow.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-listed-record.h"
#include "hbx-override.h"
#include "hbx-patch-flow.h"
#include "hbx-record-copy.h"

typedef struct {
  GPtrArray *listed;
  HbxVersion *versions; /* of each of those */
  HbxOverrideShownFunc shown;
  GObject *object; /* weak */
} Override;

static void
override_free (gpointer data)
{
  Override *override = data;

  g_ptr_array_unref (override->listed);
  g_free (override->versions);
  g_clear_weak_pointer (&override->object);
  g_free (override);
}

static gboolean
override_records (HbxPluginDocument *target, gpointer data, GError **error)
{
  const Override *override = data;

  return hbx_copy_override (target, override->versions, override->listed->len, error);
}

static gboolean
override_new_records (HbxPluginDocument *target, gpointer data, GError **error)
{
  const Override *override = data;
  g_autofree HbxVersion *versions = g_new (HbxVersion, override->listed->len);
  gsize count = 0;

  for (guint i = 0; i < override->listed->len; i++)
    if (hbx_plugin_document_find_record (target, hbx_version_get_key (override->versions[i])) ==
        NULL)
      versions[count++] = override->versions[i];
  return hbx_copy_override (target, versions, count, error);
}

static GPtrArray *
list_losses (HbxPluginDocument *target, gpointer data)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (target);
  const Override *override = data;

  return hbx_override_list_losses (file, override->versions, override->listed->len);
}

static void
shown_cb (HbxPage *page, gpointer data)
{
  Override *override = data;

  if (override->object != NULL)
    override->shown (page, override->object);
}

void
hbx_override_flow_run (GtkWidget *widget, HbxPluginDocument *document, GPtrArray *listed,
                       HbxOverrideShownFunc shown, GObject *object)
{
  Override *override = g_new0 (Override, 1);
  HbxPatchJob job = {
    override_records,           .shown = shown_cb,
    .data = override,           .destroy = override_free,
    .list_losses = list_losses, .spare_func = listed->len > 1 ? override_new_records : NULL
  };
  const char *heading =
      ngettext ("Where Should the Override Go?", "Where Should the Overrides Go?", listed->len);
  /* The plugin's own records come last. */
  gboolean all_own = hbx_listed_record_get_version (listed->pdata[0]).file->document != 0;

  override->listed = g_ptr_array_ref (listed);
  override->versions = g_new (HbxVersion, listed->len);
  for (guint i = 0; i < listed->len; i++)
    override->versions[i] = hbx_listed_record_get_version (listed->pdata[i]);
  override->shown = shown;
  g_set_weak_pointer (&override->object, object);
  job.context = hbx_override_choose_context (override->versions, listed->len);
  hbx_patch_flow_choose (widget, heading, document, !all_own, &job);
}

void
hbx_override_flow_run_own (GtkWidget *widget, HbxPluginDocument *document, GPtrArray *records,
                           HbxOverrideShownFunc shown, GObject *object)
{
  g_autoptr (GPtrArray) listed = hbx_listed_records_new (document, NULL);

  for (guint i = listed->len; i-- > 0;) {
    HbxFormKey key = hbx_version_get_key (hbx_listed_record_get_version (listed->pdata[i]));

    if (!g_ptr_array_find (records, hbx_plugin_document_find_record (document, key), NULL))
      g_ptr_array_remove_index (listed, i);
  }
  if (listed->len > 0)
    hbx_override_flow_run (widget, document, listed, shown, object);
  else
    hbx_dialog_show_error (
        widget, _ ("Nothing Was Changed"),
        _ ("Select a record to override. A master’s records are under Masters."));
}
