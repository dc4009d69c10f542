#include "hbx-tools-notice.h"

#include <glib/gi18n.h>

#include "hbx-filter-selection.h"
#include "hbx-mesh-tools.h"
#include "hbx-template.h"
#include "hbx-widget.h"

struct _HbxToolsNotice {
  HbxPane parent_instance;

  HbxFilterSelection *selection;
  GSimpleActionGroup *actions;

  GMenuModel *menu;
  GtkWidget *offer;
  GtkLabel *summary;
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
  gboolean any = !hbx_filter_selection_is_empty (self->selection);

  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (self->offer, unnumbered->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->outcome), FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), unnumbered->len > 0);
  enable (self, "parts", any);
  enable (self, "chain", any);
  for (gsize i = 0; i < G_N_ELEMENTS (origins); i++)
    enable (self, origins[i].action, any && hbx_game_get_family (origins[i].game) != family);
}

/* Takes @text, and @more, which may be NULL. */
static void
report (HbxToolsNotice *self, char *text, char *more)
{
  g_autofree char *both = g_strjoin (" ", text, more, NULL);

  gtk_label_set_text (self->outcome, both);
  gtk_widget_set_visible (GTK_WIDGET (self->outcome), TRUE);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  g_free (text);
  g_free (more);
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

static void
remap_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  HbxToolsNotice *self = data;
  GPtrArray *rows = hbx_filter_selection_get_rows (self->selection);
  g_autoptr (GPtrArray) sites = g_ptr_array_new ();
  g_autofree char *moves = NULL;
  g_autofree char *left = NULL;
  guint changed = 0;

  for (guint i = 0; i < rows->len; i++)
    g_ptr_array_add (sites, (gpointer) hbx_filter_row_get_site (rows->pdata[i]));
  for (gsize i = 0; i < G_N_ELEMENTS (origins); i++)
    if (g_str_equal (origins[i].action, g_action_get_name (G_ACTION (action))))
      changed = hbx_mesh_document_remap_layers (get_document (self), sites, origins[i].game, &moves,
                                                &left);
  report (
      self,
      moves == NULL ? g_strdup (_ ("No layer was changed."))
                    : g_strdup_printf (ngettext ("Changed the layer of %u filter: %s.",
                                                 "Changed the layers of %u filters: %s.", changed),
                                       changed, moves),
      left == NULL
          ? NULL
          : g_strdup_printf (_ ("Left alone, with no counterpart in %s: %s."),
                             hbx_game_get_title (hbx_filter_selection_get_game (self->selection)),
                             left));
}

void
hbx_tools_notice_attach (HbxToolsNotice *self, GtkMenuButton *button)
{
  gtk_widget_insert_action_group (GTK_WIDGET (button), "tools", G_ACTION_GROUP (self->actions));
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
  HBX_TEMPLATE_CHILDREN (klass, HbxToolsNotice, menu, offer, summary, outcome);
  HBX_TEMPLATE_CALLBACKS (klass, repair_cb);
}

static void
hbx_tools_notice_init (HbxToolsNotice *self)
{
  static const GActionEntry entries[] = { { "parts", parts_cb }, { "chain", chain_cb } };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  for (gsize i = 0; i < G_N_ELEMENTS (origins); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (self->actions),
                                     &(GActionEntry){ origins[i].action, remap_cb }, 1, self);
}
