#include "hbx-plugin-document.h"

#include "hbx-plugin-private.h"

#include <glib/gi18n.h>

#include "hbx-document-private.h"
#include "hbx-error.h"
#include "hbx-plugin-layout.h"

#define NEW_EDITOR_ID "NewBodyPartData"

struct _HbxPluginDocument {
  HbxDocument parent_instance;

  HbxPlugin *plugin;
  GListStore *records;
  GListStore *parts;                           /* of all records; made when first asked for */
  GPtrArray *saved_masters, *snapshot_masters; /* lists are exchanged, never changed */
  GArray *layout;                              /* of the latest snapshot */
  HbxTextChoice choice;
  HbxStrings *strings;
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

/* Borrowed, and NULL past the end. */
static gpointer
peek (GListModel *store, guint position)
{
  g_autoptr (GObject) item = g_list_model_get_item (store, position);

  return item;
}

static HbxPluginRecord *
get_record (HbxPluginDocument *self, guint position)
{
  return peek (G_LIST_MODEL (self->records), position);
}

GPtrArray *
hbx_plugin_document_list_bptds (HbxPluginDocument *self)
{
  GPtrArray *bptds = g_ptr_array_sized_new (count_records (self));

  for (guint i = 0; i < count_records (self); i++)
    g_ptr_array_add (bptds, (gpointer) hbx_plugin_record_get_bptd (get_record (self, i)));
  return bptds;
}

static void
tell_records (HbxPluginDocument *self, HbxPluginDocument *document)
{
  for (guint i = 0; i < count_records (self); i++)
    hbx_plugin_record_set_document (get_record (self, i), document);
}

static void
toggle_swap (HbxChange *change, HbxDocument *document)
{
  HbxPluginDocument *self = HBX_PLUGIN_DOCUMENT (document);
  Toggle *toggle = (Toggle *) change;
  gboolean listed = get_record (self, toggle->position) == toggle->record;

  hbx_plugin_record_set_document (toggle->record, listed ? NULL : self);
  if (listed)
    g_list_store_remove (self->records, toggle->position);
  else
    g_list_store_insert (self->records, toggle->position, toggle->record);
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

gboolean
hbx_plugin_document_is_light (HbxPluginDocument *self)
{
  return self->plugin->light ||
         hbx_plugin_name_is_light (hbx_document_get_title (HBX_DOCUMENT (self)));
}

static gboolean
allocate_form_id (HbxPluginDocument *self, guint32 *form_id, GError **error)
{
  HbxDocument *document = HBX_DOCUMENT (self);
  const HbxOrigin *origin = hbx_document_get_origin (document);

  g_autoptr (GPtrArray) bptds = hbx_plugin_document_list_bptds (self);
  g_autoptr (HbxSource) file = NULL;

  if (origin->held == NULL && origin->path != NULL) {
    if (hbx_document_get_saving (document))
      return hbx_fail (error, HBX_ERROR_VALUE, _ ("a save is under way"));
    file = hbx_source_new_for_path (origin->path, error);
    if (file == NULL)
      return FALSE;
  }
  self->plugin->light = hbx_plugin_document_is_light (self);
  return hbx_plugin_allocate_form_id (self->plugin, file != NULL ? file : origin->held, bptds,
                                      form_id, error);
}

static char *
dup_editor_id (HbxPluginRecord *record)
{
  return hbx_plugin_item_format (HBX_PLUGIN_ITEM (record), hbx_field_find ("editor_id"));
}

HbxPluginRecord *
hbx_plugin_document_find_editor_id (HbxPluginDocument *self, const char *name)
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

  for (guint number = 2; hbx_plugin_document_find_editor_id (self, name->str) != NULL; number++)
    g_string_printf (name, "%s%u", stem, number);
  if (!hbx_field_parse (hbx_field_find ("editor_id"), bptd, HBX_NO_PART, name->str, context, error))
    return NULL;
  toggle_record (self, record, position);
  return record;
}

HbxPluginRecord *
hbx_plugin_document_add_record (HbxPluginDocument *self, GError **error)
{
  HbxGame game = hbx_plugin_document_get_text_context (self).format;
  guint32 form_id = 0;

  if (!allocate_form_id (self, &form_id, error))
    return NULL;

  return insert_record (self, hbx_bptd_new (game, self->plugin->localized, form_id), NEW_EDITOR_ID,
                        count_records (self), error);
}

HbxPluginRecord *
hbx_plugin_document_duplicate_record (HbxPluginDocument *self, HbxPluginRecord *record,
                                      GError **error)
{
  g_autofree char *name = dup_editor_id (record);
  g_autofree char *stem =
      name != NULL && *name != '\0' ? g_strconcat (name, "Copy", NULL) : g_strdup (NEW_EDITOR_ID);
  guint32 form_id = 0;
  guint position;

  if (!g_list_store_find (self->records, record, &position))
    g_return_val_if_reached (NULL);
  if (!allocate_form_id (self, &form_id, error))
    return NULL;
  return insert_record (self, hbx_bptd_duplicate (hbx_plugin_record_get_bptd (record), form_id),
                        stem, position + 1, error);
}

void
hbx_plugin_document_delete_record (HbxPluginDocument *self, HbxPluginRecord *record)
{
  guint position;

  if (!g_list_store_find (self->records, record, &position))
    g_return_if_reached ();
  toggle_record (self, record, position);
}

void
hbx_plugin_document_append_record (HbxPluginDocument *self, HbxBptd *bptd)
{
  g_autoptr (HbxPluginRecord) record =
      hbx_plugin_record_new (bptd, hbx_plugin_document_get_text_context (self));

  toggle_record (self, record, count_records (self));
}

gboolean
hbx_plugin_document_has_new_masters (HbxPluginDocument *self)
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
                                      self->choice, self->strings);
}

void
hbx_plugin_document_set_text_choice (HbxPluginDocument *self, HbxTextChoice choice)
{
  self->choice = choice;
  tell_records (self, self);
  g_signal_emit_by_name (self, "changed");
}

void
hbx_plugin_document_set_strings (HbxPluginDocument *self, HbxStrings *strings)
{
  g_autoptr (HbxStrings) old = self->strings;

  self->strings = strings != NULL ? hbx_strings_ref (strings) : NULL;
  if (strings == old)
    return;
  tell_records (self, self);
  g_signal_emit_by_name (self, "changed");
}

GListModel *
hbx_plugin_document_get_records (HbxPluginDocument *self)
{
  return G_LIST_MODEL (self->records);
}

/* Replaces only the run that differs, so that views keep their selection and their place. */
static void
update_parts (HbxPluginDocument *self)
{
  GListModel *listed = G_LIST_MODEL (self->parts);
  g_autoptr (GPtrArray) parts = NULL;
  guint first = 0, old_end, new_end;

  if (listed == NULL)
    return;
  parts = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < count_records (self); i++) {
    GListModel *own = hbx_plugin_record_get_parts (get_record (self, i));

    for (guint j = 0; j < g_list_model_get_n_items (own); j++)
      g_ptr_array_add (parts, g_list_model_get_item (own, j));
  }

  old_end = g_list_model_get_n_items (listed);
  new_end = parts->len;
  while (first < MIN (old_end, new_end) && peek (listed, first) == parts->pdata[first])
    first++;
  for (; first < MIN (old_end, new_end) && peek (listed, old_end - 1) == parts->pdata[new_end - 1];
       new_end--)
    old_end--;
  if (first < MAX (old_end, new_end))
    g_list_store_splice (self->parts, first, old_end - first,
                         first < new_end ? &parts->pdata[first] : NULL, new_end - first);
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
  hbx_document_init_game (HBX_DOCUMENT (self), plugin->game, game);
  for (guint i = 0; i < plugin->records->len; i++) {
    g_autoptr (HbxPluginRecord) record = hbx_plugin_record_new (
        hbx_bptd_copy (plugin->records->pdata[i]), hbx_plugin_document_get_text_context (self));

    g_list_store_append (self->records, record);
  }
  tell_records (self, self);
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

GArray *
hbx_plugin_document_lay_out (HbxPluginDocument *self, GError **error)
{
  g_autoptr (GPtrArray) bptds = hbx_plugin_document_list_bptds (self);

  for (guint i = 0; i < bptds->len; i++)
    if (!hbx_bptd_check_parts_apart (bptds->pdata[i], error))
      return NULL;
  return hbx_plugin_lay_out (self->plugin, bptds);
}

static HbxExtents *
hbx_plugin_document_snapshot (HbxDocument *document, GError **error)
{
  HbxPluginDocument *self = HBX_PLUGIN_DOCUMENT (document);
  GArray *layout = hbx_plugin_document_lay_out (self, error);

  if (layout == NULL)
    return NULL;
  g_clear_pointer (&self->snapshot_masters, g_ptr_array_unref);
  self->snapshot_masters = g_ptr_array_ref (self->plugin->masters);
  g_clear_pointer (&self->layout, g_array_unref);
  self->layout = layout;
  return hbx_extents_new_for_array (layout);
}

static gboolean
hbx_plugin_document_verify (HbxSource *source, HbxGame game, GError **error)
{
  g_autoptr (HbxPlugin) plugin = hbx_plugin_read (source, error);

  return plugin != NULL;
}

static void
hbx_plugin_document_saved (HbxDocument *document)
{
  HbxPluginDocument *self = HBX_PLUGIN_DOCUMENT (document);

  hbx_plugin_rebase (self->plugin, self->layout);
  g_ptr_array_unref (self->saved_masters);
  self->saved_masters = g_ptr_array_ref (self->snapshot_masters);
}

static void
hbx_plugin_document_notify (GObject *object, GParamSpec *pspec)
{
  if (g_str_equal (pspec->name, "game"))
    tell_records (HBX_PLUGIN_DOCUMENT (object), HBX_PLUGIN_DOCUMENT (object));
}

static void
hbx_plugin_document_finalize (GObject *object)
{
  HbxPluginDocument *self = HBX_PLUGIN_DOCUMENT (object);

  tell_records (self, NULL);
  g_clear_object (&self->parts);
  g_object_unref (self->records);
  g_clear_pointer (&self->strings, hbx_strings_unref);
  g_clear_pointer (&self->layout, g_array_unref);
  g_clear_pointer (&self->snapshot_masters, g_ptr_array_unref);
  g_ptr_array_unref (self->saved_masters);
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
  document_class->saved = hbx_plugin_document_saved;
  g_signal_new ("edited", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, HBX_TYPE_PLUGIN_ITEM);
}

static void
hbx_plugin_document_init (HbxPluginDocument *self)
{
  self->records = g_list_store_new (HBX_TYPE_PLUGIN_RECORD);
  self->choice = HBX_NO_TEXT_CHOICE;
  /* Connected first, so that the list is up to date for every other handler. */
  g_signal_connect (self, "changed", G_CALLBACK (update_parts), NULL);
}
