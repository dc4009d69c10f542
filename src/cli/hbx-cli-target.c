#include "hbx-cli-target.h"

#include <glib/gi18n.h>

#include "hbx-backup-store.h"
#include "hbx-data-path.h"
#include "hbx-destinations.h"
#include "hbx-preview.h"

struct _HbxTarget {
  const HbxArguments *arguments;
  gboolean into_folder;
  HbxDestinations *destinations;
};

HbxTarget *
hbx_target_new (const HbxArguments *arguments, const GArray *inputs)
{
  const char *output = arguments->output;
  HbxTarget *self;

  if ((output != NULL && *output != '\0') + arguments->in_place + arguments->dry_run != 1) {
    hbx_cli_fail ("%s", _ ("say where to write, with one of -o OUT, --in-place and --dry-run"));
    return NULL;
  }
  self = g_new0 (HbxTarget, 1);
  self->arguments = arguments;
  self->into_folder =
      output != NULL && (inputs->len != 1 || !g_array_index (inputs, HbxInput, 0).named ||
                         g_file_test (output, G_FILE_TEST_IS_DIR) ||
                         G_IS_DIR_SEPARATOR (output[strlen (output) - 1]));
  self->destinations = hbx_destinations_new (inputs, self->into_folder ? output : NULL);
  return self;
}

void
hbx_target_free (HbxTarget *self)
{
  hbx_destinations_free (self->destinations);
  g_free (self);
}

gboolean
hbx_target_wants (HbxTarget *self, const HbxInput *input)
{
  return hbx_destinations_get_role (self->destinations, input) == HBX_INPUT_WANTED;
}

static char *
prepare_output (HbxTarget *self, const HbxInput *input)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;

  if (!self->into_folder)
    return g_strdup (self->arguments->output);

  path = hbx_data_path_prepare (self->arguments->output, input->relative, &error);
  if (path == NULL)
    hbx_cli_report (input->path, error);
  else if (hbx_destinations_is_another_input (self->destinations, input, path))
    hbx_cli_fail (_ ("%s: not written, since %s is itself an input; choose another folder for -o"),
                  input->path, path);
  else if (!hbx_destinations_claim (self->destinations, input->relative, path))
    hbx_cli_fail (_ ("%s: not written, since another file has already gone to %s"), input->path,
                  input->relative);
  else
    return g_steal_pointer (&path);
  return NULL;
}

static HbxExit
list_changes (const HbxInput *input, HbxDocument *document)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) alterations = hbx_alterations_list (document, &error);

  if (alterations == NULL)
    return hbx_cli_report (input->path, error);
  for (guint i = 0; i < alterations->len; i++) {
    const HbxPreviewLine *change = &g_array_index (alterations, HbxPreviewLine, i);

    hbx_cli_say ("  %s: %s: %s → %s", change->subject, change->field, change->before,
                 change->after);
  }
  return HBX_EXIT_DONE;
}

gboolean
hbx_cli_save (HbxDocument *document, const char *output, GError **error)
{
  g_autoptr (GError) first = NULL;

  if (hbx_document_save (document, output, HBX_SAVE_NONE, &first))
    return TRUE;
  if (first->domain != HBX_BACKUP_ERROR) {
    g_propagate_error (error, g_steal_pointer (&first));
    return FALSE;
  }
  if (!hbx_document_save (document, output, HBX_SAVE_KEEP_NOTHING, error))
    return FALSE;
  hbx_cli_fail (_ ("warning: %s; saved all the same"), first->message);
  return TRUE;
}

HbxExit
hbx_target_write (HbxTarget *self, const HbxInput *input, HbxDocument *document)
{
  gboolean modified = hbx_document_get_modified (document);
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;

  if (self->arguments->in_place && input->archive != NULL)
    return hbx_cli_fail (
        _ ("%s: archives are never written; give a folder for loose files with -o"), input->path);
  if (self->arguments->output != NULL && (output = prepare_output (self, input)) == NULL)
    return HBX_EXIT_FAILED;
  if ((output != NULL || (modified && self->arguments->in_place)) &&
      !hbx_cli_save (document, output, &error))
    return hbx_cli_report (NULL, error);

  if (self->arguments->json)
    return HBX_EXIT_DONE;
  if (output != NULL)
    hbx_cli_say (modified ? _ ("%s: written to %s") : _ ("%s: copied unchanged to %s"), input->path,
                 output);
  else if (!modified)
    hbx_cli_say (_ ("%s: nothing to change"), input->path);
  else
    hbx_cli_say (self->arguments->dry_run ? _ ("%s: would change") : _ ("%s: changed"),
                 input->path);
  return self->arguments->dry_run && modified ? list_changes (input, document) : HBX_EXIT_DONE;
}
