#include "hbx-comparer.h"

#include <glib/gi18n.h>

#include "hbx-choice.h"
#include "hbx-chooser.h"
#include "hbx-comparison-table.h"
#include "hbx-counterpart.h"
#include "hbx-dialogs.h"
#include "hbx-merge-dialog.h"
#include "hbx-object.h"
#include "hbx-patch-flow.h"
#include "hbx-record-copy.h"
#include "hbx-template.h"
#include "hbx-widget.h"

/* Taking over one line of a comparison: a field, a part, or a part's absence. */

typedef struct {
  HbxPluginRecord *record;
  HbxComparison
      *comparison; /* Its last version is that record, and the one before is taken from. */
  const HbxComparisonLine *line;
} Take;

static void
take_free (gpointer data)
{
  Take *take = data;

  g_object_unref (take->record);
  hbx_comparison_unref (take->comparison);
  g_free (take);
}

static guint
get_column (const Take *take, HbxSide side)
{
  return take->comparison->versions->len - 1 - side;
}

static HbxVersion
get_version (const Take *take, HbxSide side)
{
  return g_array_index (take->comparison->versions, HbxVersion, get_column (take, side));
}

static gboolean
take_into (Take *take, HbxPluginDocument *target, HbxPluginRecord *record, GError **error)
{
  HbxVersion from = get_version (take, HBX_SIDE_THEIRS);
  int mine = take->line->parts[get_column (take, HBX_SIDE_MINE)];
  int theirs = take->line->parts[get_column (take, HBX_SIDE_THEIRS)];
  g_autoptr (HbxPart) part =
      mine >= 0 ? g_list_model_get_item (hbx_plugin_record_get_parts (record), mine) : NULL;

  if (!hbx_plugin_record_check_editable (record, error))
    return FALSE;
  if (take->line->key.field != NULL)
    return hbx_copy_field (target, part != NULL ? HBX_PLUGIN_ITEM (part) : HBX_PLUGIN_ITEM (record),
                           take->line->key.field, from, theirs, error);
  if (mine == HBX_ABSENT)
    return hbx_copy_insert_part (target, record, from, theirs, error) != NULL;
  if (theirs != HBX_ABSENT)
    return hbx_copy_replace_part (target, part, from, theirs, error);
  hbx_plugin_record_delete_part (record, part);
  return TRUE;
}

static gboolean
take_here_cb (HbxPluginDocument *target, gpointer data, GError **error)
{
  return take_into (data, target, ((Take *) data)->record, error);
}

static gboolean
take_in_patch_cb (HbxPluginDocument *patch, gpointer data, GError **error)
{
  Take *take = data;
  HbxVersion mine = get_version (take, HBX_SIDE_MINE);

  hbx_document_begin_step (HBX_DOCUMENT (patch));
  return hbx_document_finish_step (
      HBX_DOCUMENT (patch),
      hbx_copy_override (patch, &mine, 1, error) &&
          take_into (take, patch,
                     hbx_plugin_document_find_record (patch, hbx_version_get_key (mine)), error));
}

/* One undo step in @document, which has @record. A refusal is explained over @widget. */
static void
hbx_take_flow_run (GtkWidget *widget, HbxPluginDocument *document, HbxPluginRecord *record,
                   HbxComparison *comparison, const HbxComparisonLine *line)
{
  Take take = { g_object_ref (record), hbx_comparison_ref (comparison), line };
  HbxPatchJob job = { take_here_cb, take_in_patch_cb, g_memdup2 (&take, sizeof take), take_free,
                      hbx_plugin_document_get_text_context (document) };

  hbx_patch_flow_run (widget, document, &job);
}

struct _HbxComparer {
  HbxPane parent_instance;

  HbxPluginDocument *document;
  /* What the user chose. NULL, or gone, means the default. */
  HbxPluginRecord *record;
  char *other_id;
  HbxPluginRecord *their_record; /* of an open plugin */
  int their_choice;              /* of a master, or -1 */

  /* What is shown. It is held only while mapped, and made again before the next event. */
  HbxCounterpart *mine, *theirs;
  GPtrArray *others;
  HbxComparison *comparison;
  GSignalGroup *workspace_signals;
  int my_index, their_index;
  guint idle;

  HbxChooser *records, *plugins, *their_records;
  HbxComparisonTable *table;
  GtkCheckButton *only_differences;
  GtkLabel *count, *status;
  GtkWidget *choices, *bar, *merge, *merge_all;
};

G_DEFINE_FINAL_TYPE (HbxComparer, hbx_comparer, HBX_TYPE_PANE)

static void queue_refresh (HbxComparer *self);

static void
forget (HbxComparer *self)
{
  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_pointer (&self->mine, hbx_counterpart_free);
  g_clear_pointer (&self->others, g_ptr_array_unref);
  g_clear_pointer (&self->comparison, hbx_comparison_unref);
  self->theirs = NULL;
}

static int
find_record (const HbxCounterpart *plugin, HbxPluginRecord *record, int otherwise)
{
  guint index;

  return record != NULL &&
                 g_ptr_array_find (plugin->file->records,
                                   hbx_plugin_item_get_bptd (HBX_PLUGIN_ITEM (record)), &index)
             ? (int) index
             : otherwise;
}

/* The chosen one, else the last master with @key, else the first open plugin with it, else any. */
static guint
choose_other (HbxComparer *self, HbxFormKey key)
{
  int best = -1;

  for (guint i = 0; i < self->others->len; i++) {
    const HbxCounterpart *other = self->others->pdata[i];
    g_autofree char *id = hbx_counterpart_dup_id (other);

    if (g_strcmp0 (id, self->other_id) == 0)
      return i;
    if (hbx_plugin_file_find_record (other->file, key) >= 0 &&
        (other->document == NULL || best < 0))
      best = (int) i;
  }
  self->their_choice = -1;
  return best >= 0 ? (guint) best : self->others->len - 1;
}

/* Takes @choices. With a @value of -1, nothing is chosen yet. */
static void
offer (HbxChooser *chooser, GListModel *choices, int value)
{
  hbx_chooser_set_choices (chooser, choices);
  if (value < 0)
    hbx_chooser_set_prompt (chooser, _ ("Choose a record"));
  else
    hbx_chooser_set_value (chooser, value);
  g_object_unref (choices);
}

static void
offer_merges (HbxComparer *self, gboolean same_record)
{
  gboolean possible = self->theirs->document != NULL;
  gboolean loaded = self->mine->masters != NULL && self->theirs->masters != NULL;
  g_autofree char *label = NULL;
  guint shared = 0;

  for (guint i = 0; possible && i < self->mine->file->records->len; i++)
    shared += hbx_counterpart_find_shared (self->mine, (int) i, self->theirs) >= 0;
  label = g_strdup_printf (
      ngettext ("Merge _All (%u Shared Record)…", "Merge _All (%u Shared Records)…", shared),
      shared);
  gtk_button_set_label (GTK_BUTTON (self->merge_all), label);
  gtk_widget_set_visible (self->merge_all, shared > (guint) same_record);
  gtk_widget_set_sensitive (self->merge_all, loaded);
  gtk_widget_set_sensitive (self->merge, possible && same_record && loaded);
}

static const char *
explain_no_other (const HbxLoadOrder *masters)
{
  if (masters == NULL)
    return _ ("Reading the masters…");
  for (guint i = 0; i < hbx_load_order_count_masters (masters); i++)
    if (((HbxPluginFile *) masters->files->pdata[i])->error != NULL)
      return _ ("A master could not be read. Add the game’s data folder to compare with it, or "
                "open another plugin.");
  return _ ("No master has Body Part Data. Open another plugin to compare with.");
}

/* The original comes first, where that is a third version. */
static HbxComparison *
compare (HbxComparer *self, HbxVersion mine, HbxVersion theirs, gboolean same_record)
{
  HbxPairing pairing = hbx_counterpart_pair (self->mine, self->theirs);
  g_autoptr (HbxLoadOrder) names = hbx_pairing_dup_names (&pairing);
  const GArray *known =
      same_record && self->mine->masters != NULL
          ? hbx_load_order_get_versions (self->mine->masters, hbx_version_get_key (mine))
          : NULL;
  HbxVersion versions[] = { known != NULL ? g_array_index (known, HbxVersion, 0) : mine, theirs,
                            mine };
  HbxFormKey first = hbx_plugin_file_get_owner (versions[0].file, G_MAXUINT);
  gboolean has_original =
      !hbx_form_key_equal (first, hbx_plugin_file_get_owner (mine.file, G_MAXUINT)) &&
      !hbx_form_key_equal (first, hbx_plugin_file_get_owner (theirs.file, G_MAXUINT));

  return hbx_comparison_new (names, versions + !has_original, 2 + has_original, has_original);
}

/* Returns what to say in place of the table, or NULL. */
static const char *
show_comparison (HbxComparer *self)
{
  gboolean only = gtk_check_button_get_active (self->only_differences);
  g_autofree char *count = NULL;
  HbxVersion mine;
  HbxFormKey key;
  guint other, differences;
  int same;

  if (self->mine->file->records->len == 0)
    return _ ("This plugin has no Body Part Data to compare.");
  if (self->others->len == 0)
    return explain_no_other (self->mine->masters);
  self->my_index = find_record (self->mine, self->record, 0);
  mine = hbx_plugin_file_get_version (self->mine->file, self->my_index);
  key = hbx_version_get_key (mine);
  other = choose_other (self, key);
  self->theirs = self->others->pdata[other];
  same = hbx_plugin_file_find_record (self->theirs->file, key);
  self->their_index =
      self->their_choice >= 0 && self->their_choice < (int) self->theirs->file->records->len
          ? self->their_choice
          : find_record (self->theirs, self->their_record, same);
  offer (self->records, hbx_counterpart_list_records (self->mine, (HbxFormKey){ 0 }),
         self->my_index);
  offer (self->plugins, hbx_counterparts_list_choices (self->others, key), (int) other);
  offer (self->their_records, hbx_counterpart_list_records (self->theirs, key), self->their_index);
  offer_merges (self, same >= 0 && same == self->their_index);
  gtk_label_set_text (self->count, "");
  if (self->their_index < 0)
    return _ (
        "That plugin has no version of this record. Choose any of its records to compare with.");

  self->comparison =
      compare (self, mine, hbx_plugin_file_get_version (self->theirs->file, self->their_index),
               same == self->their_index);
  differences = self->comparison->n_differences;
  count = g_strdup_printf (ngettext ("%u difference", "%u differences", differences), differences);
  gtk_label_set_text (self->count, count);
  hbx_comparison_table_show (self->table, self->comparison, only);
  return differences == 0 && only ? _ ("The two records are the same.") : NULL;
}

static void
refresh (HbxComparer *self)
{
  const char *status;

  forget (self);
  g_signal_group_set_target (self->workspace_signals, hbx_host_get_workspace (GTK_WIDGET (self)));
  self->mine = hbx_counterpart_new (self->document);
  self->others =
      hbx_counterpart_list_others (self->mine, hbx_host_get_workspace (GTK_WIDGET (self)));
  status = show_comparison (self);
  hbx_label_set_or_hide (self->status, status);
  gtk_widget_set_visible (GTK_WIDGET (self->table), status == NULL);
  gtk_widget_set_visible (self->choices, self->theirs != NULL);
  gtk_widget_set_visible (self->bar, self->theirs != NULL);
}

static gboolean
idle_cb (gpointer self)
{
  HBX_COMPARER (self)->idle = 0;
  refresh (self);
  return G_SOURCE_REMOVE;
}

static void
queue_refresh (HbxComparer *self)
{
  if (self->idle == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->idle = g_idle_add_full (G_PRIORITY_HIGH, idle_cb, self, NULL);
}

static HbxPluginRecord *
dup_record (HbxPluginDocument *document, gint64 index)
{
  return g_list_model_get_item (hbx_plugin_document_get_records (document), (guint) index);
}

static void
picked_cb (HbxComparer *self, gint64 value, HbxChooser *chooser)
{
  g_clear_object (&self->their_record);
  self->their_choice = -1;
  if (chooser == self->records) {
    g_clear_object (&self->record);
    self->record = dup_record (self->document, value);
  } else {
    g_free (self->other_id);
    self->other_id = hbx_counterpart_dup_id (chooser == self->plugins ? self->others->pdata[value]
                                                                      : self->theirs);
  }
  if (chooser == self->their_records && self->theirs->document != NULL)
    self->their_record = dup_record (self->theirs->document, value);
  else if (chooser == self->their_records)
    self->their_choice = (int) value;
  queue_refresh (self);
}

static void
take_cb (HbxComparer *self, const HbxComparisonLine *line)
{
  g_autoptr (HbxPluginRecord) record = dup_record (self->document, self->my_index);

  /* Taking may add a master, which must not become the other side. */
  g_free (self->other_id);
  self->other_id = hbx_counterpart_dup_id (self->theirs);
  hbx_take_flow_run (GTK_WIDGET (self), self->document, record, self->comparison, line);
}

/* Merges the record on show, or all that both plugins have. */
static void
merge_cb (HbxComparer *self, GtkWidget *button)
{
  HbxPairing pairing = hbx_counterpart_pair (self->mine, self->theirs);
  g_autoptr (HbxLoadOrder) names = hbx_pairing_dup_names (&pairing);
  g_autoptr (HbxMerge) merge = hbx_merge_new (names, self->mine->file->context);
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < (int) self->mine->file->records->len; i++) {
    HbxVersion versions[2] = { hbx_plugin_file_get_version (self->mine->file, i) };
    HbxFormKey key = hbx_version_get_key (versions[HBX_SIDE_MINE]);
    int other = button != self->merge ? hbx_counterpart_find_shared (self->mine, i, self->theirs)
                : i == self->my_index ? hbx_plugin_file_find_record (self->theirs->file, key)
                                      : -1;

    if (other < 0)
      continue;
    versions[HBX_SIDE_THEIRS] = hbx_plugin_file_get_version (self->theirs->file, other);
    if (!hbx_merge_add (merge, hbx_pairing_find_base (&pairing, key), versions, 2, &error)) {
      hbx_dialog_show_error (button, _ ("The Plugins Cannot Be Merged"), error->message);
      return;
    }
  }
  hbx_merge_dialog_show (button, g_steal_pointer (&merge), NULL);
}

static void
hbx_comparer_bind (HbxPane *pane, gpointer document)
{
  HBX_CONNECT (hbx_plugin_document_get_context (document), "changed", queue_refresh, pane);
}

void
hbx_comparer_show_record (HbxComparer *self, HbxPluginRecord *record)
{
  if (g_set_object (&self->record, record)) {
    g_clear_object (&self->their_record);
    self->their_choice = -1;
  }
  queue_refresh (self);
}

static void
hbx_comparer_finalize (GObject *object)
{
  HbxComparer *self = HBX_COMPARER (object);

  g_clear_object (&self->record);
  g_clear_object (&self->their_record);
  g_object_unref (self->workspace_signals);
  g_free (self->other_id);
  G_OBJECT_CLASS (hbx_comparer_parent_class)->finalize (object);
}

static void
hbx_comparer_class_init (HbxComparerClass *klass)
{
  HBX_PANE_CLASS (klass)->model_offset = offsetof (HbxComparer, document);
  HBX_PANE_CLASS (klass)->bind = hbx_comparer_bind;
  HBX_PANE_CLASS (klass)->update = G_CALLBACK (queue_refresh);
  G_OBJECT_CLASS (klass)->finalize = hbx_comparer_finalize;
  HBX_TEMPLATE (klass, "hbx-comparer.ui", HBX_TYPE_CHOOSER, HBX_TYPE_COMPARISON_TABLE);
  HBX_TEMPLATE_CHILDREN (klass, HbxComparer, records, plugins, their_records, table,
                         only_differences, count, status, choices, bar, merge, merge_all);
  HBX_TEMPLATE_CALLBACKS (klass, queue_refresh, forget, picked_cb, take_cb, merge_cb);
}

static void
hbx_comparer_init (HbxComparer *self)
{
  self->their_choice = -1;
  self->workspace_signals = g_signal_group_new (HBX_TYPE_WORKSPACE);
  g_signal_group_connect_swapped (self->workspace_signals, "changed", G_CALLBACK (queue_refresh),
                                  self);
  gtk_widget_init_template (GTK_WIDGET (self));
}
