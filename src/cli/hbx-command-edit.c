
#include <glib/gi18n.h>

#include "hbx-cli-progress.h"
#include "hbx-cli-target.h"
#include "hbx-error.h"
#include "hbx-mesh-request.h"
#include "hbx-open.h"
#include "hbx-parse.h"
#include "hbx-physics.h"
#include "hbx-plugin-request.h"

static const char *
find_stranger (const HbxRequest *request, GPtrArray *keys)
{
  const GArray *const lists[] = { request->where, request->set };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++) {
    for (guint j = 0; j < lists[i]->len; j++) {
      const char *key = g_array_index (lists[i], HbxTerm, j).key;

      if (!g_ptr_array_find_with_equal_func (keys, key, g_str_equal, NULL))
        return key;
    }
  }
  return NULL;
}

typedef struct {
  const HbxArguments *arguments;
  const HbxRequest *request;
  gboolean fits[HBX_FILE_PLUGIN + 1]; /* whether that kind of file has every key */
  HbxFileKind sought;                 /* in folders */
  HbxTarget *target;
  gboolean matched;
} Edit;

/* Meshes and plugins share a few keys, but can set none in common. */
static gboolean
judge_keys (Edit *edit, GError **error)
{
  g_autoptr (GPtrArray) mesh_keys = g_ptr_array_new ();
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();
  const char *not_mesh, *not_plugin, *unknown;

  hbx_mesh_request_add_keys (mesh_keys);
  hbx_plugin_request_add_keys (keys);
  not_mesh = find_stranger (edit->request, mesh_keys);
  not_plugin = find_stranger (edit->request, keys);
  edit->fits[HBX_FILE_MESH] = not_mesh == NULL;
  edit->fits[HBX_FILE_PLUGIN] = not_plugin == NULL;
  edit->sought =
      not_plugin == NULL && (not_mesh != NULL || !hbx_mesh_request_can_set (edit->request))
          ? HBX_FILE_PLUGIN
          : HBX_FILE_MESH;
  if (not_mesh == NULL || not_plugin == NULL)
    return TRUE;

  g_ptr_array_extend (keys, mesh_keys, NULL, NULL);
  unknown = find_stranger (edit->request, keys);
  if (unknown != NULL)
    return hbx_parse_fail_unknown (error, unknown, (const char *const *) keys->pdata, keys->len);
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s is a field of meshes, and %s one of plugins"),
                   not_plugin, not_mesh);
}

static HbxExit
edit_file (Edit *edit, const HbxInput *input)
{
  g_autoptr (HbxDocument) document = NULL;
  g_autoptr (GError) error = NULL;
  guint matched = 0;
  HbxFileKind kind;

  if (input->error != NULL)
    return hbx_cli_report (input->path, input->error);
  if (!hbx_target_wants (edit->target, input) ||
      (!input->named && hbx_file_kind_from_name (input->path) != edit->sought))
    return HBX_EXIT_DONE;

  document = hbx_cli_open (edit->arguments, input, &error);
  if (document == NULL)
    return hbx_input_is_passed_over (input, error) ? HBX_EXIT_DONE : hbx_cli_report (NULL, error);
  kind = hbx_document_get_kind (document);
  if (!edit->fits[kind])
    return hbx_cli_fail (kind == HBX_FILE_PLUGIN
                             ? _ ("%s: this is a plugin, and those fields belong to meshes")
                             : _ ("%s: this is a mesh, and those fields belong to plugins"),
                         input->path);

  if (kind == HBX_FILE_MESH ? !hbx_mesh_document_apply_request (HBX_MESH_DOCUMENT (document),
                                                                edit->request, &matched, &error)
                            : !hbx_plugin_document_apply_request (HBX_PLUGIN_DOCUMENT (document),
                                                                  edit->request, &matched, &error))
    return hbx_cli_report (input->path, error);
  if (matched == 0)
    return HBX_EXIT_DONE;

  edit->matched = TRUE;
  return hbx_target_write (edit->target, input, document);
}

static HbxRequest *
new_request (const HbxArguments *arguments, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *term = NULL;
  g_auto (GStrv) set = NULL;
  HbxPreset preset;

  if (arguments->preset != NULL) {
    if (!hbx_preset_parse (arguments->preset, &preset, error)) {
      g_prefix_error (error, "--preset: ");
      return NULL;
    }
    term = g_strconcat ("preset=", hbx_preset_get_id (preset), NULL);
    g_strv_builder_add (builder, term);
  }
  if (arguments->set != NULL)
    g_strv_builder_addv (builder, (const char **) arguments->set);
  set = g_strv_builder_end (builder);
  return hbx_request_new ((const char *const *) arguments->where, (const char *const *) set, error);
}

static HbxExit
run (const HbxArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxRequest) request = new_request (arguments, &error);
  g_autoptr (GArray) inputs = NULL;
  g_autoptr (HbxTarget) target = NULL;
  Edit edit = { arguments, request };
  HbxExit status = HBX_EXIT_DONE;

  if (request == NULL || !judge_keys (&edit, &error))
    return hbx_cli_report (NULL, error);
  if (request->set->len == 0)
    return hbx_cli_fail ("%s", _ ("nothing to set; give --set FIELD=VALUE or --preset NAME"));
  inputs = hbx_inputs_collect ((const char *const *) arguments->operands, NULL);
  edit.target = target = hbx_target_new (arguments, inputs);
  if (target == NULL)
    return HBX_EXIT_FAILED;

  for (guint i = 0; i < inputs->len; i++) {
    if (edit_file (&edit, &g_array_index (inputs, HbxInput, i)) != HBX_EXIT_DONE)
      status = HBX_EXIT_FAILED;
    hbx_cli_progress (i + 1, inputs->len);
  }
  if (status != HBX_EXIT_DONE || edit.matched)
    return status;
  hbx_cli_fail ("%s", _ ("nothing matched, and nothing was written"));
  return HBX_EXIT_FINDINGS;
}

const HbxCommand hbx_command_edit = {
  .name = "edit",
  .usage = "PATH… [--set FIELD=VALUE]… [--preset NAME] (-o OUT | --in-place | --dry-run)",
  .summary = N_ ("Change fields of bodies or body parts"),
  .examples =
      "edit sample-scene.nif --where node=Rock --set layer=Props -o rock.nif\n"
      "edit sample-scene.nif --where slot=shape --where layer=Stairs --set layer=1 --dry-run\n"
      "edit sample-scene.nif --where node=Rock --preset clutter --set mass=8 -o loose.nif\n"
      "edit sample-parts.esp --where name=Head --set damage_multiplier=1.5 --in-place",
  .options = HBX_OPTION_GAME | HBX_OPTION_WHERE | HBX_OPTION_SET | HBX_OPTION_PRESET |
             HBX_OPTION_OUTPUT | HBX_OPTION_TARGET | HBX_OPTION_DATA,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
