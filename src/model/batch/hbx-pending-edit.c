#include "hbx-pending-edit.h"

#include "hbx-body-batch.h"
#include "hbx-body-fields.h"
#include "hbx-layers.h"
#include "hbx-object.h"

typedef struct {
  HbxOperator op;
  double number;
} Choice;

struct _HbxPendingEdit {
  HbxFieldModel parent_instance;

  GHashTable *choices; /* by HbxField, a Choice for each that is to change */
  HbxGame game;
  gboolean all_biped;
};

G_DEFINE_FINAL_TYPE (HbxPendingEdit, hbx_pending_edit, HBX_TYPE_FIELD_MODEL)

static guint changed_signal;

/* The part names a limb if the new layer is a biped's, or else if every body is on one. */
static HbxGame
get_naming (HbxPendingEdit *self, const HbxField *field)
{
  const Choice *layer =
      g_hash_table_lookup (self->choices, hbx_filter_get_field (HBX_FILTER_LAYER));
  HbxItem item = hbx_item_for_filter (layer != NULL ? (HbxFilter) layer->number
                                                    : (HbxFilter) self->all_biped * HBX_LAYER_BIPED,
                                      self->game);

  return hbx_item_get_naming (&item, field);
}

static void
hbx_pending_edit_read (HbxFieldModel *model, const HbxField *field, HbxFieldState *state)
{
  HbxPendingEdit *self = HBX_PENDING_EDIT (model);
  const Choice *choice = g_hash_table_lookup (self->choices, field);
  g_autofree char *number = NULL;

  *state = (HbxFieldState){ 1,
                            hbx_body_field_exists_in (field, self->game) &&
                                hbx_body_field_check_editable (field, self->game, NULL),
                            .naming = get_naming (self, field) };
  if (choice == NULL)
    return;
  number = hbx_field_format_number (field, choice->number, state->naming);
  state->number = choice->number;
  state->text = g_strconcat (choice->op == HBX_OP_MULTIPLY ? "*"
                             : choice->op == HBX_OP_ADD    ? "+="
                                                           : "",
                             number, NULL);
}

/* With a @text of NULL, @field is to stay unchanged. */
static gboolean
choose (HbxPendingEdit *self, const HbxField *field, HbxOperator op, const char *text,
        GError **error)
{
  Choice choice = { op };

  if (text == NULL) {
    g_hash_table_remove (self->choices, field);
    return TRUE;
  }
  if (!(op == HBX_OP_SET ? hbx_field_parse_number (field, text, self->game, &choice.number, error)
                         : hbx_parse_real (text, &choice.number, error)))
    return FALSE;
  g_hash_table_insert (self->choices, (gpointer) field, g_memdup2 (&choice, sizeof choice));
  return TRUE;
}

static gboolean
hbx_pending_edit_write (HbxFieldModel *model, const HbxField *field, const HbxEdit *edit,
                        GError **error)
{
  const HbxTerm *term = &g_array_index (edit->operations, HbxTerm, 0);

  if (!choose (HBX_PENDING_EDIT (model), field, term->op, term->value, error))
    return FALSE;
  g_object_notify (G_OBJECT (model), field->key);
  g_object_notify (G_OBJECT (model), "part");
  g_signal_emit (model, changed_signal, 0);
  return TRUE;
}

/* A chosen value by its name, unless that stands for another number too. NULL if none is chosen. */
static char *
spell (HbxPendingEdit *self, const HbxField *field)
{
  const Choice *choice = g_hash_table_lookup (self->choices, field);
  HbxGame game = get_naming (self, field);
  const char *name = choice != NULL && game != HBX_GAME_DETECT
                         ? hbx_field_get_name (field, choice->number, game)
                         : NULL;
  double meant;

  if (name != NULL && hbx_field_parse_number (field, name, game, &meant, NULL) &&
      meant == choice->number)
    return g_strdup (name);
  return choice != NULL ? hbx_field_format_number (field, choice->number, HBX_GAME_DETECT) : NULL;
}

static guint
survey (HbxPendingEdit *self, const GArray *bodies)
{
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
  return bodies->len - games[self->game];
}

/* What was chosen from a list keeps its name, or is dropped if the new game lacks that. */
HbxGame
hbx_pending_edit_set_bodies (HbxPendingEdit *self, const GArray *bodies, guint *n_others)
{
  const GPtrArray *fields = HBX_FIELD_MODEL_GET_CLASS (self)->fields;
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  HbxGame old = self->game;

  for (guint i = 0; i < fields->len; i++)
    g_ptr_array_add (names, spell (self, fields->pdata[i]));
  *n_others = survey (self, bodies);
  for (guint i = 0; i < fields->len; i++) {
    const HbxField *field = fields->pdata[i];

    if (!hbx_body_field_exists_in (field, self->game) ||
        (field->get_name != NULL && !choose (self, field, HBX_OP_SET, names->pdata[i], NULL)))
      g_hash_table_remove (self->choices, field);
    if (old != self->game || field->owner == HBX_OWNER_FILTER)
      g_object_notify (G_OBJECT (self), field->key);
  }
  g_signal_emit (self, changed_signal, 0);
  return self->game;
}

void
hbx_pending_edit_add_to (HbxPendingEdit *self, HbxEdit *edit, gboolean as_conditions)
{
  for (const HbxField *const *field = hbx_body_fields (); *field != NULL; field++) {
    const Choice *choice = g_hash_table_lookup (self->choices, *field);
    g_autofree char *text = spell (self, *field);

    if (choice != NULL)
      hbx_edit_add (edit, (*field)->key, as_conditions ? HBX_OP_EQUAL : choice->op, text);
  }
}

static void
hbx_pending_edit_finalize (GObject *object)
{
  g_hash_table_unref (HBX_PENDING_EDIT (object)->choices);
  G_OBJECT_CLASS (hbx_pending_edit_parent_class)->finalize (object);
}

static void
hbx_pending_edit_class_init (HbxPendingEditClass *klass)
{
  HbxFieldModelClass *model_class = HBX_FIELD_MODEL_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = hbx_pending_edit_finalize;
  model_class->read = hbx_pending_edit_read;
  model_class->write = hbx_pending_edit_write;
  hbx_field_model_class_install (model_class, HBX_FILE_MESH, HBX_OWNER_FILTER, HBX_OWNER_MESH);
  changed_signal = HBX_SIGNAL (klass, "changed");
}

static void
hbx_pending_edit_init (HbxPendingEdit *self)
{
  self->choices = g_hash_table_new_full (NULL, NULL, NULL, g_free);
}
