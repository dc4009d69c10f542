#include "hbx-chain.h"

#include "hbx-physics.h"

/* A body, as the constraints see it. */
typedef struct {
  GSList *neighbours; /* Link, the one of the last constraint first */
  gboolean hangs;     /* a constraint ties it to a parent */
  gboolean wanted;
  guint visits;
} Link;

static void
add_joint (GArray *joints, const HbxMesh *mesh, guint32 child, guint32 parent)
{
  HbxJoint joint = { hbx_mesh_find_body (mesh, child), hbx_mesh_find_body (mesh, parent) };

  if (joint.child != NULL && joint.parent != NULL)
    g_array_append_val (joints, joint);
}

static guint32
get_object (const HbxSystemBody *body)
{
  return body != NULL ? body->object : HBX_NO_BLOCK;
}

/* A constraint names the child and then its parent. A chain lists its bodies from the first. */
GArray *
hbx_mesh_list_joints (const HbxMesh *mesh)
{
  const HbxNif *nif = mesh->nif;
  GArray *joints = g_array_new (FALSE, FALSE, sizeof (HbxJoint));

  for (guint32 block = 0; block < nif->n_blocks; block++) {
    HbxNifSpan joined = hbx_nif_get_constrained (nif, block);
    guint is_chain = hbx_nif_get_role (nif, block) == HBX_BLOCK_CONSTRAINT_CHAIN;

    for (guint i = 0; i + 1 < joined.count; i++)
      add_joint (joints, mesh, hbx_nif_get_link (nif, joined, i + is_chain),
                 hbx_nif_get_link (nif, joined, i + !is_chain));
  }
  for (guint i = 0; i < mesh->systems->len; i++) {
    const HbxSystem *system = mesh->systems->pdata[i];

    for (guint j = 0; j < system->constraints.count; j++)
      add_joint (joints, mesh, get_object (hbx_system_get_joined (system, j, 0)),
                 get_object (hbx_system_get_joined (system, j, 1)));
  }
  return joints;
}

static Link *
read_links (const HbxMesh *mesh)
{
  g_autoptr (GArray) joints = hbx_mesh_list_joints (mesh);
  Link *links = g_new0 (Link, mesh->n_bodies);

  for (guint i = 0; i < joints->len; i++) {
    Link *child = &links[g_array_index (joints, HbxJoint, i).child - mesh->bodies];
    Link *parent = &links[g_array_index (joints, HbxJoint, i).parent - mesh->bodies];

    child->hangs = TRUE;
    child->neighbours = g_slist_prepend (child->neighbours, parent);
    parent->neighbours = g_slist_prepend (parent->neighbours, child);
  }
  return links;
}

/* Lists, depth first, every link that is joined to @start. Each is visited once more. */
static GPtrArray *
walk (Link *start)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new ();
  GPtrArray *order = g_ptr_array_new ();
  guint visits = start->visits;

  g_ptr_array_add (stack, start);
  while (stack->len > 0) {
    Link *link = g_ptr_array_steal_index (stack, stack->len - 1);

    if (link->visits > visits)
      continue;
    link->visits++;
    g_ptr_array_add (order, link);
    for (GSList *each = link->neighbours; each != NULL; each = each->next)
      g_ptr_array_add (stack, each->data);
  }
  return order;
}

/* A chain starts at a body that does not move freely, or else at one that has no parent. */
static int
rank_start (const HbxMesh *mesh, const Link *links, const Link *link)
{
  return 2 * !hbx_mesh_body_moves (mesh, &mesh->bodies[link - links]) + !link->hangs;
}

static Link *
find_start (const HbxMesh *mesh, const Link *links, Link *first)
{
  g_autoptr (GPtrArray) joined = walk (first);
  Link *best = first;

  for (guint i = 0; i < joined->len; i++)
    if (rank_start (mesh, links, joined->pdata[i]) > rank_start (mesh, links, best))
      best = joined->pdata[i];
  return best;
}

GPtrArray *
hbx_mesh_sort_chain (const HbxMesh *mesh, const GPtrArray *bodies, gboolean *constrained)
{
  g_autofree Link *links = read_links (mesh);
  GPtrArray *sorted = g_ptr_array_new ();

  *constrained = FALSE;
  for (guint i = 0; i < bodies->len; i++) {
    Link *link = &links[(const HbxBody *) bodies->pdata[i] - mesh->bodies];

    link->wanted = TRUE;
    *constrained |= link->neighbours != NULL;
  }

  for (guint i = 0; i < mesh->n_bodies; i++) {
    g_autoptr (GPtrArray) chain =
        links[i].visits == 0 ? walk (find_start (mesh, links, &links[i])) : NULL;

    for (guint j = 0; chain != NULL && j < chain->len; j++) {
      const Link *link = chain->pdata[j];

      if (link->wanted)
        g_ptr_array_add (sorted, &mesh->bodies[link - links]);
    }
  }

  for (guint i = 0; i < mesh->n_bodies; i++)
    g_slist_free (links[i].neighbours);
  return sorted;
}
