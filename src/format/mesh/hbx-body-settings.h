/* A copy of one body's settings, to give to others. It is a plain value, and needs no mesh. */
#pragma once

#include "hbx-body-fields.h"

/* What can be pasted, or left out, together. */
typedef enum {
  HBX_GROUP_LAYER,
  HBX_GROUP_PHYSICS, /* every number of the body but its mass */
  HBX_GROUP_MASS,
  HBX_GROUP_FLAGS, /* of the collision object */
  HBX_GROUP_BITS,  /* the rest of the filter */
  HBX_GROUP_MATERIAL,
  HBX_GROUP_BSX,
  HBX_N_GROUPS,
} HbxSettingsGroup;

#define HBX_USUAL_GROUPS ((1U << HBX_GROUP_BITS) - 1)
#define HBX_MAX_BODY_FIELDS 96

typedef struct {
  HbxGame format;
  HbxFilter filter;
  guint groups;                       /* Bit N is set if it holds HbxSettingsGroup N. */
  double values[HBX_MAX_BODY_FIELDS]; /* by place in hbx_body_fields(); NaN for what it lacks */
} HbxBodySettings;

/* A phantom has no physics or mass to give, and a body with several materials no material. */
void hbx_body_settings_read (HbxBodySettings *self, const HbxMesh *mesh, const HbxBody *body);
/* The value of a field of the body, its material or the BSXFlags. NaN if it had none. */
double hbx_body_settings_get (const HbxBodySettings *self, const HbxField *field);

/* A bit for each group that a body of @game can give or take. */
guint hbx_settings_groups_list_usable (HbxGame game);

/* The command line's word: "physics". */
const char *hbx_settings_group_get_id (HbxSettingsGroup group);
/* Translated. */
const char *hbx_settings_group_get_title (HbxSettingsGroup group);
/* Takes IDs between commas, and gives a bit for each. */
gboolean hbx_settings_groups_parse (const char *text, guint *groups,
                                    GError **error) G_GNUC_WARN_UNUSED_RESULT;
