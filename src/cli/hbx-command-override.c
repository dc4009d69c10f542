
#include <glib/gi18n.h>

#include "hbx-cli-target.h"
#include "hbx-override.h"
#include "hbx-platform.h"
#include "hbx-plugin-request.h"
#include "hbx-plugin-time.h"
#include "hbx-record-copy.h"

typedef struct {
  const HbxArguments *arguments;
  const HbxRequest *request;
  GPtrArray *sources;    /* HbxPluginFile, in load order */
  GHashTable *documents; /* by source; these two own what the versions borrow */
  guint n_masters;       /* how many sources were put first */
  GArray *versions;      /* HbxVersion: the winning one of each record that is selected */
} Override;

/* Leaves @plugin alone on a failure, and for a file that is passed over. */
static HbxExit
open_plugin (const HbxArguments *arguments, const HbxInput *input, HbxPluginDocument **plugin)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxDocument) document = hbx_cli_open (arguments, input, &error);

  if (document == NULL)
    return hbx_input_is_passed_over (input, error) ? HBX_EXIT_DONE : hbx_cli_report (NULL, error);
  if (!HBX_IS_PLUGIN_DOCUMENT (document))
    return hbx_cli_fail (_ ("%s: this is a mesh, and only plugins have records"), input->path);
  if (hbx_document_get_game (document) == HBX_GAME_OBLIVION)
    return hbx_cli_fail (_ ("%s: Oblivion has no Body Part Data"), input->path);
  *plugin = HBX_PLUGIN_DOCUMENT (g_steal_pointer (&document));
  return HBX_EXIT_DONE;
}

static void
forget_record (GArray *versions, HbxFormKey key)
{
  for (guint i = versions->len; i > 0; i--)
    if (hbx_form_key_equal (hbx_version_get_key (g_array_index (versions, HbxVersion, i - 1)), key))
      g_array_remove_index (versions, i - 1);
}

/* Among a folder's plugins, those flagged as masters load first. */
static HbxExit
add_source (Override *override, const HbxInput *input)
{
  HbxPluginDocument *document = NULL;
  HbxExit status = open_plugin (override->arguments, input, &document);
  HbxPluginFile *source;

  if (document == NULL)
    return status;
  source = hbx_plugin_document_dup_file (document);
  g_hash_table_insert (override->documents, source, document);
  if (!input->named && hbx_plugin_document_get_plugin (document)->master)
    g_ptr_array_insert (override->sources, (int) override->n_masters++, source);
  else
    g_ptr_array_add (override->sources, source);
  return HBX_EXIT_DONE;
}

/* A later version displaces an earlier one even if it is deleted or is not selected. */
static HbxExit
gather (Override *override, HbxPluginFile *source)
{
  HbxPluginDocument *document = g_hash_table_lookup (override->documents, source);
  GListModel *records = hbx_plugin_document_get_records (document);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) selected =
      hbx_plugin_document_select_records (document, override->request, &error);

  if (selected == NULL)
    return hbx_cli_report (source->title, error);

  for (guint i = 0; i < g_list_model_get_n_items (records); i++) {
    g_autoptr (HbxPluginItem) record = g_list_model_get_item (records, i);
    HbxVersion version = { source, hbx_plugin_item_get_bptd (record) };

    forget_record (override->versions, hbx_version_get_key (version));
    if (g_ptr_array_find (selected, record, NULL))
      g_array_append_val (override->versions, version);
  }
  return HBX_EXIT_DONE;
}

static HbxPluginDocument *
open_patch (const Override *override)
{
  g_auto (HbxInput) input = { 0 };
  HbxPluginDocument *patch = NULL;

  if (g_file_test (override->arguments->output, G_FILE_TEST_EXISTS)) {
    hbx_input_init (&input, override->arguments->output);
    open_plugin (override->arguments, &input, &patch);
    return patch;
  }
  /* A new patch is for whichever games the plugins that were given are for. */
  patch = hbx_copy_new_patch (hbx_override_choose_context ((HbxVersion *) override->versions->data,
                                                           override->versions->len));
  hbx_plugin_document_set_mixes_games (patch, TRUE);
  return patch;
}

static HbxExit
write_patch (const Override *override)
{
  const char *output = override->arguments->output;
  const GArray *versions = override->versions;
  g_autoptr (HbxPluginDocument) patch = open_patch (override);
  g_autoptr (GPtrArray) losses = NULL;
  g_autoptr (GError) error = NULL;

  if (patch == NULL)
    return HBX_EXIT_FAILED;
  losses = hbx_override_list_losses (patch, (HbxVersion *) versions->data, versions->len);
  if (!hbx_copy_override (patch, (HbxVersion *) versions->data, versions->len, &error)) {
    if (error->domain != HBX_COPY_ERROR)
      return hbx_cli_report (output, error);
    return hbx_cli_fail (_ ("%s Give -o the name of a new patch."), error->message);
  }
  if (!hbx_document_get_modified (HBX_DOCUMENT (patch))) {
    hbx_cli_say (_ ("%s: nothing to change"), output);
    return HBX_EXIT_DONE;
  }
  for (GStrv folder = override->arguments->data; folder != NULL && *folder != NULL; folder++)
    hbx_plugin_time_add_folder (patch, *folder);
  if (!hbx_cli_save (HBX_DOCUMENT (patch), output, &error))
    return hbx_cli_report (NULL, error);
  for (guint i = 0; i < losses->len; i++)
    hbx_cli_fail (_ ("%s: replaced: %s"), output, (const char *) losses->pdata[i]);
  hbx_cli_say (ngettext ("%s: %u record overridden", "%s: %u records overridden", versions->len),
               output, versions->len);
  return HBX_EXIT_DONE;
}

/* A folder's meshes are passed over, and so is the patch that an earlier run left there. */
static gboolean
is_wanted (const HbxInput *input, const char *output)
{
  g_autofree char *from = hbx_platform_resolve (input->path);
  g_autofree char *to = hbx_platform_resolve (output);

  return input->named ||
         (hbx_file_kind_from_name (input->path) == HBX_FILE_PLUGIN && g_strcmp0 (from, to) != 0);
}

static HbxExit
run (const HbxArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxRequest) request =
      hbx_request_new ((const char *const *) arguments->where, NULL, &error);
  g_autoptr (GHashTable) documents = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref);
  g_autoptr (GPtrArray) sources =
      g_ptr_array_new_with_free_func ((GDestroyNotify) hbx_plugin_file_unref);
  g_autoptr (GArray) versions = g_array_new (FALSE, FALSE, sizeof (HbxVersion));
  g_autoptr (GArray) inputs = NULL;
  Override override = { arguments, request, sources, documents, 0, versions };
  gboolean failed = FALSE;

  if (request == NULL)
    return hbx_cli_report (NULL, error);
  if (arguments->output == NULL || *arguments->output == '\0' ||
      g_file_test (arguments->output, G_FILE_TEST_IS_DIR))
    return hbx_cli_fail ("%s", _ ("name the patch’s file, with -o PATCH.esp"));
  inputs = hbx_inputs_collect ((const char *const *) arguments->operands, NULL);
  for (guint i = 0; i < inputs->len; i++) {
    const HbxInput *input = &g_array_index (inputs, HbxInput, i);

    if (input->error != NULL)
      failed |= hbx_cli_report (input->path, input->error) != HBX_EXIT_DONE;
    else if (is_wanted (input, arguments->output))
      failed |= add_source (&override, input) != HBX_EXIT_DONE;
  }
  hbx_override_sort_plugins (sources);
  for (guint i = 0; i < sources->len; i++)
    failed |= gather (&override, sources->pdata[i]) != HBX_EXIT_DONE;
  /* Without one of the plugins, the wrong versions might win. */
  if (failed)
    return HBX_EXIT_FAILED;
  if (versions->len > 0)
    return write_patch (&override);
  hbx_cli_fail ("%s", _ ("nothing matched, and nothing was written"));
  return HBX_EXIT_FINDINGS;
}

const HbxCommand hbx_command_override = {
  .name = "override",
  .usage = "PLUGIN… -o PATCH.esp",
  .summary = N_ ("Copy Body Part Data into a patch plugin"),
  .examples = "override sample-parts.esp --where name=Head -o patch.esp",
  .options = HBX_OPTION_GAME | HBX_OPTION_WHERE | HBX_OPTION_OUTPUT | HBX_OPTION_DATA,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
