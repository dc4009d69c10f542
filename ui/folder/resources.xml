<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>batch.css</file>
    <file>hbx-batch-dialog.ui</file>
    <file>hbx-batch-form.ui</file>
    <file>hbx-batch-panel.ui</file>
    <file>hbx-batch-status.ui</file>
    <file>folder.css</file>
    <file>hbx-folder-filters.ui</file>
    <file>hbx-folder-page.ui</file>
    <file>hbx-folder-preview.ui</file>
    <file>hbx-folder-offer.ui</file>
  </gresource>
</gresources>
