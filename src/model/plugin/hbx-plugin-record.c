#include "hbx-plugin-record.h"

#include "hbx-plugin-private.h"

#include "hbx-bptd-field.h"
#include "hbx-error.h"
#include "hbx-object.h"
#include "hbx-part-fields.h"
#include "hbx-part-names.h"

struct _HbxPluginRecord {
  HbxPluginItem parent_instance;

  HbxPluginDocument *document;
  guint position; /* among that document's records */
  HbxTextContext context;
  HbxBptd *bptd;
  GListStore *parts;
};

G_DEFINE_FINAL_TYPE (HbxPluginRecord, hbx_plugin_record, HBX_TYPE_PLUGIN_ITEM)

/* Another version of a record, and the run of parts in which it differs. */
typedef struct {
  HbxChange change;
  HbxPluginRecord *record;
  HbxBptd *bptd;
  HbxPluginItem *edited; /* whose fields differ, or NULL */
  gboolean whole;        /* the fields of the record and of the parts before first may all differ */
  guint first;
  guint n_live;    /* how many of the live parts give way */
  GPtrArray *held; /* the HbxPart that take their place */
} Revision;

static guint
count_parts (HbxPluginRecord *self)
{
  return g_list_model_get_n_items (G_LIST_MODEL (self->parts));
}

/* Every part knows its new place before the list announces anything. */
static void
exchange_parts (HbxPluginRecord *self, Revision *revision)
{
  g_autoptr (GPtrArray) incoming = revision->held;
  guint n_outgoing = revision->n_live;
  int index = (int) revision->first;

  revision->held = g_ptr_array_new_with_free_func (g_object_unref);
  revision->n_live = incoming->len;
  for (guint i = 0; i < n_outgoing; i++) {
    g_ptr_array_add (revision->held,
                     g_object_ref (hbx_list_peek (self->parts, revision->first + i)));
    hbx_plugin_item_place (revision->held->pdata[i], NULL, 0);
  }
  for (guint i = 0; i < incoming->len; i++)
    hbx_plugin_item_place (incoming->pdata[i], self, index++);
  for (guint i = revision->first + n_outgoing; i < count_parts (self); i++)
    hbx_plugin_item_place (hbx_list_peek (self->parts, i), self, index++);
  g_list_store_splice (self->parts, revision->first, n_outgoing, incoming->pdata, incoming->len);
}

static void
revision_swap (HbxChange *change, HbxDocument *document)
{
  Revision *revision = (Revision *) change;
  HbxPluginRecord *self = revision->record;
  HbxBptd *old = self->bptd;

  self->bptd = revision->bptd;
  revision->bptd = old;
  hbx_plugin_document_note_edit (HBX_PLUGIN_DOCUMENT (document), revision->edited != NULL
                                                                     ? revision->edited
                                                                     : HBX_PLUGIN_ITEM (self));
  if (revision->edited == NULL) {
    exchange_parts (self, revision);
    for (int i = HBX_NO_PART; revision->whole && i < (int) revision->first; i++)
      hbx_plugin_item_notify_edit (i == HBX_NO_PART ? self : hbx_list_peek (self->parts, i), old);
    return;
  }
  hbx_plugin_item_notify_edit (HBX_PLUGIN_ITEM (self), old);
  if (HBX_IS_PART (revision->edited))
    hbx_plugin_item_notify_edit (revision->edited, old);
}

static void
revision_free (gpointer data)
{
  Revision *revision = data;

  g_object_unref (revision->record);
  hbx_bptd_unref (revision->bptd);
  g_clear_object (&revision->edited);
  g_ptr_array_unref (revision->held);
  g_free (revision);
}

/* Takes @bptd. */
static Revision *
revision_new (HbxPluginRecord *self, HbxBptd *bptd, guint first, guint n_live)
{
  Revision revision = {
    .change = { revision_swap, revision_free },
    .record = g_object_ref (self),
    .bptd = bptd,
    .first = first,
    .n_live = n_live,
    .held = g_ptr_array_new_with_free_func (g_object_unref),
  };

  return g_memdup2 (&revision, sizeof revision);
}

static void
revise (HbxPluginRecord *self, Revision *revision)
{
  hbx_document_apply (HBX_DOCUMENT (self->document), &revision->change);
}

/* A copy of @edited with the names that the edit has made necessary, or NULL if there are none. A
 * record that came without some is otherwise left as it is. */
static HbxBptd *
dup_with_names (HbxPluginRecord *self, const HbxBptd *edited)
{
  int missing = hbx_bptd_count_missing_names (edited, self->context.format);
  HbxBptd *named;

  if (missing == 0 || missing <= hbx_bptd_count_missing_names (self->bptd, self->context.format))
    return NULL;
  named = hbx_bptd_copy (edited);
  hbx_bptd_add_missing_names (named, self->context.format);
  return named;
}

/* Takes @revision, which edits, adds or moves a part, and keeps the record readable. */
static void
revise_part (HbxPluginRecord *self, Revision *revision)
{
  HbxBptd *named = dup_with_names (self, revision->bptd);

  if (named != NULL && (revision->edited != NULL || revision->whole) &&
      hbx_bptd_equal (named, self->bptd)) {
    hbx_bptd_unref (named);
    revision_free (revision);
    return;
  }
  hbx_document_begin_step (HBX_DOCUMENT (self->document));
  revise (self, revision);
  if (named != NULL)
    hbx_plugin_record_replace (self, named);
  hbx_document_end_step (HBX_DOCUMENT (self->document));
}

static void
admit_form_ids (HbxPluginRecord *self, const HbxBptd *edited, int part)
{
  for (const HbxField *const *field = hbx_bptd_get_fields (edited, part); *field != NULL; field++)
    if ((*field)->kind == HBX_FIELD_FORM_ID &&
        !hbx_field_equal (*field, self->bptd, part, edited, part))
      hbx_plugin_document_admit_form_id (self->document,
                                         (guint32) hbx_field_get_number (*field, edited, part));
}

void
hbx_plugin_record_apply (HbxPluginRecord *self, HbxBptd *edited, HbxPluginItem *item)
{
  int first = item != NULL ? hbx_plugin_item_get_part (item) : 0;
  int end = item != NULL ? first + 1 : edited->n_parts;
  Revision *revision;

  if (hbx_bptd_equal (self->bptd, edited)) {
    hbx_bptd_unref (edited);
    return;
  }
  revision = revision_new (self, edited, item != NULL ? 0 : end, 0);
  revision->whole = item == NULL;
  g_set_object (&revision->edited, item);
  hbx_document_begin_step (HBX_DOCUMENT (self->document));
  for (int part = MAX (first, 0); part < end; part++)
    admit_form_ids (self, edited, part);
  revise_part (self, revision);
  hbx_document_end_step (HBX_DOCUMENT (self->document));
}

void
hbx_plugin_record_replace (HbxPluginRecord *self, HbxBptd *bptd)
{
  int kept = MIN (self->bptd->n_parts, bptd->n_parts);
  Revision *revision = revision_new (self, bptd, kept, self->bptd->n_parts - kept);

  revision->whole = TRUE;
  for (int i = kept; i < bptd->n_parts; i++)
    g_ptr_array_add (revision->held, g_object_new (HBX_TYPE_PART, NULL));
  if (hbx_bptd_equal (self->bptd, bptd))
    revision_free (revision);
  else
    revise (self, revision);
}

gboolean
hbx_plugin_record_check_editable (HbxPluginRecord *self, GError **error)
{
  if (self->document == NULL)
    return hbx_fail (error, HBX_ERROR_VALUE, _ ("the record is no longer in its plugin"));
  return hbx_field_check_editable (hbx_bptd_find_field ("editor_id"), self->bptd, HBX_NO_PART,
                                   error);
}

static gboolean
can_edit_part (HbxPluginRecord *self, HbxPart *part)
{
  return hbx_plugin_record_check_editable (self, NULL) &&
         hbx_plugin_item_get_bptd (HBX_PLUGIN_ITEM (part)) == self->bptd;
}

HbxPart *
hbx_plugin_record_insert_part (HbxPluginRecord *self, HbxBptd *edited, int index)
{
  Revision *revision = revision_new (self, edited, index, 0);
  HbxPart *part = g_object_new (HBX_TYPE_PART, NULL);

  g_ptr_array_add (revision->held, part);
  revise_part (self, revision);
  return part;
}

static int
find_free_type (HbxPluginRecord *self, const HbxField *type)
{
  gboolean used[G_MAXUINT8 + 1] = { FALSE };

  for (int i = 0; i < self->bptd->n_parts; i++)
    if (hbx_field_is_present (type, self->bptd, i))
      used[(guint8) hbx_field_get_number (type, self->bptd, i)] = TRUE;
  for (int value = 0; value < G_MAXUINT8; value++)
    if (!used[value] && type->get_name (self->context.format, value) != NULL)
      return value;
  return 0;
}

/* A game's schema may lack the field. */
static void
set_number (HbxBptd *bptd, int part, const char *key, double value)
{
  const HbxField *field = hbx_bptd_find_field (key);

  if (hbx_field_is_present (field, bptd, part) &&
      !hbx_field_set_number (field, bptd, part, value, NULL))
    g_return_if_reached ();
}

HbxPart *
hbx_plugin_record_add_part_of_type (HbxPluginRecord *self, int type)
{
  g_autofree char *name = hbx_part_type_dup_usual_name (self->context.format, type);
  const HbxUsualPart *usual = hbx_part_type_get_usual (self->context.format, type);
  int index = hbx_bptd_get_new_part_index (self->bptd);
  HbxBptd *edited;

  g_return_val_if_fail (hbx_plugin_record_check_editable (self, NULL), NULL);

  edited = hbx_bptd_copy (self->bptd);
  hbx_bptd_add_part (edited, index);
  set_number (edited, index, "part_type", type);
  if (!edited->localized &&
      !hbx_field_set_text (hbx_bptd_find_field ("name"), edited, index, name, self->context, NULL))
    g_warn_if_reached ();
  if (usual != NULL) {
    set_number (edited, index, "damage_multiplier", usual->damage_multiplier);
    set_number (edited, index, "health_percent", usual->health_percent);
    set_number (edited, index, "to_hit_chance", usual->to_hit_chance);
    set_number (edited, index, edited->schema->actor_value->key, usual->actor_value);
  }
  return hbx_plugin_record_insert_part (self, edited, index);
}

HbxPart *
hbx_plugin_record_add_part (HbxPluginRecord *self)
{
  return hbx_plugin_record_add_part_of_type (
      self, find_free_type (self, hbx_bptd_find_field ("part_type")));
}

HbxPart *
hbx_plugin_record_duplicate_part (HbxPluginRecord *self, HbxPart *part)
{
  int index = hbx_plugin_item_get_part (HBX_PLUGIN_ITEM (part));
  HbxBptd *edited;

  g_return_val_if_fail (can_edit_part (self, part), NULL);

  edited = hbx_bptd_copy (self->bptd);
  hbx_bptd_insert_part_copy (edited, index + 1, self->bptd, index);
  return hbx_plugin_record_insert_part (self, edited, index + 1);
}

void
hbx_plugin_record_delete_part (HbxPluginRecord *self, HbxPart *part)
{
  int index = hbx_plugin_item_get_part (HBX_PLUGIN_ITEM (part));
  HbxBptd *edited;

  g_return_if_fail (can_edit_part (self, part));

  edited = hbx_bptd_copy (self->bptd);
  hbx_bptd_remove_part (edited, index);
  revise (self, revision_new (self, edited, index, 1));
}

void
hbx_plugin_record_move_part (HbxPluginRecord *self, HbxPart *part, int to)
{
  int from = hbx_plugin_item_get_part (HBX_PLUGIN_ITEM (part));
  int first = MIN (from, to), last = MAX (from, to);
  Revision *revision;

  g_return_if_fail (can_edit_part (self, part) && to >= 0 && to < self->bptd->n_parts);

  if (from == to)
    return;
  revision = revision_new (self, hbx_bptd_copy (self->bptd), first, last - first + 1);
  hbx_bptd_move_part (revision->bptd, from, to);
  for (int i = first; i <= last; i++)
    if (i != from)
      g_ptr_array_add (revision->held, g_object_ref (hbx_list_peek (self->parts, i)));
  g_ptr_array_insert (revision->held, to - first, g_object_ref (part));
  revise_part (self, revision);
}

GListModel *
hbx_plugin_record_get_parts (HbxPluginRecord *self)
{
  return G_LIST_MODEL (self->parts);
}

const HbxBptd *
hbx_plugin_record_get_bptd (HbxPluginRecord *self)
{
  return self->bptd;
}

HbxTextContext
hbx_plugin_record_get_text_context (HbxPluginRecord *self)
{
  return self->context;
}

HbxDocument *
hbx_plugin_record_get_document (HbxPluginRecord *self)
{
  return HBX_DOCUMENT (self->document);
}

guint
hbx_plugin_record_get_position (HbxPluginRecord *self)
{
  return self->position;
}

void
hbx_plugin_record_set_document (HbxPluginRecord *self, HbxPluginDocument *document, guint position)
{
  HbxTextContext old = self->context;

  self->document = document;
  self->position = position;
  self->context.strings = NULL;
  if (document == NULL)
    return;
  self->context = hbx_plugin_document_get_text_context (document);
  if (self->context.game == old.game && self->context.encoding == old.encoding &&
      self->context.strings == old.strings)
    return;
  hbx_plugin_item_notify_context (HBX_PLUGIN_ITEM (self), old);
  for (guint i = 0; i < count_parts (self); i++)
    hbx_plugin_item_notify_context (hbx_list_peek (self->parts, i), old);
}

HbxPluginRecord *
hbx_plugin_record_new (HbxBptd *bptd, HbxTextContext context)
{
  HbxPluginRecord *self = g_object_new (HBX_TYPE_PLUGIN_RECORD, NULL);

  self->bptd = bptd;
  self->context = context;
  for (int i = 0; i < bptd->n_parts; i++) {
    g_autoptr (HbxPluginItem) part = g_object_new (HBX_TYPE_PART, NULL);

    hbx_plugin_item_place (part, self, i);
    g_list_store_append (self->parts, part);
  }
  return self;
}

static void
hbx_plugin_record_finalize (GObject *object)
{
  HbxPluginRecord *self = HBX_PLUGIN_RECORD (object);

  for (guint i = 0; i < count_parts (self); i++)
    hbx_plugin_item_place (hbx_list_peek (self->parts, i), NULL, 0);
  g_object_unref (self->parts);
  hbx_bptd_unref (self->bptd);
  G_OBJECT_CLASS (hbx_plugin_record_parent_class)->finalize (object);
}

static void
hbx_plugin_record_class_init (HbxPluginRecordClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = hbx_plugin_record_finalize;
  hbx_field_model_class_install (HBX_FIELD_MODEL_CLASS (klass), HBX_FILE_PLUGIN, HBX_OWNER_RECORD,
                                 HBX_OWNER_RECORD);
}

static void
hbx_plugin_record_init (HbxPluginRecord *self)
{
  self->parts = g_list_store_new (HBX_TYPE_PART);
  hbx_plugin_item_place (HBX_PLUGIN_ITEM (self), self, HBX_NO_PART);
}
