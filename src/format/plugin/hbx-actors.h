/* The records that lead to Body Part Data: creatures and races, with the leveled lists that are
 * creatures' templates, and the armour that is a race's body. People name none, so their records
 * are not read. */
#pragma once

#include "hbx-forms.h"
#include "hbx-text-context.h"

/* The record that Fallout's races are taken to use, which is inferred. */
#define HBX_DEFAULT_BODY_PART_DATA 0x1D

/* Form IDs are as its own file numbers them, and 0 stands for none. Text may be NULL. */
typedef struct {
  HbxForm form; /* of a CREA, LVLC, RACE, ARMO or ARMA */
  char *name;
  guint32 name_id; /* in place of that, in a localized plugin */
  guint32 body_part_data;
  gboolean implied;       /* It names none, as a Fallout race does not. */
  guint32 model_template; /* the creature or list that replaces all of a creature's model */
  char *skeletons[2];     /* A race has a second, for females. */
  GPtrArray *meshes;      /* char *, relative to Meshes; of a race or an addon, the male ones */
  guint32 skin, armour_race;
  GArray
      *links; /* guint32: a list's entries, an armour's addons, or the races that an addon fits */
} HbxActor;

/* Whether it is a creature or a race. */
gboolean hbx_actor_has_body (const HbxActor *self);

/* An empty array of HbxActor. */
GArray *hbx_actors_new (void);

/* Appends to @actors those of the plugin @source, in file order. A damaged record is an error,
 * but those after it are still read. */
gboolean hbx_actors_read (GArray *actors, const HbxSource *source, HbxTextContext context,
                          gboolean localized, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The same for one @group, which starts with its header. */
gboolean hbx_actors_read_group (GArray *actors, GBytes *group, HbxTextContext context,
                                gboolean localized, GError **error) G_GNUC_WARN_UNUSED_RESULT;

/* The type of record that names Body Part Data in @game: "CREA" or "RACE". */
const char *hbx_actor_get_type_name (HbxGame game);

/* A copy of @group in which the record @actor names @body_part_data. Nothing else changes but the
 * sizes, if it named none or is compressed. */
GBytes *hbx_actors_assign (GBytes *group, guint32 actor, guint32 body_part_data,
                           GError **error) G_GNUC_WARN_UNUSED_RESULT;
