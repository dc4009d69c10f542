#include "hbx-stage.h"

#include <glib/gi18n.h>
#include <gtk/gtk.h>

#include "hbx-filter-text.h"
#include "hbx-mesh-rules.h"
#include "hbx-object.h"
#include "hbx-parse.h"
#include "hbx-scene-task.h"

/* Past this many nodes a mesh is no skeleton, and its bones are shown only when asked for. */
#define MAX_SKELETON_BONES 2000

#define KEY_OTHER_MATERIAL (HBX_N_KEYS - 1)

enum {
  PROP_WIREFRAME = 1,
  PROP_GHOST,
  PROP_BONES,
  PROP_TIES,
  PROP_MARGINS,
  PROP_COLOURING,
};

typedef enum {
  BY_LAYER,
  BY_PART,
  BY_MATERIAL,
  BY_ZONE,
  BY_DAMAGE,
} Colouring;

static const char *const colourings[] = { "layer", "part", "material", "zone", "damage", NULL };

struct _HbxStage {
  GObject parent_instance;

  HbxMesh *mesh;
  GPtrArray *ghosts; /* or NULL */
  HbxScene *scene;
  GCancellable *preparing; /* NULL unless a scene is on its way */
  HbxGame game;
  gboolean option[PROP_COLOURING];
  Colouring colouring;
  guint32 materials[KEY_OTHER_MATERIAL]; /* by key */
  int n_materials;
  GArray *painted_keys, *paints; /* or NULL */
  HbxColour painted[HBX_N_KEYS];
  gboolean hidden[HBX_N_KEYS];
  GHashTable *hidden_bodies;
  GHashTable *lit_sites;
  GHashTable *lit_bones; /* from the name in lower case to the label */
};

G_DEFINE_FINAL_TYPE (HbxStage, hbx_stage, G_TYPE_OBJECT)

static guint loaded_signal, changed_signal;
static HbxColour own_colours[HBX_N_KEYS]; /* for parts and materials */

void
hbx_stage_changed (HbxStage *self)
{
  g_signal_emit (self, changed_signal, 0);
}

const HbxPaint *
hbx_stage_get_paint (HbxStage *self, int key)
{
  return self->colouring >= BY_ZONE && self->paints != NULL && (guint) key < self->paints->len
             ? &g_array_index (self->paints, HbxPaint, key)
             : NULL;
}

static void
reset_hidden (HbxStage *self)
{
  for (int key = 0; key < HBX_N_KEYS; key++)
    self->hidden[key] =
        hbx_stage_get_paint (self, key) != NULL && hbx_stage_get_paint (self, key)->hidden;
}

/* Loading */

/* Another scene of the same mesh keeps what the user chose to see. */
static void
set_scene (HbxStage *self, HbxScene *scene)
{
  g_autoptr (HbxScene) old = self->scene;

  self->scene = scene;
  if (old == NULL || scene == NULL)
    reset_hidden (self);
  if (old == NULL && scene != NULL)
    g_object_set (self, "bones", hbx_stage_is_skeleton (self), NULL);
  g_signal_emit (self, loaded_signal, 0);
  hbx_stage_changed (self);
}

static void
prepared_cb (GObject *object, GAsyncResult *result, gpointer user_data)
{
  HbxStage *self = HBX_STAGE (object);
  HbxScene *scene = hbx_scene_new_finish (result);

  if (scene == NULL)
    return;
  g_clear_object (&self->preparing);
  set_scene (self, scene);
}

void
hbx_stage_rebuild (HbxStage *self)
{
  g_cancellable_cancel (self->preparing);
  g_clear_object (&self->preparing);
  if (self->mesh == NULL)
    return;
  self->preparing = g_cancellable_new ();
  hbx_scene_new_async (self->mesh, self->ghosts,
                       HBX_SCENE_ALL | (self->option[PROP_MARGINS] ? HBX_SCENE_MARGINS : 0), self,
                       self->preparing, prepared_cb);
}

void
hbx_stage_load (HbxStage *self, HbxMesh *mesh, HbxGame game)
{
  self->game = game;
  if (mesh == self->mesh) {
    hbx_stage_changed (self);
    return;
  }

  g_clear_pointer (&self->mesh, hbx_mesh_unref);
  g_hash_table_remove_all (self->lit_sites);
  g_hash_table_remove_all (self->hidden_bodies);
  g_clear_pointer (&self->painted_keys, g_array_unref);
  self->n_materials = 0;
  self->mesh = mesh != NULL ? hbx_mesh_ref (mesh) : NULL;
  hbx_stage_rebuild (self);
  set_scene (self, NULL);
}

void
hbx_stage_set_ghosts (HbxStage *self, GPtrArray *meshes)
{
  if (meshes->len == (self->ghosts != NULL ? self->ghosts->len : 0) &&
      (meshes->len == 0 ||
       memcmp (meshes->pdata, self->ghosts->pdata, meshes->len * sizeof (gpointer)) == 0))
    return;
  g_clear_pointer (&self->ghosts, g_ptr_array_unref);
  self->ghosts = g_ptr_array_ref (meshes);
  hbx_stage_rebuild (self);
}

gboolean
hbx_stage_is_loading (HbxStage *self)
{
  return self->preparing != NULL;
}

HbxScene *
hbx_stage_get_scene (HbxStage *self)
{
  return self->scene;
}

HbxGame
hbx_stage_get_game (HbxStage *self)
{
  return self->game;
}

HbxStageOptions
hbx_stage_get_options (HbxStage *self)
{
  return (HbxStageOptions){ self->option[PROP_WIREFRAME], self->option[PROP_GHOST],
                            self->option[PROP_BONES], self->option[PROP_TIES],
                            self->option[PROP_MARGINS] };
}

gboolean
hbx_stage_is_skeleton (HbxStage *self)
{
  if (self->scene == NULL || self->scene->bones->len > MAX_SKELETON_BONES)
    return FALSE;
  return hbx_mesh_is_ragdoll (self->mesh, self->game) ||
         (self->mesh->n_bodies == 0 && self->scene->visible.triangles->len == 0);
}

/* Colours and hiding */

static guint
count_pieces (HbxStage *self)
{
  return self->scene != NULL ? self->scene->pieces->len : 0;
}

static const HbxPiece *
get_piece (HbxStage *self, guint index)
{
  return &g_array_index (self->scene->pieces, HbxPiece, index);
}

static int
get_material_key (HbxStage *self, const HbxPiece *piece)
{
  int key = 0;

  if (piece->shape == NULL)
    return KEY_OTHER_MATERIAL;
  while (key < self->n_materials &&
         self->materials[key] != hbx_mesh_get_material (self->mesh, piece->shape))
    key++;
  if (key == self->n_materials && key < KEY_OTHER_MATERIAL)
    self->materials[self->n_materials++] = hbx_mesh_get_material (self->mesh, piece->shape);
  return key;
}

/* What the user has hidden or shown goes by its name, since keys shift as parts come and go. Of
 * two with one name, it is the one in the same place. */
static gboolean
was_hidden (HbxStage *self, const HbxPaint *paint, int place)
{
  int found = -1;

  for (int key = 0; hbx_stage_get_paint (self, key) != NULL && found != place; key++)
    if (g_str_equal (hbx_stage_get_paint (self, key)->name, paint->name))
      found = key;
  return found >= 0 ? self->hidden[found] : paint->hidden;
}

void
hbx_stage_paint (HbxStage *self, GArray *keys, GArray *paints)
{
  gboolean hidden[HBX_N_KEYS] = { FALSE };

  for (guint key = 0; key < paints->len; key++) {
    const HbxPaint *paint = &g_array_index (paints, HbxPaint, key);

    hidden[key] = was_hidden (self, paint, (int) key);
    self->painted[key].rgb = (guint32) paint->rgb;
  }
  if (self->colouring >= BY_ZONE)
    memcpy (self->hidden, hidden, sizeof hidden);
  g_clear_pointer (&self->painted_keys, g_array_unref);
  g_clear_pointer (&self->paints, g_array_unref);
  self->painted_keys = g_array_ref (keys);
  self->paints = g_array_ref (paints);
}

int
hbx_stage_get_key (HbxStage *self, const HbxPiece *piece)
{
  HbxFilter filter = hbx_scene_get_filter (self->scene, piece);
  int layer = (int) hbx_filter_get (filter, HBX_FILTER_LAYER);

  if (self->colouring >= BY_ZONE)
    return self->painted_keys != NULL
               ? g_array_index (self->painted_keys, guint8, piece->body - self->mesh->bodies)
               : 0;
  if (self->colouring == BY_MATERIAL)
    return get_material_key (self, piece);
  if (self->colouring == BY_LAYER)
    return layer;
  return hbx_layer_is_biped (self->game, layer) ? (int) hbx_filter_get (filter, HBX_FILTER_PART)
                                                : HBX_KEY_NO_LIMB;
}

const HbxColour *
hbx_stage_get_colour (HbxStage *self, int key)
{
  const HbxPaint *paint = hbx_stage_get_paint (self, key);

  if (self->colouring >= BY_ZONE)
    return paint != NULL && paint->rgb != HBX_HATCHED ? &self->painted[key] : NULL;
  if (self->colouring == BY_LAYER)
    return hbx_layer_get_colour (self->game, key);
  return key < (self->colouring == BY_PART ? HBX_KEY_NO_LIMB : KEY_OTHER_MATERIAL)
             ? &own_colours[key]
             : NULL;
}

char *
hbx_stage_describe_key (HbxStage *self, int key)
{
  const HbxPaint *paint = hbx_stage_get_paint (self, key);

  if (self->colouring >= BY_ZONE)
    return g_strdup (paint != NULL ? paint->name : "");
  if (self->colouring == BY_MATERIAL)
    return key < self->n_materials
               ? hbx_describe_material (self->materials[key], self->mesh->nif->game)
               : g_strdup (_ ("Other"));
  if (self->colouring == BY_LAYER)
    return hbx_layer_format (self->mesh != NULL ? self->mesh->layer_names : NULL, self->game, key);
  return key < HBX_KEY_NO_LIMB ? hbx_format_named (hbx_biped_part_get_name, self->game, key)
                               : g_strdup (_ ("Not a biped"));
}

gboolean
hbx_stage_get_hidden (HbxStage *self, int key)
{
  return self->hidden[key];
}

void
hbx_stage_set_hidden (HbxStage *self, int key, gboolean hidden)
{
  if (self->hidden[key] == hidden)
    return;
  self->hidden[key] = hidden;
  hbx_stage_changed (self);
}

/* Only keys in use are hidden, so that a shape does not vanish when it gets a new layer. */
void
hbx_stage_isolate (HbxStage *self, int key)
{
  gboolean others[HBX_N_KEYS] = { FALSE };

  for (guint i = 0; i < count_pieces (self); i++)
    others[hbx_stage_get_key (self, get_piece (self, i))] = TRUE;
  others[key] = FALSE;
  if (memcmp (self->hidden, others, sizeof others) == 0)
    memset (others, 0, sizeof others);
  memcpy (self->hidden, others, sizeof others);
  hbx_stage_changed (self);
}

void
hbx_stage_hide_bodies (HbxStage *self, gboolean hidden)
{
  if (!hidden)
    g_hash_table_remove_all (self->hidden_bodies);
  for (guint i = 0; hidden && i < count_pieces (self); i++)
    if (hbx_stage_piece_is_lit (self, get_piece (self, i)))
      g_hash_table_add (self->hidden_bodies, (gpointer) get_piece (self, i)->body);
  hbx_stage_changed (self);
}

guint
hbx_stage_count_hidden_bodies (HbxStage *self)
{
  return g_hash_table_size (self->hidden_bodies);
}

gboolean
hbx_stage_body_is_hidden (HbxStage *self, const HbxBody *body)
{
  return g_hash_table_contains (self->hidden_bodies, body);
}

gboolean
hbx_stage_piece_is_shown (HbxStage *self, const HbxPiece *piece)
{
  return !self->hidden[hbx_stage_get_key (self, piece)] &&
         !hbx_stage_body_is_hidden (self, piece->body);
}

gboolean
hbx_stage_piece_is_translucent (HbxStage *self, const HbxPiece *piece)
{
  return hbx_body_is_phantom (piece->body) ||
         hbx_filter_get (hbx_scene_get_filter (self->scene, piece), HBX_FILTER_LAYER) ==
             HBX_LAYER_TRIGGER;
}

/* Lighting */

void
hbx_stage_clear_lit (HbxStage *self)
{
  g_hash_table_remove_all (self->lit_sites);
  g_hash_table_remove_all (self->lit_bones);
}

void
hbx_stage_light_site (HbxStage *self, const HbxFilterSite *site)
{
  g_hash_table_add (self->lit_sites, (gpointer) site);
}

void
hbx_stage_light_bone (HbxStage *self, const char *name, const char *label)
{
  const char *earlier = hbx_stage_get_bone_label (self, name);
  GString *labels = g_string_new (earlier);

  if (label != NULL)
    g_string_append_printf (labels, "%s%s", labels->len > 0 ? "\n" : "", label);
  g_hash_table_insert (self->lit_bones, g_ascii_strdown (name, -1), g_string_free (labels, FALSE));
}

const char *
hbx_stage_get_bone_label (HbxStage *self, const char *name)
{
  g_autofree char *lower = NULL;

  if (name == NULL || g_hash_table_size (self->lit_bones) == 0)
    return NULL;
  lower = g_ascii_strdown (name, -1);
  return g_hash_table_lookup (self->lit_bones, lower);
}

gboolean
hbx_stage_piece_is_lit (HbxStage *self, const HbxPiece *piece)
{
  return g_hash_table_contains (self->lit_sites, piece->body->filter) ||
         g_hash_table_contains (self->lit_sites, piece->site);
}

HbxBounds
hbx_stage_get_bounds (HbxStage *self, gboolean only_lit)
{
  HbxBounds bounds = HBX_BOUNDS_EMPTY;

  if (self->scene == NULL)
    return bounds;
  for (guint i = 0; i < count_pieces (self); i++) {
    const HbxPiece *piece = get_piece (self, i);

    if (only_lit ? hbx_stage_piece_is_lit (self, piece) : hbx_stage_piece_is_shown (self, piece))
      hbx_bounds_merge (&bounds, &piece->bounds);
  }
  for (guint i = 0; self->option[PROP_BONES] && i < self->scene->bones->len; i++) {
    const HbxBone *bone = &g_array_index (self->scene->bones, HbxBone, i);

    if (only_lit ? hbx_stage_get_bone_label (self, bone->name) != NULL : bone->parent >= 0)
      hbx_bounds_add (&bounds, bone->position);
  }
  if (!only_lit && (self->option[PROP_GHOST] || hbx_bounds_is_empty (&bounds)))
    hbx_bounds_merge (&bounds, &self->scene->visible.bounds);
  return bounds;
}

const HbxPiece *
hbx_stage_cast_ray (HbxStage *self, HbxVector origin, HbxVector direction)
{
  const HbxPiece *first[2] = { NULL }; /* solid, and translucent */
  float nearest[2] = { INFINITY, INFINITY };

  for (guint i = 0; i < count_pieces (self); i++) {
    const HbxPiece *piece = get_piece (self, i);
    gboolean kind = hbx_stage_piece_is_translucent (self, piece);
    float distance = hbx_stage_piece_is_shown (self, piece)
                         ? hbx_scene_cast_ray (self->scene, piece, origin, direction)
                         : INFINITY;

    if (distance < nearest[kind]) {
      nearest[kind] = distance;
      first[kind] = piece;
    }
  }
  return first[first[0] == NULL];
}

static void
hbx_stage_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_COLOURING)
    g_value_set_string (value, colourings[HBX_STAGE (object)->colouring]);
  else
    g_value_set_boolean (value, HBX_STAGE (object)->option[id]);
}

static void
hbx_stage_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  HbxStage *self = HBX_STAGE (object);

  if (id == PROP_COLOURING) {
    for (Colouring each = 0; colourings[each] != NULL; each++)
      if (g_strcmp0 (colourings[each], g_value_get_string (value)) == 0)
        self->colouring = each;
    reset_hidden (self);
  } else if (self->option[id] != g_value_get_boolean (value)) {
    self->option[id] = !self->option[id];
  } else {
    return;
  }
  if (id == PROP_MARGINS && self->option[id])
    hbx_stage_rebuild (self);
  g_object_notify_by_pspec (object, pspec);
  hbx_stage_changed (self);
}

static void
hbx_stage_finalize (GObject *object)
{
  HbxStage *self = HBX_STAGE (object);

  g_clear_pointer (&self->scene, hbx_scene_unref);
  g_clear_pointer (&self->mesh, hbx_mesh_unref);
  g_clear_pointer (&self->ghosts, g_ptr_array_unref);
  g_clear_pointer (&self->painted_keys, g_array_unref);
  g_clear_pointer (&self->paints, g_array_unref);
  g_hash_table_unref (self->hidden_bodies);
  g_hash_table_unref (self->lit_sites);
  g_hash_table_unref (self->lit_bones);
  G_OBJECT_CLASS (hbx_stage_parent_class)->finalize (object);
}

/* Steps of the golden angle keep neighbouring keys far apart in hue. */
static void
mix_own_colours (void)
{
  for (int key = 0; key < HBX_N_KEYS; key++) {
    float red, green, blue;

    gtk_hsv_to_rgb (fmodf (0.62F + (float) key * 0.382F, 1), key % 3 == 2 ? 0.5F : 0.85F,
                    key % 2 == 0 ? 0.8F : 1, &red, &green, &blue);
    own_colours[key].rgb =
        (guint32) (red * 255) << 16 | (guint32) (green * 255) << 8 | (guint32) (blue * 255);
  }
}

static void
hbx_stage_class_init (HbxStageClass *klass)
{
  static const char *const names[] = { NULL, "wireframe", "ghost", "bones", "ties", "margins" };
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = hbx_stage_get_property;
  object_class->set_property = hbx_stage_set_property;
  object_class->finalize = hbx_stage_finalize;
  for (guint id = 1; id < PROP_COLOURING; id++)
    g_object_class_install_property (
        object_class, id,
        g_param_spec_boolean (names[id], NULL, NULL, id == PROP_GHOST || id == PROP_TIES, flags));
  g_object_class_install_property (
      object_class, PROP_COLOURING,
      g_param_spec_string ("colouring", NULL, NULL, colourings[BY_LAYER], flags));
  loaded_signal = HBX_SIGNAL (klass, "loaded");
  changed_signal = HBX_SIGNAL (klass, "changed");
  HBX_SIGNAL (klass, "piece-picked", G_TYPE_POINTER, G_TYPE_BOOLEAN);
  HBX_SIGNAL (klass, "bone-picked", G_TYPE_STRING);
  mix_own_colours ();
}

static void
hbx_stage_init (HbxStage *self)
{
  self->option[PROP_GHOST] = self->option[PROP_TIES] = TRUE;
  self->hidden_bodies = g_hash_table_new (NULL, NULL);
  self->lit_sites = g_hash_table_new (NULL, NULL);
  self->lit_bones = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}
