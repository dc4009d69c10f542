#include "hbx-parsers.h"

#include "hbx-archive.h"
#include "hbx-assign.h"
#include "hbx-error.h"
#include "hbx-forms.h"
#include "hbx-generate.h"
#include "hbx-inertia.h"
#include "hbx-json-import.h"
#include "hbx-mesh-fixes.h"
#include "hbx-mesh-rules.h"
#include "hbx-obj.h"
#include "hbx-open.h"
#include "hbx-plugin-document.h"
#include "hbx-plugin-rules.h"
#include "hbx-samples.h"
#include "hbx-sheet-import.h"
#include "hbx-text-file.h"

/* Printing numbers is slow, and more of them take no other path. */
#define MAX_OBJ_TRIANGLES 100

static void
assert_text (const char *text)
{
  g_assert_true (text == NULL || g_utf8_validate (text, -1, NULL));
}

static void
assert_taken_text (char *text)
{
  assert_text (text);
  g_free (text);
}

/* Takes @error, which may be NULL. */
static void
assert_outcome (gboolean accepted, GError **error)
{
  g_assert_true (accepted == (*error == NULL));
  if (!accepted) {
    g_assert_true ((*error)->domain == HBX_ERROR && *(*error)->message != '\0');
    assert_text ((*error)->message);
  }
  g_clear_error (error);
}

static void
assert_saves_as (HbxDocument *document, GBytes *expected)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = hbx_document_dup_bytes (document, &error);

  g_assert_no_error (error);
  g_assert_true (g_bytes_equal (bytes, expected));
}

/* Whatever was edited can be read again, and undoing it all gives @original. */
static void
assert_edits_are_sound (HbxDocument *document, GBytes *original)
{
  if (hbx_document_get_can_undo (document)) {
    g_autoptr (GError) error = NULL;
    g_autoptr (GBytes) bytes = hbx_document_dup_bytes (document, &error);
    g_autoptr (HbxSource) source = bytes != NULL ? hbx_source_new_for_bytes (bytes) : NULL;

    assert_outcome (source != NULL && HBX_DOCUMENT_GET_CLASS (document)->verify (
                                          source, hbx_document_get_game (document), &error),
                    &error);
  }
  while (hbx_document_get_can_undo (document))
    hbx_document_undo (document);
  assert_saves_as (document, original);
}

static void
assert_findings_print (const GArray *findings)
{
  GString *out = g_string_new ("{");

  hbx_findings_append_json (out, findings);
  assert_taken_text (g_string_free (out, FALSE));
}

/* The graphics card is given these as they are. */
static void
assert_drawable (const HbxSurface *surface)
{
  const HbxVector *vertices = (HbxVector *) surface->vertices->data;
  const guint32 *corners = (guint32 *) surface->triangles->data;
  const guint32 *ends = (guint32 *) surface->edges->data;

  for (guint i = 0; i < surface->vertices->len; i++)
    g_assert_true (isfinite (vertices[i].x) && isfinite (vertices[i].y) &&
                   isfinite (vertices[i].z));
  for (guint i = 0; i < surface->triangles->len * 3; i++)
    g_assert_true (corners[i] < surface->vertices->len);
  for (guint i = 0; i < surface->edges->len * 2; i++)
    g_assert_true (ends[i] < surface->vertices->len);
}

static void
draw_mesh (HbxMesh *mesh)
{
  g_autoptr (HbxScene) scene = hbx_scene_new (mesh, HBX_SCENE_ALL | HBX_SCENE_MARGINS);

  assert_drawable (&scene->collision);
  assert_drawable (&scene->visible);
  for (guint i = 0; i < scene->pieces->len; i++) {
    const HbxPiece *piece = &g_array_index (scene->pieces, HbxPiece, i);

    hbx_scene_get_filter (scene, piece);
    hbx_scene_cast_ray (scene, piece, (HbxVector){ 1, 1, 100 }, (HbxVector){ 0, 0, -1 });
  }
  for (guint i = 0; i < scene->omissions->len; i++)
    assert_text (g_array_index (scene->omissions, HbxOmission, i).reason);
  if (scene->collision.triangles->len <= MAX_OBJ_TRIANGLES)
    assert_taken_text (g_string_free (hbx_scene_to_obj (scene), FALSE));
}

static void
edit_mesh (HbxMeshDocument *document)
{
  static const char *const terms[][3] = { { "mass*=2" },
                                          { "preset=clutter", "mass=5" },
                                          { "preset=limb", "mass=2" },
                                          { "size*=1.5" },
                                          { "material=Wood", "stairs=true" },
                                          { "bsx_dynamic=true", "object_flags=9" },
                                          { "preset=static" },
                                          { "layer=4", "part=3" } };
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (document);
  g_autoptr (HbxEdit) paste = hbx_edit_new ();
  g_autoptr (GError) error = NULL;
  HbxBodySettings settings;

  hbx_body_settings_read (&settings, mesh, &mesh->bodies[0]);
  hbx_edit_add_paste (paste, &settings, G_MAXUINT);
  assert_outcome (hbx_edit_apply (paste, HBX_DOCUMENT (document), &(HbxEditRun){ 0 }, &error),
                  &error);
  for (gsize i = 0; i < G_N_ELEMENTS (terms); i++) {
    g_autoptr (HbxEdit) edit = hbx_edit_parse (NULL, terms[i], NULL);

    assert_outcome (hbx_edit_apply (edit, HBX_DOCUMENT (document), &(HbxEditRun){ 0 }, &error),
                    &error);
  }
}

static void
generate_parts (HbxMesh *mesh)
{
  g_autoptr (HbxSkeleton) skeleton = hbx_skeleton_new (mesh);
  g_autoptr (HbxPluginDocument) document = hbx_plugin_document_new_empty (HBX_GAME_FALLOUTNV);
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;

  assert_outcome (
      hbx_generate_parts (hbx_plugin_document_add_record (document, NULL), skeleton, notes, &error),
      &error);
  for (guint i = 0; i < notes->len; i++)
    assert_text (notes->pdata[i]);
}

static gboolean
drive_nif (GBytes *bytes, gboolean deep, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (bytes);
  g_autoptr (HbxMeshDocument) document = hbx_mesh_document_new (source, HBX_GAME_DETECT, error);
  g_autoptr (GArray) findings = NULL;
  g_autoptr (GError) refusal = NULL;
  gboolean fixed[HBX_N_RULES] = { FALSE };
  HbxInertia inertia;
  HbxMesh *mesh;

  if (document == NULL || !deep)
    return document != NULL;
  mesh = hbx_mesh_document_get_mesh (document);
  draw_mesh (mesh);
  generate_parts (mesh);
  hbx_document_set_title (HBX_DOCUMENT (document), "a.nif");
  assert_taken_text (hbx_document_dup_listing (HBX_DOCUMENT (document)));
  for (guint i = 0; i < mesh->n_sites; i++)
    assert_text (hbx_mesh_describe_shape (mesh, &mesh->sites[i]));

  findings = hbx_mesh_check (mesh, HBX_GAME_DETECT, NULL);
  assert_findings_print (findings);
  for (guint i = 0; i < findings->len; i++) {
    const HbxFinding *finding = &g_array_index (findings, HbxFinding, i);

    assert_taken_text (hbx_finding_describe_body (finding, mesh));
    if (finding->fixable && !fixed[finding->rule]) {
      fixed[finding->rule] = TRUE;
      hbx_mesh_document_fix (document, finding->rule, HBX_FIX_FIRST, NULL);
    }
  }
  if (mesh->n_bodies > 0) {
    assert_outcome (hbx_inertia_compute (&inertia, mesh, &mesh->bodies[0], &refusal), &refusal);
    edit_mesh (document);
  }
  assert_edits_are_sound (HBX_DOCUMENT (document), bytes);
  return TRUE;
}

static void
edit_plugin (HbxPluginDocument *document, const HbxUsers *users, gsize size)
{
  g_autoptr (HbxPluginRecord) record =
      g_list_model_get_item (hbx_plugin_document_get_records (document), 0);
  g_autoptr (GError) error = NULL;

  if (record != NULL && hbx_plugin_record_check_editable (record, NULL))
    hbx_plugin_record_add_part (record);
  if (record != NULL && users->all->len > 0) {
    const HbxUser *user = &g_array_index (users->all, HbxUser, size % users->all->len);

    assert_taken_text (hbx_user_describe (user));
    assert_outcome (hbx_assign (record, user, &error), &error);
    g_clear_error (&error);
  }
  /* Choosing a form ID costs more than all the rest, so only some inputs pay for it. */
  if (size % 16 == 0)
    assert_outcome (hbx_plugin_document_add_record (document, &error) != NULL, &error);
}

static gboolean
drive_plugin (GBytes *bytes, gboolean deep, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (bytes);
  g_autoptr (HbxDocument) document =
      hbx_document_open_bytes (bytes, "a.esp", HBX_GAME_DETECT, error);
  g_autoptr (GArray) forms = NULL;
  g_autoptr (GArray) findings = NULL;
  g_autoptr (GError) refusal = NULL;
  g_autoptr (HbxPluginFile) plugin = NULL;
  g_autoptr (HbxPluginContext) context = NULL;

  if (document == NULL || !HBX_IS_PLUGIN_DOCUMENT (document))
    return document != NULL;
  assert_saves_as (document, bytes);
  if (!deep)
    return TRUE;
  assert_taken_text (hbx_document_dup_listing (document));
  plugin = hbx_plugin_document_dup_file (HBX_PLUGIN_DOCUMENT (document));
  forms = hbx_forms_read (source, plugin->context, &refusal);
  assert_outcome (forms != NULL, &refusal);

  context = hbx_plugin_context_new_waiting (plugin, (const char *[]){ NULL }, NULL, NULL);
  findings = hbx_plugin_check (plugin, context);
  assert_findings_print (findings);
  for (guint i = 0; i < findings->len; i++)
    if (g_array_index (findings, HbxFinding, i).record >= 0)
      assert_taken_text (
          hbx_finding_describe_part (&g_array_index (findings, HbxFinding, i), plugin));
  edit_plugin (HBX_PLUGIN_DOCUMENT (document), hbx_plugin_context_get_users (context),
               g_bytes_get_size (bytes));
  assert_edits_are_sound (document, bytes);
  return TRUE;
}

/* An archive is refused if any member is. */
static gboolean
drive_archive (GBytes *bytes, gboolean deep, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (bytes);
  g_autoptr (HbxArchive) archive = hbx_archive_new (source, error);

  for (guint i = 0; archive != NULL && i < hbx_archive_get_n_members (archive); i++) {
    g_autoptr (HbxSource) member =
        hbx_archive_open_member (archive, i, *error == NULL ? error : NULL);

    assert_text (hbx_archive_get_name (archive, i));
    g_assert_cmpint (hbx_archive_find (archive, hbx_archive_get_name (archive, i)), >=, 0);
    if (member != NULL)
      hbx_file_kind_detect (member, NULL);
  }
  return archive != NULL && *error == NULL;
}

static gboolean
drive_strings (GBytes *bytes, gboolean deep, GError **error)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_bytes (bytes);
  g_autoptr (HbxStrings) strings = hbx_strings_read (source, HBX_LANGUAGE_ENGLISH, error);

  for (guint32 id = 0; strings != NULL && id < 8; id++)
    for (HbxEncoding encoding = 0; encoding < HBX_N_ENCODINGS; encoding++)
      assert_taken_text (hbx_strings_dup_text (strings, id, encoding));
  return strings != NULL;
}

/* Applies the listing to the last sample whose name it holds, or else to the first. */
static gboolean
drive_json (GBytes *text, gboolean deep, GError **error)
{
  static GBytes *samples[HBX_N_SAMPLES];
  gssize size = (gssize) g_bytes_get_size (text);
  HbxSample sample = HBX_N_SAMPLES - 1;
  g_autoptr (HbxJsonListing) listing = NULL;
  g_autoptr (HbxDocument) document = NULL;
  gboolean applied;

  while (size > 0 && sample > 0 &&
         !g_strstr_len (g_bytes_get_data (text, NULL), size, hbx_sample_get_file_name (sample)))
    sample--;
  listing = hbx_json_listing_new (g_bytes_ref (text), hbx_sample_get_file_name (sample), error);
  if (listing == NULL || !deep)
    return listing != NULL;
  if (samples[sample] == NULL)
    samples[sample] = hbx_sample_build (sample);
  document = hbx_document_open_bytes (samples[sample], "sample", HBX_GAME_DETECT, NULL);
  applied = hbx_json_import (listing, document, error);
  g_assert_true (applied || !hbx_document_get_can_undo (document));
  assert_edits_are_sound (document, samples[sample]);
  return applied;
}

/* Applies the sheet to the sample plugin. */
static gboolean
drive_csv (GBytes *bytes, gboolean deep, GError **error)
{
  static GBytes *sample;
  g_autofree char *text = hbx_text_file_decode (g_bytes_ref (bytes), error);
  g_autoptr (HbxCsv) sheet = text != NULL ? hbx_sheet_read (text, error) : NULL;
  g_autoptr (HbxDocument) document = NULL;
  gboolean applied;

  if (sheet == NULL || !deep)
    return sheet != NULL;
  if (sample == NULL)
    sample = hbx_sample_build (HBX_SAMPLE_PLUGIN);
  document = hbx_document_open_bytes (sample, "sample", HBX_GAME_DETECT, NULL);
  applied = hbx_sheet_import (sheet, document, error);
  g_assert_true (applied || !hbx_document_get_can_undo (document));
  assert_edits_are_sound (document, sample);
  return applied;
}

/* The last two differ from earlier ones only in their seeds, which are Fallout 4's. */
const HbxParser hbx_parsers[HBX_N_PARSERS] = {
  { "nif", drive_nif },         { "plugin", drive_plugin }, { "bsa", drive_archive },
  { "strings", drive_strings }, { "json", drive_json },     { "csv", drive_csv },
  { "packfile", drive_nif },    { "ba2", drive_archive },
};

gboolean
hbx_parser_run (const HbxParser *self, const void *data, gsize size, gboolean deep)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  gboolean accepted = self->drive (bytes, deep, &error);

  assert_outcome (accepted, &error);
  return accepted;
}
