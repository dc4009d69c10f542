#include "hbx-problems-pane.h"

#include <glib/gi18n.h>

#include "hbx-problem-row.h"
#include "hbx-problem.h"
#include "hbx-rows.h"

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

G_DEFINE_FINAL_TYPE (HbxProblemsPane, hbx_problems_pane, GTK_TYPE_BOX)

static guint activated_signal, fix_signal;

static HbxSeverity
get_severity (gpointer problem)
{
  return hbx_problem_get_finding (problem)->severity;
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
  hbx_severity_show (self->worst,
                     problems->len > 0 ? get_severity (problems->pdata[0]) : N_SEVERITIES);
  gtk_widget_set_visible (GTK_WIDGET (self->worst), complete || problems->len > 0);
  name = g_strdup_printf (_ ("Problems: %s"), text->str);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->toggle), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
}

/* A section for each rule that has something to fix. */
static void
show_fixes (HbxProblemsPane *self, GPtrArray *problems)
{
  guint n[HBX_N_RULES] = { 0 };

  for (guint i = 0; i < problems->len; i++) {
    const HbxFinding *finding = hbx_problem_get_finding (problems->pdata[i]);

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
    heading = g_strdup_printf ("%s (%u)", hbx_rule_get_name (rule), n[rule]);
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
                        hbx_rule_get_explanation (hbx_problem_get_finding (problem)->rule));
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
  hbx_rows_replace (self->problems, problems, (GEqualFunc) hbx_problem_equal);
  show_summary (self, problems, complete);
  show_fixes (self, problems);
  update_details (self);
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
    ask_for_fix (self, hbx_problem_get_finding (problem)->rule, fix,
                 hbx_problem_get_finding (problem));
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

  g_signal_emit (self, activated_signal, 0, hbx_problem_get_finding (problem));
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
  activated_signal = g_signal_new ("activated", HBX_TYPE_PROBLEMS_PANE, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  fix_signal = g_signal_new ("fix", HBX_TYPE_PROBLEMS_PANE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                             G_TYPE_NONE, 3, G_TYPE_UINT, G_TYPE_UINT, G_TYPE_POINTER);
  gtk_widget_class_install_action (widget_class, "problems.open", NULL, open_cb);
  gtk_widget_class_install_action (widget_class, "problems.fix", "(uu)", fix_cb);
  gtk_widget_class_install_action (widget_class, "problems.fix-all", "(uu)", fix_all_cb);
  g_type_ensure (HBX_TYPE_PROBLEM);
  gtk_widget_class_set_css_name (widget_class, "problemspane");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-problems-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, problems);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, selection);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, toggle);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, arrow);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, worst);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, summary);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, details);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, findings);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, fixes);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, fix_all);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemsPane, explanation);
  gtk_widget_class_bind_template_callback (widget_class, update_details);
  gtk_widget_class_bind_template_callback (widget_class, setup_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
}

static void
hbx_problems_pane_init (HbxProblemsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
