#include "hbx-batch-dialog.h"

#include <glib/gi18n.h>

#include "hbx-columns.h"
#include "hbx-object.h"
#include "hbx-template.h"
#include "hbx-widget.h"

/* A batch's planned changes as a GListModel. Its items are made when they are asked for. */

#define HBX_TYPE_BATCH_LINES (hbx_batch_lines_get_type ())
G_DECLARE_FINAL_TYPE (HbxBatchLines, hbx_batch_lines, HBX, BATCH_LINES, GObject)

#define CHANGE_KEY "hbx-change"

struct _HbxBatchLines {
  GObject parent_instance;

  HbxBatch *batch;
};

static GArray *
get_changes (GListModel *model)
{
  return hbx_batch_get_report (HBX_BATCH_LINES (model)->batch)->changes;
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return get_changes (model)->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GObject *item = position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;

  if (item != NULL)
    g_object_set_data (item, CHANGE_KEY,
                       &g_array_index (get_changes (model), HbxBatchChange, position));
  return item;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (HbxBatchLines, hbx_batch_lines, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static GListModel *
hbx_batch_lines_new (HbxBatch *batch)
{
  HbxBatchLines *self = g_object_new (HBX_TYPE_BATCH_LINES, NULL);

  self->batch = g_object_ref (batch);
  return G_LIST_MODEL (self);
}

/* Good for as long as the list that gave @item. */
static const HbxBatchChange *
hbx_batch_lines_get_change (GObject *item)
{
  return g_object_get_data (item, CHANGE_KEY);
}

static void
hbx_batch_lines_finalize (GObject *object)
{
  g_object_unref (HBX_BATCH_LINES (object)->batch);
  G_OBJECT_CLASS (hbx_batch_lines_parent_class)->finalize (object);
}

static void
hbx_batch_lines_class_init (HbxBatchLinesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_batch_lines_finalize;
}

static void
hbx_batch_lines_init (HbxBatchLines *self)
{
}

struct _HbxBatchDialog {
  GtkWindow parent_instance;

  GtkLabel *summary;
  GtkWidget *switcher;
  GtkStack *stack;
  GtkColumnView *changes;
  GtkButton *cancel, *accept;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxBatchDialog, hbx_batch_dialog, GTK_TYPE_WINDOW)

static guint accepted_signal;

static const struct {
  const char *title;
  gsize offset;
  int width;
} columns[] = {
  { N_ ("File"), offsetof (HbxBatchChange, file), 240 },
  { N_ ("Body"), offsetof (HbxBatchChange, line.subject), 330 },
  { N_ ("Field"), offsetof (HbxBatchChange, line.field), 140 },
  { N_ ("Old"), offsetof (HbxBatchChange, line.before), 125 },
  { N_ ("New"), offsetof (HbxBatchChange, line.after), 125 },
};

static char *
dup_cell_text (gpointer row, gpointer offset)
{
  return g_strdup (
      G_STRUCT_MEMBER (const char *, hbx_batch_lines_get_change (row), *(gsize *) offset));
}

static void
setup_sentence_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE,
                                               "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
}

static void
bind_sentence_cb (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
add_sentences (HbxBatchDialog *self, const char *name, const char *const *sentences)
{
  guint count = g_strv_length ((GStrv) sentences);
  g_autofree char *title = g_strdup_printf ("%s (%u)", name, count);
  GtkListItemFactory *factory;
  GtkWidget *list;

  if (count == 0)
    return;
  factory = gtk_signal_list_item_factory_new ();
  g_signal_connect (factory, "setup", G_CALLBACK (setup_sentence_cb), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_sentence_cb), NULL);
  list = gtk_list_view_new (
      GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (gtk_string_list_new (sentences)))),
      factory);
  hbx_widget_set_accessible_name (list, name);
  gtk_widget_set_visible (self->switcher, TRUE);
  gtk_stack_add_titled (self->stack,
                        g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "has-frame", TRUE,
                                      "hscrollbar-policy", GTK_POLICY_NEVER, NULL),
                        NULL, title);
}

static void
show_changes (HbxBatchDialog *self, HbxBatch *batch)
{
  static const HbxCellType cells = { dup_cell_text };
  g_autoptr (GtkNoSelection) lines = gtk_no_selection_new (hbx_batch_lines_new (batch));
  g_autofree char *title =
      g_strdup_printf ("%s (%u)", _ ("Changes"), hbx_batch_get_report (batch)->changes->len);

  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    gtk_column_view_column_set_fixed_width (
        hbx_columns_add (self->changes, _ (columns[i].title), TRUE, &cells, &columns[i].offset),
        columns[i].width);

  gtk_column_view_set_model (self->changes, GTK_SELECTION_MODEL (lines));
  gtk_stack_page_set_title (
      gtk_stack_get_page (self->stack, gtk_stack_get_visible_child (self->stack)), title);
}

static char *
summarize (HbxBatch *batch)
{
  const HbxBatchReport *report = hbx_batch_get_report (batch);
  const char *folder = hbx_batch_get_folder (batch);
  g_autofree char *name = folder != NULL ? g_filename_display_name (folder) : NULL;
  GString *text = g_string_new (NULL);
  guint files = report->n_files, replaced = report->replaced->len, skipped = report->skipped->len;

  if (files == 0)
    g_string_append (text, _ ("Nothing would change."));
  else if (folder == NULL)
    g_string_printf (
        text,
        ngettext ("%u file will be changed in place.", "%u files will be changed in place.", files),
        files);
  else
    g_string_printf (
        text,
        ngettext ("%u file will be written to “%s”.", "%u files will be written to “%s”.", files),
        files, name);
  if (replaced > 0)
    g_string_append_printf (
        g_string_append_c (text, ' '),
        ngettext ("%u file there will be replaced.", "%u files there will be replaced.", replaced),
        replaced);
  if (skipped > 0)
    g_string_append_printf (
        g_string_append_c (text, ' '),
        ngettext ("%u file or body is skipped.", "%u files or bodies are skipped.", skipped),
        skipped);
  for (guint i = 0; i < report->warnings->len; i++)
    g_string_append_printf (text, "\n%s", (const char *) report->warnings->pdata[i]);
  return g_string_free (text, FALSE);
}

static HbxBatchDialog *
new_dialog (GtkWidget *parent, const char *title, const char *summary)
{
  HbxBatchDialog *self = g_object_new (HBX_TYPE_BATCH_DIALOG, "transient-for",
                                       gtk_widget_get_root (parent), "title", title, NULL);

  gtk_label_set_text (self->summary, summary);
  return self;
}

static void
offer_nothing (HbxBatchDialog *self)
{
  gtk_stack_remove (self->stack, gtk_widget_get_parent (GTK_WIDGET (self->changes)));
  gtk_widget_set_visible (GTK_WIDGET (self->accept), FALSE);
  gtk_button_set_label (self->cancel, _ ("_Close"));
}

HbxBatchDialog *
hbx_batch_dialog_preview (GtkWidget *parent, HbxBatch *batch)
{
  const HbxBatchReport *report = hbx_batch_get_report (batch);
  g_autofree char *summary = summarize (batch);
  g_autofree char *accept = g_strdup_printf (
      ngettext ("_Write %u File", "_Write %u Files", report->n_files), report->n_files);
  HbxBatchDialog *self = new_dialog (parent, _ ("Preview of the Batch"), summary);

  gtk_button_set_label (self->accept, accept);
  if (report->n_files > 0)
    show_changes (self, batch);
  else
    offer_nothing (self);
  add_sentences (self, _ ("Replaced"), (const char *const *) report->replaced->pdata);
  add_sentences (self, _ ("Skipped"), (const char *const *) report->skipped->pdata);
  gtk_window_present (GTK_WINDOW (self));
  return self;
}

void
hbx_batch_dialog_show_skipped (GtkWidget *parent, const char *summary, const char *const *skipped)
{
  HbxBatchDialog *self = new_dialog (parent, _ ("Result of the Batch"), summary);

  offer_nothing (self);
  add_sentences (self, _ ("Skipped"), skipped);
  gtk_window_present (GTK_WINDOW (self));
}

static void
accept_cb (HbxBatchDialog *self)
{
  g_signal_emit (self, accepted_signal, 0);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void
hbx_batch_dialog_class_init (HbxBatchDialogClass *klass)
{
  accepted_signal = HBX_SIGNAL (klass, "accepted");
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, "window.close",
                                       NULL);
  HBX_TEMPLATE (klass, "hbx-batch-dialog.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxBatchDialog, summary, switcher, stack, changes, cancel, accept);
  HBX_TEMPLATE_CALLBACKS (klass, accept_cb);
}
