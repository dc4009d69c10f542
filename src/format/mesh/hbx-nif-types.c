#include "hbx-nif-types.h"

typedef struct {
  GPtrArray *types;
  GHashTable *by_name;
  GPtrArray *fields; /* their names, by HbxNifField */
} Registry;

static guint
find_field (const Registry *registry, const char *name)
{
  for (guint field = 0; field < registry->fields->len; field++)
    if (g_ascii_strcasecmp (registry->fields->pdata[field], name) == 0)
      return field;
  return HBX_N_NIF_FIELDS;
}

/* A field's name is the word before a colon. */
static void
add_fields (Registry *registry, const char *layout)
{
  for (const char *end = strchr (layout, ':'); end != NULL; end = strchr (end + 1, ':')) {
    const char *start = end;
    g_autofree char *name = NULL;

    while (start > layout && (g_ascii_islower (start[-1]) || start[-1] == '_'))
      start--;
    name = g_strndup (start, end - start);
    if (find_field (registry, name) == HBX_N_NIF_FIELDS)
      g_ptr_array_add (registry->fields, g_steal_pointer (&name));
  }
  if (registry->fields->len > HBX_N_NIF_FIELDS)
    g_error ("the layouts name more fields than HBX_N_NIF_FIELDS");
}

static void
add_type (Registry *registry, const HbxNifTypeRow *row)
{
  HbxNifType *type = g_new0 (HbxNifType, 1);

  type->name = row->name;
  type->layout = row->layout != NULL ? row->layout : "";
  type->role = row->role;
  type->is_block = row->parent != NULL;
  type->index = registry->types->len;
  if (row->parent != NULL && *row->parent != '\0') {
    type->parent = g_hash_table_lookup (registry->by_name, row->parent);
    if (type->parent == NULL)
      g_error ("%s is listed before its parent %s", row->name, row->parent);
    if (type->role == HBX_BLOCK_OTHER)
      type->role = type->parent->role;
  }
  add_fields (registry, type->layout);
  g_ptr_array_add (registry->types, type);
  g_hash_table_insert (registry->by_name, (gpointer) type->name, type);
}

static const Registry *
get_registry (void)
{
  static const HbxNifTypeRow *const tables[] = {
    hbx_nif_scene_types,
    hbx_nif_animation_types,
    hbx_nif_particle_types,
    hbx_nif_havok_types,
  };
  static Registry registry;
  static gsize filled;

  if (g_once_init_enter (&filled)) {
    registry.fields = g_ptr_array_new ();
#define ADD_NAME(name) g_ptr_array_add (registry.fields, (gpointer) #name);
    HBX_NIF_FIELD_LIST (ADD_NAME)
    registry.types = g_ptr_array_new ();
    registry.by_name = g_hash_table_new (g_str_hash, g_str_equal);
    for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
      for (const HbxNifTypeRow *row = tables[i]; row->name != NULL; row++)
        add_type (&registry, row);
    g_once_init_leave (&filled, 1);
  }
  return &registry;
}

const HbxNifType *
hbx_nif_type_find (const char *name)
{
  return g_hash_table_lookup (get_registry ()->by_name, name);
}

guint
hbx_nif_type_count (void)
{
  return get_registry ()->types->len;
}

const HbxNifType *
hbx_nif_type_get (guint index)
{
  return get_registry ()->types->pdata[index];
}

HbxNifField
hbx_nif_field_find (const char *name)
{
  return find_field (get_registry (), name);
}
