<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>plugin.css</file>
    <file>compare.css</file>
    <file>hbx-comparer.ui</file>
    <file>hbx-merge-dialog.ui</file>
    <file>grid.css</file>
    <file>hbx-batch-bar.ui</file>
    <file>masters.css</file>
    <file>hbx-master-browser.ui</file>
    <file>hbx-part-form.ui</file>
    <file>hbx-part-grid.ui</file>
    <file>hbx-part-table.ui</file>
    <file>hbx-plugin-page.ui</file>
    <file>hbx-record-editor.ui</file>
    <file>hbx-record-list.ui</file>
    <file>hbx-record-row.ui</file>
    <file>hbx-user-list.ui</file>
    <file>hbx-user-row.ui</file>
    <file>hbx-missing-notice.ui</file>
    <file>hbx-skeleton-pane.ui</file>
    <file>hbx-record-browser.ui</file>
    <file>hbx-comparison-table.ui</file>
  </gresource>
</gresources>
