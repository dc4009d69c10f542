#include "hbx-problem.h"

struct _HbxProblem {
  GObject parent_instance;

  HbxFinding finding;
  char *text;
};

G_DEFINE_FINAL_TYPE (HbxProblem, hbx_problem, G_TYPE_OBJECT)

HbxProblem *
hbx_problem_new (const HbxFinding *finding, const char *place)
{
  HbxProblem *self = g_object_new (HBX_TYPE_PROBLEM, NULL);

  self->finding = *finding;
  self->finding.message = g_strdup (finding->message);
  self->text = place != NULL ? g_strconcat (place, ": ", finding->message, NULL)
                             : g_strdup (finding->message);
  return self;
}

const HbxFinding *
hbx_problem_get_finding (HbxProblem *self)
{
  return &self->finding;
}

const char *
hbx_problem_get_text (HbxProblem *self)
{
  return self->text;
}

gboolean
hbx_problem_equal (HbxProblem *a, HbxProblem *b)
{
  return a->finding.severity == b->finding.severity && a->finding.record == b->finding.record &&
         a->finding.part == b->finding.part && a->finding.block == b->finding.block &&
         a->finding.index == b->finding.index && a->finding.fixable == b->finding.fixable &&
         g_str_equal (a->text, b->text);
}

static void
hbx_problem_finalize (GObject *object)
{
  g_free (HBX_PROBLEM (object)->finding.message);
  g_free (HBX_PROBLEM (object)->text);
  G_OBJECT_CLASS (hbx_problem_parent_class)->finalize (object);
}

static void
hbx_problem_class_init (HbxProblemClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_problem_finalize;
}

static void
hbx_problem_init (HbxProblem *self)
{
}
