/* Merging any number of versions of one record against the version that all started from. */
#pragma once

#include "hbx-version-text.h"

#define HBX_UNDECIDED (-1)

/* One of the values that clash. */
typedef struct {
  char *value;   /* for people; may have several lines */
  char *plugins; /* those that have it */
  guint version; /* the last of those, by its place in the blend */
} HbxAlternative;

typedef struct {
  char *subject;   /* "DefaultBodyPartData › Head › Health" */
  char *original;  /* the value in the base */
  GArray *options; /* HbxAlternative: two or more, in the order of the last version that has each */
  int choice;      /* one of those, or HBX_UNDECIDED, which counts as the first */
} HbxClash;

/* An empty array of HbxClash. */
GPtrArray *hbx_clashes_new (void);

static inline const HbxAlternative *
hbx_clash_get_option (const HbxClash *self, guint index)
{
  return &g_array_index (self->options, HbxAlternative, index);
}

/* The first of @versions is the base. If that is all NULL, every difference is a clash. The others
 * have its numbering and its encoding, and each is called by its place in @titles.
 *
 * The clashes met are those of @clashes from @next on, which is advanced; past its end they are
 * appended. So a first call lists them, and a second one follows the choices made meanwhile. */
HbxBptd *hbx_blend (const HbxLoadOrder *names, const HbxVersion *versions,
                    const char *const *titles, guint count, GPtrArray *clashes, guint *next);
