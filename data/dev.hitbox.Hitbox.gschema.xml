<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="hitbox">
  <schema id="dev.hitbox.Hitbox" path="/dev/hitbox/Hitbox/">
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Recent files</summary>
      <description>The paths of the files most recently opened or saved, newest first.</description>
    </key>
    <key name="data-folders-oblivion" type="aay">
      <default>[]</default>
      <summary>Data folders of Oblivion</summary>
      <description>Where masters and skeletons are looked for. Later folders win.</description>
    </key>
    <key name="data-folders-fallout3" type="aay">
      <default>[]</default>
      <summary>Data folders of Fallout 3</summary>
      <description>Where masters and skeletons are looked for. Later folders win.</description>
    </key>
    <key name="data-folders-falloutnv" type="aay">
      <default>[]</default>
      <summary>Data folders of Fallout: New Vegas</summary>
      <description>Where masters and skeletons are looked for. Later folders win.</description>
    </key>
    <key name="data-folders-skyrim" type="aay">
      <default>[]</default>
      <summary>Data folders of Skyrim</summary>
      <description>Where masters and skeletons are looked for. Later folders win.</description>
    </key>
    <key name="data-folders-skyrimse" type="aay">
      <default>[]</default>
      <summary>Data folders of Skyrim Special Edition</summary>
      <description>Where masters and skeletons are looked for. Later folders win.</description>
    </key>
  </schema>
</schemalist>
