<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>setup.css</file>
    <file>hbx-setup-page.ui</file>
    <file>hbx-layers-view.ui</file>
    <file>hbx-plugins-view.ui</file>
  </gresource>
</gresources>
