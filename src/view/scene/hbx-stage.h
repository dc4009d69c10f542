/* What a 3D view shows: a scene, how it is coloured, and which of it is hidden or lit.
 *
 * Boolean properties: "wireframe", "ghost", "bones", "ties" (the constraints) and "margins". The
 * string "colouring" is "layer", "part" or "material", or else "zone" or "damage", for which the
 * stage's owner paints the bodies.
 * Signals: "loaded", when the scene is replaced; "changed", after that and any other change; and
 * for the user's clicks "piece-picked" (const HbxPiece *, gboolean extend) and "bone-picked"
 * (const char *name). */
#pragma once

#include <gio/gio.h>

#include "hbx-layers.h"
#include "hbx-scene.h"

/* A key is a line of the legend: a layer, a material in the order of first sight, or by part a limb
 * or this. */
#define HBX_KEY_NO_LIMB HBX_N_BIPED_PARTS
#define HBX_N_KEYS HBX_N_LAYERS

#define HBX_TYPE_STAGE (hbx_stage_get_type ())
G_DECLARE_FINAL_TYPE (HbxStage, hbx_stage, HBX, STAGE, GObject)

typedef struct {
  gboolean wireframe, ghost, bones, ties, margins;
} HbxStageOptions;

/* A line of the legend that the owner makes. */
typedef struct {
  char *name;
  gint64 rgb;      /* 0xRRGGBB, or HBX_HATCHED */
  gboolean hidden; /* at first */
} HbxPaint;

#define HBX_HATCHED (-1)

/* Prepares @mesh in the background, unless it is the present one. NULL empties the stage. */
void hbx_stage_load (HbxStage *self, HbxMesh *mesh, HbxGame game);
/* Shows what the player sees of these (HbxMesh) too, with whichever mesh is loaded. */
void hbx_stage_set_ghosts (HbxStage *self, GPtrArray *meshes);
/* Prepares the present mesh again, after an edit of its shapes. The old scene stays until then. */
void hbx_stage_rebuild (HbxStage *self);
gboolean hbx_stage_is_loading (HbxStage *self);
/* NULL when empty, and until a mesh has first been prepared. */
HbxScene *hbx_stage_get_scene (HbxStage *self);
HbxGame hbx_stage_get_game (HbxStage *self);
HbxStageOptions hbx_stage_get_options (HbxStage *self);
/* Whether the scene is a ragdoll, or nothing but bones. */
gboolean hbx_stage_is_skeleton (HbxStage *self);

/* Gives each body of the present mesh one of @keys (guint8), which are indices into @paints
 * (HbxPaint). Call hbx_stage_changed() afterwards. */
void hbx_stage_paint (HbxStage *self, GArray *keys, GArray *paints);
/* NULL unless the colouring is one of the owner's. */
const HbxPaint *hbx_stage_get_paint (HbxStage *self, int key);

int hbx_stage_get_key (HbxStage *self, const HbxPiece *piece);
/* NULL when there is none. */
const HbxColour *hbx_stage_get_colour (HbxStage *self, int key);
char *hbx_stage_describe_key (HbxStage *self, int key);

gboolean hbx_stage_get_hidden (HbxStage *self, int key);
void hbx_stage_set_hidden (HbxStage *self, int key, gboolean hidden);
/* Hides all the others, or if it is alone already, shows them again. */
void hbx_stage_isolate (HbxStage *self, int key);

/* Hides the bodies that are lit, or with !@hidden shows every body that was hidden so. */
void hbx_stage_hide_bodies (HbxStage *self, gboolean hidden);
guint hbx_stage_count_hidden_bodies (HbxStage *self);
gboolean hbx_stage_body_is_hidden (HbxStage *self, const HbxBody *body);
/* Whether neither its key nor its body is hidden. */
gboolean hbx_stage_piece_is_shown (HbxStage *self, const HbxPiece *piece);
/* Triggers and phantoms stop nothing, and would hide what is inside them. */
gboolean hbx_stage_piece_is_translucent (HbxStage *self, const HbxPiece *piece);

/* Lighting: clear, add what is to be lit, and then call hbx_stage_changed(). */
void hbx_stage_clear_lit (HbxStage *self);
/* A body's own filter stands for all its pieces. */
void hbx_stage_light_site (HbxStage *self, const HbxFilterSite *site);
/* The node of that name in any letter case. @label, if not NULL, is shown by it. */
void hbx_stage_light_bone (HbxStage *self, const char *name, const char *label);
void hbx_stage_changed (HbxStage *self);

gboolean hbx_stage_piece_is_lit (HbxStage *self, const HbxPiece *piece);
/* Its labels, one to a line. NULL unless it is lit; "" when it has none. */
const char *hbx_stage_get_bone_label (HbxStage *self, const char *name);
/* Of what is shown, with the ghost, or of just what is lit. */
HbxBounds hbx_stage_get_bounds (HbxStage *self, gboolean only_lit);

/* The first piece on show that a ray meets, or NULL. A solid one wins over one that is translucent.
 */
const HbxPiece *hbx_stage_cast_ray (HbxStage *self, HbxVector origin, HbxVector direction);
