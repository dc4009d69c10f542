#include "hbx-plugin-document.h"

#include "hbx-plugin-private.h"

#include "hbx-bptd-field.h"
#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-object.h"
#include "hbx-part-fields.h"
#include "hbx-plugin-layout.h"
#include "hbx-plugin-time.h"

#define NEW_EDITOR_ID "NewBodyPartData"

struct _HbxPluginDocument {
  HbxDocument parent_instance;

  HbxPlugin *plugin;
  GListStore *records;
  GListStore *parts;                           /* of all records; made when first asked for */
  GPtrArray *saved_masters, *snapshot_masters; /* lists are exchanged, never changed */
  GPtrArray *saved_records, *snapshot_records; /* HbxBptd */
  GPtrArray *saved_held, *snapshot_held;       /* NULL until its creatures or races are held */
  GArray *layout;                              /* of the latest snapshot */
  HbxPluginTime *time;                         /* of the latest save */
  HbxPluginFile *file;                         /* as it is now; made when asked for */
  guint number;
  char *alias; /* the name of the plugin that it stands for */

  HbxGameData *game_data;
  GPtrArray *folders;        /* that were added */
  HbxPluginContext *context; /* made when first asked for */
  HbxStrings *strings;
  HbxTextContext told; /* what the records were last told */
  gboolean mixes_games;
};

G_DEFINE_FINAL_TYPE (HbxPluginDocument, hbx_plugin_document, HBX_TYPE_DOCUMENT)

/* Puts a record into the list, or takes it out if it is there. */
typedef struct {
  HbxChange change;
  HbxPluginRecord *record;
  guint position;
} Toggle;

static guint
count_records (HbxPluginDocument *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->records));
}

static HbxPluginRecord *
get_record (HbxPluginDocument *self, guint position)
{
  return hbx_list_peek (self->records, position);
}

/* The const HbxBptd of each record, good until the next change. */
static GPtrArray *
list_bptds (HbxPluginDocument *self)
{
  GPtrArray *bptds = g_ptr_array_sized_new (count_records (self));

  for (guint i = 0; i < count_records (self); i++)
    g_ptr_array_add (bptds, (gpointer) hbx_plugin_record_get_bptd (get_record (self, i)));
  return bptds;
}

static gboolean
is_light (HbxPluginDocument *self)
{
  return self->plugin->light ||
         hbx_plugin_name_is_light (hbx_document_get_title (HBX_DOCUMENT (self)));
}

static HbxPluginFile *
new_file (HbxPluginDocument *self, const HbxPlugin *header, const GPtrArray *records)
{
  HbxPluginFile *file =
      hbx_plugin_file_new (header, records, hbx_document_get_path (HBX_DOCUMENT (self)),
                           hbx_plugin_document_get_text_context (self));
  HbxSource *held = hbx_document_get_origin (HBX_DOCUMENT (self))->held;

  if (file->title == NULL)
    file->title = g_strdup (hbx_document_get_title (HBX_DOCUMENT (self)));
  if (file->name == NULL)
    file->name = g_strdup (self->alias);
  file->light = is_light (self);
  file->document = self->number;
  file->source = held != NULL ? hbx_source_ref (held) : NULL;
  return file;
}

HbxPluginFile *
hbx_plugin_document_dup_file (HbxPluginDocument *self)
{
  if (self->file == NULL) {
    g_autoptr (GPtrArray) records = list_bptds (self);

    self->file = new_file (self, self->plugin, records);
  }
  return hbx_plugin_file_ref (self->file);
}

HbxPluginFile *
hbx_plugin_document_dup_saved_file (HbxPluginDocument *self)
{
  HbxPlugin header = *self->plugin;

  header.masters = self->saved_masters;
  return new_file (self, &header, self->saved_records);
}

static void
forget_file (HbxPluginDocument *self)
{
  g_clear_pointer (&self->file, hbx_plugin_file_unref);
}

void
hbx_plugin_document_note_edit (HbxPluginDocument *self, HbxPluginItem *item)
{
  forget_file (self);
  g_signal_emit_by_name (self, "edited", item);
}

HbxPluginRecord *
hbx_plugin_document_find_record (HbxPluginDocument *self, HbxFormKey key)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (self);

  return get_record (self, hbx_plugin_file_find_record (file, key));
}

/* Tells the records from @first on their document, their place and how their text reads. */
static void
tell_records (HbxPluginDocument *self, HbxPluginDocument *document, guint first)
{
  forget_file (self);
  for (guint i = first; i < count_records (self); i++)
    hbx_plugin_record_set_document (get_record (self, i), document, i);
}

static void
toggle_swap (HbxChange *change, HbxDocument *document)
{
  HbxPluginDocument *self = HBX_PLUGIN_DOCUMENT (document);
  Toggle *toggle = (Toggle *) change;
  gboolean listed = get_record (self, toggle->position) == toggle->record;

  hbx_plugin_record_set_document (toggle->record, listed ? NULL : self, toggle->position);
  forget_file (self);
  if (listed)
    g_list_store_remove (self->records, toggle->position);
  else
    g_list_store_insert (self->records, toggle->position, toggle->record);
  tell_records (self, self, toggle->position);
}

static void
toggle_free (gpointer data)
{
  g_object_unref (((Toggle *) data)->record);
  g_free (data);
}

static void
toggle_record (HbxPluginDocument *self, HbxPluginRecord *record, guint position)
{
  Toggle toggle = { { toggle_swap, toggle_free }, g_object_ref (record), position };

  hbx_document_apply (HBX_DOCUMENT (self), g_memdup2 (&toggle, sizeof toggle));
}

HbxPlugin *
hbx_plugin_document_alter_plugin (HbxPluginDocument *self)
{
  forget_file (self);
  return self->plugin;
}

/* The file as it was last read or saved. @source is NULL for a plugin that has been neither. */
static gboolean
open_origin (HbxPluginDocument *self, HbxSource **source, GError **error)
{
  const HbxOrigin *origin = hbx_document_get_origin (HBX_DOCUMENT (self));

  if (origin->held != NULL || origin->path == NULL) {
    *source = origin->held != NULL ? hbx_source_ref (origin->held) : NULL;
    return TRUE;
  }
  if (hbx_document_get_saving (HBX_DOCUMENT (self)))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a save is under way"));
  *source = hbx_source_new_for_path (origin->path, error);
  return *source != NULL;
}

gboolean
hbx_plugin_document_allocate_form_id (HbxPluginDocument *self, guint32 *form_id, GError **error)
{
  g_autoptr (GPtrArray) bptds = list_bptds (self);
  g_autoptr (HbxSource) source = NULL;

  self->plugin->light = is_light (self);
  return open_origin (self, &source, error) &&
         hbx_plugin_allocate_form_id (self->plugin, source, bptds, form_id, error);
}

/* A save that is under way has laid the file out already. */
gboolean
hbx_plugin_document_hold_actors (HbxPluginDocument *self, GError **error)
{
  HbxGame game = hbx_plugin_document_get_text_context (self).format;
  g_autoptr (HbxSource) source = NULL;

  if (self->saved_held != NULL)
    return TRUE;
  if (hbx_document_get_saving (HBX_DOCUMENT (self)))
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("a save is under way"));
  if (!open_origin (self, &source, error) ||
      !hbx_plugin_hold_groups (hbx_plugin_document_alter_plugin (self), source,
                               hbx_actor_get_type_name (game), error))
    return FALSE;
  self->saved_held = g_ptr_array_ref (self->plugin->held);
  return TRUE;
}

gboolean
hbx_plugin_document_has_new_users (HbxPluginDocument *self)
{
  return self->saved_held != NULL && self->saved_held != self->plugin->held;
}

static char *
dup_editor_id (HbxPluginRecord *record)
{
  return hbx_plugin_item_format (HBX_PLUGIN_ITEM (record), hbx_bptd_find_field ("editor_id"));
}

/* In any letter case, as the games compare them. */
static HbxPluginRecord *
find_editor_id (HbxPluginDocument *self, const char *name)
{
  for (guint i = 0; i < count_records (self); i++) {
    g_autofree char *other = dup_editor_id (get_record (self, i));

    if (other != NULL && g_ascii_strcasecmp (other, name) == 0)
      return get_record (self, i);
  }
  return NULL;
}

/* Takes @bptd, and names it @stem, with a number if need be. */
static HbxPluginRecord *
insert_record (HbxPluginDocument *self, HbxBptd *bptd, const char *stem, guint position,
               GError **error)
{
  HbxTextContext context = hbx_plugin_document_get_text_context (self);
  g_autoptr (HbxPluginRecord) record = hbx_plugin_record_new (bptd, context);
  g_autoptr (GString) name = g_string_new (stem);

  for (guint number = 2; find_editor_id (self, name->str) != NULL; number++)
    g_string_printf (name, "%s%u", stem, number);
  if (!hbx_field_parse (hbx_bptd_find_field ("editor_id"), bptd, HBX_NO_PART, name->str, context,
                        error))
    return NULL;
  toggle_record (self, record, position);
  return record;
}

HbxPluginRecord *
hbx_plugin_document_add_record (HbxPluginDocument *self, GError **error)
{
  HbxGame game = hbx_plugin_document_get_text_context (self).format;
  guint32 form_id = 0;

  if (!hbx_plugin_document_allocate_form_id (self, &form_id, error))
    return NULL;

  return insert_record (self, hbx_bptd_new (game, self->plugin->localized, form_id), NEW_EDITOR_ID,
                        count_records (self), error);
}

HbxPluginRecord *
hbx_plugin_document_insert_copy (HbxPluginDocument *self, const HbxBptd *bptd, guint position,
                                 GError **error)
{
  g_autofree char *name = hbx_field_format (hbx_bptd_find_field ("editor_id"), bptd, HBX_NO_PART,
                                            hbx_plugin_document_get_text_context (self));
  g_autofree char *stem =
      *name != '\0' ? g_strconcat (name, "Copy", NULL) : g_strdup (NEW_EDITOR_ID);
  guint32 form_id = 0;

  if (!hbx_plugin_document_allocate_form_id (self, &form_id, error))
    return NULL;
  return insert_record (self, hbx_bptd_duplicate (bptd, form_id), stem,
                        MIN (position, count_records (self)), error);
}

HbxPluginRecord *
hbx_plugin_document_duplicate_record (HbxPluginDocument *self, HbxPluginRecord *record,
                                      GError **error)
{
  guint position;

  if (!g_list_store_find (self->records, record, &position))
    g_return_val_if_reached (NULL);
  return hbx_plugin_document_insert_copy (self, hbx_plugin_record_get_bptd (record), position + 1,
                                          error);
}

void
hbx_plugin_document_delete_record (HbxPluginDocument *self, HbxPluginRecord *record)
{
  guint position;

  if (!g_list_store_find (self->records, record, &position))
    g_return_if_reached ();
  toggle_record (self, record, position);
}

gboolean
hbx_plugin_document_edit_parts (HbxPluginDocument *self, const HbxEdit *edit,
                                const GPtrArray *parts, gboolean trial, guint *n_changed,
                                GError **error)
{
  g_autoptr (GArray) items = hbx_items_new ();
  HbxEditRun run = { items, HBX_BLAME_NAMES, trial };

  *n_changed = 0;
  for (guint i = 0; i < parts->len; i++) {
    HbxItem item = hbx_plugin_item_get_item (parts->pdata[i]);

    if (hbx_plugin_item_get_editable_record (parts->pdata[i], error) == NULL)
      return FALSE;
    g_array_append_val (items, item);
  }
  if (!hbx_edit_apply (edit, HBX_DOCUMENT (self), &run, error))
    return FALSE;
  *n_changed = run.n_changed;
  return TRUE;
}

void
hbx_plugin_document_append_record (HbxPluginDocument *self, HbxBptd *bptd)
{
  g_autoptr (HbxPluginRecord) record =
      hbx_plugin_record_new (bptd, hbx_plugin_document_get_text_context (self));

  toggle_record (self, record, count_records (self));
}

static gboolean
has_new_masters (HbxPluginDocument *self)
{
  const GPtrArray *masters = self->plugin->masters;

  for (guint i = 0; i < masters->len; i++)
    if (!g_ptr_array_find_with_equal_func (self->saved_masters, masters->pdata[i], g_str_equal,
                                           NULL))
      return TRUE;
  return FALSE;
}

const HbxPlugin *
hbx_plugin_document_get_plugin (HbxPluginDocument *self)
{
  return self->plugin;
}

HbxTextContext
hbx_plugin_document_get_text_context (HbxPluginDocument *self)
{
  return hbx_plugin_get_text_context (self->plugin, hbx_document_get_game (HBX_DOCUMENT (self)),
                                      hbx_document_get_text_choice (HBX_DOCUMENT (self)),
                                      self->strings);
}

/* The game's files */

static void
set_strings (HbxPluginDocument *self, const HbxStrings *strings)
{
  g_autoptr (HbxStrings) old = self->strings;

  self->strings = strings != NULL ? hbx_strings_ref ((HbxStrings *) strings) : NULL;
  if (strings != old)
    g_signal_emit_by_name (self, "changed");
}

static const char *const *
get_data_folders (HbxPluginDocument *self)
{
  return hbx_game_data_get_folders (self->game_data, hbx_document_get_game (HBX_DOCUMENT (self)));
}

static GStrv
dup_folders (HbxPluginDocument *self)
{
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();

  g_strv_builder_addv (folders, (const char **) get_data_folders (self));
  for (guint i = 0; i < self->folders->len; i++)
    g_strv_builder_add (folders, self->folders->pdata[i]);
  return g_strv_builder_end (folders);
}

/* A data folder is not added, since it must go when the user takes it off the list. */
void
hbx_plugin_document_add_folder (HbxPluginDocument *self, const char *folder)
{
  if (!g_strv_contains (get_data_folders (self), folder) &&
      !g_ptr_array_find_with_equal_func (self->folders, folder, g_str_equal, NULL))
    g_ptr_array_add (self->folders, g_strdup (folder));
}

static void
update_context (HbxPluginDocument *self)
{
  g_autoptr (HbxPluginFile) file =
      self->context != NULL ? hbx_plugin_document_dup_file (self) : NULL;
  g_auto (GStrv) folders = file != NULL ? dup_folders (self) : NULL;

  if (file != NULL)
    hbx_plugin_context_update (self->context, file, (const char *const *) folders,
                               hbx_game_data_get_cache (self->game_data));
}

void
hbx_plugin_document_look_in (HbxPluginDocument *self, const char *folder)
{
  hbx_plugin_document_add_folder (self, folder);
  update_context (self);
}

void
hbx_plugin_document_set_game_data (HbxPluginDocument *self, HbxGameData *data)
{
  if (self->game_data != NULL)
    return;
  g_set_object (&self->game_data, data);
  for (guint i = self->folders->len; i-- > 0;)
    if (g_strv_contains (get_data_folders (self), self->folders->pdata[i]))
      g_ptr_array_remove_index (self->folders, i);
  if (self->context != NULL && data != NULL)
    HBX_CONNECT (data, "notify", update_context, self);
  update_context (self);
}

HbxGameData *
hbx_plugin_document_get_game_data (HbxPluginDocument *self)
{
  return self->game_data;
}

HbxDataTree *
hbx_plugin_document_get_tree (HbxPluginDocument *self)
{
  return hbx_data_cache_get_tree (hbx_game_data_get_cache (self->game_data));
}

static void
context_changed_cb (HbxPluginDocument *self)
{
  HbxLoadOrder *masters = hbx_plugin_context_get_masters (self->context);

  if (masters != NULL)
    set_strings (self, hbx_load_order_get_owner (masters, G_MAXUINT32)->context.strings);
}

HbxPluginContext *
hbx_plugin_document_get_context (HbxPluginDocument *self)
{
  if (self->context != NULL)
    return self->context;
  self->context = g_object_new (HBX_TYPE_PLUGIN_CONTEXT, NULL);
  HBX_CONNECT (self->context, "changed", context_changed_cb, self);
  if (self->game_data != NULL)
    HBX_CONNECT (self->game_data, "notify", update_context, self);
  update_context (self);
  return self->context;
}

void
hbx_plugin_document_load_strings (HbxPluginDocument *self)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (self);
  g_auto (GStrv) folders = dup_folders (self);
  g_autoptr (HbxStrings) strings = hbx_plugin_file_load_strings (
      file, (const char *const *) folders, hbx_game_data_get_cache (self->game_data));

  set_strings (self, strings);
}

GListModel *
hbx_plugin_document_get_records (HbxPluginDocument *self)
{
  return G_LIST_MODEL (self->records);
}

static void
update_parts (HbxPluginDocument *self)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new ();

  for (guint i = 0; self->parts != NULL && i < count_records (self); i++) {
    GListModel *own = hbx_plugin_record_get_parts (get_record (self, i));

    for (guint j = 0; j < g_list_model_get_n_items (own); j++)
      g_ptr_array_add (parts, hbx_list_peek (own, j));
  }
  if (self->parts != NULL)
    hbx_list_replace (self->parts, parts, g_direct_equal);
}

/* GtkMapListModel under GtkFlattenListModel would do this, but in GTK 4.8 the first puts an item
 * that is inserted in the middle at the wrong place. */
GListModel *
hbx_plugin_document_get_parts (HbxPluginDocument *self)
{
  if (self->parts == NULL) {
    self->parts = g_list_store_new (HBX_TYPE_PART);
    update_parts (self);
  }
  return G_LIST_MODEL (self->parts);
}

void
hbx_plugin_document_set_mixes_games (HbxPluginDocument *self, gboolean mixes_games)
{
  self->mixes_games = mixes_games;
}

gboolean
hbx_plugin_document_get_mixes_games (HbxPluginDocument *self)
{
  return self->mixes_games;
}

/* Takes @plugin. */
static HbxPluginDocument *
new_for_plugin (HbxPlugin *plugin, HbxGame game)
{
  HbxPluginDocument *self = g_object_new (HBX_TYPE_PLUGIN_DOCUMENT, NULL);

  self->plugin = plugin;
  self->saved_masters = g_ptr_array_ref (plugin->masters);
  self->saved_records = g_ptr_array_ref (plugin->records);
  hbx_document_init_game (HBX_DOCUMENT (self), plugin->game, game);
  for (guint i = 0; i < plugin->records->len; i++)
    hbx_list_take (self->records,
                   hbx_plugin_record_new (hbx_bptd_ref (plugin->records->pdata[i]),
                                          hbx_plugin_document_get_text_context (self)));
  tell_records (self, self, 0);
  return self;
}

HbxPluginDocument *
hbx_plugin_document_new (HbxSource *source, const char *name, HbxGame game, GError **error)
{
  HbxPlugin *plugin = hbx_plugin_read (source, error);

  if (plugin == NULL)
    return NULL;
  hbx_plugin_note_name (plugin, name);
  return new_for_plugin (plugin, game);
}

HbxPluginDocument *
hbx_plugin_document_new_empty (HbxGame game)
{
  HbxPluginDocument *self = new_for_plugin (hbx_plugin_new (game), game);
  g_autofree char *title = g_strconcat (_ ("Untitled"), ".esp", NULL);

  hbx_document_set_title (HBX_DOCUMENT (self), title);
  return self;
}

void
hbx_plugin_document_stand_for (HbxPluginDocument *self, HbxPluginDocument *other)
{
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (other);

  self->number = other->number;
  g_free (self->alias);
  self->alias = g_strdup (file->name);
  forget_file (self);
}

static HbxExtents *
hbx_plugin_document_snapshot (HbxDocument *document, GError **error)
{
  HbxPluginDocument *self = HBX_PLUGIN_DOCUMENT (document);
  g_autoptr (GPtrArray) bptds = list_bptds (self);

  for (guint i = 0; i < bptds->len; i++)
    if (!hbx_bptd_check_parts_apart (bptds->pdata[i], error))
      return NULL;
  g_clear_pointer (&self->snapshot_masters, g_ptr_array_unref);
  self->snapshot_masters = g_ptr_array_ref (self->plugin->masters);
  g_clear_pointer (&self->snapshot_records, g_ptr_array_unref);
  self->snapshot_records = g_ptr_array_new_full (bptds->len, (GDestroyNotify) hbx_bptd_unref);
  for (guint i = 0; i < bptds->len; i++)
    g_ptr_array_add (self->snapshot_records, hbx_bptd_ref (bptds->pdata[i]));
  g_clear_pointer (&self->snapshot_held, g_ptr_array_unref);
  self->snapshot_held = g_ptr_array_ref (self->plugin->held);
  g_clear_pointer (&self->layout, g_array_unref);
  self->layout = hbx_plugin_lay_out (self->plugin, bptds);
  return hbx_extents_new_for_array (self->layout);
}

static gboolean
hbx_plugin_document_verify (HbxSource *source, HbxGame game, GError **error)
{
  g_autoptr (HbxPlugin) plugin = hbx_plugin_read (source, error);

  return plugin != NULL;
}

static gboolean
hbx_plugin_document_prepare_save (HbxDocument *document, const char *path, GError **error)
{
  HbxPluginDocument *self = HBX_PLUGIN_DOCUMENT (document);
  g_autoptr (HbxPluginFile) file = hbx_plugin_document_dup_file (self);
  g_auto (GStrv) folders = dup_folders (self);

  g_clear_pointer (&self->time, hbx_plugin_time_free);
  self->time = hbx_plugin_time_new (file, path, has_new_masters (self),
                                    (const char *const *) folders, error);
  return self->time != NULL;
}

static void
hbx_plugin_document_written (HbxDocument *document, const char *path)
{
  hbx_plugin_time_settle (HBX_PLUGIN_DOCUMENT (document)->time, path);
}

static void
hbx_plugin_document_saved (HbxDocument *document)
{
  HbxPluginDocument *self = HBX_PLUGIN_DOCUMENT (document);

  hbx_plugin_rebase (self->plugin, self->layout);
  g_ptr_array_unref (self->saved_masters);
  self->saved_masters = g_ptr_array_ref (self->snapshot_masters);
  g_ptr_array_unref (self->saved_records);
  self->saved_records = g_ptr_array_ref (self->snapshot_records);
  if (self->saved_held != NULL) {
    g_ptr_array_unref (self->saved_held);
    self->saved_held = g_ptr_array_ref (self->snapshot_held);
  }
}

static void
hbx_plugin_document_get_contents (HbxDocument *document, gboolean original, HbxContents *contents)
{
  HbxPluginDocument *self = HBX_PLUGIN_DOCUMENT (document);
  HbxLoadOrder *masters =
      self->context != NULL ? hbx_plugin_context_get_masters (self->context) : NULL;

  *contents = (HbxContents){ NULL,
                             original ? new_file (self, self->plugin, self->plugin->records)
                                      : hbx_plugin_document_dup_file (self),
                             hbx_plugin_document_get_text_context (self),
                             .masters = masters != NULL ? hbx_load_order_ref (masters) : NULL,
                             self->context == NULL ? dup_folders (self) : NULL,
                             hbx_game_data_get_cache (self->game_data) };
  if (original)
    contents->plugin->version = self->plugin->read_version;
}

/* The game, the text choice or the string table may be what changed. */
static void
changed_cb (HbxPluginDocument *self)
{
  HbxTextContext now = hbx_plugin_document_get_text_context (self);

  if (now.game != self->told.game || now.strings != self->told.strings ||
      now.choice.encoding != self->told.choice.encoding ||
      now.choice.language != self->told.choice.language)
    tell_records (self, self, 0);
  self->told = now;
  update_parts (self);
  update_context (self);
}

static void
hbx_plugin_document_notify (GObject *object, GParamSpec *pspec)
{
  if (g_strv_contains ((const char *[]){ "game", "path", "title", NULL }, pspec->name)) {
    forget_file (HBX_PLUGIN_DOCUMENT (object));
    changed_cb (HBX_PLUGIN_DOCUMENT (object));
  }
}

static void
hbx_plugin_document_finalize (GObject *object)
{
  HbxPluginDocument *self = HBX_PLUGIN_DOCUMENT (object);

  tell_records (self, NULL, 0);
  g_clear_object (&self->context);
  g_clear_object (&self->game_data);
  g_ptr_array_unref (self->folders);
  g_free (self->alias);
  g_clear_pointer (&self->time, hbx_plugin_time_free);
  g_clear_object (&self->parts);
  g_object_unref (self->records);
  g_clear_pointer (&self->strings, hbx_strings_unref);
  g_clear_pointer (&self->layout, g_array_unref);
  g_clear_pointer (&self->snapshot_masters, g_ptr_array_unref);
  g_ptr_array_unref (self->saved_masters);
  g_clear_pointer (&self->snapshot_records, g_ptr_array_unref);
  g_ptr_array_unref (self->saved_records);
  g_clear_pointer (&self->snapshot_held, g_ptr_array_unref);
  g_clear_pointer (&self->saved_held, g_ptr_array_unref);
  hbx_plugin_free (self->plugin);
  G_OBJECT_CLASS (hbx_plugin_document_parent_class)->finalize (object);
}

static void
hbx_plugin_document_class_init (HbxPluginDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  HbxDocumentClass *document_class = HBX_DOCUMENT_CLASS (klass);

  object_class->notify = hbx_plugin_document_notify;
  object_class->finalize = hbx_plugin_document_finalize;
  document_class->kind = HBX_FILE_PLUGIN;
  document_class->snapshot = hbx_plugin_document_snapshot;
  document_class->verify = hbx_plugin_document_verify;
  document_class->prepare_save = hbx_plugin_document_prepare_save;
  document_class->written = hbx_plugin_document_written;
  /* Fallout 3 and New Vegas load plugins in order of modification time. */
  document_class->keeps_time = TRUE;
  document_class->get_contents = hbx_plugin_document_get_contents;
  document_class->edit = hbx_plugin_edit;
  document_class->saved = hbx_plugin_document_saved;
  HBX_SIGNAL (klass, "edited", HBX_TYPE_PLUGIN_ITEM);
}

static void
hbx_plugin_document_init (HbxPluginDocument *self)
{
  static int last_number;

  self->records = g_list_store_new (HBX_TYPE_PLUGIN_RECORD);
  self->folders = g_ptr_array_new_with_free_func (g_free);
  self->number = g_atomic_int_add (&last_number, 1) + 1;
  /* Connected first, so that the list is up to date for every other handler. */
  g_signal_connect (self, "changed", G_CALLBACK (changed_cb), NULL);
}
