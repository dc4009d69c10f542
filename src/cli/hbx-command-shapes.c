
#include <glib/gi18n.h>

#include "hbx-cli.h"
#include "hbx-obj.h"
#include "hbx-safe-write.h"

static HbxExit
run (const HbxArguments *arguments)
{
  g_auto (HbxInput) input = { 0 };
  g_auto (HbxContents) contents = { 0 };
  g_autoptr (HbxScene) scene = NULL;
  g_autofree char *unconverted = NULL;
  g_autoptr (GString) text = NULL;
  g_autoptr (GError) error = NULL;

  if (arguments->output == NULL)
    return hbx_cli_fail ("%s", _ ("say where to write, with -o OUT.obj"));
  hbx_input_init (&input, arguments->operands[0]);
  if (!hbx_contents_read (&contents, &input, &arguments->read, &error))
    return hbx_cli_report (input.path, error);
  if (contents.mesh == NULL)
    return hbx_cli_fail (_ ("%s: this is a plugin, and only meshes have shapes"), input.path);

  scene = hbx_scene_new (contents.mesh, HBX_SCENE_COLLISION);
  unconverted = hbx_mesh_describe_unconverted (contents.mesh);
  if (contents.mesh->n_bodies == 0 || unconverted != NULL)
    hbx_cli_fail ("%s: %s", input.path, unconverted != NULL ? unconverted : _ ("No collision"));
  for (guint i = 0; i < scene->omissions->len; i++)
    hbx_cli_fail (_ ("%s: left out: %s"), input.path,
                  g_array_index (scene->omissions, HbxOmission, i).reason);
  text = hbx_scene_to_obj (scene);
  if (!hbx_safe_write_export (arguments->output, text->str, text->len, &error))
    return hbx_cli_report (arguments->output, error);
  return HBX_EXIT_DONE;
}

const HbxCommand hbx_command_shapes = {
  .name = "shapes",
  .usage = "MESH -o OUT.obj",
  .summary = N_ ("Write a mesh's collision shapes as Wavefront OBJ"),
  .examples = "shapes sample-scene.nif -o scene.obj",
  .options = HBX_OPTION_GAME | HBX_OPTION_OUTPUT,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
