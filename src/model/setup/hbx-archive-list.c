#include "hbx-archive-list.h"

#include "hbx-data-path.h"
#include "hbx-list-file.h"

typedef struct {
  const HbxLists *lists;
  const HbxListRules *rules;
  GPtrArray *installed; /* HbxTopFile, by name */
  GPtrArray *folded;    /* the name of each of those */
  GPtrArray *loaded;    /* HbxTopFile, in the order of loading */
  GHashTable *seen;
} Loading;

static void
load (Loading *self, const char *name)
{
  const HbxTopFile *file = name != NULL ? hbx_data_tree_find_top (self->lists->tree, name) : NULL;

  if (file != NULL && hbx_game_loads_archive (self->lists->game, name) &&
      g_hash_table_add (self->seen, (gpointer) file))
    g_ptr_array_add (self->loaded, (gpointer) file);
}

static void
load_list (Loading *self, const char *list)
{
  g_auto (GStrv) names = g_strsplit (list != NULL ? list : "", ",", -1);

  for (GStrv name = names; *name != NULL; name++)
    load (self, g_strstrip (*name));
}

static void
load_from_ini (Loading *self, GHashTable *ini)
{
  for (const char *const *key = self->rules->archive_keys; *key != NULL; key++)
    load_list (self, hbx_game_ini_get (ini, "Archive", *key));
}

/* @name with @ending in place of its extension. */
static char *
dup_beside (const char *name, const char *ending)
{
  return g_strdup_printf ("%.*s%s", (int) (strrchr (name, '.') - name), name, ending);
}

static const HbxTopFile *
find_beside (const Loading *self, const char *name, const char *ending)
{
  g_autofree char *other = dup_beside (name, ending);

  return hbx_data_tree_find_top (self->lists->tree, other);
}

static void
load_by_prefix (Loading *self, const char *plugin)
{
  g_autofree char *stem = dup_beside (plugin, self->rules->archive_joint);
  g_autofree char *prefix = hbx_data_name_fold (stem);

  for (guint i = 0; i < self->installed->len; i++)
    if (g_str_has_prefix (self->folded->pdata[i], prefix))
      load (self, ((const HbxTopFile *) self->installed->pdata[i])->name);
}

/* From Skyrim on, an ini beside the plugin may list archives too. */
static void
load_by_name (Loading *self, const char *plugin)
{
  const HbxTopFile *settings = find_beside (self, plugin, ".ini");
  g_autoptr (GHashTable) ini = hbx_game_ini_new ();

  if (settings != NULL && hbx_game_ini_read (ini, settings->path, self->lists->code_page, NULL))
    load_from_ini (self, ini);
  for (const char *const *ending = self->rules->archive_endings; *ending != NULL; ending++) {
    g_autofree char *name = dup_beside (plugin, *ending);

    load (self, name);
  }
}

/* X.override beside X.bsa lifts it over the archives before it, for the script extenders. */
static void
add_to_tree (const Loading *self)
{
  const HbxTopFile *const *files = (const HbxTopFile *const *) self->loaded->pdata;
  gboolean first_wins = self->rules->first_archive_wins;
  gboolean lifts = self->rules->override_files;

  for (guint i = self->loaded->len; i-- > 0;)
    if (!first_wins || (lifts && find_beside (self, files[i]->name, ".override") != NULL))
      hbx_data_tree_add_archive (self->lists->tree, files[i]->path);
  for (guint i = 0; first_wins && i < self->loaded->len; i++)
    if (!lifts || find_beside (self, files[i]->name, ".override") == NULL)
      hbx_data_tree_add_archive (self->lists->tree, files[i]->path);
}

void
hbx_archive_list_fill (const HbxLists *lists, const GPtrArray *active, const char *const *hint)
{
  const HbxListRules *rules = &hbx_list_rules[lists->game];
  g_autoptr (GPtrArray) installed = hbx_data_tree_list_top (lists->tree, HBX_FILE_ARCHIVE);
  g_autoptr (GPtrArray) folded = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) loaded = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Loading self = { lists, rules, installed, folded, loaded, seen };

  for (guint i = 0; i < installed->len; i++)
    g_ptr_array_add (folded, hbx_data_name_fold (((const HbxTopFile *) installed->pdata[i])->name));
  if (hbx_game_ini_get (lists->ini, "Archive", rules->archive_keys[0]) == NULL)
    load_list (&self, rules->usual_archives);
  for (; g_hash_table_size (lists->ini) == 0 && hint != NULL && *hint != NULL; hint++)
    load (&self, *hint);
  load_from_ini (&self, lists->ini);
  load (&self, rules->extra_archive);
  for (guint i = 0; i < active->len; i++) {
    const char *name = ((const HbxListedPlugin *) active->pdata[i])->file->name;

    if (rules->style != HBX_LIST_BY_TIME)
      load_by_name (&self, name);
    if (rules->archive_joint != NULL &&
        (!rules->only_esp_archives || hbx_text_matches ("*.esp", name)))
      load_by_prefix (&self, name);
  }
  add_to_tree (&self);
}
