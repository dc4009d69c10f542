<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>fields.css</file>
    <file>hbx-field-advice.ui</file>
  </gresource>
</gresources>
