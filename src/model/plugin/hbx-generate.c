#include "hbx-generate.h"

#include "hbx-anatomy.h"
#include "hbx-bptd-field.h"
#include "hbx-error.h"
#include "hbx-part-fields.h"
#include "hbx-part-names.h"
#include "hbx-plugin-private.h"
#include "hbx-zones.h"

#define NO_TYPE (-1)
#define N_TYPES (G_MAXUINT8 + 1)

/* So that a mesh with thousands of limbs gives a list that can be read. */
#define MAX_NOTES 40

typedef struct {
  HbxPluginRecord *record;
  const HbxSkeleton *skeleton;
  const GArray *sections;
  HbxGame game;
  gboolean taken[N_TYPES];
  guint counts[HBX_BODY_RIGHT + 1][HBX_REGION_WING + 1],
      named[HBX_BODY_RIGHT + 1][HBX_REGION_WING + 1];
} Generator;

static const char *
get_bone (const Generator *self, int bone)
{
  return self->skeleton->bones->pdata[bone];
}

/* The first type whose name fits, or with @only_free the first that no part has. */
static int
find_type (const Generator *self, HbxRegion region, HbxBodySide side, gboolean only_free)
{
  for (int type = 0; type < N_TYPES; type++) {
    const char *name = hbx_part_type_get_name (self->game, type);
    HbxBonePlace place = hbx_bone_place_from_name (name != NULL ? name : "");

    if (place.region == region && (region < HBX_REGION_ARM || place.side == side) &&
        !(only_free && self->taken[type]))
      return type;
  }
  return NO_TYPE;
}

/* Of a side with two legs and nothing else, the front one counts as its arm. */
static gboolean
is_foreleg (const Generator *self, const HbxSection *section)
{
  const guint *counts = self->counts[section->place.side];

  return section->walks && (section->place.region == HBX_REGION_ARM
                                ? counts[HBX_REGION_ARM] == 1 && counts[HBX_REGION_LEG] == 1
                                : section->place.region == HBX_REGION_LEG &&
                                      counts[HBX_REGION_ARM] == 0 && counts[HBX_REGION_LEG] == 2);
}

static gboolean
has_foreleg (const Generator *self, HbxBodySide side)
{
  for (guint i = 0; i < self->sections->len; i++) {
    const HbxSection *section = &g_array_index (self->sections, HbxSection, i);

    if (section->place.side == side && is_foreleg (self, section))
      return TRUE;
  }
  return FALSE;
}

/* As in released creatures, forelegs and wings take the arms' types. */
static HbxRegion
get_slots (const Generator *self, const HbxSection *section)
{
  return section->place.region == HBX_REGION_WING || is_foreleg (self, section)
             ? HBX_REGION_ARM
             : section->place.region;
}

/* Names go into the plugin as the games' own are, in English. */
static char *
dup_name (Generator *self, const HbxSection *section)
{
  static const char *const words[] = {
    [HBX_REGION_TRUNK] = "Torso", [HBX_REGION_HEAD] = "Head", [HBX_REGION_BRAIN] = "Brain",
    [HBX_REGION_ARM] = "Arm",     [HBX_REGION_LEG] = "Leg",   [HBX_REGION_WING] = "Wing",
  };
  static const char *const sides[] = { "", "Left ", "Right " };
  HbxBonePlace place = section->place;

  if (is_foreleg (self, section))
    return g_strconcat (sides[place.side], "Foreleg", NULL);
  if (place.region == HBX_REGION_LEG && has_foreleg (self, place.side))
    return g_strconcat (sides[place.side], "Hindleg", NULL);
  if (self->counts[place.side][place.region] == 1)
    return g_strconcat (sides[place.side], words[place.region], NULL);
  return g_strdup_printf ("%s%s %u", sides[place.side], words[place.region],
                          ++self->named[place.side][place.region]);
}

/* A limb in another's slot keeps its own kind's actor value. Wings count as legs do, for moving. */
static gboolean
add_part (Generator *self, const HbxSection *section, int type, GError **error)
{
  HbxRegion kind =
      section->place.region == HBX_REGION_WING ? HBX_REGION_LEG : get_slots (self, section);
  const HbxUsualPart *usual =
      hbx_part_type_get_usual (self->game, find_type (self, kind, section->place.side, FALSE));
  const HbxField *field = hbx_schema_get (self->game)->actor_value;
  g_autofree char *value =
      usual != NULL ? hbx_field_format_number (field, usual->actor_value, HBX_GAME_DETECT) : NULL;
  g_autofree char *name = dup_name (self, section);
  g_autoptr (HbxEdit) edit = hbx_edit_new ();
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  self->taken[type] = TRUE;
  g_ptr_array_add (parts, hbx_plugin_record_add_part_of_type (self->record, type));
  if (!hbx_plugin_record_get_bptd (self->record)->localized)
    hbx_edit_add (edit, "name", HBX_OP_SET, name);
  hbx_edit_add (edit, "node", HBX_OP_SET, get_bone (self, section->node));
  hbx_edit_add (edit, "vats_target", HBX_OP_SET, get_bone (self, section->target));
  if (value != NULL)
    hbx_edit_add (edit, field->key, HBX_OP_SET, value);
  return hbx_plugin_document_edit_parts (
      HBX_PLUGIN_DOCUMENT (hbx_plugin_record_get_document (self->record)), edit, parts, FALSE,
      &(guint){ 0 }, error);
}

/* Takes @note. */
static void
add_note (GPtrArray *notes, char *note)
{
  if (notes->len < MAX_NOTES)
    g_ptr_array_add (notes, g_steal_pointer (&note));
  else if (notes->len == MAX_NOTES)
    g_ptr_array_add (notes, g_strdup (_ ("More was left out than is listed.")));
  g_free (note);
}

/* A part covers a section if its node is in it. So the section's middle has another part than the
 * bone above its start. */
static gboolean
is_covered (const Generator *self, const HbxSection *section, const int *zones)
{
  int above = hbx_skeleton_get_link (self->skeleton, section->node)->parent;

  return section->place.region == HBX_REGION_TRUNK
             ? zones[section->target] != HBX_NO_PART
             : zones[section->target] != hbx_zones_get_part (zones, above);
}

/* Every limb gets a type of its own kind before any borrows one of the other. */
static gboolean
add_parts (Generator *self, const int *zones, GPtrArray *notes, GError **error)
{
  g_autofree gboolean *done = g_new0 (gboolean, self->sections->len);

  for (gboolean borrows = FALSE; borrows <= TRUE; borrows++) {
    for (guint i = 0; i < self->sections->len; i++) {
      const HbxSection *section = &g_array_index (self->sections, HbxSection, i);
      HbxRegion slots = get_slots (self, section);
      int type;

      if (done[i] || is_covered (self, section, zones) || notes->len > MAX_NOTES)
        continue;
      if (borrows && slots >= HBX_REGION_ARM)
        slots = slots == HBX_REGION_ARM ? HBX_REGION_LEG : HBX_REGION_ARM;
      type = find_type (self, slots, section->place.side, TRUE);
      done[i] = type != NO_TYPE;
      if (done[i] && !add_part (self, section, type, error))
        return FALSE;
      if (!done[i] && borrows)
        add_note (notes, g_strdup_printf (
                             find_type (self, slots, section->place.side, FALSE) == NO_TYPE
                                 ? _ ("“%s” was left out: %s has no part type for it.")
                                 : _ ("“%s” was left out: the part types that %s has "
                                      "for it are all taken."),
                             get_bone (self, section->node), hbx_game_get_title (self->game)));
    }
  }
  return TRUE;
}

static void
note_rest (const Generator *self, const GArray *strays, const int *zones, GPtrArray *notes)
{
  int torso = zones[g_array_index (self->sections, HbxSection, 0).target];
  guint heads = 0;

  for (HbxBodySide side = 0; side <= HBX_BODY_RIGHT; side++)
    heads += self->counts[side][HBX_REGION_HEAD];
  if (hbx_plugin_record_get_bptd (self->record)->localized)
    add_note (notes, g_strdup (_ ("The parts have no names, since this plugin keeps its text in "
                                  "string tables. xEdit can add them.")));
  if (heads == 0)
    add_note (notes, g_strdup (_ ("No head was found.")));
  for (guint i = 0; i < strays->len; i++) {
    int bone = g_array_index (strays, int, i);

    if (zones[bone] == torso || zones[bone] == HBX_NO_PART)
      add_note (notes, g_strdup_printf (_ ("“%s” is no head or limb, so it was left to the torso."),
                                        get_bone (self, bone)));
  }
}

gboolean
hbx_generate_parts (HbxPluginRecord *record, const HbxSkeleton *skeleton, GPtrArray *notes,
                    GError **error)
{
  const HbxField *type = hbx_bptd_find_field ("part_type");
  const HbxBptd *bptd = hbx_plugin_record_get_bptd (record);
  HbxTextContext context = hbx_plugin_record_get_text_context (record);
  HbxDocument *document = hbx_plugin_record_get_document (record);
  g_autofree int *zones = hbx_zones_map (skeleton, bptd, context);
  g_auto (HbxAnatomy) anatomy = { 0 };
  Generator self = { record, skeleton, .game = context.format };

  if (!hbx_plugin_record_check_editable (record, error))
    return FALSE;
  hbx_anatomy_init (&anatomy, skeleton);
  if (anatomy.sections->len == 0)
    return hbx_fail (error, HBX_ERROR_VALUE,
                     _ ("the mesh has no ragdoll, and no bone is named for a part of a body"));
  self.sections = anatomy.sections;
  for (guint i = 0; i < self.sections->len; i++) {
    HbxBonePlace place = g_array_index (self.sections, HbxSection, i).place;

    self.counts[place.side][place.region]++;
  }
  for (int part = 0; part < bptd->n_parts; part++)
    self.taken[(guint8) hbx_field_get_number (type, bptd, part)] |=
        hbx_field_is_present (type, bptd, part);
  hbx_document_begin_step (document);
  if (!hbx_document_finish_step (document, add_parts (&self, zones, notes, error)))
    return FALSE;
  note_rest (&self, anatomy.strays, zones, notes);
  return TRUE;
}

/* Suggestions */

static gboolean
suggest_for_type (HbxPart *part, int old_type, GError **error)
{
  const HbxField *name = hbx_bptd_find_field ("name");
  HbxItem item = hbx_plugin_item_get_item (HBX_PLUGIN_ITEM (part));
  const HbxField *value = item.record->schema->actor_value;
  HbxGame game = item.context.format;
  int type = (int) hbx_field_get_number (hbx_bptd_find_field ("part_type"), item.record, item.part);
  int actor_value = (int) hbx_field_get_number (value, item.record, item.part);
  const HbxUsualPart *old = hbx_part_type_get_usual (game, old_type);
  g_autofree char *own = item.record->localized ? NULL : hbx_item_format (&item, name);
  g_autofree char *old_name = hbx_part_type_dup_usual_name (game, old_type);
  g_autofree char *new_name = hbx_part_type_dup_usual_name (game, type);

  if (type == old_type || *new_name == '\0')
    return TRUE;
  if (own != NULL && (*own == '\0' || g_str_equal (own, old_name)) &&
      !hbx_field_model_set_text (HBX_FIELD_MODEL (part), name, new_name, error))
    return FALSE;
  return old == NULL || (actor_value != old->actor_value && actor_value != (int) value->initial) ||
         hbx_field_model_set_number (HBX_FIELD_MODEL (part), value,
                                     hbx_part_type_get_usual (game, type)->actor_value, error);
}

static gboolean
suggest_target (HbxPart *part, const char *node, GError **error)
{
  const HbxField *field = hbx_bptd_find_field ("vats_target");
  g_autofree char *target = hbx_plugin_item_format (HBX_PLUGIN_ITEM (part), field);

  return target == NULL || *target != '\0' || hbx_bone_name_is_none (node) ||
         hbx_field_model_set_text (HBX_FIELD_MODEL (part), field, node, error);
}

gboolean
hbx_part_set_with_suggestions (HbxPart *part, const HbxField *field, const char *text,
                               GError **error)
{
  HbxPluginRecord *record = hbx_plugin_item_get_editable_record (HBX_PLUGIN_ITEM (part), error);
  HbxDocument *document = record != NULL ? hbx_plugin_record_get_document (record) : NULL;
  HbxItem item = hbx_plugin_item_get_item (HBX_PLUGIN_ITEM (part));
  double old_type = 0;

  if (document == NULL)
    return FALSE;
  hbx_item_get_number (&item, hbx_bptd_find_field ("part_type"), &old_type);
  hbx_document_begin_step (document);
  return hbx_document_finish_step (
      document, hbx_field_model_set_text (HBX_FIELD_MODEL (part), field, text, error) &&
                    (!g_str_equal (field->key, "part_type") ||
                     suggest_for_type (part, (int) old_type, error)) &&
                    (!g_str_equal (field->key, "node") || suggest_target (part, text, error)));
}
