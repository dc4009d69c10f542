#include "hbx-drift-notice.h"

#include <glib/gi18n.h>

#include "hbx-filter-selection.h"
#include "hbx-filter-text.h"

struct _HbxDriftNotice {
  HbxPane parent_instance;

  HbxFilterSelection *selection;

  GtkLabel *summary;
  GtkLabel *first_value;
  GtkLabel *second_value;
};

G_DEFINE_FINAL_TYPE (HbxDriftNotice, hbx_drift_notice, HBX_TYPE_PANE)

/* Several bodies have a value to show only if they all have the same. */
static void
show_value (HbxDriftNotice *self, GtkLabel *label, HbxFilterRow *first,
            HbxFilter (*get_filter) (HbxFilterRow *row))
{
  GPtrArray *rows = hbx_filter_selection_get_rows (self->selection);
  g_autofree char *text =
      hbx_describe_filter (get_filter (first), hbx_filter_selection_get_game (self->selection));
  gboolean mixed = FALSE;

  for (guint i = 0; i < rows->len; i++) {
    if (hbx_filter_row_get_drifted (rows->pdata[i]))
      mixed |= get_filter (rows->pdata[i]) != get_filter (first);
  }
  gtk_label_set_text (label, mixed ? _ ("Each body’s own") : text);
}

static void
update (HbxDriftNotice *self)
{
  HbxFilterRow *first;
  guint count = hbx_filter_selection_count_drifted (self->selection, &first);
  g_autofree char *several = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
  if (count == 0)
    return;
  if (hbx_filter_selection_get_rows (self->selection)->len > 1)
    several = g_strdup_printf (
        ngettext ("The two copies differ in %u body", "The two copies differ in %u bodies", count),
        count);
  gtk_label_set_text (self->summary, several != NULL ? several : _ ("The two copies differ"));
  show_value (self, self->first_value, first, hbx_filter_row_get_filter);
  show_value (self, self->second_value, first, hbx_filter_row_get_copy);
}

static void
hbx_drift_notice_bind (HbxPane *pane, gpointer selection)
{
  HBX_DRIFT_NOTICE (pane)->selection = selection;
}

static void
keep_first_cb (HbxDriftNotice *self)
{
  hbx_filter_selection_repair (self->selection, FALSE);
}

static void
keep_second_cb (HbxDriftNotice *self)
{
  hbx_filter_selection_repair (self->selection, TRUE);
}

static void
hbx_drift_notice_class_init (HbxDriftNoticeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  HBX_PANE_CLASS (klass)->bind = hbx_drift_notice_bind;
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (update);
  gtk_widget_class_set_css_name (widget_class, "driftnotice");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-drift-notice.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxDriftNotice, summary);
  gtk_widget_class_bind_template_child (widget_class, HbxDriftNotice, first_value);
  gtk_widget_class_bind_template_child (widget_class, HbxDriftNotice, second_value);
  gtk_widget_class_bind_template_callback (widget_class, keep_first_cb);
  gtk_widget_class_bind_template_callback (widget_class, keep_second_cb);
}

static void
hbx_drift_notice_init (HbxDriftNotice *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
