#include "hbx-field-row.h"

#include <glib/gi18n.h>

#include "hbx-dialogs.h"
#include "hbx-field-advice.h"
#include "hbx-field-choices.h"
#include "hbx-generate.h"
#include "hbx-layers.h"
#include "hbx-version-text.h"
#include "hbx-widget.h"

#define ENTRY_WIDTH_CHARS 5
#define TEXT_WIDTH_CHARS 16

/* How long two values may be together, to share the line of an entry. */
#define SHARED_CHARS 7

struct _HbxFieldRow {
  HbxFieldView parent_instance;

  char *label;
  GtkSizeGroup *column;
  gboolean pending;
  char *blank;

  GtkBox *line;
  GtkLabel *hint;         /* made when first set */
  GtkLabel *refusal;      /* of a choice or a tick; made when first needed */
  GtkWidget *original;    /* the master's value, while that differs */
  HbxFieldAdvice *advice; /* under the line; NULL for most fields */
  GtkWidget *control;
  GtkWidget *unreadable; /* stands in for an entry or a chooser */
  HbxGame listed_game;   /* whose names the chooser has; HBX_N_GAMES at first */
  HbxLayerTable *layers; /* or NULL */
  gboolean ticked;       /* what the model says of a flag */
};

G_DEFINE_FINAL_TYPE (HbxFieldRow, hbx_field_row, HBX_TYPE_FIELD_VIEW)

enum {
  PROP_LABEL = 1,
  PROP_COLUMN,
  PROP_PENDING,
  PROP_BLANK,
  PROP_HINT,
};

static guint write_signal;

GtkWidget *
hbx_field_row_get_control (HbxFieldRow *self)
{
  return self->control;
}

/* A box measures a wrapping label at its least width, which is slow if that is one letter. */
static gpointer
new_wrapping_label (void)
{
  return g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "width-chars",
                       TEXT_WIDTH_CHARS, "max-width-chars", TEXT_WIDTH_CHARS, NULL);
}

/* Makes @line start where the controls do. */
static void
indent (HbxFieldRow *self, GtkBox *line)
{
  GtkWidget *room = self->column != NULL ? g_object_new (GTK_TYPE_BOX, "css-classes",
                                                         (const char *[]){ "name", NULL }, NULL)
                                         : NULL;

  if (room != NULL) {
    gtk_size_group_add_widget (self->column, room);
    gtk_box_append (line, room);
  }
}

static void
set_hint (HbxFieldRow *self, const char *text)
{
  if (self->hint == NULL) {
    GtkBox *line = g_object_new (GTK_TYPE_BOX, NULL);

    self->hint = new_wrapping_label ();
    g_object_set (self->hint, "css-classes", (const char *[]){ "dim-label", "hint", NULL }, NULL);
    indent (self, line);
    gtk_box_append (line, GTK_WIDGET (self->hint));
    gtk_widget_set_parent (GTK_WIDGET (line), GTK_WIDGET (self));
    gtk_accessible_update_relation (GTK_ACCESSIBLE (self->control),
                                    GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, self->hint, NULL, -1);
  }
  gtk_label_set_text (self->hint, text);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->hint)),
                          text != NULL && *text != '\0');
}

/* From the control to the model */

static gboolean
is_intercepted (HbxFieldRow *self, const char *text, GError **error)
{
  gboolean handled = FALSE;

  g_signal_emit (self, write_signal, 0, text, error, &handled);
  return handled;
}

/* Typing may be refused, so it goes through the setter, which gives the reason. */
static char *
commit_cb (HbxFieldRow *self, const char *text)
{
  HbxFieldModel *model = hbx_field_view_get_model (HBX_FIELD_VIEW (self));
  const HbxField *field = hbx_field_view_get_field (HBX_FIELD_VIEW (self));
  g_autofree char *meant = self->advice != NULL ? hbx_field_advice_read (self->advice, text) : NULL;
  g_autoptr (GError) error = NULL;

  if (self->advice != NULL)
    text = meant;
  if (self->pending && text[strspn (text, " ")] == '\0')
    text = NULL;
  if (model == NULL || is_intercepted (self, text, &error) ||
      !(HBX_IS_PART (model) ? hbx_part_set_with_suggestions (HBX_PART (model), field, text, &error)
                            : hbx_field_model_set_text (model, field, text, &error)))
    return error != NULL ? g_strdup (error->message) : NULL;
  return NULL;
}

static void
browsed_cb (const char *path, gpointer user_data)
{
  g_autoptr (HbxFieldRow) self = user_data;
  g_autofree char *shown = path != NULL ? g_filename_display_name (path) : NULL;

  if (shown != NULL && gtk_widget_get_root (GTK_WIDGET (self)) != NULL)
    hbx_value_entry_enter (HBX_VALUE_ENTRY (self->control), shown);
}

static void
browse_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  hbx_dialog_choose_source (widget, _ ("Choose a Mesh"), _ ("Meshes (.nif)"), "nif", NULL,
                            browsed_cb, g_object_ref (widget));
}

static void
show_refusal (HbxFieldRow *self, const char *reason)
{
  if (self->refusal == NULL && reason != NULL) {
    self->refusal = new_wrapping_label ();
    gtk_widget_add_css_class (GTK_WIDGET (self->refusal), "refusal");
    gtk_widget_set_parent (GTK_WIDGET (self->refusal), GTK_WIDGET (self));
  }
  if (self->refusal != NULL)
    hbx_label_set_or_hide (self->refusal, reason);
}

/* After a refusal the control shows the model's value again. */
static void
picked_cb (HbxFieldRow *self, gint64 value)
{
  const HbxField *field = hbx_field_view_get_field (HBX_FIELD_VIEW (self));
  g_autofree char *text = self->pending && value == HBX_CHOICE_UNCHANGED
                              ? g_strdup ("")
                              : hbx_field_choices_spell (field, self->listed_game, value);
  g_autofree char *reason = commit_cb (self, text);

  if (reason != NULL)
    hbx_field_view_refresh (HBX_FIELD_VIEW (self));
  show_refusal (self, reason);
}

/* The binding toggles the button too, but only to what the model has. */
static void
toggled_cb (HbxFieldRow *self, GtkCheckButton *check)
{
  if (gtk_check_button_get_active (check) != self->ticked)
    picked_cb (self, !self->ticked);
}

/* From the model to the control */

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
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "row.browse", editable);
  hbx_widget_set_style (control, "read-only", !editable);
}

static GObject *
hbx_field_row_get_target (HbxFieldView *view, const char **property)
{
  GtkWidget *control = HBX_FIELD_ROW (view)->control;

  *property = GTK_IS_CHECK_BUTTON (control) ? "active" : "value";
  return G_OBJECT (control);
}

static gboolean
show_value (HbxFieldRow *self, const HbxField *field, const HbxFieldState *state, GValue *value)
{
  GtkWidget *control = self->control;

  if (GTK_IS_CHECK_BUTTON (control)) {
    self->ticked = !state->mixed && state->number != 0;
    gtk_check_button_set_inconsistent (GTK_CHECK_BUTTON (control),
                                       state->mixed || state->text == NULL);
    g_value_set_boolean (value, self->ticked);
  } else if (HBX_IS_CHOOSER (control)) {
    if (self->listed_game != state->naming)
      hbx_field_choices_fill (HBX_CHOOSER (control), field, state->naming,
                              self->pending ? self->blank : NULL, self->layers);
    self->listed_game = state->naming;
    g_value_set_int64 (value, self->pending && state->text == NULL ? HBX_CHOICE_UNCHANGED
                                                                   : (gint64) state->number);
    if (state->mixed)
      hbx_chooser_set_mixed (HBX_CHOOSER (control));
    if (field->get_alias != NULL)
      set_hint (self, state->mixed || state->text == NULL
                          ? NULL
                          : field->get_alias (state->naming, (int) state->number));
  } else {
    if (self->advice != NULL)
      g_value_take_string (value, hbx_field_advice_spell (self->advice, state));
    else
      g_value_set_string (value, self->pending && state->text == NULL ? "" : state->text);
    if (state->mixed)
      hbx_value_entry_set_mixed (HBX_VALUE_ENTRY (control));
  }
  return !state->mixed || GTK_IS_CHECK_BUTTON (control);
}

static void
show_advice (HbxFieldRow *self)
{
  HbxPluginItem *item = HBX_PLUGIN_ITEM (hbx_field_view_get_model (HBX_FIELD_VIEW (self)));

  hbx_field_advice_show (self->advice,
                         item != NULL && hbx_plugin_item_get_bptd (item) != NULL ? item : NULL);
}

static gboolean
hbx_field_row_show (HbxFieldView *view, const HbxFieldState *state, GValue *value)
{
  HbxFieldRow *self = HBX_FIELD_ROW (view);
  const HbxField *field = hbx_field_view_get_field (view);
  gboolean editable = state->locked == NULL;
  g_autofree char *tooltip =
      g_strjoin ("\n\n", _ (field->tooltip), editable ? NULL : state->locked->message, NULL);

  show_refusal (self, NULL);
  if (state->count > 0) {
    if (self->unreadable != NULL) {
      gtk_widget_set_visible (self->control, editable || state->text != NULL);
      gtk_widget_set_visible (self->unreadable, !editable && state->text == NULL);
    }
    set_editable (self, field, editable);
    if (!self->pending)
      gtk_widget_set_tooltip_text (GTK_WIDGET (self), tooltip);
  }
  /* A field that the game lacks is not offered, but one that is there can be seen and removed. */
  if (state->count > 0 || field->owner >= HBX_OWNER_BODY)
    gtk_widget_set_visible (GTK_WIDGET (self), state->offered);
  if (self->advice != NULL)
    show_advice (self);
  return (state->count > 0 || HBX_IS_VALUE_ENTRY (self->control)) &&
         show_value (self, field, state, value);
}

void
hbx_field_row_commit_all (GtkWidget *widget)
{
  if (HBX_IS_VALUE_ENTRY (widget))
    hbx_value_entry_commit (HBX_VALUE_ENTRY (widget));
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      hbx_field_row_commit_all (child);
}

/* The master's value of a field that this plugin has changed, or else NULL. */
static char *
dup_original (HbxFieldRow *self, const HbxFieldFacts *facts)
{
  const HbxField *field = hbx_field_view_get_field (HBX_FIELD_VIEW (self));
  HbxPluginItem *item = HBX_PLUGIN_ITEM (hbx_field_view_get_model (HBX_FIELD_VIEW (self)));
  HbxVersion own = { facts->own, item != NULL ? hbx_plugin_item_get_bptd (item) : NULL };
  gboolean is_part = field->owner != HBX_OWNER_RECORD;
  int part = is_part ? facts->original_part : HBX_NO_PART;

  if (own.bptd == NULL || facts->original.bptd == NULL || (is_part && part < 0) ||
      g_str_equal (field->key, "form_id") ||
      hbx_version_field_equal (field, own, hbx_plugin_item_get_part (item), facts->original, part))
    return NULL;
  return hbx_version_describe (facts->masters, &(HbxCompareKey){ .field = field }, facts->original,
                               part);
}

static gboolean
has_room_for (HbxFieldRow *self, const char *value)
{
  return !HBX_IS_VALUE_ENTRY (self->control) ||
         strlen (value) + strlen (gtk_editable_get_text (
                              hbx_value_entry_get_editable (HBX_VALUE_ENTRY (self->control)))) <=
             SHARED_CHARS;
}

/* It stands beside the control, or else under it. */
static void
show_original (HbxFieldRow *self, const HbxFieldFacts *facts)
{
  g_autofree char *value = dup_original (self, facts);
  g_autofree char *text = value != NULL ? g_strdup_printf (_ ("was %s"), value) : NULL;
  g_autofree char *tooltip = NULL;
  GtkWidget *parent =
      value != NULL && has_room_for (self, value) ? GTK_WIDGET (self->line) : GTK_WIDGET (self);

  if (self->original != NULL && (value == NULL || gtk_widget_get_parent (self->original) != parent))
    g_clear_pointer (&self->original, gtk_widget_unparent);
  if (value == NULL)
    return;
  if (self->original == NULL) {
    self->original = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "valign",
                                   GTK_ALIGN_START, "single-line-mode", TRUE, "xalign", 1.0, NULL);
    gtk_label_set_max_width_chars (GTK_LABEL (self->original),
                                   parent == GTK_WIDGET (self) ? 1 : -1);
    gtk_widget_add_css_class (self->original, "original");
    gtk_widget_set_parent (self->original, parent);
  }
  tooltip = g_strdup_printf (_ ("In %s: %s"), facts->original.file->title, value);
  hbx_label_set_line (GTK_LABEL (self->original), text);
  gtk_widget_set_tooltip_text (self->original, tooltip);
}

/* A refresh would drop what is being typed. */
static void
inform (HbxFieldRow *self, const HbxFieldFacts *facts)
{
  gboolean is_news =
      self->advice != NULL && hbx_field_advice_know (self->advice, facts->masters, facts->skeleton);

  if (is_news && hbx_value_entry_has_typing (HBX_VALUE_ENTRY (self->control)))
    show_advice (self);
  else if (is_news)
    hbx_field_view_refresh (HBX_FIELD_VIEW (self));
  show_original (self, facts);
}

void
hbx_field_row_inform_all (GtkWidget *widget, const HbxFieldFacts *facts)
{
  if (HBX_IS_FIELD_ROW (widget))
    inform (HBX_FIELD_ROW (widget), facts);
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      hbx_field_row_inform_all (child, facts);
}

void
hbx_field_row_offer_layers (HbxFieldRow *self, HbxLayerTable *layers)
{
  if (layers == self->layers)
    return;
  g_clear_pointer (&self->layers, hbx_layer_table_unref);
  self->layers = layers != NULL ? hbx_layer_table_ref (layers) : NULL;
  self->listed_game = HBX_N_GAMES;
  hbx_field_view_refresh (HBX_FIELD_VIEW (self));
}

/* Construction */

static GtkWidget *
append (HbxFieldRow *self, GtkWidget *child)
{
  gtk_box_append (self->line, child);
  return child;
}

static GtkWidget *
new_label (const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "use-underline", TRUE, "xalign",
                                   0.0, "valign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (label, style);
  return label;
}

/* The name of a part's field must tell it from its like in another section of the form. */
static GtkWidget *
create_control (HbxFieldRow *self, const HbxField *field)
{
  g_autoptr (GString) name =
      g_string_new (hbx_field_is_of_mesh (field) ? self->label : _ (field->label));
  GtkWidget *control;

  g_string_replace (name, "_", "", 0);
  if (hbx_field_is_choice (field)) {
    control = g_object_new (HBX_TYPE_CHOOSER, "searchable", field->get_name != NULL, "swatches",
                            field->get_name == hbx_layer_get_name, NULL);
    hbx_widget_set_accessible_name (control, name->str);
    g_signal_connect_swapped (control, "picked", G_CALLBACK (picked_cb), self);
  } else {
    control = g_object_new (HBX_TYPE_VALUE_ENTRY, "label", name->str, "width-chars",
                            ENTRY_WIDTH_CHARS, "optional", field->kind == HBX_FIELD_TEXT, NULL);
    g_signal_connect_swapped (control, "commit", G_CALLBACK (commit_cb), self);
  }
  if (field->kind == HBX_FIELD_FORM_ID && field->target == NULL)
    gtk_widget_add_css_class (control, "monospace");
  gtk_widget_set_hexpand (control, TRUE);
  gtk_widget_set_valign (control, GTK_ALIGN_START);
  return control;
}

/* NifSkope's name stands under ours, so that a tutorial can be followed. */
static void
append_name (HbxFieldRow *self, const HbxField *field)
{
  GtkWidget *name = new_label (self->label, "name");

  /* Not the control, which would then be named twice. */
  gtk_label_set_mnemonic_widget (GTK_LABEL (name), GTK_WIDGET (self));
  if (field->alias != NULL && !g_str_equal (field->alias, _ (field->label))) {
    GtkWidget *both = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
    GtkWidget *alias = new_label (field->alias, "alias");

    gtk_widget_add_css_class (alias, "dim-label");
    gtk_box_append (GTK_BOX (both), name);
    gtk_box_append (GTK_BOX (both), alias);
    name = both;
  }
  append (self, name);
  if (self->column != NULL)
    gtk_size_group_add_widget (self->column, name);
}

static void
append_browse (HbxFieldRow *self, const HbxField *field)
{
  g_autofree char *name = g_strdup_printf (_ ("Browse for %s"), _ (field->label));

  hbx_widget_set_accessible_name (
      append (self, g_object_new (GTK_TYPE_BUTTON, "icon-name", "document-open-symbolic",
                                  "action-name", "row.browse", "tooltip-text", _ ("Browse…"),
                                  "valign", GTK_ALIGN_START, NULL)),
      name);
}

static void
hbx_field_row_constructed (GObject *object)
{
  HbxFieldRow *self = HBX_FIELD_ROW (object);
  const HbxField *field = hbx_field_view_get_field (HBX_FIELD_VIEW (self));

  G_OBJECT_CLASS (hbx_field_row_parent_class)->constructed (object);
  if (self->label == NULL)
    self->label = g_strdup (_ (field->label));
  if (self->blank == NULL)
    self->blank = g_strdup (_ ("Unchanged"));
  if (field->kind == HBX_FIELD_FLAG && !self->pending) {
    indent (self, self->line);
    self->control = append (self, gtk_check_button_new_with_mnemonic (self->label));
    if (*self->label == '\0')
      hbx_widget_set_accessible_name (self->control, _ (field->label));
    g_signal_connect_swapped (self->control, "toggled", G_CALLBACK (toggled_cb), self);
    return;
  }
  if (*self->label != '\0')
    append_name (self, field);
  self->control = append (self, create_control (self, field));
  self->unreadable = append (self, new_label ("—", "no-value"));
  g_object_set (self->unreadable, "visible", FALSE, "hexpand", TRUE, NULL);
  if (field->unit != HBX_UNIT_NONE && field->unit < HBX_UNIT_BITS)
    append (self, new_label (field->unit == HBX_UNIT_PERCENT ? "%" : "°", "unit"));
  if (field->is_model)
    append_browse (self, field);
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
  HbxFieldRow *self = HBX_FIELD_ROW (object);

  if (id == PROP_LABEL)
    self->label = g_value_dup_string (value);
  else if (id == PROP_COLUMN)
    self->column = g_value_dup_object (value);
  else if (id == PROP_PENDING)
    self->pending = g_value_get_boolean (value);
  else if (id == PROP_BLANK)
    self->blank = g_value_dup_string (value);
  else
    set_hint (self, g_value_get_string (value));
}

static void
hbx_field_row_finalize (GObject *object)
{
  g_free (HBX_FIELD_ROW (object)->label);
  g_free (HBX_FIELD_ROW (object)->blank);
  g_clear_object (&HBX_FIELD_ROW (object)->column);
  g_clear_pointer (&HBX_FIELD_ROW (object)->layers, hbx_layer_table_unref);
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
  HBX_FIELD_VIEW_CLASS (klass)->get_target = hbx_field_row_get_target;
  HBX_FIELD_VIEW_CLASS (klass)->show = hbx_field_row_show;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "row.browse", NULL, browse_cb);
  write_signal = g_signal_new ("write", HBX_TYPE_FIELD_ROW, G_SIGNAL_RUN_LAST, 0,
                               g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 2,
                               G_TYPE_STRING, G_TYPE_POINTER);
  g_object_class_install_property (object_class, PROP_PENDING,
                                   g_param_spec_boolean ("pending", NULL, NULL, FALSE, flags));
  g_object_class_install_property (
      object_class, PROP_HINT, g_param_spec_string ("hint", NULL, NULL, NULL, G_PARAM_WRITABLE));
  g_object_class_install_property (object_class, PROP_BLANK,
                                   g_param_spec_string ("blank", NULL, NULL, NULL, flags));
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
  self->listed_game = HBX_N_GAMES;
  self->line = g_object_new (GTK_TYPE_BOX, NULL);
  gtk_widget_set_parent (GTK_WIDGET (self->line), GTK_WIDGET (self));
  g_object_set (gtk_widget_get_layout_manager (GTK_WIDGET (self)), "orientation",
                GTK_ORIENTATION_VERTICAL, NULL);
}
