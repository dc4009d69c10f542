/* One edit, one result: the routes that go through the real hitbox-cli, for comparing with the
 * window's. Each reads the file at @path and leaves it as it is. */
#pragma once

#include "hbx-document.h"

/* What `edit` writes with @arguments, or NULL if it refuses. */
GBytes *hbx_route_set (const char *path, const GPtrArray *arguments);
/* What the dry run lists for the same: HbxPreviewLine. */
GArray *hbx_route_dry_run (const char *path, const GPtrArray *arguments);

/* Asserts that `apply` writes @expected for the listing @json, or with NULL that it refuses. */
void hbx_route_assert_apply (const char *path, const char *json, GBytes *expected);
/* Asserts that @document holds @expected, or with NULL has no edit, and then undoes its edit. */
void hbx_route_assert_edited (HbxDocument *document, GBytes *expected);

/* A JSON array of @count empty objects, but for @item at @index. */
char *hbx_route_build_array (guint count, guint index, const char *item);
/* The number that follows @word in @text, or -1. */
int hbx_route_find_number (const char *text, const char *word);
