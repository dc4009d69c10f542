sources = files(
  'hbx-hull.c',
  'hbx-inertia.c',
  'hbx-nodes.c',
  'hbx-obj.c',
  'hbx-primitives.c',
  'hbx-scene-bodies.c',
  'hbx-scene-builder.c',
  'hbx-scene.c',
  'hbx-shape.c',
  'hbx-surface.c',
)
