/* Where a scene is seen from, with Z up. Points on the screen are in pixels from its top left. */
#pragma once

#include <graphene.h>

#include "hbx-vector.h"

typedef struct {
  HbxVector target;
  float yaw;    /* degrees; at 0 it looks along +Y, and at 90 along -X */
  float pitch;  /* degrees above the horizon */
  float extent; /* half the height that is seen at the target */
  gboolean orthographic;
  float width, height;
  HbxBounds world; /* all that may be drawn */
} HbxCamera;

/* Its right, its up, the direction back to it, and its eye. */
HbxTransform hbx_camera_get_pose (const HbxCamera *self);
void hbx_camera_get_matrices (const HbxCamera *self, graphene_matrix_t *view,
                              graphene_matrix_t *projection);

void hbx_camera_frame (HbxCamera *self, const HbxBounds *bounds);
/* By degrees. It goes back to perspective. */
void hbx_camera_orbit (HbxCamera *self, float yaw, float pitch);
/* Moves the picture by pixels. */
void hbx_camera_pan (HbxCamera *self, float x, float y);
/* Magnifies the picture around a point of the screen. */
void hbx_camera_zoom (HbxCamera *self, float factor, float x, float y);

void hbx_camera_get_ray (const HbxCamera *self, float x, float y, HbxVector *origin,
                         HbxVector *direction);
/* FALSE for a point behind the eye. */
gboolean hbx_camera_project (const HbxCamera *self, HbxVector point, graphene_point_t *screen);
