#include "hbx-batch-form.h"

#include <glib/gi18n.h>

#include "hbx-chooser.h"
#include "hbx-filter-text.h"
#include "hbx-value-entry.h"

#define UNCHANGED (-1)

struct _HbxBatchForm {
  GtkWidget parent_instance;

  HbxBatchOperation operation;
  gboolean all_biped;
  guint fired[HBX_N_RULES]; /* on how many of the bodies */

  GtkStack *stack;
  HbxChooser *layer, *part, *link, *no_collision, *scaled, *preset;
  HbxValueEntry *group, *mass;
  GtkLabel *layer_hint, *no_fixes;
  GtkBox *fixes;
  GtkCheckButton *fix_buttons[HBX_N_RULES][HBX_N_FIXES];
  GtkLabel *fix_titles[HBX_N_RULES];
};

G_DEFINE_FINAL_TYPE (HbxBatchForm, hbx_batch_form, GTK_TYPE_WIDGET)

static guint changed_signal;

static HbxChooser *
get_chooser (HbxBatchForm *self, HbxFilterField field)
{
  HbxChooser *const choosers[] = { self->layer, self->link, self->no_collision, self->scaled,
                                   self->part };

  return choosers[field];
}

static gint64
get_field (HbxBatchForm *self, HbxFilterField field)
{
  HbxFilterEdit edit = self->operation.edit;

  return hbx_filter_get (edit.mask, field) != 0 ? (gint64) hbx_filter_get (edit.bits, field)
                                                : UNCHANGED;
}

static void
set_field (HbxBatchForm *self, HbxFilterField field, gint64 value)
{
  if (value == UNCHANGED)
    self->operation.edit.mask &= ~hbx_filter_mask (field);
  else
    hbx_filter_edit_set (&self->operation.edit, field, (guint) value);
}

static HbxChoice *
new_choice (HbxBatchForm *self, HbxFilterField field, int value)
{
  HbxGame game = self->operation.game;
  g_autofree char *position = NULL;

  if (value == UNCHANGED)
    return hbx_choice_new (value, _ ("Unchanged"), NULL, NULL);
  if (field == HBX_FILTER_LAYER)
    return hbx_choice_new_named (hbx_layer_get_name, game, value,
                                 hbx_layer_get_colour (game, value));
  if (field != HBX_FILTER_PART)
    return hbx_choice_new (value, value != 0 ? _ ("On") : _ ("Off"), NULL, NULL);
  if (self->operation.limb)
    return hbx_choice_new_named (hbx_biped_part_get_name, game, value, NULL);
  position = hbx_describe_position ((guint) value);
  return hbx_choice_new (value, position, NULL, NULL);
}

static void
fill (HbxBatchForm *self, HbxFilterField field)
{
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);
  int count = field == HBX_FILTER_LAYER ? hbx_layer_get_count (self->operation.game)
                                        : 1 << hbx_filter_fields[field].width;

  for (int value = UNCHANGED; value < count; value++) {
    g_autoptr (HbxChoice) choice = new_choice (self, field, value);

    g_list_store_append (choices, choice);
  }
  hbx_chooser_set_choices (get_chooser (self, field), G_LIST_MODEL (choices));
  hbx_chooser_set_value (get_chooser (self, field), get_field (self, field));
}

static void
update (HbxBatchForm *self)
{
  gint64 layer = get_field (self, HBX_FILTER_LAYER);
  gboolean limb =
      layer != UNCHANGED ? hbx_layer_is_biped (self->operation.game, (int) layer) : self->all_biped;

  if (limb != self->operation.limb) {
    self->operation.limb = limb;
    fill (self, HBX_FILTER_PART);
  }
  g_signal_emit (self, changed_signal, 0);
}

/* A chosen layer or limb keeps its name, or is dropped. */
static void
set_game (HbxBatchForm *self, HbxGame game)
{
  const HbxFilterField fields[] = { HBX_FILTER_LAYER, HBX_FILTER_PART };
  HbxGame old = self->operation.game;

  self->operation.game = game;
  for (guint i = 0; old != game && i < G_N_ELEMENTS (fields); i++) {
    if (!hbx_batch_translate_field (&self->operation.edit, fields[i], self->operation.limb, old,
                                    game, NULL))
      set_field (self, fields[i], UNCHANGED);
    fill (self, fields[i]);
  }
}

static void
show_fixes (HbxBatchForm *self)
{
  gboolean any = FALSE;

  for (HbxRule rule = HBX_FIRST_MESH_RULE; rule < HBX_N_RULES; rule++) {
    guint count = self->fired[rule];
    g_autofree char *title = g_strdup_printf (ngettext ("%s: %u body", "%s: %u bodies", count),
                                              hbx_rule_get_name (rule), count);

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
  guint games[HBX_N_GAMES] = { 0 };
  HbxGame most = self->operation.game;
  g_autofree char *hint = NULL;

  memset (self->fired, 0, sizeof self->fired);
  self->all_biped = bodies->len > 0;
  for (guint i = 0; i < bodies->len; i++) {
    const HbxBatchBody *body = &g_array_index (bodies, HbxBatchBody, i);

    if (++games[body->game] > games[most])
      most = body->game;
    self->all_biped =
        self->all_biped &&
        hbx_layer_is_biped (body->game, (int) hbx_filter_get (body->filter, HBX_FILTER_LAYER));
    for (HbxRule rule = HBX_FIRST_MESH_RULE; body->rules != 0 && rule < HBX_N_RULES; rule++)
      self->fired[rule] += body->rules >> rule & 1;
  }
  set_game (self, most);
  hint = g_strdup_printf (_ ("The numbers are those of %s. Other games’ meshes go by the name."),
                          hbx_game_get_title (most));
  gtk_label_set_text (self->layer_hint, hint);
  gtk_widget_set_visible (GTK_WIDGET (self->layer_hint), games[most] < bodies->len);
  show_fixes (self);
  update (self);
}

static gboolean
find_fix (HbxBatchForm *self)
{
  for (HbxRule rule = HBX_FIRST_MESH_RULE; rule < HBX_N_RULES; rule++) {
    for (HbxFix fix = 0; self->fired[rule] > 0 && fix < HBX_N_FIXES; fix++) {
      GtkCheckButton *button = self->fix_buttons[rule][fix];

      if (button != NULL && gtk_check_button_get_active (button)) {
        self->operation.rule = rule;
        self->operation.fix = fix;
        return TRUE;
      }
    }
  }
  return FALSE;
}

const HbxBatchOperation *
hbx_batch_form_get_operation (HbxBatchForm *self)
{
  const char *page = gtk_stack_get_visible_child_name (self->stack);
  gboolean chosen = TRUE;

  if (g_strcmp0 (page, "preset") == 0) {
    self->operation.kind = HBX_BATCH_PRESET;
  } else if (g_strcmp0 (page, "fix") == 0) {
    self->operation.kind = HBX_BATCH_FIX;
    chosen = find_fix (self);
  } else {
    self->operation.kind = HBX_BATCH_FIELDS;
    chosen = self->operation.edit.mask != 0;
  }
  return chosen ? &self->operation : NULL;
}

gboolean
hbx_batch_form_is_ready (HbxBatchForm *self)
{
  return hbx_batch_form_get_operation (self) != NULL ||
         (self->operation.kind == HBX_BATCH_FIELDS && hbx_value_entry_has_typing (self->group));
}

/* A tab's mnemonic leaves the focus where it was. */
static void
page_changed_cb (HbxBatchForm *self)
{
  gtk_widget_child_focus (gtk_stack_get_visible_child (self->stack), GTK_DIR_TAB_FORWARD);
  update (self);
}

static void
picked_cb (HbxBatchForm *self, gint64 value, HbxChooser *chooser)
{
  for (HbxFilterField field = 0; field <= HBX_FILTER_PART; field++)
    if (chooser == get_chooser (self, field))
      set_field (self, field, value);
  if (chooser == self->preset)
    self->operation.preset = (HbxPreset) value;
  hbx_chooser_set_value (chooser, value);
  update (self);
}

static char *
commit_cb (HbxBatchForm *self, const char *text, HbxValueEntry *entry)
{
  g_autofree char *typed = g_strstrip (g_strdup (text));
  g_autoptr (GError) error = NULL;
  double mass = HBX_NO_MASS;
  gint64 group = UNCHANGED;

  if (*typed != '\0' &&
      (entry == self->mass ? !hbx_parse_real (typed, &mass, &error)
                           : !hbx_parse_integer (typed, 0, G_MAXUINT16, &group, &error)))
    return g_strdup (error->message);
  if (entry == self->group)
    set_field (self, HBX_FILTER_GROUP, group);
  else if (*typed != '\0' && mass < 0)
    return g_strdup (_ ("a mass cannot be negative"));
  else
    self->operation.mass = mass;
  hbx_value_entry_set_value (entry, typed);
  update (self);
  return NULL;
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
    g_signal_connect_object (button, "toggled", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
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
  G_OBJECT_CLASS (hbx_batch_form_parent_class)->dispose (object);
}

static void
hbx_batch_form_class_init (HbxBatchFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = hbx_batch_form_dispose;
  changed_signal = g_signal_new ("changed", HBX_TYPE_BATCH_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  g_type_ensure (HBX_TYPE_CHOOSER);
  g_type_ensure (HBX_TYPE_VALUE_ENTRY);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/dev/hitbox/Hitbox/hbx-batch-form.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, stack);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, layer);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, part);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, link);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, no_collision);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, scaled);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, preset);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, group);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, mass);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, layer_hint);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, no_fixes);
  gtk_widget_class_bind_template_child (widget_class, HbxBatchForm, fixes);
  gtk_widget_class_bind_template_callback (widget_class, picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, commit_cb);
}

static void
hbx_batch_form_init (HbxBatchForm *self)
{
  g_autoptr (GListStore) presets = g_list_store_new (HBX_TYPE_CHOICE);
  GtkCheckButton *group = NULL;

  self->operation.mass = HBX_NO_MASS;
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_chooser_set_range (self->layer, 0, HBX_N_LAYERS - 1);
  for (HbxFilterField field = 0; field <= HBX_FILTER_PART; field++)
    fill (self, field);
  hbx_value_entry_set_value (self->group, "");
  hbx_value_entry_set_value (self->mass, "");
  g_signal_connect_object (hbx_value_entry_get_editable (self->group), "changed",
                           G_CALLBACK (update), self, G_CONNECT_SWAPPED);

  for (HbxPreset preset = 0; preset < HBX_N_PRESETS; preset++) {
    g_autoptr (HbxChoice) choice =
        hbx_choice_new (preset, hbx_preset_get_title (preset), NULL, NULL);

    g_list_store_append (presets, choice);
  }
  hbx_chooser_set_choices (self->preset, G_LIST_MODEL (presets));
  hbx_chooser_set_value (self->preset, self->operation.preset);

  for (HbxRule rule = HBX_FIRST_MESH_RULE; rule < HBX_N_RULES; rule++)
    if (hbx_rule_has_fix (rule, NULL))
      add_fixes (self, rule, &group);
  show_fixes (self);
  g_signal_connect_swapped (self->stack, "notify::visible-child", G_CALLBACK (page_changed_cb),
                            self);
}
