#include "hbx-filter-selection.h"

#include "hbx-layers.h"

struct _HbxFilterSelection {
  GObject parent_instance;

  HbxMeshDocument *document;
  GPtrArray *rows;

  /* In place of a document. */
  HbxGame game;
  HbxFilter filter;
};

G_DEFINE_FINAL_TYPE (HbxFilterSelection, hbx_filter_selection, G_TYPE_OBJECT)

static guint changed_signal;

static void
emit_changed (HbxFilterSelection *self)
{
  g_signal_emit (self, changed_signal, 0);
}

HbxFilterSelection *
hbx_filter_selection_new (HbxMeshDocument *document)
{
  HbxFilterSelection *self = g_object_new (HBX_TYPE_FILTER_SELECTION, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "changed", G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  return self;
}

HbxFilterSelection *
hbx_filter_selection_new_free (HbxGame game, HbxFilter filter)
{
  HbxFilterSelection *self = g_object_new (HBX_TYPE_FILTER_SELECTION, NULL);

  self->game = game;
  self->filter = filter;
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
  emit_changed (self);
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
hbx_filter_selection_get_field (HbxFilterSelection *self, HbxFilterField field, guint *value)
{
  *value = hbx_filter_get (hbx_filter_selection_get_filter (self), field);
  return hbx_filter_get (hbx_filter_selection_get_mixed_bits (self), field) == 0;
}

static gboolean
is_biped (HbxFilterSelection *self, HbxFilter filter)
{
  return hbx_layer_is_biped (hbx_filter_selection_get_game (self),
                             (int) hbx_filter_get (filter, HBX_FILTER_LAYER));
}

gboolean
hbx_filter_selection_is_biped (HbxFilterSelection *self)
{
  for (guint i = 1; i < self->rows->len; i++) {
    if (!is_biped (self, hbx_filter_row_get_effective (self->rows->pdata[i])))
      return FALSE;
  }
  return is_biped (self, hbx_filter_selection_get_filter (self));
}

static void
apply (HbxFilterSelection *self, HbxFilterEdit edit)
{
  if (self->document != NULL) {
    hbx_mesh_document_edit_rows (self->document, self->rows, edit);
  } else if (hbx_filter_apply (self->filter, edit) != self->filter) {
    self->filter = hbx_filter_apply (self->filter, edit);
    emit_changed (self);
  }
}

void
hbx_filter_selection_set_field (HbxFilterSelection *self, HbxFilterField field, guint value)
{
  HbxFilterEdit edit = { 0 };

  hbx_filter_edit_set (&edit, field, value);
  apply (self, edit);
}

void
hbx_filter_selection_set_filter (HbxFilterSelection *self, HbxFilter filter)
{
  apply (self, (HbxFilterEdit){ G_MAXUINT32, filter });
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
  g_return_if_fail (self->document != NULL);

  hbx_document_begin_step (HBX_DOCUMENT (self->document));
  for (guint i = 0; i < self->rows->len; i++) {
    HbxFilterRow *row = self->rows->pdata[i];
    HbxFilter kept = keep_copy ? hbx_filter_row_get_copy (row) : hbx_filter_row_get_filter (row);

    if (hbx_filter_row_get_drifted (row))
      hbx_mesh_document_edit_site (self->document, hbx_filter_row_get_site (row),
                                   (HbxFilterEdit){ G_MAXUINT32, kept });
  }
  hbx_document_end_step (HBX_DOCUMENT (self->document));
}

static void
hbx_filter_selection_finalize (GObject *object)
{
  HbxFilterSelection *self = HBX_FILTER_SELECTION (object);

  g_ptr_array_unref (self->rows);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (hbx_filter_selection_parent_class)->finalize (object);
}

static void
hbx_filter_selection_class_init (HbxFilterSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_filter_selection_finalize;
  changed_signal = g_signal_new ("changed", HBX_TYPE_FILTER_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
hbx_filter_selection_init (HbxFilterSelection *self)
{
  self->rows = g_ptr_array_new ();
}
