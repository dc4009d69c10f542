#include "hbx-merge-dialog.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-object.h"
#include "hbx-page.h"
#include "hbx-template.h"
#include "hbx-widget.h"

/* The original, and beside it the values. */
#define N_COLUMNS 3

struct _HbxMergeDialog {
  GtkWindow parent_instance;

  HbxMerge *merge;
  HbxPluginDocument *patch; /* or NULL */
  GPtrArray *buttons;       /* for each clash, one for each of its values */

  GtkLabel *summary, *baseless, *remaining;
  GtkWidget *questions, *accept, *all_theirs;
  GtkGrid *titles, *grid;
};

G_DEFINE_FINAL_TYPE (HbxMergeDialog, hbx_merge_dialog, GTK_TYPE_WINDOW)

static void
update (HbxMergeDialog *self)
{
  g_autofree char *text = NULL;
  guint count;

  for (guint i = 0, button = 0; i < self->merge->clashes->len; i++) {
    HbxClash *clash = self->merge->clashes->pdata[i];

    for (guint j = 0; j < clash->options->len; j++)
      if (gtk_check_button_get_active (self->buttons->pdata[button++]))
        clash->choice = (int) j;
  }
  count = hbx_merge_count_undecided (self->merge);
  text =
      g_strdup_printf (ngettext ("%u conflict to decide", "%u conflicts to decide", count), count);
  gtk_label_set_text (self->remaining, count > 0 ? text : _ ("Nothing is left to decide"));
  gtk_widget_set_sensitive (self->accept, count == 0);
}

static void
choose_all_cb (HbxMergeDialog *self, GtkWidget *button)
{
  for (guint i = button == self->all_theirs; i < self->buttons->len; i += 2)
    gtk_check_button_set_active (self->buttons->pdata[i], TRUE);
}

/* Into @patch, or with NULL into a new one. A refusal is explained over @widget. */
static HbxPluginDocument *
carry_out (GtkWidget *widget, HbxMerge *merge, HbxPluginDocument *patch)
{
  g_autoptr (GError) error = NULL;

  if (patch == NULL)
    patch = hbx_merge_finish (merge, &error);
  else if (hbx_merge_apply (merge, patch, &error))
    g_object_ref (patch);
  if (error == NULL)
    return patch;
  hbx_dialog_show_error (widget, _ ("The Patch Could Not Be Made"), error->message);
  return NULL;
}

static void
accept_cb (HbxMergeDialog *self)
{
  GtkWindow *window = gtk_window_get_transient_for (GTK_WINDOW (self));
  g_autoptr (HbxPluginDocument) patch = carry_out (GTK_WIDGET (self), self->merge, self->patch);

  if (patch == NULL)
    return;
  gtk_window_destroy (GTK_WINDOW (self));
  hbx_host_show_document (GTK_WIDGET (window), HBX_DOCUMENT (patch));
}

static GtkWidget *
new_label (const char *text, const char *style)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                       PANGO_WRAP_WORD_CHAR, "max-width-chars", 24, "hexpand", TRUE, "css-classes",
                       (const char *[]){ style, NULL }, NULL);
}

/* Two plugins have a column each, in the order of Compare. In a load order, each value says whose
 * it is. */
static GtkWidget *
new_value (HbxMergeDialog *self, const char *plugins, const char *value)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  if (self->patch != NULL)
    gtk_box_append (GTK_BOX (box), new_label (plugins, "dim-label"));
  gtk_box_append (GTK_BOX (box), new_label (value, NULL));
  return box;
}

/* Returns the row that follows it. */
static int
add_clash (HbxMergeDialog *self, const HbxClash *clash, int row)
{
  GtkWidget *first = NULL;

  gtk_grid_attach (self->grid, new_label (clash->subject, "heading"), 0, row, N_COLUMNS, 1);
  gtk_grid_attach (self->grid, new_value (self, _ ("Original"), clash->original), 0, row + 1, 1, 1);
  for (int i = 0; i < (int) clash->options->len; i++) {
    const HbxAlternative *option = hbx_clash_get_option (clash, i);
    GtkWidget *button =
        g_object_new (GTK_TYPE_CHECK_BUTTON, "group", first, "active", i == clash->choice, NULL);
    g_autofree char *name =
        g_strdup_printf ("%s, %s: %s", clash->subject, option->plugins, option->value);

    gtk_check_button_set_child (GTK_CHECK_BUTTON (button),
                                new_value (self, option->plugins, option->value));
    hbx_widget_set_accessible_name (button, name);
    HBX_CONNECT (button, "toggled", update, self);
    row += i % (N_COLUMNS - 1) == 0;
    gtk_grid_attach (self->grid, button,
                     self->patch != NULL ? 1 + i % (N_COLUMNS - 1) : N_COLUMNS - 1 - i, row, 1, 1);
    g_ptr_array_add (self->buttons, button);
    first = button;
  }
  return row + 1;
}

static char *
introduce_pair (HbxMergeDialog *self)
{
  const GPtrArray *plugins = self->merge->plugins;
  const char *mine = ((const HbxPluginFile *) plugins->pdata[0])->title;
  const char *theirs = ((const HbxPluginFile *) plugins->pdata[plugins->len - 1])->title;
  guint count = self->merge->records->len;

  gtk_grid_attach (self->titles, new_label (_ ("Original"), "heading"), 0, 0, 1, 1);
  gtk_grid_attach (self->titles, new_label (theirs, "heading"), 1, 0, 1, 1);
  gtk_grid_attach (self->titles, new_label (mine, "heading"), 2, 0, 1, 1);
  return g_strdup_printf (
      ngettext ("%u record of “%s” and “%s” goes into a new patch, with the changes of both.",
                "%u records of “%s” and “%s” go into a new patch, with the changes of both.",
                count),
      count, mine, theirs);
}

static char *
introduce_order (HbxMergeDialog *self)
{
  guint count = self->merge->records->len;

  gtk_widget_set_visible (GTK_WIDGET (self->titles), FALSE);
  gtk_button_set_label (GTK_BUTTON (self->accept), _ ("Add to _Patch"));
  return g_strdup_printf (ngettext ("%u record goes into the patch, with every mod’s changes. "
                                    "Where mods conflict, the one that loads later is chosen.",
                                    "%u records go into the patch, with every mod’s changes. Where "
                                    "mods conflict, the one that loads later is chosen.",
                                    count),
                          count);
}

static void
fill (HbxMergeDialog *self)
{
  HbxMerge *merge = self->merge;
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *baseless = NULL;
  g_autofree char *summary = self->patch != NULL ? introduce_order (self) : introduce_pair (self);

  for (guint i = 0; i < merge->baseless->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", (char *) merge->baseless->pdata[i]);
  baseless =
      g_strdup_printf (_ ("The master’s version is not available, so who changed what is not "
                          "known, and every difference is asked about: %s"),
                       names->str);
  hbx_label_set_line (self->summary, summary);
  hbx_label_set_line (self->baseless, baseless);
  gtk_widget_set_visible (GTK_WIDGET (self->baseless), names->len > 0);
  gtk_widget_set_visible (self->questions, merge->clashes->len > 0);
  for (guint i = 0, row = 0; i < merge->clashes->len; i++)
    row = add_clash (self, merge->clashes->pdata[i], (int) row);
  update (self);
}

void
hbx_merge_dialog_show (GtkWidget *widget, HbxMerge *merge, HbxPluginDocument *patch)
{
  HbxMergeDialog *self;

  if (patch != NULL && merge->clashes->len == 0) {
    g_autoptr (HbxPluginDocument) merged G_GNUC_UNUSED = carry_out (widget, merge, patch);

    hbx_merge_free (merge);
    return;
  }
  if (patch != NULL)
    hbx_merge_prefer_later (merge);
  self = g_object_new (HBX_TYPE_MERGE_DIALOG, "transient-for", gtk_widget_get_root (widget), NULL);
  self->merge = merge;
  g_set_object (&self->patch, patch);
  fill (self);
  gtk_window_present (GTK_WINDOW (self));
}

static void
hbx_merge_dialog_finalize (GObject *object)
{
  hbx_merge_free (HBX_MERGE_DIALOG (object)->merge);
  g_clear_object (&HBX_MERGE_DIALOG (object)->patch);
  g_ptr_array_unref (HBX_MERGE_DIALOG (object)->buttons);
  G_OBJECT_CLASS (hbx_merge_dialog_parent_class)->finalize (object);
}

static void
hbx_merge_dialog_class_init (HbxMergeDialogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_merge_dialog_finalize;
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_Escape, 0, "window.close",
                                       NULL);
  HBX_TEMPLATE (klass, "hbx-merge-dialog.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxMergeDialog, summary, baseless, remaining, questions, accept,
                         all_theirs, titles, grid);
  HBX_TEMPLATE_CALLBACKS (klass, choose_all_cb, accept_cb);
}

static void
hbx_merge_dialog_init (HbxMergeDialog *self)
{
  self->buttons = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
