#pragma once

#include "hbx-preview.h"

/* Takes @before and @after. */
void hbx_alterations_add (GArray *list, const char *subject, const char *field, char *before,
                          char *after);

/* Two states of one mesh. Every byte that differs is accounted for. */
void hbx_alterations_add_mesh (GArray *list, const HbxMesh *before, const HbxMesh *after,
                               HbxGame game);
