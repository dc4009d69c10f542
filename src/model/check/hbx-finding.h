/* The rules, and what they find. */
#pragma once

#include <glib.h>

typedef enum {
  HBX_SEVERITY_ERROR,     /* certainly cannot work */
  HBX_SEVERITY_WARNING,   /* probably a slip */
  HBX_SEVERITY_NOTE,      /* worth knowing */
  HBX_SEVERITY_UNCHECKED, /* no finding: a missing file kept the rule from looking */
} HbxSeverity;

typedef enum {
  HBX_RULE_NODE_NOT_IN_SKELETON,
  HBX_RULE_MISSING_SKELETON,
  HBX_RULE_BAD_REFERENCE,
  HBX_RULE_DUPLICATE_PART_TYPE,
  HBX_RULE_UNKNOWN_PART_TYPE,
  HBX_RULE_MISSING_SUBRECORD,
  HBX_RULE_ZERO_SCALE,
  HBX_RULE_CHANCE_OVER_100,
  HBX_N_RULES,
} HbxRule;

/* A member that does not apply is -1 or NULL. */
typedef struct {
  HbxRule rule;
  HbxSeverity severity;
  char *message; /* translated */

  int record; /* an index into the plugin's records */
  guint32 form_id;
  int part;
  const char *field; /* a key */
} HbxFinding;

/* The name that scripts use: "zero-scale". */
const char *hbx_rule_get_name (HbxRule rule);
/* Why it matters and what to do, translated. */
const char *hbx_rule_get_explanation (HbxRule rule);
/* "error", "warning", "note" or "not checked". */
const char *hbx_severity_get_name (HbxSeverity severity);

/* An empty array of HbxFinding that owns the messages. */
GArray *hbx_findings_new (void);
/* Adds one that is located nowhere yet. The pointer is good until the next is added. */
HbxFinding *hbx_findings_add (GArray *findings, HbxRule rule, HbxSeverity severity,
                              const char *format, ...) G_GNUC_PRINTF (4, 5);

/* Appends "findings" and "not_checked" to the object that is open in @out. */
void hbx_findings_append_json (GString *out, const GArray *findings);
