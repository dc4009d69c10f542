/* The sample setups: two small instances of Mod Organizer, each with its own made-up game. */
#pragma once

#include <glib.h>

/* Each gives the GBytes of every file, by its path below the instance. */

/* New Vegas, with three mods that change the same record and one that replaces the skeleton. */
GHashTable *hbx_sample_build_fallout_setup (void);
/* Skyrim SE, with collision layers whose values are invented, and a mod that adds one. */
GHashTable *hbx_sample_build_skyrim_setup (void);
