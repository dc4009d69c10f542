#include "hbx-body-fields.h"

#include <glib/gi18n.h>
#include <math.h>

#include "hbx-error.h"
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

static const char *
get_inertia_name (HbxGame game, int value)
{
  return "computed";
}

/* Defines an HbxNameFunc for names that every game has, from 0 on. */
#define NAMES(function, ...)                                                                       \
  static const char *function (HbxGame game, int value)                                            \
  {                                                                                                \
    static const char *const names[] = { __VA_ARGS__ };                                            \
    return (gsize) value < G_N_ELEMENTS (names) ? names[value] : NULL;                             \
  }

/* clang-format off */
NAMES (get_response_name, "Invalid", "Simple Contact", "Reporting", "None")
NAMES (get_deactivator_name, "Invalid", "Never", "Spatial")
NAMES (get_solver_name, "Invalid", "Off", "Low", "Medium", "High", "Max")
NAMES (get_response_alias, "RESPONSE_INVALID", "RESPONSE_SIMPLE_CONTACT", "RESPONSE_REPORTING",
       "RESPONSE_NONE")
NAMES (get_deactivator_alias, "DEACTIVATOR_INVALID", "DEACTIVATOR_NEVER", "DEACTIVATOR_SPATIAL")
NAMES (get_solver_alias, "SOLVER_DEACTIVATION_INVALID", "SOLVER_DEACTIVATION_OFF",
       "SOLVER_DEACTIVATION_LOW", "SOLVER_DEACTIVATION_MEDIUM", "SOLVER_DEACTIVATION_HIGH",
       "SOLVER_DEACTIVATION_MAX")
NAMES (get_motion_alias, "MO_SYS_INVALID", "MO_SYS_DYNAMIC", "MO_SYS_SPHERE_INERTIA",
       "MO_SYS_SPHERE_STABILIZED", "MO_SYS_BOX_INERTIA", "MO_SYS_BOX_STABILIZED",
       "MO_SYS_KEYFRAMED", "MO_SYS_FIXED", "MO_SYS_THIN_BOX", "MO_SYS_CHARACTER")
NAMES (get_quality_alias, "MO_QUAL_INVALID", "MO_QUAL_FIXED", "MO_QUAL_KEYFRAMED", "MO_QUAL_DEBRIS",
       "MO_QUAL_MOVING", "MO_QUAL_CRITICAL", "MO_QUAL_BULLET", "MO_QUAL_USER", "MO_QUAL_CHARACTER",
       "MO_QUAL_KEYFRAMED_REPORT")

#define FILTER(kind, most) kind, HBX_OWNER_FILTER, .max = (most)
#define FLAG FILTER (HBX_FIELD_FLAG, 1)
#define ID(most) FILTER (HBX_FIELD_INTEGER, most), .unit = HBX_UNIT_ID
#define DERIVED .derived = TRUE, .read_only = N_ ("this selects filters and shapes, and cannot be set")
#define BYTE HBX_FIELD_INTEGER, HBX_OWNER_BODY, .max = G_MAXUINT8
#define FLOAT HBX_FIELD_FLOAT, HBX_OWNER_BODY, .never_negative = TRUE
#define BITS(name) HBX_SOURCE_BITS, HBX_FILTER_##name
#define LIST(name) BYTE, .get_name = get_##name##_name, .get_alias = get_##name##_alias
#define SIZE HBX_FIELD_FLOAT, HBX_OWNER_SHAPE, .never_negative = TRUE
#define EXTENT(key, text, axis) { { key, SIZE, .unlisted = TRUE, .label = (text), .alias = "Dimensions", \
    .tooltip = N_ ("From the box’s centre to its side, in Havok units. The inertia follows.") }, \
  HBX_SOURCE_EXTENT, axis }
#define TRAIT HBX_FIELD_FLAG, HBX_OWNER_SHAPE, .max = 1, .unlisted = TRUE
#define OBJECT(key, text, mask) { { key, HBX_FIELD_FLAG, HBX_OWNER_BODY, .max = 1, .unlisted = TRUE, \
    .label = (text), .tooltip = N_ ("A flag of the collision object, which ties the body to its node") }, \
  HBX_SOURCE_OBJECT, .masks = { mask, mask, mask, mask } }
#define BSX(key, text, in_oblivion, later) { { key, HBX_FIELD_FLAG, HBX_OWNER_MESH, .max = 1, \
    .unlisted = TRUE, .label = (text), \
    .tooltip = N_ ("A flag that tells the game what the whole mesh holds") }, \
  HBX_SOURCE_BSX, .masks = { in_oblivion, later, later, later } }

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
  { { "mass", FLOAT, .label = N_ ("Mass"), .alias = "Mass",
      .tooltip = N_ ("In kilograms. The inertia changes with it.") } },
  { { "inertia", HBX_FIELD_INTEGER, HBX_OWNER_BODY, .unlisted = TRUE, .derived = TRUE,
      .get_name = get_inertia_name }, HBX_SOURCE_INERTIA },
  { { "motion", BYTE, .get_name = hbx_motion_get_name, .get_alias = get_motion_alias,
      .label = N_ ("Motion"), .alias = "Motion System",
      .tooltip = N_ ("Whether the body is fixed, follows an animation, or is moved by physics") } },
  { { "quality", BYTE, .get_name = hbx_quality_get_name, .get_alias = get_quality_alias,
      .label = N_ ("Quality"), .alias = "Quality Type",
      .tooltip = N_ ("How carefully the game works out this body’s collisions") } },
  { { "friction", FLOAT, .label = N_ ("Friction"), .alias = "Friction",
      .tooltip = N_ ("How strongly the surface resists sliding. Most bodies have 0.3 to 0.5.") },
    .usable = { 0, 1e3F }, { 0.3F, 0.5F, 0.5F } },
  { { "restitution", FLOAT, .label = N_ ("Bounce"), .alias = "Restitution",
      .tooltip = N_ ("The share of its speed that the body keeps in a bounce. Most have 0.3 or "
                     "0.4.") }, .usable = { 0, 1e3F }, { 0.3F, 0.4F, 0.4F } },
  { { "linear_damping", FLOAT, .label = N_ ("Drag"), .alias = "Linear Damping",
      .tooltip = N_ ("The share of its speed that the body loses each second") },
    .usable = { 0, 1e3F }, { 0.1F, 0.1F, 0.099609375F } },
  { { "angular_damping", FLOAT, .label = N_ ("Spin drag"), .alias = "Angular Damping",
      .tooltip = N_ ("The share of its spin that the body loses each second") },
    .usable = { 0, 1e3F }, { 0.05F, 0.05F, 0.0498046875F } },
  { { "max_linear_velocity", FLOAT, .label = N_ ("Speed limit"), .alias = "Max Linear Velocity",
      .tooltip = N_ ("In Havok units a second") }, .usable = { 1e-3F, 1e7F }, { 250, 1068, 104.4F },
    .in_havok_units = TRUE },
  { { "max_angular_velocity", FLOAT, .label = N_ ("Spin limit"), .alias = "Max Angular Velocity",
      .tooltip = N_ ("In radians a second") }, .usable = { 1e-3F, 1e7F }, { 31.4159F, 31.57F, 31.57F } },
  { { "penetration_depth", FLOAT, .label = N_ ("Sinking"), .alias = "Penetration Depth",
      .tooltip = N_ ("How far the body may sink into another, in Havok units") },
    .usable = { 1e-6F, 1e7F }, { 0.15F, 0.15F, 0.15F }, .in_havok_units = TRUE },
  { { "deactivator", LIST (deactivator), .label = N_ ("Deactivator"), .alias = "Deactivator Type",
      .tooltip = N_ ("Whether the game stops simulating the body once it lies still") } },
  { { "solver", LIST (solver), .label = N_ ("Solver"), .alias = "Solver Deactivation",
      .tooltip = N_ ("How soon a slow movement is brought to a stop") } },
  { { "response", LIST (response), .label = N_ ("Response"), .alias = "Collision Response",
      .tooltip = N_ ("What a contact does. Only Simple Contact makes the body rest on others.") },
    .usable = { 1, 1 }, { 1, 1, 1 } },
  { { "response_copy", LIST (response), .unlisted = TRUE }, .internal = TRUE, { 1, 1 }, { 1, 1, 1 } },
  { { "time_factor", FLOAT, .label = N_ ("Time factor"), .alias = "Time Factor",
      .tooltip = N_ ("How fast time passes for the body. It is usually 1.") },
    .masks = { 0, 0, 1 }, .usable = { 1e-6F, 1e3F }, { 1, 1, 1 } },
  { { "gravity_factor", HBX_FIELD_FLOAT, HBX_OWNER_BODY, .label = N_ ("Gravity"),
      .alias = "Gravity Factor", .tooltip = N_ ("How strongly the body falls. It is usually 1.") },
    .masks = { 0, 0, 1, 1 }, .usable = { 1e-6F, 1e3F }, { 1, 1, 1 } },
  { { "rolling_friction", FLOAT, .label = N_ ("Rolling friction"),
      .alias = "Rolling Friction Multiplier",
      .tooltip = N_ ("How strongly the body resists rolling. It is usually 0.") },
    .masks = { 0, 0, 1 }, .usable = { 0, 1e3F }, { 0, 0, 0 } },

  { { "object_flags", HBX_FIELD_INTEGER, HBX_OWNER_BODY, .max = G_MAXUINT16, .unit = HBX_UNIT_BITS,
      .label = N_ ("Object flags"), .alias = "Flags",
      .tooltip = N_ ("All of the collision object’s flags as one number") }, HBX_SOURCE_OBJECT },
  OBJECT ("object_active", N_ ("Active"), 0x1),
  OBJECT ("object_reset_transform", N_ ("Reset transform"), 0x2),
  OBJECT ("object_notify", N_ ("Notify"), 0x4),
  OBJECT ("object_set_local", N_ ("Set local"), 0x8),
  OBJECT ("object_debug_display", N_ ("Debug display"), 0x10),
  OBJECT ("object_use_velocity", N_ ("Use velocity"), 0x20),
  OBJECT ("object_reset", N_ ("Reset"), 0x40),
  OBJECT ("object_sync_on_update", N_ ("Sync on update"), 0x80),
  OBJECT ("object_blend_position", N_ ("Blend position"), 0x100),
  OBJECT ("object_always_blend", N_ ("Always blend"), 0x200),
  OBJECT ("object_animation_targeted", N_ ("Animation targeted"), 0x400),
  OBJECT ("object_dismembered_limb", N_ ("Dismembered limb"), 0x800),

  { { "type", HBX_FIELD_TEXT, HBX_OWNER_SHAPE, DERIVED }, HBX_SOURCE_TYPE },
  { { "material", HBX_FIELD_INTEGER, HBX_OWNER_SHAPE, .max = G_MAXUINT32, .unit = HBX_UNIT_NAME,
      .get_name = hbx_material_get_name, .parse = hbx_material_parse, .label = N_ ("Material"),
      .tooltip = N_ ("Chooses the sound and the effect of a step or a hit") }, HBX_SOURCE_MATERIAL },
  { { "material_name", HBX_FIELD_TEXT, HBX_OWNER_SHAPE, DERIVED, .spells = "material" },
    HBX_SOURCE_MATERIAL },
  { { "stairs", TRAIT, .label = N_ ("Stairs"),
      .tooltip = N_ ("The same material as stairs, which is how most real staircases are marked") },
    HBX_SOURCE_TRAIT, HBX_MATERIAL_STAIRS },
  { { "platform", TRAIT, .label = N_ ("Platform"), .tooltip = N_ ("The same material as a platform") },
    HBX_SOURCE_TRAIT, HBX_MATERIAL_PLATFORM, { 0, 1, 0 } },
  { { "radius", SIZE, .label = N_ ("Radius"),
      .tooltip = N_ ("Of a sphere or a capsule, in Havok units. The inertia follows.") },
    HBX_SOURCE_RADIUS },
  { { "length", SIZE, .label = N_ ("Length"),
      .tooltip = N_ ("Between the centres of a capsule’s two ends, in Havok units") },
    HBX_SOURCE_LENGTH },
  { { "half_extents", SIZE, .is_vector = TRUE }, HBX_SOURCE_EXTENT },
  EXTENT ("half_extent_x", N_ ("Half X"), 0),
  EXTENT ("half_extent_y", N_ ("Half Y"), 1),
  EXTENT ("half_extent_z", N_ ("Half Z"), 2),
  { { "size", SIZE, .unlisted = TRUE, .derived = TRUE, .is_factor = TRUE, .label = N_ ("Scale by"),
      .tooltip = N_ ("Type a factor such as 1.2 to scale each sphere, box and capsule about its own "
                     "centre") }, HBX_SOURCE_SIZE },

  { { "bsx", HBX_FIELD_INTEGER, HBX_OWNER_MESH, .max = G_MAXUINT32, .unit = HBX_UNIT_BITS,
      .label = N_ ("BSXFlags"), .tooltip = N_ ("All of the mesh’s flags as one number") },
    HBX_SOURCE_BSX },
  BSX ("bsx_collision", N_ ("Has collision"), HBX_BSX_COLLISION, HBX_BSX_COLLISION),
  BSX ("bsx_dynamic", N_ ("Has loose objects"), HBX_BSX_HAVOK, HBX_BSX_DYNAMIC),
  BSX ("bsx_animated", N_ ("Animated"), 0x8, 0x1),
  BSX ("bsx_ragdoll", N_ ("Ragdoll"), HBX_BSX_SKELETON, HBX_BSX_SKELETON),
  BSX ("bsx_complex", N_ ("Complex"), 0, 0x8),
  BSX ("bsx_addon_nodes", N_ ("Add-on or flame nodes"), 0x10, 0x10),
  BSX ("bsx_editor_markers", N_ ("Editor markers"), 0x20, 0x20),
  BSX ("bsx_articulated", N_ ("Articulated"), 0, 0x80),
  BSX ("bsx_transform_updates", N_ ("Transform updates"), 0, 0x100),
  BSX ("bsx_external_emittance", N_ ("External emittance"), 0, 0x200),
  BSX ("bsx_magic_particles", N_ ("Magic shader particles"), 0, 0x400),
  BSX ("bsx_lights", N_ ("Lights"), 0, 0x800),
  BSX ("bsx_breakable", N_ ("Breakable"), 0, 0x1000),
  BSX ("bsx_searched_breakable", N_ ("Searched breakable"), 0, 0x2000),
};
/* clang-format on */

const HbxField *const *
hbx_body_fields (void)
{
  static const HbxField *const *list;

  return hbx_fields_list_once (&list, fields, sizeof fields[0], G_N_ELEMENTS (fields));
}

static gboolean
is_listed (const HbxBodyField *row, HbxFieldOwner owner)
{
  if (row->field.unlisted)
    return FALSE;
  if (hbx_body_field_places_shape (&row->field))
    return owner != HBX_OWNER_MESH;
  return row->field.owner == owner ||
         (row->field.owner == HBX_OWNER_FILTER && owner == HBX_OWNER_BODY);
}

const HbxField *const *
hbx_body_fields_listed (HbxFieldOwner owner)
{
  static const HbxField *lists[HBX_OWNER_MESH + 1][G_N_ELEMENTS (fields) + 1];
  static gsize filled;

  if (g_once_init_enter (&filled)) {
    for (HbxFieldOwner each = HBX_OWNER_FILTER; each <= HBX_OWNER_MESH; each++)
      for (gsize i = 0, count = 0; i < G_N_ELEMENTS (fields); i++)
        if (is_listed (&fields[i], each))
          lists[each][count++] = &fields[i].field;
    g_once_init_leave (&filled, 1);
  }
  return lists[owner];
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

  while (row->source != HBX_SOURCE_BITS || row->which != bits)
    row++;
  return &row->field;
}

static guint32
get_mask (const HbxField *field, HbxGame game)
{
  return hbx_body_field (field)->masks[hbx_game_get_family (game)];
}

gboolean
hbx_body_field_exists_in (const HbxField *field, HbxGame game)
{
  const guint32 *masks = hbx_body_field (field)->masks;
  guint32 any = 0;

  for (HbxFamily family = 0; family < HBX_N_FAMILIES; family++)
    any |= masks[family];
  return any == 0 || get_mask (field, game) != 0;
}

gboolean
hbx_body_field_check_editable (const HbxField *field, HbxGame game, GError **error)
{
  HbxBodySource source = hbx_body_field (field)->source;
  const char *title = hbx_game_get_title (game);

  if (!hbx_games[game].packfiles)
    return TRUE;
  if (hbx_body_field_is_size (field))
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("%s keeps its shapes in a Havok packfile, whose search trees and masses "
                        "were worked out for their present size"),
                     title);
  if (field->owner == HBX_OWNER_SHAPE)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("%s keeps its materials in a Havok packfile, so they are read-only"),
                     title);
  return (source != HBX_SOURCE_LAYOUT && source != HBX_SOURCE_INERTIA) ||
         hbx_fail (error, HBX_ERROR_VALUE,
                   _ ("%s keeps its physics in a Havok packfile, so they are read-only"), title);
}

static guint32
locate_in_body (const HbxBodyField *row, const HbxMesh *mesh, const HbxBody *body)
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
  return hbx_mesh_find_value (mesh, body, names[row - fields]);
}

guint32
hbx_body_field_locate (const HbxField *field, const HbxMesh *mesh, const HbxBody *body,
                       const HbxShapeSite *shape)
{
  const HbxBodyField *row = hbx_body_field (field);

  if (row->source == HBX_SOURCE_LAYOUT)
    return body != NULL ? locate_in_body (row, mesh, body) : 0;
  if (row->source >= HBX_SOURCE_LENGTH || !hbx_body_field_exists_in (field, mesh->nif->game))
    return 0;
  if (row->source == HBX_SOURCE_BSX)
    return mesh->bsx_offset;
  if (row->source == HBX_SOURCE_OBJECT)
    return body != NULL ? body->object_flags : 0;
  if (shape == NULL)
    return 0;
  if (row->source == HBX_SOURCE_EXTENT)
    return shape->extents != 0 ? shape->extents + row->which * sizeof (float) : 0;
  return row->source == HBX_SOURCE_RADIUS ? shape->radius : shape->material;
}

guint
hbx_body_field_get_width (const HbxField *field)
{
  if (field->kind == HBX_FIELD_FLOAT || field->owner != HBX_OWNER_BODY)
    return sizeof (guint32);
  return hbx_body_field (field)->source == HBX_SOURCE_OBJECT ? sizeof (guint16) : 1;
}

/* Which of the four bytes' bits are the field's. At least four follow the start of every field. */
static guint32
get_own_bits (const HbxField *field, const HbxMesh *mesh)
{
  return field->kind == HBX_FIELD_FLAG ? get_mask (field, mesh->nif->game)
                                       : G_MAXUINT32 >> (32 - 8 * hbx_body_field_get_width (field));
}

double
hbx_body_field_load (const HbxField *field, const HbxMesh *mesh, guint32 offset)
{
  const guint8 *at = mesh->nif->data + offset;
  guint32 bits;

  if (field->kind == HBX_FIELD_FLOAT)
    return hbx_load_f32 (at);
  if (hbx_body_field (field)->source == HBX_SOURCE_TRAIT)
    return hbx_material_has (mesh->nif->game, hbx_load_u32 (at), hbx_body_field (field)->which);
  bits = hbx_load_u32 (at) & get_own_bits (field, mesh);
  return field->kind == HBX_FIELD_FLAG ? bits != 0 : bits;
}

gboolean
hbx_body_field_read (const HbxField *field, const HbxMesh *mesh, const HbxBody *body,
                     const HbxShapeSite *shape, double *value)
{
  HbxBodySource source = hbx_body_field (field)->source;
  guint32 offset = hbx_body_field_locate (field, mesh, body, shape);

  if (source == HBX_SOURCE_LAYOUT && body != NULL && body->system != NULL)
    return hbx_system_body_get_value (body->system, field->key, value);
  if (source == HBX_SOURCE_LENGTH && shape != NULL && shape->ends != 0) {
    *value = (float) hbx_mesh_get_capsule_length (mesh, shape);
    return TRUE;
  }
  *value = offset != 0 ? hbx_body_field_load (field, mesh, offset) : 0;
  return offset != 0;
}

guint32
hbx_body_field_encode (const HbxField *field, const HbxMesh *mesh, guint32 offset, double value)
{
  guint32 own = get_own_bits (field, mesh);
  guint8 bytes[sizeof own];

  if (field->kind == HBX_FIELD_FLOAT)
    hbx_store_f32 (bytes, (float) value);
  else
    hbx_store_u32 (bytes, field->kind == HBX_FIELD_FLAG && value != 0 ? own : (guint32) value);
  return (hbx_load_u32 (mesh->nif->data + offset) & ~own) | (hbx_load_u32 (bytes) & own);
}

/* Gravity may pull upward. */
gboolean
hbx_body_field_is_usable (const HbxField *field, double value)
{
  const float *range = hbx_body_field (field)->usable;

  if (!field->never_negative)
    value = fabs (value);
  return range[1] == 0 || (value >= range[0] && value <= range[1]);
}
