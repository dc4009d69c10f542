/* Random edits, undos, redos, saves and reopens, against a model that is only a list of states.
 * A mesh's state is its bytes. A plugin's is each record's parts, as their damage multipliers. */
#include "hbx-mesh-document.h"
#include "hbx-open.h"
#include "hbx-part-fields.h"
#include "hbx-plugin-document.h"
#include "hbx-samples.h"
#include "hbx-test.h"

#define SEEDS 12
#define MOVES 120
#define END_OF_RECORD 255

typedef struct {
  HbxSample sample;
  /* Makes one edit to the document and, by its own means, the same to @state. */
  void (*edit) (HbxDocument *document, GByteArray *state, GRand *random);
  GBytes *(*observe) (HbxDocument *document);
} Kind;

typedef struct {
  GPtrArray *states; /* GBytes */
  GPtrArray *files;  /* GBytes: what a save wrote when each state was first reached */
  guint position;
  int saved; /* the position that is on the disk, or -1 once that cannot be reached */
  GBytes *on_disk;
} Model;

static guint
pick (GRand *random, guint count)
{
  return (guint) g_rand_int_range (random, 0, (int) count);
}

static GBytes *
dup_bytes (HbxDocument *document)
{
  return hbx_document_dup_bytes (document, NULL);
}

/* Meshes */

static void
store_field (GByteArray *state, const HbxFilterSite *site, HbxFilterField field, guint value)
{
  guint32 others = hbx_load_u32 (state->data + site->offset) & ~hbx_filter_mask (field);

  hbx_store_u32 (state->data + site->offset, others | value << hbx_filter_fields[field].shift);
}

static gboolean
inherits (const HbxMesh *mesh, const GByteArray *state, const HbxFilterSite *site)
{
  return hbx_nif_get_role (mesh->nif, site->block) == HBX_BLOCK_LIST &&
         hbx_load_u32 (state->data + site->offset) == 0;
}

/* One that inherits starts from its body's filter, unless that has the value already. */
static void
store_in_piece (const HbxMesh *mesh, GByteArray *state, const HbxFilterSite *site,
                HbxFilterField field, guint value)
{
  HbxFilter inherited = hbx_load_u32 (state->data + site->body->filter->offset);

  if (inherits (mesh, state, site)) {
    if (hbx_filter_get (inherited, field) == value)
      return;
    hbx_store_u32 (state->data + site->offset, inherited);
  }
  store_field (state, site, field, value);
}

static void
edit_mesh (HbxDocument *document, GByteArray *state, GRand *random)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (HBX_MESH_DOCUMENT (document));
  const HbxFilterSite *site = &mesh->sites[pick (random, mesh->n_sites)];
  const HbxBody *body = site->slot != HBX_SLOT_SHAPE ? site->body : NULL;
  HbxFilterField field = pick (random, HBX_N_FILTER_FIELDS);
  guint value = pick (random, hbx_filter_fields[field].width == 1 ? 2 : 4);

  for (guint i = 0; body != NULL && field == HBX_FILTER_LAYER && i < body->n_shape_sites; i++) {
    const HbxFilterSite *piece = hbx_mesh_get_shape_site (mesh, body, i);

    if (!inherits (mesh, state, piece) &&
        state->data[piece->offset] == state->data[body->filter->offset])
      store_field (state, piece, field, value);
  }
  g_assert_nonnull (site->body);
  if (body != NULL) {
    store_field (state, body->filter, field, value);
    store_field (state, body->copy, field, value);
  } else {
    store_in_piece (mesh, state, site, field, value);
  }

  hbx_mesh_document_set_filter_field (HBX_MESH_DOCUMENT (document), site, field, value);
}

/* Plugins */

static GBytes *
observe_plugin (HbxDocument *document)
{
  GListModel *records = hbx_plugin_document_get_records (HBX_PLUGIN_DOCUMENT (document));
  GByteArray *state = g_byte_array_new ();

  for (guint i = 0; i < g_list_model_get_n_items (records); i++) {
    g_autoptr (HbxPluginRecord) record = g_list_model_get_item (records, i);
    GListModel *parts = hbx_plugin_record_get_parts (record);

    for (guint j = 0; j < g_list_model_get_n_items (parts); j++) {
      g_autoptr (HbxPart) part = g_list_model_get_item (parts, j);
      double damage;

      g_object_get (part, "damage-multiplier", &damage, NULL);
      hbx_append_u8 (state, (guint8) (damage * 20 + 0.5));
    }
    hbx_append_u8 (state, END_OF_RECORD);
  }
  return g_byte_array_free_to_bytes (state);
}

static void
insert (GByteArray *state, guint at, const guint8 *data, guint size)
{
  g_autofree guint8 *copy = g_memdup2 (data, size);

  g_byte_array_set_size (state, state->len + size);
  memmove (state->data + at + size, state->data + at, state->len - size - at);
  memcpy (state->data + at, copy, size);
}

static void
edit_part (HbxPluginRecord *record, GByteArray *state, guint start, guint count, GRand *random)
{
  guint index = pick (random, count), at = start + index, to = pick (random, count);
  g_autoptr (HbxPart) part = g_list_model_get_item (hbx_plugin_record_get_parts (record), index);
  guint8 damage = state->data[at];

  switch (pick (random, 5)) {
  case 0:
    hbx_plugin_record_duplicate_part (record, part);
    insert (state, at, &damage, 1);
    break;
  case 1:
    hbx_plugin_record_delete_part (record, part);
    g_byte_array_remove_index (state, at);
    break;
  case 2:
    /* Between equal multipliers, the model could not tell whether there is a step to undo. */
    if (state->data[start + to] == damage)
      break;
    hbx_plugin_record_move_part (record, part, (int) to);
    g_byte_array_remove_index (state, at);
    insert (state, start + to, &damage, 1);
    break;
  default:
    state->data[at] = 20 * pick (random, 5);
    g_assert_true (hbx_field_model_set_number (HBX_FIELD_MODEL (HBX_PLUGIN_ITEM (part)),
                                               hbx_bptd_find_field ("damage_multiplier"),
                                               state->data[at] / 20.0, NULL));
  }
}

static void
edit_plugin (HbxDocument *document, GByteArray *state, GRand *random)
{
  HbxPluginDocument *plugin = HBX_PLUGIN_DOCUMENT (document);
  GListModel *records = hbx_plugin_document_get_records (plugin);
  guint index = pick (random, MAX (g_list_model_get_n_items (records), 1)), start = 0, count = 0;
  g_autoptr (HbxPluginRecord) record = g_list_model_get_item (records, index);
  guint choice = pick (random, 12);

  if (record == NULL || choice == 0) {
    g_assert_nonnull (hbx_plugin_document_add_record (plugin, NULL));
    hbx_append_u8 (state, END_OF_RECORD);
    return;
  }
  for (guint passed = 0; passed < index; start++)
    passed += state->data[start] == END_OF_RECORD;
  while (state->data[start + count] != END_OF_RECORD)
    count++;

  if (choice == 1) {
    g_assert_nonnull (hbx_plugin_document_duplicate_record (plugin, record, NULL));
    insert (state, start, state->data + start, count + 1);
  } else if (choice == 2) {
    hbx_plugin_document_delete_record (plugin, record);
    g_byte_array_remove_range (state, start, count + 1);
  } else if (choice == 3 || count == 0) {
    /* The usual multiplier depends on the type that the part gets. */
    double damage;

    g_object_get (hbx_plugin_record_add_part (record), "damage-multiplier", &damage, NULL);
    insert (state, start + count, &(guint8){ (guint8) (damage * 20 + 0.5) }, 1);
  } else {
    edit_part (record, state, start, count, random);
  }
}

/* The model */

static void
push (Model *model, GBytes *state, HbxDocument *document)
{
  g_ptr_array_add (model->states, state);
  g_ptr_array_add (model->files, dup_bytes (document));
  model->position = model->states->len - 1;
}

static void
cut_at (Model *model, guint length)
{
  g_ptr_array_set_size (model->states, (int) length);
  g_ptr_array_set_size (model->files, (int) length);
  if (model->saved >= (int) length)
    model->saved = -1;
}

static void
edit (const Kind *kind, Model *model, HbxDocument *document, GRand *random)
{
  GBytes *before = model->states->pdata[model->position];
  GByteArray *state = g_bytes_unref_to_array (g_bytes_ref (before));
  g_autoptr (GBytes) after = NULL;

  kind->edit (document, state, random);
  after = g_byte_array_free_to_bytes (state);
  if (!g_bytes_equal (before, after)) {
    cut_at (model, model->position + 1);
    push (model, g_steal_pointer (&after), document);
  }
}

static void
assert_agree (const Kind *kind, Model *model, HbxDocument *document, const char *path)
{
  g_autoptr (GBytes) state = kind->observe (document);
  g_autoptr (GBytes) file = dup_bytes (document);

  hbx_test_assert_same_bytes (state, model->states->pdata[model->position]);
  hbx_test_assert_same_bytes (file, model->files->pdata[model->position]);
  hbx_test_assert_file_holds (path, model->on_disk);
  g_assert_cmpint (hbx_document_get_can_undo (document), ==, model->position > 0);
  g_assert_cmpint (hbx_document_get_can_redo (document), ==,
                   model->position + 1 < model->states->len);
  g_assert_cmpint (hbx_document_get_modified (document), ==, (int) model->position != model->saved);
}

static void
play (const Kind *kind, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GPtrArray) states = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  Model model = { states, files, .on_disk = hbx_sample_build (kind->sample) };
  g_autofree char *path = hbx_test_write (hbx_sample_get_file_name (kind->sample), model.on_disk);
  g_autoptr (HbxDocument) document = hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL);
  g_autoptr (GBytes) saved_state = kind->observe (document);

  push (&model, g_bytes_ref (saved_state), document);
  for (int move = 0; move < MOVES; move++) {
    guint choice = pick (random, 40);

    if (choice < 18) {
      edit (kind, &model, document, random);
    } else if (choice < 29 && model.position > 0) {
      hbx_document_undo (document);
      model.position--;
    } else if (choice < 36 && model.position + 1 < states->len) {
      hbx_document_redo (document);
      model.position++;
    } else if (choice >= 36 && choice < 39) {
      g_assert_true (hbx_document_save (document, NULL, HBX_SAVE_NONE, NULL));
      model.saved = (int) model.position;
      g_bytes_unref (model.on_disk);
      g_bytes_unref (saved_state);
      model.on_disk = g_bytes_ref (files->pdata[model.position]);
      saved_state = g_bytes_ref (states->pdata[model.position]);
    } else if (choice == 39) {
      g_object_unref (document);
      document = hbx_test_open (path, HBX_GAME_DETECT, NULL, NULL);
      cut_at (&model, 0);
      push (&model, g_bytes_ref (saved_state), document);
      model.saved = 0;
      hbx_test_assert_same_bytes (files->pdata[0], model.on_disk);
    }
    assert_agree (kind, &model, document, path);
  }
  g_bytes_unref (model.on_disk);
}

static void
test_history (gconstpointer kind)
{
  for (guint32 seed = 1; seed <= SEEDS; seed++)
    play (kind, seed);
}

int
main (int argc, char **argv)
{
  static const Kind mesh = { HBX_SAMPLE_SCENE, edit_mesh, dup_bytes };
  static const Kind plugin = { HBX_SAMPLE_PLUGIN, edit_plugin, observe_plugin };

  hbx_test_init (&argc, &argv);
  g_test_add_data_func ("/history/mesh", &mesh, test_history);
  g_test_add_data_func ("/history/plugin", &plugin, test_history);
  return g_test_run ();
}
