<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="hitbox">
  <schema id="dev.hitbox.Hitbox" path="/dev/hitbox/Hitbox/">
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Recent files</summary>
      <description>The paths of the files most recently opened or saved, newest first.</description>
    </key>
  </schema>
</schemalist>
