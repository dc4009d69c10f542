#include "hbx-plugin-rules.h"

#include <glib/gi18n.h>

#include "hbx-bptd-field.h"
#include "hbx-dismember-rules.h"
#include "hbx-part-fields.h"
#include "hbx-part-names.h"
#include "hbx-zones.h"

#define PART_TYPE_NONE 255

typedef struct {
  GArray *findings;
  HbxPluginFile *plugin;
  HbxPluginContext *context;
  const HbxLoadOrder *masters; /* These two are NULL while they load. */
  const HbxUsers *users;
  guint unchecked[256]; /* references into each file that could not be read */
  guint unchecked_limbs;

  const HbxBptd *record;
  int index;
  int part;
  GArray *skeletons; /* Found: those of the record and its users that have been read */
} Check;

typedef struct {
  const HbxSkeleton *skeleton;
  const HbxSkeletonUse *use;
} Found;

/* Adds a finding about @field of the part in hand. */
#define REPORT(check, key, ...)                                                                    \
  locate (check, key, hbx_findings_add ((check)->findings, __VA_ARGS__))

static void
locate (Check *check, const char *key, HbxFinding *finding)
{
  finding->record = check->index;
  finding->form_id = check->record->header.form_id;
  finding->part = check->part;
  finding->field = key;
}

static double
get_number (Check *check, const char *key)
{
  return hbx_field_get_number (hbx_bptd_find_field (key), check->record, check->part);
}

static char *
dup_text (Check *check, const char *key)
{
  return hbx_field_dup_text (hbx_bptd_find_field (key), check->record, check->part,
                             check->plugin->context);
}

/* A user's skeleton may differ from the record's on purpose, and a creature's female one is often a
 * leftover. */
static void
report_bone (Check *check, const HbxField *field, const char *name, const Found *found)
{
  const HbxSkeletonUse *use = found->use;
  const char *nearest = hbx_skeleton_get_nearest (found->skeleton, name);
  HbxSeverity severity = field->bone == HBX_BONE_NEEDED ? HBX_SEVERITY_ERROR : HBX_SEVERITY_WARNING;
  g_autofree char *user = use->user != NULL ? hbx_user_describe (use->user) : NULL;

  if (hbx_bone_name_is_attached (name))
    REPORT (check, field->key, HBX_RULE_NODE_NOT_IN_SKELETON, HBX_SEVERITY_NOTE,
            _ ("%s: the skeleton has no bone “%s”, which is probably in an attached part"),
            _ (field->label), name);
  else if (user != NULL)
    REPORT (check, field->key, HBX_RULE_NODE_NOT_IN_SKELETON,
            use->female ? HBX_SEVERITY_NOTE : severity + 1,
            _ ("%s: %s, a skeleton of %s, has no bone “%s”"), _ (field->label), use->model, user,
            name);
  else if (nearest != NULL)
    REPORT (check, field->key, HBX_RULE_NODE_NOT_IN_SKELETON, severity,
            _ ("%s: the skeleton has no bone “%s”; the nearest is “%s”"), _ (field->label), name,
            nearest);
  else
    REPORT (check, field->key, HBX_RULE_NODE_NOT_IN_SKELETON, severity,
            _ ("%s: the skeleton has no bone “%s”"), _ (field->label), name);
}

static void
check_bone (Check *check, const HbxField *field)
{
  g_autofree char *name = dup_text (check, field->key);

  if (name != NULL && name[strspn (name, " ")] == '\0' && g_str_equal (field->key, "node")) {
    REPORT (check, field->key, HBX_RULE_EMPTY_NODE, HBX_SEVERITY_WARNING,
            _ ("The part has no node, so no body belongs to it"));
    return;
  }
  for (guint i = 0; i < check->skeletons->len && !hbx_bone_name_is_none (name); i++) {
    const Found *found = &g_array_index (check->skeletons, Found, i);

    if (hbx_skeleton_find_bone (found->skeleton, name) == HBX_NO_BONE)
      report_bone (check, field, name, found);
  }
}

/* Most meshes come with the game. Where its main master is not found, neither will they be. */
static gboolean
has_game_files (Check *check)
{
  return check->masters != NULL && hbx_load_order_count_masters (check->masters) > 0 &&
         hbx_load_order_get_owner (check->masters, 0)->error == NULL;
}

/* With no game and no skeleton at hand, a note on every part would say nothing. */
static void
check_limb_model (Check *check, const char *model)
{
  const HbxSkin *skin = hbx_plugin_context_get_skin (check->context, model);

  if (skin == NULL || skin->found || check->masters == NULL)
    return;
  if (has_game_files (check) || check->skeletons->len > 0)
    REPORT (check, "limb_model", HBX_RULE_MISSING_LIMB_MODEL,
            has_game_files (check) ? HBX_SEVERITY_WARNING : HBX_SEVERITY_NOTE,
            _ ("The limb model %s is in none of the data folders"), model);
  else
    check->unchecked_limbs++;
}

static void
check_reference (Check *check, const HbxField *field)
{
  guint32 form_id = (guint32) get_number (check, field->key);
  const HbxPluginFile *owner;
  const HbxForm *found;

  if (check->masters == NULL || form_id == 0)
    return;
  found = hbx_load_order_find_form (check->masters, form_id);
  owner = hbx_load_order_get_owner (check->masters, form_id);
  if (found != NULL && !g_str_equal (found->type, field->target))
    REPORT (check, field->key, HBX_RULE_BAD_REFERENCE, HBX_SEVERITY_ERROR,
            _ ("%s: %08X is the %s record “%s”, where %s is needed"), _ (field->label), form_id,
            found->type, found->editor_id, field->target);
  else if (found == NULL && owner->error != NULL)
    check->unchecked[MIN (hbx_form_id_get_index (form_id),
                          hbx_load_order_count_masters (check->masters))]++;
  else if (found == NULL && form_id >= HBX_FIRST_OBJECT_ID)
    REPORT (check, field->key, HBX_RULE_BAD_REFERENCE, HBX_SEVERITY_ERROR,
            _ ("%s: %s has no %s record %08X"), _ (field->label), hbx_plugin_file_describe (owner),
            field->target, form_id);
}

/* The subrecord that holds @field, as the plugin's game has it. NULL for the record's form ID. */
static const HbxSubrecordRow *
find_row (Check *check, const HbxField *field)
{
  const HbxPlace *place =
      hbx_schema_find_place (hbx_schema_get (check->plugin->context.format), field);

  return place != NULL ? place->subrecord : NULL;
}

static void
check_fields (Check *check)
{
  for (const HbxField *const *each = hbx_bptd_get_fields (check->record, check->part);
       *each != NULL; each++) {
    const HbxField *field = *each;
    const HbxSubrecordRow *row = find_row (check, field);
    gboolean present =
        row != NULL && hbx_bptd_get_subrecord (check->record, check->part, row->signature) != NULL;

    if (row != NULL && (row->flags & HBX_SUBRECORD_REQUIRED) && !present)
      REPORT (check, field->key, HBX_RULE_MISSING_SUBRECORD, HBX_SEVERITY_WARNING,
              _ ("%s: the subrecord %s is absent"), _ (field->label), row->signature);
    else if (present && (row->flags & HBX_SUBRECORD_FOREIGN))
      REPORT (check, field->key, HBX_RULE_FOREIGN_SUBRECORD, HBX_SEVERITY_WARNING,
              _ ("%s: %s has no subrecord %s"), _ (field->label),
              hbx_game_get_title (check->plugin->context.format), row->signature);
    else if (field->bone != HBX_BONE_NONE)
      check_bone (check, field);
    else if (field->target != NULL)
      check_reference (check, field);
  }
}

static void
check_part_type (Check *check, int first_of_type[256])
{
  int type = (int) get_number (check, "part_type");
  g_autofree char *name =
      hbx_format_named (hbx_part_type_get_name, check->plugin->context.game, type);

  if (hbx_part_type_get_name (check->plugin->context.game, type) == NULL)
    REPORT (check, "part_type", HBX_RULE_UNKNOWN_PART_TYPE, HBX_SEVERITY_WARNING,
            _ ("%s has no part type %d"), hbx_game_get_title (check->plugin->context.game), type);
  if (first_of_type[type] == 0)
    first_of_type[type] = check->part + 1;
  else if (type != PART_TYPE_NONE)
    REPORT (check, "part_type", HBX_RULE_DUPLICATE_PART_TYPE, HBX_SEVERITY_WARNING,
            _ ("An earlier part already has the part type %s"), name);
}

/* A scale that nothing uses yet is only a note. */
static void
check_scale (Check *check, const char *key, gboolean used)
{
  if (hbx_field_is_present (hbx_bptd_find_field (key), check->record, check->part) &&
      get_number (check, key) == 0)
    REPORT (check, key, HBX_RULE_ZERO_SCALE, used ? HBX_SEVERITY_WARNING : HBX_SEVERITY_NOTE,
            _ ("%s is 0"), _ (hbx_bptd_find_field (key)->label));
}

static void
check_chance (Check *check, const char *key)
{
  if (get_number (check, key) > 100)
    REPORT (check, key, HBX_RULE_CHANCE_OVER_100, HBX_SEVERITY_WARNING,
            _ ("%s is %d, which is over 100"), _ (hbx_bptd_find_field (key)->label),
            (int) get_number (check, key));
}

static void
check_part (Check *check, int first_of_type[256])
{
  const HbxSubrecordRow *row = find_row (check, hbx_bptd_find_field ("part_type"));
  GBytes *numbers = hbx_bptd_get_subrecord (check->record, check->part, row->signature);
  gboolean severable = get_number (check, "severable") != 0,
           explodable = get_number (check, "explodable") != 0;
  g_autofree char *limb = dup_text (check, "limb_model");

  check_fields (check);
  if (limb != NULL && *limb != '\0')
    check_limb_model (check, limb);
  if (get_number (check, "damage_multiplier") < 0)
    REPORT (check, "damage_multiplier", HBX_RULE_NEGATIVE_DAMAGE, HBX_SEVERITY_WARNING,
            _ ("The damage multiplier is below 0"));
  if (numbers == NULL) {
    REPORT (check, "part_type", HBX_RULE_MISSING_SUBRECORD, HBX_SEVERITY_ERROR,
            _ ("The subrecord %s, which holds all of a part's numbers, is absent"), row->signature);
  } else if (g_bytes_get_size (numbers) != row->size) {
    REPORT (check, "part_type", HBX_RULE_MISSING_SUBRECORD, HBX_SEVERITY_WARNING,
            _ ("%s has the size %u, where %u is expected"), row->signature,
            (guint) g_bytes_get_size (numbers), row->size);
  } else {
    gboolean expects_debris = !hbx_game_schemas[check->plugin->context.format].bare_gore;

    check_part_type (check, first_of_type);
    check_scale (check, "sever_debris_scale",
                 (severable && expects_debris) || get_number (check, "sever_debris") != 0);
    check_scale (check, "explode_debris_scale",
                 (explodable && expects_debris) || get_number (check, "explode_debris") != 0);
    check_scale (check, "limb_scale", severable || explodable || (limb != NULL && *limb != '\0'));
    check_scale (check, "cripple_debris_scale", get_number (check, "cripple_debris") != 0);
    check_chance (check, "nonlethal_dismember_chance");
    check_chance (check, "to_hit_chance");
    check_chance (check, "explode_chance");
  }
}

static void
report_missing_skeleton (Check *check, const HbxSkeletonUse *use, const HbxSkeleton *skeleton)
{
  gboolean is_fault = skeleton->path != NULL || has_game_files (check);
  const char *name = skeleton->path != NULL ? skeleton->path : use->model;
  g_autofree char *user = use->user != NULL ? hbx_user_describe (use->user) : NULL;

  if (user != NULL && is_fault)
    REPORT (check, "model", HBX_RULE_MISSING_SKELETON, HBX_SEVERITY_NOTE,
            _ ("The bones are not checked against a skeleton of %s. %s: %s"), user, name,
            skeleton->error->message);
  else if (user == NULL)
    REPORT (check, "model", HBX_RULE_MISSING_SKELETON,
            is_fault ? HBX_SEVERITY_WARNING : HBX_SEVERITY_NOTE,
            check->skeletons->len > 0 ? _ ("The bones are checked only against the skeletons of "
                                           "the creatures and races that use it. %s: %s")
                                      : _ ("The bones are not checked. %s: %s"),
            name, skeleton->error->message);
}

/* @uses holds HbxSkeletonUse. */
static void
find_skeletons (Check *check, const GArray *uses)
{
  g_array_set_size (check->skeletons, 0);
  for (int found = TRUE; found >= FALSE; found--)
    for (guint i = 0; i < uses->len; i++) {
      const HbxSkeletonUse *use = &g_array_index (uses, HbxSkeletonUse, i);
      const HbxSkeleton *skeleton = hbx_plugin_context_get_skeleton (check->context, use->model);

      if (skeleton != NULL && skeleton->mesh != NULL && found)
        g_array_append_vals (check->skeletons, &(Found){ skeleton, use }, 1);
      else if (skeleton != NULL && skeleton->mesh == NULL && !found)
        report_missing_skeleton (check, use, skeleton);
    }
  if (check->record->n_parts > 0 &&
      (uses->len == 0 || g_array_index (uses, HbxSkeletonUse, 0).user != NULL))
    REPORT (check, "model", HBX_RULE_MISSING_SKELETON,
            (find_row (check, hbx_bptd_find_field ("model"))->flags & HBX_SUBRECORD_REQUIRED)
                ? HBX_SEVERITY_WARNING
                : HBX_SEVERITY_NOTE,
            check->skeletons->len > 0
                ? _ ("The record names no skeleton")
                : _ ("The record names no skeleton, so its bones are not checked"));
}

/* The engine itself uses its own records. No master can use one that the plugin adds, so only for
 * an override must all of them have been read. */
static void
check_use (Check *check, HbxFormKey key)
{
  gboolean is_own =
      hbx_plugin_file_find_owner (check->plugin, key) == (int) check->plugin->masters->len;
  guint count;

  if (check->users == NULL || key.builtin || hbx_users_find (check->users, key, &count) != NULL)
    return;
  if ((is_own && !check->users->damaged) || check->users->gap == NULL)
    REPORT (check, "editor_id", HBX_RULE_UNUSED_RECORD, HBX_SEVERITY_NOTE,
            _ ("No creature or race that was read uses this record"));
}

static void
check_form_id (Check *check)
{
  const HbxPluginFile *plugin = check->plugin;
  guint32 form_id = check->record->header.form_id;

  if (plugin->light && hbx_form_id_get_index (form_id) >= plugin->masters->len &&
      hbx_form_id_get_object (form_id) > HBX_LAST_LIGHT_OBJECT_ID)
    REPORT (check, "form_id", HBX_RULE_FORM_ID_OUT_OF_RANGE, HBX_SEVERITY_ERROR,
            _ ("The form ID %08X is too high: a light plugin’s own end at FFF"), form_id);
  else if (hbx_form_id_is_low (form_id) && !plugin->low_ids)
    REPORT (check, "form_id", HBX_RULE_FORM_ID_OUT_OF_RANGE, HBX_SEVERITY_WARNING,
            _ ("The form ID %08X is read as %08X, since IDs below 800 need a header of version "
               "1.71 in Skyrim SE, or 1.0 in Fallout 4"),
            form_id, hbx_form_id_get_object (form_id));
}

static void
check_record (Check *check)
{
  HbxVersion version = { check->plugin, check->record };
  g_autoptr (GArray) uses = hbx_zones_list_skeletons (version, check->users);
  int first_of_type[256] = { 0 };
  guint next;

  check->part = HBX_NO_PART;
  check_form_id (check);
  find_skeletons (check, uses);
  check_fields (check);
  check_use (check, hbx_version_get_key (version));
  for (check->part = 0; check->part < check->record->n_parts; check->part++)
    check_part (check, first_of_type);
  next = check->findings->len;
  hbx_dismember_check (version, check->context, check->findings);
  for (; next < check->findings->len; next++) {
    g_array_index (check->findings, HbxFinding, next).record = check->index;
    g_array_index (check->findings, HbxFinding, next).form_id = check->record->header.form_id;
  }
}

/* A creature or a race of the plugin still names a record that has been deleted from it. */
static void
check_users (Check *check)
{
  const HbxPluginFile *plugin = check->plugin;

  for (guint i = 0; check->users != NULL && i < check->users->all->len; i++) {
    const HbxUser *user = &g_array_index (check->users->all, HbxUser, i);
    HbxFormKey key = hbx_plugin_file_resolve (user->file, user->actor->body_part_data);
    g_autofree char *name = NULL;

    if (key.object == 0 || key.builtin || user->actor->model_template != 0 ||
        hbx_plugin_file_find_owner (plugin, key) != (int) plugin->masters->len ||
        hbx_plugin_file_find_record (plugin, key) >= 0)
      continue;
    name = hbx_user_describe (user);
    hbx_findings_add (check->findings, HBX_RULE_BAD_REFERENCE, HBX_SEVERITY_ERROR,
                      _ ("%s uses the Body Part Data %08X, which %s does not have"), name,
                      user->actor->body_part_data, hbx_plugin_file_describe (plugin));
  }
}

GArray *
hbx_plugin_check (HbxPluginFile *plugin, HbxPluginContext *context)
{
  g_autoptr (GArray) skeletons = g_array_new (FALSE, FALSE, sizeof (Found));
  const HbxLoadOrder *masters = hbx_plugin_context_get_masters (context);
  Check check = {
    hbx_findings_new (),   plugin, context, masters, hbx_plugin_context_get_users (context),
    .skeletons = skeletons
  };

  for (; check.index < (int) plugin->records->len; check.index++) {
    check.record = plugin->records->pdata[check.index];
    if (!hbx_bptd_is_deleted (check.record))
      check_record (&check);
  }
  check_users (&check);
  for (guint i = 0; masters != NULL && i < masters->files->len; i++) {
    const HbxPluginFile *file = masters->files->pdata[i];

    if (check.unchecked[i] > 0)
      hbx_findings_add (check.findings, HBX_RULE_BAD_REFERENCE, HBX_SEVERITY_UNCHECKED,
                        ngettext ("%u reference is not checked. %s: %s",
                                  "%u references are not checked. %s: %s", check.unchecked[i]),
                        check.unchecked[i], file->name, file->error->message);
  }
  if (check.unchecked_limbs > 0)
    hbx_findings_add (
        check.findings, HBX_RULE_MISSING_LIMB_MODEL, HBX_SEVERITY_UNCHECKED,
        ngettext ("%u limb model is not checked, since the game’s files were not found",
                  "%u limb models are not checked, since the game’s files were not found",
                  check.unchecked_limbs),
        check.unchecked_limbs);
  return check.findings;
}

static char *
dup_name (const char *key, const HbxBptd *record, int part, HbxTextContext context)
{
  g_autofree char *name = hbx_field_dup_text (hbx_bptd_find_field (key), record, part, context);

  if (name != NULL && *name != '\0')
    return hbx_text_shorten (g_steal_pointer (&name));
  return part == HBX_NO_PART ? g_strdup_printf ("%08X", record->header.form_id)
                             : g_strdup_printf (_ ("part %d"), part);
}

char *
hbx_finding_describe_part (const HbxFinding *finding, const HbxPluginFile *plugin)
{
  const HbxBptd *record = plugin->records->pdata[finding->record];
  HbxTextContext context = plugin->context;
  g_autofree char *outer = dup_name ("editor_id", record, HBX_NO_PART, context);
  g_autofree char *inner =
      finding->part >= 0 ? dup_name ("name", record, finding->part, context) : NULL;

  return g_strjoin (", ", outer, inner, NULL);
}
