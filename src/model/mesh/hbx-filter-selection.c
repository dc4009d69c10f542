#include "hbx-filter-selection.h"

#include "hbx-body-fields.h"
#include "hbx-object.h"
#include "hbx-shape-edit.h"

struct _HbxFilterSelection {
  HbxFieldModel parent_instance;

  HbxMeshDocument *document;
  GPtrArray *rows;
  GPtrArray *shapes; /* HbxShapeSite of the rows, each once */

  /* In place of a document. */
  HbxGame game;
  HbxFilter filter;

  HbxFieldState *announced; /* by property, as last notified */
};

G_DEFINE_FINAL_TYPE (HbxFilterSelection, hbx_filter_selection, HBX_TYPE_FIELD_MODEL)

static guint changed_signal;

static const HbxMesh *
get_mesh (HbxFilterSelection *self)
{
  return hbx_mesh_document_get_mesh (self->document);
}

static HbxItem
get_row_item (HbxFilterSelection *self, guint index)
{
  HbxFilterRow *row = self->rows->pdata[index];
  HbxItem item = hbx_item_for_site (get_mesh (self), hbx_filter_row_get_site (row),
                                    hbx_filter_selection_get_game (self));

  item.body = hbx_filter_row_get_body (row);
  item.filter = hbx_filter_row_get_effective (row);
  return item;
}

/* An HbxItem for each row, or for each that is a body. */
static GArray *
dup_items (HbxFilterSelection *self, gboolean only_bodies)
{
  GArray *items = hbx_items_new ();

  for (guint i = 0; i < self->rows->len; i++) {
    HbxItem item = get_row_item (self, i);

    if (!only_bodies || item.site->slot == HBX_SLOT_BODY)
      g_array_append_val (items, item);
  }
  return items;
}

/* What lacks the field, as a phantom lacks a mass, does not count for it. */
static void
add_to_state (HbxFieldState *state, HbxItem item, const HbxField *field)
{
  if (!hbx_item_owns (&item, field) || !hbx_item_get_number (&item, field, &(double){ 0 }))
    return;
  hbx_field_state_add (state, &item, field);
  if (item.mesh != NULL && state->locked == NULL)
    hbx_body_field_check_editable (field, item.context.format, &state->locked);
  if (hbx_body_field_is_size (field) && state->locked == NULL)
    hbx_shape_check_resizable (item.shape, &state->locked);
}

static void
hbx_filter_selection_read (HbxFieldModel *model, const HbxField *field, HbxFieldState *state)
{
  HbxFilterSelection *self = HBX_FILTER_SELECTION (model);
  HbxGame game = hbx_filter_selection_get_game (self);

  if (self->document == NULL)
    add_to_state (state, hbx_item_for_filter (self->filter, game), field);
  else if (field->owner == HBX_OWNER_MESH && self->rows->len > 0)
    add_to_state (state, hbx_item_for_mesh (get_mesh (self), game), field);
  for (guint i = 0; field->owner == HBX_OWNER_SHAPE && i < self->shapes->len; i++)
    add_to_state (state, hbx_item_for_shape (get_mesh (self), self->shapes->pdata[i], game), field);
  for (guint i = 0; field->owner <= HBX_OWNER_BODY && i < self->rows->len; i++)
    add_to_state (state, get_row_item (self, i), field);
}

/* Notifies the fields that read differently now, or with @all every one. */
static void
announce (HbxFilterSelection *self, gboolean all)
{
  const GPtrArray *fields = HBX_FIELD_MODEL_GET_CLASS (self)->fields;

  for (guint i = 0; i < fields->len; i++) {
    g_auto (HbxFieldState) old = self->announced[i];
    HbxFieldState *now = memset (&self->announced[i], 0, sizeof old);

    hbx_filter_selection_read (HBX_FIELD_MODEL (self), fields->pdata[i], now);
    if (all || now->mixed != old.mixed || now->naming != old.naming ||
        g_strcmp0 (now->text, old.text) != 0)
      g_object_notify (G_OBJECT (self), ((const HbxField *) fields->pdata[i])->key);
  }
  g_signal_emit (self, changed_signal, 0);
}

static void
emit_changed (HbxFilterSelection *self)
{
  announce (self, FALSE);
}

static gboolean
hbx_filter_selection_write (HbxFieldModel *model, const HbxField *field, const HbxEdit *edit,
                            GError **error)
{
  HbxFilterSelection *self = HBX_FILTER_SELECTION (model);
  g_autoptr (GArray) items = dup_items (self, field->owner == HBX_OWNER_BODY);
  HbxFilter old = self->filter;

  if (self->document != NULL)
    return hbx_edit_apply (edit, HBX_DOCUMENT (self->document),
                           &(HbxEditRun){ items, HBX_BLAME_NOTHING }, error);
  if (!hbx_edit_apply_to_filter (edit, &self->filter, self->game, HBX_BLAME_NOTHING, error))
    return FALSE;
  if (self->filter != old)
    emit_changed (self);
  return TRUE;
}

HbxFilterSelection *
hbx_filter_selection_new (HbxMeshDocument *document)
{
  HbxFilterSelection *self = g_object_new (HBX_TYPE_FILTER_SELECTION, NULL);

  self->document = g_object_ref (document);
  HBX_CONNECT (document, "changed", emit_changed, self);
  return self;
}

HbxFilterSelection *
hbx_filter_selection_new_free (HbxGame game, HbxFilter filter)
{
  HbxFilterSelection *self = g_object_new (HBX_TYPE_FILTER_SELECTION, NULL);

  self->game = game;
  self->filter = filter;
  emit_changed (self);
  return self;
}

GPtrArray *
hbx_filter_selection_get_rows (HbxFilterSelection *self)
{
  return self->rows;
}

GPtrArray *
hbx_filter_selection_dup_bodies (HbxFilterSelection *self)
{
  GPtrArray *bodies = g_ptr_array_new ();

  for (guint i = 0; i < self->rows->len; i++)
    if (hbx_filter_row_is_body (self->rows->pdata[i]))
      g_ptr_array_add (bodies, (gpointer) hbx_filter_row_get_body (self->rows->pdata[i]));
  return bodies;
}

HbxMeshDocument *
hbx_filter_selection_get_document (HbxFilterSelection *self)
{
  return self->document;
}

GPtrArray *
hbx_filter_selection_dup_sites (HbxFilterSelection *self)
{
  GPtrArray *sites = g_ptr_array_sized_new (self->rows->len);

  for (guint i = 0; i < self->rows->len; i++)
    g_ptr_array_add (sites, (gpointer) hbx_filter_row_get_site (self->rows->pdata[i]));
  return sites;
}

static void
list_shapes (HbxFilterSelection *self)
{
  g_autoptr (GPtrArray) sites = hbx_filter_selection_dup_sites (self);

  g_ptr_array_unref (self->shapes);
  self->shapes = hbx_mesh_list_all_shapes (get_mesh (self), sites);
}

void
hbx_filter_selection_set_rows (HbxFilterSelection *self, GPtrArray *rows)
{
  g_return_if_fail (self->document != NULL);

  if (rows->len == self->rows->len &&
      (rows->len == 0 || memcmp (rows->pdata, self->rows->pdata, rows->len * sizeof (void *)) == 0))
    return;
  g_ptr_array_unref (self->rows);
  self->rows = g_ptr_array_ref (rows);
  list_shapes (self);
  announce (self, TRUE);
}

gboolean
hbx_filter_selection_is_empty (HbxFilterSelection *self)
{
  return self->document != NULL && self->rows->len == 0;
}

HbxGame
hbx_filter_selection_get_game (HbxFilterSelection *self)
{
  return self->document != NULL ? hbx_document_get_game (HBX_DOCUMENT (self->document))
                                : self->game;
}

void
hbx_filter_selection_set_game (HbxFilterSelection *self, HbxGame game)
{
  if (self->document != NULL) {
    hbx_document_set_game (HBX_DOCUMENT (self->document), game);
  } else if (self->game != game) {
    self->game = game;
    emit_changed (self);
  }
}

HbxFilter
hbx_filter_selection_get_filter (HbxFilterSelection *self)
{
  return self->rows->len > 0 ? hbx_filter_row_get_effective (self->rows->pdata[0]) : self->filter;
}

guint32
hbx_filter_selection_get_mixed_bits (HbxFilterSelection *self)
{
  HbxFilter first = hbx_filter_selection_get_filter (self);
  guint32 mixed = 0;

  for (guint i = 1; i < self->rows->len; i++)
    mixed |= first ^ hbx_filter_row_get_effective (self->rows->pdata[i]);
  return mixed;
}

gboolean
hbx_filter_selection_apply_preset (HbxFilterSelection *self, HbxPreset preset, const char *mass,
                                   guint *n_massless, GError **error)
{
  HbxDocument *document = HBX_DOCUMENT (self->document);
  g_autoptr (GArray) bodies = dup_items (self, TRUE);
  g_autoptr (GArray) massless = hbx_items_new ();
  g_autoptr (HbxEdit) edit = hbx_edit_new ();
  HbxPhysics physics;
  gboolean done;

  for (guint i = 0; hbx_preset_falls (preset) && i < bodies->len; i++) {
    const HbxItem *item = &g_array_index (bodies, HbxItem, i);

    if (hbx_mesh_get_physics (item->mesh, item->body, &physics) && !hbx_physics_has_mass (&physics))
      g_array_append_vals (massless, item, 1);
  }
  *n_massless = massless->len;
  hbx_edit_add (edit, "preset", HBX_OP_SET, hbx_preset_get_id (preset));
  hbx_edit_add (edit, "mass", HBX_OP_SET, mass != NULL ? mass : "1");
  hbx_document_begin_step (document);
  done = hbx_edit_apply (edit, document, &(HbxEditRun){ massless, HBX_BLAME_NOTHING }, error);
  g_array_set_size (edit->operations, 1);
  done = done && hbx_edit_apply (edit, document, &(HbxEditRun){ bodies, HBX_BLAME_NOTHING }, error);
  hbx_document_finish_step (document, done && (mass != NULL || massless->len == 0));
  return done;
}

GArray *
hbx_filter_selection_count_materials (HbxFilterSelection *self)
{
  return hbx_mesh_count_materials (get_mesh (self), self->shapes);
}

gboolean
hbx_filter_selection_replace_material (HbxFilterSelection *self, guint32 old, const char *text,
                                       GError **error)
{
  g_autofree char *number = g_strdup_printf ("%u", old);
  g_autoptr (HbxEdit) edit = hbx_edit_new ();

  hbx_edit_add (edit, "material", HBX_OP_EQUAL, number);
  hbx_edit_add (edit, "material", HBX_OP_SET, text);
  return hbx_filter_selection_write (HBX_FIELD_MODEL (self), hbx_body_find_field ("material"), edit,
                                     error);
}

gboolean
hbx_filter_selection_edit_bodies (HbxFilterSelection *self, const HbxEdit *edit, GError **error)
{
  return hbx_filter_selection_write (HBX_FIELD_MODEL (self), hbx_body_find_field ("preset"), edit,
                                     error);
}

guint
hbx_filter_selection_count_drifted (HbxFilterSelection *self, HbxFilterRow **first)
{
  guint count = 0;

  *first = NULL;
  for (guint i = 0; i < self->rows->len; i++) {
    if (hbx_filter_row_get_drifted (self->rows->pdata[i]) && count++ == 0)
      *first = self->rows->pdata[i];
  }
  return count;
}

void
hbx_filter_selection_repair (HbxFilterSelection *self, gboolean keep_copy)
{
  g_autoptr (HbxEdit) edit = hbx_edit_new ();

  hbx_edit_add_fix (edit, HBX_RULE_COPIES_DIFFER, keep_copy ? HBX_FIX_SECOND : HBX_FIX_FIRST);
  if (!hbx_filter_selection_edit_bodies (self, edit, NULL))
    g_return_if_reached ();
}

static void
hbx_filter_selection_finalize (GObject *object)
{
  HbxFilterSelection *self = HBX_FILTER_SELECTION (object);

  for (guint i = 0; i < HBX_FIELD_MODEL_GET_CLASS (self)->fields->len; i++)
    hbx_field_state_clear (&self->announced[i]);
  g_free (self->announced);
  g_ptr_array_unref (self->rows);
  g_ptr_array_unref (self->shapes);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (hbx_filter_selection_parent_class)->finalize (object);
}

static void
hbx_filter_selection_class_init (HbxFilterSelectionClass *klass)
{
  HbxFieldModelClass *model_class = HBX_FIELD_MODEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hbx_filter_selection_finalize;
  model_class->read = hbx_filter_selection_read;
  model_class->write = hbx_filter_selection_write;
  hbx_field_model_class_install (model_class, HBX_FILE_MESH, HBX_OWNER_FILTER, HBX_OWNER_MESH);
  changed_signal = HBX_SIGNAL (klass, "changed");
}

static void
hbx_filter_selection_init (HbxFilterSelection *self)
{
  self->rows = g_ptr_array_new ();
  self->shapes = g_ptr_array_new ();
  self->announced = g_new0 (HbxFieldState, g_strv_length ((GStrv) hbx_body_fields ()));
}
