#include "hbx-problems-pane.h"

#include <glib/gi18n.h>

#define N_SEVERITIES (HBX_SEVERITY_UNCHECKED + 1)

struct _HbxProblemsPane {
  GtkBox parent_instance;

  GListStore *problems;
  GtkSingleSelection *selection;
  GtkToggleButton *toggle;
  GtkImage *arrow;
  GtkImage *worst;
  GtkLabel *summary;
  GtkWidget *details;
  GtkLabel *explanation;
};

G_DEFINE_FINAL_TYPE (HbxProblemsPane, hbx_problems_pane, GTK_TYPE_BOX)

static guint activated_signal;

static HbxSeverity
get_severity (gpointer problem)
{
  return hbx_problem_get_finding (problem)->severity;
}

static void
show_severity (GtkImage *image, HbxSeverity severity)
{
  static const char *const icons[] = { "dialog-error-symbolic", "dialog-warning-symbolic",
                                       "dialog-information-symbolic", "dialog-question-symbolic",
                                       "object-select-symbolic" };
  static const char *const styles[] = { "is-error", "is-warning", NULL, NULL, NULL };

  gtk_image_set_from_icon_name (image, icons[severity]);
  gtk_widget_set_css_classes (GTK_WIDGET (image), (const char *[]){ styles[severity], NULL });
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
  show_severity (self->worst, problems->len > 0 ? get_severity (problems->pdata[0]) : N_SEVERITIES);
  gtk_widget_set_visible (GTK_WIDGET (self->worst), complete || problems->len > 0);
  name = g_strdup_printf (_ ("Problems: %s"), text->str);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->toggle), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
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

static gboolean
is_listed_at (HbxProblemsPane *self, guint position, HbxProblem *problem)
{
  g_autoptr (HbxProblem) listed = g_list_model_get_item (G_LIST_MODEL (self->problems), position);

  return hbx_problem_equal (listed, problem);
}

/* Rows that stay the same are kept, and with them the scroll position. */
void
hbx_problems_pane_show (HbxProblemsPane *self, GPtrArray *problems, gboolean complete)
{
  guint old_end = g_list_model_get_n_items (G_LIST_MODEL (self->problems));
  guint start = 0, end = problems->len;

  g_ptr_array_sort (problems, compare_problems);
  while (start < MIN (end, old_end) && is_listed_at (self, start, problems->pdata[start]))
    start++;
  while (start < MIN (end, old_end) && is_listed_at (self, old_end - 1, problems->pdata[end - 1])) {
    old_end--;
    end--;
  }
  if (start < MAX (end, old_end))
    g_list_store_splice (self->problems, start, old_end - start,
                         end > start ? problems->pdata + start : NULL, end - start);
  show_summary (self, problems, complete);
  update_details (self);
}

static void
setup_row_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  g_autoptr (GtkBuilder) row =
      gtk_builder_new_from_resource ("/dev/hitbox/Hitbox/hbx-problem-row.ui");

  gtk_list_item_set_child (item, GTK_WIDGET (gtk_builder_get_object (row, "row")));
}

static void
bind_row_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  HbxProblem *problem = gtk_list_item_get_item (item);
  const HbxFinding *finding = hbx_problem_get_finding (problem);
  GtkWidget *icon = gtk_widget_get_first_child (gtk_list_item_get_child (item));
  GtkWidget *severity = gtk_widget_get_next_sibling (icon);
  GtkWidget *text = gtk_widget_get_next_sibling (severity);

  show_severity (GTK_IMAGE (icon), finding->severity);
  gtk_label_set_text (GTK_LABEL (severity), _ (hbx_severity_get_name (finding->severity)));
  gtk_label_set_text (GTK_LABEL (text), hbx_problem_get_text (problem));
  gtk_widget_set_tooltip_text (text, hbx_problem_get_text (problem));
  gtk_label_set_text (GTK_LABEL (gtk_widget_get_next_sibling (text)),
                      hbx_rule_get_name (finding->rule));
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
