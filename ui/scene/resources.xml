<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>hbx-canvas.ui</file>
    <file>hbx-legend-entry.ui</file>
    <file>hbx-legend.ui</file>
    <file>hbx-viewport.ui</file>
    <file>scene.css</file>
    <file>scene.frag</file>
    <file>scene.vert</file>
  </gresource>
</gresources>
