sources = files(
  'hbx-filter-row.c',
  'hbx-filter-selection.c',
  'hbx-filter-text.c',
  'hbx-mesh-document.c',
  'hbx-mesh-edit.c',
  'hbx-mesh-physics.c',
  'hbx-mesh-rules.c',
  'hbx-mesh-tools.c',
  'hbx-scene-task.c',
)
