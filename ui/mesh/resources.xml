<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>mesh.css</file>
    <file>hbx-bit-diagram.ui</file>
    <file>hbx-body-table.ui</file>
    <file>hbx-calculator-page.ui</file>
    <file>hbx-drift-notice.ui</file>
    <file>hbx-filter-inspector.ui</file>
    <file>hbx-mesh-page.ui</file>
    <file>hbx-physics-panel.ui</file>
    <file>hbx-shape-panel.ui</file>
    <file>hbx-tools-notice.ui</file>
    <file>hbx-layer-note.ui</file>
  </gresource>
</gresources>
