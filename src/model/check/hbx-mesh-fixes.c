#include "hbx-mesh-fixes.h"

#include "hbx-mesh-check.h"

static void
edit_body (HbxMeshDocument *self, const HbxBody *body, HbxFilterEdit edit)
{
  g_autoptr (GPtrArray) sites = g_ptr_array_new ();

  g_ptr_array_add (sites, (gpointer) body->filter);
  hbx_mesh_document_edit_sites (self, sites, edit);
}

static void
mend (HbxMeshDocument *self, const HbxFinding *finding, HbxFix fix)
{
  const HbxMesh *mesh = hbx_mesh_document_get_mesh (self);
  const HbxBody *body = hbx_mesh_find_body (mesh, finding->body);
  HbxFilterEdit edit = { 0 };

  switch (finding->rule) {
  case HBX_RULE_COPIES_DIFFER:
    edit.mask = G_MAXUINT32;
    edit.bits = hbx_mesh_get_filter (mesh, fix == HBX_FIX_FIRST ? body->filter : body->copy);
    edit_body (self, body, edit);
    break;
  case HBX_RULE_LINK_ON_BIPED:
    hbx_filter_edit_set (&edit, HBX_FILTER_LINK, FALSE);
    edit_body (self, body, edit);
    break;
  default:
    g_return_if_reached ();
  }
}

guint
hbx_mesh_document_fix (HbxMeshDocument *self, HbxRule rule, HbxFix fix, const GArray *bodies)
{
  g_autoptr (GArray) findings = hbx_mesh_check (hbx_mesh_document_get_mesh (self),
                                                hbx_document_get_game (HBX_DOCUMENT (self)));
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);
  guint count = 0;

  if (hbx_rule_get_fix_label (rule, fix) == NULL)
    return 0;
  for (guint i = 0; bodies != NULL && i < bodies->len; i++)
    g_hash_table_add (wanted, GUINT_TO_POINTER (g_array_index (bodies, guint32, i)));

  hbx_document_begin_step (HBX_DOCUMENT (self));
  for (guint i = 0; i < findings->len; i++) {
    const HbxFinding *finding = &g_array_index (findings, HbxFinding, i);

    if (finding->rule == rule && finding->fixable &&
        (bodies == NULL || g_hash_table_contains (wanted, GUINT_TO_POINTER (finding->body)))) {
      mend (self, finding, fix);
      count++;
    }
  }
  hbx_document_end_step (HBX_DOCUMENT (self));
  return count;
}
