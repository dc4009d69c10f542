/* Who frees a plain struct: the last of its holders, or the array that it is in. */
#pragma once

#include <glib.h>

/* Defines prefix_ref() and prefix_unref() for a @Type that g_atomic_rc_box_new() makes, and that
 * threads may share. @clear frees its members. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#define HBX_DEFINE_SHARED(Type, prefix, clear)                                                     \
  Type *prefix##_ref (Type *self)                                                                  \
  {                                                                                                \
    return g_atomic_rc_box_acquire (self);                                                         \
  }                                                                                                \
  void prefix##_unref (Type *self)                                                                 \
  {                                                                                                \
    g_atomic_rc_box_release_full (self, clear);                                                    \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

/* An array of structs of @size, whose members @clear frees. */
static inline GArray *
hbx_array_new (guint size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, size);

  g_array_set_clear_func (array, clear);
  return array;
}
