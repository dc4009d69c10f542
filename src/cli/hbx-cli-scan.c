#include "hbx-cli-scan.h"

#include "hbx-cli-progress.h"
#include "hbx-export.h"
#include "hbx-scan.h"

#define USUAL_TEXT_SIZE 1000

typedef struct {
  const HbxArguments *arguments;
  HbxDescribeFunc describe;
  HbxExit worst;
  guint done, total;
} Listing;

typedef struct {
  GString *text;
  GError *error;
  HbxExit status;
} Result;

static gpointer
describe_cb (const HbxInput *input, gpointer user_data)
{
  const Listing *listing = user_data;
  g_auto (HbxContents) contents = { 0 };
  Result *result = g_new0 (Result, 1);

  result->text = g_string_sized_new (USUAL_TEXT_SIZE);
  if (hbx_cli_read (listing->arguments, input, &contents, &result->error))
    result->status = listing->describe (listing->arguments, input, &contents, result->text);
  else if (hbx_input_is_passed_over (input, result->error))
    g_clear_error (&result->error);
  else if (listing->arguments->json)
    hbx_export_error (result->text, input->path, result->error);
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
  listing->worst = MAX (listing->worst, result->status);
  hbx_cli_progress (++listing->done, listing->total);
  g_clear_error (&result->error);
  g_string_free (result->text, TRUE);
}

HbxExit
hbx_cli_scan (const HbxArguments *arguments, HbxDescribeFunc describe)
{
  g_autoptr (GArray) inputs = hbx_inputs_collect ((const char *const *) arguments->operands, NULL);
  Listing listing = { arguments, describe, HBX_EXIT_DONE, 0, inputs->len };

  hbx_scan (inputs, describe_cb, print_cb, NULL, &listing);
  return listing.worst;
}
