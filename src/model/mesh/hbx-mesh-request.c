#include "hbx-mesh-request.h"

#include <glib/gi18n.h>

#include "hbx-error.h"
#include "hbx-layers.h"
#include "hbx-mesh-physics.h"
#include "hbx-parse.h"
#include "hbx-text.h"

/* The filter's own fields come first, so that a Key may be an HbxFilterField. */
typedef enum {
  KEY_VALUE = HBX_N_FILTER_FIELDS, /* the whole filter */
  KEY_MASS,
  KEY_PRESET,
  KEY_MOTION,
  KEY_QUALITY,
  KEY_BODY,
  KEY_BLOCK,
  KEY_INDEX,
  KEY_OFFSET,
  KEY_SLOT,
  KEY_NODE,
  KEY_LAYER_NAME,
  KEY_PART_NAME,
  N_KEYS,
} Key;

static const char *
get_key_name (guint key)
{
  static const char *const names[] = { "value", "mass",       "preset",   "motion", "quality",
                                       "body",  "block",      "index",    "offset", "slot",
                                       "node",  "layer_name", "part_name" };

  return key < HBX_N_FILTER_FIELDS ? hbx_filter_fields[key].key : names[key - HBX_N_FILTER_FIELDS];
}

void
hbx_mesh_request_add_keys (GPtrArray *keys)
{
  for (guint key = 0; key < N_KEYS; key++)
    g_ptr_array_add (keys, (gpointer) get_key_name (key));
}

static gboolean
find_key (const char *name, guint *key, GError **error)
{
  g_autoptr (GPtrArray) keys = g_ptr_array_new ();

  hbx_mesh_request_add_keys (keys);
  return g_ptr_array_find_with_equal_func (keys, name, g_str_equal, key) ||
         hbx_parse_fail_unknown (error, name, (const char *const *) keys->pdata, keys->len);
}

gboolean
hbx_mesh_request_can_set (const HbxRequest *request)
{
  guint key;

  for (guint i = 0; i < request->set->len; i++)
    if (!find_key (g_array_index (request->set, HbxTerm, i).key, &key, NULL) || key > KEY_PRESET)
      return FALSE;
  return TRUE;
}

static const char *
get_slot_name (HbxGame game, int slot)
{
  return hbx_slot_get_name (slot);
}

static gboolean
parse_number (guint key, const char *text, HbxGame game, guint *value, GError **error)
{
  gint64 number = 0;
  gboolean parsed;

  if (key < HBX_N_FILTER_FIELDS) {
    parsed = hbx_filter_parse_field (key, game, text, value, error);
  } else {
    parsed = key == KEY_SLOT
                 ? hbx_parse_named (text, get_slot_name, game, 0, HBX_N_SLOTS - 1, &number, error)
                 : hbx_parse_integer (text, 0, G_MAXUINT32, &number, error);
    *value = (guint) number;
  }
  if (!parsed)
    g_prefix_error (error, "%s: ", get_key_name (key));
  return parsed;
}

/* What --set and --preset ask of a body beyond its filter. */
typedef struct {
  HbxPreset preset;
  double mass; /* or HBX_NO_MASS */
  double factor;
} PhysicsEdit;

static gboolean
parse_physics (PhysicsEdit *physics, guint key, const HbxTerm *term, GError **error)
{
  double number;

  if (key == KEY_PRESET ? !hbx_preset_parse (term->value, &physics->preset, error)
                        : !hbx_mass_parse (term->value, &number, error)) {
    g_prefix_error (error, "%s: ", term->key);
    return FALSE;
  }
  if (key == KEY_MASS && term->multiply)
    physics->factor *= number;
  else if (key == KEY_MASS)
    *physics = (PhysicsEdit){ physics->preset, number, 1 };
  return TRUE;
}

/* With no @physics, there is only a filter to edit. */
static gboolean
parse_edit (HbxFilterEdit *edit, PhysicsEdit *physics, const GArray *terms, HbxGame game,
            GError **error)
{
  *edit = (HbxFilterEdit){ 0 };
  for (guint i = 0; i < terms->len; i++) {
    const HbxTerm *term = &g_array_index (terms, HbxTerm, i);
    guint key, value;

    if (!find_key (term->key, &key, error))
      return FALSE;
    if (term->multiply && key != KEY_MASS)
      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("%s cannot be multiplied; in a mesh only mass can"), term->key);
    if (key >= KEY_MASS && key <= KEY_QUALITY && physics == NULL)
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s belongs to a body, and is not in its filter"),
                       term->key);
    if (key == KEY_MASS || key == KEY_PRESET) {
      if (!parse_physics (physics, key, term, error))
        return FALSE;
      continue;
    }
    if (key == KEY_MOTION || key == KEY_QUALITY)
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s is set by a preset; give --preset NAME"),
                       term->key);
    if (key > KEY_VALUE)
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("%s selects filters, and cannot be set"),
                       term->key);
    if (!parse_number (key, term->value, game, &value, error))
      return FALSE;
    if (key == KEY_VALUE)
      *edit = (HbxFilterEdit){ G_MAXUINT32, value };
    else
      hbx_filter_edit_set (edit, key, value);
  }
  return TRUE;
}

gboolean
hbx_filter_edit_parse (HbxFilterEdit *edit, const GArray *terms, HbxGame game, GError **error)
{
  return parse_edit (edit, NULL, terms, game, error);
}

typedef struct {
  guint key;
  const char *pattern; /* or NULL, to compare numbers */
  gint64 number;       /* -1 matches nothing */
  double mass;
} Condition;

static gboolean
parse_condition (Condition *condition, const HbxTerm *term, HbxGame game, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  guint value;

  if (!find_key (term->key, &condition->key, error))
    return FALSE;
  if (condition->key == KEY_PRESET)
    return hbx_fail (error, HBX_ERROR_VALUE, "%s",
                     _ ("a preset cannot select bodies; use layer or motion"));
  if (condition->key == KEY_MASS)
    return hbx_mass_parse (term->value, &condition->mass, error);
  if (strchr (term->value, '*') != NULL && condition->key == HBX_FILTER_LAYER)
    condition->key = KEY_LAYER_NAME;
  if (strchr (term->value, '*') != NULL && condition->key == HBX_FILTER_PART)
    condition->key = KEY_PART_NAME;
  if (condition->key >= KEY_NODE) {
    condition->pattern = term->value;
    return TRUE;
  }
  if (parse_number (condition->key, term->value, game, &value, &refusal)) {
    condition->number = value;
    return TRUE;
  }

  /* A folder may mix games. Another game's name is no slip, but nothing here has it. */
  condition->number = -1;
  for (HbxGame other = 0; other < HBX_N_GAMES; other++)
    if (parse_number (condition->key, term->value, other, &value, NULL))
      return TRUE;
  g_propagate_error (error, g_steal_pointer (&refusal));
  return FALSE;
}

static gboolean
fits (const Condition *condition, const char *text)
{
  return hbx_text_matches (condition->pattern, text != NULL ? text : "");
}

static gboolean
holds_physics (const Condition *condition, const HbxMesh *mesh, const HbxBody *body)
{
  HbxPhysics physics;

  if (body == NULL || !hbx_mesh_get_physics (mesh, body, &physics))
    return FALSE;
  if (condition->key == KEY_MASS)
    return (float) condition->mass == physics.mass;
  return condition->number ==
         (condition->key == KEY_MOTION ? physics.motion.motion : physics.motion.quality);
}

static gboolean
holds (const Condition *condition, HbxMeshDocument *self, const HbxFilterSite *site)
{
  HbxGame game = hbx_document_get_game (HBX_DOCUMENT (self));
  HbxFilter filter = hbx_mesh_get_filter (hbx_mesh_document_get_mesh (self), site);

  switch (condition->key) {
  case KEY_VALUE:
    return condition->number == filter;
  case KEY_MASS:
  case KEY_MOTION:
  case KEY_QUALITY:
    return holds_physics (condition, hbx_mesh_document_get_mesh (self), site->body);
  case KEY_BODY:
    return site->body != NULL && condition->number == site->body->block;
  case KEY_BLOCK:
    return condition->number == site->block;
  case KEY_INDEX:
    return condition->number == site->index;
  case KEY_OFFSET:
    return condition->number == site->offset;
  case KEY_SLOT:
    return condition->number == site->slot;
  case KEY_NODE:
    return fits (condition, site->body != NULL ? site->body->node : NULL);
  case KEY_LAYER_NAME:
    return fits (condition,
                 hbx_layer_get_name (game, (int) hbx_filter_get (filter, HBX_FILTER_LAYER)));
  case KEY_PART_NAME:
    return fits (condition, hbx_filter_get_part_name (filter, game));
  default:
    return condition->number == hbx_filter_get (filter, condition->key);
  }
}

static GPtrArray *
select_sites (HbxMeshDocument *self, const GArray *terms, GError **error)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  g_autofree Condition *conditions = g_new0 (Condition, terms->len);
  gboolean any_slot = FALSE;
  GPtrArray *sites;

  for (guint i = 0; i < terms->len; i++) {
    if (!parse_condition (&conditions[i], &g_array_index (terms, HbxTerm, i),
                          hbx_document_get_game (HBX_DOCUMENT (self)), error))
      return NULL;
    any_slot |= conditions[i].key == KEY_SLOT;
  }

  sites = g_ptr_array_new ();
  for (guint i = 0; i < mesh->n_sites; i++) {
    gboolean selected = any_slot || mesh->sites[i].slot == HBX_SLOT_BODY;

    for (guint j = 0; selected && j < terms->len; j++)
      selected = holds (&conditions[j], self, &mesh->sites[i]);
    if (selected)
      g_ptr_array_add (sites, &mesh->sites[i]);
  }
  return sites;
}

static gboolean
suits_some_game (const GArray *terms)
{
  PhysicsEdit physics = { 0 };
  HbxFilterEdit edit;

  for (HbxGame game = 0; game < HBX_N_GAMES; game++)
    if (parse_edit (&edit, &physics, terms, game, NULL))
      return TRUE;
  return FALSE;
}

static gboolean
edit_physics (HbxMeshDocument *self, GPtrArray *sites, const PhysicsEdit *physics, GError **error)
{
  g_autoptr (GPtrArray) bodies = NULL;

  if (physics->preset == HBX_PRESET_NONE && physics->mass == HBX_NO_MASS && physics->factor == 1)
    return TRUE;
  bodies = g_ptr_array_new ();
  for (guint i = 0; i < sites->len; i++) {
    const HbxFilterSite *site = sites->pdata[i];

    if (site->slot == HBX_SLOT_SHAPE)
      return hbx_fail (error, HBX_ERROR_VALUE, "%s",
                       _ ("presets and masses belong to bodies, not to shape filters"));
    g_ptr_array_add (bodies, (gpointer) site->body);
  }
  if (physics->preset != HBX_PRESET_NONE) {
    if (!hbx_mesh_document_apply_preset (self, bodies, physics->preset, physics->mass, error))
      return FALSE;
  } else if (physics->mass != HBX_NO_MASS &&
             !hbx_mesh_document_set_mass (self, bodies, physics->mass, error)) {
    return FALSE;
  }
  return physics->factor == 1 ||
         hbx_mesh_document_scale_mass (self, bodies, physics->factor, error);
}

gboolean
hbx_mesh_document_apply_request (HbxMeshDocument *self, const HbxRequest *request, guint *matched,
                                 GError **error)
{
  g_autoptr (GPtrArray) sites = select_sites (self, request->where, error);
  PhysicsEdit physics = { HBX_PRESET_NONE, HBX_NO_MASS, 1 };
  HbxFilterEdit edit;

  if (sites == NULL)
    return FALSE;
  *matched = sites->len;
  if (sites->len == 0 && suits_some_game (request->set))
    return TRUE;
  if (!parse_edit (&edit, &physics, request->set, hbx_document_get_game (HBX_DOCUMENT (self)),
                   error))
    return FALSE;
  hbx_document_begin_step (HBX_DOCUMENT (self));
  if (!edit_physics (self, sites, &physics, error))
    return hbx_document_finish_step (HBX_DOCUMENT (self), FALSE);
  hbx_mesh_document_edit_sites (self, sites, edit);
  return hbx_document_finish_step (HBX_DOCUMENT (self), TRUE);
}
