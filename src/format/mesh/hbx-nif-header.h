/* The header of a NIF file: its version and game, its types and its strings. */
#pragma once

#include "hbx-nif.h"

#define HBX_NIF_MAX_BLOCKS 1000000

/* Fills in all of @nif but the blocks' offsets and the roots, and leaves @reader at the first
 * block. A file of another game is refused by that game's name. */
gboolean hbx_nif_read_header (HbxNif *nif, HbxReader *reader,
                              GError **error) G_GNUC_WARN_UNUSED_RESULT;
