/* A Havok packfile, as Fallout 4's meshes hold them: objects, with tables that say where each
 * pointer leads and which class each object has. It borrows its bytes. */
#pragma once

#include "hbx-nif-layout.h"

/* Of the entries in its tables together. */
#define HBX_PACKFILE_MAX_ENTRIES 1000000U

typedef struct {
  HbxReader objects; /* The root object is at its start. */
  const char *names;
  GArray *pointers, *classes;
  guint8 *starts; /* for each 16 bytes, whether an object or an array starts in them */
} HbxPackfile;

/* Reads all that @reader has. A header other than the game's is HBX_ERROR_UNSUPPORTED. @place is
 * for messages. Clear @self afterwards, whatever the result. */
gboolean hbx_packfile_init (HbxPackfile *self, HbxReader reader, const char *place,
                            GError **error) G_GNUC_WARN_UNUSED_RESULT;
void hbx_packfile_clear (HbxPackfile *self);

/* Each of these takes a place among the objects, whose own bytes the caller knows to exist. */

/* @at if @size bytes exist there, and otherwise NULL. @at may be NULL. */
const guint8 *hbx_packfile_take (const HbxPackfile *self, const guint8 *at, guint64 size);
/* Where the pointer at @at leads, or NULL for a null pointer. Check the size before reading. */
const guint8 *hbx_packfile_follow (const HbxPackfile *self, const guint8 *at);
/* The class of the object at @at, in printable ASCII. It is "" if there is none, or @at is NULL. */
const char *hbx_packfile_get_class (const HbxPackfile *self, const guint8 *at);

/* The 16 bytes at @at are a pointer and a count. FALSE, with no elements, if those do not exist. */
gboolean hbx_packfile_get_array (const HbxPackfile *self, const guint8 *at, guint32 stride,
                                 HbxNifSpan *array);
/* The same for four bytes, which are a count and a distance from themselves. */
gboolean hbx_packfile_get_short_array (const HbxPackfile *self, const guint8 *at, guint32 stride,
                                       HbxNifSpan *array);
/* Whether an array runs into what follows it, as it does when its count is damaged. */
gboolean hbx_packfile_overruns (const HbxPackfile *self, HbxNifSpan array);
