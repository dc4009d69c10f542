/* Each game's Havok materials, which choose the sounds and effects of a step or a hit. Like those
 * of layers, the names are identifiers and are not translated.
 *
 * Oblivion numbers stairs apart, Fallout has a bit for stairs and one for platforms, and Skyrim
 * stores a hash of the name. Any number may stand in a file. */
#pragma once

#include "hbx-game.h"

typedef enum {
  HBX_MATERIAL_STAIRS,
  HBX_MATERIAL_PLATFORM,
} HbxMaterialTrait;

/* "Wood Stairs", or NULL. This is an HbxNameFunc, so @material holds the 32 bits as an int. */
const char *hbx_material_get_name (HbxGame game, int material);
/* Named material number @index of @game, or -1 past the last. */
gint64 hbx_material_get_listed (HbxGame game, guint index);
/* Takes a number, or a name in any case and spacing, also as NifSkope spells it. */
gboolean hbx_material_parse (const char *text, HbxGame game, gint64 *material,
                             GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* What @old becomes when @material is chosen by its name. Fallout's two bits stay set. */
guint32 hbx_material_replace (HbxGame game, guint32 old, guint32 material);

gboolean hbx_material_has (HbxGame game, guint32 material, HbxMaterialTrait trait);
/* The same material with or without @trait, or -1 if the game has none. */
gint64 hbx_material_vary (HbxGame game, guint32 material, HbxMaterialTrait trait, gboolean on);

/* The material of @to that is called as @material is in @from, or else the nearest plain one. It is
 * stairs too where @to allows. -1 if there is none. */
gint64 hbx_material_find_counterpart (HbxGame from, guint32 material, HbxGame to);
