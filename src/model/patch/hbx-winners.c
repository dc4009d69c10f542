#include "hbx-winners.h"

#include "hbx-alignment.h"
#include "hbx-error.h"
#include "hbx-object.h"
#include "hbx-plugin-private.h"
#include "hbx-record-copy.h"
#include "hbx-translate.h"

struct _HbxWinners {
  GObject parent_instance;

  HbxPluginDocument *view, *patch;
  GPtrArray *sources;   /* HbxListedRecord, without the patch */
  GPtrArray *listed;    /* the same with the patch, as the view last took them */
  GHashTable *winners;  /* those, by key */
  HbxPluginFile *shown; /* the view at that time */
  GPtrArray *failures;
  gboolean busy;
  gboolean history_moved;
};

G_DEFINE_FINAL_TYPE (HbxWinners, hbx_winners, G_TYPE_OBJECT)

static guint changed_signal, refused_signal;

static HbxPluginRecord *
get_record (HbxPluginDocument *document, int index)
{
  return hbx_list_peek (hbx_plugin_document_get_records (document), index);
}

/* From the patch to the view */

/* HbxVersion: the winners that the view does not show yet. */
static GArray *
list_news (HbxWinners *self, const GPtrArray *listed)
{
  g_autoptr (HbxPluginFile) view = hbx_plugin_document_dup_file (self->view);
  GArray *news = hbx_versions_new (NULL, 0);

  for (guint i = 0; i < listed->len; i++) {
    HbxFormKey key = hbx_listed_record_get_key (listed->pdata[i]);
    HbxListedRecord *old = g_hash_table_lookup (self->winners, &key);
    HbxVersion winner = hbx_listed_record_get_winner (listed->pdata[i]);

    if (old == NULL || hbx_listed_record_get_winner (old).bptd != winner.bptd ||
        hbx_plugin_file_find_record (view, key) < 0)
      hbx_versions_add (news, winner);
  }
  return news;
}

static void
add_failure (HbxWinners *self, HbxVersion version, const GError *error)
{
  g_autofree char *name = hbx_version_dup_name (version, HBX_NO_PART);

  g_ptr_array_add (self->failures, g_strdup_printf (_ ("%s of %s cannot be edited here: %s"), name,
                                                    version.file->title, error->message));
}

/* The view then names the part that an undo alters, and can bring it into sight. */
static void
replace (HbxPluginRecord *record, HbxVersion old, HbxBptd *copy)
{
  HbxVersion new = { old.file, copy };
  int part = HBX_NO_PART, count = 0;

  if (hbx_versions_equal (old, new)) {
    hbx_bptd_unref (copy);
    return;
  }
  for (int i = 0; old.bptd->n_parts == copy->n_parts && i < copy->n_parts; i++)
    if (!hbx_parts_equal (old, i, new, i) && count++ == 0)
      part = i;
  if (count == 1)
    hbx_plugin_record_apply (record, copy,
                             hbx_list_peek (hbx_plugin_record_get_parts (record), part));
  else
    hbx_plugin_record_replace (record, copy);
}

/* A record that cannot be copied leaves the view, which must not show an older version. */
static void
show_news (HbxWinners *self, const GArray *news)
{
  g_autoptr (HbxPluginFile) view = NULL;
  g_autofree HbxBptd **copies = g_new0 (HbxBptd *, news->len + 1);
  g_autofree gboolean *reached = g_new0 (gboolean, news->len + 1);
  g_autofree GError **errors = g_new0 (GError *, news->len + 1);
  const HbxVersion *versions = (const HbxVersion *) news->data;

  /* The masters are settled first, so that no form ID shifts once it is copied. */
  for (guint i = 0; i < news->len; i++)
    reached[i] =
        hbx_translate_add_masters (self->view, versions[i].file, versions[i].bptd, &errors[i]);
  for (guint i = 0; i < news->len; i++) {
    g_autoptr (GError) error = errors[i];

    copies[i] = reached[i] ? hbx_translate_dup_override (self->view, versions[i], &error) : NULL;
    if (copies[i] == NULL) {
      HbxFormKey key = hbx_version_get_key (versions[i]);

      add_failure (self, versions[i], error);
      g_hash_table_remove (self->winners, &key);
    }
  }
  view = hbx_plugin_document_dup_file (self->view);
  for (guint i = 0; i < news->len; i++) {
    int place = hbx_plugin_file_find_record (view, hbx_version_get_key (versions[i]));

    if (copies[i] != NULL && place < 0)
      hbx_plugin_document_append_record (self->view, copies[i]);
    else if (copies[i] != NULL)
      replace (get_record (self->view, place), hbx_plugin_file_get_version (view, place),
               copies[i]);
  }
}

static void
drop_strangers (HbxWinners *self)
{
  g_autoptr (HbxPluginFile) view = hbx_plugin_document_dup_file (self->view);

  for (guint i = view->records->len; i-- > 0;) {
    HbxFormKey key = hbx_version_get_key (hbx_plugin_file_get_version (view, i));

    if (!g_hash_table_contains (self->winners, &key))
      hbx_plugin_document_delete_record (self->view, get_record (self->view, (int) i));
  }
}

static void
follow_patch (HbxWinners *self)
{
  g_autoptr (HbxPluginFile) patch = hbx_plugin_document_dup_file (self->patch);
  g_autoptr (GPtrArray) listed = hbx_listed_records_dup_with (self->sources, patch, TRUE);
  g_autoptr (GArray) news = NULL;

  hbx_plugin_document_stand_for (self->view, self->patch);
  news = list_news (self, listed);
  g_hash_table_remove_all (self->winners);
  for (guint i = 0; i < listed->len; i++) {
    HbxFormKey key = hbx_listed_record_get_key (listed->pdata[i]);

    g_hash_table_insert (self->winners, g_memdup2 (&key, sizeof key), listed->pdata[i]);
  }
  g_clear_pointer (&self->listed, g_ptr_array_unref);
  self->listed = g_steal_pointer (&listed);
  g_ptr_array_set_size (self->failures, 0);

  self->busy = TRUE;
  hbx_document_begin_step (HBX_DOCUMENT (self->view));
  show_news (self, news);
  drop_strangers (self);
  if (self->history_moved)
    g_signal_emit_by_name (self->view, "history-moved");
  hbx_document_end_step (HBX_DOCUMENT (self->view));
  self->busy = self->history_moved = FALSE;
  g_clear_pointer (&self->shown, hbx_plugin_file_unref);
  self->shown = hbx_plugin_document_dup_file (self->view);
  g_signal_emit (self, changed_signal, 0);
}

static void
patch_changed_cb (HbxWinners *self)
{
  if (!self->busy)
    follow_patch (self);
}

static void
history_moved_cb (HbxWinners *self)
{
  self->history_moved = TRUE;
}

/* From the view to the patch */

/* The patch must load after the plugin whose record it takes over. */
static gboolean
copy_edited (HbxWinners *self, HbxPluginFile *view, GError **error)
{
  g_autoptr (GArray) edited = hbx_versions_new (NULL, 0);

  for (guint i = 0; i < view->records->len; i++) {
    HbxVersion version = hbx_plugin_file_get_version (view, i);
    HbxFormKey key = hbx_version_get_key (version);
    HbxListedRecord *record = g_hash_table_lookup (self->winners, &key);
    int place = hbx_plugin_file_find_record (self->shown, key);

    if (place >= 0 &&
        (self->shown->records->pdata[place] == version.bptd ||
         hbx_versions_equal (hbx_plugin_file_get_version (self->shown, place), version)))
      continue;
    if (record != NULL &&
        !hbx_copy_add_master (self->patch, hbx_listed_record_get_winner (record).file, error))
      return FALSE;
    hbx_versions_add (edited, version);
  }
  return hbx_copy_override (self->patch, (HbxVersion *) edited->data, edited->len, error);
}

static gboolean
delete_missing (HbxWinners *self, const HbxPluginFile *view, GError **error)
{
  for (guint i = 0; i < self->shown->records->len; i++) {
    HbxFormKey key = hbx_version_get_key (hbx_plugin_file_get_version (self->shown, i));
    HbxPluginRecord *record;

    if (hbx_plugin_file_find_record (view, key) >= 0)
      continue;
    record = hbx_plugin_document_find_record (self->patch, key);
    if (record == NULL)
      return hbx_fail (error, HBX_ERROR_VALUE,
                       _ ("The record is not in the patch, and the setup’s other plugins are never "
                          "changed."));
    hbx_plugin_document_delete_record (self->patch, record);
  }
  return TRUE;
}

static void
view_changed_cb (HbxWinners *self)
{
  g_autoptr (HbxPluginFile) view = NULL;
  g_autoptr (GError) error = NULL;

  if (self->busy)
    return;
  view = hbx_plugin_document_dup_file (self->view);
  self->busy = TRUE;
  hbx_document_begin_step (HBX_DOCUMENT (self->patch));
  if (!hbx_document_finish_step (HBX_DOCUMENT (self->patch),
                                 copy_edited (self, view, &error) &&
                                     delete_missing (self, view, &error)))
    hbx_document_undo (HBX_DOCUMENT (self->view));
  follow_patch (self);
  if (error != NULL)
    g_signal_emit (self, refused_signal, 0, error);
}

/* The names of the plugins that can be referred to, the full ones first, and with @all_full of
 * every full one. */
static GPtrArray *
list_masters (HbxPluginDocument *view, const HbxLoadOrder *order, gboolean all_full)
{
  g_autoptr (HbxPluginFile) empty = hbx_plugin_document_dup_file (view);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (int light = FALSE; light <= TRUE; light++)
    for (guint i = 0; i < order->files->len; i++) {
      const HbxPluginFile *file = order->files->pdata[i];
      gboolean has_forms = file->records->len > 0 || (file->forms != NULL && file->forms->len > 0);
      g_autofree char *name = hbx_text_encode (file->name, empty->context.code_page, NULL);

      if (name != NULL && file->light == light && (has_forms || (all_full && !light)) &&
          hbx_plugin_file_find_owner (empty, (HbxFormKey){ file->name }) < 0)
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
  return names;
}

/* With every full plugin as a master, form IDs read as they do in the game. Where there is no room
 * for all, the masters are those that can be referred to, or failing that those in use. */
static void
number_as_in_game (HbxPluginDocument *view, const HbxLoadOrder *order)
{
  guint room = hbx_games[hbx_plugin_document_get_text_context (view).format].max_masters;
  g_autoptr (GPtrArray) all = list_masters (view, order, TRUE);
  g_autoptr (GPtrArray) names =
      all->len < room ? g_ptr_array_ref (all) : list_masters (view, order, FALSE);

  if (names->len >= room)
    return;
  hbx_document_begin_step (HBX_DOCUMENT (view));
  for (guint i = 0; i < names->len; i++)
    if (!hbx_plugin_document_insert_master (view, i + 1, names->pdata[i], NULL))
      g_warn_if_reached ();
  hbx_document_end_step (HBX_DOCUMENT (view));
}

HbxWinners *
hbx_winners_new (const HbxLoadOrder *order, GPtrArray *listed, HbxPluginDocument *patch)
{
  HbxWinners *self = g_object_new (HBX_TYPE_WINNERS, NULL);

  self->patch = g_object_ref (patch);
  self->view = hbx_copy_new_patch (hbx_plugin_document_get_text_context (patch));
  hbx_plugin_document_set_game_data (self->view, hbx_plugin_document_get_game_data (patch));
  number_as_in_game (self->view, order);
  hbx_winners_set_records (self, listed);
  HBX_CONNECT (self->view, "changed", view_changed_cb, self);
  HBX_CONNECT (patch, "changed", patch_changed_cb, self);
  HBX_CONNECT (patch, "notify::title", patch_changed_cb, self);
  HBX_CONNECT (patch, "history-moved", history_moved_cb, self);
  return self;
}

void
hbx_winners_set_records (HbxWinners *self, GPtrArray *listed)
{
  g_clear_pointer (&self->sources, g_ptr_array_unref);
  self->sources = g_ptr_array_ref (listed);
  follow_patch (self);
}

HbxPluginDocument *
hbx_winners_get_view (HbxWinners *self)
{
  return self->view;
}

GPtrArray *
hbx_winners_get_records (HbxWinners *self)
{
  return self->listed;
}

const GPtrArray *
hbx_winners_get_failures (HbxWinners *self)
{
  return self->failures;
}

gboolean
hbx_winners_check_complete (HbxWinners *self, GError **error)
{
  return self->failures->len == 0 ||
         hbx_fail (error, HBX_ERROR_VALUE, "%s", (const char *) self->failures->pdata[0]);
}

static void
hbx_winners_finalize (GObject *object)
{
  HbxWinners *self = HBX_WINNERS (object);

  g_hash_table_unref (self->winners);
  g_ptr_array_unref (self->sources);
  g_ptr_array_unref (self->listed);
  g_ptr_array_unref (self->failures);
  hbx_plugin_file_unref (self->shown);
  g_object_unref (self->view);
  g_object_unref (self->patch);
  G_OBJECT_CLASS (hbx_winners_parent_class)->finalize (object);
}

static void
hbx_winners_class_init (HbxWinnersClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_winners_finalize;
  changed_signal = HBX_SIGNAL (klass, "changed");
  refused_signal = HBX_SIGNAL (klass, "refused", G_TYPE_POINTER);
}

static void
hbx_winners_init (HbxWinners *self)
{
  self->winners = hbx_form_key_table_new (NULL);
  self->failures = g_ptr_array_new_with_free_func (g_free);
}
