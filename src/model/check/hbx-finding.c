#include "hbx-finding.h"

#include <glib/gi18n.h>

#include "hbx-json-writer.h"

static const struct {
  const char *name;
  const char *explanation;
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
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (HbxFinding));

  g_array_set_clear_func (findings, clear_finding);
  return findings;
}

HbxFinding *
hbx_findings_add (GArray *findings, HbxRule rule, HbxSeverity severity, const char *format, ...)
{
  HbxFinding finding = { rule, severity, .record = -1, .part = -1 };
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
      hbx_json_add_number (out, "part", NULL);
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
