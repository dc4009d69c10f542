<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox">
    <file>hbx-file-bar.ui</file>
    <file>hbx-game-button.ui</file>
    <file>hbx-launch-row.ui</file>
    <file>hbx-recent-list.ui</file>
    <file>hbx-shortcuts.ui</file>
    <file>hbx-start-page.ui</file>
    <file>hbx-tab-label.ui</file>
    <file>hbx-tab.ui</file>
    <file>hbx-undo-bar.ui</file>
    <file>hbx-window.ui</file>
    <file>shell.css</file>
    <file>folders.css</file>
    <file>hbx-folder-row.ui</file>
    <file>hbx-folders-window.ui</file>
  </gresource>
</gresources>
