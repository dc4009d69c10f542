#include "hbx-dialogs.h"

#include <glib/gi18n.h>

static GtkWindow *
get_window (GtkWidget *widget)
{
  return GTK_WINDOW (gtk_widget_get_root (widget));
}

/* Messages */

typedef struct {
  GtkDialog *dialog;
  HbxAnswerFunc callback;
  gpointer user_data;
  GtkWidget *options; /* a box of radio buttons, or NULL */
} Message;

static int
get_picked (GtkWidget *options)
{
  GtkWidget *option = gtk_widget_get_first_child (options);
  int index = 0;

  for (; !gtk_check_button_get_active (GTK_CHECK_BUTTON (option)); index++)
    option = gtk_widget_get_next_sibling (option);
  return index;
}

static void
message_response_cb (GtkDialog *dialog, int response, gpointer user_data)
{
  g_autofree Message *message = user_data;
  int answer = response < 0               ? HBX_DIALOG_CANCELLED
               : message->options != NULL ? get_picked (message->options)
                                          : response;

  g_signal_handlers_disconnect_by_data (dialog, message);
  gtk_window_destroy (GTK_WINDOW (dialog));
  if (message->callback != NULL)
    message->callback (answer, message->user_data);
}

static Message *
message_new (GtkWidget *parent, GtkMessageType type, const char *heading, const char *body,
             HbxAnswerFunc callback, gpointer user_data)
{
  Message *message = g_new0 (Message, 1);
  GtkWidget *dialog = gtk_message_dialog_new (get_window (parent), GTK_DIALOG_MODAL, type,
                                              GTK_BUTTONS_NONE, "%s", heading);

  /* Even an empty second text makes the first a heading. */
  gtk_message_dialog_format_secondary_text (GTK_MESSAGE_DIALOG (dialog), "%s", body);
  gtk_accessible_update_property (GTK_ACCESSIBLE (dialog), GTK_ACCESSIBLE_PROPERTY_LABEL, heading,
                                  -1);
  *message = (Message){ GTK_DIALOG (dialog), callback, user_data };
  g_signal_connect (dialog, "response", G_CALLBACK (message_response_cb), message);
  return message;
}

static GtkWidget *
get_message_area (Message *message)
{
  return gtk_message_dialog_get_message_area (GTK_MESSAGE_DIALOG (message->dialog));
}

static void
present_message (Message *message, const char *dismiss, const HbxDialogButton *buttons)
{
  GtkWidget *initial = gtk_dialog_add_button (message->dialog, dismiss, GTK_RESPONSE_CANCEL);

  for (int i = 0; buttons != NULL && buttons[i].label != NULL; i++) {
    GtkWidget *button = gtk_dialog_add_button (message->dialog, buttons[i].label, i);

    if (buttons[i].style == HBX_BUTTON_DESTRUCTIVE)
      gtk_widget_add_css_class (button, "destructive-action");
    if (buttons[i].style == HBX_BUTTON_SUGGESTED) {
      gtk_widget_add_css_class (button, "suggested-action");
      initial = button;
    }
  }
  gtk_window_set_default_widget (GTK_WINDOW (message->dialog), initial);
  gtk_window_set_focus (GTK_WINDOW (message->dialog), initial);
  gtk_window_present (GTK_WINDOW (message->dialog));
}

void
hbx_dialog_show_error (GtkWidget *parent, const char *heading, const char *text)
{
  Message *message = message_new (parent, GTK_MESSAGE_ERROR, heading, "", NULL, NULL);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/dev/hitbox/Hitbox/hbx-error-text.ui");

  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "label")), valid);
  gtk_widget_set_visible (gtk_widget_get_last_child (get_message_area (message)), FALSE);
  gtk_box_append (GTK_BOX (get_message_area (message)),
                  GTK_WIDGET (gtk_builder_get_object (builder, "scroller")));
  present_message (message, _ ("_Close"), NULL);
}

void
hbx_dialog_ask (GtkWidget *parent, const char *heading, const char *body,
                const HbxDialogButton *buttons, HbxAnswerFunc callback, gpointer user_data)
{
  present_message (message_new (parent, GTK_MESSAGE_QUESTION, heading, body, callback, user_data),
                   _ ("_Cancel"), buttons);
}

void
hbx_dialog_pick (GtkWidget *parent, const char *heading, const char *body,
                 const char *const *options, const char *accept, HbxAnswerFunc callback,
                 gpointer user_data)
{
  Message *message = message_new (parent, GTK_MESSAGE_QUESTION, heading, body, callback, user_data);
  const HbxDialogButton buttons[] = { { accept, HBX_BUTTON_SUGGESTED }, { NULL } };

  message->options = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  gtk_widget_set_halign (message->options, GTK_ALIGN_CENTER);
  for (gsize i = 0; options[i] != NULL; i++)
    gtk_box_append (GTK_BOX (message->options),
                    g_object_new (GTK_TYPE_CHECK_BUTTON, "label", options[i], "group",
                                  gtk_widget_get_first_child (message->options), "active", i == 0,
                                  NULL));
  gtk_box_append (GTK_BOX (get_message_area (message)), message->options);
  present_message (message, _ ("_Cancel"), buttons);
}

/* File choosers */

typedef struct {
  HbxFilesFunc callback;
  gpointer user_data;
} Choosing;

static void
chooser_response_cb (GtkNativeDialog *dialog, int response, gpointer user_data)
{
  g_autofree Choosing *choosing = user_data;
  g_autoptr (GListModel) files = NULL;

  if (response == GTK_RESPONSE_ACCEPT)
    files = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog));
  g_object_unref (dialog);
  choosing->callback (files != NULL && g_list_model_get_n_items (files) > 0 ? files : NULL,
                      choosing->user_data);
}

static void
add_filter (GtkFileChooser *chooser, const char *name, gboolean meshes, gboolean plugins)
{
  static const char *const plugin_suffixes[] = { "esp", "esm", "esl", "ghost" };
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  /* A suffix matches in any letter case, which a pattern does not. */
  if (meshes)
    gtk_file_filter_add_suffix (filter, "nif");
  for (gsize i = 0; plugins && i < G_N_ELEMENTS (plugin_suffixes); i++)
    gtk_file_filter_add_suffix (filter, plugin_suffixes[i]);
  if (!meshes && !plugins)
    gtk_file_filter_add_pattern (filter, "*");
  gtk_file_chooser_add_filter (chooser, filter);
}

static GtkFileChooser *
chooser_new (GtkWidget *parent, GtkFileChooserAction action, const char *title, const char *beside)
{
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (
      gtk_file_chooser_native_new (title, get_window (parent), action, NULL, NULL));
  g_autofree char *path = beside != NULL ? g_path_get_dirname (beside) : NULL;

  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR)) {
    g_autoptr (GFile) folder = g_file_new_for_path (path);

    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  }
  return chooser;
}

static void
present_chooser (GtkFileChooser *chooser, gboolean meshes, gboolean plugins, HbxFilesFunc callback,
                 gpointer user_data)
{
  Choosing choosing = { callback, user_data };

  if (meshes && plugins)
    add_filter (chooser, _ ("Meshes and plugins"), TRUE, TRUE);
  if (meshes)
    add_filter (chooser, _ ("Meshes (.nif)"), TRUE, FALSE);
  if (plugins)
    add_filter (chooser, _ ("Plugins (.esp, .esm, .esl)"), FALSE, TRUE);
  add_filter (chooser, _ ("All files"), FALSE, FALSE);
  g_signal_connect (chooser, "response", G_CALLBACK (chooser_response_cb),
                    g_memdup2 (&choosing, sizeof choosing));
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
hbx_dialog_choose_files (GtkWidget *parent, const char *beside, HbxFilesFunc callback,
                         gpointer user_data)
{
  GtkFileChooser *chooser =
      chooser_new (parent, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("Open Files"), beside);

  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  present_chooser (chooser, TRUE, TRUE, callback, user_data);
}

void
hbx_dialog_choose_target (GtkWidget *parent, HbxFileKind kind, const char *beside, const char *name,
                          HbxFilesFunc callback, gpointer user_data)
{
  GtkFileChooser *chooser =
      chooser_new (parent, GTK_FILE_CHOOSER_ACTION_SAVE, _ ("Save As"), beside);

  gtk_file_chooser_set_current_name (chooser, name);
  present_chooser (chooser, kind == HBX_FILE_MESH, kind == HBX_FILE_PLUGIN, callback, user_data);
}
