#include "hbx-body-fields.h"

#include <glib/gi18n.h>

#include "hbx-layers.h"
#include "hbx-physics.h"

static const char *
get_slot_name (HbxGame game, int slot)
{
  return hbx_slot_get_name (slot);
}

static const char *
get_preset_name (HbxGame game, int preset)
{
  return preset < HBX_N_PRESETS ? hbx_preset_get_id (preset) : NULL;
}

/* clang-format off */
#define FILTER(kind, most) kind, HBX_OWNER_FILTER, .max = (most)
#define FLAG FILTER (HBX_FIELD_FLAG, 1)
#define ID(most) FILTER (HBX_FIELD_INTEGER, most), .unit = HBX_UNIT_ID
#define DERIVED .derived = TRUE, .read_only = N_ ("this selects filters, and cannot be set")
#define BYTE HBX_FIELD_INTEGER, HBX_OWNER_BODY, .max = G_MAXUINT8
#define FLOAT HBX_FIELD_FLOAT, HBX_OWNER_BODY, .never_negative = TRUE
#define BY_PRESET .read_only = N_ ("this is set by a preset, along with the layer; give --preset NAME")
#define BITS(name) HBX_SOURCE_BITS, HBX_FILTER_##name
#define INTERNAL(key, ...) { key, __VA_ARGS__, .unlisted = TRUE }, .internal = TRUE

/* The usable ranges are far wider than those of real bodies, so that only junk lies outside.
 * Skyrim's tools cut damping to the upper half of a float. */
static const HbxBodyField fields[] = {
  { { "body", ID (G_MAXUINT32), DERIVED }, HBX_SOURCE_BODY },
  { { "node", FILTER (HBX_FIELD_TEXT, 0), DERIVED }, HBX_SOURCE_NODE },
  { { "block", ID (G_MAXUINT32), DERIVED }, HBX_SOURCE_BLOCK },
  { { "slot", ID (HBX_N_SLOTS - 1), DERIVED, .get_name = get_slot_name }, HBX_SOURCE_SLOT },
  { { "index", ID (G_MAXUINT32), DERIVED }, HBX_SOURCE_INDEX },
  { { "offset", ID (G_MAXUINT32), DERIVED }, HBX_SOURCE_OFFSET },
  { { "layer", ID (HBX_N_LAYERS - 1), .get_name = hbx_layer_get_name, .label = N_ ("Layer"),
      .tooltip = N_ ("What kind of object this is, which decides what it collides with and its "
                     "colour in the Construction Set (CS)") }, BITS (LAYER) },
  { { "link", FLAG, .label = N_ ("Link"),
      .tooltip = N_ ("The body is physically linked to others, as in a chain. Ragdoll limbs leave "
                     "this off. (Bit 15)") }, BITS (LINK) },
  { { "no_collision", FLAG, .label = N_ ("No collision"),
      .tooltip = N_ ("Turns this body’s collision off (bit 14)") }, BITS (NO_COLLISION) },
  { { "scaled", FLAG, .label = N_ ("Scaled"),
      .tooltip = N_ ("Sets the filter’s SCALED property. It does not resize the shape. (Bit 13)") },
    BITS (SCALED) },
  { { "part", ID (HBX_N_BIPED_PARTS - 1), .get_name = hbx_biped_part_get_name,
      .label = N_ ("Biped part"),
      .tooltip = N_ ("On a biped layer, the limb that this body is. On other layers, its position "
                     "in a chain of linked bodies.") }, BITS (PART) },
  { { "group", ID (G_MAXUINT16), .label = N_ ("Group"),
      .tooltip = N_ ("The collision group, from 0 to 65535: the upper 16 bits of the value. It is "
                     "usually 0.") }, BITS (GROUP) },
  { { "value", FILTER (HBX_FIELD_INTEGER, G_MAXUINT32), .unit = HBX_UNIT_BITS, .unlisted = TRUE,
      .label = N_ ("Value"),
      .tooltip = N_ ("The whole filter as one number. Type it in decimal, or in hexadecimal after "
                     "0x.") }, HBX_SOURCE_FILTER },
  { { "layer_name", FILTER (HBX_FIELD_TEXT, 0), DERIVED, .spells = "layer" }, BITS (LAYER) },
  { { "part_name", FILTER (HBX_FIELD_TEXT, 0), DERIVED, .spells = "part" }, BITS (PART) },

  { { "preset", HBX_FIELD_INTEGER, HBX_OWNER_BODY, .max = HBX_N_PRESETS - 1, .unlisted = TRUE,
      .derived = TRUE, .get_name = get_preset_name, .label = N_ ("Preset"),
      .tooltip = N_ ("Sets the layer and the physics together. A layer alone does not make an "
                     "object move.") }, HBX_SOURCE_PRESET },
  { { "mass", FLOAT, .label = N_ ("Mass"),
      .tooltip = N_ ("In kilograms. The inertia changes with it.") } },
  { { "motion", BYTE, BY_PRESET, .get_name = hbx_motion_get_name, .label = N_ ("Motion"),
      .tooltip = N_ ("Whether the body is fixed, follows an animation, or is moved by physics") } },
  { INTERNAL ("deactivator", BYTE) },
  { INTERNAL ("solver", BYTE) },
  { { "quality", BYTE, BY_PRESET, .get_name = hbx_quality_get_name, .label = N_ ("Quality"),
      .tooltip = N_ ("How carefully the game works out this body’s collisions") } },
  { INTERNAL ("response", BYTE), { 1, 3 }, { 1, 1, 1 } },
  { INTERNAL ("response_copy", BYTE), { 1, 3 }, { 1, 1, 1 } },
  { INTERNAL ("linear_damping", FLOAT), { 0, 1e3F }, { 0.1F, 0.1F, 0.099609375F } },
  { INTERNAL ("angular_damping", FLOAT), { 0, 1e3F }, { 0.05F, 0.05F, 0.0498046875F } },
  { INTERNAL ("time_factor", FLOAT), { 1e-6F, 1e3F }, { 1, 1, 1 } },
  { INTERNAL ("gravity_factor", FLOAT), { 1e-6F, 1e3F }, { 1, 1, 1 } },
  { { "friction", FLOAT, .label = N_ ("Friction"),
      .tooltip = N_ ("How strongly the surface resists sliding. Most bodies have 0.3 to 0.5.") },
    .usable = { 0, 1e3F }, { 0.3F, 0.5F, 0.5F } },
  { INTERNAL ("rolling_friction", FLOAT), { 0, 1e3F }, { 0, 0, 0 } },
  { INTERNAL ("restitution", FLOAT), { 0, 1e3F }, { 0.3F, 0.4F, 0.4F } },
  { INTERNAL ("max_linear_velocity", FLOAT), { 1e-3F, 1e7F }, { 250, 1068, 104.4F } },
  { INTERNAL ("max_angular_velocity", FLOAT), { 1e-3F, 1e7F }, { 31.4159F, 31.57F, 31.57F } },
  { INTERNAL ("penetration_depth", FLOAT), { 1e-6F, 1e7F }, { 0.15F, 0.15F, 0.15F } },
};
/* clang-format on */

const HbxField *const *
hbx_body_fields (void)
{
  static const HbxField *const *list;

  return hbx_fields_list_once (&list, fields, sizeof fields[0], G_N_ELEMENTS (fields));
}

const HbxField *
hbx_body_find_field (const char *key)
{
  return hbx_fields_find (hbx_body_fields (), key);
}

const HbxField *
hbx_filter_get_field (HbxFilterField bits)
{
  const HbxBodyField *row = fields;

  while (row->source != HBX_SOURCE_BITS || row->bits != bits)
    row++;
  return &row->field;
}

guint32
hbx_body_field_locate (const HbxField *field, const HbxMesh *mesh, const HbxBody *body)
{
  static HbxNifField names[G_N_ELEMENTS (fields)];
  static gsize found;

  if (g_once_init_enter (&found)) {
    for (gsize i = 0; i < G_N_ELEMENTS (fields); i++) {
      names[i] = hbx_nif_field_find (fields[i].field.key);
      if (fields[i].source == HBX_SOURCE_LAYOUT && names[i] == HBX_N_NIF_FIELDS)
        g_error ("no layout names the field %s", fields[i].field.key);
    }
    g_once_init_leave (&found, 1);
  }
  return hbx_mesh_find_value (mesh, body, names[hbx_body_field (field) - fields]);
}

double
hbx_body_field_load (const HbxField *field, const HbxMesh *mesh, guint32 offset)
{
  const guint8 *at = mesh->nif->data + offset;

  return field->kind == HBX_FIELD_FLOAT ? hbx_load_f32 (at) : (double) *at;
}
