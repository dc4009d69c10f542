/* The game setups most recently opened, with what the user told about each, kept in the settings.
 */
#pragma once

#include "hbx-setup.h"

#define HBX_SETUPS_KEY "setups"

typedef struct {
  char *title;
  HbxSetupOptions options;
} HbxRecentSetup;

/* HbxRecentSetup, newest first. */
GArray *hbx_recent_setups_dup (void);
void hbx_recent_setups_add (const HbxSetup *setup);
/* Forgets every profile of the setup in @folder. */
void hbx_recent_setups_remove (const char *folder);
/* Fills in what @options leave open. Returns whether that was anything. */
gboolean hbx_recent_setups_complete (HbxSetupOptions *options);
