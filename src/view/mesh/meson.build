sources = files(
  'hbx-bit-diagram.c',
  'hbx-body-cell.c',
  'hbx-body-table.c',
  'hbx-calculator-page.c',
  'hbx-drift-notice.c',
  'hbx-filter-inspector.c',
  'hbx-layer-note.c',
  'hbx-mesh-page.c',
  'hbx-physics-panel.c',
  'hbx-shape-panel.c',
  'hbx-tools-notice.c',
)
