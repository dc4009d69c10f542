#include "hbx-pending-edit.h"

#include "hbx-body-batch.h"
#include "hbx-body-fields.h"
#include "hbx-layers.h"
#include "hbx-object.h"
#include "hbx-physics.h"

struct _HbxPendingEdit {
  HbxFieldModel parent_instance;

  GHashTable *numbers; /* by HbxField, a double for each that is chosen */
  HbxGame game;
  gboolean all_biped;
};

G_DEFINE_FINAL_TYPE (HbxPendingEdit, hbx_pending_edit, HBX_TYPE_FIELD_MODEL)

static guint changed_signal;

/* The part names a limb if the new layer is a biped's, or else if every body is on one. */
static HbxGame
get_naming (HbxPendingEdit *self, const HbxField *field)
{
  const double *layer =
      g_hash_table_lookup (self->numbers, hbx_filter_get_field (HBX_FILTER_LAYER));
  HbxItem item = hbx_item_for_filter (layer != NULL ? (HbxFilter) *layer
                                                    : (HbxFilter) self->all_biped * HBX_LAYER_BIPED,
                                      self->game);

  return hbx_item_get_naming (&item, field);
}

static void
hbx_pending_edit_read (HbxFieldModel *model, const HbxField *field, HbxFieldState *state)
{
  const double *number = g_hash_table_lookup (HBX_PENDING_EDIT (model)->numbers, field);

  *state = (HbxFieldState){ 1, TRUE, .naming = get_naming (HBX_PENDING_EDIT (model), field) };
  if (number != NULL) {
    state->number = *number;
    state->text = hbx_field_format_number (field, *number, state->naming);
  }
}

static void
announce (HbxPendingEdit *self, const HbxField *field)
{
  g_object_notify (G_OBJECT (self), field->key);
  g_object_notify (G_OBJECT (self), "part");
  g_signal_emit (self, changed_signal, 0);
}

/* With a @text of NULL, @field is to stay unchanged. */
static gboolean
choose (HbxPendingEdit *self, const HbxField *field, const char *text, GError **error)
{
  double number;

  if (text != NULL && !hbx_field_parse_number (field, text, self->game, &number, error))
    return FALSE;
  if (text != NULL)
    g_hash_table_insert (self->numbers, (gpointer) field, g_memdup2 (&number, sizeof number));
  else
    g_hash_table_remove (self->numbers, field);
  return TRUE;
}

static gboolean
hbx_pending_edit_write (HbxFieldModel *model, const HbxField *field, const HbxEdit *edit,
                        GError **error)
{
  if (!choose (HBX_PENDING_EDIT (model), field, g_array_index (edit->operations, HbxTerm, 0).value,
               error))
    return FALSE;
  announce (HBX_PENDING_EDIT (model), field);
  return TRUE;
}

/* A chosen value by its name, unless that stands for another number too. NULL if none is chosen. */
static char *
spell (HbxPendingEdit *self, const HbxField *field)
{
  const double *number = g_hash_table_lookup (self->numbers, field);
  HbxGame game = get_naming (self, field);
  const char *name =
      number != NULL && game != HBX_GAME_DETECT ? field->get_name (game, (int) *number) : NULL;
  double meant;

  if (name != NULL && hbx_field_parse_number (field, name, game, &meant, NULL) && meant == *number)
    return g_strdup (name);
  return number != NULL ? hbx_field_format_number (field, *number, HBX_GAME_DETECT) : NULL;
}

HbxGame
hbx_pending_edit_set_bodies (HbxPendingEdit *self, const GArray *bodies, guint *n_others)
{
  const HbxField *layer = hbx_filter_get_field (HBX_FILTER_LAYER),
                 *part = hbx_filter_get_field (HBX_FILTER_PART);
  g_autofree char *layer_name = spell (self, layer);
  g_autofree char *part_name = spell (self, part);
  guint games[HBX_N_GAMES] = { 0 };

  self->all_biped = bodies->len > 0;
  for (guint i = 0; i < bodies->len; i++) {
    const HbxBatchBody *body = &g_array_index (bodies, HbxBatchBody, i);

    if (++games[body->game] > games[self->game])
      self->game = body->game;
    self->all_biped =
        self->all_biped &&
        hbx_layer_is_biped (body->game, (int) hbx_filter_get (body->filter, HBX_FILTER_LAYER));
  }
  if (!choose (self, layer, layer_name, NULL))
    g_hash_table_remove (self->numbers, layer);
  if (!choose (self, part, part_name, NULL))
    g_hash_table_remove (self->numbers, part);
  announce (self, layer);
  *n_others = bodies->len - games[self->game];
  return self->game;
}

HbxEdit *
hbx_pending_edit_build (HbxPendingEdit *self, HbxFieldOwner owner)
{
  g_autoptr (HbxEdit) edit = hbx_edit_new ();

  for (const HbxField *const *field = hbx_body_fields (); *field != NULL; field++) {
    g_autofree char *text = (*field)->owner == owner ? spell (self, *field) : NULL;

    if (text != NULL)
      hbx_edit_add (edit, (*field)->key, HBX_OP_SET, text);
  }
  return edit->operations->len > 0 ? g_steal_pointer (&edit) : NULL;
}

static void
hbx_pending_edit_finalize (GObject *object)
{
  g_hash_table_unref (HBX_PENDING_EDIT (object)->numbers);
  G_OBJECT_CLASS (hbx_pending_edit_parent_class)->finalize (object);
}

static void
hbx_pending_edit_class_init (HbxPendingEditClass *klass)
{
  HbxFieldModelClass *model_class = HBX_FIELD_MODEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hbx_pending_edit_finalize;
  model_class->read = hbx_pending_edit_read;
  model_class->write = hbx_pending_edit_write;
  hbx_field_model_class_install (model_class, HBX_FILE_MESH, HBX_OWNER_FILTER, HBX_OWNER_BODY);
  changed_signal = HBX_SIGNAL (klass, "changed");
}

static void
hbx_pending_edit_init (HbxPendingEdit *self)
{
  self->numbers = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  choose (self, hbx_body_find_field ("preset"), hbx_preset_get_id (HBX_PRESET_STATIC), NULL);
}
