#include "hbx-game-data.h"

struct _HbxGameData {
  GObject parent_instance;

  GStrv lists[HBX_N_GAMES];
  HbxDataCache *cache;
};

G_DEFINE_FINAL_TYPE (HbxGameData, hbx_game_data, G_TYPE_OBJECT)

/* A game's property is number game + 1. */
static GParamSpec *props[HBX_N_GAMES + 1];
static const char *const none[] = { NULL };

GType
hbx_game_get_type (void)
{
  static GEnumValue values[HBX_N_GAMES + 1];
  static gsize type;

  if (g_once_init_enter (&type)) {
    for (HbxGame game = 0; game < HBX_N_GAMES; game++)
      values[game] = (GEnumValue){ game, hbx_games[game].title, hbx_games[game].id };
    g_once_init_leave (&type, g_enum_register_static ("HbxGame", values));
  }
  return type;
}

HbxGameData *
hbx_game_data_new (void)
{
  return g_object_new (HBX_TYPE_GAME_DATA, NULL);
}

const char *const *
hbx_game_data_get_folders (HbxGameData *self, HbxGame game)
{
  return self != NULL && self->lists[game] != NULL ? (const char *const *) self->lists[game] : none;
}

void
hbx_game_data_set_folders (HbxGameData *self, HbxGame game, const char *const *folders)
{
  GStrv old = self->lists[game];

  if (g_strv_equal (hbx_game_data_get_folders (self, game), folders != NULL ? folders : none))
    return;
  self->lists[game] = g_strdupv ((GStrv) folders);
  g_strfreev (old);
  g_object_notify_by_pspec (G_OBJECT (self), props[game + 1]);
}

void
hbx_game_data_freeze (HbxGameData *self, HbxDataCache *cache)
{
  g_autoptr (HbxDataCache) old G_GNUC_UNUSED = self->cache;

  self->cache = hbx_data_cache_ref (cache);
  g_object_notify_by_pspec (G_OBJECT (self), props[1]);
}

HbxDataCache *
hbx_game_data_get_cache (HbxGameData *self)
{
  return self != NULL ? self->cache : NULL;
}

HbxLayerTable *
hbx_game_data_get_layers (HbxGameData *self)
{
  return self != NULL && self->cache != NULL
             ? hbx_data_tree_get_layers (hbx_data_cache_get_tree (self->cache))
             : NULL;
}

static void
hbx_game_data_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boxed (value, hbx_game_data_get_folders (HBX_GAME_DATA (object), id - 1));
}

static void
hbx_game_data_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  hbx_game_data_set_folders (HBX_GAME_DATA (object), id - 1, g_value_get_boxed (value));
}

static void
hbx_game_data_finalize (GObject *object)
{
  for (HbxGame game = 0; game < HBX_N_GAMES; game++)
    g_strfreev (HBX_GAME_DATA (object)->lists[game]);
  g_clear_pointer (&HBX_GAME_DATA (object)->cache, hbx_data_cache_unref);
  G_OBJECT_CLASS (hbx_game_data_parent_class)->finalize (object);
}

static void
hbx_game_data_class_init (HbxGameDataClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->finalize = hbx_game_data_finalize;
  object_class->get_property = hbx_game_data_get_property;
  object_class->set_property = hbx_game_data_set_property;
  for (HbxGame game = 0; game < HBX_N_GAMES; game++)
    props[game + 1] =
        g_param_spec_boxed (hbx_game_get_id (game), NULL, NULL, G_TYPE_STRV,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (props), props);
}

static void
hbx_game_data_init (HbxGameData *self)
{
}
