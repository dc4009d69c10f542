#include "hbx-plugin-list.h"

#include <glib/gi18n.h>

#include "hbx-data-path.h"
#include "hbx-list-file.h"
#include "hbx-listed-record.h"
#include "hbx-platform.h"

#define NOWHERE G_MAXINT
#define N_TEST_FILES 10
#define MAX_FULL 255
#define MAX_LIGHT 4096

/* Adds a finding about the plugin called @name. */
#define REPORT(findings, name, ...)                                                                \
  (hbx_findings_add (findings, __VA_ARGS__)->plugin = g_intern_string (name))

static void
plugin_free (gpointer data)
{
  HbxListedPlugin *plugin = data;

  g_ptr_array_unref (plugin->masters);
  g_clear_error (&plugin->error);
  g_free (plugin->key);
  g_free (plugin);
}

/* NULL unless a list names it and it is installed. */
static HbxListedPlugin *
find (const HbxPluginList *self, const char *name)
{
  g_autofree char *key = hbx_data_name_fold (name);

  return g_hash_table_lookup (self->known, key);
}

/* The same, for a list that names it. */
static HbxListedPlugin *
mention (HbxPluginList *self, const char *name)
{
  const HbxTopFile *file = hbx_data_tree_find_top (self->lists->tree, name);
  HbxListedPlugin *plugin = find (self, name);

  if (plugin != NULL || file == NULL || hbx_file_kind_from_name (name) != HBX_FILE_PLUGIN ||
      hbx_text_matches ("*.ghost", name))
    return plugin;
  plugin = g_new (HbxListedPlugin, 1);
  *plugin = (HbxListedPlugin){ file,
                               g_ptr_array_new_with_free_func (g_free),
                               .key = hbx_data_name_fold (name),
                               .built_in = NOWHERE,
                               NOWHERE,
                               NOWHERE,
                               NOWHERE };
  g_hash_table_insert (self->known, plugin->key, plugin);
  return plugin;
}

static gboolean
is_ghost (const HbxPluginList *self, const char *name)
{
  g_autofree char *ghost = g_strconcat (name, ".ghost", NULL);

  return hbx_data_tree_find_top (self->lists->tree, ghost) != NULL;
}

/* Which are active */

static HbxListedPlugin *
activate (HbxPluginList *self, const char *name)
{
  HbxListedPlugin *plugin = name != NULL ? mention (self, name) : NULL;

  if (plugin != NULL)
    plugin->active = TRUE;
  return plugin;
}

static void
add_built_in (HbxPluginList *self, const char *const *names, int *count)
{
  for (; names != NULL && *names != NULL; names++) {
    HbxListedPlugin *plugin = activate (self, *names);

    if (plugin != NULL && plugin->built_in == NOWHERE)
      plugin->built_in = (*count)++;
  }
}

static void
read_list (HbxPluginList *self, GArray *findings)
{
  gboolean starred = hbx_list_rules[self->lists->game].style == HBX_LIST_STARRED;

  for (int i = 0; self->lists->listed != NULL && self->lists->listed[i] != NULL; i++) {
    const char *line = self->lists->listed[i];
    const char *name = starred && *line == '*' ? line + 1 + strspn (line + 1, " \t") : line;
    gboolean active = !starred || name != line;
    HbxListedPlugin *plugin = mention (self, name);

    if (plugin != NULL) {
      plugin->active = active;
      plugin->first_line = MIN (plugin->first_line, i);
      plugin->last_line = i;
    } else if (active) {
      REPORT (findings, name, HBX_RULE_MISSING_PLUGIN, HBX_SEVERITY_NOTE,
              is_ghost (self, name) ? _ ("%s is listed, but is hidden from the game as a ghost")
                                    : _ ("%s is listed, but is not installed"),
              name);
    }
  }
}

/* A game that is built on another has built-in plugins of its own, which lead the sorted list. */
static void
read_sorted_list (HbxPluginList *self)
{
  gboolean leads =
      self->lists->variant && hbx_list_rules[self->lists->game].style == HBX_LIST_STARRED;

  for (int i = 0; self->lists->sorted != NULL && self->lists->sorted[i] != NULL; i++) {
    HbxListedPlugin *plugin = mention (self, self->lists->sorted[i]);

    if (plugin == NULL)
      continue;
    leads &= plugin->last_line == NOWHERE;
    plugin->active |= leads;
    plugin->sorted_line = MIN (plugin->sorted_line, i);
  }
}

/* Returns whether any is installed. */
static gboolean
add_test_files (HbxPluginList *self)
{
  gboolean any = FALSE;

  for (int i = 1; i <= N_TEST_FILES; i++) {
    g_autofree char *key = g_strdup_printf ("sTestFile%d", i);

    any |= activate (self, hbx_game_ini_get (self->lists->ini, "General", key)) != NULL;
  }
  return any;
}

static void
add_nam_files (HbxPluginList *self)
{
  g_autoptr (GPtrArray) others = hbx_data_tree_list_top (self->lists->tree, HBX_FILE_NONE);

  for (guint i = 0; i < others->len; i++) {
    g_autofree char *name = hbx_data_name_fold (((const HbxTopFile *) others->pdata[i])->name);

    if (!g_str_has_suffix (name, ".NAM"))
      continue;
    memcpy (strrchr (name, '.'), ".ESM", sizeof ".ESM");
    activate (self, name);
    memcpy (strrchr (name, '.'), ".ESP", sizeof ".ESP");
    activate (self, name);
  }
}

static void
find_active (HbxPluginList *self, GArray *findings)
{
  const HbxListRules *rules = &hbx_list_rules[self->lists->game];
  gboolean has_lists = !(rules->test_files_alone && add_test_files (self));
  int n_built_in = 0;

  if (has_lists)
    read_list (self, findings);
  read_sorted_list (self);
  add_built_in (self, rules->built_in, &n_built_in);
  if (has_lists)
    add_built_in (self, (const char *const *) self->lists->club, &n_built_in);
  activate (self, rules->late);
  add_test_files (self);
  if (rules->nam_files)
    add_nam_files (self);
}

static void
read_header (const HbxPluginList *self, HbxListedPlugin *plugin)
{
  g_autoptr (HbxSource) source = hbx_source_new_for_path (plugin->file->path, &plugin->error);
  gboolean starred = hbx_list_rules[self->lists->game].style == HBX_LIST_STARRED;
  g_auto (HbxPluginOutline) outline = { 0 };

  if (source != NULL && hbx_plugin_outline_read (&outline, source, &plugin->error))
    for (guint i = 0; i < outline.masters->len; i++)
      g_ptr_array_add (plugin->masters, hbx_text_decode (outline.masters->pdata[i],
                                                         strlen (outline.masters->pdata[i]),
                                                         self->lists->code_page));
  plugin->master = outline.master || (starred && !g_str_has_suffix (plugin->key, ".ESP"));
  plugin->light = starred && (outline.light || hbx_plugin_name_is_light (plugin->key));
  plugin->time = hbx_platform_stamp (plugin->file->path).modified;
}

/* Their order */

/* A case on which tools disagree. With one of these, the order is that of the other opinion. */
typedef enum {
  DOUBT_NONE,
  DOUBT_EQUAL_TIMES,
  DOUBT_MAIN_MASTER,
  DOUBT_LATE_MASTER,
  DOUBT_TWO_LISTS,
  DOUBT_LISTED_TWICE,
  N_DOUBTS,
} Doubt;

typedef struct {
  const HbxLists *lists;
  Doubt doubt;
} Sorting;

enum {
  N_RANKS = 5,
};

/* Each rank decides among plugins that are equal in those before it. */
static void
get_ranks (const Sorting *sorting, const HbxListedPlugin *plugin, gint64 ranks[N_RANKS])
{
  const HbxListRules *rules = &hbx_list_rules[sorting->lists->game];
  Doubt doubt = sorting->doubt;
  int line = doubt == DOUBT_LISTED_TWICE ? plugin->first_line : plugin->last_line;

  if (doubt == DOUBT_LATE_MASTER && line == NOWHERE && rules->late != NULL &&
      hbx_data_name_equal (plugin->key, rules->late))
    line = -1;
  ranks[0] =
      doubt == DOUBT_MAIN_MASTER && rules->style == HBX_LIST_BY_TIME && !sorting->lists->managed
          ? 0
          : plugin->built_in;
  ranks[1] = !plugin->master;
  ranks[2] =
      sorting->lists->managed || (doubt == DOUBT_TWO_LISTS && rules->style == HBX_LIST_IN_ORDER)
          ? plugin->sorted_line
          : 0;
  ranks[3] = rules->style != HBX_LIST_BY_TIME ? line : 0;
  ranks[4] = plugin->time;
}

static int
compare_plugins (gconstpointer first, gconstpointer second, gpointer data)
{
  const HbxListedPlugin *a = *(HbxListedPlugin *const *) first,
                        *b = *(HbxListedPlugin *const *) second;
  gint64 left[N_RANKS], right[N_RANKS];

  get_ranks (data, a, left);
  get_ranks (data, b, right);
  for (int i = 0; i < N_RANKS; i++)
    if (left[i] != right[i])
      return left[i] < right[i] ? -1 : 1;
  return ((const Sorting *) data)->doubt == DOUBT_EQUAL_TIMES ? strcmp (a->key, b->key)
                                                              : strcmp (b->key, a->key);
}

/* A master pulls its own masters forward. A plain plugin does not, and neither does a built-in. */
static void
place (const HbxPluginList *self, HbxListedPlugin *plugin, GHashTable *entered, GPtrArray *order)
{
  if (plugin == NULL || !plugin->active || !g_hash_table_add (entered, plugin))
    return;
  for (guint i = 0; plugin->master && plugin->built_in == NOWHERE && i < plugin->masters->len; i++)
    place (self, find (self, plugin->masters->pdata[i]), entered, order);
  g_ptr_array_add (order, plugin);
}

static GPtrArray *
sort (const HbxPluginList *self, Doubt doubt)
{
  g_autoptr (GPtrArray) ranked = g_ptr_array_new ();
  g_autoptr (GHashTable) entered = g_hash_table_new (NULL, NULL);
  GPtrArray *order = g_ptr_array_new ();

  g_ptr_array_extend (ranked, self->active, NULL, NULL);
  g_ptr_array_sort_with_data (ranked, compare_plugins, &(Sorting){ self->lists, doubt });
  for (guint i = 0; i < ranked->len; i++)
    place (self, ranked->pdata[i], entered, order);
  return order;
}

/* What is wrong */

/* @loaded are the plugins before @plugin. */
static void
check_masters (const HbxPluginList *self, const HbxListedPlugin *plugin, GHashTable *loaded,
               GArray *findings)
{
  const char *own = plugin->file->name;

  for (guint i = 0; i < plugin->masters->len; i++) {
    const char *name = plugin->masters->pdata[i];
    const HbxListedPlugin *master = find (self, name);

    if (master != NULL && g_hash_table_contains (loaded, master))
      continue;
    if (master != NULL && master->active)
      REPORT (findings, own, HBX_RULE_LATE_MASTER, HBX_SEVERITY_ERROR,
              _ ("%s loads before its master %s"), own, name);
    else if (hbx_data_tree_find_top (self->lists->tree, name) != NULL || is_ghost (self, name))
      REPORT (findings, own, HBX_RULE_INACTIVE_MASTER, HBX_SEVERITY_ERROR,
              _ ("%s needs the master %s, which is not active"), own, name);
    else
      REPORT (findings, own, HBX_RULE_MISSING_MASTER, HBX_SEVERITY_ERROR,
              _ ("%s needs the master %s, which is missing"), own, name);
  }
}

static void
check (const HbxPluginList *self, GArray *findings)
{
  g_autoptr (GHashTable) loaded = g_hash_table_new (NULL, NULL);
  guint n_light = 0, n_full;

  for (guint i = 0; i < self->active->len; i++) {
    HbxListedPlugin *plugin = self->active->pdata[i];

    check_masters (self, plugin, loaded, findings);
    g_hash_table_add (loaded, plugin);
    n_light += plugin->light;
  }
  n_full = self->active->len - n_light;
  if (n_full + (n_light > 0) > MAX_FULL)
    hbx_findings_add (findings, HBX_RULE_TOO_MANY_PLUGINS, HBX_SEVERITY_ERROR,
                      _ ("Full plugins: %u are active, and the game loads %u"), n_full,
                      MAX_FULL - (n_light > 0));
  if (n_light > MAX_LIGHT)
    hbx_findings_add (findings, HBX_RULE_TOO_MANY_PLUGINS, HBX_SEVERITY_ERROR,
                      _ ("Light plugins: %u are active, and the game loads %u"), n_light,
                      MAX_LIGHT);
}

HbxPluginList *
hbx_plugin_list_new (const HbxLists *lists, GArray *findings)
{
  HbxPluginList *self = g_new (HbxPluginList, 1);
  g_autoptr (GPtrArray) unsorted = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer plugin;

  *self = (HbxPluginList){ unsorted, lists,
                           g_hash_table_new_full (g_str_hash, g_str_equal, NULL, plugin_free) };
  find_active (self, findings);
  g_hash_table_iter_init (&iter, self->known);
  while (g_hash_table_iter_next (&iter, NULL, &plugin))
    if (((HbxListedPlugin *) plugin)->active) {
      read_header (self, plugin);
      g_ptr_array_add (unsorted, plugin);
    }
  self->active = sort (self, DOUBT_NONE);
  check (self, findings);
  return self;
}

void
hbx_plugin_list_free (HbxPluginList *self)
{
  g_ptr_array_unref (self->active);
  g_hash_table_unref (self->known);
  g_free (self);
}

/* The plugin of @record that comes last by @places. */
static const HbxPluginFile *
find_winner (const HbxPluginList *self, HbxListedRecord *record, GHashTable *places)
{
  const GArray *versions = hbx_listed_record_get_versions (record);
  const HbxPluginFile *winner = NULL;
  guint last = 0;

  for (guint i = 0; i < versions->len; i++) {
    const HbxPluginFile *file = g_array_index (versions, HbxVersion, i).file;
    guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, find (self, file->name)));

    if (place >= last) {
      winner = file;
      last = place;
    }
  }
  return winner;
}

static void
report_doubt (const HbxPluginList *self, Doubt doubt, const GPtrArray *records, GArray *findings)
{
  static const char *const causes[N_DOUBTS] = {
    [DOUBT_EQUAL_TIMES] = N_ ("their files have the same time"),
    [DOUBT_MAIN_MASTER] = N_ ("the main master is not the oldest file"),
    [DOUBT_LATE_MASTER] = N_ ("Update.esm is not listed"),
    [DOUBT_TWO_LISTS] = N_ ("plugins.txt and loadorder.txt disagree"),
    [DOUBT_LISTED_TWICE] = N_ ("a plugin is listed twice"),
  };
  g_autoptr (GPtrArray) other = sort (self, doubt);
  g_autoptr (GHashTable) places = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) told = g_hash_table_new (NULL, NULL); /* one record for each winner */

  if (other->len == 0 ||
      memcmp (other->pdata, self->active->pdata, other->len * sizeof (gpointer)) == 0)
    return;
  for (guint i = 0; i < other->len; i++)
    g_hash_table_insert (places, other->pdata[i], GUINT_TO_POINTER (i));
  for (guint i = 0; i < records->len; i++) {
    const HbxPluginFile *winner = hbx_listed_record_get_winner (records->pdata[i]).file;
    const HbxPluginFile *rival = find_winner (self, records->pdata[i], places);
    g_autofree char *name =
        rival != winner && g_hash_table_add (told, (gpointer) winner)
            ? hbx_listed_record_dup_text (records->pdata[i], HBX_LISTED_EDITOR_ID)
            : NULL;

    if (name != NULL)
      REPORT (findings, winner->name, HBX_RULE_UNCERTAIN_ORDER, HBX_SEVERITY_NOTE,
              _ ("%s: %s is taken to win, but other tools take %s, since %s"), name, winner->name,
              rival->name, _ (causes[doubt]));
  }
}

void
hbx_plugin_list_report_doubts (const HbxPluginList *self, const GPtrArray *records,
                               GArray *findings)
{
  for (Doubt doubt = DOUBT_NONE + 1; doubt < N_DOUBTS; doubt++)
    report_doubt (self, doubt, records, findings);
}
