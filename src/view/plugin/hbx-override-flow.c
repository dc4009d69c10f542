#include "hbx-override-flow.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-object.h"
#include "hbx-override.h"
#include "hbx-patch-flow.h"
#include "hbx-record-copy.h"

typedef struct {
  GArray *listed;
  const HbxVersion *versions; /* the same */
  HbxOverrideShownFunc shown;
  GObject *object; /* weak */
} Override;

static void
override_free (gpointer data)
{
  Override *override = data;

  g_array_unref (override->listed);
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

/* Takes @listed. */
static void
start (GtkWidget *widget, HbxPluginDocument *document, GArray *listed, HbxOverrideShownFunc shown,
       GObject *object)
{
  Override *override = g_memdup2 (&(Override){ listed, (const HbxVersion *) listed->data, shown },
                                  sizeof (Override));
  HbxPatchJob job = {
    override_records,           .shown = shown_cb,
    .data = override,           .destroy = override_free,
    .list_losses = list_losses, .spare_func = listed->len > 1 ? override_new_records : NULL
  };
  const char *heading =
      ngettext ("Where Should the Override Go?", "Where Should the Overrides Go?", listed->len);
  gboolean all_own = TRUE;

  for (guint i = 0; i < listed->len; i++)
    all_own &= override->versions[i].file->document != 0;
  g_set_weak_pointer (&override->object, object);
  job.context = hbx_override_choose_context (override->versions, listed->len);
  hbx_patch_flow_choose (widget, heading, document, !all_own, &job);
}

void
hbx_override_flow_run (GtkWidget *widget, HbxPluginDocument *document, const GArray *versions,
                       HbxOverrideShownFunc shown, GObject *object)
{
  g_autoptr (GArray) listed = hbx_versions_new (NULL, 0);

  for (guint i = 0; i < versions->len; i++)
    if (!hbx_bptd_is_deleted (g_array_index (versions, HbxVersion, i).bptd))
      hbx_versions_add (listed, g_array_index (versions, HbxVersion, i));
  if (listed->len > 0)
    start (widget, document, g_steal_pointer (&listed), shown, object);
  else
    hbx_dialog_show_error (
        widget, _ ("Nothing Was Changed"),
        _ ("Select a record to override. A master’s records are under Masters."));
}

void
hbx_override_flow_run_own (GtkWidget *widget, HbxPluginDocument *document, GPtrArray *records,
                           HbxOverrideShownFunc shown, GObject *object)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (document);
  g_autoptr (GArray) versions = hbx_versions_new (NULL, 0);

  for (guint i = 0; i < file->records->len; i++)
    if (g_ptr_array_find (records, hbx_list_peek (hbx_plugin_document_get_records (document), i),
                          NULL))
      hbx_versions_add (versions, hbx_plugin_file_get_version (file, i));
  hbx_override_flow_run (widget, document, versions, shown, object);
}
