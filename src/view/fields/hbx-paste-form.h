/* Copying a body's settings to the clipboard, and choosing which groups of them to paste.
 *
 * The form follows the clipboard. Its signal "changed" follows that, and each tick. */
#pragma once

#include <gtk/gtk.h>

#include "hbx-edit.h"

/* @file is the mesh's name, for people. Other programs get the body's JSON. */
void hbx_body_clipboard_copy (GtkWidget *widget, const HbxMesh *mesh, const HbxBody *body,
                              const char *file);

#define HBX_TYPE_PASTE_FORM (hbx_paste_form_get_type ())
G_DECLARE_FINAL_TYPE (HbxPasteForm, hbx_paste_form, HBX, PASTE_FORM, GtkBox)

/* A new edit, or NULL while nothing is copied or nothing is ticked. */
HbxEdit *hbx_paste_form_dup_edit (HbxPasteForm *self);
