/* Writes new meshes, for the samples and for tests. Edits never go through it.
 *
 * Blocks are added children first, and each function returns its block's number. Lengths are in
 * game units throughout. */
#pragma once

#include "hbx-game.h"

typedef struct _HbxNifBuilder HbxNifBuilder;

/* It writes for the games that keep their collision in blocks, which come first. */
#define HBX_N_BUILT_GAMES HBX_GAME_FALLOUT4

HbxNifBuilder *hbx_nif_builder_new (HbxGame game);
void hbx_nif_builder_free (HbxNifBuilder *self);
/* The file, whose root is the last block added. */
GBytes *hbx_nif_builder_finish (HbxNifBuilder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (HbxNifBuilder, hbx_nif_builder_free)

HbxGame hbx_nif_builder_get_game (HbxNifBuilder *self);
/* The material of the shapes that are added from now on. It is 0 at first. */
void hbx_nif_builder_set_material (HbxNifBuilder *self, guint32 material);
/* The number that the next block will get. */
guint32 hbx_nif_builder_peek (HbxNifBuilder *self);

/* Adds a block whose bytes are spelt by @format, one letter for each argument; spaces are ignored:
 *
 *   b, h, i   an unsigned int, as 8, 16 or 32 bits
 *   f         a double, as a float
 *   u         a double in game units, as a float in Havok units
 *   s         a string, inline or in the header as the version has it
 *   m         the material, and no argument
 *   12        that many zero bytes, and no argument */
guint32 hbx_nif_builder_add (HbxNifBuilder *self, const char *type, const char *format, ...);
/* More bytes for the last block. */
void hbx_nif_builder_append (HbxNifBuilder *self, const char *format, ...);
/* A count and that many links. */
void hbx_nif_builder_append_links (HbxNifBuilder *self, const guint32 *links, guint count);
