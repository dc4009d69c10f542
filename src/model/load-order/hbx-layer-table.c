#include "hbx-layer-table.h"

#include <glib/gi18n.h>

#include "hbx-ownership.h"

static void
clear_layer (gpointer data)
{
  HbxLayer *layer = data;

  g_free (layer->name);
  g_free (layer->origin);
  g_free (layer->source);
  g_free ((char *) layer->colour.name);
}

static void
add_layer (HbxLayerTable *self, GHashTable *winners, HbxVersion version)
{
  const HbxColl *coll = version.form->coll;
  HbxLayer layer = { (int) coll->index, hbx_text_flatten (version.form->editor_id),
                     g_strdup (hbx_version_get_key (version).file), g_strdup (version.file->title),
                     .flags = coll->flags };

  if (coll->rgb >= 0)
    layer.colour = (HbxColour){ g_strdup_printf ("#%06X", coll->rgb), coll->rgb };
  for (guint i = 0; i < coll->n_partners; i++) {
    HbxFormKey key = hbx_plugin_file_resolve (version.file, coll->partners[i]);
    const HbxVersion *partner = g_hash_table_lookup (winners, &key);

    if (partner != NULL)
      layer.lists[partner->form->coll->index] = TRUE;
  }
  g_array_append_val (self->layers, layer);
}

static int
compare_layers (gconstpointer a, gconstpointer b)
{
  return ((const HbxLayer *) a)->index - ((const HbxLayer *) b)->index;
}

/* An index past the last that a filter can hold is of no use to a mesh. */
static void
note_version (GHashTable *winners, HbxVersion version)
{
  const HbxForm *form = version.form;
  HbxFormKey key = hbx_version_get_key (version);

  if (form->deleted || form->coll == NULL || form->coll->index >= HBX_N_LAYERS)
    g_hash_table_remove (winners, &key);
  else
    g_hash_table_insert (winners, g_memdup2 (&key, sizeof key),
                         g_memdup2 (&version, sizeof version));
}

HbxLayerTable *
hbx_layer_table_new (const GPtrArray *files)
{
  HbxLayerTable *self = g_atomic_rc_box_new (HbxLayerTable);
  g_autoptr (GHashTable) winners = hbx_form_key_table_new (g_free);
  g_autoptr (GArray) versions = g_array_new (FALSE, FALSE, sizeof (HbxVersion));

  for (guint i = 0; i < files->len; i++) {
    HbxPluginFile *file = files->pdata[i];

    for (guint j = 0; file->forms != NULL && j < file->forms->len; j++) {
      HbxVersion version = { file, .form = &g_array_index (file->forms, HbxForm, j) };

      if (g_str_equal (version.form->type, "COLL")) {
        note_version (winners, version);
        g_array_append_val (versions, version);
      }
    }
  }
  self->layers = hbx_array_new (sizeof (HbxLayer), clear_layer);
  for (guint i = 0; i < versions->len; i++) {
    HbxVersion version = g_array_index (versions, HbxVersion, i);
    HbxFormKey key = hbx_version_get_key (version);
    const HbxVersion *winner = g_hash_table_lookup (winners, &key);

    if (winner != NULL && winner->form == version.form)
      add_layer (self, winners, version);
  }
  g_array_sort (self->layers, compare_layers);
  self->names = g_ptr_array_new_full (HBX_N_LAYERS, g_free);
  for (int index = 0; index < HBX_N_LAYERS; index++) {
    const HbxLayer *layer = hbx_layer_table_find (self, index);

    g_ptr_array_add (self->names,
                     layer != NULL && *layer->name != '\0' ? g_strdup (layer->name) : NULL);
  }
  return self;
}

static void
clear_table (gpointer data)
{
  g_array_unref (((HbxLayerTable *) data)->layers);
  g_ptr_array_unref (((HbxLayerTable *) data)->names);
}

HBX_DEFINE_SHARED (HbxLayerTable, hbx_layer_table, clear_table)

const HbxLayer *
hbx_layer_table_find (const HbxLayerTable *self, int index)
{
  for (guint i = self != NULL ? self->layers->len : 0; i-- > 0;)
    if (g_array_index (self->layers, HbxLayer, i).index == index)
      return &g_array_index (self->layers, HbxLayer, i);
  return NULL;
}

void
hbx_layer_table_name_mesh (const HbxLayerTable *self, HbxMesh *mesh)
{
  g_clear_pointer (&mesh->layer_names, g_ptr_array_unref);
  mesh->layer_names = self != NULL ? g_ptr_array_ref (self->names) : NULL;
}

char *
hbx_layer_describe_source (const HbxLayer *layer)
{
  if (g_ascii_strcasecmp (layer->origin, layer->source) == 0)
    return g_strdup (layer->source);
  return g_strdup_printf (_ ("%s, changed by %s"), layer->origin, layer->source);
}

/* The layers that @layer does or does not list, and that do or do not list it. */
static void
add_partners (GString *text, const HbxLayerTable *self, const HbxLayer *layer, gboolean lists,
              gboolean is_listed, const char *heading)
{
  guint count = 0;

  for (guint i = 0; i < self->layers->len; i++) {
    const HbxLayer *other = &g_array_index (self->layers, HbxLayer, i);

    if (layer->lists[other->index] != lists || other->lists[layer->index] != is_listed)
      continue;
    if (count++ == 0)
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", heading);
    g_string_append_printf (text, "%s %d %s", count > 1 ? "," : "", other->index, other->name);
  }
}

char *
hbx_layer_table_describe_partners (const HbxLayerTable *self, const HbxLayer *layer)
{
  GString *text = g_string_new (NULL);

  add_partners (text, self, layer, TRUE, TRUE, _ ("Collides with:"));
  add_partners (text, self, layer, TRUE, FALSE, _ ("Lists these, which do not list it:"));
  add_partners (text, self, layer, FALSE, TRUE, _ ("Is listed by these, which it does not list:"));
  if (text->len == 0)
    g_string_append (text, _ ("Collides with no layer."));
  return g_string_free (text, FALSE);
}
