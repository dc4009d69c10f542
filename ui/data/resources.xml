<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>data.css</file>
    <file>hbx-folder-row.ui</file>
    <file>hbx-folders-window.ui</file>
  </gresource>
</gresources>
