#include "hbx-finding.h"

#include "hbx-error.h"
#include "hbx-json-writer.h"
#include "hbx-ownership.h"
#include "hbx-parse.h"

static const struct {
  const char *name;
  const char *explanation;
  const char *fixes[HBX_N_FIXES];
  const char *why_no_fix; /* of a mesh rule */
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
  [HBX_RULE_COPIES_DIFFER] = { "copies-differ",
                               N_ ("A body stores its filter twice, and it is not known which one "
                                   "the game obeys. Keep the one that was meant."),
                               { N_ ("Keep First"), N_ ("Keep Second") } },
  [HBX_RULE_UNKNOWN_LAYER] = { "unknown-layer",
                               N_ ("The game has no layer of this number, as often in a ported "
                                   "mesh. Choose one from the list, or check that the right game "
                                   "is chosen."),
                               .why_no_fix = N_ ("the number does not say which layer was meant") },
  [HBX_RULE_LINK_ON_BIPED] = { "link-on-biped",
                               N_ ("Link makes the part a position in a chain, but on a biped "
                                   "layer the part names a limb."),
                               { N_ ("Clear Link") } },
  [HBX_RULE_PART_CONTRADICTS_BONE] = { "part-contradicts-bone",
                                       N_ ("The biped part says which limb was hit, and this bone "
                                           "is named for another. A body copied from another bone "
                                           "keeps that bone's part."),
                                       { N_ ("Use Bone's Part") } },
  [HBX_RULE_LAYER_CONTRADICTS_MOTION] = { "layer-contradicts-motion",
                                          N_ ("The layer decides what a body collides with, and "
                                              "its motion whether it moves. A preset sets the two "
                                              "together."),
                                          .why_no_fix =
                                              N_ ("either the layer or the motion may be the one "
                                                  "that was meant; a preset sets both") },
  [HBX_RULE_MOVING_WITHOUT_MASS] = { "moving-without-mass",
                                     N_ ("Physics cannot move a body that has no mass. Give it one "
                                         "with a moving preset, or make it static."),
                                     .why_no_fix = N_ ("the mesh does not say what the object "
                                                       "weighs; a moving preset takes a mass") },
  [HBX_RULE_MOVING_WITHOUT_INERTIA] = { "moving-without-inertia",
                                        N_ ("A moving body needs a positive inertia tensor to turn "
                                            "and tumble. One can be computed from its mass and a "
                                            "shape that is no triangle mesh."),
                                        { N_ ("Compute Inertia") } },
  [HBX_RULE_BSX_LACKS_COLLISION] = { "bsx-lacks-collision",
                                     N_ ("Bit 1 of the root's BSXFlags tells the game that the "
                                         "mesh has collision."),
                                     { N_ ("Set Collision Bit") } },
  [HBX_RULE_ZERO_SHAPE_SCALE] = { "zero-shape-scale",
                                  N_ ("At scale 0 a shape has no size, and nothing can hit it. The "
                                      "usual scale is 1."),
                                  { N_ ("Restore Scale") } },
  [HBX_RULE_SHAPE_LAYER_DIFFERS] = { "shape-layer-differs",
                                     N_ ("A piece of a shape may have a layer of its own, as "
                                         "stairs do. It may also have been left behind when its "
                                         "body's layer was changed."),
                                     .why_no_fix =
                                         N_ ("a piece is often on another layer on purpose") },
};

const char *
hbx_rule_get_name (HbxRule rule)
{
  return rules[rule].name;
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
                   why != NULL ? _ (why) : _ ("the plugin does not say which value was meant"));
}

const char *
hbx_severity_get_name (HbxSeverity severity)
{
  static const char *const names[] = { N_ ("error"), N_ ("warning"), N_ ("note"),
                                       N_ ("not checked") };

  return names[severity];
}

static void
clear_finding (gpointer data)
{
  g_free (((HbxFinding *) data)->message);
}

GArray *
hbx_findings_new (void)
{
  return hbx_array_new (sizeof (HbxFinding), clear_finding);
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
  if (finding->record >= 0) {
    g_autofree char *form_id = g_strdup_printf ("%08X", finding->form_id);

    hbx_json_add_string (out, "form_id", form_id);
    if (finding->part >= 0)
      hbx_json_add_integer (out, "part", finding->part);
    else
      hbx_json_add_string (out, "part", NULL);
  }
  if (finding->body != G_MAXUINT32) {
    hbx_json_add_integer (out, "body", finding->body);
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
