#include "hbx-problem-row.h"

#include "hbx-label.h"
#include "hbx-problem.h"

#include <glib/gi18n.h>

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

G_DEFINE_FINAL_TYPE (HbxProblemRow, hbx_problem_row, GTK_TYPE_BOX)

void
hbx_severity_show (GtkImage *image, HbxSeverity severity)
{
  static const char *const icons[] = { "dialog-error-symbolic", "dialog-warning-symbolic",
                                       "dialog-information-symbolic", "dialog-question-symbolic",
                                       "object-select-symbolic" };
  static const char *const styles[] = { "is-error", "is-warning", NULL, NULL, NULL };

  gtk_image_set_from_icon_name (image, icons[severity]);
  gtk_widget_set_css_classes (GTK_WIDGET (image), (const char *[]){ styles[severity], NULL });
}

static void
show_fix (GtkButton *button, const HbxFinding *finding, HbxFix fix)
{
  const char *label = finding->fixable ? hbx_rule_get_fix_label (finding->rule, fix) : NULL;

  gtk_widget_set_visible (GTK_WIDGET (button), label != NULL);
  if (label != NULL)
    gtk_button_set_label (button, label);
}

void
hbx_problem_row_show (HbxProblemRow *self, GtkListItem *item)
{
  HbxProblem *problem = gtk_list_item_get_item (item);
  const HbxFinding *finding = hbx_problem_get_finding (problem);

  self->item = item;
  hbx_severity_show (self->icon, finding->severity);
  gtk_label_set_text (self->severity, _ (hbx_severity_get_name (finding->severity)));
  hbx_label_set_line (self->text, hbx_problem_get_text (problem));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->text), hbx_problem_get_text (problem));
  gtk_label_set_text (self->rule, hbx_rule_get_name (finding->rule));
  show_fix (self->first_fix, finding, HBX_FIX_FIRST);
  show_fix (self->second_fix, finding, HBX_FIX_SECOND);
}

static void
fix_cb (HbxProblemRow *self, GtkButton *button)
{
  g_autoptr (HbxProblemRow) kept = g_object_ref (self); /* the fix removes the row */

  gtk_widget_activate_action (GTK_WIDGET (kept), "problems.fix", "(uu)",
                              gtk_list_item_get_position (self->item),
                              button == self->first_fix ? HBX_FIX_FIRST : HBX_FIX_SECOND);
}

static void
hbx_problem_row_class_init (HbxProblemRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-problem-row.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxProblemRow, icon);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemRow, severity);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemRow, text);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemRow, rule);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemRow, first_fix);
  gtk_widget_class_bind_template_child (widget_class, HbxProblemRow, second_fix);
  gtk_widget_class_bind_template_callback (widget_class, fix_cb);
}

static void
hbx_problem_row_init (HbxProblemRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
