/* Every message dialog and file chooser, since their API changes with GTK's version.
 *
 * Each is modal for the window that holds @parent and returns at once. Its callback runs exactly
 * once, also when the dialog is dismissed. No text is markup. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-file-kind.h"

#define HBX_DIALOG_CANCELLED (-1)

typedef enum {
  HBX_BUTTON_PLAIN,
  HBX_BUTTON_SUGGESTED, /* what Return does; without one, Return cancels */
  HBX_BUTTON_DESTRUCTIVE,
} HbxButtonStyle;

typedef struct {
  const char *label; /* translated, with a mnemonic other than Cancel's; NULL ends the list */
  HbxButtonStyle style;
} HbxDialogButton;

/* @answer is an index into the buttons or options, or HBX_DIALOG_CANCELLED. */
typedef void (*HbxAnswerFunc) (int answer, gpointer user_data);
/* @files holds at least one GFile, or is NULL when cancelled. Not a new reference. */
typedef void (*HbxFilesFunc) (GListModel *files, gpointer user_data);

/* @path is NULL when cancelled, and when the user has been told that it is not on this computer. */
typedef void (*HbxPathFunc) (const char *path, gpointer user_data);

/* Shows all of @text, which can be selected and copied, and scrolls if it is long. */
void hbx_dialog_show_error (GtkWidget *parent, const char *heading, const char *text);

/* The same for what is no error. With @buttons it is a question. Those and @callback may be NULL.
 */
void hbx_dialog_show_list (GtkWidget *parent, const char *heading, const char *text,
                           const HbxDialogButton *buttons, HbxAnswerFunc callback,
                           gpointer user_data);

/* A question with a Cancel button followed by @buttons. */
void hbx_dialog_ask (GtkWidget *parent, const char *heading, const char *body,
                     const HbxDialogButton *buttons, HbxAnswerFunc callback, gpointer user_data);

/* The same with Not Now for Cancel. */
void hbx_dialog_offer (GtkWidget *parent, const char *heading, const char *body,
                       const HbxDialogButton *buttons, HbxAnswerFunc callback, gpointer user_data);

/* The same with Close for Cancel. @buttons and @callback may be NULL. */
void hbx_dialog_tell (GtkWidget *parent, const char *heading, const char *body,
                      const HbxDialogButton *buttons, HbxAnswerFunc callback, gpointer user_data);

/* A choice among one or more @options, confirmed by a button labelled @accept. */
void hbx_dialog_pick (GtkWidget *parent, const char *heading, const char *body,
                      const char *const *options, const char *accept, HbxAnswerFunc callback,
                      gpointer user_data);

/* Chooses files to open, starting in the folder of the file @beside. Where that is NULL, every
 * chooser starts where the last one ended. */
void hbx_dialog_choose_files (GtkWidget *parent, const char *beside, HbxFilesFunc callback,
                              gpointer user_data);

/* Chooses one file to write, proposing @name, and asks before an existing one is chosen.
 * HBX_FILE_NONE is for an export, and lists files of every kind. */
void hbx_dialog_choose_target (GtkWidget *parent, HbxFileKind kind, const char *beside,
                               const char *name, HbxPathFunc callback, gpointer user_data);

/* Chooses one folder, confirmed by a button labelled @accept. */
void hbx_dialog_choose_folder (GtkWidget *parent, const char *title, const char *accept,
                               const char *beside, HbxPathFunc callback, gpointer user_data);

/* Chooses one file to read. At first it lists those that end in @suffix. */
void hbx_dialog_choose_source (GtkWidget *parent, const char *title, const char *filter_name,
                               const char *suffix, const char *beside, HbxPathFunc callback,
                               gpointer user_data);

/* Opens @path with its usual program. A failure names the path, so that it can be found by hand. */
void hbx_dialog_show_file (GtkWidget *parent, const char *path);
/* Shows the folder that holds @path in the file manager. */
void hbx_dialog_show_in_folder (GtkWidget *parent, const char *path);
/* Asks for a program, and opens @path with it. */
void hbx_dialog_open_with (GtkWidget *parent, const char *path);
