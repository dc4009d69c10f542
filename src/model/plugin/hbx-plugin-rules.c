#include "hbx-plugin-rules.h"

#include <glib/gi18n.h>

#include "hbx-part-names.h"

#define PART_TYPE_NONE 255

typedef struct {
  GArray *findings;
  const HbxPluginFacts *facts;
  guint unchecked[256]; /* references into each file that could not be read */

  const HbxBptd *record;
  int index;
  int part;
  const HbxSkeleton *skeleton; /* NULL unless it has been read */
} Check;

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
  return hbx_field_get_number (hbx_field_find (key), check->record, check->part);
}

static char *
dup_text (Check *check, const char *key)
{
  return hbx_field_dup_text (hbx_field_find (key), check->record, check->part,
                             check->facts->context);
}

static gboolean
is_skyrim (Check *check)
{
  return hbx_game_get_family (check->facts->context.format) == HBX_FAMILY_SKYRIM;
}

gboolean
hbx_field_names_bone (const HbxField *field)
{
  return field->subrecord != NULL && hbx_signature_find (field->subrecord, "BPNNBPNTBPNINAM4") >= 0;
}

static void
check_bone (Check *check, const HbxField *field)
{
  g_autofree char *name = dup_text (check, field->key);
  /* The other two count only when the part uses IK, or is blown off. */
  HbxSeverity severity = hbx_signature_find (field->subrecord, "BPNNBPNT") >= 0
                             ? HBX_SEVERITY_ERROR
                             : HBX_SEVERITY_WARNING;
  const char *nearest;

  if (check->skeleton == NULL || hbx_bone_name_is_none (name) ||
      hbx_skeleton_find_bone (check->skeleton, name) != HBX_NO_BLOCK)
    return;
  nearest = hbx_skeleton_get_nearest (check->skeleton, name);
  if (nearest != NULL)
    REPORT (check, field->key, HBX_RULE_NODE_NOT_IN_SKELETON, severity,
            _ ("%s: the skeleton has no bone “%s”; the nearest is “%s”"), _ (field->label), name,
            nearest);
  else
    REPORT (check, field->key, HBX_RULE_NODE_NOT_IN_SKELETON, severity,
            _ ("%s: the skeleton has no bone “%s”"), _ (field->label), name);
}

static void
check_reference (Check *check, const HbxField *field)
{
  const HbxMasters *masters = check->facts->masters;
  guint32 form_id = (guint32) get_number (check, field->key);
  const HbxReference *found;
  const HbxMaster *owner;

  if (masters == NULL || form_id == 0)
    return;
  found = hbx_masters_find (masters, form_id);
  owner = hbx_masters_get_owner (masters, form_id);
  if (found != NULL && !g_str_equal (found->form->type, field->target))
    REPORT (check, field->key, HBX_RULE_BAD_REFERENCE, HBX_SEVERITY_ERROR,
            _ ("%s: %08X is the %s record “%s”, where %s is needed"), _ (field->label), form_id,
            found->form->type, found->form->editor_id, field->target);
  else if (found == NULL && owner->error != NULL)
    check->unchecked[owner - masters->files]++;
  else if (found == NULL && form_id >= HBX_FIRST_OBJECT_ID)
    REPORT (check, field->key, HBX_RULE_BAD_REFERENCE, HBX_SEVERITY_ERROR,
            _ ("%s: %s has no %s record %08X"), _ (field->label), owner->name, field->target,
            form_id);
}

static gboolean
is_required (Check *check, const HbxField *field)
{
  return field->subrecord != NULL &&
         hbx_signature_find (field->subrecord, is_skyrim (check)
                                                   ? "BPTNBPNNBPNTBPNINAM1NAM4"
                                                   : "EDIDMODLBPNNBPNTBPNINAM1NAM4") >= 0;
}

static void
check_fields (Check *check, const HbxField *(*get_fields) (gsize *count))
{
  gsize count;
  const HbxField *fields = get_fields (&count);
  HbxGame format = check->facts->context.format;

  for (const HbxField *field = fields; field < fields + count; field++) {
    if (is_required (check, field) &&
        hbx_bptd_get_subrecord (check->record, check->part, field->subrecord) == NULL)
      REPORT (check, field->key, HBX_RULE_MISSING_SUBRECORD, HBX_SEVERITY_WARNING,
              _ ("%s: the subrecord %s is absent"), _ (field->label), field->subrecord);
    else if (!hbx_field_exists_in (field, format) &&
             hbx_bptd_get_subrecord (check->record, check->part, field->subrecord) != NULL)
      REPORT (check, field->key, HBX_RULE_FOREIGN_SUBRECORD, HBX_SEVERITY_WARNING,
              _ ("%s: %s has no subrecord %s"), _ (field->label), hbx_game_get_title (format),
              field->subrecord);
    else if (hbx_field_names_bone (field))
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
      hbx_format_named (hbx_part_type_get_name, check->facts->context.game, type);

  if (hbx_part_type_get_name (check->facts->context.game, type) == NULL)
    REPORT (check, "part_type", HBX_RULE_UNKNOWN_PART_TYPE, HBX_SEVERITY_WARNING,
            _ ("%s has no part type %d"), hbx_game_get_title (check->facts->context.game), type);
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
  if (get_number (check, key) == 0)
    REPORT (check, key, HBX_RULE_ZERO_SCALE, used ? HBX_SEVERITY_WARNING : HBX_SEVERITY_NOTE,
            _ ("%s is 0"), _ (hbx_field_find (key)->label));
}

static void
check_chance (Check *check, const char *key)
{
  if (get_number (check, key) > 100)
    REPORT (check, key, HBX_RULE_CHANCE_OVER_100, HBX_SEVERITY_WARNING,
            _ ("%s is %d, which is over 100"), _ (hbx_field_find (key)->label),
            (int) get_number (check, key));
}

static void
check_part (Check *check, int first_of_type[256])
{
  GBytes *numbers = hbx_bptd_get_subrecord (check->record, check->part, "BPND");
  gboolean severable = get_number (check, "severable") != 0,
           explodable = get_number (check, "explodable") != 0;
  g_autofree char *limb = dup_text (check, "limb_model");

  check_fields (check, hbx_part_fields);
  if (numbers == NULL) {
    REPORT (check, "part_type", HBX_RULE_MISSING_SUBRECORD, HBX_SEVERITY_ERROR,
            _ ("The subrecord BPND, which holds all of a part's numbers, is absent"));
  } else if (g_bytes_get_size (numbers) != HBX_BPND_SIZE) {
    REPORT (check, "part_type", HBX_RULE_MISSING_SUBRECORD, HBX_SEVERITY_WARNING,
            _ ("BPND has the size %u, where %u is expected"), (guint) g_bytes_get_size (numbers),
            HBX_BPND_SIZE);
  } else {
    check_part_type (check, first_of_type);
    check_scale (check, "sever_debris_scale", severable || get_number (check, "sever_debris") != 0);
    check_scale (check, "explode_debris_scale",
                 explodable || get_number (check, "explode_debris") != 0);
    check_scale (check, "limb_scale", severable || explodable || (limb != NULL && *limb != '\0'));
    check_chance (check, "to_hit_chance");
    check_chance (check, "explode_chance");
  }
}

/* Most skeletons come with the game. Where its main master is not found, neither will they be. */
static gboolean
has_game_files (Check *check)
{
  const HbxMasters *masters = check->facts->masters;

  return masters != NULL && masters->n_masters > 0 && masters->files[0].plugin != NULL;
}

static void
find_skeleton (Check *check)
{
  g_autofree char *model = dup_text (check, "model");
  const HbxSkeleton *skeleton;

  check->skeleton = NULL;
  if (model == NULL || *model == '\0') {
    if (check->record->n_parts > 0)
      REPORT (check, "model", HBX_RULE_MISSING_SKELETON,
              is_skyrim (check) ? HBX_SEVERITY_NOTE : HBX_SEVERITY_WARNING,
              _ ("The record names no skeleton, so its bones are not checked"));
    return;
  }
  skeleton = check->facts->get_skeleton (check->facts->user_data, model);
  if (skeleton != NULL && skeleton->mesh == NULL)
    REPORT (check, "model", HBX_RULE_MISSING_SKELETON,
            skeleton->path != NULL || has_game_files (check) ? HBX_SEVERITY_WARNING
                                                             : HBX_SEVERITY_NOTE,
            _ ("The bones are not checked. %s: %s"),
            skeleton->path != NULL ? skeleton->path : model, skeleton->error->message);
  else
    check->skeleton = skeleton;
}

static void
check_form_id (Check *check)
{
  const HbxPlugin *plugin = check->facts->plugin;
  guint32 form_id = check->record->header.form_id;

  if (check->facts->light && form_id >> 24 >= plugin->masters->len &&
      hbx_form_id_get_object (form_id) > HBX_LAST_LIGHT_OBJECT_ID)
    REPORT (check, "form_id", HBX_RULE_FORM_ID_OUT_OF_RANGE, HBX_SEVERITY_ERROR,
            _ ("The form ID %08X is too high: a light plugin’s own end at FFF"), form_id);
  else if (hbx_form_id_is_low (form_id) && !hbx_plugin_has_low_ids (plugin))
    REPORT (check, "form_id", HBX_RULE_FORM_ID_OUT_OF_RANGE, HBX_SEVERITY_WARNING,
            _ ("The form ID %08X is read as %08X, since only a Skyrim SE header of version 1.71 "
               "allows IDs below 800"),
            form_id, hbx_form_id_get_object (form_id));
}

static void
check_record (Check *check)
{
  int first_of_type[256] = { 0 };

  check->part = HBX_NO_PART;
  check_form_id (check);
  find_skeleton (check);
  check_fields (check, hbx_record_fields);
  for (check->part = 0; check->part < check->record->n_parts; check->part++)
    check_part (check, first_of_type);
}

GArray *
hbx_plugin_check (const GPtrArray *records, const HbxPluginFacts *facts)
{
  Check check = { hbx_findings_new (), facts };

  for (; check.index < (int) records->len; check.index++) {
    check.record = records->pdata[check.index];
    if (!hbx_bptd_is_deleted (check.record))
      check_record (&check);
  }
  for (guint i = 0; facts->masters != NULL && i <= facts->masters->n_masters; i++)
    if (check.unchecked[i] > 0)
      hbx_findings_add (check.findings, HBX_RULE_BAD_REFERENCE, HBX_SEVERITY_UNCHECKED,
                        ngettext ("%u reference is not checked. %s: %s",
                                  "%u references are not checked. %s: %s", check.unchecked[i]),
                        check.unchecked[i], facts->masters->files[i].name,
                        facts->masters->files[i].error->message);
  return check.findings;
}

typedef struct {
  HbxDataLookup *data;
  GHashTable *loaded;
} Skeletons;

static HbxSkeleton *
load_skeleton_cb (gpointer user_data, const char *model)
{
  Skeletons *skeletons = user_data;

  if (!g_hash_table_contains (skeletons->loaded, model))
    g_hash_table_insert (skeletons->loaded, g_strdup (model),
                         hbx_skeleton_load (skeletons->data, model));
  return g_hash_table_lookup (skeletons->loaded, model);
}

GArray *
hbx_plugin_check_file (const HbxPlugin *plugin, const char *path, HbxTextContext context,
                       const char *const *folders)
{
  g_autoptr (HbxDataLookup) data = hbx_data_new_for_plugin (plugin, path, context, folders);
  g_autoptr (GPtrArray) names = hbx_plugin_dup_master_names (plugin, context);
  g_autoptr (HbxMasters) masters =
      plugin->records->len > 0 ? hbx_masters_load (data, names, path, context, NULL) : NULL;
  g_autoptr (GHashTable) loaded =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) hbx_skeleton_unref);

  return hbx_plugin_check (plugin->records,
                           &(HbxPluginFacts){ plugin, plugin->light, context, masters,
                                              load_skeleton_cb, &(Skeletons){ data, loaded } });
}

static char *
dup_name (const char *key, const HbxBptd *record, int part, HbxTextContext context)
{
  g_autofree char *name = hbx_field_dup_text (hbx_field_find (key), record, part, context);

  if (name != NULL && *name != '\0')
    return g_steal_pointer (&name);
  return part == HBX_NO_PART ? g_strdup_printf ("%08X", record->header.form_id)
                             : g_strdup_printf (_ ("part %d"), part);
}

char *
hbx_finding_describe_part (const HbxFinding *finding, const GPtrArray *records,
                           HbxTextContext context)
{
  const HbxBptd *record = records->pdata[finding->record];
  g_autofree char *outer = dup_name ("editor_id", record, HBX_NO_PART, context);
  g_autofree char *inner =
      finding->part >= 0 ? dup_name ("name", record, finding->part, context) : NULL;

  return g_strjoin (", ", outer, inner, NULL);
}
