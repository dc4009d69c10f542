#include "hbx-settings.h"

static GSettings *installed;

void
hbx_settings_install (GSettings *settings)
{
  g_clear_object (&installed);
  installed = settings;
}

GSettings *
hbx_settings_get (void)
{
  return installed;
}

/* The keys hold byte strings, since a path need not be UTF-8. */
static gboolean
read_cb (GValue *value, GVariant *stored, gpointer user_data)
{
  g_value_take_boxed (value, g_variant_dup_bytestring_array (stored, NULL));
  return TRUE;
}

static GVariant *
write_cb (const GValue *value, const GVariantType *type, gpointer user_data)
{
  return g_variant_new_bytestring_array (g_value_get_boxed (value), -1);
}

void
hbx_settings_bind_game_data (HbxGameData *data)
{
  g_autoptr (GSettingsSchema) schema = NULL;

  g_object_get (installed, "settings-schema", &schema, NULL);
  for (HbxGame game = 0; game < HBX_N_GAMES; game++) {
    g_autofree char *key = g_strconcat ("data-folders-", hbx_game_get_id (game), NULL);

    /* GSettings would end the process over a game that has no key. */
    if (g_settings_schema_has_key (schema, key))
      g_settings_bind_with_mapping (installed, key, data, hbx_game_get_id (game),
                                    G_SETTINGS_BIND_DEFAULT, read_cb, write_cb, NULL, NULL);
  }
}
