#include "hbx-edit.h"

#include <math.h>

#include "hbx-body-fields.h"
#include "hbx-bptd-field.h"
#include "hbx-error.h"
#include "hbx-layers.h"
#include "hbx-ownership.h"
#include "hbx-part-fields.h"
#include "hbx-select.h"

/* Building */

static void
clear_term (gpointer data)
{
  g_free (((HbxTerm *) data)->key);
  g_free (((HbxTerm *) data)->value);
  g_free (((HbxTerm *) data)->settings);
}

HbxEdit *
hbx_edit_new (void)
{
  HbxEdit *self = g_atomic_rc_box_new (HbxEdit);

  *self = (HbxEdit){ g_array_new (FALSE, FALSE, sizeof (HbxTerm)),
                     g_array_new (FALSE, FALSE, sizeof (HbxTerm)) };
  g_array_set_clear_func (self->conditions, clear_term);
  g_array_set_clear_func (self->operations, clear_term);
  return self;
}

static void
clear_edit (gpointer data)
{
  g_array_unref (((HbxEdit *) data)->conditions);
  g_array_unref (((HbxEdit *) data)->operations);
}

HBX_DEFINE_SHARED (HbxEdit, hbx_edit, clear_edit)

void
hbx_edit_add (HbxEdit *self, const char *key, HbxOperator op, const char *value)
{
  HbxTerm term = { g_strdelimit (g_strstrip (g_ascii_strdown (key, -1)), " -", '_'), op,
                   g_strdup (value) };

  g_array_append_val (op < HBX_OP_SET ? self->conditions : self->operations, term);
}

void
hbx_edit_add_typed (HbxEdit *self, const HbxField *field, const char *text)
{
  const char *sign = text != NULL && hbx_field_is_quantity (field) ? text + strspn (text, " ") : "";

  if (*sign == '*')
    hbx_edit_add (self, field->key, HBX_OP_MULTIPLY, sign + 1 + (sign[1] == '='));
  else if (g_str_has_prefix (sign, "+="))
    hbx_edit_add (self, field->key, HBX_OP_ADD, sign + 2);
  else
    hbx_edit_add (self, field->key, field->is_factor && text != NULL ? HBX_OP_MULTIPLY : HBX_OP_SET,
                  text);
}

void
hbx_edit_add_paste (HbxEdit *self, const HbxBodySettings *settings, guint groups)
{
  HbxTerm term = { .op = HBX_OP_PASTE, .settings = g_memdup2 (settings, sizeof *settings) };

  term.settings->groups &= groups;
  g_array_append_val (self->operations, term);
}

void
hbx_edit_add_fix (HbxEdit *self, HbxRule rule, HbxFix fix)
{
  g_array_append_vals (self->operations, &(HbxTerm){ .op = HBX_OP_FIX, .rule = rule, .fix = fix },
                       1);
}

/* No key holds a sign, so the first one ends it, and the value may hold any. */
static gboolean
parse_term (HbxEdit *self, const char *text, gboolean is_condition, GError **error)
{
  static const struct {
    const char *sign;
    HbxOperator op;
  } signs[] = {
    { "!=", HBX_OP_NOT_EQUAL }, { "<=", HBX_OP_AT_MOST }, { ">=", HBX_OP_AT_LEAST },
    { "*=", HBX_OP_MULTIPLY },  { "+=", HBX_OP_ADD },     { "<", HBX_OP_LESS },
    { ">", HBX_OP_GREATER },    { "=", HBX_OP_EQUAL },
  };
  gsize length = strcspn (text, "!<>*+=");
  g_autofree char *key = g_strndup (text, length);

  if (!g_utf8_validate (text, -1, NULL))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("the text is not valid UTF-8"));
  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++) {
    HbxOperator op = signs[i].op == HBX_OP_EQUAL && !is_condition ? HBX_OP_SET : signs[i].op;

    if (!g_str_has_prefix (text + length, signs[i].sign))
      continue;
    if ((op < HBX_OP_SET) != is_condition)
      return hbx_fail (error, HBX_ERROR_VALUE,
                       is_condition
                           ? _ ("“%s” is no condition: %s changes a number, and belongs in --set")
                           : _ ("“%s” sets nothing: %s compares, and belongs in --where"),
                       text, signs[i].sign);
    hbx_edit_add (self, key, op, text + length + strlen (signs[i].sign));
    return TRUE;
  }
  return hbx_fail (error, HBX_ERROR_VALUE, _ ("“%s” is not of the form FIELD=VALUE"), text);
}

HbxEdit *
hbx_edit_parse (const char *const *where, const char *const *set, GError **error)
{
  g_autoptr (HbxEdit) self = hbx_edit_new ();

  for (; where != NULL && *where != NULL; where++)
    if (!parse_term (self, *where, TRUE, error))
      return NULL;
  for (; set != NULL && *set != NULL; set++)
    if (!parse_term (self, *set, FALSE, error))
      return NULL;
  return g_steal_pointer (&self);
}

/* Keys */

/* The conditions and then the operations. NULL past the last. */
static const HbxTerm *
get_term (const HbxEdit *self, guint index)
{
  if (index < self->conditions->len)
    return &g_array_index (self->conditions, HbxTerm, index);
  index -= self->conditions->len;
  return index < self->operations->len ? &g_array_index (self->operations, HbxTerm, index) : NULL;
}

static gboolean
is_key (const HbxField *field)
{
  return field != NULL &&
         !(hbx_field_is_of_mesh (field) ? hbx_body_field (field)->internal
                                        : field->derived && field->owner == HBX_OWNER_RECORD);
}

/* In a plugin, a key such as part_type_name stands for the number that it spells. */
static const HbxField *
find_field (HbxFileKind kind, const char *key)
{
  const HbxField *field = hbx_fields_find (hbx_kind_get_fields (kind), key);

  if (!is_key (field))
    return NULL;
  return field->spells != NULL && kind == HBX_FILE_PLUGIN ? hbx_bptd_find_field (field->spells)
                                                          : field;
}

/* Suggests a key of the kinds from @first to @last. */
static gboolean
fail_unknown (const char *key, HbxFileKind first, HbxFileKind last, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  for (HbxFileKind kind = first; kind <= last; kind++)
    for (const HbxField *const *field = hbx_kind_get_fields (kind); *field != NULL; field++)
      if (is_key (*field))
        g_ptr_array_add (keys, (gpointer) (*field)->key);
  return hbx_parse_fail_unknown (error, key, (const char *const *) keys->pdata, keys->len);
}

/* The first key that @kind lacks, or NULL. */
static const char *
find_stranger (const HbxEdit *self, HbxFileKind kind)
{
  const HbxTerm *term;

  for (guint i = 0; (term = get_term (self, i)) != NULL; i++)
    if (term->key != NULL ? find_field (kind, term->key) == NULL
                          : term->op == HBX_OP_PASTE && kind != HBX_FILE_MESH)
      return term->key != NULL ? term->key : "--like";
  return NULL;
}

gboolean
hbx_edit_check_keys (const HbxEdit *self, GError **error)
{
  const char *not_mesh = find_stranger (self, HBX_FILE_MESH),
             *not_plugin = find_stranger (self, HBX_FILE_PLUGIN);
  const HbxTerm *term;

  for (guint i = 0; (term = get_term (self, i)) != NULL; i++)
    if (term->key != NULL && find_field (HBX_FILE_MESH, term->key) == NULL &&
        find_field (HBX_FILE_PLUGIN, term->key) == NULL)
      return fail_unknown (term->key, HBX_FILE_MESH, HBX_FILE_PLUGIN, error);
  return not_mesh == NULL || not_plugin == NULL ||
         hbx_fail (error, HBX_ERROR_VALUE, _ ("%s is a field of meshes, and %s one of plugins"),
                   not_plugin, not_mesh);
}

gboolean
hbx_edit_check_kind (const HbxEdit *self, HbxFileKind kind, GError **error)
{
  return find_stranger (self, kind) == NULL ||
         hbx_fail (error, HBX_ERROR_VALUE, "%s",
                   kind == HBX_FILE_PLUGIN
                       ? _ ("this is a plugin, and those fields belong to meshes")
                       : _ ("this is a mesh, and those fields belong to plugins"));
}

gboolean
hbx_edit_seeks (const HbxEdit *self, HbxFileKind kind)
{
  gboolean mesh_can_set = TRUE;

  if (find_stranger (self, kind) != NULL)
    return FALSE;
  if (self->operations->len == 0 ||
      find_stranger (self, kind == HBX_FILE_MESH ? HBX_FILE_PLUGIN : HBX_FILE_MESH) != NULL)
    return TRUE;
  for (guint i = 0; i < self->operations->len; i++) {
    const char *key = g_array_index (self->operations, HbxTerm, i).key;

    mesh_can_set &= key == NULL || find_field (HBX_FILE_MESH, key)->read_only == NULL;
  }
  return mesh_can_set == (kind == HBX_FILE_MESH);
}

/* Resolving the terms for one file */

typedef struct {
  HbxFileKind kind;
  HbxTextContext context;
  HbxContents *contents; /* It is filled from @document when it is first needed. */
  HbxDocument *document;
  HbxEditRun *run;
  gboolean names_other_game; /* A value was refused only since this game has no such name. */
} Scope;

gboolean
hbx_edit_parse_form_id (HbxContents *contents, const HbxField *field, const char *text,
                        guint32 *form_id, GError **error)
{
  g_autofree char *name = g_strstrip (g_strdup (text));
  g_autoptr (GError) cause = NULL;
  const HbxLoadOrder *masters;

  if (hbx_parse_form_id (text, form_id, &cause))
    return TRUE;
  masters = field->target != NULL ? hbx_contents_get_masters (contents) : NULL;
  if (masters != NULL)
    return hbx_load_order_find_editor_id (masters, field->target, name, form_id, error);
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static HbxContents *
get_contents (Scope *scope)
{
  if (scope->document != NULL && scope->contents->mesh == NULL && scope->contents->plugin == NULL)
    hbx_document_get_contents (scope->document, scope->contents);
  return scope->contents;
}

/* The name that the mesh's setup gives @layer in place of Hitbox's own, or NULL. */
static const char *
get_given_layer (Scope *scope, int layer)
{
  const HbxMesh *mesh = scope->contents != NULL ? get_contents (scope)->mesh : NULL;

  return mesh != NULL ? hbx_layer_get_given_name (mesh->layer_names, scope->context.game, layer)
                      : NULL;
}

/* Editor IDs of layers start with "L_", which may be left out. */
static gboolean
parse_given_layer (Scope *scope, HbxOperation *operation)
{
  for (int layer = 0; layer < HBX_N_LAYERS; layer++) {
    const char *name = get_given_layer (scope, layer);

    if (name != NULL &&
        (hbx_parse_means (operation->text, layer, name) ||
         (g_str_has_prefix (name, "L_") && hbx_parse_means (operation->text, layer, name + 2)))) {
      operation->number = layer;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
parse_number (Scope *scope, HbxOperation *operation, GError **error)
{
  const HbxField *field = operation->field;
  HbxGame game = field->owner >= HBX_OWNER_BODY ? scope->context.format : scope->context.game;
  gboolean is_layer = field->get_name == hbx_layer_get_name;
  guint32 form_id = 0;

  if (is_layer && parse_given_layer (scope, operation))
    return TRUE;
  if (hbx_field_parse_number (field, operation->text, game, &operation->number, NULL)) {
    const char *given = is_layer ? get_given_layer (scope, (int) operation->number) : NULL;

    return given == NULL ||
           hbx_fail (error, HBX_ERROR_VALUE, _ ("this setup has no layer “%s”; its layer %d is %s"),
                     operation->text, (int) operation->number, given);
  }
  if (field->kind == HBX_FIELD_FORM_ID) {
    if (!hbx_edit_parse_form_id (get_contents (scope), field, operation->text, &form_id, error))
      return FALSE;
    operation->number = form_id;
    g_free (operation->text);
    operation->text = hbx_field_format_number (field, form_id, game);
    return TRUE;
  }
  for (HbxGame other = 0; other < HBX_N_GAMES; other++)
    scope->names_other_game |=
        hbx_field_parse_number (field, operation->text, other, &operation->number, NULL);
  if (scope->names_other_game)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s has no %s called “%s”"),
                     hbx_game_get_title (game), field->key, operation->text);
  return hbx_field_parse_number (field, operation->text, game, &operation->number, error);
}

static gboolean
resolve_condition (Scope *scope, HbxOperation *condition, GError **error)
{
  const HbxField *field = condition->field;
  g_autoptr (GError) cause = NULL;

  if (field->derived && field->read_only == NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, "%s",
                     hbx_body_field (field)->source == HBX_SOURCE_PRESET
                         ? _ ("a preset cannot select bodies; use layer or motion")
                         : _ ("this changes bodies, and cannot select them"));
  if (field->is_vector)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("compare one of its numbers, such as %s"),
                     hbx_body_field_get_next (field, 1)->key);
  if (hbx_condition_is_pattern (condition))
    return TRUE;
  if (condition->op > HBX_OP_NOT_EQUAL &&
      (field->kind == HBX_FIELD_TEXT || field->kind == HBX_FIELD_FLAG))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("this is no number, so only = and != can compare it"));
  /* A bound need not be a value that the field can hold. */
  if (parse_number (scope, condition, &cause) ||
      (condition->op > HBX_OP_NOT_EQUAL && field->kind != HBX_FIELD_FORM_ID &&
       hbx_parse_real (condition->text, &condition->number, NULL)))
    return TRUE;
  /* A folder may mix games. Another game's name is no slip, but nothing here has it. */
  if (scope->names_other_game) {
    scope->names_other_game = FALSE;
    condition->number = NAN;
    return TRUE;
  }
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}

static gboolean
resolve_operation (Scope *scope, HbxOperation *operation, GError **error)
{
  const HbxField *field = operation->field;
  g_autoptr (HbxBptd) blank = NULL;

  if (field->read_only != NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, "%s", _ (field->read_only));
  if (field->is_factor && operation->op != HBX_OP_MULTIPLY)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("this can only be multiplied, as in %s*=1.2"),
                     field->key);
  if (operation->op == HBX_OP_MULTIPLY || operation->op == HBX_OP_ADD) {
    if (hbx_field_is_quantity (field))
      return hbx_parse_real (operation->text, &operation->number, error);
    return hbx_fail (error, HBX_ERROR_VALUE, "%s",
                     scope->kind == HBX_FILE_MESH
                         ? _ ("this cannot be multiplied or added to; in a mesh only mass and the "
                              "other quantities can")
                         : _ ("this is not a quantity, and cannot be multiplied or added to"));
  }
  if (field->kind != HBX_FIELD_TEXT && operation->text != NULL &&
      !parse_number (scope, operation, error))
    return FALSE;
  if (scope->kind == HBX_FILE_MESH || scope->run->refused != NULL)
    return TRUE;
  /* The value is tried on a blank part, so that a bad one is blamed on no real part, and is refused
   * even if nothing is selected. A value that is for one item alone needs none of that. */
  blank = hbx_bptd_new (scope->context.format, FALSE, 0);
  hbx_bptd_insert_part (blank, 0);
  return hbx_field_parse (field, blank, 0, operation->text, scope->context, error);
}

static void
clear_operation (gpointer data)
{
  g_free (((HbxOperation *) data)->text);
}

static gboolean
add_resolved (Scope *scope, GArray *operations, const HbxField *field, HbxOperator op,
              const char *text, GError **error)
{
  g_array_append_vals (operations, &(HbxOperation){ field, op, g_strdup (text) }, 1);
  return (op < HBX_OP_SET ? resolve_condition : resolve_operation) (
      scope, &g_array_index (operations, HbxOperation, operations->len - 1), error);
}

/* A vector is set with "1 2 3", "1,2,3" or "[1, 2, 3]", and is multiplied or added to by one
 * number. Between spaces or semicolons, a comma inside a number is its decimal point. */
static gboolean
add_axes (Scope *scope, GArray *operations, const HbxField *field, const HbxTerm *term,
          GError **error)
{
  g_autofree char *text = g_strstrip (g_strdelimit (g_strdup (term->value), "[]", ' '));
  g_auto (GStrv) numbers =
      g_regex_split_simple (strpbrk (text, " ;") != NULL ? " *; *|,? +" : ",", text, 0, 0);

  if (term->op == HBX_OP_SET && g_strv_length (numbers) != HBX_N_AXES)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("three numbers are needed, as in 1,2,3"));
  for (guint axis = 0; axis < HBX_N_AXES; axis++)
    if (!add_resolved (scope, operations, hbx_body_field_get_next (field, axis + 1), term->op,
                       term->op == HBX_OP_SET ? numbers[axis] : text, error))
      return FALSE;
  return TRUE;
}

/* The HbxOperation that @terms come to. */
static GArray *
resolve (Scope *scope, const GArray *terms, GError **error)
{
  g_autoptr (GArray) operations = hbx_array_new (sizeof (HbxOperation), clear_operation);

  for (guint i = 0; i < terms->len; i++) {
    const HbxTerm *term = &g_array_index (terms, HbxTerm, i);
    const HbxField *field = term->key != NULL ? find_field (scope->kind, term->key) : NULL;

    if (term->key == NULL) {
      g_array_append_vals (
          operations,
          &(HbxOperation){ NULL, term->op, .rule = term->rule, term->fix, term->settings }, 1);
    } else if (field == NULL) {
      fail_unknown (term->key, scope->kind, scope->kind, error);
      return NULL;
    } else if (!(field->is_vector && term->op >= HBX_OP_SET
                     ? add_axes (scope, operations, field, term, error)
                     : add_resolved (scope, operations, field, term->op, term->value, error))) {
      scope->run->field = field;
      if (scope->run->blame == HBX_BLAME_KEYS)
        g_prefix_error (error, "%s: ", term->key);
      return NULL;
    }
  }
  return g_steal_pointer (&operations);
}

/* Selecting */

static HbxNamedKeys
list_named_keys (const HbxEdit *self, HbxFileKind kind)
{
  HbxNamedKeys named = { 0 };
  const HbxTerm *term;

  for (guint i = 0; (term = get_term (self, i)) != NULL; i++) {
    const HbxField *field = term->key != NULL ? find_field (kind, term->key) : NULL;

    named.slot |= g_strcmp0 (term->key, "slot") == 0;
    if (field != NULL || term->op == HBX_OP_PASTE)
      named.owners |= 1U << (field != NULL ? field->owner : HBX_OWNER_BODY);
  }
  return named;
}

GArray *
hbx_edit_select (const HbxEdit *self, HbxContents *contents, GError **error)
{
  Scope scope = { hbx_contents_get_kind (contents), contents->context, contents, NULL,
                  &(HbxEditRun){ 0 } };
  g_autoptr (GArray) conditions = resolve (&scope, self->conditions, error);

  return conditions != NULL
             ? hbx_select_items (contents, conditions, list_named_keys (self, scope.kind), TRUE)
             : NULL;
}

/* Applying */

static void
blame_by_name (const HbxItem *item, GError **error)
{
  g_autofree char *record = hbx_item_format (item, hbx_bptd_find_field ("editor_id"));
  g_autofree char *form_id = hbx_item_format (item, hbx_bptd_find_field ("form_id"));
  g_autofree char *name = hbx_item_format (item, hbx_bptd_find_field ("name"));
  const char *owner = record != NULL && *record != '\0' ? record : form_id;

  if (name != NULL && *name != '\0')
    g_prefix_error (error, _ ("“%s” in %s: "), name, owner);
  else
    g_prefix_error (error, _ ("part %d in %s: "), item->part, owner);
}

static void
blame_item (const HbxEditRun *run, GError **error)
{
  const HbxItem *item = run->refused;

  if (item == NULL || item->record == NULL || run->blame == HBX_BLAME_NOTHING)
    return;
  if (run->blame == HBX_BLAME_NAMES)
    blame_by_name (item, error);
  else if (run->field->owner == HBX_OWNER_RECORD)
    g_prefix_error (error, _ ("record %08X, %s: "), item->record->header.form_id, run->field->key);
  else
    g_prefix_error (error, _ ("record %08X, part %d, %s: "), item->record->header.form_id,
                    item->part, run->field->key);
}

static gboolean
carry_out (HbxDocument *document, const GArray *items, const GArray *operations, HbxEditRun *run,
           GError **error)
{
  gboolean done;

  hbx_document_begin_step (document);
  done = HBX_DOCUMENT_GET_CLASS (document)->edit (document, items, operations, run, error);
  hbx_document_finish_step (document, done && !run->trial);
  if (!done)
    blame_item (run, error);
  return done;
}

gboolean
hbx_edit_apply (const HbxEdit *self, HbxDocument *document, HbxEditRun *run, GError **error)
{
  g_auto (HbxContents) contents = { 0 };
  Scope scope = { hbx_document_get_kind (document), .contents = &contents, document, run };
  g_autoptr (GArray) selected = NULL;
  g_autoptr (GArray) operations = NULL;
  g_autoptr (GError) cause = NULL;
  HbxNamedKeys named = list_named_keys (self, scope.kind);
  const GArray *items = run->items;

  run->n_matched = run->n_changed = 0;
  run->refused = NULL;
  run->field = NULL;
  scope.context = items != NULL && items->len > 0 ? g_array_index (items, HbxItem, 0).context
                                                  : get_contents (&scope)->context;
  if (items == NULL || hbx_named_keys_have (named, HBX_OWNER_SHAPE)) {
    g_autoptr (GArray) conditions = resolve (&scope, self->conditions, error);

    if (conditions == NULL)
      return FALSE;
    selected = items == NULL ? hbx_select_items (&contents, conditions, named, FALSE)
                             : hbx_select_shapes (items, conditions);
    items = selected;
  }
  run->n_matched = items->len;
  operations = resolve (&scope, self->operations, &cause);
  /* In a folder that mixes games, a name need only suit the files that have a match. */
  if (operations == NULL && items->len == 0 && scope.names_other_game)
    return TRUE;
  if (operations == NULL) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  return carry_out (document, items, operations, run, error);
}

gboolean
hbx_edit_apply_each (const GPtrArray *edits, HbxDocument *document, HbxEditRun *run, GError **error)
{
  g_auto (HbxContents) contents = { 0 };
  Scope scope = { hbx_document_get_kind (document), .contents = &contents, document, run };
  g_autoptr (GPtrArray) each = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  gboolean done;

  for (guint i = 0; i < edits->len; i++) {
    GArray *operations;

    run->refused = &g_array_index (run->items, HbxItem, i);
    scope.context = run->refused->context;
    operations = resolve (&scope, ((const HbxEdit *) edits->pdata[i])->operations, error);
    if (operations == NULL)
      return FALSE;
    g_ptr_array_add (each, operations);
  }
  run->refused = NULL;
  run->each = each;
  done = carry_out (document, run->items, NULL, run, error);
  run->each = NULL;
  return done;
}

gboolean
hbx_edit_apply_to_filter (const HbxEdit *self, HbxFilter *filter, HbxGame game, HbxBlame blame,
                          GError **error)
{
  Scope scope = { HBX_FILE_MESH, { game, game }, .run = &(HbxEditRun){ .blame = blame } };
  g_autoptr (GArray) operations = resolve (&scope, self->operations, error);

  for (guint i = 0; operations != NULL && i < operations->len; i++) {
    const HbxOperation *operation = &g_array_index (operations, HbxOperation, i);

    if (operation->field->owner != HBX_OWNER_FILTER)
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s belongs to a body, and is not in its filter"),
                       operation->field->key);
    *filter = hbx_body_field_set_bits (operation->field, *filter, (guint32) operation->number);
  }
  return operations != NULL;
}
