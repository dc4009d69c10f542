/* A mesh as `list --json` prints it. Both append members to the object that is open in @out. */
#pragma once

#include "hbx-mesh.h"

/* The six fields, "layer_name" and "part_name". */
void hbx_filter_append_json (GString *out, HbxFilter filter, HbxGame game);

/* "filters". */
void hbx_mesh_append_json (GString *out, const HbxMesh *mesh, HbxGame game);
