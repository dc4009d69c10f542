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
  HBX_RULE_FOREIGN_SUBRECORD,
  HBX_RULE_FORM_ID_OUT_OF_RANGE,

  HBX_RULE_EMPTY_NODE,
  HBX_RULE_MISSING_LIMB_MODEL,
  HBX_RULE_NEGATIVE_DAMAGE,
  HBX_RULE_UNUSED_RECORD,
  HBX_RULE_PARTITION_WITHOUT_PART,
  HBX_RULE_CAP_WITHOUT_SEVERABLE,
  HBX_RULE_SEVERABLE_WITHOUT_CAPS,
  HBX_RULE_UNPAIRED_CAP,
  HBX_RULE_MISSING_MASTER, /* from here on: game setups */
  HBX_RULE_INACTIVE_MASTER,
  HBX_RULE_LATE_MASTER,
  HBX_RULE_MISSING_PLUGIN,
  HBX_RULE_UNREADABLE_PLUGIN,
  HBX_RULE_UNREADABLE_LIST,
  HBX_RULE_TOO_MANY_PLUGINS,
  HBX_RULE_UNCERTAIN_ORDER,
  HBX_RULE_LOOSE_FILES_OFF,
  HBX_RULE_PATCH_NOT_LAST,
  HBX_RULE_CONFLICT,
  HBX_RULE_IDENTICAL_TO_MASTER,

  HBX_RULE_COPIES_DIFFER, /* from here on: meshes */
  HBX_RULE_UNKNOWN_LAYER,
  HBX_RULE_LINK_ON_BIPED,
  HBX_RULE_PART_CONTRADICTS_BONE,
  HBX_RULE_LAYER_CONTRADICTS_MOTION,
  HBX_RULE_MOVING_WITHOUT_MASS,
  HBX_RULE_MOVING_WITHOUT_INERTIA,
  HBX_RULE_BSX_LACKS_COLLISION,
  HBX_RULE_ZERO_SHAPE_SCALE,
  HBX_RULE_SHAPE_LAYER_DIFFERS,
  HBX_RULE_MISSING_SHAPE,
  HBX_RULE_MOVING_TRIANGLE_MESH,
  HBX_RULE_QUALITY_CONTRADICTS_MOTION,
  HBX_RULE_LOOSE_BUT_ANIMATED,
  HBX_RULE_MOVING_ON_PASSIVE_LAYER,
  HBX_RULE_MOVING_WITHOUT_COLLISION,
  HBX_RULE_UNUSABLE_SETTING,
  HBX_RULE_NO_CONTACT_RESPONSE,
  HBX_RULE_CENTRE_OUTSIDE_SHAPE,
  HBX_RULE_BSX_LACKS_DYNAMIC,
  HBX_RULE_BSX_WITHOUT_COLLISION,
  HBX_RULE_ANIMATED_WITHOUT_FLAGS,
  HBX_RULE_OBJECT_WITHOUT_TARGET,
  HBX_RULE_RAGDOLL_WITHOUT_PARTS,
  HBX_RULE_FIXED_LIMB,
  HBX_RULE_LIMB_WITHOUT_MASS,
  HBX_RULE_LIMB_WITHOUT_INERTIA,
  HBX_RULE_LIMB_ON_OTHER_LAYER,
  HBX_RULE_COLLISION_FAR_FROM_MESH,
  HBX_RULE_STRIPS_IN_SKYRIM,
  HBX_RULE_UNCONVERTED_BODY,
  HBX_RULE_UNKNOWN_PARTITION, /* These four are also found in the bodies of a record's users. */
  HBX_RULE_PARTITION_VISIBILITY,
  HBX_RULE_PARTITION_START_FLAG,
  HBX_RULE_PARTITION_WITHOUT_WEIGHT,
  HBX_N_RULES,
} HbxRule;

#define HBX_FIRST_MESH_RULE HBX_RULE_COPIES_DIFFER

/* Which of a rule's fixes. Only copies-differ has a second: the body's second filter wins. */
typedef enum {
  HBX_FIX_FIRST,
  HBX_FIX_SECOND,
  HBX_N_FIXES,
} HbxFix;

/* A member that does not apply is -1 or NULL. */
typedef struct {
  HbxRule rule;
  HbxSeverity severity;
  char *message; /* translated */

  const char *plugin; /* in a game setup, the one that it is about; interned */
  const char *id;     /* there, the record, as "FalloutNV.esm:00001D"; interned */

  int record; /* an index into the plugin's records */
  guint32 form_id;
  int part;
  const char *field; /* a key */

  guint32 body;     /* a block of the mesh; -1 is HBX_NO_BLOCK */
  guint32 block;    /* what is at fault where that is not the body: a shape, or the BSXFlags */
  int index;        /* which of that block's filters */
  gboolean fixable; /* whether the rule's fixes can mend this one */
  char *winners[HBX_N_FIXES]; /* the value that each fix would write, in words */
} HbxFinding;

void hbx_finding_copy (HbxFinding *self, const HbxFinding *from);
void hbx_finding_clear (HbxFinding *self);
/* What a fix would do to this one, for a button: "Use 4 Clutter". NULL if there is no such fix. */
char *hbx_finding_dup_fix_label (const HbxFinding *self, HbxFix fix);

/* The name that scripts use: "zero-scale". */
const char *hbx_rule_get_name (HbxRule rule);
/* What a mesh rule finds, in a few translated words: "Limb has no mass". */
const char *hbx_rule_get_title (HbxRule rule);
/* Why it matters and what to do, translated. */
const char *hbx_rule_get_explanation (HbxRule rule);
/* The rule called @name. An unknown name gets a suggestion. */
gboolean hbx_rule_parse (const char *name, HbxRule *rule, GError **error) G_GNUC_WARN_UNUSED_RESULT;
/* What a safe fix does, for a button: "Keep First". Translated. NULL if @rule has no such fix. */
const char *hbx_rule_get_fix_label (HbxRule rule, HbxFix fix);
/* Whether @rule has a safe fix. If not, @error (which may be NULL) says why. */
gboolean hbx_rule_has_fix (HbxRule rule, GError **error);
/* "error", "warning", "note" or "not checked". */
const char *hbx_severity_get_name (HbxSeverity severity);

/* An empty array of HbxFinding that owns the messages. */
GArray *hbx_findings_new (void);
GArray *hbx_findings_copy (const GArray *findings);
/* Adds one that is located nowhere yet. The pointer is good until the next is added. */
HbxFinding *hbx_findings_add (GArray *findings, HbxRule rule, HbxSeverity severity,
                              const char *format, ...) G_GNUC_PRINTF (4, 5);

/* Appends "findings" and "not_checked" to the object that is open in @out. */
void hbx_findings_append_json (GString *out, const GArray *findings);
