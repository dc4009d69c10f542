<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>page.css</file>
    <file>hbx-problem-row.ui</file>
    <file>hbx-problems-pane.ui</file>
  </gresource>
</gresources>
