/* One tab: a page, or a spinner while its file is read, under a progress bar during a slow save.
 * The signal "changed" follows a change to anything below, or to the document.
 * "close-request" and "reload-request" pass on what the user asks of the tab. */
#pragma once

#include "hbx-draft.h"
#include "hbx-page.h"

#define HBX_TYPE_TAB (hbx_tab_get_type ())
G_DECLARE_FINAL_TYPE (HbxTab, hbx_tab, HBX, TAB, GtkBox)

/* A tab that waits for its page. It goes by @title and @path, which may be NULL, unless that page
 * has a document. */
HbxTab *hbx_tab_new (const char *title, const char *path);

/* Either replaces the page that the tab had, and its document. */
void hbx_tab_set_page (HbxTab *self, HbxPage *page);
void hbx_tab_set_document (HbxTab *self, HbxDocument *document);

/* The same for a document that was recovered from @slot, which the tab takes. */
void hbx_tab_set_recovered (HbxTab *self, HbxDocument *document, HbxDraftSlot *slot);
/* For a tab that is being closed: cancels its work, and removes its draft. */
void hbx_tab_close (HbxTab *self);

/* Looks, in the background, whether another program has changed the file. A bar says if so. */
void hbx_tab_check_file (HbxTab *self);
/* See hbx_file_bar_is_stranded(). The signal "carry-request" asks for a way out of that. */
gboolean hbx_tab_is_stranded (HbxTab *self);
/* Says that the tab holds, or is loading, @member of the archive at @archive. */
void hbx_tab_set_member (HbxTab *self, const char *archive, const char *member);
/* Both are NULL for anything but a member, and once that is saved as a loose file. */
const char *hbx_tab_get_archive (HbxTab *self);
const char *hbx_tab_get_member (HbxTab *self);

/* For a member that was opened from a game setup: the folder below which it is saved, or NULL. */
void hbx_tab_set_destination (HbxTab *self, const char *folder);
const char *hbx_tab_get_destination (HbxTab *self);

/* NULL unless its page is a game setup's. */
HbxOpenSetup *hbx_tab_get_setup (HbxTab *self);
/* That setup's latest reading, or NULL. */
HbxSetup *hbx_tab_get_reading (HbxTab *self);
/* NULL while loading. */
HbxPage *hbx_tab_get_page (HbxTab *self);
/* NULL too for a page that edits no file. */
HbxDocument *hbx_tab_get_document (HbxTab *self);

const char *hbx_tab_get_title (HbxTab *self);
const char *hbx_tab_get_path (HbxTab *self);
/* The file that it was read from: its own, or its archive. */
const char *hbx_tab_get_origin (HbxTab *self);
gboolean hbx_tab_get_modified (HbxTab *self);
gboolean hbx_tab_get_saving (HbxTab *self);
/* The title, or a setup's own, after a mark if there are unsaved changes. */
char *hbx_tab_dup_marked_title (HbxTab *self);

/* For a load or a save that is about to start. Not a new reference. */
GCancellable *hbx_tab_begin_work (HbxTab *self);

/* A tab's handle: its marked title and a close button. A middle click closes it too. */

#define HBX_TYPE_TAB_LABEL (hbx_tab_label_get_type ())
G_DECLARE_FINAL_TYPE (HbxTabLabel, hbx_tab_label, HBX, TAB_LABEL, GtkBox)

/* Holds no reference to @tab, with which it leaves the notebook. */
GtkWidget *hbx_tab_label_new (HbxTab *tab);
