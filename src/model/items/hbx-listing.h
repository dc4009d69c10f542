/* A file as one line of JSON, written from the field tables. */
#pragma once

#include "hbx-contents.h"
#include "hbx-item.h"

/* Opens the object, with "schema" and "path". */
void hbx_listing_begin_line (GString *out, const char *path);
/* The same with "kind" and "game" too. */
void hbx_listing_begin (GString *out, const char *path, const HbxContents *contents);
/* Closes it, and ends the line. */
void hbx_listing_end (GString *out);

/* What `list --json` prints. @items (HbxItem) are those to list, in the file's order, or NULL for
 * all. */
void hbx_listing_append (GString *out, const char *path, const HbxContents *contents,
                         const GArray *items);
void hbx_listing_error (GString *out, const char *path, const GError *error);

/* Appends @item's own fields to the object that is open in @out. */
void hbx_listing_append_item (GString *out, const HbxItem *item);
/* The same for the record of the item @next, with those of its parts that follow in @items. */
void hbx_listing_append_record (GString *out, const GArray *items, guint *next);

typedef enum {
  HBX_LISTED_NULL,
  HBX_LISTED_BOOLEAN,
  HBX_LISTED_NUMBER,
  HBX_LISTED_TEXT,
} HbxListedType;

/* One value as JSON has it. */
typedef struct {
  HbxListedType type;
  double number; /* also of a boolean */
  const char *text;
  char *owned; /* the same, unless it is borrowed */
} HbxListedValue;

/* FALSE if @item's object has no such key. Free what it owns. */
gboolean hbx_listing_get_value (const HbxItem *item, const HbxField *field, HbxListedValue *value);
/* One of the numbers of a field that is a vector, which @item must have. */
HbxListedValue hbx_listing_get_axis (const HbxItem *item, const HbxField *vector, guint axis);
