

#include "hbx-cli.h"
#include "hbx-edit.h"
#include "hbx-error.h"
#include "hbx-open.h"
#include "hbx-physics.h"

#define MAX_BLOCKS_NAMED 20

static HbxDocument *
edit_cb (const HbxArguments *arguments, HbxBatchOutcome *outcome, gconstpointer edit,
         GError **error)
{
  const HbxInput *input = outcome->input;
  g_autoptr (HbxDocument) document = NULL;
  HbxEditRun run = { 0 };

  if (!input->named && input->error == NULL &&
      !hbx_edit_seeks (edit, hbx_file_kind_from_name (input->path)))
    return NULL;
  document = hbx_document_open_with (input, &arguments->read, error);
  if (document == NULL && hbx_input_is_passed_over (input, *error))
    g_clear_error (error);
  if (document == NULL)
    return NULL;
  if (hbx_edit_check_kind (edit, hbx_document_get_kind (document), error) &&
      hbx_edit_apply (edit, document, &run, error))
    return run.n_matched > 0 ? g_steal_pointer (&document) : NULL;
  hbx_fail_in_file (error, input->path);
  return NULL;
}

/* The body in @block, which may be NULL if the mesh has only one body, or one that is no phantom.
 */
static const HbxBody *
find_model (const HbxMesh *mesh, const char *block, GError **error)
{
  g_autoptr (GString) blocks = g_string_new (NULL);
  const HbxBody *body = mesh->n_bodies == 1 ? mesh->bodies : NULL;
  gint64 number = 0;
  guint n_rigid = 0;

  if (block != NULL && !hbx_parse_integer (block, 0, G_MAXUINT32, &number, error))
    return NULL;
  for (guint i = 0; i < mesh->n_bodies; i++) {
    if (i <= MAX_BLOCKS_NAMED)
      g_string_append_printf (blocks, i == MAX_BLOCKS_NAMED ? "%s…" : "%s%u", i > 0 ? ", " : "",
                              mesh->bodies[i].block);
    if (!hbx_body_is_phantom (&mesh->bodies[i]))
      body = n_rigid++ == 0 ? &mesh->bodies[i] : NULL;
  }
  if (block != NULL)
    body = hbx_mesh_find_body (mesh, number);
  if (mesh->n_bodies == 0)
    hbx_fail (error, HBX_ERROR_VALUE, _ ("the mesh has no body to take settings from"));
  else if (body == NULL)
    hbx_fail (error, HBX_ERROR_VALUE, _ ("choose one of its bodies with --like-body: %s"),
              blocks->str);
  return body;
}

static gboolean
add_paste (HbxEdit *edit, const HbxArguments *arguments, GError **error)
{
  g_auto (HbxInput) input = { 0 };
  g_auto (HbxContents) contents = { 0 };
  guint groups = HBX_USUAL_GROUPS;
  HbxBodySettings settings;
  const HbxBody *body;

  hbx_input_init (&input, arguments->like);
  if ((arguments->like_groups != NULL &&
       !hbx_settings_groups_parse (arguments->like_groups, &groups, error)) ||
      !hbx_contents_read (&contents, &input, &arguments->read, error))
    return FALSE;
  if (contents.mesh == NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("this is a plugin, and --like takes a mesh"));
  body = find_model (contents.mesh, arguments->like_body, error);
  if (body == NULL)
    return FALSE;
  hbx_body_settings_read (&settings, contents.mesh, body);
  if ((groups & ~hbx_settings_groups_list_usable (settings.format)) != 0)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("a body in a Havok packfile of %s can give only layer, bits and bsx; name "
                        "those that you want with --like-groups"),
                     hbx_game_get_title (settings.format));
  if (arguments->like_groups != NULL && (groups & ~settings.groups) != 0)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("that body has no single “%s” to give"),
                     hbx_settings_group_get_id (g_bit_nth_lsf (groups & ~settings.groups, -1)));
  hbx_edit_add_paste (edit, &settings, groups);
  return TRUE;
}

static HbxExit
run (const HbxArguments *arguments)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxEdit) edit = hbx_edit_parse ((const char *const *) arguments->where,
                                             (const char *const *) arguments->set, &error);
  g_autoptr (GArray) inputs = NULL;
  gboolean matched = FALSE;
  HbxPreset preset;
  HbxExit status;

  if (edit != NULL && arguments->preset != NULL) {
    if (!hbx_preset_parse (arguments->preset, &preset, &error))
      return hbx_cli_report ("--preset", error);
    /* It goes first, so that --set preset=… has the last word. */
    g_array_prepend_vals (
        edit->operations,
        &(HbxTerm){ g_strdup ("preset"), HBX_OP_SET, g_strdup (hbx_preset_get_id (preset)) }, 1);
  }
  if (arguments->like == NULL && (arguments->like_body != NULL || arguments->like_groups != NULL))
    return hbx_cli_fail ("%s", _ ("--like-body and --like-groups need --like MESH"));
  if (edit != NULL && arguments->like != NULL && !add_paste (edit, arguments, &error))
    return hbx_cli_report (arguments->like, error);
  if (edit == NULL || !hbx_edit_check_keys (edit, &error))
    return hbx_cli_report (NULL, error);
  if (edit->operations->len == 0)
    return hbx_cli_fail (
        "%s", _ ("nothing to set; give --set FIELD=VALUE, --preset NAME or --like MESH"));
  if (hbx_cli_wants_winners (arguments))
    return hbx_cli_override (arguments, edit, TRUE);
  inputs = hbx_cli_collect (arguments);
  status = hbx_cli_run_batch (arguments, inputs, edit_cb, edit, &matched);
  if (status != HBX_EXIT_DONE || matched)
    return status;
  hbx_cli_fail ("%s", _ ("nothing matched, and nothing was written"));
  return HBX_EXIT_FINDINGS;
}

const HbxCommand hbx_command_edit = {
  .name = "edit",
  .usage =
      "PATH… [--set FIELD=VALUE]… [--preset NAME] [--like MESH] (-o OUT | --in-place | --dry-run)",
  .summary = N_ ("Change fields of bodies or body parts"),
  .examples =
      "edit sample-scene.nif --where node=Rock --set layer=Props -o rock.nif\n"
      "edit sample-scene.nif --where material=Stone --set material=Wood --dry-run\n"
      "edit sample-scene.nif --where node=Rock --preset clutter --set mass=8 -o loose.nif\n"
      "edit sample-scene.nif --where node=Rock --like sample-scene.nif --like-body 23 --dry-run\n"
      "edit sample-parts.esp --where name=Head --set damage_multiplier=1.5 --in-place\n"
      "edit --setup sample-setup meshes --where layer=Biped --set mass*=2 -o heavier",
  .options = HBX_OPTION_GAME | HBX_OPTION_WHERE | HBX_OPTION_SET | HBX_OPTION_PRESET |
             HBX_OPTION_LIKE | HBX_OPTION_OUTPUT | HBX_OPTION_TARGET | HBX_OPTION_DATA |
             HBX_OPTION_SETUP,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
