#include "hbx-batch-form.h"

#include <glib/gi18n.h>

#include "hbx-body-batch.h"
#include "hbx-field-row.h"
#include "hbx-field-section.h"
#include "hbx-object.h"
#include "hbx-paste-form.h"
#include "hbx-pending-edit.h"
#include "hbx-physics.h"
#include "hbx-template.h"
#include "hbx-value-entry.h"

enum {
  FIELDS,
  CONDITIONS, /* which shapes those are for */
  PRESET,
  N_PENDING,
};

struct _HbxBatchForm {
  GtkWidget parent_instance;

  HbxPendingEdit *pending[N_PENDING];
  guint fired[HBX_N_RULES]; /* on how many of the bodies */

  GtkStack *stack;
  GtkWidget *only, *shapes, *physics, *flags;
  HbxPasteForm *paste;
  GtkLabel *layer_hint, *no_fixes;
  GtkBox *fixes;
  GtkCheckButton *fix_buttons[HBX_N_RULES][HBX_N_FIXES];
  GtkLabel *fix_titles[HBX_N_RULES];
};

G_DEFINE_FINAL_TYPE (HbxBatchForm, hbx_batch_form, GTK_TYPE_WIDGET)

static guint changed_signal;

static void
update (HbxBatchForm *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
show_fixes (HbxBatchForm *self)
{
  gboolean any = FALSE;

  for (HbxRule rule = HBX_FIRST_MESH_RULE; rule < HBX_N_RULES; rule++) {
    guint count = self->fired[rule];
    g_autofree char *title = g_strdup_printf (ngettext ("%s: %u body", "%s: %u bodies", count),
                                              hbx_rule_get_title (rule), count);

    if (self->fix_titles[rule] == NULL)
      continue;
    gtk_label_set_text (self->fix_titles[rule], title);
    gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->fix_titles[rule])), count > 0);
    any |= count > 0;
  }
  gtk_widget_set_visible (GTK_WIDGET (self->no_fixes), !any);
}

void
hbx_batch_form_set_bodies (HbxBatchForm *self, const GArray *bodies)
{
  guint n_others;
  HbxGame game = hbx_pending_edit_set_bodies (self->pending[FIELDS], bodies, &n_others);
  g_autofree char *hint =
      g_strdup_printf (_ ("The numbers are those of %s. Other games’ meshes go by the name."),
                       hbx_game_get_title (game));

  hbx_pending_edit_set_bodies (self->pending[CONDITIONS], bodies, &n_others);
  memset (self->fired, 0, sizeof self->fired);
  for (guint i = 0; i < bodies->len; i++) {
    guint64 rules = g_array_index (bodies, HbxBatchBody, i).rules;

    for (HbxRule rule = HBX_FIRST_MESH_RULE; rules != 0 && rule < HBX_N_RULES; rule++)
      self->fired[rule] += (rules & hbx_mark_get_bit (rule)) != 0;
  }
  gtk_label_set_text (self->layer_hint, hint);
  gtk_widget_set_visible (GTK_WIDGET (self->layer_hint), n_others > 0);
  show_fixes (self);
  update (self);
}

static gboolean
is_shown (HbxBatchForm *self, const char *page)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), page) == 0;
}

HbxEdit *
hbx_batch_form_dup_edit (HbxBatchForm *self)
{
  g_autoptr (HbxEdit) edit = hbx_edit_new ();

  if (is_shown (self, "paste"))
    return hbx_paste_form_dup_edit (self->paste);
  if (is_shown (self, "preset"))
    hbx_pending_edit_add_to (self->pending[PRESET], edit, FALSE);
  if (is_shown (self, "fields")) {
    hbx_pending_edit_add_to (self->pending[FIELDS], edit, FALSE);
    hbx_pending_edit_add_to (self->pending[CONDITIONS], edit, TRUE);
  }
  for (HbxRule rule = HBX_FIRST_MESH_RULE; is_shown (self, "fix") && rule < HBX_N_RULES; rule++)
    for (HbxFix fix = 0; self->fired[rule] > 0 && fix < HBX_N_FIXES; fix++)
      if (self->fix_buttons[rule][fix] != NULL &&
          gtk_check_button_get_active (self->fix_buttons[rule][fix]))
        hbx_edit_add_fix (edit, rule, fix);
  return edit->operations->len > 0 ? g_steal_pointer (&edit) : NULL;
}

static gboolean
has_typing (GtkWidget *widget)
{
  if (HBX_IS_VALUE_ENTRY (widget))
    return hbx_value_entry_has_typing (HBX_VALUE_ENTRY (widget));
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (has_typing (child))
      return TRUE;
  return FALSE;
}

gboolean
hbx_batch_form_is_ready (HbxBatchForm *self)
{
  g_autoptr (HbxEdit) edit = hbx_batch_form_dup_edit (self);

  return edit != NULL || has_typing (gtk_stack_get_visible_child (self->stack));
}

static void
watch_entries (HbxBatchForm *self, GtkWidget *widget)
{
  if (HBX_IS_VALUE_ENTRY (widget)) {
    GtkEditable *editable = hbx_value_entry_get_editable (HBX_VALUE_ENTRY (widget));

    g_signal_handlers_disconnect_by_data (editable, self);
    HBX_CONNECT (editable, "changed", update, self);
    return;
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    watch_entries (self, child);
}

/* A section makes its entries when it is first opened. */
static void
watch_typing (HbxBatchForm *self)
{
  watch_entries (self, gtk_stack_get_child_by_name (self->stack, "fields"));
}

void
hbx_batch_form_show_paste (HbxBatchForm *self)
{
  gtk_stack_set_visible_child_name (self->stack, "paste");
}

/* A tab's mnemonic leaves the focus where it was. */
static void
page_changed_cb (HbxBatchForm *self)
{
  gtk_widget_child_focus (gtk_stack_get_visible_child (self->stack), GTK_DIR_TAB_FORWARD);
  update (self);
}

static void
add_fixes (HbxBatchForm *self, HbxRule rule, GtkCheckButton **group)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);

  self->fix_titles[rule] =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "max-width-chars", 1,
                    "tooltip-text", hbx_rule_get_explanation (rule), NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->fix_titles[rule]), "heading");
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->fix_titles[rule]));
  for (HbxFix fix = 0; fix < HBX_N_FIXES && hbx_rule_get_fix_label (rule, fix) != NULL; fix++) {
    GtkWidget *button = gtk_check_button_new_with_label (hbx_rule_get_fix_label (rule, fix));

    gtk_check_button_set_group (GTK_CHECK_BUTTON (button), *group);
    gtk_accessible_update_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY,
                                    self->fix_titles[rule], NULL, -1);
    HBX_CONNECT (button, "toggled", update, self);
    gtk_box_append (GTK_BOX (box), button);
    *group = self->fix_buttons[rule][fix] = GTK_CHECK_BUTTON (button);
  }
  gtk_box_append (self->fixes, box);
}

static void
hbx_batch_form_dispose (GObject *object)
{
  GtkWidget *column = gtk_widget_get_first_child (GTK_WIDGET (object));

  if (column != NULL)
    g_signal_handlers_disconnect_by_data (HBX_BATCH_FORM (object)->stack, object);
  g_clear_pointer (&column, gtk_widget_unparent);
  for (int i = 0; i < N_PENDING; i++)
    g_clear_object (&HBX_BATCH_FORM (object)->pending[i]);
  G_OBJECT_CLASS (hbx_batch_form_parent_class)->dispose (object);
}

static void
hbx_batch_form_class_init (HbxBatchFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_batch_form_dispose;
  changed_signal = HBX_SIGNAL (klass, "changed");
  gtk_widget_class_set_layout_manager_type (GTK_WIDGET_CLASS (klass), GTK_TYPE_BIN_LAYOUT);
  HBX_TEMPLATE (klass, "hbx-batch-form.ui", HBX_TYPE_FIELD_ROW, HBX_TYPE_FIELD_SECTION,
                HBX_TYPE_PASTE_FORM);
  HBX_TEMPLATE_CHILDREN (klass, HbxBatchForm, stack, only, shapes, physics, flags, paste,
                         layer_hint, no_fixes, fixes);
  HBX_TEMPLATE_CALLBACKS (klass, update, watch_typing);
}

static void
hbx_batch_form_init (HbxBatchForm *self)
{
  GtkCheckButton *group = NULL;

  gtk_widget_init_template (GTK_WIDGET (self));
  for (int i = 0; i < N_PENDING; i++) {
    self->pending[i] = g_object_new (HBX_TYPE_PENDING_EDIT, NULL);
    HBX_CONNECT (self->pending[i], "changed", update, self);
  }
  g_object_set (self->pending[PRESET], "preset", HBX_PRESET_STATIC, NULL);
  hbx_field_view_aim_all (gtk_stack_get_child_by_name (self->stack, "fields"),
                          self->pending[FIELDS]);
  hbx_field_view_aim_all (gtk_stack_get_child_by_name (self->stack, "preset"),
                          self->pending[PRESET]);
  hbx_field_view_aim_all (self->only, self->pending[CONDITIONS]);
  g_object_set (self->shapes, "model", self->pending[FIELDS], NULL);
  g_object_set (self->physics, "model", self->pending[FIELDS], NULL);
  g_object_set (self->flags, "model", self->pending[FIELDS], NULL);
  watch_typing (self);
  for (HbxRule rule = HBX_FIRST_MESH_RULE; rule < HBX_N_RULES; rule++)
    if (hbx_rule_has_fix (rule, NULL))
      add_fixes (self, rule, &group);
  show_fixes (self);
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (page_changed_cb),
                            self);
}
