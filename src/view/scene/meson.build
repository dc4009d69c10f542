sources = files(
  'hbx-camera.c',
  'hbx-canvas.c',
  'hbx-legend.c',
  'hbx-overlay.c',
  'hbx-renderer.c',
  'hbx-stage.c',
  'hbx-viewport.c',
)
