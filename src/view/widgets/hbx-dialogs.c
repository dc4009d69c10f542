#include "hbx-dialogs.h"

#include <glib/gi18n.h>

#include "hbx-desktop.h"
#include "hbx-error.h"
#include "hbx-settings.h"
#include "hbx-widget.h"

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
  GtkWidget *options; /* a box of radio buttons or of one label, or NULL */
} Message;

static int
get_picked (GtkWidget *options)
{
  int index = 0;

  for (GtkWidget *option = gtk_widget_get_first_child (options);
       GTK_IS_CHECK_BUTTON (option) && !gtk_check_button_get_active (GTK_CHECK_BUTTON (option));
       option = gtk_widget_get_next_sibling (option))
    index++;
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
  hbx_widget_set_accessible_name (dialog, heading);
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

static void
add_long_text (Message *message, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/dev/hitbox/Hitbox/hbx-error-text.ui");

  gtk_label_set_text (GTK_LABEL (gtk_builder_get_object (builder, "label")), valid);
  gtk_widget_set_visible (gtk_widget_get_last_child (get_message_area (message)), FALSE);
  gtk_box_append (GTK_BOX (get_message_area (message)),
                  GTK_WIDGET (gtk_builder_get_object (builder, "scroller")));
}

void
hbx_dialog_show_error (GtkWidget *parent, const char *heading, const char *text)
{
  Message *message = message_new (parent, GTK_MESSAGE_ERROR, heading, "", NULL, NULL);

  add_long_text (message, text);
  present_message (message, _ ("_Close"), NULL);
}

void
hbx_dialog_show_list (GtkWidget *parent, const char *heading, const char *text,
                      const HbxDialogButton *buttons, HbxAnswerFunc callback, gpointer user_data)
{
  Message *message = message_new (parent, buttons != NULL ? GTK_MESSAGE_QUESTION : GTK_MESSAGE_INFO,
                                  heading, "", callback, user_data);

  add_long_text (message, text);
  present_message (message, buttons != NULL ? _ ("_Cancel") : _ ("_Close"), buttons);
}

void
hbx_dialog_ask (GtkWidget *parent, const char *heading, const char *body,
                const HbxDialogButton *buttons, HbxAnswerFunc callback, gpointer user_data)
{
  present_message (message_new (parent, GTK_MESSAGE_QUESTION, heading, body, callback, user_data),
                   _ ("_Cancel"), buttons);
}

void
hbx_dialog_offer (GtkWidget *parent, const char *heading, const char *body,
                  const HbxDialogButton *buttons, HbxAnswerFunc callback, gpointer user_data)
{
  present_message (message_new (parent, GTK_MESSAGE_QUESTION, heading, body, callback, user_data),
                   _ ("_Not Now"), buttons);
}

void
hbx_dialog_tell (GtkWidget *parent, const char *heading, const char *body,
                 const HbxDialogButton *buttons, HbxAnswerFunc callback, gpointer user_data)
{
  present_message (message_new (parent, GTK_MESSAGE_INFO, heading, body, callback, user_data),
                   _ ("_Close"), buttons);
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
  /* A radio button with no group is a checkbox, and could be unticked. */
  if (options[1] == NULL)
    gtk_box_append (GTK_BOX (message->options), gtk_label_new (options[0]));
  for (gsize i = 0; options[1] != NULL && options[i] != NULL; i++)
    gtk_box_append (GTK_BOX (message->options),
                    g_object_new (GTK_TYPE_CHECK_BUTTON, "label", options[i], "group",
                                  gtk_widget_get_first_child (message->options), "active", i == 0,
                                  NULL));
  gtk_box_append (GTK_BOX (get_message_area (message)), message->options);
  present_message (message, _ ("_Cancel"), buttons);
}

/* File choosers */

typedef struct {
  HbxFilesFunc several; /* One of these two is set. */
  HbxPathFunc one;
  gpointer user_data;
} Choosing;

static void
chooser_response_cb (GtkNativeDialog *dialog, int response, gpointer user_data)
{
  g_autofree Choosing *choosing = user_data;
  g_autoptr (GListModel) files = NULL;
  g_autoptr (GFile) first = NULL;
  const char *path;

  if (response == GTK_RESPONSE_ACCEPT)
    files = gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog));
  first = files != NULL ? g_list_model_get_item (files, 0) : NULL;
  path = first != NULL ? g_file_peek_path (first) : NULL;
  if (path != NULL)
    hbx_recent_note_chosen (path);
  else if (first != NULL && choosing->one != NULL)
    hbx_dialog_show_error (GTK_WIDGET (gtk_native_dialog_get_transient_for (dialog)),
                           _ ("Nothing Was Changed"), _ ("Choose a folder on this computer."));
  g_object_unref (dialog);
  if (choosing->one != NULL)
    choosing->one (path, choosing->user_data);
  else
    choosing->several (first != NULL ? files : NULL, choosing->user_data);
}

static const struct {
  const char *name;
  const char *suffixes[5];
} filters[] = {
  [HBX_FILE_MESH] = { N_ ("Meshes (.nif)"), { "nif" } },
  [HBX_FILE_PLUGIN] = { N_ ("Plugins (.esp, .esm, .esl)"), { "esp", "esm", "esl", "ghost" } },
  [HBX_FILE_ARCHIVE] = { N_ ("Archives (.bsa, .ba2)"), { "bsa", "ba2" } },
  [HBX_FILE_NONE] = { N_ ("All files") },
};

/* One filter for the kinds from @first to @last. */
static void
add_filter (GtkFileChooser *chooser, const char *name, HbxFileKind first, HbxFileKind last)
{
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, name);
  /* A suffix matches in any letter case, which a pattern does not. */
  for (HbxFileKind kind = first; kind <= last; kind++)
    for (const char *const *suffix = filters[kind].suffixes; *suffix != NULL; suffix++)
      gtk_file_filter_add_suffix (filter, *suffix);
  if (first == HBX_FILE_NONE)
    gtk_file_filter_add_pattern (filter, "*");
  gtk_file_chooser_add_filter (chooser, filter);
}

static void
add_kind_filter (GtkFileChooser *chooser, HbxFileKind kind)
{
  add_filter (chooser, _ (filters[kind].name), kind, kind);
}

static GtkFileChooser *
chooser_new (GtkWidget *parent, GtkFileChooserAction action, const char *title, const char *beside)
{
  GtkFileChooser *chooser = GTK_FILE_CHOOSER (
      gtk_file_chooser_native_new (title, get_window (parent), action, NULL, NULL));
  g_autofree char *path = beside != NULL ? g_path_get_dirname (beside) : hbx_recent_dup_folder ();

  if (path != NULL && g_file_test (path, G_FILE_TEST_IS_DIR)) {
    g_autoptr (GFile) folder = g_file_new_for_path (path);

    gtk_file_chooser_set_current_folder (chooser, folder, NULL);
  }
  return chooser;
}

static void
present_chooser (GtkFileChooser *chooser, Choosing choosing)
{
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
  add_filter (chooser, _ ("Meshes, plugins and archives"), HBX_FILE_MESH, HBX_FILE_ARCHIVE);
  for (HbxFileKind kind = HBX_FILE_MESH; kind <= HBX_FILE_ARCHIVE; kind++)
    add_kind_filter (chooser, kind);
  add_kind_filter (chooser, HBX_FILE_NONE);
  present_chooser (chooser, (Choosing){ callback, NULL, user_data });
}

void
hbx_dialog_choose_target (GtkWidget *parent, HbxFileKind kind, const char *beside, const char *name,
                          HbxPathFunc callback, gpointer user_data)
{
  GtkFileChooser *chooser =
      chooser_new (parent, GTK_FILE_CHOOSER_ACTION_SAVE,
                   kind != HBX_FILE_NONE ? _ ("Save As") : _ ("Export"), beside);

  gtk_file_chooser_set_current_name (chooser, name);
  if (kind != HBX_FILE_NONE)
    add_kind_filter (chooser, kind);
  add_kind_filter (chooser, HBX_FILE_NONE);
  present_chooser (chooser, (Choosing){ NULL, callback, user_data });
}

void
hbx_dialog_choose_folder (GtkWidget *parent, const char *title, const char *accept,
                          const char *beside, HbxPathFunc callback, gpointer user_data)
{
  GtkFileChooser *chooser =
      chooser_new (parent, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, title, beside);

  gtk_file_chooser_native_set_accept_label (GTK_FILE_CHOOSER_NATIVE (chooser), accept);
  present_chooser (chooser, (Choosing){ NULL, callback, user_data });
}

void
hbx_dialog_choose_source (GtkWidget *parent, const char *title, const char *filter_name,
                          const char *suffix, const char *beside, HbxPathFunc callback,
                          gpointer user_data)
{
  GtkFileChooser *chooser = chooser_new (parent, GTK_FILE_CHOOSER_ACTION_OPEN, title, beside);
  g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();

  gtk_file_filter_set_name (filter, filter_name);
  gtk_file_filter_add_suffix (filter, suffix);
  gtk_file_chooser_add_filter (chooser, filter);
  add_kind_filter (chooser, HBX_FILE_NONE);
  present_chooser (chooser, (Choosing){ NULL, callback, user_data });
}

void
hbx_dialog_show_file (GtkWidget *parent, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (hbx_desktop_open_file (path, &error))
    return;
  hbx_fail_in_file (&error, path);
  hbx_dialog_show_error (parent, _ ("The file could not be opened"), error->message);
}

void
hbx_dialog_show_in_folder (GtkWidget *parent, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  hbx_dialog_show_file (parent, folder);
}

static void
program_chosen_cb (GtkWindow *dialog, int response, GFile *file)
{
  g_autoptr (GAppInfo) program =
      response == GTK_RESPONSE_OK ? gtk_app_chooser_get_app_info (GTK_APP_CHOOSER (dialog)) : NULL;
  g_autoptr (GError) error = NULL;

  if (program != NULL && !g_app_info_launch (program, &(GList){ file }, NULL, &error))
    hbx_dialog_show_error (GTK_WIDGET (gtk_window_get_transient_for (dialog)),
                           _ ("The file could not be opened"), error->message);
  gtk_window_destroy (dialog);
}

void
hbx_dialog_open_with (GtkWidget *parent, const char *path)
{
  GFile *file = g_file_new_for_path (path);
  GtkWidget *dialog = gtk_app_chooser_dialog_new (
      get_window (parent), GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT, file);

  g_object_set_data_full (G_OBJECT (dialog), "hbx-file", file, g_object_unref);
  g_signal_connect (dialog, "response", G_CALLBACK (program_chosen_cb), file);
  gtk_window_present (GTK_WINDOW (dialog));
}
