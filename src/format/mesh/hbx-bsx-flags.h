/* The bits of a BSXFlags block, which tell the game what a mesh holds. */
#pragma once

#include <glib.h>

#define HBX_BSX_HAVOK (1U << 0) /* in Oblivion */
#define HBX_BSX_COLLISION (1U << 1)
#define HBX_BSX_SKELETON (1U << 2)
#define HBX_BSX_DYNAMIC (1U << 6) /* from Fallout 3 on */
