/* A bar that counts a document's findings, and opens into their list, the worst first.
 *
 * The signal "activated" (const HbxFinding *) follows a click on one. The signal "fix" (HbxRule,
 * HbxFix, const HbxFinding *) asks for a fix of that finding, or with NULL of all the rule's; its
 * handler shows what is left. F8 opens the pane that is on the screen, and moves the focus there.
 */
#pragma once

#include "hbx-finding.h"

#include <gtk/gtk.h>

#define HBX_TYPE_PROBLEMS_PANE (hbx_problems_pane_get_type ())
G_DECLARE_FINAL_TYPE (HbxProblemsPane, hbx_problems_pane, HBX, PROBLEMS_PANE, GtkBox)

/* Sorts @problems (HbxProblem). @complete is FALSE while files that the rules need still load. */
void hbx_problems_pane_show (HbxProblemsPane *self, GPtrArray *problems, gboolean complete);

/* Opens the pane at the worst finding on the mesh's block @body, if there is one. */
void hbx_problems_pane_reveal (HbxProblemsPane *self, guint32 body);

/* A finding as a list's item, with its place in words. It never changes. */

#define HBX_TYPE_PROBLEM (hbx_problem_get_type ())
G_DECLARE_FINAL_TYPE (HbxProblem, hbx_problem, HBX, PROBLEM, GObject)

struct _HbxProblem {
  GObject parent_instance;
  HbxFinding finding;
  char *text; /* the place and the message */
};

/* @place may be NULL. */
HbxProblem *hbx_problem_new (const HbxFinding *finding, const char *place);
