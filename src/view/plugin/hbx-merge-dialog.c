#include "hbx-merge-dialog.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-merge.h"
#include "hbx-object.h"
#include "hbx-page.h"
#include "hbx-rows.h"
#include "hbx-template.h"
#include "hbx-three-way.h"
#include "hbx-widget.h"

struct _HbxMergeDialog {
  GtkWindow parent_instance;

  HbxMerge *merge;
  GPtrArray *buttons; /* for each conflict, mine and then theirs */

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

  for (guint i = 0; i < self->buttons->len; i++)
    if (gtk_check_button_get_active (self->buttons->pdata[i]))
      ((HbxConflict *) self->merge->conflicts->pdata[i / 2])->choice = (int) i % 2;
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

static void
accept_cb (HbxMergeDialog *self)
{
  GtkWindow *window = gtk_window_get_transient_for (GTK_WINDOW (self));
  g_autoptr (GError) error = NULL;
  g_autoptr (HbxPluginDocument) patch = hbx_merge_finish (self->merge, &error);

  if (patch == NULL) {
    hbx_dialog_show_error (GTK_WIDGET (self), _ ("The Patch Could Not Be Made"), error->message);
    return;
  }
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

static void
add_conflict (HbxMergeDialog *self, const HbxConflict *conflict, int row)
{
  GtkWidget *first = NULL;

  gtk_grid_attach (self->grid, new_label (conflict->subject, "heading"), 0, row, HBX_N_SIDES, 1);
  gtk_grid_attach (self->grid, new_label (conflict->values[HBX_SIDE_BASE], NULL), 0, row + 1, 1, 1);
  for (int side = 0; side < 2; side++) {
    GtkWidget *button = gtk_check_button_new ();
    g_autofree char *name =
        g_strdup_printf ("%s, %s: %s", conflict->subject, self->merge->pairing.plugins[side]->title,
                         conflict->values[side]);

    gtk_check_button_set_child (GTK_CHECK_BUTTON (button),
                                new_label (conflict->values[side], NULL));
    gtk_check_button_set_group (GTK_CHECK_BUTTON (button), GTK_CHECK_BUTTON (first));
    hbx_widget_set_accessible_name (button, name);
    HBX_CONNECT (button, "toggled", update, self);
    gtk_grid_attach (self->grid, button, 1 + side, row + 1, 1, 1);
    g_ptr_array_add (self->buttons, button);
    first = button;
  }
}

static void
fill (HbxMergeDialog *self)
{
  HbxMerge *merge = self->merge;
  const char *mine = merge->pairing.plugins[0]->title, *theirs = merge->pairing.plugins[1]->title;
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *baseless = NULL;
  g_autofree char *summary = g_strdup_printf (
      ngettext ("%u record of “%s” and “%s” goes into a new patch, with the changes of both.",
                "%u records of “%s” and “%s” go into a new patch, with the changes of both.",
                merge->records->len),
      merge->records->len, mine, theirs);

  for (guint i = 0; i < merge->baseless->len; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", (char *) merge->baseless->pdata[i]);
  baseless =
      g_strdup_printf (_ ("The master’s version is not available, so who changed what is not "
                          "known, and every difference is asked about: %s"),
                       names->str);
  hbx_label_set_line (self->summary, summary);
  hbx_label_set_line (self->baseless, baseless);
  gtk_widget_set_visible (GTK_WIDGET (self->baseless), names->len > 0);
  gtk_widget_set_visible (self->questions, merge->conflicts->len > 0);
  gtk_grid_attach (self->titles, new_label (_ ("Master"), "heading"), 0, 0, 1, 1);
  gtk_grid_attach (self->titles, new_label (mine, "heading"), 1, 0, 1, 1);
  gtk_grid_attach (self->titles, new_label (theirs, "heading"), 2, 0, 1, 1);
  for (guint i = 0; i < merge->conflicts->len; i++)
    add_conflict (self, merge->conflicts->pdata[i], 2 * (int) i);
  update (self);
}

void
hbx_merge_dialog_show (GtkWindow *window, const HbxCounterpart *mine, const HbxCounterpart *theirs,
                       int only)
{
  HbxPairing pairing = hbx_counterpart_pair (mine, theirs);
  g_autoptr (HbxMerge) merge = hbx_merge_new (&pairing);
  g_autoptr (GError) error = NULL;
  HbxMergeDialog *self;

  for (int i = 0; i < (int) mine->file->records->len; i++) {
    HbxFormKey key = hbx_version_get_key (hbx_plugin_file_get_version (mine->file, i));
    int other = only < 0    ? hbx_counterpart_find_shared (mine, i, theirs)
                : only == i ? hbx_plugin_file_find_record (theirs->file, key)
                            : -1;
    HbxVersion base = other >= 0 ? hbx_pairing_find_base (&pairing, key) : (HbxVersion){ 0 };

    if (other >= 0 && !hbx_merge_add (merge, mine->file->records->pdata[i],
                                      theirs->file->records->pdata[other], base, &error)) {
      hbx_dialog_show_error (GTK_WIDGET (window), _ ("The Plugins Cannot Be Merged"),
                             error->message);
      return;
    }
  }
  self = g_object_new (HBX_TYPE_MERGE_DIALOG, "transient-for", window, NULL);
  self->merge = g_steal_pointer (&merge);
  fill (self);
  gtk_window_present (GTK_WINDOW (self));
}

static void
hbx_merge_dialog_finalize (GObject *object)
{
  hbx_merge_free (HBX_MERGE_DIALOG (object)->merge);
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
