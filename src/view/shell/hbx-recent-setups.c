#include "hbx-recent-setups.h"

#include "hbx-ownership.h"
#include "hbx-settings.h"

#define MAX_SETUPS 20
#define ROW "(s^ay^ay^ay^ay^ay)"

static void
clear_setup (gpointer data)
{
  g_free (((HbxRecentSetup *) data)->title);
  hbx_setup_options_clear (&((HbxRecentSetup *) data)->options);
}

GArray *
hbx_recent_setups_dup (void)
{
  g_autoptr (GVariant) rows = g_settings_get_value (hbx_settings_get (), HBX_SETUPS_KEY);
  GArray *setups = hbx_array_new (sizeof (HbxRecentSetup), clear_setup);

  for (gsize i = 0; i < g_variant_n_children (rows); i++) {
    HbxRecentSetup setup = { NULL, HBX_SETUP_OPTIONS (NULL) };
    char **optional[] = { &setup.options.profile, &setup.options.game_folder, &setup.options.local,
                          &setup.options.patch };

    g_variant_get_child (rows, i, ROW, &setup.title, &setup.options.folder, optional[0],
                         optional[1], optional[2], optional[3]);
    for (gsize j = 0; j < G_N_ELEMENTS (optional); j++)
      if (**optional[j] == '\0')
        g_clear_pointer (optional[j], g_free);
    g_array_append_val (setups, setup);
  }
  return setups;
}

static const char *
or_empty (const char *text)
{
  return text != NULL ? text : "";
}

static void
add_row (GVariantBuilder *rows, const char *title, const HbxSetupOptions *options)
{
  g_variant_builder_add (rows, ROW, title, options->folder, or_empty (options->profile),
                         or_empty (options->game_folder), or_empty (options->local),
                         or_empty (options->patch));
}

/* Puts @first, if that is not NULL, in place of what is known of it, or else of all of @folder. */
static void
rewrite (const HbxSetup *first, const char *folder)
{
  g_autoptr (GArray) old = hbx_recent_setups_dup ();
  GVariantBuilder rows;
  guint count = first != NULL;

  g_variant_builder_init (&rows, G_VARIANT_TYPE ("a(sayayayayay)"));
  if (first != NULL)
    add_row (&rows, first->title, &first->options);
  for (guint i = 0; i < old->len && count < MAX_SETUPS; i++) {
    const HbxRecentSetup *setup = &g_array_index (old, HbxRecentSetup, i);

    if (g_str_equal (setup->options.folder, folder) &&
        (first == NULL || g_strcmp0 (setup->options.profile, first->options.profile) == 0))
      continue;
    add_row (&rows, setup->title, &setup->options);
    count++;
  }
  g_settings_set_value (hbx_settings_get (), HBX_SETUPS_KEY, g_variant_builder_end (&rows));
}

void
hbx_recent_setups_add (const HbxSetup *setup)
{
  rewrite (setup, setup->options.folder);
}

void
hbx_recent_setups_remove (const char *folder)
{
  rewrite (NULL, folder);
}

/* What is no longer on the disk is not recalled. */
static gboolean
recall (char **option, const char *known)
{
  if (*option != NULL || known == NULL || !g_file_test (known, G_FILE_TEST_EXISTS))
    return FALSE;
  *option = g_strdup (known);
  return TRUE;
}

gboolean
hbx_recent_setups_complete (HbxSetupOptions *options)
{
  g_autoptr (GArray) setups = hbx_recent_setups_dup ();
  gboolean any = FALSE;

  for (guint i = 0; i < setups->len; i++) {
    const HbxSetupOptions *known = &g_array_index (setups, HbxRecentSetup, i).options;

    if (!g_str_equal (known->folder, options->folder))
      continue;
    any |= recall (&options->game_folder, known->game_folder);
    any |= recall (&options->local, known->local);
    if (g_strcmp0 (known->profile, options->profile) == 0)
      any |= recall (&options->patch, known->patch);
  }
  return any;
}
