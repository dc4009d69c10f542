sources = files(
  'hbx-block-rules.c',
  'hbx-filter-row.c',
  'hbx-filter-selection.c',
  'hbx-mesh-document.c',
  'hbx-mesh-fixes.c',
  'hbx-mesh-physics.c',
  'hbx-mesh-request.c',
  'hbx-mesh-rules.c',
  'hbx-mesh-tools.c',
  'hbx-motion-rules.c',
)
if json_dep.found()
  sources += files('hbx-mesh-apply.c')
endif
