#include "hbx-finding.h"

#include "hbx-error.h"
#include "hbx-json-writer.h"
#include "hbx-ownership.h"
#include "hbx-parse.h"

#define NO_PARTITION_FIX                                                                           \
  N_ ("Hitbox does not edit skins; NifSkope can, in the BSDismemberSkinInstance")

static const struct {
  const char *name;
  const char *explanation;
  const char *fixes[HBX_N_FIXES];
  const char *why_no_fix; /* These two are of mesh rules. */
  const char *title;
} rules[HBX_N_RULES] = {
  [HBX_RULE_NODE_NOT_IN_SKELETON] = { "node-not-in-skeleton",
                                      N_ ("A part finds its bones by name in the record's "
                                          "skeleton. Correct the name, or choose the skeleton that "
                                          "has it.") },
  [HBX_RULE_MISSING_SKELETON] = { "missing-skeleton",
                                  N_ ("The record's skeleton is not among the data folders, so its "
                                      "bones cannot be checked. Correct the path, or add the "
                                      "folder that holds it.") },
  [HBX_RULE_BAD_REFERENCE] = { "bad-reference",
                               N_ ("A form ID must point to a record of the field's type, in this "
                                   "plugin or a master. Pick another, or none.") },
  [HBX_RULE_DUPLICATE_PART_TYPE] = { "duplicate-part-type",
                                     N_ ("Part types are slots, and a record fills each once. Give "
                                         "one of the parts a type that is free.") },
  [HBX_RULE_UNKNOWN_PART_TYPE] = { "unknown-part-type",
                                   N_ ("The game has no slot of this number. Choose one from the "
                                       "list, or check that the right game is chosen.") },
  [HBX_RULE_MISSING_SUBRECORD] = { "missing-subrecord",
                                   N_ ("The games' editors always write this subrecord, even when "
                                       "it is empty. Give the field a value.") },
  [HBX_RULE_ZERO_SCALE] = { "zero-scale", N_ ("Debris or a limb at scale 0 cannot be seen. The "
                                              "usual scale is 1.") },
  [HBX_RULE_CHANCE_OVER_100] = { "chance-over-100",
                                 N_ ("A chance is a percentage, from 0 to 100.") },

  [HBX_RULE_FOREIGN_SUBRECORD] = { "foreign-subrecord",
                                   N_ ("This subrecord belongs to another game, and other tools "
                                       "may refuse the plugin for it. Clear the field to remove "
                                       "it.") },
  [HBX_RULE_FORM_ID_OUT_OF_RANGE] = { "form-id-out-of-range",
                                      N_ ("The game or other tools read this form ID as another "
                                          "record's. xEdit can renumber the record, along with "
                                          "what refers to it.") },
  [HBX_RULE_EMPTY_NODE] = { "empty-node", N_ ("A part begins at its node, so without one no body "
                                              "belongs to it. Choose a bone.") },
  [HBX_RULE_MISSING_LIMB_MODEL] = { "missing-limb-model",
                                    N_ ("The mesh that replaces a destroyed limb is not among the "
                                        "data folders. Correct the path, or add the folder that "
                                        "holds it.") },
  [HBX_RULE_NEGATIVE_DAMAGE] = { "negative-damage",
                                 N_ ("A hit’s damage is multiplied by this number. For a part that "
                                     "takes none, use 0.") },
  [HBX_RULE_UNUSED_RECORD] = { "unused-record", N_ ("Body Part Data does nothing until a creature "
                                                    "or a race names it. Assign it under Used By, "
                                                    "unless a plugin that loads later does.") },
  [HBX_RULE_PARTITION_WITHOUT_PART] = { "partition-without-part",
                                        N_ ("The mesh marks triangles as a limb that the record "
                                            "has no part for. Released creatures have this too.") },
  [HBX_RULE_CAP_WITHOUT_SEVERABLE] = { "cap-without-severable",
                                       N_ ("A cap is the wound that shows once a limb is cut off, "
                                           "so this one is probably never seen. Tick Severable if "
                                           "the limb should come off.") },
  [HBX_RULE_SEVERABLE_WITHOUT_CAPS] = { "severable-without-caps",
                                        N_ ("Caps cover the wound of a limb that is cut off. It is "
                                            "not known whether a limb without them comes off at "
                                            "all. They are made in a 3D editor.") },
  [HBX_RULE_UNPAIRED_CAP] = { "unpaired-cap",
                              N_ ("A cut has two sides, and each needs a cap. Without one, that "
                                  "side is probably left open.") },
  [HBX_RULE_MISSING_MASTER] = { "missing-master",
                                N_ ("The game cannot load a plugin without its masters. Install "
                                    "the master, or untick the plugin.") },
  [HBX_RULE_INACTIVE_MASTER] = { "inactive-master",
                                 N_ ("The game cannot load a plugin without its masters. Tick the "
                                     "master, or untick the plugin.") },
  [HBX_RULE_LATE_MASTER] = { "late-master", N_ ("A master must load before the plugins that build "
                                                "on it. Move it up in your mod manager.") },
  [HBX_RULE_MISSING_PLUGIN] = { "missing-plugin", N_ ("The list names a plugin that the game will "
                                                      "not find, so it is left out here too.") },
  [HBX_RULE_UNREADABLE_PLUGIN] = { "unreadable-plugin",
                                   N_ ("Its records are left out, so a record may have another "
                                       "winner than the one shown.") },
  [HBX_RULE_UNREADABLE_LIST] = { "unreadable-list", N_ ("Without this file, other plugins or mods "
                                                        "may be active than the ones shown.") },
  [HBX_RULE_TOO_MANY_PLUGINS] = { "too-many-plugins",
                                  N_ ("Form IDs have no room for more plugins. Untick some.") },
  [HBX_RULE_UNCERTAIN_ORDER] = { "uncertain-order",
                                 N_ ("Modding tools disagree on the order in this case. Sort the "
                                     "load order in your mod manager to settle it.") },
  [HBX_RULE_LOOSE_FILES_OFF] = { "loose-files-off",
                                 N_ ("Hitbox shows loose files as winning, and saves meshes as "
                                     "such. Under [Archive] in the game’s custom ini, set "
                                     "bInvalidateOlderFiles=1 and leave sResourceDataDirsFinal "
                                     "empty.") },
  [HBX_RULE_PATCH_NOT_LAST] = { "patch-not-last",
                                N_ ("Hitbox shows the patch as winning, which it does only if it "
                                    "comes last. Move it to the end in your mod manager.") },
  [HBX_RULE_CONFLICT] = { "conflict",
                          N_ ("The last plugin to load supplies the whole record. "
                              "Merge the conflict to keep every mod’s changes."),
                          .why_no_fix =
                              N_ ("“override --merge --conflicts” merges it into a patch") },
  [HBX_RULE_IDENTICAL_TO_MASTER] = { "identical-to-master",
                                     N_ ("Such an override changes nothing, but it undoes the mods "
                                         "that load before it. xEdit can remove it.") },
  [HBX_RULE_COPIES_DIFFER] = { "copies-differ",
                               N_ ("A body stores its filter twice, and it is not known which one "
                                   "the game obeys, so the object may collide as either. Keep the "
                                   "one that was meant."),
                               { N_ ("Keep First"), N_ ("Keep Second") },
                               .title = N_ ("The two copies differ") },
  [HBX_RULE_UNKNOWN_LAYER] = { "unknown-layer",
                               N_ ("The game has no layer of this number, as often in a ported "
                                   "mesh, so things may pass through it. Choose one from the list, "
                                   "or check that the right game is chosen."),
                               .why_no_fix = N_ ("the number does not say which layer was meant"),
                               .title = N_ ("Unknown layer") },
  [HBX_RULE_LINK_ON_BIPED] = { "link-on-biped",
                               N_ ("Link makes the part a position in a chain, but on a biped "
                                   "layer the part names a limb. Limbs may then collide wrongly."),
                               { N_ ("Clear Link") },
                               .title = N_ ("Link on a limb") },
  [HBX_RULE_PART_CONTRADICTS_BONE] = { "part-contradicts-bone",
                                       N_ ("The biped part says which limb was hit, and this bone "
                                           "is named for another. A body copied from another bone "
                                           "keeps that bone's part."),
                                       { N_ ("Use Bone's Part") },
                                       .title = N_ ("Wrong biped part") },
  [HBX_RULE_LAYER_CONTRADICTS_MOTION] = { "layer-contradicts-motion",
                                          N_ ("Scenery that is set to move may fall, and a loose "
                                              "object that is fixed hangs where it was put. A "
                                              "preset sets the layer and the motion together."),
                                          .why_no_fix =
                                              N_ ("either the layer or the motion may be the one "
                                                  "that was meant; a preset sets both"),
                                          .title = N_ ("Layer and motion disagree") },
  [HBX_RULE_MOVING_WITHOUT_MASS] = { "moving-without-mass",
                                     N_ ("Physics cannot move a body that has no mass, so it hangs "
                                         "in the air. Give it one with a moving preset, or make it "
                                         "static."),
                                     .why_no_fix = N_ ("the mesh does not say what the object "
                                                       "weighs; a moving preset takes a mass"),
                                     .title = N_ ("Moves, but has no mass") },
  [HBX_RULE_MOVING_WITHOUT_INERTIA] = { "moving-without-inertia",
                                        N_ ("A moving body needs a positive inertia tensor to turn "
                                            "and tumble. One can be computed from its mass and a "
                                            "shape that is no triangle mesh."),
                                        { N_ ("Compute Inertia") },
                                        .title = N_ ("Moves, but has no inertia") },
  [HBX_RULE_BSX_LACKS_COLLISION] = { "bsx-lacks-collision",
                                     N_ ("Bit 1 of the root's BSXFlags tells the game that the "
                                         "mesh has collision. Without it, the player may walk "
                                         "through."),
                                     { N_ ("Set Collision Bit") },
                                     .title = N_ ("BSXFlags lack Collision") },
  [HBX_RULE_ZERO_SHAPE_SCALE] = { "zero-shape-scale",
                                  N_ ("At scale 0 a shape has no size, and nothing can hit it. The "
                                      "usual scale is 1."),
                                  { N_ ("Restore Scale") },
                                  .title = N_ ("Shape has no size") },
  [HBX_RULE_SHAPE_LAYER_DIFFERS] = { "shape-layer-differs",
                                     N_ ("This piece collides with other things than the rest of "
                                         "its body. That may be meant, or it was left behind when "
                                         "the body's layer was changed."),
                                     { N_ ("Use Body's Layer") },
                                     .title = N_ ("Piece on another layer") },
  [HBX_RULE_MISSING_SHAPE] = { "missing-shape",
                               N_ ("A body without a shape touches nothing: the player walks "
                                   "through it, and it cannot be picked up. Make a shape with "
                                   "NifSkope’s Havok > Create Convex Shape."),
                               .why_no_fix = N_ ("it needs a new shape, from NifSkope’s Havok > "
                                                 "Create Convex Shape"),
                               .title = N_ ("No shape") },
  [HBX_RULE_MOVING_TRIANGLE_MESH] = { "moving-triangle-mesh",
                                      N_ ("A triangle mesh is hollow, so such an object often "
                                          "falls through the floor or sticks in it. Give it a "
                                          "solid shape with NifSkope’s Havok > Create Convex "
                                          "Shape, or make it static."),
                                      .why_no_fix = N_ ("it needs a new shape, from NifSkope’s "
                                                        "Havok > Create Convex Shape"),
                                      .title = N_ ("Moves on a triangle mesh") },
  [HBX_RULE_QUALITY_CONTRADICTS_MOTION] = { "quality-contradicts-motion",
                                            N_ ("Bodies of a fixed or animated quality do not "
                                                "collide with scenery, so this one may fall "
                                                "through the floor."),
                                            { N_ ("Use a Moving Quality") },
                                            .title = N_ ("Moves, with a fixed quality") },
  [HBX_RULE_LOOSE_BUT_ANIMATED] = { "loose-but-animated",
                                    N_ ("An animated body follows its node and ignores physics, so "
                                        "this object hangs in the air and cannot be dragged or "
                                        "knocked over."),
                                    { N_ ("Let It Move") },
                                    .title = N_ ("Loose, but animated") },
  [HBX_RULE_MOVING_ON_PASSIVE_LAYER] = { "moving-on-passive-layer",
                                         N_ ("This layer is not meant to rest on anything, so the "
                                             "object may fall through the floor, and the player "
                                             "may be unable to pick it up."),
                                         { N_ ("Use the Clutter Layer") },
                                         .title = N_ ("Moves on a passive layer") },
  [HBX_RULE_MOVING_WITHOUT_COLLISION] = { "moving-without-collision",
                                          N_ ("With its collision off, the object falls through "
                                              "the floor and cannot be picked up."),
                                          { N_ ("Clear No Collision") },
                                          .title = N_ ("Moves, with No collision") },
  [HBX_RULE_UNUSABLE_SETTING] = { "unusable-setting",
                                  N_ ("With this value the object may hang in the air, never turn, "
                                      "or fly off. Exporters leave such values in bodies that were "
                                      "not meant to move."),
                                  { N_ ("Use the Usual Value") },
                                  .title = N_ ("Unusable physics setting") },
  [HBX_RULE_NO_CONTACT_RESPONSE] = { "no-contact-response",
                                     N_ ("Only a simple contact holds a body up, so this object "
                                         "may fall through the floor."),
                                     { N_ ("Use Simple Contact") },
                                     .title = N_ ("No contact response") },
  [HBX_RULE_CENTRE_OUTSIDE_SHAPE] = { "centre-outside-shape",
                                      N_ ("The body balances on a point far from its shape, so it "
                                          "tips over, rolls or swings as if on a stick."),
                                      { N_ ("Compute the Centre") },
                                      .title = N_ ("Centre of mass astray") },
  [HBX_RULE_BSX_LACKS_DYNAMIC] = { "bsx-lacks-dynamic",
                                   N_ ("Nearly every mesh with a loose object has this bit in its "
                                       "BSXFlags. Without it, the object may not fall or be "
                                       "dragged."),
                                   { N_ ("Set Loose Object Bit") },
                                   .title = N_ ("BSXFlags lack Dynamic") },
  [HBX_RULE_BSX_WITHOUT_COLLISION] = { "bsx-without-collision",
                                       N_ ("The BSXFlags promise collision that the mesh lacks, so "
                                           "the player walks through it. If its collision was "
                                           "lost, make one with NifSkope’s Havok > Create Convex "
                                           "Shape."),
                                       { N_ ("Clear Collision Bit") },
                                       .title = N_ ("BSXFlags claim collision") },
  [HBX_RULE_ANIMATED_WITHOUT_FLAGS] = { "animated-without-flags",
                                        N_ ("Most animated bodies have these flags in their "
                                            "collision object. Without them the collision may stay "
                                            "behind, as with a door that opens but still blocks "
                                            "the way."),
                                        { N_ ("Set the Usual Flags") },
                                        .title = N_ ("Animated, without its flags") },
  [HBX_RULE_OBJECT_WITHOUT_TARGET] = { "object-without-target",
                                       N_ ("The collision object does not point at the node that "
                                           "holds it. The collision may then be missing or part "
                                           "from what is seen, or the game may crash."),
                                       { N_ ("Point It at Its Node") },
                                       .title = N_ ("Collision has no node") },
  [HBX_RULE_RAGDOLL_WITHOUT_PARTS] = { "ragdoll-without-parts",
                                       N_ ("With every part 0, the filter does not say which limb "
                                           "was hit, and limbs may collide with each other "
                                           "wrongly. Some of Skyrim's animals are made so."),
                                       { N_ ("Set Parts from Bone Names") },
                                       .title = N_ ("Ragdoll without parts") },
  [HBX_RULE_FIXED_LIMB] = { "fixed-limb",
                            N_ ("A fixed limb stays behind when the actor moves, and pins the "
                                "corpse in the air."),
                            { N_ ("Make It Animated") },
                            .title = N_ ("Limb is fixed") },
  [HBX_RULE_LIMB_WITHOUT_MASS] = { "limb-without-mass",
                                   N_ ("When the actor dies, a limb without mass cannot fall, and "
                                       "the corpse hangs from it or stretches. Give it a mass like "
                                       "its neighbours'."),
                                   .why_no_fix = N_ ("the mesh does not say what the limb weighs"),
                                   .title = N_ ("Limb has no mass") },
  [HBX_RULE_LIMB_WITHOUT_INERTIA] = { "limb-without-inertia",
                                      N_ ("When the actor dies, a limb without inertia cannot "
                                          "turn, and the corpse may twitch or stay stiff."),
                                      { N_ ("Compute Inertia") },
                                      .title = N_ ("Limb has no inertia") },
  [HBX_RULE_LIMB_ON_OTHER_LAYER] = { "limb-on-other-layer",
                                     N_ ("This limb collides with other things than the rest of "
                                         "the ragdoll. It may not count as hit, or may push its "
                                         "own actor."),
                                     { N_ ("Use the Biped Layer") },
                                     .title = N_ ("Limb on another layer") },
  [HBX_RULE_COLLISION_FAR_FROM_MESH] = { "collision-far-from-mesh",
                                         N_ ("The player walks through what is seen, and bumps "
                                             "into nothing somewhere else. Frame All shows both. "
                                             "Move it in NifSkope, or make a shape with NifSkope’s "
                                             "Havok > Create Convex Shape."),
                                         .why_no_fix =
                                             N_ ("either the collision or the visible mesh may be "
                                                 "the one that is out of place"),
                                         .title = N_ ("Collision far from the mesh") },
  [HBX_RULE_STRIPS_IN_SKYRIM] = { "strips-in-skyrim",
                                  N_ ("This kind of shape is from the earlier games, and one "
                                      "report says that it crashes Skyrim. Replace it with "
                                      "NifSkope’s Havok > Create Convex Shape."),
                                  .why_no_fix = N_ ("it needs a new shape, from NifSkope’s Havok > "
                                                    "Create Convex Shape"),
                                  .title = N_ ("NiTriStrips in Skyrim") },
  [HBX_RULE_UNCONVERTED_BODY] = { "unconverted-body",
                                  N_ ("Fallout 4’s own meshes keep their bodies in a Havok "
                                      "packfile. "
                                      "A mesh like this one is usually the input for Bethesda’s "
                                      "converter, Elric, and not its result."),
                                  .why_no_fix = N_ ("Hitbox does not build Havok packfiles"),
                                  .title = N_ ("Body is not converted") },
  [HBX_RULE_UNKNOWN_PARTITION] = { "unknown-partition",
                                   N_ ("A partition’s number ties its triangles to a body part, "
                                       "and Fallout 3 and New Vegas have none of this number. "
                                       "Skyrim’s armour slots "
                                       "are left over in ported meshes."),
                                   .why_no_fix = NO_PARTITION_FIX,
                                   .title = N_ ("Unknown partition") },
  [HBX_RULE_PARTITION_VISIBILITY] = { "partition-visibility",
                                      N_ ("In working meshes the caps, which are the wounds of a "
                                          "cut, are hidden and all else is visible."),
                                      .why_no_fix = NO_PARTITION_FIX,
                                      .title = N_ ("Partition wrongly shown or hidden") },
  [HBX_RULE_PARTITION_START_FLAG] = { "partition-start-flag",
                                      N_ ("In working meshes the first partition of each shape has "
                                          "the flag 0x100, Start Net Boneset."),
                                      .why_no_fix = NO_PARTITION_FIX,
                                      .title = N_ ("First partition lacks its flag") },
  [HBX_RULE_PARTITION_WITHOUT_WEIGHT] = { "partition-without-weight",
                                          N_ ("These triangles move with one limb but are marked "
                                              "as another, so they may vanish when the wrong limb "
                                              "is cut off. A mirrored copy keeps the number of its "
                                              "original."),
                                          .why_no_fix = NO_PARTITION_FIX,
                                          .title = N_ ("Partition of another limb") },
};

const char *
hbx_rule_get_name (HbxRule rule)
{
  return rules[rule].name;
}

const char *
hbx_rule_get_title (HbxRule rule)
{
  return _ (rules[rule].title);
}

const char *
hbx_rule_get_explanation (HbxRule rule)
{
  return _ (rules[rule].explanation);
}

gboolean
hbx_rule_parse (const char *name, HbxRule *rule, GError **error)
{
  const char *names[HBX_N_RULES];

  for (HbxRule i = 0; i < HBX_N_RULES; i++) {
    names[i] = rules[i].name;
    if (g_ascii_strcasecmp (name, names[i]) == 0) {
      *rule = i;
      return TRUE;
    }
  }
  return hbx_parse_fail_unknown (error, name, names, HBX_N_RULES);
}

const char *
hbx_rule_get_fix_label (HbxRule rule, HbxFix fix)
{
  return rules[rule].fixes[fix] != NULL ? _ (rules[rule].fixes[fix]) : NULL;
}

gboolean
hbx_rule_has_fix (HbxRule rule, GError **error)
{
  const char *why = rules[rule].why_no_fix;

  return rules[rule].fixes[HBX_FIX_FIRST] != NULL ||
         hbx_fail (error, HBX_ERROR_VALUE, _ ("%s has no safe fix: %s"), rules[rule].name,
                   why != NULL ? _ (why) : _ ("only the rules for meshes have fixes"));
}

const char *
hbx_severity_get_name (HbxSeverity severity)
{
  static const char *const names[] = { N_ ("error"), N_ ("warning"), N_ ("note"),
                                       N_ ("not checked") };

  return names[severity];
}

void
hbx_finding_copy (HbxFinding *self, const HbxFinding *from)
{
  *self = *from;
  self->message = g_strdup (from->message);
  for (HbxFix fix = 0; fix < HBX_N_FIXES; fix++)
    self->winners[fix] = g_strdup (from->winners[fix]);
}

void
hbx_finding_clear (HbxFinding *self)
{
  g_free (self->message);
  for (HbxFix fix = 0; fix < HBX_N_FIXES; fix++)
    g_free (self->winners[fix]);
}

char *
hbx_finding_dup_fix_label (const HbxFinding *self, HbxFix fix)
{
  if (!self->fixable)
    return NULL;
  /* Translators: %s is a value, such as "4 Clutter". */
  return self->winners[fix] != NULL ? g_strdup_printf (_ ("Use %s"), self->winners[fix])
                                    : g_strdup (hbx_rule_get_fix_label (self->rule, fix));
}

GArray *
hbx_findings_new (void)
{
  return hbx_array_new (sizeof (HbxFinding), (GDestroyNotify) hbx_finding_clear);
}

GArray *
hbx_findings_copy (const GArray *findings)
{
  GArray *copy = g_array_set_size (hbx_findings_new (), findings->len);

  for (guint i = 0; i < findings->len; i++)
    hbx_finding_copy (&g_array_index (copy, HbxFinding, i),
                      &g_array_index (findings, HbxFinding, i));
  return copy;
}

HbxFinding *
hbx_findings_add (GArray *findings, HbxRule rule, HbxSeverity severity, const char *format, ...)
{
  HbxFinding finding = {
    rule, severity, .record = -1, .part = -1, .body = G_MAXUINT32, .block = G_MAXUINT32, .index = -1
  };
  va_list args;

  va_start (args, format);
  finding.message = g_strdup_vprintf (format, args);
  va_end (args);
  g_array_append_val (findings, finding);
  return &g_array_index (findings, HbxFinding, findings->len - 1);
}

static void
append_finding (GString *out, const HbxFinding *finding)
{
  hbx_json_begin_object (out, NULL);
  hbx_json_add_string (out, "rule", hbx_rule_get_name (finding->rule));
  if (finding->severity != HBX_SEVERITY_UNCHECKED)
    hbx_json_add_string (out, "severity", hbx_severity_get_name (finding->severity));
  hbx_json_add_string (out, "message", finding->message);
  if (finding->plugin != NULL)
    hbx_json_add_string (out, "plugin", finding->plugin);
  if (finding->id != NULL)
    hbx_json_add_string (out, "id", finding->id);
  if (finding->record >= 0) {
    g_autofree char *form_id = g_strdup_printf ("%08X", finding->form_id);

    hbx_json_add_string (out, "form_id", form_id);
    if (finding->part >= 0)
      hbx_json_add_integer (out, "part", finding->part);
    else
      hbx_json_add_string (out, "part", NULL);
  }
  if (finding->rule >= HBX_FIRST_MESH_RULE) {
    if (finding->body != G_MAXUINT32)
      hbx_json_add_integer (out, "body", finding->body);
    else
      hbx_json_add_string (out, "body", NULL);
    if (finding->block != G_MAXUINT32)
      hbx_json_add_integer (out, "block", finding->block);
    if (finding->index >= 0)
      hbx_json_add_integer (out, "index", finding->index);
    hbx_json_add_boolean (out, "fixable", finding->fixable);
  }
  if (finding->field != NULL)
    hbx_json_add_string (out, "field", finding->field);
  hbx_json_end_object (out);
}

void
hbx_findings_append_json (GString *out, const GArray *findings)
{
  for (int unchecked = 0; unchecked <= 1; unchecked++) {
    hbx_json_begin_array (out, unchecked ? "not_checked" : "findings");
    for (guint i = 0; i < findings->len; i++)
      if ((g_array_index (findings, HbxFinding, i).severity == HBX_SEVERITY_UNCHECKED) == unchecked)
        append_finding (out, &g_array_index (findings, HbxFinding, i));
    hbx_json_end_array (out);
  }
}
