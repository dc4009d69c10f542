
#include <glib/gi18n.h>

#include "hbx-cli.h"

#include "hbx-edit.h"
#include "hbx-error.h"
#include "hbx-listing.h"
#include "hbx-scan.h"

#define USUAL_TEXT_SIZE 1000

typedef struct {
  const HbxArguments *arguments;
  HbxDescribeFunc describe;
  const HbxEdit *where; /* or NULL */
  gboolean only_plugins;
  gboolean matched;
  HbxExit worst;
  guint done, total;
} Listing;

typedef struct {
  GString *text;
  GError *error;
  HbxExit status;
  gboolean matched;
} Result;

static gboolean
describe_file (const Listing *listing, const HbxInput *input, Result *result, GError **error)
{
  const HbxEdit *where = listing->where;
  g_auto (HbxContents) contents = { 0 };
  g_autoptr (GArray) items = NULL;

  if (where != NULL && !input->named && input->error == NULL &&
      !hbx_edit_seeks (where, hbx_file_kind_from_name (input->path)))
    return TRUE;
  if (listing->only_plugins && !input->named && input->error == NULL &&
      hbx_file_kind_from_name (input->path) != HBX_FILE_PLUGIN)
    return TRUE;
  if (!hbx_contents_read (&contents, input, &listing->arguments->read, error))
    return FALSE;
  if (listing->only_plugins && contents.mesh != NULL)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("this is a mesh, and only plugins have body parts"));
  if (where != NULL && (!hbx_edit_check_kind (where, hbx_contents_get_kind (&contents), error) ||
                        (items = hbx_edit_select (where, &contents, error)) == NULL))
    return FALSE;
  result->matched = items == NULL || items->len > 0;
  if (result->matched)
    result->status = listing->describe (listing->arguments, input, &contents, items, result->text);
  return TRUE;
}

static gpointer
describe_cb (const HbxInput *input, gpointer user_data)
{
  const Listing *listing = user_data;
  Result *result = g_new0 (Result, 1);

  result->text = g_string_sized_new (USUAL_TEXT_SIZE);
  if (describe_file (listing, input, result, &result->error))
    return result;
  if (hbx_input_is_passed_over (input, result->error))
    g_clear_error (&result->error);
  else if (listing->arguments->json)
    hbx_listing_error (result->text, input->path, result->error);
  return result;
}

static void
print_cb (const HbxInput *input, gpointer data, gpointer user_data)
{
  Listing *listing = user_data;
  g_autofree Result *result = data;

  if (result->error != NULL)
    result->status = hbx_cli_report (input->path, result->error);
  hbx_cli_write (result->text->str);
  listing->matched |= result->matched;
  listing->worst = MAX (listing->worst, result->status);
  hbx_cli_progress (++listing->done, listing->total);
  g_clear_error (&result->error);
  g_string_free (result->text, TRUE);
}

static HbxExit
scan (const HbxArguments *arguments, HbxDescribeFunc describe, gboolean only_plugins)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxEdit) where = hbx_edit_parse ((const char *const *) arguments->where, NULL, &error);
  Listing listing = { arguments, describe, arguments->where != NULL ? where : NULL, only_plugins };
  g_autoptr (GArray) inputs = NULL;

  if (where == NULL || !hbx_edit_check_keys (where, &error))
    return hbx_cli_report (NULL, error);
  inputs = hbx_cli_collect (arguments);
  listing.total = inputs->len;
  hbx_scan (inputs, describe_cb, print_cb, NULL, &listing);
  if (listing.where != NULL && !listing.matched && listing.worst == HBX_EXIT_DONE) {
    hbx_cli_fail ("%s", _ ("nothing matched"));
    return HBX_EXIT_FINDINGS;
  }
  return listing.worst;
}

HbxExit
hbx_cli_scan (const HbxArguments *arguments, HbxDescribeFunc describe)
{
  return scan (arguments, describe, FALSE);
}

HbxExit
hbx_cli_scan_plugins (const HbxArguments *arguments, HbxDescribeFunc describe)
{
  return scan (arguments, describe, TRUE);
}
