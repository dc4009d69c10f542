#include "hbx-filter-row.h"

#include "hbx-object.h"
#include "hbx-physics.h"

struct _HbxFilterRow {
  GObject parent_instance;

  HbxMesh *mesh;
  const HbxFilterSite *site;
  const HbxBody *body;
  GListStore *children; /* made when first asked for */

  char *problems;
  HbxSeverity severity;
};

G_DEFINE_FINAL_TYPE (HbxFilterRow, hbx_filter_row, G_TYPE_OBJECT)

enum {
  PROP_PROBLEMS = 1,
  N_PROPS,
};

static GParamSpec *props[N_PROPS];

HbxFilterRow *
hbx_filter_row_new (HbxMesh *mesh, const HbxFilterSite *site, const HbxBody *body)
{
  HbxFilterRow *self = g_object_new (HBX_TYPE_FILTER_ROW, NULL);

  self->mesh = hbx_mesh_ref (mesh);
  self->site = site;
  self->body = body;
  return self;
}

void
hbx_filter_row_mark (HbxFilterRow *self, const HbxFinding *findings, guint count)
{
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean names_piece = FALSE;
  GListModel *children;

  self->severity = HBX_SEVERITY_UNCHECKED;
  for (const HbxFinding *finding = findings; count > 0 && finding < findings + count; finding++) {
    names_piece |= finding->index >= 0;
    if (hbx_filter_row_is_body (self) ||
        (finding->block == self->site->block && finding->index == (int) self->site->index)) {
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", finding->message);
      self->severity = MIN (self->severity, finding->severity);
    }
  }
  if (g_strcmp0 (self->problems, text->len > 0 ? text->str : NULL) != 0) {
    g_free (self->problems);
    self->problems = text->len > 0 ? g_strdup (text->str) : NULL;
    g_object_notify_by_pspec (G_OBJECT (self), props[PROP_PROBLEMS]);
  }
  children = names_piece ? hbx_filter_row_get_children (self) : G_LIST_MODEL (self->children);
  for (guint i = 0; children != NULL && i < g_list_model_get_n_items (children); i++)
    hbx_filter_row_mark (hbx_list_peek (children, i), findings, count);
}

const char *
hbx_filter_row_get_problems (HbxFilterRow *self, HbxSeverity *severity)
{
  *severity = self->severity;
  return self->problems;
}

gboolean
hbx_filter_row_get_mass (HbxFilterRow *self, float *mass)
{
  return hbx_filter_row_is_body (self) && hbx_mesh_get_mass (self->mesh, self->body, mass);
}

HbxFilterRow *
hbx_filter_row_find (GListModel *rows, const HbxFilterSite *site)
{
  for (guint i = 0; rows != NULL && i < g_list_model_get_n_items (rows); i++)
    if (hbx_filter_row_get_site (hbx_list_peek (rows, i)) == site)
      return hbx_list_peek (rows, i);
  return NULL;
}

const HbxMesh *
hbx_filter_row_get_mesh (HbxFilterRow *self)
{
  return self->mesh;
}

const HbxFilterSite *
hbx_filter_row_get_site (HbxFilterRow *self)
{
  return self->site;
}

const HbxBody *
hbx_filter_row_get_body (HbxFilterRow *self)
{
  return self->body;
}

gboolean
hbx_filter_row_is_body (HbxFilterRow *self)
{
  return self->site->slot == HBX_SLOT_BODY;
}

const char *
hbx_filter_row_get_block_type (HbxFilterRow *self)
{
  return hbx_nif_get_type_name (self->mesh->nif, hbx_site_get_shown_block (self->site));
}

const char *
hbx_filter_row_get_shape (HbxFilterRow *self)
{
  return hbx_mesh_describe_shape (self->mesh, self->site);
}

HbxFilter
hbx_filter_row_get_filter (HbxFilterRow *self)
{
  return hbx_mesh_get_filter (self->mesh, self->site);
}

HbxFilter
hbx_filter_row_get_copy (HbxFilterRow *self)
{
  gboolean has_copy = hbx_filter_row_is_body (self) && self->body->copy != NULL;

  return hbx_mesh_get_filter (self->mesh, has_copy ? self->body->copy : self->site);
}

gboolean
hbx_filter_row_get_drifted (HbxFilterRow *self)
{
  return hbx_filter_row_is_body (self) && hbx_mesh_body_has_drifted (self->mesh, self->body);
}

gboolean
hbx_filter_row_get_inherits (HbxFilterRow *self)
{
  return hbx_mesh_site_inherits (self->mesh, self->site);
}

HbxFilter
hbx_filter_row_get_effective (HbxFilterRow *self)
{
  gboolean inherits = self->body != NULL && hbx_filter_row_get_inherits (self);

  return hbx_mesh_get_filter (self->mesh, inherits ? self->body->filter : self->site);
}

GListModel *
hbx_filter_row_get_children (HbxFilterRow *self)
{
  if (!hbx_filter_row_is_body (self) || self->body->n_shape_sites == 0)
    return NULL;
  if (self->children != NULL)
    return G_LIST_MODEL (self->children);

  self->children = g_list_store_new (HBX_TYPE_FILTER_ROW);
  for (guint i = 0; i < self->body->n_shape_sites; i++)
    hbx_list_take (self->children,
                   hbx_filter_row_new (self->mesh,
                                       hbx_mesh_get_shape_site (self->mesh, self->body, i),
                                       self->body));
  return G_LIST_MODEL (self->children);
}

static void
hbx_filter_row_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_string (value, HBX_FILTER_ROW (object)->problems);
}

static void
hbx_filter_row_finalize (GObject *object)
{
  HbxFilterRow *self = HBX_FILTER_ROW (object);

  g_clear_object (&self->children);
  g_free (self->problems);
  g_clear_pointer (&self->mesh, hbx_mesh_unref);
  G_OBJECT_CLASS (hbx_filter_row_parent_class)->finalize (object);
}

static void
hbx_filter_row_class_init (HbxFilterRowClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = hbx_filter_row_get_property;
  object_class->finalize = hbx_filter_row_finalize;
  props[PROP_PROBLEMS] = g_param_spec_string ("problems", NULL, NULL, NULL, flags);
  g_object_class_install_properties (object_class, N_PROPS, props);
}

static void
hbx_filter_row_init (HbxFilterRow *self)
{
}
