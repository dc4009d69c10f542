<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="hitbox">
  <schema id="dev.hitbox.Hitbox" path="/dev/hitbox/Hitbox/">
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Recent files</summary>
      <description>The paths of the files most recently opened or saved, newest first.</description>
    </key>
    <key name="setups" type="a(sayayayayay)">
      <default>[]</default>
      <summary>Game setups</summary>
      <description>Those most recently opened, newest first: each one’s title, folder, profile, game folder, folder of plugins.txt and patch. Any but the first two may be empty.</description>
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
    <key name="data-folders-fallout4" type="aay">
      <default>[]</default>
      <summary>Data folders of Fallout 4</summary>
      <description>Where masters and skeletons are looked for. Later folders win.</description>
    </key>
    <key name="window-size" type="(ii)">
      <default>(0, 0)</default>
      <summary>Window size</summary>
      <description>The width and height when not maximized, or zeros for the usual size.</description>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Window maximized</summary>
      <description>Whether the window was maximized when it was closed.</description>
    </key>
    <key name="panes" type="a{s(ii)}">
      <default>{}</default>
      <summary>Pane positions</summary>
      <description>For each kind of pane, its position and the window’s size in that direction.</description>
    </key>
    <key name="hidden-folder-columns" type="as">
      <default>['shape', 'part', 'bits', 'game']</default>
      <summary>Hidden columns</summary>
      <description>The columns that a folder’s table does not show.</description>
    </key>
    <key name="hidden-setup-columns" type="as">
      <default>['shape', 'part', 'bits', 'game', 'mass', 'motion']</default>
      <summary>Hidden columns</summary>
      <description>The columns that the table of a setup’s meshes does not show.</description>
    </key>
    <key name="last-folder" type="ay">
      <default>b''</default>
      <summary>Last folder</summary>
      <description>Where a file was last chosen.</description>
    </key>
    <key name="style" type="s">
      <choices>
        <choice value="system"/>
        <choice value="light"/>
        <choice value="dark"/>
      </choices>
      <default>'system'</default>
      <summary>Style</summary>
      <description>Light, dark, or as the system is.</description>
    </key>
  </schema>
</schemalist>
