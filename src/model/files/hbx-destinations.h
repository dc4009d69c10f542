/* What one run over many files writes. It makes sure that no file is edited twice, that the run's
 * own output is no input, and that no output replaces another or an input. */
#pragma once

#include "hbx-inputs.h"

typedef struct _HbxDestinations HbxDestinations;

typedef enum {
  HBX_INPUT_WANTED,
  HBX_INPUT_REPEATED,  /* an earlier input leads to the same file */
  HBX_INPUT_IN_OUTPUT, /* a search found it in the folder that is being written to */
} HbxInputRole;

/* @inputs (HbxInput) must outlive it. Files go below @folder, or with NULL stay where they are. */
HbxDestinations *hbx_destinations_new (const GArray *inputs, const char *folder);
void hbx_destinations_free (HbxDestinations *self);

/* @input is one of the array's. These two may run in several threads at once. */
HbxInputRole hbx_destinations_get_role (const HbxDestinations *self, const HbxInput *input);
/* Whether writing @input to @path would replace another file that is wanted. */
gboolean hbx_destinations_is_another_input (const HbxDestinations *self, const HbxInput *input,
                                            const char *path);

/* Reserves @relative below the folder, and the file that it leads to now if @existing is not NULL.
 * FALSE if either is taken, in any letter case. */
gboolean hbx_destinations_claim (HbxDestinations *self, const char *relative, const char *existing);
