#include "hbx-game-data.h"

struct _HbxDataFolders {
  GObject parent_instance;

  GStrv lists[HBX_N_GAMES];
};

G_DEFINE_FINAL_TYPE (HbxDataFolders, hbx_data_folders, G_TYPE_OBJECT)

/* A game's property is number game + 1. */
static GParamSpec *props[HBX_N_GAMES + 1];
static const char *const none[] = { NULL };

HbxDataFolders *
hbx_data_folders_get_default (void)
{
  static HbxDataFolders *instance;

  if (g_once_init_enter (&instance))
    g_once_init_leave (&instance, g_object_new (HBX_TYPE_DATA_FOLDERS, NULL));
  return instance;
}

const char *const *
hbx_data_folders_get (HbxDataFolders *self, HbxGame game)
{
  return self->lists[game] != NULL ? (const char *const *) self->lists[game] : none;
}

void
hbx_data_folders_set (HbxDataFolders *self, HbxGame game, const char *const *folders)
{
  GStrv old = self->lists[game];

  if (g_strv_equal (hbx_data_folders_get (self, game), folders != NULL ? folders : none))
    return;
  self->lists[game] = g_strdupv ((GStrv) folders);
  g_strfreev (old);
  g_object_notify_by_pspec (G_OBJECT (self), props[game + 1]);
}

static void
hbx_data_folders_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boxed (value, hbx_data_folders_get (HBX_DATA_FOLDERS (object), id - 1));
}

static void
hbx_data_folders_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  hbx_data_folders_set (HBX_DATA_FOLDERS (object), id - 1, g_value_get_boxed (value));
}

static void
hbx_data_folders_class_init (HbxDataFoldersClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = hbx_data_folders_get_property;
  object_class->set_property = hbx_data_folders_set_property;
  for (HbxGame game = 0; game < HBX_N_GAMES; game++)
    props[game + 1] =
        g_param_spec_boxed (hbx_game_get_id (game), NULL, NULL, G_TYPE_STRV,
                            G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, G_N_ELEMENTS (props), props);
}

static void
hbx_data_folders_init (HbxDataFolders *self)
{
}
