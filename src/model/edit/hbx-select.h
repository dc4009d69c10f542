/* Which items of a file an edit's conditions select. The conditions are HbxOperation. */
#pragma once

#include "hbx-contents.h"
#include "hbx-item.h"

/* What all of an edit's terms name, which decides what kind of item it is about. */
typedef struct {
  guint owners; /* Bit N is set for a key of HbxFieldOwner N. */
  gboolean slot;
} HbxNamedKeys;

static inline gboolean
hbx_named_keys_have (HbxNamedKeys self, HbxFieldOwner owner)
{
  return (self.owners >> owner & 1) != 0;
}

/* Whether it compares text, in which * stands for any. */
gboolean hbx_condition_is_pattern (const HbxOperation *condition);

/* See hbx_edit_select(). Shapes follow only if a shape's key is named, or @with_shapes. */
GArray *hbx_select_items (const HbxContents *contents, const GArray *conditions, HbxNamedKeys named,
                          gboolean with_shapes);
/* @items of a mesh, each followed by those of its shapes that fit. No shape comes twice. */
GArray *hbx_select_shapes (const GArray *items, const GArray *conditions);
