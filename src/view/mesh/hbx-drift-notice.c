#include "hbx-drift-notice.h"

#include <glib/gi18n.h>

#include "hbx-filter-selection.h"
#include "hbx-filter-text.h"
#include "hbx-template.h"

struct _HbxDriftNotice {
  HbxPane parent_instance;

  HbxFilterSelection *selection;

  GtkLabel *summary;
  GtkButton *keep_first, *keep_second;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxDriftNotice, hbx_drift_notice, HBX_TYPE_PANE)

/* Several bodies have a value to show only if they all have the same. */
static char *
describe_value (HbxDriftNotice *self, HbxFilterRow *first,
                HbxFilter (*get_filter) (HbxFilterRow *row))
{
  GPtrArray *rows = hbx_filter_selection_get_rows (self->selection);

  for (guint i = 0; i < rows->len; i++)
    if (hbx_filter_row_get_drifted (rows->pdata[i]) &&
        get_filter (rows->pdata[i]) != get_filter (first))
      return g_strdup (_ ("Each body’s own"));
  return hbx_describe_filter (get_filter (first), hbx_filter_selection_get_game (self->selection));
}

/* Takes @label. */
static void
name_button (GtkButton *button, char *label)
{
  gtk_button_set_label (button, label);
  g_object_set (gtk_button_get_child (button), "wrap", TRUE, "max-width-chars", 1, NULL);
  g_free (label);
}

static void
update (HbxDriftNotice *self)
{
  HbxFilterRow *first;
  guint count = hbx_filter_selection_count_drifted (self->selection, &first);
  g_autofree char *several = NULL;
  g_autofree char *one = NULL;
  g_autofree char *other = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), count > 0);
  if (count == 0)
    return;
  if (hbx_filter_selection_get_rows (self->selection)->len > 1)
    several = g_strdup_printf (
        ngettext ("The two copies differ in %u body", "The two copies differ in %u bodies", count),
        count);
  gtk_label_set_text (self->summary, several != NULL ? several : _ ("The two copies differ"));
  one = describe_value (self, first, hbx_filter_row_get_filter);
  other = describe_value (self, first, hbx_filter_row_get_copy);
  name_button (self->keep_first, g_strdup_printf (_ ("Keep _First: %s"), one));
  name_button (self->keep_second, g_strdup_printf (_ ("Keep Secon_d: %s"), other));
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
  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxDriftNotice, selection);
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (update);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "driftnotice");
  HBX_TEMPLATE (klass, "hbx-drift-notice.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxDriftNotice, summary, keep_first, keep_second);
  HBX_TEMPLATE_CALLBACKS (klass, keep_first_cb, keep_second_cb);
}
