#include <errno.h>
#include <glib/gi18n.h>

#include "hbx-cli.h"
#include "hbx-safe-write.h"
#include "hbx-samples.h"

static HbxExit
write_sample (HbxSample sample, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, hbx_sample_get_file_name (sample), NULL);
  g_autoptr (GBytes) bytes = hbx_sample_build (sample);
  g_autoptr (GError) error = NULL;

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return hbx_cli_fail (_ ("%s: a file of that name exists, and was left as it is"), path);
  if (!hbx_safe_write_contents (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                                &error))
    return hbx_cli_report (path, error);
  hbx_cli_say ("%s", path);
  return HBX_EXIT_DONE;
}

static HbxExit
run (const HbxArguments *arguments)
{
  const char *folder = arguments->operands[0];
  HbxExit status = HBX_EXIT_DONE;

  if (g_mkdir_with_parents (folder, 0777) != 0)
    return hbx_cli_fail ("%s: %s", folder, g_strerror (errno));
  for (HbxSample sample = 0; sample < HBX_N_SAMPLES; sample++)
    if (write_sample (sample, folder) != HBX_EXIT_DONE)
      status = HBX_EXIT_FAILED;
  for (HbxSampleSetup sample = 0; arguments->with_setups && sample < HBX_N_SAMPLE_SETUPS;
       sample++) {
    g_autoptr (GError) error = NULL;
    g_autofree char *path = hbx_sample_setup_write (sample, folder, &error);

    if (path != NULL)
      hbx_cli_say ("%s", path);
    else
      status = hbx_cli_report (NULL, error);
  }
  return status;
}

const HbxCommand hbx_command_samples = {
  .name = "samples",
  .usage = "FOLDER",
  .summary = N_ ("Write the built-in sample files into a folder"),
  .examples = "samples practice\n"
              "samples more-practice --with-setups",
  .options = HBX_OPTION_WITH_SETUPS,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
