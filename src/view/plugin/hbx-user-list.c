#include "hbx-user-list.h"

#include <glib/gi18n.h>

#include "hbx-assign.h"
#include "hbx-choice.h"
#include "hbx-chooser.h"
#include "hbx-data-path.h"
#include "hbx-dialogs.h"
#include "hbx-object.h"
#include "hbx-plugin-document.h"
#include "hbx-rows.h"
#include "hbx-template.h"
#include "hbx-widget.h"

/* A search for digits would take a choice's value for its number, so these are out of reach. */
#define FIRST_CHOICE G_MAXUINT32

struct _HbxUserList {
  GtkBox parent_instance;

  HbxPluginRecord *record;
  HbxUsers *users;
  const HbxUser *listed; /* the record's, in those */
  gboolean is_offered;   /* The chooser has all of those. */

  GtkLabel *note;
  GtkWidget *scroller;
  HbxChooser *assign;
  GtkSingleSelection *selection;
  GListStore *rows; /* HbxChoice, whose value is twice an index, plus one for a female */
};

G_DEFINE_FINAL_TYPE (HbxUserList, hbx_user_list, GTK_TYPE_BOX)

static guint chosen_signal;

const HbxUser *
hbx_user_list_get_chosen (HbxUserList *self, gboolean *female)
{
  const HbxChoice *row = gtk_single_selection_get_selected_item (self->selection);

  *female = row != NULL && row->value % 2 != 0;
  return row != NULL ? &self->listed[row->value / 2] : NULL;
}

void
hbx_user_list_choose_none (HbxUserList *self)
{
  gtk_single_selection_set_selected (self->selection, GTK_INVALID_LIST_POSITION);
}

static void
selected_cb (HbxUserList *self)
{
  g_signal_emit (self, chosen_signal, 0);
}

static int
compare_choices (gconstpointer a, gconstpointer b)
{
  const HbxChoice *first = *(HbxChoice **) a, *second = *(HbxChoice **) b;

  return hbx_rows_compare_text (first->label, second->label);
}

/* Assigning */

/* Those that the plugin holds come first, since only they can be changed. */
static void
offer_all (HbxUserList *self, HbxPluginFile *own)
{
  g_autoptr (GListStore) choices = g_list_store_new (HBX_TYPE_CHOICE);

  for (gboolean is_other = FALSE; is_other <= TRUE; is_other++) {
    g_autoptr (GPtrArray) some = g_ptr_array_new_with_free_func (g_object_unref);

    for (guint i = 0; i < self->users->all->len; i++) {
      const HbxUser *user = &g_array_index (self->users->all, HbxUser, i);
      g_autofree char *name = NULL;

      if ((user->file->document != own->document) != is_other)
        continue;
      name = hbx_user_describe (user);
      g_ptr_array_add (some, hbx_choice_new ((gint64) FIRST_CHOICE + i, name,
                                             is_other ? user->file->title : NULL, NULL));
    }
    g_ptr_array_sort (some, compare_choices);
    g_list_store_splice (choices, g_list_model_get_n_items (G_LIST_MODEL (choices)), 0, some->pdata,
                         some->len);
  }
  hbx_chooser_set_choices (self->assign, G_LIST_MODEL (choices));
}

static void
assign_cb (HbxUserList *self, gint64 value)
{
  g_autoptr (HbxUsers) users = hbx_users_ref (self->users);
  g_autoptr (GError) error = NULL;

  if (!hbx_assign (self->record, &g_array_index (users->all, HbxUser, value - FIRST_CHOICE),
                   &error))
    hbx_dialog_show_error (GTK_WIDGET (self), _ ("The Record Was Not Assigned"), error->message);
}

/* The list */

static void
add_rows (GPtrArray *rows, const HbxUser *user, guint index)
{
  char *const *skeletons = user->model->skeletons;
  g_autofree char *code = hbx_user_dup_id (user);
  const char *name = user->name != NULL && *user->name != '\0' ? user->name : code;
  g_autofree char *female = g_strdup_printf (_ ("%s, female"), name);
  const char *detail = name != code ? code : user->file->title;

  g_ptr_array_add (rows, hbx_choice_new ((gint64) index * 2, name, detail, NULL));
  if (skeletons[0] != NULL && skeletons[1] != NULL &&
      !hbx_data_name_equal (skeletons[0], skeletons[1]))
    g_ptr_array_add (rows, hbx_choice_new ((gint64) index * 2 + 1, female, detail, NULL));
}

/* The row that reads like @chosen stays selected. That may be NULL. */
static void
list_users (HbxUserList *self, guint count, const HbxChoice *chosen)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < count; i++)
    add_rows (rows, &self->listed[i], i);
  g_ptr_array_sort (rows, compare_choices);
  g_signal_handlers_block_by_func (self->selection, selected_cb, self);
  g_list_store_splice (self->rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->rows)),
                       rows->pdata, rows->len);
  for (guint i = 0; chosen != NULL && i < rows->len; i++)
    if (g_str_equal (HBX_CHOICE (rows->pdata[i])->label, chosen->label) &&
        g_str_equal (HBX_CHOICE (rows->pdata[i])->detail, chosen->detail))
      gtk_single_selection_set_selected (self->selection, i);
  g_signal_handlers_unblock_by_func (self->selection, selected_cb, self);
}

static const char *
choose_note (HbxUserList *self, guint count)
{
  if (self->users == NULL)
    return _ ("Looking…");
  if (count > 0)
    return self->users->gap != NULL ? _ ("Not every plugin could be read, so there may be more.")
                                    : NULL;
  return self->users->gap != NULL ? _ ("None was found, but not every plugin could be read.")
                                  : _ ("No creature or race uses this record.");
}

/* While the users load again, the earlier ones stay in sight. */
void
hbx_user_list_show (HbxUserList *self, HbxPluginRecord *record, HbxUsers *users)
{
  g_autoptr (HbxUsers) old = self->users;
  g_autoptr (HbxPluginFile) own = NULL;
  g_autoptr (HbxChoice) chosen = NULL;
  const HbxUser *listed = NULL;
  guint count = 0;

  self->users = users != NULL || old != NULL ? hbx_users_ref (users != NULL ? users : old) : NULL;
  self->is_offered &= self->users == old;
  if (!g_set_object (&self->record, record))
    g_set_object (&chosen, gtk_single_selection_get_selected_item (self->selection));
  if (record != NULL && self->users != NULL) {
    own = hbx_plugin_document_dup_file (
        HBX_PLUGIN_DOCUMENT (hbx_plugin_record_get_document (record)));
    listed = hbx_users_find (self->users,
                             hbx_version_get_key ((HbxVersion){
                                 own, hbx_plugin_item_get_bptd (HBX_PLUGIN_ITEM (record)) }),
                             &count);
    if (!self->is_offered)
      offer_all (self, own);
    self->is_offered = TRUE;
  }
  if (listed != self->listed || self->users != old) {
    self->listed = listed;
    list_users (self, count, chosen);
  }
  gtk_widget_set_visible (self->scroller, count > 0);
  hbx_label_set_or_hide (self->note, choose_note (self, count));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->note), own != NULL ? self->users->gap : NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->assign), own != NULL && self->users->all->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self), record != NULL);
}

static char *
dup_row_text (GtkListItem *item, HbxChoice *row, gboolean detail)
{
  return row != NULL ? hbx_text_flatten (detail ? row->detail : row->label) : NULL;
}

static void
hbx_user_list_dispose (GObject *object)
{
  HbxUserList *self = HBX_USER_LIST (object);

  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  gtk_widget_dispose_template (GTK_WIDGET (self), HBX_TYPE_USER_LIST);
  g_clear_pointer (&self->users, hbx_users_unref);
  g_clear_object (&self->record);
  G_OBJECT_CLASS (hbx_user_list_parent_class)->dispose (object);
}

static void
hbx_user_list_class_init (HbxUserListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = hbx_user_list_dispose;
  chosen_signal = HBX_SIGNAL (klass, "chosen");
  HBX_TEMPLATE (klass, "hbx-user-list.ui", HBX_TYPE_CHOOSER, HBX_TYPE_CHOICE);
  HBX_TEMPLATE_CHILDREN (klass, HbxUserList, note, scroller, assign, selection, rows);
  HBX_TEMPLATE_CALLBACKS (klass, selected_cb, assign_cb, dup_row_text);
}

static void
hbx_user_list_init (HbxUserList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  hbx_chooser_set_prompt (self->assign, _ ("Assign to…"));
}
