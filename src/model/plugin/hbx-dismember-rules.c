#include "hbx-dismember-rules.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-data-path.h"
#include "hbx-part-fields.h"
#include "hbx-partition-rules.h"
#include "hbx-zones.h"

#define N_TYPES (HBX_LAST_PARTITION_TYPE + 1)

typedef struct {
  HbxVersion version;
  HbxPluginContext *context;
  GArray *findings;
  int parts[N_TYPES]; /* the first of each type, or HBX_NO_PART */
  GHashTable *seen;   /* the meshes, and the sets of them, that have been checked */
} Check;

/* Adds a finding about the field @key of the part of @type. */
#define REPORT(self, type, key, ...)                                                               \
  locate (hbx_findings_add ((self)->findings, __VA_ARGS__), (self)->parts[type], key)

static void
locate (HbxFinding *finding, int part, const char *key)
{
  finding->part = part;
  finding->field = part != HBX_NO_PART ? key : NULL;
}

static gboolean
is_severable (const Check *self, int type)
{
  return self->parts[type] != HBX_NO_PART &&
         hbx_field_get_number (hbx_bptd_find_field ("severable"), self->version.bptd,
                               self->parts[type]) != 0;
}

/* A part whose node the skeleton lacks has no bones, which another rule reports. */
static void
check_weights (Check *self, const char *model, const HbxPartitions *partitions,
               const HbxSkeleton *skeleton)
{
  g_autofree int *zones = hbx_zones_map (skeleton, self->version.bptd, self->version.file->context);
  g_autofree gboolean *has_bones = g_new0 (gboolean, self->version.bptd->n_parts + 1);

  for (guint i = 0; i < skeleton->bones->len; i++)
    has_bones[zones[i] + 1] = zones[i] != HBX_NO_PART;
  HBX_PARTITIONS_FOREACH (each, partitions) {
    int part = self->parts[each->part_type];
    gboolean known = FALSE, weighted = FALSE;

    if (each->kind != HBX_PARTITION_LIMB || !has_bones[part + 1])
      continue;
    for (guint i = 0; i < each->bones->len; i++) {
      int bone = hbx_skeleton_find_bone (skeleton, each->bones->pdata[i]);

      known |= bone != HBX_NO_BONE;
      weighted |= hbx_zones_get_part (zones, bone) == part;
    }
    if (known && !weighted) {
      g_autofree char *name = hbx_partition_describe (each);

      REPORT (self, each->part_type, "node", HBX_RULE_PARTITION_WITHOUT_WEIGHT,
              HBX_SEVERITY_WARNING,
              _ ("%s: %s has no weight on this part’s bones, by bone ancestry"), model, name);
    }
  }
}

/* @skeleton may be NULL. */
static void
check_mesh (Check *self, const char *model, const HbxPartitions *partitions,
            const HbxSkeleton *skeleton)
{
  g_autoptr (GArray) own = hbx_findings_new ();
  g_autoptr (GString) partless = g_string_new (NULL);
  gboolean told[N_TYPES] = { FALSE };

  hbx_partitions_check (partitions, skeleton == NULL, own);
  for (guint i = 0; i < own->len; i++) {
    const HbxFinding *finding = &g_array_index (own, HbxFinding, i);

    hbx_findings_add (self->findings, finding->rule, finding->severity, "%s: %s", model,
                      finding->message);
  }
  if (skeleton != NULL)
    check_weights (self, model, partitions, skeleton);
  HBX_PARTITIONS_FOREACH (each, partitions)
    told[each->part_type] |= each->kind == HBX_PARTITION_LIMB;
  for (int type = 1; type < N_TYPES; type++)
    if (told[type] && self->parts[type] == HBX_NO_PART)
      g_string_append_printf (partless, "%s%d", partless->len > 0 ? ", " : "", type);
  if (partless->len > 0)
    hbx_findings_add (self->findings, HBX_RULE_PARTITION_WITHOUT_PART, HBX_SEVERITY_NOTE,
                      _ ("%s has partitions of part types that the record lacks: %s"), model,
                      partless->str);
}

/* @caps has a bit for each HbxPartitionKind that a type has. */
static void
check_caps (Check *self, const HbxUser *user, const guint caps[N_TYPES])
{
  const guint both = 1 << HBX_PARTITION_SECTION_CAP | 1 << HBX_PARTITION_TORSO_CAP;
  g_autofree char *name = hbx_user_describe (user);

  for (int type = 1; type < N_TYPES; type++) {
    if (caps[type] != 0 && !is_severable (self, type))
      REPORT (self, type, "severable", HBX_RULE_CAP_WITHOUT_SEVERABLE, HBX_SEVERITY_NOTE,
              _ ("%s has caps for part type %d, which is not severable"), name, type);
    if (caps[type] == 0 && is_severable (self, type) && !user->model->implied)
      REPORT (self, type, "severable", HBX_RULE_SEVERABLE_WITHOUT_CAPS, HBX_SEVERITY_NOTE,
              _ ("The part is severable, but no mesh of %s has caps for it"), name);
    if (caps[type] != 0 && caps[type] != both && !user->model->implied)
      REPORT (self, type, "severable", HBX_RULE_UNPAIRED_CAP, HBX_SEVERITY_NOTE,
              _ ("%s has only one of the caps %d and %d"), name, 100 + type, 200 + type);
  }
}

/* The user's own, or else the record's. NULL if that is missing, and while it loads. */
static const HbxSkeleton *
find_skeleton (const Check *self, const HbxUser *user)
{
  g_autofree char *model =
      user->model->skeletons[0] != NULL
          ? g_strdup (user->model->skeletons[0])
          : hbx_version_dup_text (self->version, HBX_NO_PART, hbx_bptd_find_field ("model"));
  const HbxSkeleton *skeleton =
      model != NULL ? hbx_plugin_context_get_skeleton (self->context, model) : NULL;

  return skeleton != NULL && skeleton->mesh != NULL ? skeleton : NULL;
}

/* Caps are judged over all of a user's meshes, and so only if all can be read. */
static void
check_user (Check *self, const HbxUser *user)
{
  g_autoptr (GString) set = g_string_new (NULL);
  guint caps[N_TYPES] = { 0 };
  gboolean complete = user->meshes->len > 0;

  for (guint i = 0; i < user->meshes->len; i++) {
    const char *model = user->meshes->pdata[i];
    const HbxSkin *skin = hbx_plugin_context_get_skin (self->context, model);

    g_string_append_printf (set, "%s|", model);
    complete &= skin != NULL && skin->readable;
    if (skin == NULL || skin->partitions == NULL)
      continue;
    if (g_hash_table_add (self->seen, hbx_data_path_fold (model)))
      check_mesh (self, model, skin->partitions, find_skeleton (self, user));
    HBX_PARTITIONS_FOREACH (each, skin->partitions)
      caps[each->part_type] |= (guint) hbx_partition_is_cap (each) << each->kind;
  }
  if (complete && g_hash_table_add (self->seen, hbx_data_path_fold (set->str)))
    check_caps (self, user, caps);
}

void
hbx_dismember_check (HbxVersion version, HbxPluginContext *context, GArray *findings)
{
  const HbxField *field = hbx_bptd_find_field ("part_type");
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Check self = { version, context, findings, .seen = seen };
  guint count;
  const HbxUser *users = hbx_users_find (hbx_plugin_context_get_users (context),
                                         hbx_version_get_key (version), &count);

  if (count == 0 || hbx_game_get_family (version.file->context.format) != HBX_FAMILY_FALLOUT)
    return;
  for (int type = 0; type < N_TYPES; type++)
    self.parts[type] = HBX_NO_PART;
  for (int part = version.bptd->n_parts; part-- > 0;) {
    int type = (int) hbx_field_get_number (field, version.bptd, part);

    if (type < N_TYPES && hbx_field_is_present (field, version.bptd, part))
      self.parts[type] = part;
  }

  /* One that has a template is checked as that. */
  for (guint i = 0; i < count && users[i].model == users[i].actor; i++)
    check_user (&self, &users[i]);
}
