/* Choosing the plugin that receives something, and offering a patch when that one cannot. */
#pragma once

#include "hbx-page.h"

/* Brings something into @target with hbx-record-copy.h, as one undo step or not at all. It may be
 * called a second time, with a new patch, and after a dialog: @data must own what it needs. */
typedef gboolean (*HbxPatchFunc) (HbxPluginDocument *target, gpointer data, GError **error);

typedef struct {
  HbxPatchFunc func;
  /* Optional. Takes the place of @func when the patch that was offered is accepted, as when the
   * record that was to be changed must first be overridden there. */
  HbxPatchFunc patch_func;
  gpointer data;
  GDestroyNotify destroy; /* optional; called when the flow ends, in any way */
  HbxTextContext context; /* of a new patch; its string table is not used */
  /* Optional. Called on success with the target's page, once that is shown. */
  void (*shown) (HbxPage *page, gpointer data);
  /* Optional. The lines (char *) that @func would replace in a plugin that was chosen. If there are
   * any, the user is asked first. */
  GPtrArray *(*list_losses) (HbxPluginDocument *target, gpointer data);
  /* Optional. Offered then in place of @func, to do the rest of the job and lose nothing. */
  HbxPatchFunc spare_func;
} HbxPatchJob;

/* @widget is any in the window, and @job is copied. A refusal is shown in a dialog, which for
 * HBX_COPY_ERROR_NEEDS_PATCH offers a new patch, and for HBX_COPY_ERROR_OTHER_GAME to go on.
 * On success, the target's tab is shown. */

/* Into @target. */
void hbx_patch_flow_run (GtkWidget *widget, HbxPluginDocument *target, const HbxPatchJob *job);
/* Asks first: a new patch, or one of the window's plugins of the same family. @own is @widget's.
 * With none to offer, it does not ask. @heading is the question. */
void hbx_patch_flow_choose (GtkWidget *widget, const char *heading, HbxPluginDocument *own,
                            gboolean offers_own, const HbxPatchJob *job);
