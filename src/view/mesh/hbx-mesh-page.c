#include "hbx-mesh-page.h"

#include "hbx-body-picking.h"
#include "hbx-body-table.h"
#include "hbx-field-row.h"
#include "hbx-filter-inspector.h"
#include "hbx-filter-row.h"
#include "hbx-filter-selection.h"
#include "hbx-mesh-rules.h"
#include "hbx-problem.h"
#include "hbx-problems-pane.h"
#include "hbx-viewport.h"

struct _HbxMeshPage {
  HbxPage parent_instance;

  HbxFilterSelection *selection;
  guint shape_revision; /* of the scene */

  GtkStack *stack;
  HbxBodyTable *table;
  HbxViewport *viewport;
  HbxFilterInspector *inspector;
  HbxProblemsPane *problems;
};

G_DEFINE_FINAL_TYPE (HbxMeshPage, hbx_mesh_page, HBX_TYPE_PAGE)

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
      hbx_mesh_check (mesh, hbx_document_get_game (HBX_DOCUMENT (get_document (self))));
  g_autoptr (GPtrArray) problems = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < findings->len; i++) {
    const HbxFinding *finding = &g_array_index (findings, HbxFinding, i);
    g_autofree char *place = hbx_finding_describe_body (finding, mesh);

    g_ptr_array_add (problems, hbx_problem_new (finding, place));
  }
  hbx_problems_pane_show (self->problems, problems, TRUE);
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

static void
piece_picked_cb (HbxMeshPage *self, const HbxPiece *piece, gboolean extend)
{
  g_autoptr (GPtrArray) selected = hbx_body_table_dup_selected (self->table);
  g_autoptr (GPtrArray) rows = hbx_body_pick_rows (get_document (self), piece, selected, extend);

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
  piece = hbx_filter_row_find (hbx_filter_row_get_children (body),
                               hbx_mesh_find_site (mesh, block, index));
  g_ptr_array_add (rows, piece != NULL ? piece : body);
  hbx_body_table_select (self->table, rows);
}

void
hbx_mesh_page_reveal (HbxMeshPage *self, guint32 body_block)
{
  reveal (self, body_block, HBX_NO_BLOCK, 0);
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

  if (finding != NULL) {
    hbx_edit_add (edit, "body", HBX_OP_EQUAL, body);
    finding_activated_cb (self, finding);
  }
  hbx_edit_add_fix (edit, rule, fix);
  if (!hbx_edit_apply (edit, HBX_DOCUMENT (get_document (self)), &run, NULL) || run.n_changed == 0)
    gtk_widget_error_bell (GTK_WIDGET (self));
}

static void
hbx_mesh_page_find (HbxPage *page)
{
  HbxBodyTable *table = HBX_MESH_PAGE (page)->table;

  if (gtk_widget_get_mapped (GTK_WIDGET (table)))
    hbx_body_table_focus_search (table);
}

static void
hbx_mesh_page_constructed (GObject *object)
{
  HbxMeshPage *self = HBX_MESH_PAGE (object);
  HbxMeshDocument *document = get_document (self);

  G_OBJECT_CLASS (hbx_mesh_page_parent_class)->constructed (object);
  document_changed_cb (self);
  g_signal_connect_object (document, "changed", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "notify::path", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (hbx_viewport_get_stage (self->viewport), "piece-picked",
                           G_CALLBACK (piece_picked_cb), self, G_CONNECT_SWAPPED);
  self->selection = hbx_filter_selection_new (document);
  g_object_set (self->inspector, "model", self->selection, NULL);
  if (g_list_model_get_n_items (hbx_mesh_document_get_rows (document)) == 0)
    gtk_stack_set_visible_child_name (self->stack, "no-collision");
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
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = hbx_mesh_page_constructed;
  G_OBJECT_CLASS (klass)->finalize = hbx_mesh_page_finalize;
  HBX_PAGE_CLASS (klass)->find = hbx_mesh_page_find;
  g_type_ensure (HBX_TYPE_BODY_TABLE);
  g_type_ensure (HBX_TYPE_VIEWPORT);
  g_type_ensure (HBX_TYPE_PROBLEMS_PANE);
  g_type_ensure (HBX_TYPE_FILTER_INSPECTOR);
  gtk_widget_class_set_template_from_resource (widget_class, "/dev/hitbox/Hitbox/hbx-mesh-page.ui");
  gtk_widget_class_bind_template_child (widget_class, HbxMeshPage, stack);
  gtk_widget_class_bind_template_child (widget_class, HbxMeshPage, table);
  gtk_widget_class_bind_template_child (widget_class, HbxMeshPage, viewport);
  gtk_widget_class_bind_template_child (widget_class, HbxMeshPage, inspector);
  gtk_widget_class_bind_template_child (widget_class, HbxMeshPage, problems);
  gtk_widget_class_bind_template_callback (widget_class, finding_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, fix_cb);
  gtk_widget_class_bind_template_callback (widget_class, selection_changed_cb);
}

static void
hbx_mesh_page_init (HbxMeshPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
