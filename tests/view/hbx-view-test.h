/* What the in-process tests of widgets share. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-application.h"
#include "hbx-test.h"
#include "hbx-window.h"

/* hbx_test_init(), then GTK. */
void hbx_view_test_init (int *argc, char ***argv);

/* Shows @child in a window of its own, which the caller destroys. */
GtkWindow *hbx_view_test_show (gpointer child);
/* A real window, not yet shown, which the caller destroys. */
HbxWindow *hbx_view_test_new_window (HbxApplication *application);
/* Runs whatever is waiting in the main loop. */
void hbx_view_test_settle (void);

/* The first widget at or below @root with this template ID. It must exist. For a field's
 * row, this gives its control. */
gpointer hbx_view_test_find (gpointer root, const char *id);
/* The control of the first row for a mesh's field, after opening every section. */
gpointer hbx_view_test_find_field (gpointer root, const char *key);
/* The text of every label on show at or below @root, each followed by "|". */
char *hbx_view_test_read (gpointer root);
/* Whether that holds @text. */
gboolean hbx_view_test_shows (gpointer root, const char *text);

/* Opens an HbxChooser, types @search and presses Return. */
void hbx_view_test_pick (gpointer chooser, const char *search);

/* Destroys @window, and asserts that the reference to @document, which it takes, is the last. */
void hbx_view_test_close (GtkWindow *window, gpointer document);

/* The text on an HbxChooser's button, and whether that stands for several values. */
const char *hbx_view_test_get_choice (gpointer chooser);
gboolean hbx_view_test_is_mixed (gpointer chooser);
