/* A plugin that holds what a careless editor would spoil. Its records are:
 *
 * - "Odd", with three parts: "Arm", whose numbers are extreme or have no name; an unnamed one with
 *   an empty VATS target; and "Leg", whose BPND is too short;
 * - "Bare", with no parts;
 * - one that is marked as deleted. */
#pragma once

#include "hbx-plugin-document.h"

/* For New Vegas, or if @localized for Skyrim, where the same four-byte names are string IDs. Last
 * comes a record of @padding bytes, whose form ID is the one that the header calls the next. */
GBytes *hbx_odd_plugin_build (gboolean localized, gsize padding);

HbxPluginDocument *hbx_test_open_plugin (GBytes *bytes);
/* Asserts that a save would write @expected. */
void hbx_test_assert_plugin_holds (HbxPluginDocument *document, GBytes *expected);
/* Both are borrowed. */
gpointer hbx_test_get_record (HbxPluginDocument *document, guint index);
gpointer hbx_test_get_part (HbxPluginRecord *record, guint index);
/* Asserts what the field with @key reads as; NULL for absent. */
void hbx_test_assert_field (gpointer item, const char *key, const char *expected);
