#include "hbx-field-row.h"

#include <glib/gi18n.h>

#include "hbx-chooser.h"
#include "hbx-field-advice.h"
#include "hbx-part-names.h"
#include "hbx-value-entry.h"

#define ENTRY_WIDTH_CHARS 5

struct _HbxFieldRow {
  HbxFieldView parent_instance;

  char *label;
  GtkSizeGroup *column;
  GtkBox *line;
  HbxFieldAdvice *advice; /* under the line; NULL for most fields */
  GtkWidget *control;
  GtkWidget *unreadable; /* stands in for an entry or a chooser */
  HbxGame listed_game;   /* whose names the chooser has */
};

G_DEFINE_FINAL_TYPE (HbxFieldRow, hbx_field_row, HBX_TYPE_FIELD_VIEW)

enum {
  PROP_LABEL = 1,
  PROP_COLUMN,
};

GtkWidget *
hbx_field_row_get_control (HbxFieldRow *self)
{
  return self->control;
}

/* From the control to the model */

static char *
commit_cb (HbxFieldView *view, const char *text)
{
  HbxPluginItem *item = hbx_field_view_get_item (view);
  g_autoptr (GError) error = NULL;

  if (item == NULL ||
      hbx_plugin_item_set_text (item, hbx_field_view_get_field (view), text, &error))
    return NULL;
  return g_strdup (error->message);
}

static void
picked_cb (HbxFieldView *view, gint64 value)
{
  HbxPluginItem *item = hbx_field_view_get_item (view);

  if (item == NULL ||
      !hbx_plugin_item_set_number (item, hbx_field_view_get_field (view), (double) value, NULL))
    hbx_field_view_refresh (view);
}

static void
toggled_cb (HbxFieldView *view, GtkCheckButton *check)
{
  picked_cb (view, gtk_check_button_get_active (check));
}

/* From the model to the control */

static gboolean
is_limb (const HbxField *field, HbxGame game, int value)
{
  return field->get_name == hbx_actor_value_get_name &&
         hbx_game_get_family (game) == HBX_FAMILY_FALLOUT && value >= HBX_ACTOR_VALUE_FIRST_LIMB &&
         value <= HBX_ACTOR_VALUE_LAST_LIMB;
}

static void
list_choices (HbxFieldRow *self, const HbxField *field, HbxGame game)
{
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);
  guint n_favoured = 0;

  if (self->listed_game == game)
    return;
  self->listed_game = game;
  for (int value = field->min; value <= field->max; value++) {
    g_autoptr (HbxChoice) choice = NULL;

    if (field->get_name (game, value) == NULL)
      continue;
    choice = hbx_choice_new_named (field->get_name, game, value, NULL);
    if (value < 0 || is_limb (field, game, value))
      g_list_store_insert (choices, n_favoured++, choice);
    else
      g_list_store_append (choices, choice);
  }
  hbx_chooser_set_choices (HBX_CHOOSER (self->control), G_LIST_MODEL (choices));
}

static void
show_flag (HbxFieldRow *self, gboolean present, gboolean set)
{
  GtkCheckButton *check = GTK_CHECK_BUTTON (self->control);

  g_signal_handlers_block_by_func (check, toggled_cb, self);
  gtk_check_button_set_inconsistent (check, !present);
  gtk_check_button_set_active (check, set);
  g_signal_handlers_unblock_by_func (check, toggled_cb, self);
}

/* A read-only entry stays sensitive, so that its text can be reached and copied. */
static void
set_editable (HbxFieldRow *self, const HbxField *field, gboolean editable)
{
  GtkWidget *control = self->control;

  if (!HBX_IS_VALUE_ENTRY (control)) {
    gtk_widget_set_sensitive (control, editable);
    return;
  }
  gtk_editable_set_editable (hbx_value_entry_get_editable (HBX_VALUE_ENTRY (control)), editable);
  gtk_widget_action_set_enabled (control, "value.make-empty", editable);
  gtk_widget_action_set_enabled (control, "value.make-absent", editable && field->optional);
  if (editable)
    gtk_widget_remove_css_class (control, "read-only");
  else
    gtk_widget_add_css_class (control, "read-only");
}

static void
show_item (HbxFieldRow *self, const HbxField *field, HbxPluginItem *item)
{
  const HbxBptd *bptd = hbx_plugin_item_get_bptd (item);
  int part = hbx_plugin_item_get_part (item);
  g_autofree char *text = hbx_plugin_item_format (item, field);
  g_autoptr (GError) reason = NULL;
  gboolean editable = hbx_field_check_editable (field, bptd, part, &reason);
  g_autofree char *tooltip =
      g_strjoin ("\n\n", _ (field->tooltip), editable ? NULL : reason->message, NULL);

  if (field->kind == HBX_FIELD_FLAG) {
    show_flag (self, text != NULL, hbx_field_get_number (field, bptd, part) != 0);
  } else if (field->get_name != NULL) {
    list_choices (self, field, hbx_plugin_item_get_text_context (item).game);
    hbx_chooser_set_value (HBX_CHOOSER (self->control),
                           (gint64) hbx_field_get_number (field, bptd, part));
  } else {
    hbx_value_entry_set_value (HBX_VALUE_ENTRY (self->control), text);
  }
  if (self->unreadable != NULL) {
    gtk_widget_set_visible (self->control, editable || text != NULL);
    gtk_widget_set_visible (self->unreadable, !editable && text == NULL);
  }
  set_editable (self, field, editable);
  /* A field that the game lacks is not offered, but one that is there can be seen and removed. */
  gtk_widget_set_visible (
      GTK_WIDGET (self),
      text != NULL || hbx_field_exists_in (field, hbx_plugin_item_get_text_context (item).format));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self), tooltip);
}

static void
hbx_field_row_refresh (HbxFieldView *view, const HbxField *field, HbxPluginItem *item)
{
  HbxFieldRow *self = HBX_FIELD_ROW (view);

  if (item != NULL)
    show_item (self, field, item);
  else if (HBX_IS_VALUE_ENTRY (self->control))
    hbx_value_entry_set_value (HBX_VALUE_ENTRY (self->control), NULL);
  if (self->advice != NULL)
    hbx_field_advice_show (self->advice, item);
}

/* Not by a refresh, which would drop what is being typed. */
void
hbx_field_row_inform_all (GtkWidget *widget, HbxMasters *masters, HbxSkeleton *skeleton)
{
  if (HBX_IS_FIELD_ROW (widget)) {
    HbxFieldAdvice *advice = HBX_FIELD_ROW (widget)->advice;

    if (advice != NULL && hbx_field_advice_know (advice, masters, skeleton))
      hbx_field_advice_show (advice, hbx_field_view_get_item (HBX_FIELD_VIEW (widget)));
    return;
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    hbx_field_row_inform_all (child, masters, skeleton);
}

/* Construction */

static GtkWidget *
append (HbxFieldRow *self, GtkWidget *child)
{
  gtk_box_append (self->line, child);
  return child;
}

static GtkWidget *
append_label (HbxFieldRow *self, const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "use-underline", TRUE, "xalign",
                                   0.0, "valign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (label, style);
  return append (self, label);
}

static GtkWidget *
create_control (HbxFieldRow *self, const HbxField *field)
{
  GtkWidget *control;

  if (field->get_name != NULL) {
    control = g_object_new (HBX_TYPE_CHOOSER, "searchable", TRUE, NULL);
    hbx_chooser_set_range (HBX_CHOOSER (control), field->min, field->max);
    gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                    _ (field->label), -1);
    g_signal_connect_swapped (control, "picked", G_CALLBACK (picked_cb), self);
  } else {
    control = g_object_new (HBX_TYPE_VALUE_ENTRY, "label", _ (field->label), "width-chars",
                            ENTRY_WIDTH_CHARS, "optional", field->kind == HBX_FIELD_TEXT, NULL);
    g_signal_connect_swapped (control, "commit", G_CALLBACK (commit_cb), self);
  }
  if (field->kind == HBX_FIELD_FORM_ID)
    gtk_widget_add_css_class (control, "monospace");
  gtk_widget_set_hexpand (control, TRUE);
  return control;
}

static void
hbx_field_row_constructed (GObject *object)
{
  HbxFieldRow *self = HBX_FIELD_ROW (object);
  const HbxField *field = hbx_field_view_get_field (HBX_FIELD_VIEW (self));
  GtkWidget *label;

  G_OBJECT_CLASS (hbx_field_row_parent_class)->constructed (object);
  if (field->kind == HBX_FIELD_FLAG) {
    self->control = append (self, gtk_check_button_new_with_mnemonic (self->label));
    g_signal_connect_swapped (self->control, "toggled", G_CALLBACK (toggled_cb), self);
    return;
  }
  label = append_label (self, self->label, "name");
  /* Not the control, which would then be named twice. */
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), GTK_WIDGET (self));
  if (self->column != NULL)
    gtk_size_group_add_widget (self->column, label);
  self->control = append (self, create_control (self, field));
  self->unreadable = append_label (self, "—", "no-value");
  g_object_set (self->unreadable, "visible", FALSE, "hexpand", TRUE, NULL);
  if (field->unit != HBX_UNIT_NONE)
    append_label (self, field->unit == HBX_UNIT_PERCENT ? "%" : "°", "unit");
  if (HBX_IS_VALUE_ENTRY (self->control))
    self->advice =
        hbx_field_advice_attach (GTK_WIDGET (self), HBX_VALUE_ENTRY (self->control), field);
}

static gboolean
hbx_field_row_grab_focus (GtkWidget *widget)
{
  GtkWidget *control = HBX_FIELD_ROW (widget)->control;

  return gtk_widget_get_visible (control) && gtk_widget_grab_focus (control);
}

static gboolean
hbx_field_row_mnemonic_activate (GtkWidget *widget, gboolean cycling)
{
  return gtk_widget_mnemonic_activate (HBX_FIELD_ROW (widget)->control, cycling);
}

static void
hbx_field_row_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_LABEL)
    HBX_FIELD_ROW (object)->label = g_value_dup_string (value);
  else
    HBX_FIELD_ROW (object)->column = g_value_dup_object (value);
}

static void
hbx_field_row_finalize (GObject *object)
{
  g_free (HBX_FIELD_ROW (object)->label);
  g_clear_object (&HBX_FIELD_ROW (object)->column);
  G_OBJECT_CLASS (hbx_field_row_parent_class)->finalize (object);
}

static void
hbx_field_row_class_init (HbxFieldRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS;

  object_class->constructed = hbx_field_row_constructed;
  object_class->set_property = hbx_field_row_set_property;
  object_class->finalize = hbx_field_row_finalize;
  GTK_WIDGET_CLASS (klass)->mnemonic_activate = hbx_field_row_mnemonic_activate;
  GTK_WIDGET_CLASS (klass)->grab_focus = hbx_field_row_grab_focus;
  HBX_FIELD_VIEW_CLASS (klass)->refresh = hbx_field_row_refresh;

  g_object_class_install_property (object_class, PROP_LABEL,
                                   g_param_spec_string ("label", NULL, NULL, NULL, flags));
  g_object_class_install_property (
      object_class, PROP_COLUMN,
      g_param_spec_object ("column", NULL, NULL, GTK_TYPE_SIZE_GROUP, flags));
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "fieldrow");
}

static void
hbx_field_row_init (HbxFieldRow *self)
{
  self->listed_game = HBX_GAME_DETECT;
  self->line = g_object_new (GTK_TYPE_BOX, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->line), GTK_WIDGET (self));
  g_object_set (gtk_widget_get_layout_manager (GTK_WIDGET (self)), "orientation",
                GTK_ORIENTATION_VERTICAL, NULL);
}
