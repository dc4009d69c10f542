/* Something that has fields: a collision filter with its body, a Body Part Data record, or one of
 * its parts. It is a plain value that borrows what it points to, and the one way in which a field
 * is read. */
#pragma once

#include "hbx-bptd.h"
#include "hbx-file-kind.h"
#include "hbx-mesh.h"
#include "hbx-text-context.h"

typedef struct {
  HbxTextContext context;

  /* In a mesh. A filter that is in no file has only its value. */
  HbxFilter filter;
  const HbxMesh *mesh;
  const HbxFilterSite *site;
  const HbxBody *body; /* or NULL for a shape that no body uses */

  /* In a plugin. */
  const HbxBptd *record;
  guint index; /* of the record */
  int part;    /* or HBX_NO_PART */
} HbxItem;

HbxItem hbx_item_for_site (const HbxMesh *mesh, const HbxFilterSite *site, HbxGame game);
HbxItem hbx_item_for_filter (HbxFilter filter, HbxGame game);
/* An empty array of HbxItem. */
GArray *hbx_items_new (void);

/* Every field that a kind of file has, in the order of JSON. */
const HbxField *const *hbx_kind_get_fields (HbxFileKind kind);
/* The same for the item's kind, but only those of its record's schema. */
const HbxField *const *hbx_item_get_fields (const HbxItem *self);
/* Whether @field is the item's own. A part also reads its record's fields, and a piece its body's.
 */
gboolean hbx_item_owns (const HbxItem *self, const HbxField *field);

/* A field that is not text; a flag is 0 or 1. FALSE, with a @number of 0, when it is absent. */
gboolean hbx_item_get_number (const HbxItem *self, const HbxField *field, double *number);
/* A text field. NULL when it is absent, or is a localized name that no table holds. */
char *hbx_item_dup_text (const HbxItem *self, const HbxField *field);
/* Any field, for people. NULL when it is absent. */
char *hbx_item_format (const HbxItem *self, const HbxField *field);
/* The game whose names @field's values have here, or HBX_GAME_DETECT if they have none, as a
 * filter's part has none off the biped layers. */
HbxGame hbx_item_get_naming (const HbxItem *self, const HbxField *field);
/* The name of @field's value, or NULL. */
const char *hbx_item_get_name (const HbxItem *self, const HbxField *field);
