/* A finding as a list's item, with its place in words. It never changes. */
#pragma once

#include <gio/gio.h>

#include "hbx-finding.h"

#define HBX_TYPE_PROBLEM (hbx_problem_get_type ())
G_DECLARE_FINAL_TYPE (HbxProblem, hbx_problem, HBX, PROBLEM, GObject)

/* @place may be NULL. */
HbxProblem *hbx_problem_new (const HbxFinding *finding, const char *place);

const HbxFinding *hbx_problem_get_finding (HbxProblem *self);
/* The place and the message. */
const char *hbx_problem_get_text (HbxProblem *self);
gboolean hbx_problem_equal (HbxProblem *a, HbxProblem *b);
