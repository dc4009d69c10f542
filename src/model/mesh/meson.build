model_sources += files(
  'hbx-filter-row.c',
  'hbx-filter-selection.c',
  'hbx-mesh-document.c',
  'hbx-mesh-json.c',
  'hbx-mesh-physics.c',
  'hbx-mesh-request.c',
  'hbx-mesh-samples.c',
  'hbx-mesh-tools.c',
)
if json_dep.found()
  model_sources += files('hbx-mesh-apply.c')
endif
