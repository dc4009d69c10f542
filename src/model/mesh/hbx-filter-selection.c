#include "hbx-filter-selection.h"

#include "hbx-body-fields.h"
#include "hbx-object.h"

struct _HbxFilterSelection {
  HbxFieldModel parent_instance;

  HbxMeshDocument *document;
  GPtrArray *rows;

  /* In place of a document. */
  HbxGame game;
  HbxFilter filter;

  HbxFieldState *announced; /* by property, as last notified */
};

G_DEFINE_FINAL_TYPE (HbxFilterSelection, hbx_filter_selection, HBX_TYPE_FIELD_MODEL)

static guint changed_signal;

/* An HbxItem for each row that has @field. */
static GArray *
dup_items (HbxFilterSelection *self, const HbxField *field)
{
  HbxItem item = hbx_item_for_filter (self->filter, self->game);
  GArray *items = hbx_items_new ();

  if (self->document == NULL && hbx_item_owns (&item, field))
    g_array_append_val (items, item);
  for (guint i = 0; i < self->rows->len; i++) {
    HbxFilterRow *row = self->rows->pdata[i];

    item = hbx_item_for_site (hbx_mesh_document_get_mesh (self->document),
                              hbx_filter_row_get_site (row), hbx_filter_selection_get_game (self));
    item.body = hbx_filter_row_get_body (row);
    item.filter = hbx_filter_row_get_effective (row);
    if (hbx_item_owns (&item, field))
      g_array_append_val (items, item);
  }
  return items;
}

/* Phantoms lack a body's fields, and do not count for them. */
static void
hbx_filter_selection_read (HbxFieldModel *model, const HbxField *field, HbxFieldState *state)
{
  g_autoptr (GArray) items = dup_items (HBX_FILTER_SELECTION (model), field);

  for (guint i = 0; i < items->len; i++)
    if (hbx_item_get_number (&g_array_index (items, HbxItem, i), field, &(double){ 0 }))
      hbx_field_state_add (state, &g_array_index (items, HbxItem, i), field);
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
  g_autoptr (GArray) items = dup_items (self, field);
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

void
hbx_filter_selection_set_rows (HbxFilterSelection *self, GPtrArray *rows)
{
  g_return_if_fail (self->document != NULL);

  if (rows->len == self->rows->len &&
      (rows->len == 0 || memcmp (rows->pdata, self->rows->pdata, rows->len * sizeof (void *)) == 0))
    return;
  g_ptr_array_unref (self->rows);
  self->rows = g_ptr_array_ref (rows);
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
  g_autoptr (GArray) bodies = dup_items (self, hbx_body_find_field ("preset"));
  g_autoptr (GArray) massless = hbx_items_new ();
  g_autoptr (HbxEdit) edit = hbx_edit_new ();
  HbxPhysics physics;
  gboolean done;

  for (guint i = 0; hbx_preset_get_mobility (preset) == HBX_MOBILITY_MOVING && i < bodies->len;
       i++) {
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
  g_autoptr (GArray) bodies = dup_items (self, hbx_body_find_field ("preset"));
  g_autoptr (HbxEdit) edit = hbx_edit_new ();

  hbx_edit_add_fix (edit, HBX_RULE_COPIES_DIFFER, keep_copy ? HBX_FIX_SECOND : HBX_FIX_FIRST);
  if (!hbx_edit_apply (edit, HBX_DOCUMENT (self->document), &(HbxEditRun){ bodies }, NULL))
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
  hbx_field_model_class_install (model_class, HBX_FILE_MESH, HBX_OWNER_FILTER, HBX_OWNER_BODY);
  changed_signal = HBX_SIGNAL (klass, "changed");
}

static void
hbx_filter_selection_init (HbxFilterSelection *self)
{
  self->rows = g_ptr_array_new ();
  self->announced = g_new0 (HbxFieldState, g_strv_length ((GStrv) hbx_body_fields ()));
}
