#include "hbx-mesh-page.h"

#include <glib/gi18n.h>

#include "hbx-body-table.h"
#include "hbx-field-row.h"
#include "hbx-filter-inspector.h"
#include "hbx-filter-selection.h"
#include "hbx-mesh-rules.h"
#include "hbx-object.h"
#include "hbx-problems-pane.h"
#include "hbx-template.h"
#include "hbx-viewport.h"

struct _HbxMeshPage {
  HbxPage parent_instance;

  HbxFilterSelection *selection;
  guint shape_revision; /* of the scene */

  GtkStack *stack;
  GtkLabel *empty_title, *empty_text;
  HbxBodyTable *table;
  HbxViewport *viewport;
  HbxFilterInspector *inspector;
  HbxProblemsPane *problems;
};

HBX_DEFINE_TEMPLATE_TYPE (HbxMeshPage, hbx_mesh_page, HBX_TYPE_PAGE)

static HbxMeshDocument *
get_document (HbxMeshPage *self)
{
  return HBX_MESH_DOCUMENT (hbx_page_get_document (HBX_PAGE (self)));
}

static void
show_problems (HbxMeshPage *self)
{
  HbxMesh *mesh = hbx_mesh_document_get_mesh (get_document (self));
  g_autoptr (GArray) findings =
      hbx_mesh_check (mesh, hbx_document_get_game (HBX_DOCUMENT (get_document (self))),
                      hbx_mesh_document_get_layers (get_document (self)));
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < findings->len; i++) {
    const HbxFinding *finding = &g_array_index (findings, HbxFinding, i);
    g_autofree char *place = hbx_finding_describe_body (finding, mesh);

    g_ptr_array_add (problems, hbx_problem_new (finding, place));
  }
  hbx_problems_pane_show (self->problems, problems, TRUE);
  hbx_mesh_document_mark_rows (get_document (self), findings);
}

static void
show_empty (HbxMeshPage *self)
{
  g_autofree char *unconverted =
      hbx_mesh_describe_unconverted (hbx_mesh_document_get_mesh (get_document (self)));

  if (unconverted != NULL) {
    g_autofree char *text = g_strconcat (unconverted, ".", NULL);

    gtk_label_set_text (self->empty_title, _ ("This Mesh Is Not Converted"));
    gtk_label_set_text (self->empty_text, text);
  }
  gtk_stack_set_visible_child_name (self->stack, "no-collision");
  hbx_problems_pane_reveal (self->problems, HBX_NO_BLOCK);
}

static void
document_changed_cb (HbxMeshPage *self)
{
  HbxDocument *document = hbx_page_get_document (HBX_PAGE (self));
  const char *path = hbx_document_get_path (document);
  guint revision = hbx_mesh_document_get_shape_revision (get_document (self));

  hbx_viewport_set_subject (self->viewport,
                            path != NULL ? path : hbx_document_get_title (document));
  hbx_stage_load (hbx_viewport_get_stage (self->viewport),
                  hbx_mesh_document_get_mesh (get_document (self)),
                  hbx_document_get_game (document));
  if (self->shape_revision != revision)
    hbx_stage_rebuild (hbx_viewport_get_stage (self->viewport));
  self->shape_revision = revision;
  show_problems (self);
}

static HbxFilterRow *
choose_row (HbxMeshDocument *document, const HbxPiece *piece, GPtrArray *selected, gboolean extend)
{
  HbxFilterRow *body =
      hbx_filter_row_find (hbx_mesh_document_get_rows (document), piece->body->filter);
  HbxFilterRow *own = hbx_filter_row_find (hbx_filter_row_get_children (body), piece->site);
  gboolean inside = FALSE;

  if (own == NULL || (!extend && selected->len == 1 && selected->pdata[0] == own))
    return body;
  if (hbx_filter_get (hbx_filter_row_get_effective (own) ^ hbx_filter_row_get_filter (body),
                      HBX_FILTER_LAYER) != 0)
    return own;
  for (guint i = 0; i < selected->len; i++)
    inside |= hbx_filter_row_get_body (selected->pdata[i]) == piece->body &&
              !(extend && selected->pdata[i] == body);
  return inside && piece->body->n_shape_sites > 1 ? own : body;
}

/* The HbxFilterRow that are selected after a click on @piece, when @selected were before. A click
 * picks the body, unless the piece has a layer of its own or the body is selected already. Then it
 * picks the piece, and another click the body again. @extend adds or removes that row. */
static GPtrArray *
pick_rows (HbxMeshDocument *document, const HbxPiece *piece, GPtrArray *selected, gboolean extend)
{
  HbxFilterRow *row = choose_row (document, piece, selected, extend);
  GPtrArray *rows = g_ptr_array_new ();

  if (extend)
    g_ptr_array_extend (rows, selected, NULL, NULL);
  if (!g_ptr_array_remove (rows, row))
    g_ptr_array_add (rows, row);
  return rows;
}

static void
piece_picked_cb (HbxMeshPage *self, const HbxPiece *piece, gboolean extend)
{
  g_autoptr (GPtrArray) selected = hbx_body_table_dup_selected (self->table);
  g_autoptr (GPtrArray) rows = pick_rows (get_document (self), piece, selected, extend);

  hbx_body_table_select (self->table, rows);
}

static void
selection_changed_cb (HbxMeshPage *self)
{
  HbxStage *stage = hbx_viewport_get_stage (self->viewport);
  g_autoptr (GPtrArray) rows = hbx_body_table_dup_selected (self->table);

  /* A click selects its row before it takes the focus from a field. */
  hbx_field_row_commit_all (GTK_WIDGET (self->inspector));
  hbx_filter_selection_set_rows (self->selection, rows);
  hbx_stage_clear_lit (stage);
  for (guint i = 0; i < rows->len; i++)
    hbx_stage_light_site (stage, hbx_filter_row_get_site (rows->pdata[i]));
  hbx_stage_changed (stage);
}

/* Selects a body, or filter number @index of its shape @block if it has that. */
static void
reveal (HbxMeshPage *self, guint32 body_block, guint32 block, guint index)
{
  HbxMesh *mesh = hbx_mesh_document_get_mesh (get_document (self));
  HbxFilterRow *body = hbx_filter_row_find (hbx_mesh_document_get_rows (get_document (self)),
                                            hbx_mesh_find_site (mesh, body_block, 0));
  g_autoptr (GPtrArray) rows = g_ptr_array_new ();
  HbxFilterRow *piece;

  if (body == NULL)
    return;
  piece = hbx_filter_row_find (
      hbx_filter_row_get_children (body),
      hbx_mesh_find_piece (mesh, hbx_filter_row_get_body (body), block, index));
  g_ptr_array_add (rows, piece != NULL ? piece : body);
  hbx_body_table_select (self->table, rows);
}

void
hbx_mesh_page_reveal (HbxMeshPage *self, guint32 body_block)
{
  reveal (self, body_block, HBX_NO_BLOCK, 0);
  hbx_problems_pane_reveal (self->problems, body_block);
}

static void
finding_activated_cb (HbxMeshPage *self, const HbxFinding *finding)
{
  reveal (self, finding->body, finding->block, finding->index);
}

static void
fix_cb (HbxMeshPage *self, HbxRule rule, HbxFix fix, const HbxFinding *finding)
{
  g_autofree char *body = finding != NULL ? g_strdup_printf ("%u", finding->body) : NULL;
  g_autoptr (HbxEdit) edit = hbx_edit_new ();
  HbxEditRun run = { 0 };

  if (finding != NULL && finding->body != HBX_NO_BLOCK) {
    hbx_edit_add (edit, "body", HBX_OP_EQUAL, body);
    finding_activated_cb (self, finding);
  }
  hbx_edit_add_fix (edit, rule, fix);
  if (!hbx_edit_apply (edit, HBX_DOCUMENT (get_document (self)), &run, NULL) || run.n_changed == 0)
    gtk_widget_error_bell (GTK_WIDGET (self));
}

static void
run_action_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  HbxMeshPage *self = HBX_MESH_PAGE (widget);

  if (g_str_equal (action, "mesh.hide"))
    hbx_stage_hide_bodies (hbx_viewport_get_stage (self->viewport), TRUE);
  else
    hbx_filter_inspector_use_tool (self->inspector, strchr (action, '.') + 1);
}

static void
hbx_mesh_page_constructed (GObject *object)
{
  HbxMeshPage *self = HBX_MESH_PAGE (object);
  HbxMeshDocument *document = get_document (self);

  G_OBJECT_CLASS (hbx_mesh_page_parent_class)->constructed (object);
  document_changed_cb (self);
  HBX_CONNECT (document, "changed", document_changed_cb, self);
  HBX_CONNECT (document, "notify::path", document_changed_cb, self);
  HBX_CONNECT (hbx_viewport_get_stage (self->viewport), "piece-picked", piece_picked_cb, self);
  self->selection = hbx_filter_selection_new (document);
  g_object_set (self->inspector, "model", self->selection, NULL);
  if (g_list_model_get_n_items (hbx_mesh_document_get_rows (document)) == 0)
    show_empty (self);
}

static void
hbx_mesh_page_finalize (GObject *object)
{
  g_clear_object (&HBX_MESH_PAGE (object)->selection);
  G_OBJECT_CLASS (hbx_mesh_page_parent_class)->finalize (object);
}

static void
hbx_mesh_page_class_init (HbxMeshPageClass *klass)
{
  static const char *const actions[] = { "mesh.copy", "mesh.paste", "mesh.hide" };

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), actions[i], NULL, run_action_cb);
  G_OBJECT_CLASS (klass)->constructed = hbx_mesh_page_constructed;
  G_OBJECT_CLASS (klass)->finalize = hbx_mesh_page_finalize;
  HBX_TEMPLATE (klass, "hbx-mesh-page.ui", HBX_TYPE_BODY_TABLE, HBX_TYPE_VIEWPORT,
                HBX_TYPE_PROBLEMS_PANE, HBX_TYPE_FILTER_INSPECTOR);
  HBX_TEMPLATE_CHILDREN (klass, HbxMeshPage, stack, empty_title, empty_text, table, viewport,
                         inspector, problems);
  HBX_TEMPLATE_CALLBACKS (klass, finding_activated_cb, fix_cb, selection_changed_cb);
}
