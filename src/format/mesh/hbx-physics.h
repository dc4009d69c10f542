/* A rigid body's physics, which decides with its layer how it behaves, and the presets that set
 * both. Skyrim numbers its motions and qualities differently from the earlier games, so every
 * game that is passed here must be the file's own, and never the one chosen for names. */
#pragma once

#include "hbx-mesh.h"

/* Bytes from one row of an inertia tensor to the next. */
#define HBX_INERTIA_STRIDE 16

/* In the file's order. */
typedef struct {
  guint8 motion, deactivator, solver, quality;
} HbxMotion;

typedef struct {
  HbxMotion motion;
  float mass;
  float inertia[3][3]; /* about the centre, in Havok units */
  guint32 motion_offset, mass_offset, inertia_offset, centre_offset;
} HbxPhysics;

typedef enum {
  HBX_MOBILITY_UNKNOWN,  /* a number that names no motion in this game */
  HBX_MOBILITY_FIXED,    /* never moves */
  HBX_MOBILITY_ANIMATED, /* follows its node, as doors and ragdoll limbs do */
  HBX_MOBILITY_MOVING,   /* falls and can be pushed */
} HbxMobility;

/* The present values, where they can be changed. FALSE for a phantom and for a body in a packfile.
 */
gboolean hbx_mesh_get_physics (const HbxMesh *self, const HbxBody *body, HbxPhysics *physics);
/* These three are for every body. A phantom has no mass, and a motion of -1. */
gboolean hbx_mesh_get_mass (const HbxMesh *self, const HbxBody *body, float *mass);
int hbx_mesh_get_motion (const HbxMesh *self, const HbxBody *body);
HbxMobility hbx_mesh_get_mobility (const HbxMesh *self, const HbxBody *body);
/* Whether the body falls and can be pushed. */
gboolean hbx_mesh_body_moves (const HbxMesh *self, const HbxBody *body);
/* Whether, with @mobility, it is a ragdoll's limb. Those are animated until the actor falls, and
 * move freely then. */
gboolean hbx_mesh_body_is_limb (const HbxMesh *self, const HbxBody *body, HbxMobility mobility);
/* Whether it links to a shape, or to a block of a type that is not known and may be one. */
gboolean hbx_mesh_body_has_shape (const HbxMesh *self, const HbxBody *body);
/* Whether any of the body's shapes is a triangle mesh or a MOPP, on which moving is unreliable.
 * FALSE for a body in a packfile. */
gboolean hbx_mesh_body_has_triangles (const HbxMesh *self, const HbxBody *body);

/* Whether the mass is finite and above 0. */
gboolean hbx_physics_has_mass (const HbxPhysics *self);
/* Whether the tensor is finite, with a diagonal above 0. */
gboolean hbx_physics_has_inertia (const HbxPhysics *self);

HbxMobility hbx_motion_get_mobility (HbxGame game, int motion);
/* Translated: "Fixed", "Moving (box)". NULL for a number that has no name. */
const char *hbx_motion_get_name (HbxGame game, int motion);
const char *hbx_quality_get_name (HbxGame game, int quality);
/* What kind of body a quality is meant for. */
HbxMobility hbx_quality_get_mobility (HbxGame game, int quality);
/* What most bodies of a known @mobility have. */
HbxMotion hbx_mobility_get_motion (HbxMobility mobility, HbxGame game);

typedef enum {
  HBX_PRESET_NONE = -1,
  HBX_PRESET_STATIC,
  HBX_PRESET_ANIMATED,
  HBX_PRESET_CLUTTER,
  HBX_PRESET_WEAPON,
  HBX_PRESET_NONCOLLIDABLE,
  HBX_PRESET_PROPS,
  HBX_PRESET_LIMB,
  HBX_N_PRESETS,
} HbxPreset;

/* The command line's word: "clutter". */
const char *hbx_preset_get_id (HbxPreset preset);
/* Translated: "Clutter". */
const char *hbx_preset_get_title (HbxPreset preset);
int hbx_preset_get_layer (HbxPreset preset);
HbxMobility hbx_preset_get_mobility (HbxPreset preset);
/* Whether its bodies fall, at once or with their actor, and so need a mass and a solid shape. */
gboolean hbx_preset_falls (HbxPreset preset);
/* What a collision object's @flags become under @preset. */
guint16 hbx_preset_get_object_flags (HbxPreset preset, HbxGame game, guint16 flags);
/* Takes an ID in any case and spacing. An unknown one gets a suggestion. */
gboolean hbx_preset_parse (const char *text, HbxPreset *preset,
                           GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The preset whose layer and mobility @body has: HBX_N_PRESETS if there is none, and
 * HBX_PRESET_NONE for a phantom. */
HbxPreset hbx_mesh_recognise_preset (const HbxMesh *self, const HbxBody *body);

/* The bits of a BSXFlags block, which tell the game what a mesh holds. */

#define HBX_BSX_HAVOK (1U << 0) /* in Oblivion */
#define HBX_BSX_COLLISION (1U << 1)
#define HBX_BSX_SKELETON (1U << 2)
#define HBX_BSX_DYNAMIC (1U << 6) /* from Fallout 3 on */

/* The bit that meshes with a loose object have, and statics lack. */
static inline guint32
hbx_bsx_get_loose_bit (HbxGame game)
{
  return hbx_game_get_family (game) == HBX_FAMILY_OBLIVION ? HBX_BSX_HAVOK : HBX_BSX_DYNAMIC;
}
