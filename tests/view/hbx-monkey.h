/* A user who does not look: real clicks and keys, sent by xdotool to whatever is in front. The
 * choices are seeded, and each is logged as a TAP comment. File choosers answer by themselves, with
 * a place in the case's scratch folder. */
#pragma once

#include "hbx-view-test.h"

typedef struct {
  GRand *random;
  HbxWindow *window;
} HbxMonkey;

/* Clicks, drags, types or presses a key, and lets the window deal with that. */
void hbx_monkey_move (HbxMonkey *self);
/* Dismisses every menu and dialog. */
void hbx_monkey_clear (HbxMonkey *self);
