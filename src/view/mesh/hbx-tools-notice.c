#include "hbx-tools-notice.h"

#include <glib/gi18n.h>

#include "hbx-filter-selection.h"
#include "hbx-filter-text.h"
#include "hbx-mesh-tools.h"
#include "hbx-object.h"
#include "hbx-paste-form.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxToolsNotice {
  HbxPane parent_instance;

  HbxFilterSelection *selection;
  GSimpleActionGroup *actions;

  GMenuModel *menu;
  GtkWidget *offer;
  GtkLabel *summary;
  GtkBox *pasting;
  HbxPasteForm *paste_form; /* made when first needed */
  GtkWidget *paste;
  GtkLabel *outcome;
};

G_DEFINE_FINAL_TYPE (HbxToolsNotice, hbx_tools_notice, HBX_TYPE_PANE)

static const struct {
  const char *action;
  HbxGame game;
} origins[] = {
  { "from-oblivion", HBX_GAME_OBLIVION },
  { "from-fallout", HBX_GAME_FALLOUT3 },
  { "from-skyrim", HBX_GAME_SKYRIM },
  { "from-fallout4", HBX_GAME_FALLOUT4 },
};

static HbxMeshDocument *
get_document (HbxToolsNotice *self)
{
  return hbx_filter_selection_get_document (self->selection);
}

static void
enable (HbxToolsNotice *self, const char *action, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), action)), enabled);
}

static void
update (HbxToolsNotice *self)
{
  g_autoptr (GPtrArray) unnumbered = hbx_mesh_document_find_unnumbered (get_document (self));
  g_autofree char *summary =
      g_strdup_printf (ngettext ("%u limb of this ragdoll has no part number.",
                                 "%u limbs of this ragdoll have no part number.", unnumbered->len),
                       unnumbered->len);
  HbxFamily family = hbx_game_get_family (hbx_filter_selection_get_game (self->selection));
  g_autoptr (GPtrArray) bodies = hbx_filter_selection_dup_bodies (self->selection);
  gboolean any = !hbx_filter_selection_is_empty (self->selection);

  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (self->offer, unnumbered->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->outcome), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self->pasting), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), unnumbered->len > 0);
  enable (self, "copy", bodies->len == 1);
  enable (self, "paste", bodies->len > 0);
  enable (self, "inertia", bodies->len > 0);
  enable (self, "parts", any);
  enable (self, "chain", any);
  for (gsize i = 0; i < G_N_ELEMENTS (origins); i++)
    enable (self, origins[i].action, any && hbx_game_get_family (origins[i].game) != family);
}

/* The notice is the first of what scrolls. */
static void
come_into_sight (HbxToolsNotice *self)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_VIEWPORT);

  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (viewport)), 0);
}

/* Takes @text, and @more, which may be NULL. */
static void
report (HbxToolsNotice *self, char *text, char *more)
{
  g_autofree char *both = g_strjoin (" ", text, more, NULL);

  gtk_label_set_text (self->outcome, both);
  gtk_widget_set_visible (GTK_WIDGET (self->outcome), TRUE);
  come_into_sight (self);
  g_free (text);
  g_free (more);
}

/* Applies @edit to the selected bodies. If that is refused, it says why. */
static gboolean
edit_bodies (HbxToolsNotice *self, const HbxEdit *edit)
{
  g_autoptr (GError) error = NULL;

  update (self);
  if (!hbx_filter_selection_edit_bodies (self->selection, edit, &error))
    report (self, g_strdup_printf (_ ("Nothing was changed: %s."), error->message), NULL);
  return error == NULL;
}

static void
inertia_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_autoptr (HbxEdit) edit = hbx_edit_new ();

  hbx_edit_add (edit, "inertia", HBX_OP_SET, "computed");
  if (edit_bodies (self, edit))
    report (self, g_strdup (_ ("The inertia and the centre of mass now fit the shape.")), NULL);
}

static void
copy_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HbxToolsNotice *self = data;
  g_autoptr (GPtrArray) bodies = hbx_filter_selection_dup_bodies (self->selection);
  g_autofree char *name = hbx_describe_body (bodies->pdata[0]);

  hbx_body_clipboard_copy (GTK_WIDGET (self), hbx_mesh_document_get_mesh (get_document (self)),
                           bodies->pdata[0],
                           hbx_document_get_title (HBX_DOCUMENT (get_document (self))));
  report (self, g_strdup_printf (_ ("Copied the settings of %s."), name), NULL);
}

static void
paste_form_changed_cb (HbxToolsNotice *self)
{
  g_autoptr (HbxEdit) edit = hbx_paste_form_dup_edit (self->paste_form);

  gtk_widget_set_sensitive (self->paste, edit != NULL);
}

static void
offer_paste_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HbxToolsNotice *self = data;

  if (self->paste_form == NULL) {
    self->paste_form = g_object_new (HBX_TYPE_PASTE_FORM, NULL);
    HBX_CONNECT (self->paste_form, "changed", paste_form_changed_cb, self);
    gtk_box_prepend (self->pasting, GTK_WIDGET (self->paste_form));
  }
  update (self);
  paste_form_changed_cb (self);
  gtk_widget_set_visible (GTK_WIDGET (self->pasting), TRUE);
  come_into_sight (self);
  gtk_widget_grab_focus (self->paste);
}

static void
paste_cb (HbxToolsNotice *self)
{
  g_autoptr (HbxEdit) edit = hbx_paste_form_dup_edit (self->paste_form);

  if (edit != NULL && edit_bodies (self, edit))
    report (self, g_strdup (_ ("The settings were pasted.")), NULL);
}

static void
suggest_parts (HbxToolsNotice *self, GPtrArray *bodies)
{
  guint passed, changed = hbx_mesh_document_suggest_parts (get_document (self), bodies, &passed);

  report (
      self,
      g_strdup_printf (
          ngettext ("Changed the part of %u body.", "Changed the parts of %u bodies.", changed),
          changed),
      passed == 0
          ? NULL
          : g_strdup_printf (
                ngettext ("%u was left alone: it is no known limb on a biped layer.",
                          "%u were left alone: they are no known limbs on a biped layer.", passed),
                passed));
}

static void
repair_cb (HbxToolsNotice *self)
{
  g_autoptr (GPtrArray) bodies = hbx_mesh_document_find_unnumbered (get_document (self));

  suggest_parts (self, bodies);
}

static void
parts_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HbxToolsNotice *self = data;
  g_autoptr (GPtrArray) bodies = hbx_filter_selection_dup_bodies (self->selection);

  suggest_parts (self, bodies);
}

static void
chain_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HbxToolsNotice *self = data;
  g_autoptr (GPtrArray) bodies = hbx_filter_selection_dup_bodies (self->selection);
  g_autoptr (GError) error = NULL;
  gboolean constrained;

  if (!hbx_mesh_document_number_chain (get_document (self), bodies, &constrained, &error))
    report (self, g_strdup_printf (_ ("Nothing was changed: %s."), error->message), NULL);
  else
    report (self,
            g_strdup_printf (constrained
                                 ? _ ("Linked, and numbered from 0 to %u along the constraints.")
                                 : _ ("Linked, and numbered from 0 to %u in the file’s order, "
                                      "since they have no constraints."),
                             bodies->len - 1),
            NULL);
}

/* Takes the sentence @told, and the list @left, which may be NULL. */
static char *
tell_what_is_left (HbxToolsNotice *self, char *told, char *left)
{
  g_autofree char *first = told;
  g_autofree char *names = left;
  g_autofree char *second =
      names != NULL
          ? g_strdup_printf (_ ("Left alone, with no counterpart in %s: %s."),
                             hbx_game_get_title (hbx_filter_selection_get_game (self->selection)),
                             names)
          : NULL;

  return g_strjoin (" ", first, second, NULL);
}

static char *
remap_layers (HbxToolsNotice *self, GPtrArray *sites, HbxGame from)
{
  g_autofree char *moves = NULL;
  char *left;
  guint changed = hbx_mesh_document_remap_layers (get_document (self), sites, from, &moves, &left);

  return tell_what_is_left (
      self,
      moves == NULL ? g_strdup (_ ("No layer was changed."))
                    : g_strdup_printf (ngettext ("Changed the layer of %u filter: %s.",
                                                 "Changed the layers of %u filters: %s.", changed),
                                       changed, moves),
      left);
}

static char *
remap_materials (HbxToolsNotice *self, GPtrArray *sites, HbxGame from)
{
  g_autofree char *moves = NULL;
  char *left;
  guint changed =
      hbx_mesh_document_remap_materials (get_document (self), sites, from, &moves, &left);

  return tell_what_is_left (
      self,
      moves == NULL
          ? g_strdup (_ ("No material was changed."))
          : g_strdup_printf (ngettext ("Changed the material of %u shape: %s.",
                                       "Changed the materials of %u shapes: %s.", changed),
                             changed, moves),
      left);
}

static void
remap_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HbxToolsNotice *self = data;
  g_autoptr (GPtrArray) sites = hbx_filter_selection_dup_sites (self->selection);
  gsize origin = 0;
  char *layers, *materials;

  while (!g_str_equal (origins[origin].action, g_action_get_name (G_ACTION (action))))
    origin++;
  hbx_document_begin_step (HBX_DOCUMENT (get_document (self)));
  layers = remap_layers (self, sites, origins[origin].game);
  materials = remap_materials (self, sites, origins[origin].game);
  hbx_document_end_step (HBX_DOCUMENT (get_document (self)));
  report (self, layers, materials);
}

void
hbx_tools_notice_attach (HbxToolsNotice *self, GtkWidget *owner, GtkMenuButton *button)
{
  gtk_widget_insert_action_group (owner, "tools", G_ACTION_GROUP (self->actions));
  hbx_menu_button_set_menu (button, self->menu, GTK_ALIGN_END);
}

/* A filter that is in no file has no tools. */
static void
hbx_tools_notice_bind (HbxPane *pane, gpointer selection)
{
  HbxToolsNotice *self = HBX_TOOLS_NOTICE (pane);

  if (get_document (self) == NULL)
    return;
  g_signal_connect_swapped (selection, "changed", G_CALLBACK (update), self);
  update (self);
}

static void
hbx_tools_notice_finalize (GObject *object)
{
  g_clear_object (&HBX_TOOLS_NOTICE (object)->actions);
  G_OBJECT_CLASS (hbx_tools_notice_parent_class)->finalize (object);
}

static void
hbx_tools_notice_class_init (HbxToolsNoticeClass *klass)
{
  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxToolsNotice, selection);
  HBX_PANE_CLASS (klass)->bind = hbx_tools_notice_bind;
  G_OBJECT_CLASS (klass)->finalize = hbx_tools_notice_finalize;
  HBX_TEMPLATE (klass, "hbx-tools-notice.ui");
  HBX_TEMPLATE_CHILDREN (klass, HbxToolsNotice, menu, offer, summary, pasting, paste, outcome);
  HBX_TEMPLATE_CALLBACKS (klass, repair_cb, paste_cb, update);
}

static void
hbx_tools_notice_init (HbxToolsNotice *self)
{
  static const GActionEntry entries[] = { { "copy", copy_cb },
                                          { "paste", offer_paste_cb },
                                          { "inertia", inertia_cb },
                                          { "parts", parts_cb },
                                          { "chain", chain_cb } };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  for (gsize i = 0; i < G_N_ELEMENTS (origins); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (self->actions),
                                     &(GActionEntry){ origins[i].action, remap_cb }, 1, self);
}
