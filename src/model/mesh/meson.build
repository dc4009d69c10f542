model_sources += files(
  'hbx-filter-row.c',
  'hbx-filter-selection.c',
  'hbx-mesh-apply.c',
  'hbx-mesh-document.c',
  'hbx-mesh-json.c',
  'hbx-mesh-physics.c',
  'hbx-mesh-request.c',
  'hbx-mesh-samples.c',
  'hbx-mesh-tools.c',
)
