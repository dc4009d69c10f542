<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>folder.css</file>
  </gresource>
</gresources>
