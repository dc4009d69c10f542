#include "hbx-data-settings.h"

#include "hbx-game-data.h"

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
hbx_data_settings_bind (GSettings *settings)
{
  for (HbxGame game = 0; game < HBX_N_GAMES; game++) {
    g_autofree char *key = g_strconcat ("data-folders-", hbx_game_get_id (game), NULL);

    g_settings_bind_with_mapping (settings, key, hbx_data_folders_get_default (),
                                  hbx_game_get_id (game), G_SETTINGS_BIND_DEFAULT, read_cb,
                                  write_cb, NULL, NULL);
  }
}
