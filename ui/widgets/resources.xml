<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>widgets.css</file>
    <file>hbx-value-entry.ui</file>
    <file>hbx-choice-view.ui</file>
    <file>hbx-chooser.ui</file>
    <file>hbx-choice-list.ui</file>
    <file>hbx-error-text.ui</file>
  </gresource>
</gresources>
