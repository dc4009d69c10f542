#include "hbx-problems-pane.h"

#include <glib/gi18n.h>

#include "hbx-object.h"
#include "hbx-rows.h"
#include "hbx-template.h"
#include "hbx-widget.h"

G_DEFINE_FINAL_TYPE (HbxProblem, hbx_problem, G_TYPE_OBJECT)

HbxProblem *
hbx_problem_new (const HbxFinding *finding, const char *place)
{
  HbxProblem *self = g_object_new (HBX_TYPE_PROBLEM, NULL);

  hbx_finding_copy (&self->finding, finding);
  self->text = place != NULL ? g_strconcat (place, ": ", finding->message, NULL)
                             : g_strdup (finding->message);
  return self;
}

static gboolean
hbx_problem_equal (HbxProblem *a, HbxProblem *b)
{
  return a->finding.severity == b->finding.severity && a->finding.record == b->finding.record &&
         a->finding.part == b->finding.part && a->finding.block == b->finding.block &&
         a->finding.index == b->finding.index && a->finding.fixable == b->finding.fixable &&
         g_strcmp0 (a->finding.winners[0], b->finding.winners[0]) == 0 &&
         g_str_equal (a->text, b->text);
}

static void
hbx_problem_finalize (GObject *object)
{
  hbx_finding_clear (&HBX_PROBLEM (object)->finding);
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

/* One finding in the Problems pane. Its buttons activate "problems.fix" (position, HbxFix). */

#define HBX_TYPE_PROBLEM_ROW (hbx_problem_row_get_type ())
G_DECLARE_FINAL_TYPE (HbxProblemRow, hbx_problem_row, HBX, PROBLEM_ROW, GtkBox)

struct _HbxProblemRow {
  GtkBox parent_instance;

  GtkListItem *item; /* which owns the row */
  GtkImage *icon;
  GtkLabel *severity;
  GtkLabel *text;
  GtkLabel *rule;
  GtkButton *first_fix;
  GtkButton *second_fix;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxProblemRow, hbx_problem_row, GTK_TYPE_BOX)

static void
show_fix (GtkButton *button, const HbxFinding *finding, HbxFix fix)
{
  g_autofree char *label = hbx_finding_dup_fix_label (finding, fix);

  gtk_widget_set_visible (GTK_WIDGET (button), label != NULL);
  if (label != NULL)
    gtk_button_set_label (button, label);
}

/* Shows the HbxProblem of @item, whose child the row is. */
static void
hbx_problem_row_show (HbxProblemRow *self, GtkListItem *item)
{
  HbxProblem *problem = gtk_list_item_get_item (item);
  const HbxFinding *finding = &HBX_PROBLEM (problem)->finding;

  self->item = item;
  hbx_image_set_severity (self->icon, finding->severity);
  gtk_label_set_text (self->severity, _ (hbx_severity_get_name (finding->severity)));
  hbx_label_set_line (self->text, problem->text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->text), problem->text);
  gtk_label_set_text (self->rule, hbx_rule_get_name (finding->rule));
  show_fix (self->first_fix, finding, HBX_FIX_FIRST);
  show_fix (self->second_fix, finding, HBX_FIX_SECOND);
}

static void
fix_clicked_cb (HbxProblemRow *self, GtkButton *button)
{
  g_autoptr (HbxProblemRow) kept = g_object_ref (self); /* the fix removes the row */

  gtk_widget_activate_action (GTK_WIDGET (kept), "problems.fix", "(uu)",
                              gtk_list_item_get_position (self->item),
                              button == self->first_fix ? HBX_FIX_FIRST : HBX_FIX_SECOND);
}

static void
hbx_problem_row_class_init (HbxProblemRowClass *klass)
{
  HBX_TEMPLATE (klass, "hbx-problem-row.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxProblemRow, icon, severity, text, rule, first_fix, second_fix);
  HBX_TEMPLATE_CALLBACKS (klass, fix_clicked_cb);
}

#define N_SEVERITIES (HBX_SEVERITY_UNCHECKED + 1)

struct _HbxProblemsPane {
  GtkBox parent_instance;

  GListStore *problems;
  GtkSingleSelection *selection;
  GtkToggleButton *toggle;
  GtkImage *arrow;
  GtkImage *worst;
  GtkLabel *summary;
  GMenu *fixes;
  GtkMenuButton *fix_all;
  GtkWidget *details;
  GtkWidget *findings;
  GtkLabel *explanation;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxProblemsPane, hbx_problems_pane, GTK_TYPE_BOX)

static guint activated_signal, fix_signal;

static HbxSeverity
get_severity (gpointer problem)
{
  return HBX_PROBLEM (problem)->finding.severity;
}

static void
show_summary (HbxProblemsPane *self, GPtrArray *problems, gboolean complete)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *name = NULL;
  guint n[N_SEVERITIES] = { 0 };

  for (guint i = 0; i < problems->len; i++)
    n[get_severity (problems->pdata[i])]++;
  for (HbxSeverity severity = 0; severity < N_SEVERITIES; severity++) {
    guint count = n[severity];

    if (count == 0)
      continue;
    g_string_append (text, text->len > 0 ? ", " : "");
    g_string_append_printf (
        text,
        severity == HBX_SEVERITY_ERROR     ? ngettext ("%u error", "%u errors", count)
        : severity == HBX_SEVERITY_WARNING ? ngettext ("%u warning", "%u warnings", count)
        : severity == HBX_SEVERITY_NOTE    ? ngettext ("%u note", "%u notes", count)
                                           : ngettext ("%u not checked", "%u not checked", count),
        count);
  }
  if (text->len == 0)
    g_string_assign (text, complete ? _ ("none found") : _ ("checking…"));
  gtk_label_set_text (self->summary, text->str);
  hbx_image_set_severity (self->worst,
                          problems->len > 0 ? get_severity (problems->pdata[0]) : N_SEVERITIES);
  gtk_widget_set_visible (GTK_WIDGET (self->worst), complete || problems->len > 0);
  name = g_strdup_printf (_ ("Problems: %s"), text->str);
  hbx_widget_set_accessible_name (self->toggle, name);
}

/* A section for each rule that has something to fix. */
static void
show_fixes (HbxProblemsPane *self, GPtrArray *problems)
{
  guint n[HBX_N_RULES] = { 0 };

  for (guint i = 0; i < problems->len; i++) {
    const HbxFinding *finding = &HBX_PROBLEM (problems->pdata[i])->finding;

    n[finding->rule] += finding->fixable;
  }
  g_menu_remove_all (self->fixes);
  for (HbxRule rule = 0; rule < HBX_N_RULES; rule++) {
    g_autoptr (GMenu) section = NULL;
    g_autofree char *heading = NULL;

    if (n[rule] == 0)
      continue;
    section = g_menu_new ();
    for (HbxFix fix = 0; fix < HBX_N_FIXES && hbx_rule_get_fix_label (rule, fix) != NULL; fix++) {
      g_autoptr (GMenuItem) item = g_menu_item_new (hbx_rule_get_fix_label (rule, fix), NULL);

      g_menu_item_set_action_and_target (item, "problems.fix-all", "(uu)", rule, fix);
      g_menu_append_item (section, item);
    }
    heading = g_strdup_printf ("%s (%u)", hbx_rule_get_title (rule), n[rule]);
    g_menu_append_section (self->fixes, heading, G_MENU_MODEL (section));
  }
  gtk_widget_set_visible (GTK_WIDGET (self->fix_all),
                          g_menu_model_get_n_items (G_MENU_MODEL (self->fixes)) > 0);
}

static void
update_details (HbxProblemsPane *self)
{
  HbxProblem *problem = gtk_single_selection_get_selected_item (self->selection);
  gboolean open = gtk_toggle_button_get_active (self->toggle);

  gtk_image_set_from_icon_name (self->arrow, open ? "pan-down-symbolic" : "pan-end-symbolic");
  gtk_widget_set_visible (self->details, open && problem != NULL);
  if (problem != NULL)
    gtk_label_set_text (self->explanation,
                        hbx_rule_get_explanation (HBX_PROBLEM (problem)->finding.rule));
}

static int
compare_problems (gconstpointer a, gconstpointer b)
{
  return (int) get_severity (*(gpointer *) a) - (int) get_severity (*(gpointer *) b);
}

void
hbx_problems_pane_show (HbxProblemsPane *self, GPtrArray *problems, gboolean complete)
{
  g_ptr_array_sort (problems, compare_problems);
  hbx_list_replace (self->problems, problems, (GEqualFunc) hbx_problem_equal);
  show_summary (self, problems, complete);
  show_fixes (self, problems);
  update_details (self);
}

void
hbx_problems_pane_reveal (HbxProblemsPane *self, guint32 body)
{
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->problems)); i++) {
    if (HBX_PROBLEM (hbx_list_peek (self->problems, i))->finding.body == body) {
      gtk_single_selection_set_selected (self->selection, i);
      gtk_toggle_button_set_active (self->toggle, TRUE);
      hbx_rows_scroll_to (self->findings, i);
      return;
    }
  }
}

static void
setup_row_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (HBX_TYPE_PROBLEM_ROW, NULL));
}

static void
bind_row_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  hbx_problem_row_show (HBX_PROBLEM_ROW (gtk_list_item_get_child (item)), item);
}

static void
take_focus (HbxProblemsPane *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->toggle));
  /* The finding itself, and not the first of its buttons, where Return would edit. */
  if (gtk_widget_get_visible (self->details) &&
      gtk_widget_child_focus (self->findings, GTK_DIR_TAB_FORWARD) &&
      gtk_widget_get_focus_child (self->findings) != NULL)
    gtk_widget_grab_focus (gtk_widget_get_focus_child (self->findings));
  gtk_window_set_focus_visible (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), TRUE);
}

static void
open_cb (GtkWidget *widget, const char *name, GVariant *parameter)
{
  gtk_toggle_button_set_active (HBX_PROBLEMS_PANE (widget)->toggle, TRUE);
  take_focus (HBX_PROBLEMS_PANE (widget));
}

/* The button that asked may go with its finding, and the focus must not go with it. */
static void
ask_for_fix (HbxProblemsPane *self, HbxRule rule, HbxFix fix, const HbxFinding *finding)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->toggle));
  g_signal_emit (self, fix_signal, 0, rule, fix, finding);
  take_focus (self);
}

static void
fix_cb (GtkWidget *widget, const char *name, GVariant *parameter)
{
  HbxProblemsPane *self = HBX_PROBLEMS_PANE (widget);
  g_autoptr (HbxProblem) problem = NULL;
  guint position, fix;

  g_variant_get (parameter, "(uu)", &position, &fix);
  problem = g_list_model_get_item (G_LIST_MODEL (self->problems), position);
  if (problem != NULL)
    ask_for_fix (self, HBX_PROBLEM (problem)->finding.rule, fix, &HBX_PROBLEM (problem)->finding);
}

static void
fix_all_cb (GtkWidget *widget, const char *name, GVariant *parameter)
{
  guint rule, fix;

  g_variant_get (parameter, "(uu)", &rule, &fix);
  gtk_menu_button_popdown (HBX_PROBLEMS_PANE (widget)->fix_all);
  ask_for_fix (HBX_PROBLEMS_PANE (widget), rule, fix, NULL);
}

static void
activate_cb (HbxProblemsPane *self, guint position)
{
  g_autoptr (HbxProblem) problem = g_list_model_get_item (G_LIST_MODEL (self->problems), position);

  g_signal_emit (self, activated_signal, 0, &HBX_PROBLEM (problem)->finding);
}

static void
hbx_problems_pane_dispose (GObject *object)
{
  HbxProblemsPane *self = HBX_PROBLEMS_PANE (object);

  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_PROBLEMS_PANE);
  G_OBJECT_CLASS (hbx_problems_pane_parent_class)->dispose (object);
}

static void
hbx_problems_pane_class_init (HbxProblemsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hbx_problems_pane_dispose;
  activated_signal = HBX_SIGNAL (klass, "activated", G_TYPE_POINTER);
  fix_signal = HBX_SIGNAL (klass, "fix", G_TYPE_UINT, G_TYPE_UINT, G_TYPE_POINTER);
  gtk_widget_class_install_action (widget_class, "problems.open", NULL, open_cb);
  gtk_widget_class_install_action (widget_class, "problems.fix", "(uu)", fix_cb);
  gtk_widget_class_install_action (widget_class, "problems.fix-all", "(uu)", fix_all_cb);
  gtk_widget_class_set_css_name (widget_class, "problemspane");
  HBX_TEMPLATE (klass, "hbx-problems-pane.ui", HBX_TYPE_PROBLEM);
  HBX_TEMPLATE_CHILDREN (klass, HbxProblemsPane, problems, selection, toggle, arrow, worst, summary,
                         details, findings, fixes, fix_all, explanation);
  HBX_TEMPLATE_CALLBACKS (klass, update_details, setup_row_cb, bind_row_cb, activate_cb);
}
